"""Lesson 9, LLM judges: the exercises, with their answers."""

import math
from collections.abc import Sequence
from statistics import mean

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas import judge as formula

Answer = str | dict[str, float]  # A judge's written reply, or its logit for each token.


def _rating(answer: Answer) -> float | None:
    if isinstance(answer, str):
        return formula.verdict(answer)
    following = formula.softmax(answer)
    probabilities = {s: following[str(s)] for s in range(1, 6) if str(s) in following}
    return formula.expected(probabilities) if probabilities else None


def _report(ratings: Sequence[float | None]) -> tuple[float, int]:
    given = [rating for rating in ratings if rating is not None]
    return mean(given) if given else math.nan, len(ratings) - len(given)


def _whole(answers: Sequence[Answer]) -> tuple[float, int]:
    return _report([_rating(answer) for answer in answers])


Ratings = Sequence[int | None]


def _on_separate_items(first: Ratings, second: Ratings) -> float | None:
    if all(rating is None for rating in first) or all(rating is None for rating in second):
        return None
    return _report(first)[0] - _report(second)[0]


def _on_shared_items(first: Ratings, second: Ratings) -> float | None:
    gaps = [a - b for a, b in zip(first, second, strict=True) if a is not None and b is not None]
    return mean(gaps) if gaps else None


def _reply(dice: Dice, numbers: Sequence[int] = range(1, 6), fewest: int = 1, most: int = 1) -> str:
    """Some remarks, with from `fewest` to `most` verdicts among them."""

    def remark() -> str:
        return dice.choice(["", "Good.", "2 claims are false.", "It is not a 5.", "See line 14.\n"])

    def result() -> str:
        return f"[RESULT]{dice.choice([' ', '', '  '])}{dice.choice(numbers)} {remark()}"

    return " ".join([remark(), *dice.several(result, fewest, most)]).strip()


def _any_reply(dice: Dice) -> str:
    return _reply(dice, [1, 2, 3, 4, 5, 0, 6, 7, 10, 45], fewest=0, most=3)


def _logits(dice: Dice, others: Sequence[str] = ()) -> dict[str, float]:
    tokens = dice.several(lambda: dice.choice(["1", "2", "3", "4", "5", *others]), 1, 5)
    return {token: dice.choice([0.0, 1.0, 2.0, -1.0, 0.5, -3.0]) for token in tokens}


def _any_answer(dice: Dice) -> Answer:
    return _logits(dice, ["The", "6", "0", "12"]) if dice.integer(0, 1) else _any_reply(dice)


def _rating_or_none(dice: Dice) -> int | None:
    return dice.choice([1, 2, 3, 4, 5, None, None])


def _two_systems(dice: Dice) -> Case:
    first = dice.several(lambda: _rating_or_none(dice), 1, 6)
    return first, [_rating_or_none(dice) for _ in first]


exercise(
    "expected rating",
    formula.expected({3: 0.2, 4: 0.6}),
    mistakes={
        "That is the most probable rating. Weight each by its probability.": 4,
        "These probabilities add up to 0.8. Scale them to add up to 1.": 3,
    },
    hint="Multiply each rating by its probability, add up, and divide by the total probability.",
)

exercise(
    "fair difference",
    _on_shared_items,
    mistakes={
        "The two means are over different items. Use only the items that have both ratings.": (
            _on_separate_items
        ),
        "Subtract the second system's rating from the first's.": (
            lambda first, second: _on_shared_items(second, first)
        ),
    },
    inputs=_two_systems,
)

exercise(
    "write judge",
    _whole,
    mistakes={
        "Return two values: the mean, and the number missing.": (
            lambda answers: _whole(answers)[0]
        ),
        "A missing verdict is being guessed as 3.": (
            lambda answers: _report([_rating(answer) or 3 for answer in answers])
        ),
    },
    inputs={
        "reading one verdict": lambda dice: ([_reply(dice)],),
        "the last verdict in a reply": lambda dice: ([_reply(dice, most=3)],),
        "the mean": lambda dice: (dice.several(lambda: _reply(dice)),),
        "missing verdicts": lambda dice: (dice.several(lambda: _any_reply(dice)),),
        "softmax and the expected score": lambda dice: ([_logits(dice)],),
        "tokens that are not ratings": lambda dice: (dice.several(lambda: _any_answer(dice)),),
    },
)
