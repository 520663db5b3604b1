"""Lessons 8 and 9: the checker names the step that is wrong."""

import runpy
from pathlib import Path

import pytest

from nlgmetrics_lite.course import check

ANSWERS = Path(__file__).parent / "answers"
FILES = {"write bertscore": "08_bertscore.py", "write judge": "09_llm_judges.py"}
WRONG_STEPS = [
    (name, step, answer)
    for name, file in FILES.items()
    for step, answer in runpy.run_path(str(ANSWERS / file))["WRONG_STEPS"]
]


@pytest.mark.parametrize(("name", "step", "answer"), WRONG_STEPS)
def test_the_wrong_step_is_named(name, step, answer):
    assert f"The step to look at: <b>{step}" in check(name, answer).markup
