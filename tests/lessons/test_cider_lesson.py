"""Lesson 6's stepper."""

from material.cider import cosine_steps


def test_the_arrows_of_a_3_4_5_triangle():
    *_, (_, picture) = cosine_steps("Red red red, kite kite kite kite.", "a kite", "red kite")
    assert "cosine = 4 / (5.00 × 1.00) = 0.80" in picture.markup
    assert "angle = 37°" in picture.markup
