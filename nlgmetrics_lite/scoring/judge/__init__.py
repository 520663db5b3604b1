"""A language model as the judge, as derived in lesson 09."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any

import numpy as np

from ...checks import check_choice
from ...errors import warn
from ...formulas import judge as formula
from ...models.endpoint import Endpoint
from ...models.local import LocalModel
from ...models.reply import Reply
from ..corpus import Candidates, References, Sources, as_corpus
from ..doubts import doubt_about
from .asking import ask_all, doubt_about_length, doubt_about_missing, each_instruction, settings_for
from .judged import Judged, fingerprint
from .prompt import INSTRUCTION, RUBRICS, Rubric
from .store import VerdictFile
from .verdict import parse_verdict


@dataclass(frozen=True, repr=False, eq=False)
class Judgement(Judged):
    """The mean of the ratings."""

    rubric: Rubric
    replies: tuple[Reply, ...]

    by_item = ("instructions", "reasons", "replies")

    @property
    def name(self) -> str:
        return f"judge-{self.rubric.name}"

    def settings(self) -> dict[str, object]:
        return self._settings(INSTRUCTION, rubric=fingerprint(str(self.rubric)))


def _rubric(criterion: str | Rubric) -> Rubric:
    if isinstance(criterion, Rubric):
        return criterion
    check_choice("criterion, if not a Rubric,", criterion, RUBRICS)
    return RUBRICS[criterion]


def check_judge(settings: dict[str, Any]) -> None:
    """Refuse the settings that `judge` or `judge_pairs` would refuse. The model is not asked."""
    if "criterion" in settings:
        _rubric(settings["criterion"])
    VerdictFile(settings.get("verdicts"), settings_for(settings.get("model"), expected=False))


def _rating(reply: Reply, highest: int, expected: bool) -> float:
    if reply.text or not expected:  # A local model gives its probabilities without writing.
        rating = parse_verdict(reply.text, (1, highest))
        if not expected:
            return rating
    if not any(reply.probabilities or []):
        raise ValueError("The reply has no probabilities for its verdict.")
    return formula.expected(dict(enumerate(reply.probabilities or [], start=1)))


def judge(
    candidates: Candidates,
    references: References | None = None,
    *,
    model: LocalModel | Endpoint,
    criterion: str | Rubric = "consistency",
    instruction: str | Iterable[str] = INSTRUCTION,
    sources: Sources = None,
    expected: bool = False,
    verdicts: str | PathLike[str] | None = None,
    retry_invalid: bool = False,
) -> Judgement:
    """The mean of a model's ratings, from 1 to 5, on one criterion.

    `instruction` is the task that the candidates were written for, or a list with each one's own
    question. `sources` is what each was written from. References may be left out.
    `expected=True` weighs each rating by its probability. `verdicts` names a file to
    which every reply is added as it arrives; a later call asks only for what the file lacks, and
    with `retry_invalid=True` also for the replies that held no verdict.
    """
    settings, rubric = settings_for(model, expected), _rubric(criterion)
    corpus = as_corpus(candidates, references, sources=sources, needs_references=False)
    texts: Sequence[str | None] = corpus.sources or [None] * len(corpus)
    questions = each_instruction(instruction, len(corpus))
    warn(doubt_about(corpus))
    highest = len(rubric.levels)
    prompts = [
        formula.prompt(candidate, group, str(rubric), question, source, highest, not expected)
        for (candidate, *group), question, source in zip(
            corpus.items(str), questions, texts, strict=True
        )
    ]
    outcomes = ask_all(
        model,
        prompts,
        partial(_rating, highest=highest, expected=expected),
        VerdictFile(verdicts, settings),
        choices=[str(score) for score in range(1, highest + 1)] if expected else [],
        retry_invalid=retry_invalid,
    )
    replies, ratings, reasons = zip(*outcomes, strict=True)
    warn(doubt_about_length(prompts, replies))
    warn(doubt_about_missing(reasons))
    rows = np.array([(0, 0) if rating is None else (rating, 1) for rating in ratings], dtype=float)
    return Judgement(corpus, rows, settings, questions, reasons, rubric, replies)
