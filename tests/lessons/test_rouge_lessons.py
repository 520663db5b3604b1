"""What lessons 4 and 5 promise: their steppers, their remarks, and the stages of their checks."""

import runpy
from functools import partial
from pathlib import Path

import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import check, examples, playground, steps

STAGES = [
    (name, step, answer)
    for file in ("04_rouge_n_and_l.py", "05_rouge_w_and_s.py")
    for name, stages in runpy.run_path(str(Path(__file__).parent / "answers" / file))[
        "STAGES"
    ].items()
    for step, answer in stages
]


@pytest.mark.parametrize(("name", "step", "answer"), STAGES)
def test_the_check_names_the_wrong_step(name, step, answer):
    assert f"The step to look at: <b>{step}</b>" in check(name, answer).markup


def test_the_steppers_end_on_values_worked_by_hand():
    def last(steps):
        return list(steps)[-1][0]

    texts = "storm closed the bridge", "The storm closed a bridge."
    assert last(steps.lcs_filling(*texts)).endswith("LCS: 3.")
    assert last(steps.lcs_traceback(*texts)).endswith("“storm closed bridge”.")
    assert last(steps.run_points(*texts)).endswith("total is 5.")  # 2² + 1²
    assert last(steps.skip_pairs(texts[1], gap=1)).endswith(": 7.")  # 2 + 2 + 2 + 1


def test_the_advice_about_sentences_works_in_the_playground():
    live = playground(partial(nlg.rouge, variant="Lsum"), examples.ROUGE_L)
    live.candidate.value, live.references.value = "Buses stop. It rains.", "It rains. Buses stop."
    assert "type “ // ” between them" in live.view.value
    for box in live.boxes:
        box.value = box.value.replace(". ", ". // ")
    assert '"nlg-score">1.0000<' in live.view.value


def test_the_remarks_about_the_weight_are_true():
    def recall(name, weight, ending="bridge."):
        candidate, references, *_ = examples.ROUGE_W[name]
        candidate = candidate.replace("old bridge.", f"old {ending}")
        return nlg.rouge(candidate, references, variant="W", weight=weight).recall

    assert recall("two runs", 2) == pytest.approx(5 / 7)  # Runs of 4 and 3.
    assert recall("two runs", 2) < recall("two runs", 1.2)
    for name, weight in [("one run", 1), ("one run", 3), ("scattered", 1)]:
        assert recall(name, weight) == pytest.approx(4 / 7)
    assert recall("the flaw", 2) == pytest.approx(11**0.5 / 5)  # Runs of 3, 1 and 1.
    assert recall("the flaw", 2, ending="tower.") == pytest.approx(1)
