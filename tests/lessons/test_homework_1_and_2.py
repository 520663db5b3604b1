"""The answers that the first two assignments are marked against, held to NLTK and SciPy."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.gleu_score import corpus_gleu, sentence_gleu
from nltk.translate.nist_score import corpus_nist, nist_length_penalty
from scipy import stats

from nlgmetrics_lite.course.lessons import homework_1, homework_2


def tokens(fewest):
    return st.lists(st.sampled_from("abc"), min_size=fewest, max_size=9)


segments = st.tuples(tokens(0), tokens(1))


@given(st.lists(segments, min_size=1, max_size=4))
def test_gleu_equals_nltk(pairs):
    candidates, references = zip(*pairs, strict=True)
    rows = [homework_1._gleu_counts(*pair) for pair in pairs]
    wanted = corpus_gleu([[reference] for reference in references], candidates)
    assert homework_1._corpus_gleu(rows) == pytest.approx(wanted)
    assert homework_1._gleu(*pairs[0]) == pytest.approx(
        sentence_gleu(references[:1], candidates[0])
    )


@given(st.tuples(tokens(5), tokens(1)), st.lists(segments, max_size=3))
def test_nist_equals_nltk(long_enough, others):
    """NLTK divides by 0 unless some candidate has a 5-gram."""
    candidates, references = zip(long_enough, *others, strict=True)
    wanted = corpus_nist([[reference] for reference in references], candidates)
    assert homework_1._nist(candidates, references) == pytest.approx(wanted)


@given(st.integers(0, 50), st.integers(1, 50))
def test_the_length_penalty_equals_nltk(c, r):
    assert homework_1._length_penalty(c, r) == pytest.approx(nist_length_penalty(r, c))


def test_the_worked_examples_of_nist():
    tiny = ["the bus leaves the port", "the ferry leaves at nine", "we take the ferry at ten"]
    info = homework_1._information([text.split() for text in tiny])
    grams = ["the", "nine", "the ferry", "leaves", "the bus", "the bus leaves"]
    assert [info[tuple(gram.split())] for gram in grams] == [2, 4, 1, 3, 2, 0]
    candidate = "the the ferry at nine".split()
    bits = [homework_1._matched_bits(candidate, tiny[1].split(), n, info) for n in range(1, 6)]
    assert bits == [12, 2, 0, 0, 0]
    assert homework_1._nist_sum([bits, [2, 0, 0, 0, 0]], [5, 2]) == pytest.approx(2.4)
    assert homework_1._nist_sum([[3, 1, 0, 0, 0]], [2]) == 3 / 2 + 1 / 1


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
