"""Homework 2: the exercises, with their answers."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product
from statistics import mean

import numpy as np

from nlgmetrics_lite import chrf
from nlgmetrics_lite.course import Dice, exercise, load_wmt24, my_share, personal_exercise
from nlgmetrics_lite.formulas.significance import holm, p_value

Scores = Mapping[str, Sequence[float]]  # By system, a score for each segment.
Wins = Collection[tuple[str, str]]  # (winner, loser), for each significant pair.

_NAMES = ("ant", "bee", "cat", "dog", "eel")


def _mean_ranks(scores: Scores, tie: float = 0.5) -> dict[str, float]:
    def rank(score: float, segment: Sequence[float]) -> float:
        return 1 + sum(other > score for other in segment) + tie * (segment.count(score) - 1)

    segments = list(zip(*scores.values(), strict=True))
    return {name: mean(map(rank, own, segments)) for name, own in scores.items()}


def _document_gaps(
    first: Sequence[float], second: Sequence[float], documents: Sequence[str]
) -> dict[str, float]:
    gaps = dict.fromkeys(documents, 0.0)
    for one, other, document in zip(first, second, documents, strict=True):
        gaps[document] += one - other
    return gaps


def _totals(gaps: Sequence[float], trials: Sequence[Sequence[int]]) -> list[float]:
    return [sum(sign * gap for sign, gap in zip(signs, gaps, strict=True)) for signs in trials]


def _swap_test(gaps: Sequence[float], trials: Sequence[Sequence[int]]) -> float:
    return p_value(_totals(gaps, trials), sum(gaps))


def _scaled(ps: Sequence[float]) -> list[float]:
    return [p * len(ps) / sum(other <= p for other in ps) for p in ps]


def _benjamini_hochberg(ps: Sequence[float]) -> list[float]:
    scaled = list(zip(ps, _scaled(ps), strict=True))
    return [min(value for other, value in scaled if other >= p) for p in ps]


def _rank_range(name: str, systems: int, wins: Wins) -> tuple[int, int]:
    above = sum(loser == name for _, loser in wins)
    below = sum(winner == name for winner, _ in wins)
    return 1 + above, systems - below


def _cut(ranked: Sequence[str], places: Sequence[int]) -> list[list[str]]:
    starts, ends = [0, *places], [*places, len(ranked)]
    return [list(ranked[start:end]) for start, end in zip(starts, ends, strict=True)]


def _clusters(ranked: Sequence[str], wins: Wins) -> list[list[str]]:
    places = range(1, len(ranked))
    return _cut(ranked, [i for i in places if {*product(ranked[:i], ranked[i:])} <= {*wins}])


def _my_wins(student: str, by_people: bool) -> set[tuple[str, str]]:
    """The notebook's test, with the same random signs, and Holm's correction."""
    data = load_wmt24("en-zh", rated=True)
    names = sorted(set(data.documents))
    mine = [names[place] for place in my_share(student, len(names), 140)]
    kept = [i for i, document in enumerate(data.documents) if document in mine]
    references = [data.references["A"][i] for i in kept]
    totals = {}
    for name, output in data.systems.items():
        if by_people:
            scores = np.take(data.ratings[name], kept)
        else:
            scores = chrf([output[i] for i in kept], references).per_item
        totals[name] = np.bincount([mine.index(data.documents[i]) for i in kept], scores)
    signs = np.random.default_rng(0).choice([1.0, -1.0], size=(9999, len(mine)))
    pairs = list(combinations(sorted(totals, key=lambda name: -totals[name].sum()), 2))
    gaps = [totals[a] - totals[b] for a, b in pairs]
    ps = [p_value((signs @ gap).round(6).tolist(), round(gap.sum(), 6)) for gap in gaps]
    return {pair for pair, p in zip(pairs, holm(ps), strict=True) if p < 0.05}


def _my_unbeaten(student: str) -> int:
    losers = {loser for _, loser in _my_wins(student, by_people=True)}
    return len(load_wmt24("en-zh", rated=True).systems) - len(losers)


def _my_verdicts(student: str) -> tuple[int, int, int]:
    metric, people = _my_wins(student, by_people=False), _my_wins(student, by_people=True)
    confirmed, opposite = len(metric & people), sum((b, a) in people for a, b in metric)
    return confirmed, opposite, len(metric) - confirmed - opposite


def _table(dice: Dice, ties: bool) -> tuple[Scores]:
    names = _NAMES[: dice.integer(2, 4)]

    def segment() -> list[int]:
        return dice.shuffled([70, 80, 90, 100] * (3 if ties else 1))[: len(names)]

    segments = dice.several(segment, 1, 3)
    return ({name: [row[i] for row in segments] for i, name in enumerate(names)},)


def _two_systems(dice: Dice) -> tuple[list[int], list[int], list[str]]:
    documents = dice.several(lambda: dice.choice("xyz"), 1, 6)
    first, second = ([dice.integer(0, 9) for _ in documents] for _ in range(2))
    return first, second, documents


def _gaps_and_trials(dice: Dice) -> tuple[list[int], list[list[int]]]:
    gaps = dice.several(lambda: dice.integer(-4, 6), 1, 5)
    return gaps, dice.several(lambda: [dice.choice([1, -1]) for _ in gaps], 1, 6)


def _p_values(dice: Dice, copies: int = 1) -> list[float]:
    choices = [0.01, 0.02, 0.03, 0.04, 0.1, 0.5, 0.6, 1.0] * copies
    return dice.shuffled(choices)[: dice.integer(1, 5)]


def _ranked_wins(dice: Dice) -> tuple[list[str], list[tuple[str, str]]]:
    ranked = dice.shuffled(_NAMES[: dice.integer(1, 5)])
    return ranked, [pair for pair in combinations(ranked, 2) if dice.integer(0, 3)]


def _one_of_the_ranked(dice: Dice) -> tuple[str, int, Wins]:
    ranked, wins = _ranked_wins(dice)
    return dice.choice(ranked), len(ranked), wins


exercise(
    "mean ranks",
    _mean_ranks,
    mistakes={
        "The highest score gets rank 1.": lambda scores: {
            name: len(scores) + 1 - rank for name, rank in _mean_ranks(scores).items()
        },
        "Systems that tie get the mean of their ranks.": lambda scores: _mean_ranks(scores, 0),
    },
    inputs={
        "no ties": lambda dice: _table(dice, ties=False),
        "ties": lambda dice: _table(dice, ties=True),
    },
)

exercise(
    "gaps by document",
    _document_gaps,
    mistakes={
        "Subtract the second score from the first.": (
            lambda first, second, documents: _document_gaps(second, first, documents)
        ),
        "Use each document's sum, not its mean, so that every segment counts equally.": (
            lambda first, second, documents: {
                document: gap / documents.count(document)
                for document, gap in _document_gaps(first, second, documents).items()
            }
        ),
    },
    inputs=_two_systems,
)

exercise(
    "swap whole documents",
    _swap_test,
    mistakes={
        "The real outcome counts as one more trial. Add 1 above and below the line.": (
            lambda gaps, trials: mean(abs(t) >= abs(sum(gaps)) for t in _totals(gaps, trials))
        ),
        "A total below 0 can be just as far from 0. Use abs on both totals.": (
            lambda gaps, trials: (
                (1 + sum(t >= sum(gaps) for t in _totals(gaps, trials))) / (1 + len(trials))
            )
        ),
        "A total that is exactly as large counts too.": (
            lambda gaps, trials: p_value(_totals(gaps, trials), abs(sum(gaps)) + 0.5)
        ),
    },
    inputs=_gaps_and_trials,
)

exercise(
    "trials for holm",
    1320,
    mistakes={
        "Then the corrected p is exactly 0.05. It must be below 0.05.": 1319,
        "Remember the + 1 below the line.": 1321,
        "That is enough for one test. What does Holm's correction do to the smallest p?": 20,
    },
    hint="What is the smallest p that T trials can give? Holm's correction then multiplies it.",
)

exercise(
    "benjamini hochberg",
    _benjamini_hochberg,
    mistakes={
        "If a result is above the result for a larger p, lower it to that one.": _scaled,
        "Return the results in the order in which the p-values were given.": (
            lambda ps: sorted(_benjamini_hochberg(ps))
        ),
    },
    inputs={
        "sorted p-values": lambda dice: (sorted(_p_values(dice)),),
        "any order": lambda dice: (_p_values(dice),),
        "equal p-values": lambda dice: (_p_values(dice, copies=3),),
    },
)

exercise(
    "range of ranks",
    _rank_range,
    mistakes={
        "Each pair is (winner, loser). The systems that beat this one decide its best rank.": (
            lambda name, systems, wins: _rank_range(name, systems, [(b, a) for a, b in wins])
        ),
    },
    inputs=_one_of_the_ranked,
)

exercise(
    "strict clusters",
    _clusters,
    mistakes={
        "Neighbours are not enough. Every system above a line must beat every one below it.": (
            lambda ranked, wins: _cut(
                ranked, [i for i in range(1, len(ranked)) if (ranked[i - 1], ranked[i]) in wins]
            )
        ),
    },
    inputs=_ranked_wins,
)

personal_exercise(
    "unbeaten in my slice",
    _my_unbeaten,
    hint='Give one number: how many systems are never the loser in wins["people"]?',
)

personal_exercise(
    "verdicts in my slice",
    _my_verdicts,
    hint='Give a list of three counts: confirmed, opposite, open. They add up to len(wins["chrF"]).',
)
