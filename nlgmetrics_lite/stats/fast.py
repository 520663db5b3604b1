"""The vectorised twins of formulas/correlation.py, for long lists and for many resamples."""

import math
from functools import cached_property

import numpy as np

SHORT = 100  # For rows up to this length, it is quickest to compare every pair.


def ranks(values: np.ndarray) -> np.ndarray:
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def pearson(x: np.ndarray, y: np.ndarray) -> float:
    dx, dy = x - x.mean(), y - y.mean()
    dx, dy = dx / np.abs(dx).max(), dy / np.abs(dy).max()  # So that the squares cannot overflow.
    return _cosine(dx @ dy, dx @ dx, dy @ dy)


class Points:
    """Paired values, sorted once. A resample is then a weight for each point: how often it is drawn.

    >>> points = Points(np.array([1, 2, 3]), np.array([1, 3, 2]))
    >>> points.rho_and_tau(np.array([1, 1, 1])), points.rho_and_tau(np.array([0, 2, 1]))
    ((0.5, 0.3333333333333333), (-1.0, -1.0))
    """

    def __init__(self, x: np.ndarray, y: np.ndarray) -> None:
        # Values become numbers from 0. The list with fewer distinct values is `coarse`.
        numbered = [np.unique(values, return_inverse=True)[1] for values in (x, y)]
        coarse, fine = sorted(numbered, key=lambda numbers: numbers.max(initial=0))
        self.distinct = int(coarse.max(initial=0)) + 1
        # Equal points are merged, and the rest are sorted by `fine` and then by `coarse`.
        keys, self.merged = np.unique(fine * self.distinct + coarse, return_inverse=True)
        self.fine, self.coarse = np.divmod(keys, self.distinct)

    def rho_and_tau(self, times: np.ndarray) -> tuple[float, float]:
        """Spearman's ρ and Kendall's τ-b, with point i counted times[i] times."""
        weights = np.bincount(self.merged, times)
        fine, coarse = np.bincount(self.fine, weights), np.bincount(self.coarse, weights)
        a, b = _centred_ranks(fine), _centred_ranks(coarse)
        product = (weights * a[self.fine]) @ b[self.coarse]
        rho = _cosine(product, (fine * a) @ a, (coarse * b) @ b)
        return rho, _cosine(self._surplus(weights, fine, coarse), untied(fine), untied(coarse))

    def surplus(self) -> float:
        """Concordant less discordant pairs."""
        weights = np.bincount(self.merged).astype(float)
        fine, coarse = np.bincount(self.fine, weights), np.bincount(self.coarse, weights)
        return self._surplus(weights, fine, coarse)

    def tau_c(self) -> float:
        n, k = len(self.merged), self.distinct
        return self.surplus() / (n**2 * (k - 1) / (2 * k))

    def strict_accuracy(self) -> float:
        """The share of the pairs that are concordant, or tied in both lists."""
        weights = np.bincount(self.merged).astype(float)
        fine, coarse = np.bincount(self.fine, weights), np.bincount(self.coarse, weights)
        untied_in_both = untied(fine) + untied(coarse) - untied(weights)
        concordant = (untied_in_both + self._surplus(weights, fine, coarse)) / 2
        pairs = math.comb(len(self.merged), 2)
        return (concordant + pairs - untied(weights)) / pairs

    def _surplus(self, weights: np.ndarray, fine: np.ndarray, coarse: np.ndarray) -> float:
        """The points are in order of `fine`, so a discordant pair is an inversion in `coarse`."""
        discordant = 0.0
        for ones, zeros, start, end in self._bits:
            running = np.zeros(len(ones) + 1)
            np.cumsum(weights[ones], out=running[1:])
            discordant += weights[zeros] @ (running[end] - running[start])
        untied_in_both = untied(fine) + untied(coarse) - untied(weights)
        return float(untied_in_both - 2 * discordant)

    @cached_property
    def _bits(self) -> list[tuple[np.ndarray, ...]]:
        """An inversion is counted at the highest bit in which its two numbers differ.

        For each bit: the points that have a 1 there, those that have a 0, and for each of the
        latter the slice of the former that come before it and have the same higher bits.
        """
        found: list[tuple[np.ndarray, ...]] = []
        for bit in range((self.distinct - 1).bit_length()):
            higher = self.coarse >> (bit + 1)
            order = np.argsort(higher, kind="stable")
            is_one = (self.coarse[order] >> bit) & 1 == 1
            ones, zeros = order[is_one], order[~is_one]
            start = np.searchsorted(higher[ones], higher[zeros])
            found.append((ones, zeros, start, np.cumsum(is_one)[~is_one]))
        return found


def rho_and_tau_by_row(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """ρ and τ-b between each row of x and that of y, leaving out the places where either is NaN."""
    found = np.full((len(x), 2), np.nan)
    if x.shape[1] > SHORT:
        present = ~np.isnan(x + y)
        for i in np.flatnonzero(present.sum(axis=1) > 1):
            points = Points(x[i, present[i]], y[i, present[i]])
            found[i] = points.rho_and_tau(np.ones(present[i].sum()))
        return found
    for start in range(0, len(x), 200):
        rows = slice(start, start + 200)
        present = ~np.isnan(x[rows] + y[rows])
        a, b = (_signs(np.where(present, values[rows], np.nan)) for values in (x, y))
        # A value's signs add up to twice its centred rank. τ-b is the cosine of the signs themselves.
        found[rows, 0] = _row_cosines(a.sum(axis=2), b.sum(axis=2))
        found[rows, 1] = _row_cosines(a.reshape(len(a), -1), b.reshape(len(b), -1))
    return found


def _signs(rows: np.ndarray) -> np.ndarray:
    """For each row and each two places in it: 1, -1, or 0 for a tie or a NaN."""
    above = (rows[:, :, None] > rows[:, None, :]).astype(float)
    return above - above.transpose(0, 2, 1)


def _row_cosines(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return (a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))


def _centred_ranks(sizes: np.ndarray) -> np.ndarray:
    """The rank, less the mean rank, of each of these runs of tied values."""
    return np.cumsum(sizes) - (sizes + sizes.sum()) / 2


def untied(sizes: np.ndarray) -> float:
    return float(sizes.sum() ** 2 - sizes @ sizes) / 2


def _cosine(product: float, first_square: float, second_square: float) -> float:
    if not first_square or not second_square:
        return math.nan
    return max(-1.0, min(1.0, float(product) / math.sqrt(first_square * second_square)))
