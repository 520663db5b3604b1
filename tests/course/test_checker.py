"""The checker's own behaviour. tests/test_exercises.py tries it on the lessons' exercises."""

import re
from fractions import Fraction
from html import unescape

import numpy as np
import pytest

from nlgmetrics_lite.course import check, exercise
from nlgmetrics_lite.course.checker import Task, running
from notebooks import ROOT, run_cell


def said(feedback):
    return unescape(re.sub("<[^>]*>", "", feedback.markup))


def shares(words):
    return [words.count(word) / len(words) for word in words]


@pytest.fixture(autouse=True)
def an_exercise():
    counts = {"Divide by the length.": lambda words: [words.count(word) for word in words]}
    exercise("shares", shares, inputs=lambda dice: (dice.words(),), mistakes=counts)


@pytest.mark.parametrize(
    "form", [tuple, np.array, np.float32, lambda values: list(map(Fraction, values))]
)
def test_a_right_answer_passes_in_any_form(form):
    feedback = check("shares", lambda words: form(shares(words)))
    assert feedback.passed is True
    assert feedback


@pytest.mark.parametrize("answer", [..., 3, lambda words: None, lambda words: [1] * len(words)])
def test_feedback_is_true_only_if_it_passed(answer):
    feedback = check("shares", answer)
    assert feedback.passed is False
    assert not feedback


def test_a_rare_failure_is_found_and_made_small():
    def late(words):
        return [0] if len(words) > 4 and "mat" in words else shares(words)

    [example] = re.findall(r"late\((.*)\) gives \[0\]", said(check("shares", late)))
    assert sorted(eval(example)) == ["mat", "the", "the", "the", "the"]


@pytest.mark.parametrize(
    ("answer", "hint"),
    [
        (lambda words: [words.count(w) for w in words], "Divide by the length."),
        (lambda words: iter(shares(words)), "Return a list"),
        (lambda words: words[9], "raises IndexError"),
        (lambda words: exit(), "raises SystemExit"),
    ],
)
def test_the_fault_is_named(answer, hint):
    assert hint in said(check("shares", answer))


def test_a_function_that_never_returns_is_stopped(monkeypatch, capsys):
    def endless(words):
        print("starting")
        while len(words) > 1:
            try:  # noqa: SIM105
                words.sort()
            except Exception:
                pass
        return [1]

    monkeypatch.setattr(running, "SECONDS", 0.2)
    assert re.search(r"endless\(\['\w+', '\w+'\]\) never returns", said(check("shares", endless)))
    assert capsys.readouterr().out == ""


def test_a_function_may_change_its_arguments():
    def destructive(words):
        found = shares(words)
        words.clear()
        return found

    assert check("shares", destructive)


def test_the_first_stage_to_fail_is_named():
    stages = {
        "One word": lambda dice: (dice.words(1, 1),),
        "Different words": lambda dice: (list(dict.fromkeys(dice.words())),),
        "Repeated words": lambda dice: (dice.words(),),
    }
    exercise("in stages", shares, inputs=stages)
    told = said(check("in stages", lambda words: [1 / len(words)] * len(words)))
    assert "✓ One word. ✓ Different words.The step to look at: Repeated words." in told

    def two_faults(words):
        return [1] * len(words) if len(set(words)) == len(words) else None

    exercise("in stages", shares, inputs=stages, mistakes={"Divide.": lambda w: [1] * len(w)})
    assert "Different words.Divide." in said(check("in stages", two_faults))


def test_code_to_repair_gets_no_hint_until_it_is_changed():
    task = Task(abs, {"Drop the sign.": lambda x: x}, [(-1,)], start=lambda x: x)

    def as_given(x):
        return x

    assert [repr(task.check(as_given)) for _ in range(2)] == ["Not tried yet."] * 2
    assert "Drop the sign." in said(task.check(lambda x: x * 1))


def test_a_teacher_is_told_what_is_wrong_with_an_exercise():
    with pytest.raises(ValueError, match="already has"):
        exercise("holm", 1)
    with pytest.raises(ValueError, match="inputs= or cases="):
        exercise("mine", len)
    with pytest.raises(TypeError, match="needs a comma"):
        exercise("mine", len, inputs=lambda dice: dice.words())
    with pytest.raises(ZeroDivisionError):
        exercise("mine", lambda words: 1 / len(words), inputs=lambda dice: (dice.words(0),))
    exercise("mine", 2 / 3, mistakes={"That is the rest.": 1 / 3}, hint="Count again.")
    assert check("mine", np.float64(0.67))
    assert "the rest" in said(check("mine", 0.33))
    assert "Count again" in said(check("mine", 1))


def test_the_example_for_teachers_runs():
    page = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python\n(.*?exercise\(.*?)```", page, re.DOTALL)
    namespace = {}
    assert run_cell(code, namespace) is False
    assert check("jaccard", namespace["jaccard"])
