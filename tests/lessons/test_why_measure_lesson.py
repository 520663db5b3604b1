"""Lesson 0's stepper."""

from material.why_measure import ngram_window


def test_the_window_counts_the_bigrams_found():
    said = [sentence for sentence, _ in ngram_window("a b c.", "b c d", 2)]
    assert ["It is in" in sentence for sentence in said[:3]] == [False, True, False]
    assert said[3].endswith("0.333.")
