"""Approximate randomisation for many pairs of systems, each with very many trials.

The gap after a swap is close to a weighted sum of the coins, and for a mean it is exactly that. So
one product of matrices gives every pair's rough gaps, and the metric's own formula is needed only
where a rough gap is too near the real one to tell which is larger.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .resampling import AT_ONCE

Formula = Callable[[Sequence[float]], float]
ENOUGH = 50  # After this many large gaps, p is known to about 14%.


class Swaps:
    """Two systems' rows of statistics. A gap counts against them if its size is `large` or more."""

    def __init__(
        self, first: np.ndarray, second: np.ndarray, formula: Formula, large: float
    ) -> None:
        self.first, self.second, self.formula, self.large = first, second, formula, large
        self.middle = (first + second).sum(axis=0) / 2
        halves = (first - second) / 2
        tried = np.vstack(
            [signs @ halves for signs in _signs(len(first), 100 + len(self.middle), 0)]
        )
        gaps = self._gaps(tried)
        slopes = np.linalg.lstsq(tried, gaps, rcond=None)[0]
        self.weights, self.error = halves @ slopes, 5 * np.abs(tried @ slopes - gaps).max()

    def is_clear(self) -> bool:
        """By Hoeffding's inequality, fewer than 1 trial in 10¹⁰ would give a large gap."""
        return self.large - self.error > 7 * float(np.linalg.norm(self.weights))

    def count(self, signs: np.ndarray, rough: np.ndarray) -> int:
        """How many of these trials give a large gap."""
        sizes = np.abs(rough)
        if (near := np.abs(sizes - self.large) < self.error).any():
            own = signs[near, : len(self.first)]
            sizes[near] = np.abs(self._gaps((own @ self.first - own @ self.second) / 2))
        return int((sizes >= self.large).sum())

    def _gaps(self, shifts: np.ndarray) -> np.ndarray:
        totals = zip((self.middle + shifts).tolist(), (self.middle - shifts).tolist(), strict=True)
        return np.nan_to_num([self.formula(one) - self.formula(other) for one, other in totals])


def p_values(pairs: list[Swaps], least: int, most: int, seed: int) -> list[float]:
    """From `most` trials. After `least`, a pair stops once it has enough large gaps."""
    size = max(len(pair.weights) for pair in pairs)
    weights = np.array([np.pad(pair.weights, (0, size - len(pair.weights))) for pair in pairs])
    counts, trials = np.zeros(len(pairs)), np.full(len(pairs), most)
    going = [i for i, pair in enumerate(pairs) if not pair.is_clear()]
    blocks, done = _signs(size, most, seed), 0
    while going and done < most:
        signs = next(blocks)
        for i, rough in zip(going, weights[going] @ signs.T, strict=True):
            counts[i] += pairs[i].count(signs, rough)
        done += len(signs)
        trials[going] = done
        going = [i for i in going if done < least or counts[i] < ENOUGH]
    return ((counts + 1) / (trials + 1)).tolist()


def _signs(size: int, trials: int, seed: int) -> Iterator[np.ndarray]:
    """For each trial and item: 1 to keep, or -1 to swap. Many trials at a time."""
    generator, most = np.random.default_rng(seed), min(1000, max(1, AT_ONCE // size))
    for done in range(0, trials, most):
        yield 1.0 - 2 * generator.integers(2, size=(min(most, trials - done), size))
