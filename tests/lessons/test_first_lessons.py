"""Lessons 0 and 1: the stages of "Write it all", the steppers, and a model answer's numbers."""

import math
import runpy
from pathlib import Path

import pytest

from nlgmetrics_lite.course import check, steps
from nlgmetrics_lite.formulas.bleu import bleu

STAGES = [
    pytest.param(name, step, wrong, id=step)
    for file in ("00_why_measure.py", "01_bleu.py")
    for name, stages in runpy.run_path(str(Path(__file__).parent / "answers" / file))[
        "STAGES"
    ].items()
    for step, wrong in stages.items()
]


@pytest.mark.parametrize(("name", "step", "wrong"), STAGES)
def test_the_wrong_step_is_named(name, step, wrong):
    assert f"<b>{step}</b>" in check(name, wrong).markup


def test_the_window_counts_the_bigrams_found():
    said = [sentence for sentence, _ in steps.ngram_window("a b c.", "b c d", 2)]
    assert ["It is in" in sentence for sentence in said[:3]] == [False, True, False]
    assert said[3].endswith("0.333.")


def test_clipping_uses_each_word_of_the_reference_once():
    said = [sentence for sentence, _ in steps.clipping("a a b", "c a")]
    assert "a match" in said[0] and "clipped" in said[1] and "no match" in said[2]
    assert "1/3" in said[3]


def test_a_further_reference_can_lower_bleu():
    candidate, first = "the last ferry leaves at nine".split(), "the last ferry leaves".split()
    second = "our final boat departs from port tonight".split()
    mean = (4 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** (1 / 4)
    scores = [bleu(candidate, [first]), bleu(candidate, [first, second])]
    assert scores == pytest.approx([mean, mean * math.exp(1 - 7 / 6)])
    assert [round(score, 3) for score in scores] == [0.508, 0.430]
