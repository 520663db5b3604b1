"""Lesson 7's stepper, and the working of SPICE."""

import pytest

import nlgmetrics_lite as nlg
from material.spice import graph_steps


@pytest.mark.needs("parser")
def test_the_graph_grows_by_one_tuple_a_step():
    said, pictures = zip(*graph_steps("a small dog is chasing a cat"), strict=True)
    added = [sentence.partition("This adds ")[2] for sentence in said]
    assert added == ["", "(dog).", "(cat).", "(dog, small).", "(dog, chase, cat).", ""]
    assert ["(dog, small)" in p.markup for p in pictures] == [False] * 3 + [True] * 3


@pytest.mark.needs("parser")
def test_the_view_has_the_parse_of_each_reference_that_is_text():
    references = ["a red kite", nlg.SceneGraph([("sky", "blue")]), "a big kite"]
    view = nlg.show(nlg.spice("a small kite", references)).markup
    assert all(f"{word}: amod of kite" in view for word in ("small", "red", "big"))
    assert view.count("ROOT") == 3
