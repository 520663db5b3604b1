"""The working of chrF."""

from itertools import groupby

from ....formulas.ngrams import ngrams
from ....scoring.chrf import Chrf, by_order, prepared
from ....scoring.fast.chrf import statistics
from ....text.tokenizers import characters
from ..html import BLUE, Html, f_verdict, grid, join, line, tag

SHARED_RUN = 3  # Shorter runs are shared by almost any two texts, so marking them shows nothing.
MOST_CHARACTERS = 600


def chrf_working(result: Chrf) -> Html:
    orders = by_order([int(total) for total in result.totals])
    header = [f"n = {n}" for n in range(1, result.char_order + 1)]
    header += [f"words, n = {n}" for n in range(1, result.word_order + 1)]
    precision = [f"{m}/{c}" if c and r else "left out" for m, c, r in orders]
    recall = [f"{m}/{r}" if c and r else "left out" for m, c, r in orders]
    rows = [
        ["precision", *precision, f"P = {result.precision:.3f}"],
        ["recall", *recall, f"R = {result.recall:.3f}"],
    ]
    return join(
        _texts(result) if len(result.corpus) == 1 else "",
        grid(["", *header, "mean"], rows, "l" + "r" * (len(header) + 1)),
        f_verdict(result.name, result.score, result.precision, result.recall, result.beta),
    )


def _texts(result: Chrf) -> Html:
    [(candidate, *references)] = result.corpus.items(
        lambda text: prepared(text, result.lowercase, result.cut)
    )
    pairs = [[candidate, reference] for reference in references]
    each = statistics(pairs, result.char_order, result.word_order, result.beta).tolist()
    reference = references[each.index(list(result.totals))]
    n = min(SHARED_RUN, result.char_order)
    texts: list[list[object]] = [
        ["candidate", _underlined(candidate, reference, n)],
        ["best reference" if references[1:] else "reference", _underlined(reference, candidate, n)],
    ]
    return join(
        line(f"Underlined: characters in a {n}-gram that both texts have."), grid([], texts)
    )


def _underlined(text: str, other: str, n: int) -> Html:
    shown = text[:MOST_CHARACTERS]
    places = [i for i, character in enumerate(shown) if not character.isspace()]
    offered = set(ngrams(characters(other), n))
    grams = enumerate(ngrams(characters(shown), n))
    shared = {place for i, gram in grams if gram in offered for place in places[i : i + n]}
    runs = []
    for is_shared, group in groupby(range(len(shown)), shared.__contains__):
        run = "".join(shown[i] for i in group)
        runs.append(tag("u", run, style=f"background-color:{BLUE}") if is_shared else run)
    if shown != text:
        runs.append(" …")
    return tag("span", *runs, dir="auto")
