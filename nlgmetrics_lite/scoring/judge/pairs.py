"""A language model chooses between two answers, in both orders, as derived in lesson 18."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any

import numpy as np

from ...checks import as_list
from ...errors import ItemError, warn
from ...formulas import pairs as formula
from ...models.endpoint import Endpoint
from ...models.local import LocalModel
from ...models.reading import last_verdict
from ...models.reply import Reply
from ..corpus import Candidates, References, Sources, one_for_each
from ..doubts import doubt_about
from .asking import ask_all, doubt_about_missing, each_instruction, settings_for
from .judged import Judged, as_given, fingerprint
from .preference import parse_preference
from .store import VerdictFile

INSTRUCTION = "Write a text that is correct, clear and useful."


@dataclass(frozen=True, repr=False, eq=False)
class Preferences(Judged):
    """The first answers' share of wins. An item that lacks either verdict is NaN, and left out.

    In each pair below, the first answer was shown as A and then as B.
    """

    second: tuple[str, ...]
    replies: tuple[tuple[Reply, Reply], ...]
    verdicts: tuple[tuple[str | None, str | None], ...]  # "A", "B" or "tie", as the judge said it.

    name = "judge-pairs"
    by_item = ("instructions", "reasons", "replies", "second", "verdicts")

    @property
    def disagreement(self) -> float:
        """The share of the scored items on which the two orders disagree."""
        return self.totals[0] / self.totals[-1] if self.totals[-1] else math.nan

    def settings(self) -> dict[str, object]:
        return self._settings(INSTRUCTION, against=fingerprint(json.dumps(self.second)))

    def __repr__(self) -> str:
        orders = f", the orders disagree on {self.disagreement:.0%}" if self.totals[-1] else ""
        return f"{super().__repr__()[:-1]}{orders}>"


def _win_for_a(reply: Reply, expected: bool) -> float:
    if reply.text or not expected:  # A local model gives its probabilities without writing.
        verdict = parse_preference(reply.text)
        if not expected or verdict == "tie":
            return float(formula.win_for_a(verdict))
        if not last_verdict(reply.text, r"[AB]\b").text.startswith(verdict):
            raise ValueError("The reply's probabilities are for a verdict that it took back.")
    if not any(reply.probabilities or []):
        raise ValueError("The reply has no probabilities for its verdict.")
    return formula.chance(*reply.probabilities or [])


def _letter(win: float) -> str:
    return "A" if win > 0.5 else "B" if win < 0.5 else "tie"


def _row(one: float | None, swapped: float | None, expected: bool) -> tuple[float, float, float]:
    """Whether the orders disagree, the item's score, and whether it has one."""
    if one is None or swapped is None:
        return 0, 0, 0
    score = formula.both_orders(_letter(one), _letter(swapped))
    if expected:
        score = formula.mean_of_orders(one, swapped)
    return _letter(one) != _letter(1 - swapped), score, 1


def _rivals(second: Any, size: int) -> tuple[str, ...]:
    """By name, as in `compare`, the rival is each item's reference, which may come in a list."""
    texts = [second] if isinstance(second, str) else as_list(second, "second")
    for i, text in enumerate(texts):
        if isinstance(text, list | tuple):
            if len(text) != 1:
                raise ItemError(f"has {len(text)} texts to be judged against. Give it one.", i)
            texts[i] = text[0]
    return one_for_each(texts, "second", size)


def judge_pairs(
    first: Candidates,
    second: Candidates,
    *,
    model: LocalModel | Endpoint,
    instruction: str | Iterable[str] = INSTRUCTION,
    sources: Sources = None,
    references: References | None = None,
    expected: bool = False,
    verdicts: str | PathLike[str] | None = None,
    retry_invalid: bool = False,
) -> Preferences:
    """How often a model prefers `first[i]` to `second[i]`. It is asked in both orders.

    An item scores 1 if the first answer wins both times, 0 if it loses both times, and otherwise
    0.5. With `expected=True` it scores the probability of the first answer's letter, averaged
    over the two orders. `instruction` is the question that was answered, or a list with each
    item's own. The other settings are those of `judge`.
    """
    settings = settings_for(model, expected)
    corpus = as_given(first, references, sources)
    rivals = as_given(_rivals(second, len(corpus)), None, None)
    questions = each_instruction(instruction, len(corpus))
    warn(doubt_about(corpus), doubt_about(rivals))
    prompts = []
    for i, pair in enumerate(zip(corpus.candidates, rivals.candidates, strict=True)):
        source = corpus.sources[i] if corpus.sources else None
        for a, b in (pair, pair[::-1]):
            prompts.append(
                formula.prompt(questions[i], a, b, corpus.references[i], source, not expected)
            )
    outcomes = ask_all(
        model,
        prompts,
        partial(_win_for_a, expected=expected),
        VerdictFile(verdicts, settings),
        choices=["A", "B"] if expected else [],
        retry_invalid=retry_invalid,
    )
    pairs = list(zip(outcomes[::2], outcomes[1::2], strict=True))
    replies = tuple((one.reply, swapped.reply) for one, swapped in pairs)
    said = [None if win is None else _letter(win) for _, win, _ in outcomes]
    letters = tuple(zip(said[::2], said[1::2], strict=True))
    reasons = tuple(one.reason or swapped.reason for one, swapped in pairs)
    rows = np.array([_row(one.verdict, swapped.verdict, expected) for one, swapped in pairs], float)
    warn(doubt_about_missing(reasons, "pairs of replies"))
    return Preferences(
        corpus, rows, settings, questions, reasons, rivals.candidates, replies, letters
    )
