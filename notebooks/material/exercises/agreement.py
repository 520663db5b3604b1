"""Lesson 12: the exercises, with their answers."""

import math
from itertools import combinations
from statistics import mean

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.agreement import Table, alpha, column, disagreement, pooled, row_means


def _undefined(items: Table) -> bool:
    return len(set(pooled([item for item in items if len(item) > 1]))) < 2


def _alpha(items: Table) -> float:
    return math.nan if _undefined(items) else alpha(items)


def _rated(dice: Dice, fewest: int, most: int) -> list[list[int]]:
    """Items, each with this many ratings."""
    return dice.several(lambda: dice.several(lambda: dice.integer(1, 5), fewest, most), 1, 5)


def _varied(dice: Dice, fewest: int, most: int) -> Case:
    """Items of which α is defined: the ratings that count are not all the same."""
    items = _rated(dice, fewest, most)
    if _undefined(items):
        items.append([1] + [2] * (most - 1))
    return (items,)


def _three_or_four_raters(dice: Dice) -> Case:
    raters = dice.integer(3, 4)
    return _varied(dice, raters, raters)


def _all_the_same(dice: Dice) -> Case:
    rating = dice.integer(1, 5)
    items = _rated(dice, 1, 3)
    return ([[rating] * len(item) if len(item) > 1 else item for item in items],)


def _observed(items: Table) -> float:
    return sum(len(item) * disagreement(item) for item in items) / len(pooled(items))


def _unweighted(items: Table) -> float:
    items = [item for item in items if len(item) > 1]
    if _undefined(items):
        return math.nan
    return 1 - mean(disagreement(item) for item in items) / disagreement(pooled(items))


def _keeps_single_ratings(items: Table) -> float:
    if _undefined(items):
        return math.nan
    return 1 - _observed([item for item in items if len(item) > 1]) / disagreement(pooled(items))


def _unsquared(items: Table) -> float:
    def distance(ratings: list[float]) -> float:
        return mean(abs(a - b) for a, b in combinations(ratings, 2))

    if _undefined(items):
        return math.nan
    items = [item for item in items if len(item) > 1]
    observed = sum(len(item) * distance(list(item)) for item in items) / len(pooled(items))
    return 1 - observed / distance(pooled(items))


def _two_tables(dice: Dice) -> Case:
    systems, articles = range(dice.integer(1, 4)), range(dice.integer(1, 4))
    scores = [[dice.number(-0.3, 0.4, 1) for _ in articles] for _ in systems]
    return scores, [[dice.integer(1, 5) for _ in articles] for _ in systems]


def _chosen_rating(scores: Table, ratings: Table) -> float:
    chosen = []
    for article in range(len(scores[0])):
        its_scores = column(scores, article)
        chosen.append(ratings[its_scores.index(max(its_scores))][article])
    return mean(chosen)


def _best_systems_rating(scores: Table, ratings: Table) -> float:
    means = row_means(scores)
    return mean(ratings[means.index(max(means))])


exercise(
    "alpha on paper",
    0.85,
    mistakes={
        "That is the ratio of the disagreements. α is 1 minus it.": 0.15,
        "Square each difference.": 4 / 7,
        "The expected disagreement uses all six pairs, also the two within a summary.": 17 / 19,
    },
    hint="Find the disagreement within each summary, and then among the six pairs of 1, 2, 4 and 5.",
)

exercise(
    "a system's rating",
    lambda ratings: mean(row_means(ratings)),
    mistakes={
        "This pools all the ratings, so an article with three raters counts three times.": (
            lambda ratings: mean(pooled(ratings))
        ),
        "This uses only the first rater.": lambda ratings: mean(column(ratings, 0)),
    },
    cases=[([[4]],), ([[2, 4]],), ([[5, 5, 5], [1]],)],
    inputs=lambda dice: (_rated(dice, 1, 3),),
)

exercise(
    "the chosen summaries",
    _chosen_rating,
    mistakes={
        "This chooses one system for all the articles. Choose again for each article.": (
            _best_systems_rating
        ),
        "If two scores tie, choose the first system.": (
            lambda scores, ratings: _chosen_rating(scores[::-1], ratings[::-1])
        ),
        "This chooses by the ratings. Choose by the scores.": (
            lambda scores, ratings: _chosen_rating(ratings, ratings)
        ),
    },
    inputs=_two_tables,
)

exercise(
    "write alpha",
    _alpha,
    mistakes={
        "That is the ratio of the disagreements. α is 1 minus it.": (
            lambda items: 1 - _alpha(items)
        ),
        "Square each difference.": _unsquared,
        "An item with more ratings must count for more.": _unweighted,
        "An item with one rating is left out of the expected disagreement too.": (
            _keeps_single_ratings
        ),
    },
    inputs={
        "the two disagreements, with two raters": lambda dice: _varied(dice, 2, 2),
        "more than two raters": _three_or_four_raters,
        "weights for the items": lambda dice: _varied(dice, 2, 4),
        "items with one rating": lambda dice: _varied(dice, 1, 4),
        "when α is undefined": _all_the_same,
    },
)
