"""The answers that homework 2 is marked against, held to SciPy."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from material.exercises import homework_1, homework_2


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 4), min_size=1, max_size=5))
def test_mean_ranks_equal_scipy(rows):
    ranks = homework_2._mean_ranks(dict(zip("abcd", zip(*rows, strict=True), strict=True)))
    assert list(ranks.values()) == pytest.approx(stats.rankdata(-np.array(rows), axis=1).mean(0))


@given(st.lists(st.sampled_from([0.01, 0.5]) | st.floats(0, 1), min_size=1, max_size=8))
def test_benjamini_hochberg_equals_scipy(ps):
    assert homework_2._benjamini_hochberg(ps) == pytest.approx(stats.false_discovery_control(ps))


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=6))
def test_every_swap_but_the_real_one_gives_scipys_exact_p(gaps):
    trials = list(product([1, -1], repeat=len(gaps)))[1:]
    exact = stats.permutation_test([gaps], np.sum, permutation_type="samples")
    assert homework_2._swap_test(gaps, trials) == pytest.approx(exact.pvalue)


def test_the_worked_examples_of_ranking():
    gaps = homework_2._document_gaps([90, 80, 70, 95, 90], [85, 80, 72, 94, 87], "xxyzz")
    assert gaps == {"x": 5, "y": -2, "z": 4}
    ranked = ["ant", "bee", "cat", "dog"]
    wins = [("ant", "cat"), ("ant", "dog"), ("bee", "dog"), ("cat", "dog")]
    ranges = [homework_2._rank_range(name, 4, wins) for name in ranked]
    assert ranges == [(1, 2), (1, 3), (2, 3), (4, 4)]
    assert homework_2._clusters(ranked, wins) == [["ant", "bee", "cat"], ["dog"]]
