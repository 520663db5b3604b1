"""Lesson 17: the exercises, with their answers."""

from collections.abc import Hashable, Sequence
from itertools import permutations
from statistics import mean

from nlgmetrics_lite.course import Dice, exercise
from nlgmetrics_lite.formulas import learned as formulas
from nlgmetrics_lite.formulas.correlation import Numbers
from nlgmetrics_lite.formulas.learned import Rows


def _leaked(training: Sequence[Hashable], test: Sequence[Hashable]) -> float:
    return sum(item in training for item in test) / len(test)


def _accuracy_within(scores: Numbers, ratings: Numbers, items: Sequence[Hashable]) -> float:
    return mean(
        formulas.credit(scores[i], scores[j])
        for i, j in permutations(range(len(items)), 2)
        if items[i] == items[j] and ratings[i] > ratings[j]
    )


def _mean_of_items(scores: Numbers, ratings: Numbers, items: Sequence[Hashable]) -> float:
    groups = [[i for i in range(len(items)) if items[i] == item] for item in set(items)]
    return mean(
        formulas.pairwise_accuracy([scores[i] for i in group], [ratings[i] for i in group])
        for group in groups
        if len({ratings[i] for i in group}) > 1
    )


def _outputs(dice: Dice) -> tuple[Numbers, Numbers, list[str]]:
    others = dice.several(lambda: (dice.integer(1, 4), dice.choice("abc")), 0, 6)
    ratings, items = zip(*dice.shuffled([(2, "a"), (3, "a"), *others]), strict=True)
    return [dice.number(0, 0.4, 1) for _ in items], list(ratings), list(items)


def _training(dice: Dice, outputs: int, features: int, repeats: int) -> tuple[object, ...]:
    size = dice.integer(1, features)
    rows = dice.several(lambda: [dice.number(-1, 1, 1) for _ in range(size)], 1, outputs)
    ratings = [dice.integer(1, 5) for _ in rows]
    return rows, ratings, dice.choice([0.5, 0.1, 0.25]), dice.integer(1, repeats)


def _fit_in_place(rows: Rows, ratings: Numbers, rate: float, repeats: int) -> list[float]:
    weights = [0.0] * len(rows[0])
    for _ in range(repeats):
        for j in range(len(weights)):
            weights[j] = formulas.step(weights, rows, ratings, rate)[j]
    return weights


exercise(
    "one gradient step",
    2.5,
    mistakes={
        "Subtract rate × gradient. The gradient is negative, so the slope grows.": 1.5,
        "That is the new intercept. The slope's gradient uses error × feature.": 1.75,
        "Take the mean of error × feature, and multiply it by the rate.": 3,
    },
    hint="Start with the two predictions. Each error is the prediction minus the rating.",
)

exercise(
    "leaked share",
    _leaked,
    mistakes={
        "Count outputs, not different items. An item may come several times.": (
            lambda training, test: _leaked(training, list(set(test)))
        ),
        "That is a share of the training outputs. Go through the test outputs.": (
            lambda training, test: _leaked(test, training)
        ),
    },
    inputs=lambda dice: (dice.words(1, 5), dice.words(1, 5)),
)

exercise(
    "accuracy within items",
    _accuracy_within,
    mistakes={
        "That uses all the pairs. Keep those whose outputs have the same item.": (
            lambda scores, ratings, _: formulas.pairwise_accuracy(scores, ratings)
        ),
        "That gives each item the same weight. Give each pair the same weight.": _mean_of_items,
    },
    inputs=_outputs,
)

exercise(
    "write gradient descent",
    formulas.fit,
    mistakes={
        "Calculate all the errors first, with the old weights. Then change the weights.": (
            _fit_in_place
        ),
        "The gradient is a mean. Divide by the number of outputs.": (
            lambda rows, ratings, rate, n: formulas.fit(rows, ratings, rate * len(rows), n)
        ),
        "The weights move the wrong way. An error is the prediction minus the rating.": (
            lambda rows, ratings, rate, n: formulas.fit(rows, ratings, -rate, n)
        ),
    },
    inputs={
        "one output and one weight": lambda dice: _training(dice, 1, 1, 1),
        "the mean over the outputs": lambda dice: _training(dice, 4, 1, 1),
        "several weights": lambda dice: _training(dice, 4, 3, 1),
        "several steps": lambda dice: _training(dice, 4, 3, 5),
    },
)
