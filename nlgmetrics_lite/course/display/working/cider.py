"""The working of CIDEr."""

from functools import lru_cache

from ....formulas.cider import Idf, clip, length_penalty, make_idf, norm, vector_d
from ....formulas.f_score import ratio
from ....formulas.ngrams import Gram, Tokens
from ....scoring.cider import Cider, DocumentFrequencies
from ....scoring.fast.cider import ORDERS
from ..html import Html, chip, chips, grid, join, line, sub, tag, verdict


def cider_working(result: Cider) -> Html:
    means = [total / len(result.corpus) for total in result.totals[: len(ORDERS)]]
    ending = verdict(result.name, result.score, f"({' + '.join(f'{m:.3f}' for m in means)}) / 4")
    if len(result.corpus) > 1:
        return join(
            line(f"The mean for each n-gram size, over {len(result.corpus)} images:"), ending
        )
    [(candidate, *references)] = result.corpus.items(result.frequencies.tokens)
    rows = []
    for n, mean in enumerate(means, start=1):
        found = shares(candidate, references, n, result.frequencies)
        pieces = [
            join(chip(" ".join(gram), "match" if share else "miss"), _figures(weight, share))
            for gram, (weight, share) in found.items()
            if share or n == 1
        ]
        hidden = len(found) - len(pieces)
        rest = f" {hidden} more add nothing" if hidden else ""
        rows.append([sub("CIDEr", n), f"{mean:.3f}", join(chips(pieces), tag("i", rest))])
    header = ["", "", "n-gram, its weight → what it adds"]
    if result.frequencies.variant == "D":
        factors = ", ".join(f"{length_penalty(len(candidate) - len(r)):.2f}" for r in references)
        ending = join(line(f"This includes the × 10, and the length penalties: {factors}"), ending)
    return join(grid(header, rows, "lrl"), ending)


def _figures(weight: float, share: float) -> Html:
    text = f"{weight:.1f} → {share:.2f}" if share else f"{weight:.1f}"
    return tag("span", text, style="white-space:nowrap;margin-right:0.6em")


@lru_cache(maxsize=1)  # A playground draws with the same frequencies at each keystroke.
def _idf(frequencies: DocumentFrequencies) -> Idf:
    return make_idf([list(map(frequencies.tokens, group)) for group in frequencies.references])


def shares(
    candidate: Tokens, references: list[Tokens], n: int, frequencies: DocumentFrequencies
) -> dict[Gram, tuple[float, float]]:
    """For each of the candidate's n-grams, its weight and what it adds to CIDErₙ."""
    defended, u = frequencies.variant == "D", vector_d(candidate, n, _idf(frequencies))
    earned = dict.fromkeys(u, 0.0)
    for reference in references:
        v = vector_d(reference, n, _idf(frequencies))
        factor = 10 * length_penalty(len(candidate) - len(reference)) if defended else 1
        counted, norms = clip(u, v) if defended else u, norm(u) * norm(v)
        for gram in u.keys() & v.keys():
            earned[gram] += factor * ratio(counted[gram] * v[gram], norms) / len(references)
    return {gram: (u[gram], earned[gram]) for gram in u}
