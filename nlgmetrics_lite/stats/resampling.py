"""What intervals, tests and correlation reports share: draws, groups of items, and percentiles."""

import math
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..checks import as_list, check_number, check_whole
from ..errors import warn

Groups = Iterable[Hashable] | None
FEW = 10  # With fewer items or groups than this, resamples are too like each other to be trusted.


class Interval(NamedTuple):
    low: float
    high: float


def check_settings(confidence: float, resamples: int) -> None:
    check_number("confidence", confidence, 0.5, 0.9999)
    check_whole("resamples", resamples, 1, 10**6)


def times_drawn(size: int, resamples: int, seed: int) -> Iterator[np.ndarray]:
    """For each resample, how many times it holds each of `size` things."""
    generator = np.random.default_rng(seed)
    for _ in range(resamples):
        yield np.bincount(generator.integers(size, size=size), minlength=size)


def middle(values: np.ndarray, confidence: float) -> Interval:
    """The range of the central share of the values, leaving out any that are undefined."""
    defined = values[~np.isnan(values)].tolist()
    if not defined:
        return Interval(math.nan, math.nan)
    return Interval(*np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist())


def group_numbers(groups: Any, size: int, thing: str) -> np.ndarray:
    """For each of `size` things, a number in place of its group's label.

    >>> group_numbers(["b", "a", "b"], 3, "item").tolist()
    [0, 1, 0]
    """
    import pandas as pd

    try:
        labels = [] if isinstance(groups, str) else as_list(groups, "groups")
        numbers = pd.Series(labels, dtype=object).factorize()[0]
    except TypeError:
        labels = []
    if not labels:
        raise TypeError(
            f"groups must be a list with a label for each {thing}, such as its document."
        )
    if len(labels) != size:
        raise ValueError(f"groups has {len(labels)} labels for {size} {thing}s. Each needs one.")
    if numbers.min() < 0:
        raise ValueError(f"groups[{numbers.argmin()}] is missing. Each {thing} needs a label.")
    return numbers


def check_group_count(count: int) -> None:
    if count < 2:
        raise ValueError("All the items are in one group, and resampling needs at least 2 groups.")
    if count < FEW:
        warn(
            f"There are only {count} groups to resample, so intervals will be too narrow, and a "
            "p-value cannot be very small."
        )
