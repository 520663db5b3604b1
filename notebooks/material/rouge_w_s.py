"""Lesson 5, ROUGE-W and ROUGE-S: its examples and pictures."""

from collections.abc import Iterator

from material.rouge import few_words
from material.shared import STORM
from nlgmetrics_lite.course import Example
from nlgmetrics_lite.course.display.drawing import BLUE, FAINT, ORANGE, Drawing, spread
from nlgmetrics_lite.course.display.html import Html, chip, chips, join, line
from nlgmetrics_lite.formulas.ngrams import Tokens
from nlgmetrics_lite.formulas.rouge import traceback
from nlgmetrics_lite.formulas.rouge_w_s import wlcs_table

EXAMPLES = {
    "two runs": Example(
        "A storm closed the old bridge on Monday.",
        [STORM],
        "If you raise the weight, the score falls.",
    ),
    "one run": Example(
        "A storm closed the road for repairs.",
        [STORM],
        "There is only one run, so the weight does not change the score.",
    ),
    "scattered": Example(
        "A thief closed his bridge club Monday.",
        [STORM],
        "At weight 1, this has the same score as “one run”.",
    ),
    "the flaw": Example(
        "A storm closed the bridge near the old bridge.",
        ["A storm closed the bridge."],
        "If you change the last word to “tower”, R rises to 1.",
    ),
    "pairs": Example(
        "The bridge a storm closed",
        ["A storm closed the bridge"],
        "Try S1, then S0.",
        {"variant": "S"},
    ),
    "backwards": Example(
        "bridge closed storm",
        ["storm closed bridge"],
        "No pair is in the right order. Try SU.",
        {"variant": "S"},
    ),
}

MOST_WORDS = 9  # In a stepper's text, so that its picture fits on a slide.
UNIT = 16  # The side of one point's square, in pixels.


def _runs(x: Tokens, y: Tokens) -> list[list[int]]:
    """The positions in y of each run that the weighted table finds."""
    path = traceback(wlcs_table(x, y), x, y)
    matches = sorted((i, j) for i, j in path if x[i - 1] == y[j - 1])
    runs: list[list[int]] = []
    for i, j in matches:
        if (i - 1, j - 1) not in matches:
            runs.append([])
        runs[-1].append(j - 1)
    return runs


def _squares(y: Tokens, runs: list[list[int]], last: int) -> Html:
    """A square of k × k points above each run, as far as word `last`. The newest have a dot."""
    drawing, edges = Drawing(), spread(y, left=6)
    floor = 8 + UNIT * max(map(len, runs))
    for j, (word, (left, right)) in enumerate(zip(y, edges, strict=True)):
        marked = j <= last and any(j in run for run in runs)
        drawing.box((left + right) / 2, floor + 22, word, marked)
    for run in runs:
        k = len([j for j in run if j <= last])
        for across in range(k):
            for up in range(k):
                left, top = edges[run[0]][0] + UNIT * across, floor - UNIT * (up + 1)
                drawing.path(f"M{left:.0f} {top} h{UNIT} v{UNIT} h-{UNIT} z", BLUE, thickness=1.5)
                if last in run and k - 1 in (across, up):
                    drawing.text(left + UNIT / 2, top + UNIT / 2, "●", ORANGE, 14)
    return drawing.image(edges[-1][1] + 6, floor + 42, "A square of points above each run")


def run_points(reference: str, candidate: str) -> Iterator[tuple[str, Html]]:
    x = few_words(reference, "reference", MOST_WORDS)
    y = few_words(candidate, "candidate", MOST_WORDS)
    runs, total = _runs(x, y), 0
    if not runs:
        raise ValueError("The texts share no word. Try a candidate with some reference words.")
    for run in runs:
        for k, j in enumerate(run, start=1):
            gain = k**2 - (k - 1) ** 2
            total += gain
            if k == 1:
                said = f"“{y[j]}” starts a new run, which adds 1 point."
            else:
                said = (
                    f"“{y[j]}” makes the run {k} words long, which adds "
                    f"{k}² − {k - 1}² = {gain} points."
                )
            yield f"{said} The total is {total}.", _squares(y, runs, j)


def _arcs(tokens: Tokens, first: int, seconds: range) -> Html:
    drawing, edges = Drawing(), spread(tokens, left=6)
    middles = [(left + right) / 2 for left, right in edges]
    floor = 12 + 10 * len(tokens)
    for j, word in enumerate(tokens):
        drawing.box(middles[j], floor + 13, word, marked=j == first or j in seconds)
    for j in seconds:
        start, end, top = middles[first], middles[j], floor - 14 * (j - first) - 8
        drawing.path(
            f"M{start:.0f} {floor} C{start:.0f} {top} {end:.0f} {top} {end:.0f} {floor}", BLUE
        )
        drawing.text(end, floor + 38, str(j - first - 1), FAINT, 14)
    return drawing.image(edges[-1][1] + 6, floor + 50, "An arc for each skip-bigram of one word")


def skip_pairs(text: str, gap: int = 2) -> Iterator[tuple[str, Html]]:
    tokens, total = few_words(text, "text", MOST_WORDS), 0
    for i, first in enumerate(tokens[:-1]):
        seconds = range(i + 1, len(tokens))[: gap + 1]
        total += len(seconds)
        pairs = chips([chip(f"{first} {tokens[j]}") for j in seconds])
        yield (
            f"Pair “{first}” with each later word whose gap is at most {gap}. "
            f"Skip-bigrams so far: {total}.",
            join(_arcs(tokens, i, seconds), line("New pairs: ", pairs)),
        )
