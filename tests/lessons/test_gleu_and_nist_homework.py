"""The answers that homework 1 is marked against, held to NLTK."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.gleu_score import corpus_gleu, sentence_gleu
from nltk.translate.nist_score import corpus_nist, nist_length_penalty

from material.exercises import homework_1, homework_2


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
