"""Correlations and Krippendorff's α against their formulas, SciPy, krippendorff and hand sums."""

import math

import krippendorff
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

import nlgmetrics_lite as nlg
from nlgmetrics_lite.formulas import agreement, correlation
from nlgmetrics_lite.stats import fast

value = st.integers(1, 4) | st.integers(-1000, 1000).map(lambda n: n / 7)


def by_formula(formula, x, y):
    """A list of equal values has no correlation."""
    return formula(x, y) if len(set(x)) > 1 and len(set(y)) > 1 else math.nan


def assert_equal_to_scipy(x, y):
    ours = [
        nlg.pearson(x, y),
        nlg.spearman(x, y),
        nlg.kendall(x, y),
        nlg.kendall(x, y, variant="c"),
    ]
    theirs = [stats.pearsonr(x, y), stats.spearmanr(x, y), stats.kendalltau(x, y)]
    theirs.append(stats.kendalltau(x, y, variant="c"))
    assert ours == pytest.approx([found.statistic for found in theirs], abs=1e-9)


@given(st.lists(st.tuples(value, value), min_size=2, max_size=30))
def test_correlations_equal_scipy(pairs):
    x, y = zip(*pairs, strict=True)
    assume(len(set(x)) > 1 and len(set(y)) > 1)
    assert_equal_to_scipy(x, y)


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@given(st.lists(st.tuples(value, value), min_size=2, max_size=30))
def test_correlations_equal_their_formulas(pairs):
    x, y = zip(*pairs, strict=True)
    ours = nlg.pearson(x, y), nlg.spearman(x, y), nlg.kendall(x, y), nlg.kendall(x, y, variant="c")
    plain = correlation.pearson, correlation.spearman, correlation.tau_b, correlation.tau_c
    assert ours == pytest.approx([by_formula(f, x, y) for f in plain], abs=1e-9, nan_ok=True)
    assert fast.ranks(np.array(x)).tolist() == correlation.ranks(x)


def rho_and_tau(points):
    x, y = [a for a, _ in points], [b for _, b in points]
    plain = [by_formula(f, x, y) for f in (correlation.spearman, correlation.tau_b)]
    return pytest.approx(plain, abs=1e-9, nan_ok=True)


@given(st.lists(st.tuples(value, value, st.integers(0, 3)), min_size=1, max_size=20))
def test_a_weight_is_the_same_as_repeating_a_point(rows):
    x, y, times = np.array(rows, float).T
    repeated = [(a, b) for a, b, count in rows for _ in range(count)]
    assert fast.Points(x, y).rho_and_tau(times) == rho_and_tau(repeated)


@pytest.mark.parametrize("padding", [0, fast.SHORT])
@given(st.lists(st.tuples(value | st.none(), value | st.none()), min_size=1, max_size=20))
def test_rows_with_gaps_equal_the_formulas(padding, pairs):
    x, y = np.array(pairs + [(None, 1)] * padding, float).T
    [found] = fast.rho_and_tau_by_row(x[None], y[None]).tolist()
    assert found == rho_and_tau([pair for pair in pairs if None not in pair])


def test_17000_rows():
    generator = np.random.default_rng(0)
    ratings = generator.integers(1, 5, 17_000)
    assert_equal_to_scipy(ratings, (ratings + generator.normal(size=17_000)).round(2))


@pytest.mark.parametrize("f", [nlg.pearson, nlg.spearman, nlg.kendall])
def test_undefined_and_bad_input(f):
    with pytest.warns(nlg.ScoreWarning, match="y is constant"):
        assert math.isnan(f([1, 2], [3, 3]))
    for x, message in [
        ([1], "paired"),
        ([1, None], r"x\[1\] is nan"),
        (["a", "b"], "list of numbers"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            f(x, [1, 2])
    with pytest.raises(ValueError, match="at least 2"):
        f([1], [1])


rating = st.sampled_from([1, 2, 3, 5, math.nan])


@given(
    st.lists(st.tuples(rating, rating, rating), min_size=1, max_size=12),
    st.sampled_from(["nominal", "ordinal", "interval"]),
)
def test_alpha_equals_krippendorff(items, level):
    given_twice = [row for row in np.array(items) if np.isfinite(row).sum() > 1]
    assume(len({x for row in given_twice for x in row if x == x}) > 1)
    theirs = krippendorff.alpha(np.array(items, float).T, level_of_measurement=level)
    assert nlg.krippendorff_alpha(items, level=level) == pytest.approx(theirs, abs=1e-9)


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@given(st.lists(st.lists(st.sampled_from([1, 2, 3, 5]), max_size=4), min_size=1, max_size=10))
def test_alpha_equals_its_formula(items):
    assume(any(len(item) > 1 for item in items))
    ours = [nlg.krippendorff_alpha(items, level=level) for level in ("interval", "ordinal")]
    varied = len({rating for item in items if len(item) > 1 for rating in item}) > 1
    plain = [agreement.alpha(items), agreement.ordinal_alpha(items)] if varied else [math.nan] * 2
    assert ours == pytest.approx(plain, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize("missing", [None, math.nan, pd.NA, ""])
def test_nominal_alpha_of_texts_by_hand(missing):
    """2 of the 6 ratings differ from their partner, and 18 of the 30 ordered pairs differ."""
    labels = [["ok", "ok", missing], ["ok", "bad"], ["bad", "bad"], [missing, "odd"]]
    assert nlg.krippendorff_alpha(labels, level="nominal") == pytest.approx(1 - (2 / 6) / (18 / 30))
    with pytest.raises(TypeError, match=r'ratings\[0\].*level="nominal"'):
        nlg.krippendorff_alpha(labels)


def test_alpha_of_a_table_with_pandas_missing_values():
    table = pd.DataFrame([[1, 1], [1, 2], [2, 2], [None, 5]], dtype="Int64")
    assert nlg.krippendorff_alpha(table, level="interval") == pytest.approx(1 - (2 / 6) / (18 / 30))


def test_alpha_doubts_a_table_with_a_row_for_each_rater():
    with pytest.warns(nlg.ScoreWarning, match="2 items with up to 20 ratings.*wrong way round"):
        nlg.krippendorff_alpha([[1, 2, 3, 4] * 5] * 2)
    with pytest.raises(TypeError, match="one from each rater"):
        nlg.krippendorff_alpha(["good", "bad"], level="nominal")
