"""Lesson 11: the exercises, with their answers."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean

from material.correlation import Numbers
from nlgmetrics_lite.course import Dice, exercise
from nlgmetrics_lite.formulas.significance import holm, p_value, swap


def _by_document(scores: Numbers, documents: list[str], drawn: list[str]) -> list[list[float]]:
    return [[s for s, d in zip(scores, documents, strict=True) if d == name] for name in drawn]


def _each_document_once(scores: Numbers, documents: list[str], drawn: list[str]) -> float:
    return _mean_of_documents(scores, documents, sorted(set(drawn)))


def _mean_of_documents(scores: Numbers, documents: list[str], drawn: list[str]) -> float:
    return fmean(score for group in _by_document(scores, documents, drawn) for score in group)


def _all_gaps(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The real gap comes first."""
    swapped = (swap(first, second, coins) for coins in product([0, 1], repeat=len(first)))
    return [sum(one) - sum(other) for one, other in swapped]


def _exact_p(first: Sequence[int], second: Sequence[int]) -> float:
    gaps = _all_gaps(first, second)
    return fmean(abs(gap) >= abs(gaps[0]) for gap in gaps)


def _documents(dice: Dice) -> tuple[object, ...]:
    documents = dice.several(lambda: dice.choice(["news", "blog", "talk", "news 2"]), 1, 8)
    names = sorted(set(documents))
    scores = [dice.number(0, 5, digits=1) for _ in documents]
    return scores, documents, [dice.choice(names) for _ in names]


def _ratings(dice: Dice, sizes: Sequence[int], leads: Sequence[int]) -> tuple[list[int], list[int]]:
    """Two systems' ratings. On each item, the first is ahead by one of `leads`."""
    first, second = [], []
    for _ in range(dice.choice(sizes)):
        lead, lower = dice.choice(leads), dice.integer(0, 5)
        first.append(lower + max(lead, 0))
        second.append(lower + max(-lead, 0))
    return first, second


_EITHER_WAY = [1, -1, 0, 2, -2, 3, -4]

exercise(
    "how many false alarms",
    2.25,
    mistakes={
        "Ten systems make 45 pairs, not 10.": 0.5,
        "Count each pair once: there are 45.": 4.5,
    },
    hint="Each comparison has a 5% chance of a false positive. How many comparisons are there?",
)

exercise(
    "holm",
    holm,
    mistakes={
        "That is Bonferroni's: every p times their number. Holm's factor falls by 1 each time.": (
            lambda ps: [min(1, p * len(ps)) for p in ps]
        ),
        "An adjusted p must not be lower than the one before it.": (
            lambda ps: [min(1, p * (len(ps) - i)) for i, p in enumerate(ps)]
        ),
    },
    inputs=lambda dice: (
        sorted(dice.several(lambda: dice.number(0.001, dice.choice([0.06, 1]), 3), 1, 7)),
    ),
)

exercise(
    "resample documents",
    _mean_of_documents,
    mistakes={
        "A document that is drawn twice must count twice.": _each_document_once,
        "That is the mean of the documents' means. Take one mean of all the sentences.": (
            lambda *given: fmean(map(fmean, _by_document(*given)))
        ),
    },
    inputs=_documents,
)

exercise(
    "write permutation test",
    _exact_p,
    mistakes={
        "A gap in the other direction counts too. Compare absolute values.": (
            lambda x, y: fmean(gap >= sum(x) - sum(y) for gap in _all_gaps(x, y))
        ),
        "A gap that equals the real gap counts too.": (
            lambda x, y: fmean(abs(gap) > abs(sum(x) - sum(y)) for gap in _all_gaps(x, y))
        ),
        "Do not add 1 here. The real outcome is already one of the ways to swap.": (
            lambda x, y: p_value(_all_gaps(x, y), sum(x) - sum(y))
        ),
    },
    inputs={
        "counting every way to swap": lambda dice: _ratings(dice, [1, 2, 4], [1, 2, 3]),
        "a negative real gap": lambda dice: _ratings(dice, [1, 2, 4], [-1, -2, -3]),
        "items that either system wins": lambda dice: _ratings(dice, [2, 4], _EITHER_WAY),
        "any number of items": (lambda dice: _ratings(dice, range(1, 8), _EITHER_WAY)),
    },
)
