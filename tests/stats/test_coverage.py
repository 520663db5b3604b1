"""Seeded simulations: intervals hold the true score, and tests reject a true null 1 time in 20.

Run with -s to see the figures.
"""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.scoring.corpus import Corpus

pytestmark = pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
slow = pytest.mark.exhaustive
RUNS = 2000  # A share near 95% is then known to within 1 point.

GROUPS = {
    "3 groups": [10] * 3,
    "5 groups": [6] * 5,
    "5 uneven": [2, 3, 5, 10, 30],
    "10 groups": [3] * 10,
    "10 uneven": [1, 1, 2, 2, 3, 3, 5, 8, 15, 40],
    "30 uneven": list(range(1, 31)),
}


def labels(name):
    return np.repeat(np.arange(len(GROUPS[name])), GROUPS[name])


def cases(names, *quick):
    return [pytest.param(name, marks=[] if name in quick else slow) for name in names]


def share(what, happens, runs=RUNS):
    rng = np.random.default_rng(2026)
    found = np.mean([happens(rng, seed) for seed in range(runs)])
    print(f"\n{what}: {found:.1%}", end=" ")
    return found


def holds(found, true):
    return found.low <= true <= found.high


def right(chance):
    return lambda rng, n: rng.random(n) < chance, chance


def rated(*chances):
    return lambda rng, n: rng.choice(5, n, p=chances) + 1, np.dot(chances, range(1, 6))


SCORES = {  # How to draw them, and their true mean.
    **{f"accuracy {chance}": right(chance) for chance in (0.01, 0.05, 0.5, 0.8, 0.9, 0.95, 0.99)},
    "even ratings": rated(0.2, 0.2, 0.2, 0.2, 0.2),
    "high ratings": rated(0.02, 0.03, 0.05, 0.2, 0.7),
    "low ratings": rated(0.6, 0.25, 0.1, 0.03, 0.02),
    "near 0": (lambda rng, n: rng.beta(0.2, 2, n), 1 / 11),
    "near 1": (lambda rng, n: rng.beta(5, 0.5, n), 10 / 11),
    "normal": (lambda rng, n: rng.normal(size=n), 0),
    "exponential": (lambda rng, n: rng.exponential(size=n), 1),
    "log-normal": (lambda rng, n: rng.lognormal(size=n), np.exp(0.5)),
}


@pytest.mark.parametrize(
    ("kind", "size"),
    [pytest.param(kind, 30, marks=[] if kind == "accuracy 0.95" else slow) for kind in SCORES]
    + [pytest.param(kind, 200, marks=slow) for kind in ("accuracy 0.99", "normal", "log-normal")],
)
def test_intervals_of_a_mean(kind, size):
    draw, true = SCORES[kind]

    def covers(rng, seed):
        return holds(nlg.interval(draw(rng, size), seed=seed), true)

    assert share(f"{kind}, {size} items", covers) >= 0.93


@slow
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("accuracy 0.99", "accuracy 0.95"),
        ("accuracy 0.95", "accuracy 0.8"),
        ("accuracy 0.99", "accuracy 0.05"),
        ("high ratings", "even ratings"),
        ("near 1", "near 0"),
        ("log-normal", "exponential"),
    ],
)
def test_intervals_of_a_difference(first, second):
    (one, ours), (other, theirs) = SCORES[first], SCORES[second]

    def covers(rng, seed):
        return holds(nlg.paired_test(one(rng, 30), other(rng, 30), seed=seed), ours - theirs)

    assert share(f"{first} less {second}", covers, 1000) >= 0.93


def alike_in_groups(kind, rng, group):
    """Scores, and their true mean."""
    count, size = group.max() + 1, len(group)
    if kind == "accuracy":
        return rng.random(size) < rng.beta(4.5, 0.5, count)[group], 0.9
    if kind == "bounded":
        level = rng.beta(2, 4, count)[group]
        return rng.beta(4 * level, 4 - 4 * level), 1 / 3
    return rng.normal(size=count)[group] + rng.normal(size=size), 0


@slow
@pytest.mark.parametrize("kind", ["accuracy", "bounded", "normal"])
@pytest.mark.parametrize("groups", GROUPS)
def test_intervals_with_groups(kind, groups):
    group = labels(groups)

    def covers(rng, seed):
        scores, true = alike_in_groups(kind, rng, group)
        return holds(nlg.interval(scores, groups=group, seed=seed), true)

    def covers_gap(rng, seed):
        first, second = (alike_in_groups(kind, rng, group)[0] for _ in range(2))
        return holds(nlg.paired_test(first, second, groups=group, seed=seed), 0)

    assert share(f"{kind}, {groups}", covers, 1000) >= 0.93
    assert share("their difference", covers_gap, 500) >= 0.93


@cache
def population(metric, error_rate, seed):
    """3,000 sentences of 4 to 60 words, from easy to hard. A word may be lost or replaced."""
    texts, noise = np.random.default_rng(0), np.random.default_rng(seed)
    candidates, references = [], []
    for _ in range(3000):
        words = [f"w{n}" for n in texts.integers(500, size=int(4 + 56 * texts.beta(1, 3)))]
        wrong = noise.random(len(words)) < error_rate * texts.exponential()
        written = [
            noise.choice(["", "oops"]) if bad else w for w, bad in zip(words, wrong, strict=True)
        ]
        candidates.append(" ".join(filter(None, written)))
        references.append(" ".join(words))
    return getattr(nlg, metric)(candidates, references)


def sample(result, items):
    corpus = Corpus(
        *(
            tuple(texts[i] for i in items)
            for texts in (result.corpus.candidates, result.corpus.references)
        )
    )
    return replace(result, corpus=corpus, statistics=result.statistics[items])


@slow
@pytest.mark.parametrize("metric", ["bleu", "chrf", "wer"])
def test_corpus_metrics(metric):
    base, equal = population(metric, 0.2, 1), population(metric, 0.2, 2)
    better = population(metric, 0.1, 3)

    def covers(rng, seed):
        return holds(nlg.interval(sample(base, rng.integers(3000, size=30)), seed=seed), base.score)

    def covers_gap(rng, seed):
        items = rng.integers(3000, size=30)
        found = nlg.paired_test(sample(better, items), sample(base, items), seed=seed)
        return holds(found, better.score - base.score)

    def rejects(rng, seed):
        items = rng.integers(3000, size=30)
        return (
            nlg.paired_test(sample(equal, items), sample(base, items), resamples=200, seed=seed).p
            < 0.05
        )

    assert share(f"{metric}, 30 items", covers, 600) >= 0.93
    assert share("their difference", covers_gap, 400) >= 0.93
    assert 0.03 <= share("false positives", rejects, 1000) <= 0.07


@pytest.mark.parametrize("missing", cases([0, 0.3], 0.3))
@pytest.mark.parametrize(
    "groups", cases([None, "10 groups", "10 uneven", "30 uneven"], "10 uneven")
)
def test_equal_systems_differ_1_time_in_20(groups, missing):
    """The first system lacks the scores of its hardest items, and the second lacks some by chance."""
    group = labels(groups) if groups else np.arange(30)

    def rejects(rng, seed):
        ease, first, second = (alike_in_groups("normal", rng, group)[0] for _ in range(3))
        first[ease < np.quantile(ease, missing)] = np.nan
        second[rng.random(len(group)) < missing / 3] = np.nan
        test = nlg.paired_test(ease + first, ease + second, groups=groups and group, seed=seed)
        return test.p < 0.05

    assert (
        0.03 <= share(f"false positives, {groups}, {missing:.0%} missing", rejects, 1000) <= 0.065
    )


@slow
@pytest.mark.parametrize("baseline", [None, 0])
def test_twelve_equal_systems_have_any_false_positive_1_time_in_20(baseline):
    table = pd.DataFrame({"system": np.repeat(range(12), 60), "item": np.tile(range(60), 12)})

    def rejects(rng, seed):
        scores = np.where(rng.random(720) < 0.01, np.nan, rng.normal(size=720))
        comparison = nlg.compare(table, {"score": scores})
        if baseline is None:
            return comparison.pairs(resamples=100, seed=seed)["p"].min() < 0.05
        return comparison.summary(baseline=baseline, intervals=False, seed=seed)["p"].min() < 0.05

    assert 0.01 <= share(f"any false positive, baseline {baseline}", rejects, 200) <= 0.08
