"""A language model as the judge, as derived in lesson 09."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from typing import Self

import numpy as np

from ...checks import check_choice
from ...errors import warn
from ...formulas import judge as formula
from ...models.endpoint import Endpoint
from ...models.local import LocalModel
from ...models.reply import Reply
from ..corpus import Candidates, References, Sources, as_corpus, one_for_each
from ..doubts import doubt_about
from ..result import Mean
from . import signature
from .asking import ask_all, doubt_about_length, doubt_about_missing
from .named import by_name as by_name
from .prompt import INSTRUCTION, RUBRICS, Rubric
from .store import VerdictFile
from .verdict import parse_verdict


@dataclass(frozen=True, repr=False, eq=False)
class Judgement(Mean):
    """An item with no valid verdict is NaN in `per_item`, and is left out of the mean."""

    rubric: Rubric
    asked: Mapping[str, object]  # The model and its settings.
    replies: tuple[Reply, ...]
    instructions: tuple[str, ...]  # Each item's.
    reasons: tuple[str | None, ...]  # Why an item has no verdict, or None if it has one.

    @property
    def name(self) -> str:
        return f"judge-{self.rubric.name}"

    @property
    def missing(self) -> int:
        """How many replies held no valid verdict."""
        return len(self.corpus) - int(self.totals[-1])

    def item(self, index: int) -> Self:
        one = super().item(index)
        return replace(
            one,
            replies=(self.replies[index],),
            instructions=(self.instructions[index],),
            reasons=(self.reasons[index],),
        )

    def settings(self) -> dict[str, object]:
        return {
            **signature.of_model(self.asked),
            "rubric": signature.fingerprint(str(self.rubric)),
            **signature.of_texts(self.instructions, INSTRUCTION, self.corpus.sources),
            "missing": self.missing,
        }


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
    if not isinstance(model, LocalModel | Endpoint):
        raise TypeError("model must be a LocalModel(name) or an Endpoint(url, name).")
    if not isinstance(criterion, Rubric):
        check_choice("criterion, if not a Rubric,", criterion, RUBRICS)
    rubric = criterion if isinstance(criterion, Rubric) else RUBRICS[criterion]
    corpus = as_corpus(candidates, references, sources=sources, needs_references=False)
    texts: Sequence[str | None] = corpus.sources or [None] * len(corpus)
    questions = [instruction] * len(corpus) if isinstance(instruction, str) else instruction
    questions = one_for_each(questions, "instruction", len(corpus))
    warn(doubt_about(corpus))
    highest = len(rubric.levels)
    prompts = [
        formula.prompt(candidate, group, str(rubric), question, source, highest, not expected)
        for (candidate, *group), question, source in zip(
            corpus.items(str), questions, texts, strict=True
        )
    ]
    settings = {**model.settings(), "expected": expected}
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
    return Judgement(corpus, rows, rubric, settings, replies, questions, reasons)
