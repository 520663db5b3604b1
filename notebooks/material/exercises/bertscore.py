"""Lesson 8, ROUGE-we and BERTScore: the exercises, with their answers."""

from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import Any

import numpy as np

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.bertscore import bertscore, rescaled
from nlgmetrics_lite.formulas.f_score import f_score


def _one_match_each(S: list[list[float]]) -> float:
    """Precision, if the highest cell left is taken each time and its row and column are removed."""
    left, total = np.array(S, dtype=float), 0.0
    while left.size:
        i, j = np.unravel_index(left.argmax(), left.shape)
        total += left[i, j]
        left = np.delete(np.delete(left, i, axis=0), j, axis=1)
    return total / len(S)


def _row_by_row(S: list[list[float]]) -> float:
    unused, total = list(range(len(S[0]))), 0.0
    for row in S[: len(unused)]:
        j = max(unused, key=row.__getitem__)
        total += row[j]
        unused.remove(j)
    return total / len(S)


def _whole(
    candidate: np.ndarray,
    reference: np.ndarray,
    candidate_weights: Sequence[float],
    reference_weights: Sequence[float],
    b: float,
) -> list[float]:
    scores = bertscore(candidate, reference, candidate_weights, reference_weights)
    return [rescaled(score, b) for score in scores]


def _rescaled_before_f1(*case: Any) -> list[float]:
    precision, recall, _ = _whole(*case)
    return [precision, recall, f_score(precision, recall)]


def _unweighted(*case: Any) -> list[float]:
    candidate, reference, _, _, b = case
    return _whole(candidate, reference, [1] * len(candidate), [1] * len(reference), b)


def _not_rescaled(*case: Any) -> list[float]:
    return list(bertscore(*case[:4]))


def _exchanged(*case: Any) -> list[float]:
    precision, recall, f1 = _whole(*case)
    return [recall, precision, f1]


def _matrix_without_ties(dice: Dice) -> Case:
    height, width = dice.integer(1, 4), dice.integer(1, 4)
    left = [tenths / 10 for tenths in range(10, -11, -1)]
    return (
        [[left.pop(dice.integer(0, len(left) - 1)) for _ in range(width)] for _ in range(height)],
    )


def _weights(dice: Dice, how_many: int) -> list[float]:
    """Some may be 0, but not all."""
    weights = [dice.choice([1, 0, 2, 0.5, 0.1]) for _ in range(how_many)]
    return weights if any(weights) else [1, *weights[1:]]


def _two_texts(dice: Dice, most: int = 4, weighted: bool = False, rescale: bool = False) -> Case:
    size = dice.integer(2, 3)

    def vector() -> list[float]:
        numbers = [dice.choice([0, 1, 2, 3, -1, -2]) for _ in range(size)]
        return [*numbers] if any(numbers) else [1, *numbers[1:]]

    texts = [np.array(dice.several(vector, 1, most), dtype=float) for _ in range(2)]
    weights = [_weights(dice, len(text)) if weighted else [1] * len(text) for text in texts]
    precision, recall, _ = bertscore(texts[0], texts[1], weights[0], weights[1])
    if precision * recall < 0:  # Then P + R can be so near 0 that rounding decides F1.
        texts = [abs(text) for text in texts]
    return *texts, *weights, dice.number(0, 0.9, 1) if rescale else 0


exercise(
    "rescale",
    rescaled(0.75, b=0.8),
    mistakes={
        "Now divide by 1 − b, the distance from b to 1.": -0.05,
        "A rescaled score can be negative: this pair is worse than an unrelated one.": 0,
        "Subtract b. Do not divide by it.": 0.75 / 0.8,
    },
    hint="The formula is (x − b) / (1 − b).",
)

exercise(
    "one match each",
    _one_match_each,
    mistakes={
        "A column that has been taken must not be taken again.": lambda s: mean(map(max, s)),
        "Do not go row by row. Take the highest cell of the whole matrix first.": _row_by_row,
        "Divide by the number of rows, including those that got no match.": (
            lambda s: _one_match_each(s) * len(s) / min(len(s), len(s[0]))
        ),
    },
    inputs=_matrix_without_ties,
)

exercise(
    "write bertscore",
    _whole,
    mistakes={
        "P and R are exchanged. P is the mean over the candidate's tokens.": _exchanged,
        "The weights are not being used.": _unweighted,
        "b is not being used.": _not_rescaled,
        "Compute F1 from the raw P and R. Then rescale all three.": _rescaled_before_f1,
    },
    inputs={
        "the cosine and F1, with one token in each text": partial(_two_texts, most=1),
        "greedy matching": _two_texts,
        "the weights": partial(_two_texts, weighted=True),
        "rescaling": partial(_two_texts, weighted=True, rescale=True),
    },
)
