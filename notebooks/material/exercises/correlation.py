"""Lesson 10: the exercises, with their answers."""

import math
from collections.abc import Callable
from functools import partial

from material.correlation import Numbers
from nlgmetrics_lite.course import Dice, exercise
from nlgmetrics_lite.formulas import correlation as formulas


def _accuracy(scores: Numbers, ratings: Numbers, for_a_tie: float = 0.5) -> float:
    concordant, discordant = formulas.count_pairs(scores, ratings)
    pairs = formulas.untied(ratings)
    return (concordant + for_a_tie * (pairs - concordant - discordant)) / pairs


def _shortcut(x: formulas.Numbers, y: formulas.Numbers) -> float:
    d = [a - b for a, b in zip(formulas.ranks(x), formulas.ranks(y), strict=True)]
    return 1 - 6 * formulas.sum_of_products(d, d) / (len(d) * (len(d) ** 2 - 1))


def _places(values: Numbers) -> list[int]:
    return [sorted(values).index(value) + 1 for value in values]


def _without_each(x: list[float], y: list[float]) -> list[float]:
    return [formulas.pearson(x[:i] + x[i + 1 :], y[:i] + y[i + 1 :]) for i in range(len(x))]


Measure = Callable[[Numbers, Numbers], float]
_KINDS: dict[str, Measure] = {
    "pearson": formulas.pearson,
    "spearman": formulas.spearman,
    "kendall": formulas.tau_b,
}


def _correlation(x: Numbers, y: Numbers, kind: str, **replaced: Measure) -> float:
    if len(set(x)) == 1 or len(set(y)) == 1:
        return math.nan
    return (_KINDS | replaced)[kind](x, y)


def _values(dice: Dice, size: int, different: int) -> list[float]:
    """`size` numbers in any order, with exactly this many different values."""
    whole: list[float] = [1, 2, 3, 4, 5, 7, 10, 0, -2]
    values = dice.shuffled(dice.choice([whole, [0.1, 0.2, 0.25, 0.5, 0.9, 0, -0.3, -1.5]]))[
        :different
    ]
    return dice.shuffled(values + [dice.choice(values) for _ in range(size - different)])


def _lists(dice: Dice, fewest: int = 2, different: int = 1) -> tuple[list[float], list[float]]:
    """Two lists of one length, each with at least `different` different values."""
    size = dice.integer(fewest, 8)
    x, y = (_values(dice, size, dice.integer(min(different, size), size)) for _ in "xy")
    return x, y


def _scores_and_ratings(dice: Dice) -> tuple[list[float], list[float]]:
    size = dice.integer(2, 8)
    return _values(dice, size, dice.integer(1, size)), _values(dice, size, dice.integer(2, size))


def _with_equal_values(dice: Dice) -> tuple[object, ...]:
    x, y = _lists(dice, fewest=1)
    return *dice.shuffled([x, [y[0]] * len(x)]), dice.choice(list(_KINDS))


exercise(
    "rho by hand",
    0.8,
    mistakes={
        "That is Kendall's τ. Spearman's ρ is Pearson's r on the ranks.": 2 / 3,
        "Subtract that from 1.": 0.2,
    },
    hint="Both lists of ranks have the mean 2.5. Start with the deviations from it.",
)

exercise(
    "pairwise accuracy",
    _accuracy,
    mistakes={
        "A pair with tied scores counts as half right, not as wrong.": (
            partial(_accuracy, for_a_tie=0)
        ),
        "A pair with tied scores counts as only half right.": partial(_accuracy, for_a_tie=1),
        "Leave out the pairs with tied ratings. Divide by the number of the others.": (
            lambda x, y: _accuracy(x, y) * formulas.untied(y) / math.comb(len(y), 2)
        ),
    },
    inputs=_scores_and_ratings,
)

exercise(
    "lowest r",
    lambda x, y: min(_without_each(x, y)),
    mistakes={
        "That is the highest r. Return the lowest.": lambda x, y: max(_without_each(x, y)),
        "Lowest means most negative, not nearest to 0.": (
            lambda x, y: min(_without_each(x, y), key=lambda r: abs(round(r, 9)))
        ),
    },
    inputs=lambda dice: _lists(dice, fewest=3, different=3),
)

exercise(
    "write correlation",
    _correlation,
    mistakes={
        "Tied values must share the mean of their places.": partial(
            _correlation,
            spearman=lambda x, y: formulas.pearson(_places(x), _places(y)),
        ),
        "The shortcut is wrong for ties. Use Pearson's r on the ranks.": partial(
            _correlation,
            spearman=_shortcut,
        ),
        "That divides by all the pairs. τ-b uses each list's untied pairs.": partial(
            _correlation, kendall=formulas.tau
        ),
    },
    inputs={
        "Pearson's r": lambda dice: (*_lists(dice, different=2), "pearson"),
        "Spearman's ρ with no ties": lambda dice: (*_lists(dice, different=8), "spearman"),
        "ranks for ties": lambda dice: (*_lists(dice, different=2), "spearman"),
        "Kendall's τ with no ties": lambda dice: (*_lists(dice, different=8), "kendall"),
        "τ-b for ties": lambda dice: (*_lists(dice, different=2), "kendall"),
        "a list of equal values": _with_equal_values,
    },
)
