"""Pearson's r, Spearman's ρ and Kendall's τ, with checks on the input. Equal to SciPy's.

The definitions are in formulas/correlation.py, and that of pairwise accuracy in formulas/learned.py.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_list, check_choice
from ..errors import warn
from . import fast


def pearson(x: ArrayLike, y: ArrayLike) -> float:
    """How near the points (x, y) are to a straight line, from -1 to 1."""
    pair = _checked(x, y)
    return fast.pearson(*pair) if pair else math.nan


def spearman(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r of the ranks."""
    pair = _checked(x, y)
    return fast.pearson(*map(fast.ranks, pair)) if pair else math.nan


def kendall(x: ArrayLike, y: ArrayLike, *, variant: str = "b") -> float:
    """Concordant less discordant pairs, scaled for ties as τ-b or τ-c.

    >>> round(kendall([1, 2, 3, 4], [1, 2, 4, 3]), 3)  # (5 - 1) / 6
    0.667
    """
    check_choice("variant", variant, ("b", "c"))
    if not (pair := _checked(x, y)):
        return math.nan
    points = fast.Points(*pair)
    if variant == "c":
        return points.tau_c()
    _, tau_b = points.rho_and_tau(np.ones(len(pair[0])))
    return tau_b


def pairwise_accuracy(scores: ArrayLike, ratings: ArrayLike, *, ties: str = "half") -> float:
    """Of the pairs whose ratings differ, the share that the scores put in the same order.

    A tie in the scores counts as half, so a constant score gets 0.5, as guessing does. With
    ties="strict", every pair counts and a tie agrees only with a tie, as in Deutsch et al. (2023)
    before their calibration. Higher must mean better in both lists, or in neither.

    >>> scores, ratings = [0.1, 0.4, 0.3, 0.9], [1, 2, 2, 2]
    >>> pairwise_accuracy(scores, ratings), pairwise_accuracy(scores, ratings, ties="strict")
    (1.0, 0.5)
    """
    check_choice("ties", ties, ("half", "strict"))
    x, y = _paired(scores, ratings, "scores", "ratings")
    if ties == "strict":
        return fast.Points(x, y).strict_accuracy()
    if y.min() == y.max():
        warn("All the ratings are the same, so no pair has a right order, and the accuracy is NaN.")
        return math.nan
    return (1 + fast.Points(x, y).surplus() / fast.untied(np.unique(y, return_counts=True)[1])) / 2


def _paired(x: Any, y: Any, first: str, second: str) -> tuple[np.ndarray, np.ndarray]:
    x, y = _numbers(x, first), _numbers(y, second)
    if len(x) != len(y):
        raise ValueError(
            f"{first} has {len(x)} values and {second} has {len(y)}. They must be paired."
        )
    if len(x) < 2:
        raise ValueError(f"A correlation needs at least 2 pairs of values, not {len(x)}.")
    return x, y


def _checked(x: Any, y: Any) -> tuple[np.ndarray, np.ndarray] | None:
    """The two as arrays; or None, with a warning, where a correlation is undefined."""
    x, y = _paired(x, y, "x", "y")
    for name, values in (("x", x), ("y", y)):
        if values.min() == values.max():
            warn(f"{name} is constant, so it has no order, and the correlation is NaN.")
            return None
    return x, y


def _numbers(values: Any, name: str) -> np.ndarray:
    try:
        array = np.asarray(values if hasattr(values, "dtype") else as_list(values, name), float)
    except (TypeError, ValueError):
        array = np.zeros(())
    if array.ndim != 1 or isinstance(values, str):
        raise TypeError(f"{name} must be a list of numbers, such as a result's .per_item.")
    if not np.isfinite(array).all():
        i = int(np.isfinite(array).argmin())
        raise ValueError(f"{name}[{i}] is {array[i]}. Leave that item out of every list.")
    return array
