"""The working of METEOR."""

from ....formulas.meteor_alignment import Alignment
from ....formulas.ngrams import Tokens
from ....scoring.fast.meteor import MATCHERS, Link
from ....scoring.meteor import Meteor
from ....scoring.meteor_statistics import Statistics
from ..drawing import BLUE, FAINT, INK, ORANGE, Drawing, scrolling, spread, width_of
from ..html import Html, join, line, verdict

MOST_WORDS = 60
DASHES = {"exact": "", "stem": "7 3", "synonym": "2 3", "paraphrase": "9 3 2 3"}
TOP, BOTTOM, LEFT = 44, 108, 100
Edges = list[tuple[float, float]]  # The left and the right of each word.


def meteor_working(result: Meteor) -> Html:
    s, p = Statistics(*result.totals), result.scorer.parameters
    mean, lost = s.f_mean(p), s.penalty(p)
    drawn: object = ""
    if len(result.corpus) == 1:
        [(_, pair, links)] = result.scorer.best(result.corpus.items(result.scorer.tokenize))
        drawn = _diagram(pair.candidate, pair.reference, links)
    shares = (
        f"P = {s.c_earned:.2f}/{s.c_total:.2f} = {s.precision:.3f}, "
        f"R = {s.r_earned:.2f}/{s.r_total:.2f} = {s.recall:.3f}, "
        f"so Fmean = PR / ({p.alpha:g} P + {1 - p.alpha:.2g} R) = {mean:.3f}"
    )
    if s.chunks:
        noun = "chunk" if s.chunks == 1 else "chunks"
        share = f"{s.chunks:g} {noun} / {s.matches:g} matched"
        fragments = f"penalty = {p.gamma:g} × ({share})^{p.beta:g} = {lost:.3f}"
    elif s.matches:
        fragments = "penalty = 0: everything matches, in order"
    else:
        fragments = "penalty = 0"
    return join(
        drawn,
        line(shares),
        line(fragments),
        verdict("METEOR", result.score, f"(1 − {lost:.3f}) × {mean:.3f}"),
    )


def alignment_diagram(candidate: Tokens, reference: Tokens, alignment: Alignment) -> Html:
    """Draw matches, each (place in the candidate, place in the reference, matcher's name)."""
    links = [[c, c + 1, r, r + 1, MATCHERS.index(name)] for c, r, name in alignment]
    return _diagram(candidate, reference, links)


def _chunks(links: list[Link]) -> list[tuple[int, int]]:
    """Each chunk's start and end in the candidate, from left to right."""
    start_of: dict[tuple[int, int], int] = {}  # By the chunk's end in both texts.
    for c, c_end, r, r_end, _ in sorted(links):
        start_of[c_end, r_end] = start_of.pop((c, r), c)
    return [(start, c_end) for (c_end, _), start in start_of.items()]


def _diagram(candidate: Tokens, reference: Tokens, links: list[Link]) -> Html:
    drawing = Drawing()
    shown = [link for link in links if max(link[1], link[3]) <= MOST_WORDS]
    # A matcher's name goes under its reference word, which gets room for it.
    names = {r: MATCHERS[matcher] for _, _, r, _, matcher in shown if matcher}
    room = [max(w, names.get(r, ""), key=width_of) for r, w in enumerate(reference[:MOST_WORDS])]
    ours, theirs = spread(candidate[:MOST_WORDS], LEFT), spread(room, LEFT)
    for c, c_end, r, r_end, matcher in shown:
        _draw_match(drawing, ours[c:c_end], theirs[r:r_end], MATCHERS[matcher])
    for number, (start, end) in enumerate(_chunks(shown), start=1):
        left, right = ours[start][0], ours[end - 1][1]
        drawing.path(f"M{left:.0f} {TOP - 16}v-5H{right:.0f}v5", INK, thickness=1)
        drawing.text((left + right) / 2, 11, str(number), size=14)
    if shown:
        drawing.text(LEFT / 2 - 2, 11, "chunk", FAINT, 14)
    sides = [
        ("candidate", candidate, ours, TOP, {c for link in links for c in range(*link[:2])}),
        ("reference", reference, theirs, BOTTOM, {r for link in links for r in range(*link[2:4])}),
    ]
    for name, tokens, edges, y, covered in sides:
        drawing.text(LEFT / 2 - 2, y, name, FAINT, 14)
        for i, (left, right) in enumerate(edges):
            drawing.box((left + right) / 2, y, tokens[i], i in covered)
    width = max([LEFT, *(right for _, right in ours + theirs)]) + 8
    described = f"An alignment. Matches: {len(links)}; chunks: {len(_chunks(links))}."
    image = scrolling(drawing.image(width, BOTTOM + 34, described), width)
    if max(len(candidate), len(reference)) > MOST_WORDS:
        return join(image, line(f"Only the first {MOST_WORDS} words are drawn."))
    return image


def _draw_match(drawing: Drawing, ours: Edges, theirs: Edges, matcher: str) -> None:
    colour = BLUE if matcher == "exact" else ORANGE
    ends = []
    for edges, y in [(ours, TOP + 16), (theirs, BOTTOM - 16)]:
        if len(edges) > 1:  # A bar ties the words of a phrase together.
            drawing.path(f"M{edges[0][0]:.0f} {y}H{edges[-1][1]:.0f}", colour)
        ends.append((edges[0][0] + edges[-1][1]) / 2)
    drawing.path(f"M{ends[0]:.0f} {TOP + 15}L{ends[1]:.0f} {BOTTOM - 15}", colour, DASHES[matcher])
    if matcher != "exact":
        drawing.text(ends[1], BOTTOM + 23, matcher, size=14)
