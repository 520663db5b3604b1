"""Lesson 11: its examples and pictures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from statistics import fmean

from material.correlation import Numbers, short, typed_numbers
from material.shared import CAPTIONS
from nlgmetrics_lite.course.display.drawing import BLUE, FAINT, ORANGE, Drawing
from nlgmetrics_lite.course.display.html import GREY, Html, chip, grid, join, note
from nlgmetrics_lite.formulas.significance import middle, pick, resamples, swap


class Simulation:
    """A test set whose sentences differ in difficulty, and systems of known quality."""

    def __init__(self, size: int) -> None:
        rng = Random(0)
        captions = [text for group in CAPTIONS.values() for text in group]
        self.references = rng.choices(captions, k=size)
        self.difficulty = [2 * rng.random() ** 2 for _ in self.references]

    def outputs(self, error_rate: float, seed: int) -> list[str]:
        """Copies of the references, in which some words have become "oops"."""
        rng, outputs = Random(seed), []
        for reference, difficulty in zip(self.references, self.difficulty, strict=True):
            chance = error_rate * difficulty
            words = ["oops" if rng.random() < chance else word for word in reference.split()]
            outputs.append(" ".join(words))
        return outputs


SIMULATION = Simulation(200)


def _resample_picture(
    values: Numbers, drawn: Sequence[int], means: Numbers, ends: Numbers = ()
) -> Html:
    """The test set, one resample, and a histogram of the means so far."""
    drawing, lowest, highest = Drawing(), min(values), max(values)

    def across(value: float) -> int:
        return 130 + 8 * round(80 * (value - lowest) / (highest - lowest))

    for label, positions, height in [("test set", range(len(values)), 20), ("resample", drawn, 56)]:
        drawing.text(50, height, label, FAINT, 14)
        for place, i in enumerate(positions):
            drawing.box(150 + 92 * place, height, f"{'ABCDEFGH'[i]}:{short(values[i])}", i in drawn)
    bars = Counter(across(value) for value in means)
    tallest = max(6, *bars.values(), 0)
    for place, count in bars.items():
        drawing.path(f"M{place} 200v-{max(1, 100 * count / tallest):.0f}", BLUE, thickness=7)
    drawing.path("M120 200H780", FAINT, thickness=1)
    drawing.text(50, 150, f"means: {len(means)}", FAINT, 14)
    for quarter in range(5):
        value = lowest + (highest - lowest) * quarter / 4
        drawing.text(across(value), 214, short(value), FAINT, 14)
    for end in ends:
        drawing.path(f"M{across(end)} 96V200", ORANGE, "5 3")
        drawing.text(across(end), 86, short(end), size=14)
    return drawing.image(850, 226, "A test set, a resample, and a histogram of resamples' means.")


def bootstrap(ratings: str, seed: int = 0) -> Iterator[tuple[str, Html]]:
    """One resample item by item, and then a thousand."""
    values = typed_numbers(ratings, 8)
    if len(set(values)) == 1:
        raise ValueError("Every resample of equal values is the same. Try different values.")
    draws = resamples(len(values), seed=seed)
    means = [fmean(pick(values, positions)) for positions in draws]
    said = f"The test set has {len(values)} items. Their mean is {short(fmean(values))}."
    yield said, _resample_picture(values, [], [])
    for done, i in enumerate(draws[0]):
        again = " again" if i in draws[0][:done] else ""
        said = f"We draw {'ABCDEFGH'[i]}{again}, copy it, and put it back."
        yield said, _resample_picture(values, draws[0][: done + 1], [])
    for done in (1, 2, 3, 4, 10, 100, 1000):
        said = f"Resample {done} has the mean {short(means[done - 1])}. We mark it on the line."
        if done >= 10:
            said = f"After {done} resamples. A taller bar shows a mean that came more often."
        yield said, _resample_picture(values, draws[done - 1], means[:done])
    low, high = middle(means)
    said = f"The middle 95% of the means lie from {short(low)} to {short(high)}."
    yield said, _resample_picture(values, draws[-1], means, (low, high))


def swaps(first: str, second: str) -> Iterator[tuple[str, Html]]:
    """The exact permutation test, one way of swapping at a time."""
    x, y = typed_numbers(first, 6), typed_numbers(second, 6)
    if len(x) != len(y):
        raise ValueError(f"The lists have {len(x)} and {len(y)} numbers. Type as many of each.")
    observed, as_large = round(fmean(x) - fmean(y), 9), 0
    for done, coins in enumerate(product([0, 1], repeat=len(x)), start=1):
        one, other = swap(x, y, coins)
        gap = round(fmean(one) - fmean(other), 9)
        is_large = abs(gap) >= abs(observed)
        as_large += is_large
        said = f"The gap is {short(gap)}. Its size is "
        said += "at least that of the real gap." if is_large else "less than that of the real gap."
        if done == 1:
            said = f"With no swap, we have the real gap between the means: {short(gap)}."
        rows: list[list[object]] = [["coin", *coins, ""]]
        for name, values in [("first", one), ("second", other)]:
            marks = ["match" if coin else "miss" for coin in coins]
            cells = [chip(short(value), mark) for value, mark in zip(values, marks, strict=True)]
            rows.append([name, *cells, f"{fmean(values):.2f}"])
        header = ["", *(f"item {i + 1}" for i in range(len(x))), "mean"]
        tally = note(f"Gaps as large as the real one: {as_large} of {done}", tint=GREY)
        yield said, join(grid(header, rows, "l" + "r" * (len(x) + 1)), tally)
