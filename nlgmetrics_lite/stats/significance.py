"""Intervals and paired tests, for any result or list of scores.

They resample the rows of a result's statistics, so a corpus metric is recomputed as a corpus metric.
This is the fast twin of formulas/significance.py: one draw serves every system and every pair.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..checks import check_choice, check_number
from ..errors import warn
from ..formulas import significance as formulas
from ..progress import progress
from ..scoring.custom import Scores
from ..scoring.result import Mean, Result
from .resampling import (
    FEW,
    Groups,
    Interval,
    check_group_count,
    check_settings,
    group_numbers,
    middle,
    times_drawn,
)

Scored = Result | Iterable[float | None]
Pair = tuple[str, str]
Formula = Callable[[Sequence[float]], float]


class PairedTest(NamedTuple):
    difference: float  # The first score less the second. With an error rate, a gain is negative.
    low: float  # The bootstrap interval of that difference.
    high: float
    p: float


def interval(
    result: Scored,
    *,
    groups: Groups = None,
    confidence: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """The bootstrap percentile interval of a result's score, or of the mean of a list of scores.

    In a list, None and NaN are missing scores, and are left out. `groups` has a label for each item,
    such as its document; the items of a group are then drawn together.

    >>> interval([0, 1] * 50, resamples=2000)
    Interval(low=0.4, high=0.6)
    """
    check_settings(confidence, resamples)
    result = _as_result(result)
    kept = _kept(result)
    numbers = None if groups is None else group_numbers(groups, len(kept), "item")
    rows = _rows_to_draw([result], kept, numbers)
    return middle(_resampled(rows, result.formula, resamples, seed)[0], confidence)


def paired_test(
    first: Scored,
    second: Scored,
    *,
    method: str = "randomisation",
    groups: Groups = None,
    confidence: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> PairedTest:
    """Whether two systems differ on the same items, by "randomisation" or by "bootstrap".

    Pass two results of one metric, or two lists of scores. An item whose score is missing from
    either list is left out of both. With `groups`, whole groups are drawn and swapped.
    The bootstrap's p is defined as in sacrebleu. It tends to be too small.
    """
    if isinstance(first, Result) != isinstance(second, Result):
        raise TypeError("Pass two results, or two lists of scores, such as a result's .per_item.")
    tests = all_pairs(
        {"first": first, "second": second},
        method=method,
        groups=groups,
        confidence=confidence,
        resamples=resamples,
        seed=seed,
    )
    return tests["first", "second"]


def all_pairs(
    results: Mapping[str, Scored],
    *,
    pairs: Iterable[Pair] | None = None,
    method: str = "randomisation",
    groups: Groups = None,
    confidence: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> dict[Pair, PairedTest]:
    """`paired_test` for each pair of names, the earlier one first; or for the `pairs` given."""
    check_choice("method", method, ("randomisation", "bootstrap"))
    check_settings(confidence, resamples)
    systems = {name: _as_result(result) for name, result in results.items()}
    pairs = list(combinations(systems, 2) if pairs is None else pairs)
    if not pairs:
        return {}
    for first, second in pairs:
        _check_paired(systems[first], systems[second])
    size = len(systems[pairs[0][0]].corpus)
    numbers = None if groups is None else group_numbers(groups, size, "item")
    _warn_of_missing(list(systems.values()))

    # Pairs that keep the same items share their draws. With no missing scores, that is all of them.
    batches: dict[bytes, list[Pair]] = {}
    for first, second in pairs:
        kept = _kept(systems[first]) & _kept(systems[second])
        batches.setdefault(kept.tobytes(), []).append((first, second))

    tests = {}
    for key, batch in progress(batches.items(), "Testing") if len(batches) > 1 else batches.items():
        kept = np.frombuffer(key, bool)
        names = list(dict.fromkeys(name for pair in batch for name in pair))
        members = [systems[name] for name in names]
        rows, formula = _rows_to_draw(members, kept, numbers), members[0].formula
        firsts = [names.index(first) for first, _ in batch]
        seconds = [names.index(second) for _, second in batch]
        scores = np.array([formula(row.sum(axis=0).tolist()) for row in rows])
        observed = scores[firsts] - scores[seconds]
        resampled = _resampled(rows, formula, resamples, seed)
        large = np.abs(observed) - _rounding_error(members)
        if method == "bootstrap":
            as_large = _count_shifted(resampled, firsts, seconds, large)
            if len(rows[0]) < FEW:
                warn(
                    f"With only {len(rows[0])} to draw from, the bootstrap's p is far too small. "
                    'Use method="randomisation", which is right for any number of items.'
                )
        else:
            as_large = _count_swapped(rows, formula, firsts, seconds, large, resamples, seed)
        p = np.where(np.isnan(observed), np.nan, (as_large + 1) / (resamples + 1))
        for i, pair in enumerate(batch):
            low, high = middle(resampled[firsts[i]] - resampled[seconds[i]], confidence)
            tests[pair] = PairedTest(float(observed[i]), low, high, float(p[i]))
    return {pair: tests[pair] for pair in pairs}


def holm(p_values: Iterable[float]) -> list[float]:
    """The p-values raised to allow for their number (Holm, 1979), in the order given.

    >>> holm([0.04, 0.01, 0.5])
    [0.08, 0.03, 0.5]
    """
    given = list(p_values)
    for p in given:
        check_number("A p-value", p, 0, 1)
    return formulas.holm(given)


def _as_result(given: Scored) -> Result:
    if isinstance(given, Result):
        return given
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise TypeError(
            "Pass what a metric returns, or a list with a score for each item, not a "
            f"{type(given).__name__}."
        )
    return Scores.of(given, name="score")


def _kept(result: Result) -> np.ndarray:
    """Which items are drawn. A judge's missing verdicts are drawn too, and count for nothing."""
    if isinstance(result, Scores):
        return result.statistics[:, -1] > 0
    return np.ones(len(result.corpus), bool)


def _warn_of_missing(results: Sequence[Result]) -> None:
    if not isinstance(results[0], Mean):
        return
    scored = np.array([result.statistics[:, -1] > 0 for result in results])
    uneven = (scored != scored[0]).any(axis=0).sum()
    if not uneven:
        return
    if isinstance(results[0], Scores):
        outcome = "Each pair is tested on the items that both have."
    else:
        outcome = "To test on the items that both have, pass the results' .per_item."
    warn(f"{uneven} item(s) have a score for one system and not for another. {outcome}")


def _check_paired(first: Result, second: Result) -> None:
    ours, theirs = first.corpus, second.corpus
    if len(ours) != len(theirs):
        raise ValueError(
            "A paired test needs two systems scored on the same items, with the same references. "
            f"One has {len(ours)} and the other {len(theirs)}."
        )
    bare = any(isinstance(r, Scores) and not any(r.corpus.references) for r in (first, second))
    if not bare and ours.references != theirs.references:
        raise ValueError("A paired test needs two systems scored on the same references, in order.")
    if ours.sources and theirs.sources and ours.sources != theirs.sources:
        raise ValueError("A paired test needs two systems scored on the same sources, in order.")
    if _comparable(first) != _comparable(second):
        raise ValueError(f"The settings differ: {first.signature} and {second.signature}.")


def _comparable(result: Result) -> tuple[str, dict[str, object]]:
    """A count of missing scores is an outcome, not a setting."""
    return result.name, {**result.settings(), "missing": None}


def _rows_to_draw(
    results: Sequence[Result], kept: np.ndarray, groups: np.ndarray | None
) -> list[np.ndarray]:
    """For each result, a row of statistics for each kept item, or the sum of each group's rows."""
    if len(kept) < 2:
        raise ValueError("Resampling needs a corpus, and this result has one item.")
    if kept.sum() < 2:
        raise ValueError(f"Resampling needs at least 2 items with scores, not {kept.sum()}.")
    rows = [result.statistics[kept] for result in results]
    if groups is None:
        return rows
    labels, group = np.unique(groups[kept], return_inverse=True)
    check_group_count(len(labels))
    sums = [np.zeros((len(labels), items.shape[1]), items.dtype) for items in rows]
    for total, items in zip(sums, rows, strict=True):
        np.add.at(total, group, items)
    return sums


def _rounding_error(results: Sequence[Result]) -> float:
    """Gaps that differ by less than this are equal. Users' own scores may be on any scale."""
    if isinstance(results[0], Scores):
        return 1e-12 * max(float(np.abs(result.statistics[:, -2]).max()) for result in results)
    return 1e-12


def _resampled(rows: list[np.ndarray], formula: Formula, resamples: int, seed: int) -> np.ndarray:
    """Each system's score on each resample."""
    scores = []
    for times in times_drawn(len(rows[0]), resamples, seed):
        scores.append([formula((times @ system).tolist()) for system in rows])
    return np.array(scores).T


def _count_shifted(
    resampled: np.ndarray, firsts: list[int], seconds: list[int], large: np.ndarray
) -> np.ndarray:
    """For each pair, how many resamples have a large gap, once the gaps' mean is moved to 0."""
    counts = []
    for first, second, least in zip(firsts, seconds, large, strict=True):
        gaps = np.abs(resampled[first] - resampled[second])
        counts.append((gaps - gaps.mean() >= least).sum())
    return np.array(counts)


def _count_swapped(
    rows: list[np.ndarray],
    formula: Formula,
    firsts: list[int],
    seconds: list[int],
    large: np.ndarray,
    trials: int,
    seed: int,
) -> np.ndarray:
    """For each pair, how many random swaps give a large gap."""
    generator = np.random.default_rng(seed)
    totals = np.array([system.sum(axis=0) for system in rows])
    counts = np.zeros(len(firsts), int)
    for _ in progress(range(trials), "Swapping") if len(firsts) > 1 else range(trials):
        swap = generator.integers(2, size=len(rows[0]))
        handed_over = np.array([swap @ system for system in rows])
        gained = handed_over[seconds] - handed_over[firsts]
        ones, others = (totals[firsts] + gained).tolist(), (totals[seconds] - gained).tolist()
        gaps = [formula(one) - formula(other) for one, other in zip(ones, others, strict=True)]
        counts += np.abs(gaps) >= large
    return counts
