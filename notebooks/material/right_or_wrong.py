"""Lesson 20, answers that are right or wrong: its examples and pictures."""

from collections.abc import Iterator
from itertools import combinations

from material.rouge import MOST_ACROSS, MOST_DOWN, few_words
from nlgmetrics_lite.course import Example, draw_edits, draw_table
from nlgmetrics_lite.course.display.html import BLUE, ORANGE, Html
from nlgmetrics_lite.formulas.edit_distance import best_shift, edit_distance, edit_table, edits

SAID = "the last ferry leaves at nine"
EDITS = {
    "three edits": Example("the fairy leaves at nine today", [SAID], "Can you repair each edit?"),
    "a moved block": Example("at nine the last ferry leaves", [SAID], "Compare WER with TER."),
    "capitals": Example("The last ferry leaves at nine.", [SAID], "Ignore both differences."),
    "too long": Example("yes yes I think so", ["yes"], "The rate can be more than 1."),
}
SHORT_ANSWERS = {
    "extra words": Example("It is the Nile.", ["the River Nile", "Nile"], "Remove “It is”."),
    "another person": Example("Pierre Curie", ["Marie Curie"], "A wrong answer gets half a point."),
    "a number in words": Example("eight", ["8"], "Add “eight” as a second reference."),
    "a wrong number": Example("-1.5", ["15"], "Try the preset “squad”."),
}


def edit_filling(reference: str, candidate: str) -> Iterator[tuple[str, Html]]:
    x = few_words(reference, "reference", MOST_DOWN)
    y = few_words(candidate, "candidate", MOST_ACROSS)
    table = edit_table(x, y)
    so_far: list[list[float | None]] = [[*table[0]]]
    so_far += [[row[0], *[None] * len(y)] for row in table[1:]]
    yield (
        "Against an empty text, each word is one edit. So the first row and column count up from 0.",
        draw_table(so_far, x, y, {}),
    )
    for i, a in enumerate(x, start=1):
        for j, b in enumerate(y, start=1):
            so_far[i][j] = table[i][j]
            marks = {(i - 1, j - 1): ("↘", ORANGE), (i - 1, j): ("↓", ORANGE)}
            marks |= {(i, j - 1): ("→", ORANGE), (i, j): ("", BLUE)}
            first = "Match" if a == b else "Substitute"
            said = (
                f"“{a}” and “{b}”. {first}: {table[i - 1][j - 1]} + {int(a != b)}. "
                f"Delete “{a}”: {table[i - 1][j]} + 1. Insert “{b}”: {table[i][j - 1]} + 1. "
                f"The smallest is {table[i][j]}."
            )
            yield said, draw_table(so_far, x, y, marks, (i, j))

    i, j, path = 0, 0, {}
    for step in edits(x, y):
        if step.kind != "insertion":
            i += 1
        if step.kind != "deletion":
            j += 1
        path[i, j] = ("", BLUE) if step.kind == "match" else (step.kind[0].upper(), ORANGE)
    yield (
        f"The last cell is the edit distance: {table[-1][-1]}. The traceback finds the edits: "
        "S is a substitution, D a deletion and I an insertion.",
        draw_table(table, x, y, path, (i, j)),
    )


def _moved_block(before: list[str], after: list[str]) -> list[str]:
    """A shift exchanges two neighbouring blocks. Either can be called the moved one: take the shorter."""
    blocks = []
    for start, cut, end in combinations(range(len(before) + 1), 3):
        one, other = before[start:cut], before[cut:end]
        if before[:start] + other + one + before[end:] == after:
            blocks += [one, other]
    return min(blocks, key=len)


def ter_shifts(reference: str, candidate: str) -> Iterator[tuple[str, Html]]:
    x = few_words(reference, "reference", 14)
    y = few_words(candidate, "candidate", 14)
    made, left = 0, edit_distance(x, y)
    yield f"With no shift, the edit distance is {left}.", draw_edits(edits(x, y))
    while (shifted := best_shift(y, x)) != y:
        block = " ".join(_moved_block(y, shifted))
        made, y, before, left = made + 1, shifted, left, edit_distance(x, shifted)
        yield (
            f"Shift {made}: move “{block}”. The edit distance falls from {before} to {left}, "
            "and no other shift saves more.",
            draw_edits(edits(x, y)),
        )
    yield (
        f"No shift lowers the edit distance now. Shifts: {made}. Other edits: {left}. "
        f"TER = ({made} + {left}) / {len(x)} = {(made + left) / len(x):.3f}.",
        draw_edits(edits(x, y)),
    )
