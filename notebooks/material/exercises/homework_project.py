"""The final project: the exercises, with their answers."""

from collections.abc import Sequence
from itertools import permutations
from statistics import mean

from nlgmetrics_lite import rouge, spearman
from nlgmetrics_lite.course import Dice, exercise, load_flickr8k, my_share, personal_exercise

Rated = tuple[float, float, int]  # A caption's score, rating and length.
Attacked = tuple[str, str, float, float]  # A good caption, a bad one, and their scores.


def _dev(student: str) -> list[tuple[str, list[str], float]]:
    data = load_flickr8k()
    photographs = list(dict.fromkeys(map(tuple, data.references)))
    chosen = {photographs[place] for place in my_share(student, len(photographs), 600)[::2]}
    rows = zip(data.candidates, data.references, map(mean, data.ratings), strict=True)
    return [row for row in rows if tuple(row[1]) in chosen]


def _my_counts(student: str) -> tuple[int, int]:
    ratings = [rating for *_, rating in _dev(student)]
    return ratings.count(1), sum(rating >= 3 for rating in ratings)


def _my_rho(student: str) -> float:
    candidates, references, ratings = zip(*_dev(student), strict=True)
    return spearman(rouge(candidates, references).per_item, ratings)


def _at_equal_length(rows: Sequence[Rated], tie: float = 0.5) -> float:
    results = [
        tie if better[0] == worse[0] else float(better[0] > worse[0])
        for better, worse in permutations(rows, 2)
        if better[1] > worse[1] and better[2] == worse[2]
    ]
    return mean(results) if results else 0.5


def _rated(dice: Dice, longest: int, ties: bool = False) -> tuple[list[Rated]]:
    scores = dice.shuffled([-0.2, 0, 0.3, 0.5, 0.8, 2.5])
    ratings = dice.shuffled([1, 1.5, 2, 2.5, 3, 4])
    rows = list(zip(scores, ratings, strict=True))[: dice.integer(2, 6)]
    if ties:
        rows = [(dice.choice(scores[:3]), dice.choice(ratings[:3])) for _ in rows]
    return ([(score, rating, dice.integer(5, longest)) for score, rating in rows],)


def _times_fooled(rows: Sequence[Attacked]) -> tuple[int, int]:
    tries = [bad_score >= good_score for good, bad, good_score, bad_score in rows if good != bad]
    return sum(tries), len(tries)


def _attacked(dice: Dice) -> tuple[list[Attacked]]:
    def row() -> Attacked:
        good, bad = dice.text(1, 2), dice.text(1, 2)
        score = dice.integer(0, 4) / 4
        return good, bad, score, score if good == bad else dice.integer(0, 4) / 4

    return (dice.several(row, 1, 6),)


personal_exercise(
    "ratings in my dev set",
    _my_counts,
    hint="Give two counts for dev: ratings of exactly 1, then ratings of 3 or more.",
)

personal_exercise(
    "ROUGE-L on my dev set",
    _my_rho,
    hint="Give Spearman's ρ between each dev caption's score and its rating, to three decimals.",
    tolerance=0.00051,
)

exercise(
    "accuracy at equal length",
    _at_equal_length,
    mistakes={
        "Compare two captions only if their lengths are equal.": (
            lambda rows: _at_equal_length([(score, rating, 0) for score, rating, _ in rows])
        ),
        "If the two scores are equal, the metric gets 0.5.": (
            lambda rows: _at_equal_length(rows, tie=0)
        ),
    },
    inputs={
        "captions of one length": lambda dice: _rated(dice, 5),
        "different lengths": lambda dice: _rated(dice, 7),
        "equal scores and equal ratings": lambda dice: _rated(dice, 6, ties=True),
    },
)

exercise(
    "times fooled",
    _times_fooled,
    mistakes={
        "If the attack changed nothing, leave the row out of both counts.": (
            lambda rows: (sum(row[3] >= row[2] for row in rows), len(rows))
        ),
        "A row in which the attack changed nothing is not a try.": (
            lambda rows: (_times_fooled(rows)[0], len(rows))
        ),
        "An equal score counts too: the metric did not notice the damage.": (
            lambda rows: (sum(row[3] > row[2] for row in rows), _times_fooled(rows)[1])
        ),
    },
    inputs=_attacked,
)
