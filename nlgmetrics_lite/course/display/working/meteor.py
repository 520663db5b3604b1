"""The working of METEOR."""

from ....formulas.meteor import Statistics, f_mean, penalty
from ....formulas.meteor_alignment import Alignment, Match, chunks, follows
from ....scoring.meteor import Meteor
from ....text.tokenizers import Tokens
from ..drawing import BLUE, FAINT, INK, ORANGE, Drawing, scrolling, spread
from ..html import Html, join, line, verdict

MOST_WORDS = 60
DASHES = {"exact": "", "stem": "7 3", "synonym": "2 3", "paraphrase": "9 3 2 3"}
TOP, BOTTOM, LEFT = 44, 122, 100


def meteor_working(result: Meteor) -> Html:
    s, p = Statistics(*result.totals), result.scorer.parameters
    mean = f_mean(s.precision, s.recall, p.alpha)
    lost = penalty(s.chunks, s.matches, p.beta, p.gamma)
    drawn: object = ""
    if len(result.corpus) == 1:
        [best] = result.scorer.best(result.corpus.items(result.scorer.tokenize))
        drawn = alignment_diagram(best.candidate, best.reference, best.alignment)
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
    drawing = Drawing()
    ours, theirs = spread(candidate[:MOST_WORDS], LEFT), spread(reference[:MOST_WORDS], LEFT)
    shown = [match for match in alignment if max(match.c.stop, match.r.stop) <= MOST_WORDS]
    runs: list[Alignment] = []
    for match in shown:
        if not (runs and follows(runs[-1][-1], match)):
            runs.append([])
        runs[-1].append(match)
        _draw_match(drawing, [ours[c] for c in match.c], [theirs[r] for r in match.r], match)
    runs.sort(key=lambda run: run[0].c.start)
    for number, run in enumerate(runs, start=1):
        left, right = ours[run[0].c[0]][0], ours[run[-1].c[-1]][1]
        drawing.path(f"M{left:.0f} {TOP - 16}v-5H{right:.0f}v5", INK, thickness=1)
        drawing.text((left + right) / 2, 11, str(number), size=14)
    if runs:
        drawing.text(LEFT / 2 - 2, 11, "chunk", FAINT, 14)
    sides = [
        ("candidate", candidate, ours, TOP, {c for match in alignment for c in match.c}),
        ("reference", reference, theirs, BOTTOM, {r for match in alignment for r in match.r}),
    ]
    for name, tokens, edges, y, covered in sides:
        drawing.text(LEFT / 2 - 2, y, name, FAINT, 14)
        for i, (left, right) in enumerate(edges):
            drawing.box((left + right) / 2, y, tokens[i], i in covered)
    width = max([LEFT, *(right for _, right in ours + theirs)]) + 8
    described = f"An alignment. Matches: {len(alignment)}; chunks: {chunks(alignment)}."
    image = scrolling(drawing.image(width, BOTTOM + 20, described), width)
    if max(len(candidate), len(reference)) > MOST_WORDS:
        return join(image, line(f"Only the first {MOST_WORDS} words are drawn."))
    return image


def _draw_match(
    drawing: Drawing,
    ours: list[tuple[float, float]],
    theirs: list[tuple[float, float]],
    match: Match,
) -> None:
    colour = BLUE if match.matcher == "exact" else ORANGE
    ends = []
    for edges, y in [(ours, TOP + 16), (theirs, BOTTOM - 16)]:
        if len(edges) > 1:  # A bar ties the words of a phrase together.
            drawing.path(f"M{edges[0][0]:.0f} {y}H{edges[-1][1]:.0f}", colour)
        ends.append((edges[0][0] + edges[-1][1]) / 2)
    drawing.path(
        f"M{ends[0]:.0f} {TOP + 15}L{ends[1]:.0f} {BOTTOM - 15}", colour, DASHES[match.matcher]
    )
    if match.matcher != "exact":
        share = 0.36 + 0.28 * (match.c.start % 2)  # Neighbours' labels go at different heights.
        x, y = ends[0] + share * (ends[1] - ends[0]), round(TOP + 15 + share * (BOTTOM - TOP - 30))
        drawing.label(x, y, match.matcher)
