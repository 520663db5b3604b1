"""Krippendorff's α, with checks on the input. Equal to the krippendorff package.

This is the fast twin of `alpha` in formulas/agreement.py.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..checks import as_list, check_choice
from ..errors import warn
from .fast import ranks


def krippendorff_alpha(
    ratings: Iterable[Iterable[float | str | None]], *, level: str = "ordinal"
) -> float:
    """1 - (disagreement within items) / (disagreement among all ratings).

    ratings[i] holds item i's ratings; None and NaN are missing ones. Two ratings differ by 0 or 1
    at the "nominal" level, by their squared difference at "interval", and by that of their ranks
    at "ordinal". Nominal ratings may be texts.

    >>> krippendorff_alpha([[1, 1], [2, 2, None], [5]])
    1.0
    """
    check_choice("level", level, ("nominal", "ordinal", "interval"))
    labels: dict[Any, int] | None = {} if level == "nominal" else None
    rows = [_numbers(row, i, labels) for i, row in enumerate(as_list(ratings, "ratings"))]
    items = [row for row in rows if len(row) > 1]
    if not items:
        raise ValueError("No item has two ratings, so there is no agreement to measure.")
    everything = np.concatenate(items)
    if everything.min() == everything.max():
        warn("All the ratings are the same, so α is NaN.")
        return math.nan
    raters = max(len(item) for item in items)
    if len(rows) <= 5 and raters >= max(10, 3 * len(rows)):
        warn(
            f"There are {len(rows)} items with up to {raters} ratings each, so the table may be the "
            "wrong way round. It needs a row for each item, not for each rater."
        )
    if level == "ordinal":
        everything = ranks(everything)
        items = np.split(everything, np.cumsum([len(item) for item in items])[:-1])

    def disagreement(values: np.ndarray) -> float:
        """The sum over the values of each one's mean difference from the others."""
        n = len(values)
        if level == "nominal":
            return (n**2 - (np.unique(values, return_counts=True)[1] ** 2).sum()) / (n - 1)
        return 2 * n * values.var(ddof=1)

    return float(1 - sum(map(disagreement, items)) / disagreement(everything))


def _numbers(row: Any, index: int, labels: dict[Any, int] | None) -> np.ndarray:
    """An item's ratings, without the missing ones. With `labels`, each label gets a number."""
    problem = f"ratings[{index}] must be a list of numbers, one from each rater."
    if isinstance(row, str):
        raise TypeError(problem)
    try:
        given = [rating for rating in row if not pd.isna(rating)]
        if labels is not None:
            given = [labels.setdefault(label, len(labels)) for label in _labels(given)]
        numbers = np.array(given, float)
    except (TypeError, ValueError):
        raise TypeError(f'{problem} Texts need level="nominal".') from None
    return numbers[np.isfinite(numbers)]


def _labels(ratings: list[Any]) -> list[Any]:
    """As when a file is read: "1" is the label 1, and a blank is no label."""
    labels = []
    for rating in ratings:
        try:
            if math.isfinite(number := float(rating)):
                labels.append(number)
        except ValueError:
            if rating.strip():
                labels.append(rating)
    return labels
