"""Lessons 6 and 7: the steps of their exercises, and what their pictures show."""

import runpy
from pathlib import Path

import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import check, steps
from nlgmetrics_lite.course.display.html import tag

ANSWERS = Path(__file__).parent / "answers"
STAGES = [
    pytest.param(name, step, answer, id=step)
    for file in ("06_cider.py", "07_spice.py")
    for name, stages in runpy.run_path(str(ANSWERS / file))["STAGES"].items()
    for step, answer in stages.items()
]


@pytest.mark.parametrize(("name", "step", "answer"), STAGES)
def test_the_wrong_step_is_named(name, step, answer):
    assert f"The step to look at: {tag('b', step).markup}" in check(name, answer).markup


def test_the_arrows_of_a_3_4_5_triangle():
    *_, (_, picture) = steps.cosine("Red red red, kite kite kite kite.", "a kite", "red kite")
    assert "cosine = 4 / (5.00 × 1.00) = 0.80" in picture.markup
    assert "angle = 37°" in picture.markup


@pytest.mark.needs("parser")
def test_the_graph_grows_by_one_tuple_a_step():
    said, pictures = zip(*steps.scene_graph("a small dog is chasing a cat"), strict=True)
    added = [sentence.partition("This adds ")[2] for sentence in said]
    assert added == ["", "(dog).", "(cat).", "(dog, small).", "(dog, chase, cat).", ""]
    assert ["(dog, small)" in p.markup for p in pictures] == [False] * 3 + [True] * 3


@pytest.mark.needs("parser")
def test_the_view_has_the_parse_of_each_reference_that_is_text():
    references = ["a red kite", nlg.SceneGraph([("sky", "blue")]), "a big kite"]
    view = nlg.show(nlg.spice("a small kite", references)).markup
    assert all(f"{word}: amod of kite" in view for word in ("small", "red", "big"))
    assert view.count("ROOT") == 3
