"""The interval of a correlation, and the tests of the gap between two.

In an array of `values`, the first is that of the whole table, and the rest are the resamples'.
"""

from typing import NamedTuple

import numpy as np

from .fast import ranks, rho_and_tau_by_row
from .resampling import middle, stretch

Test = tuple[float, float, float, float]  # The gap, the ends of its interval, and p.


class Evidence(NamedTuple):
    points: int  # How many systems or outputs a correlation rests on.
    sizes: np.ndarray | None  # The outputs in each item or group. None if systems are drawn too.


def correlation_interval(values: np.ndarray, evidence: Evidence, confidence: float) -> list[float]:
    """The correlation, and the ends of its interval.

    Some share of the population may be of a kind that none of the points shows, and may agree or
    disagree wholly. The interval leaves room for that, even if every resample gives the same value.
    """
    unseen = 1 - ((1 - confidence) / 2) ** (1 / max(1, evidence.points))
    low, high = middle(_stretched(values, evidence, confidence), confidence)
    whole = values[0]
    ends = [min(low, whole - unseen * (1 + whole)), max(high, whole + unseen * (1 - whole))]
    return [whole, *np.clip(ends, -1, 1)]


def gap_test(values: np.ndarray, evidence: Evidence, confidence: float) -> Test:
    """p is twice the share of resamples on the rarer side of 0: below 0.05 if a 95% interval lacks 0."""
    values = values.round(12)
    low, high = np.clip(middle(_stretched(values, evidence, confidence), confidence), -2, 2)
    gaps = _stretched(values, evidence, 0.95)
    rarer = min((gaps <= 0).sum(), (gaps >= 0).sum())
    p = min(1.0, 2 * (rarer + 1) / (len(gaps) + 1)) if len(gaps) else np.nan
    return values[0], low, high, p


def swap_test(means: np.ndarray, confidence: float, resamples: int, seed: int) -> list[Test]:
    """For ρ and τ, from the systems' means by two metrics and by people, in three rows.

    Each system's two ranks are swapped at random. A bootstrap of so few points has almost no power.
    """
    ours, theirs, people = map(ranks, means[:, ~np.isnan(means).any(axis=0)])
    swapped = np.random.default_rng(seed).random((1 + resamples, len(people))) < 0.5
    swapped[0] = False
    people = np.tile(people, (len(swapped), 1))
    gaps = rho_and_tau_by_row(np.where(swapped, theirs, ours), people)
    gaps -= rho_and_tau_by_row(np.where(swapped, ours, theirs), people)
    tests = []
    for values in gaps.round(12).T:
        gap, by_chance = values[0], np.abs(values[~np.isnan(values)])
        if np.isnan(gap):
            return [(np.nan,) * 4] * 2
        margin = np.quantile(by_chance, confidence, method="higher")
        tests.append(
            (gap, max(-2, gap - margin), min(2, gap + margin), np.mean(by_chance >= abs(gap)))
        )
    return tests


def _stretched(values: np.ndarray, evidence: Evidence, confidence: float) -> np.ndarray:
    """The resamples' values, spread out as Student's t asks. One item alone shows no spread."""
    resampled = values[1:][~np.isnan(values[1:])]
    if evidence.sizes is None:  # Drawing both systems and items gives spread enough.
        return resampled
    if len(evidence.sizes) < 2 or evidence.points < 2:
        return resampled[:0]
    factor = max(stretch(sizes, confidence) for sizes in (evidence.sizes, np.ones(evidence.points)))
    return values[0] + factor * (resampled - values[0])
