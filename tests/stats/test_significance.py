"""Intervals and paired tests against their formulas, SciPy, sacrebleu and hand sums."""

import math
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest
from scipy import stats

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.formulas import significance as formulas
from nlgmetrics_lite.scoring.corpus import Corpus
from nlgmetrics_lite.scoring.custom import Scores
from nlgmetrics_lite.stats.significance import all_pairs

# 40 documents of 1 to 9 items. A document's items are alike, and so is a system's luck on them.
generator = np.random.default_rng(0)
DOCUMENTS = np.repeat(np.arange(40), generator.integers(1, 10, 40))
SCORES = generator.normal(size=40)[DOCUMENTS] + generator.normal(0, 0.3, len(DOCUMENTS))
RIVAL = SCORES + generator.normal(0.1, 0.5, 40)[DOCUMENTS]

sentence = st.lists(st.sampled_from(["a", "cat", "sat", "on"]), min_size=2, max_size=6).map(
    " ".join
)


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@settings(max_examples=30)
@given(
    st.lists(st.tuples(sentence, sentence, sentence), min_size=2, max_size=8),
    st.sampled_from([nlg.bleu, nlg.chrf, nlg.rouge]),
    st.integers(0, 99),
)
def test_the_fast_code_equals_the_formulas(items, metric, seed):
    ours, theirs, references = zip(*items, strict=True)
    first, second = metric(ours, references), metric(theirs, references)
    x, y = first.statistics.tolist(), second.statistics.tolist()
    score = partial(formulas.score_of, formula=first.formula)
    drawn = formulas.resamples(len(x), 120, seed)
    xs, ys = (np.array([score(formulas.pick(rows, places)) for places in drawn]) for rows in (x, y))
    chosen = {"resamples": 120, "seed": seed}
    assert nlg.interval(first, method="percentile", **chosen) == pytest.approx(formulas.middle(xs))
    found = nlg.paired_test(first, second, method="bootstrap", **chosen)
    assert (found.low, found.high) == pytest.approx(formulas.middle(xs - ys))
    tosses = np.random.default_rng(seed).integers(2, size=(120, len(x)))
    swapped = [formulas.swap(x, y, coins) for coins in tosses]
    gap = first.score - second.score
    p = formulas.p_value([score(a) - score(b) for a, b in swapped], max(abs(gap) - 1e-12, 0))
    found = nlg.paired_test(first, second, **chosen)
    assert (found.difference, found.p) == pytest.approx((gap, p))


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=2, max_size=15))
def test_the_fast_code_equals_the_formulas_for_means(ratings):
    x, y = zip(*ratings, strict=True)
    assert nlg.interval(x, method="percentile") == pytest.approx(formulas.interval(x))
    gap = (sum(x) - sum(y)) / len(x)
    p = formulas.p_value(formulas.swapped_gaps(x, y), max(abs(gap) - 1e-12, 0))
    assert nlg.paired_test(x, y).p == pytest.approx(p)
    plain = (gap, *formulas.middle(formulas.differences(x, y)))
    assert nlg.paired_test(x, y, method="bootstrap")[:3] == pytest.approx(plain)


@pytest.mark.parametrize("metric", [nlg.bleu, nlg.chrf, nlg.wer])
def test_rough_gaps_change_no_p(metric):
    """One system is too short and the other too long, so BLEU's brevity penalty bends the gap."""
    rng = np.random.default_rng(0)
    references = [list(rng.choice(list("abcdefgh"), rng.integers(8, 30))) for _ in range(40)]
    short = [words[: -rng.integers(1, 4)] for words in references]
    long = [words + ["x"] * rng.integers(0, 6) for words in references]
    texts = [[" ".join(words) for words in system] for system in (short, long, references)]
    first, second = metric(texts[0], texts[2]), metric(texts[1], texts[2])
    coins = np.random.default_rng(0).integers(2, size=(3000, 40))
    moved = coins @ (second.statistics - first.statistics)
    gaps = [first.formula(first.totals + m) - first.formula(second.totals - m) for m in moved]
    p = formulas.p_value(gaps, abs(first.score - second.score) - 1e-12)
    assert nlg.paired_test(first, second, resamples=3000).p == pytest.approx(p)


@pytest.mark.parametrize(
    ("right", "size"), [(20, 20), (0, 20), (29, 30), (15, 30), (3, 100), (950, 1000)]
)
def test_right_and_wrong_give_about_the_interval_of_clopper_and_pearson(right, size):
    low, high = stats.binomtest(right, size).proportion_ci()
    found = nlg.interval([1] * right + [0] * (size - right), resamples=4000)
    assert list(found) == pytest.approx([low, high], abs=0.1 * (high - low))


def test_an_interval_stays_on_the_scale_and_is_never_a_point():
    assert nlg.interval([100] * 20) == pytest.approx((83.2, 100), abs=0.1)
    assert nlg.interval([5] * 29 + [4]).high == 5
    assert nlg.interval([1, 1, 0] * 10, groups=list("xyz") * 10) == (0, 1)
    never = nlg.paired_test([1] * 20, [1] * 20)
    assert never == pytest.approx((0, -0.168, 0.168, 1), abs=0.001)
    once = nlg.paired_test([1] * 30, [0] + [1] * 29)
    assert once.low < -0.05 and once.p == 1
    assert 0 < nlg.paired_test(SCORES + 0.1, SCORES).low < 0.1


def test_an_interval_is_near_students_for_three_runs_and_for_many_items():
    for scores in ([70.1, 72.3, 71.0], np.random.default_rng(0).normal(size=2000)):
        low, high = stats.ttest_1samp(scores, 0).confidence_interval()
        assert list(nlg.interval(scores)) == pytest.approx([low, high], abs=0.1 * (high - low))


def test_identical_systems_do_not_differ_and_a_seed_repeats():
    result = nlg.chrf(["a cat", "a dog", "one hen"], ["a cat", "the dog", "a hen"])
    assert nlg.paired_test(result, result)[::3] == (0, 1)
    assert nlg.paired_test(SCORES, SCORES, method="bootstrap") == (0, 0, 0, 1)
    assert nlg.interval(SCORES, seed=1) == nlg.interval(SCORES, seed=1) != nlg.interval(SCORES)
    with pytest.raises(ValueError, match="same references"):
        nlg.paired_test(result, nlg.chrf(["a b", "c d", "e f"], ["a b", "c d", "e f"]))
    with pytest.raises(ValueError, match="settings differ"):
        nlg.paired_test(
            result, nlg.chrf(result.corpus.candidates, result.corpus.references, beta=1)
        )


def test_randomisation_by_hand():
    """One system wins all three items. Of the 8 ways to swap, 2 give a gap as large."""
    right, wrong = (nlg.rouge([text] * 3, ["a b"] * 3) for text in ("a b", "c d"))
    assert nlg.paired_test(right, wrong, resamples=20_000).p == pytest.approx(2 / 8, abs=0.01)


@pytest.mark.exhaustive
@pytest.mark.needs("wmt24")
@pytest.mark.parametrize(("metric", "tool"), [(nlg.bleu, BLEU), (nlg.chrf, CHRF)])
@pytest.mark.parametrize(("method", "kind"), [("randomisation", "ar"), ("bootstrap", "bs")])
def test_paired_tests_agree_with_sacrebleu(metric, tool, method, kind):
    data, n = load_wmt24(), 4000
    reference = data.references["B"][:300]
    named = [(name, data.systems[name][:300]) for name in ("GPT-4", "Claude-3.5", "ONLINE-A")]
    _, found = PairedTest(named, {"m": tool()}, [reference], test_type=kind, n_samples=n)()
    [(_, *theirs)] = [results for name, results in found.items() if name != "System"]
    baseline, *others = (metric(output, reference) for _, output in named)
    for ours, their in zip(others, theirs, strict=True):
        p = nlg.paired_test(baseline, ours, method=method, resamples=n).p
        assert abs(p - their.p_value) <= 4 * math.sqrt(2 * max(p * (1 - p), 1 / n) / n)
        if kind == "bs":
            low, high = nlg.interval(ours, method="percentile", resamples=n)
            assert 100 * (high - low) / 2 == pytest.approx(their.ci, rel=0.1)


@pytest.mark.parametrize("scale", [1e-20, 1, 1e9])
def test_p_does_not_depend_on_the_scale(scale):
    first, second = np.array([0.1, 0.7, 0.3]) * scale, np.array([0.03, 0.11, 0.2]) * scale
    assert nlg.paired_test(first, second, resamples=4000).p == pytest.approx(2 / 8, abs=0.02)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, iter])
def test_a_list_is_resampled_as_scipy_does(kind):
    theirs = stats.bootstrap([SCORES], np.mean, method="percentile", random_state=0)
    assert nlg.interval(kind(SCORES), method="percentile", resamples=4000) == pytest.approx(
        theirs.confidence_interval, abs=0.01
    )


def test_groups_are_drawn_whole_as_scipy_draws_their_sums():
    def by_scipy(scores):
        sums = np.bincount(DOCUMENTS, scores), np.bincount(DOCUMENTS)
        found = stats.bootstrap(
            sums,
            lambda total, size, axis: total.sum(axis) / size.sum(axis),
            paired=True,
            method="percentile",
            random_state=0,
        )
        return pytest.approx(found.confidence_interval, abs=0.2 * found.standard_error)

    labels = [f"document {number}" for number in DOCUMENTS]
    assert nlg.interval(SCORES, method="percentile", groups=labels, resamples=4000) == by_scipy(
        SCORES
    )
    assert nlg.interval(SCORES, method="percentile", resamples=4000) != by_scipy(SCORES)
    test = nlg.paired_test(RIVAL, SCORES, method="bootstrap", groups=labels, resamples=4000)
    assert (test.low, test.high) == by_scipy(RIVAL - SCORES)


def test_groups_are_swapped_whole():
    """One system wins all 30 items, but they are three documents: 2 of 8 swaps do as well."""
    right, wrong = (nlg.chrf([text] * 30, ["a b"] * 30) for text in ("a b", "c d"))
    with pytest.warns(nlg.ScoreWarning, match="only 3 groups"):
        test = nlg.paired_test(right, wrong, groups=list("xyz") * 10, resamples=4000)
    assert test.p == pytest.approx(2 / 8, abs=0.02)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (["a", "a", "a"], "at least 2 groups"),
        (["a", "b"], "2 labels for 3 items"),
        (["a", None, "b"], r"groups\[1\] is missing"),
        ([1, 2, math.nan], r"groups\[2\] is missing"),
        ("doc", "a label for each item"),
        ([[1], [2], [3]], "a label for each item"),
    ],
)
def test_bad_groups_are_named(groups, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nlg.interval([1, 2, 3], groups=groups)


@pytest.mark.parametrize("missing", [None, math.nan, pd.NA])
def test_a_missing_score_is_left_out_and_so_is_its_partner(missing):
    with pytest.warns(nlg.ScoreWarning, match="Item 1 has no score"):
        assert nlg.interval([1, missing, 2, 4]) == nlg.interval([1, 2, 4])
    with pytest.warns(nlg.ScoreWarning) as caught:
        test = nlg.paired_test([1, missing, 2, 4], [0, 100, 1, 3])
    assert test == nlg.paired_test([1, 2, 4], [0, 1, 3])
    assert "the 3 items that both have" in str(caught[-1].message)
    with pytest.warns(nlg.ScoreWarning), pytest.raises(ValueError, match="with scores, not 1"):
        nlg.paired_test([1, missing, 2], [missing, 1, 2])


def test_what_cannot_be_paired_is_refused():
    def written_from(*sources):
        return Scores.of([1, 2], corpus=Corpus(("a", "b"), ((), ()), sources))

    assert nlg.paired_test(written_from("x", "y"), Scores.of([0, 1])).difference == 1
    for first, second, message in [
        (written_from("x", "y"), written_from("y", "x"), "same sources"),
        ([1, 2, 3], [1, 2], "One has 3 and the other 2"),
        (nlg.rouge(["a b", "c d"], ["a b", "c e"]), [1, 2], "two results, or two lists"),
        (0.5, 0.4, "not a float"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            nlg.paired_test(first, second)


def test_the_bootstrap_on_two_items_warns():
    with pytest.warns(nlg.ScoreWarning, match="only 2 to draw from"):
        nlg.paired_test([1, 1], [0, 0], method="bootstrap")


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@pytest.mark.parametrize("method", ["randomisation", "bootstrap"])
@pytest.mark.parametrize("groups", [None, DOCUMENTS])
def test_all_pairs_equals_testing_each_pair(method, groups):
    systems = {"a": SCORES, "gaps": [None, *RIVAL[1:]], "b": RIVAL, "c": SCORES[::-1]}
    systems = {name: Scores.of(scores) for name, scores in systems.items()}
    chosen = {"method": method, "groups": groups, "resamples": 1000}
    tests = all_pairs(systems, **chosen)
    assert list(tests) == list(combinations(systems, 2))
    for (first, second), test in tests.items():
        alone = nlg.paired_test(systems[first], systems[second], **chosen)
        assert test[:3] == pytest.approx(alone[:3])
        assert test.p == pytest.approx(alone.p, abs=0.06 if "gaps" in (first, second) else 0)
