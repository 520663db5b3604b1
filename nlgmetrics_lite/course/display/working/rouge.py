"""The working of ROUGE."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from ....formulas.ngrams import Gram, Tokens, ngrams
from ....formulas.rouge import Table, traceback
from ....formulas.rouge_w_s import near_pairs, wlcs_table
from ....scoring.presets.rouge import union_places
from ....scoring.rouge import Rouge, Scorer
from ..html import (
    BLUE,
    CLEAR,
    GREY,
    Html,
    chip,
    chips,
    f_verdict,
    grid,
    join,
    line,
    matched,
    mean_f,
    tag,
    tight,
)

MOST_IN_TABLE = 12  # Words on a side; longer texts get their subsequence marked in a row.
MOST_PAIRED = 200


def rouge_working(result: Rouge) -> Html:
    if len(result.corpus) > 1:
        return mean_f(result)
    if not result.totals[-1]:
        return line("This item has no reference, so it is left out.")
    scorer = result.scorer
    [candidate], [references] = result.corpus.candidates, result.corpus.references
    overlaps = scorer.overlaps(result.corpus)
    used = scorer.combined(overlaps, result.corpus)[0].tolist()
    shared, candidate_size, reference_size = used
    pooling = scorer.combine == "pooled" and len(references) > 1
    index = 0 if pooling else overlaps.tolist().index(used)
    which = (
        "Counts are pooled; reference 1 is drawn."
        if pooling
        else f"Reference {index + 1} is the best."
    )
    root = f"^(1/{scorer.weight:g})" if scorer.weight != 1 else ""

    def share(whole: float) -> str:
        fraction = f"{round(shared, 2):g}/{round(whole, 2):g}"
        return f"({fraction}){root}" if root else fraction

    return join(
        _counted(scorer, candidate, references[index]),
        line(
            f"P = {share(candidate_size)} = {result.precision:.3f}, "
            f"R = {share(reference_size)} = {result.recall:.3f}. ",
            which if len(references) > 1 else "",
        ),
        f_verdict(result.name, result.score, result.precision, result.recall, scorer.beta),
    )


def _counted(scorer: Scorer, candidate: str, reference: str) -> Html:
    ours, theirs = scorer.tokenize(candidate), scorer.tokenize(reference)
    if scorer.family in ("N", "S", "SU"):
        if max(len(ours), len(theirs)) > MOST_PAIRED and scorer.family != "N":
            return line("There are too many pairs to draw.")
        a, b = _units(scorer, ours), _units(scorer, theirs)
        return grid(
            [], [["candidate", matched(a, Counter(b))], ["reference", matched(b, Counter(a))]]
        )
    if scorer.family == "Lsum" or scorer.preset == "perl":
        sentences, others = scorer.sentences(reference), scorer.sentences(candidate)
    elif max(len(ours), len(theirs)) <= MOST_IN_TABLE:
        return show_lcs(wlcs_table(theirs, ours, scorer.weight), ours, theirs)  # L has weight 1.
    elif len(ours) * len(theirs) > 10**6:
        return line("The texts are too long to draw.")
    else:
        sentences, others = [theirs], [ours]
    rows = []
    for sentence in islice(filter(None, sentences), 10):
        found = union_places(sentence, others, scorer.weight)
        marked = [chip(word, "match" if i in found else "miss") for i, word in enumerate(sentence)]
        rows.append(["reference", chips(marked)])
    return join(
        line("Underlined: words in a longest common subsequence with the candidate."),
        grid([], rows),
    )


def _units(scorer: Scorer, tokens: Tokens) -> list[Gram]:
    if scorer.family == "N":
        return ngrams(tokens, scorer.number or 1)
    gap = len(tokens) if scorer.number is None else scorer.number
    pairs = near_pairs(tokens, gap).elements()
    return [*pairs, *ngrams(scorer.unigrams(tokens), 1)]


def draw_table(
    table: Sequence[Sequence[float | None]],
    down: Sequence[str],
    across: Sequence[str],
    marks: Mapping[tuple[int, int], tuple[str, str]],
    present: tuple[int, int] | None = None,
) -> Html:
    """Any dynamic-programming table, with a first row and a first column for the empty text.

    A value of None is not filled in yet. `marks` gives cells (a sign, a tint), and the `present`
    cell gets a frame. Neither changes the table's size.
    """

    def cell(i: int, j: int) -> tuple[object, str]:
        sign, tint = marks.get((i, j), ("", CLEAR))
        value = table[i][j]
        text = "·" if value is None else f"{round(value, 1):g}"
        if sign:
            text = f"{sign}\ufe0e {text}"  # The selector keeps an arrow from becoming an emoji.
        frame = "rgb(128,128,128)" if (i, j) == present else CLEAR
        style = f"display:inline-block;min-width:2.4em;padding:0 0.2em;border:2px solid {frame}"
        return tag("b" if tint == BLUE else "span", text, style=style), tint

    cells = [[cell(i, j) for j in range(len(across) + 1)] for i in range(len(down) + 1)]
    return tight(["", *down], ["", *across], cells)


def way_back(table: Table, x: Tokens, y: Tokens) -> dict[tuple[int, int], tuple[str, str]]:
    """An arrow and a tint for each cell of the traceback, from the last cell to the first."""
    marks = {}
    for i, j in traceback(table, x, y):
        if x[i - 1] == y[j - 1]:
            marks[i, j] = "↖", BLUE
        elif table[i - 1][j] >= table[i][j - 1]:
            marks[i, j] = "↑", GREY
        else:
            marks[i, j] = "←", GREY
    return marks


def show_lcs(table: Table, candidate: Tokens, reference: Tokens) -> Html:
    """A dynamic-programming table, the reference down its side. Arrows mark the way back."""
    drawn = draw_table(table, reference, candidate, way_back(table, reference, candidate))
    return Html(drawn.markup, "<a table of common subsequences>")
