"""What the copies that students get call: the test cells, and exercises without their answers.

`nlgmetrics homework` and `nlgmetrics lab` write these calls into users' files, so they must stay.
"""

import os
from collections.abc import Collection, Mapping
from contextlib import redirect_stderr
from dataclasses import replace
from importlib import import_module, reload
from io import StringIO
from typing import Any

from ..errors import Unavailable
from .checker import EXERCISES, Exercise, find_exercise
from .checker.dice import Case
from .checker.kinds import Personal, Withheld
from .checker.recorded import RecordedQuestion, RecordedTask, lookup
from .checker.running import outcome
from .checker.shares import same_id
from .checker.task import Task
from .mistakes import Stopped

# Environment variables, which are set only while the teacher's nbgrader marks a submission.
SEED, STUDENT = "NLGMETRICS_SEED", "NLGMETRICS_STUDENT"


class NoMarks(Stopped):
    """nbgrader gives a test cell its marks unless it raises an error."""


def withhold(*names: str) -> None:
    """Let `check` know these exercises by name only."""
    EXERCISES.update({name: Withheld() for name in names})


def recorded_value(
    name: str, answer: Collection[str], mistakes: Mapping[str, Collection[str]], hint: str
) -> None:
    """Let `check` know an exercise by the fingerprints of its values."""
    EXERCISES[name] = RecordedQuestion(answer, mistakes, hint)


def recorded_function(
    name: str,
    steps: Mapping[str, list[Case]],
    answer: list[Any],
    mistakes: Mapping[str, list[Any]],
    hint: str,
) -> None:
    """Let `check` know an exercise by what its answer and its mistakes give on each step's cases."""
    cases = [case for step in steps.values() for case in step]
    tables = {said: lookup(cases, values) for said, values in mistakes.items()}
    EXERCISES[name] = RecordedTask(lookup(cases, answer), tables, hint=hint, steps=steps)


def with_hidden_cases(task: Task, seed: int) -> Task:
    """The same task, with as many inputs again from `seed`."""
    cases = task.random_cases(seed=seed)
    fair = [case for case in cases if not isinstance(outcome(task.answer, case), Exception)]
    return replace(task, cases=[*task.cases, *fair])


def _teachers(name: str, module: str | None) -> Exercise:
    """The exercise with its answer. If that is not here, the student is not at fault."""
    try:
        if module:
            reload(import_module(module))  # A student may have defined the name again.
        found = find_exercise(name)
    except Exception as error:
        raise Unavailable(f"{type(error).__name__}: {error}") from error
    if isinstance(found, Withheld | RecordedTask):
        raise Unavailable(f"The course's folder answers/ lacks the answer to {name!r}.")
    return with_hidden_cases(found, int(os.environ[SEED])) if isinstance(found, Task) else found


def mark(name: str, answer: Any, *, student: str | None = None, module: str | None = None) -> None:
    """Under nbgrader, raise an error unless `answer` is right. Anywhere else, do nothing.

    `student` is the ID that was typed. It counts only when the student presses Validate.
    `module` is the one that defines the exercise, if the notebook does not.
    """
    stage, remark = os.environ.get("NBGRADER_EXECUTION"), ""
    if stage == "autograde":
        found, known = _teachers(name, module), os.environ[STUDENT]
        if student is not None and not same_id(str(student), known):
            remark = f" This was marked for the ID {known!r}, but STUDENT is {student!r}."
        student = known
    elif stage != "validate" or isinstance(found := find_exercise(name), Withheld):
        return
    with redirect_stderr(StringIO()):  # nbgrader takes any such output for a failure.
        result = (
            found.check(answer, student) if isinstance(found, Personal) else found.check(answer)
        )

    from IPython.display import display

    display(result)
    if not result.passed:
        raise NoMarks(f"No marks for {name!r}.{remark}")
