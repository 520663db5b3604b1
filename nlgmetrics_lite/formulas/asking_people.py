"""From people's marks and ratings to numbers: MQM, z-scores, κ and a study's size (lesson 15).

MQM has the weights of Freitag et al. (2021). Left out: a limit on the errors of one segment, κ for
labels that have an order, and κ for more than two raters. Krippendorff's α is in agreement.py.

An error is a pair: its kind and its severity.

>>> mqm([("Accuracy/Mistranslation", "Major"), ("Fluency/Punctuation", "Minor")])
5.1
"""

import math
from collections.abc import Sequence
from statistics import fmean as mean

from nlgmetrics_lite.formulas.correlation import Numbers


def weight(kind: str, severity: str) -> float:
    """What one error costs. Any other severity, such as "Neutral" or "No-error", costs nothing.

    >>> weight("Fluency/Grammar", "Minor"), weight("Fluency/Punctuation", "Major")
    (1, 5)
    """
    if kind == "Non-translation":
        return 25
    if severity == "Major":
        return 5
    if severity == "Minor" and kind == "Fluency/Punctuation":
        return 0.1
    if severity == "Minor":
        return 1
    return 0


def mqm(errors: Sequence[tuple[str, str]]) -> float:
    """The score of one segment, from one rater. Lower is better."""
    total: float = 0
    for kind, severity in errors:
        total += weight(kind, severity)
    return total


def standard_deviation(ratings: Numbers) -> float:
    """How far the ratings usually are from their mean. It divides by n, not by n - 1."""
    centre = mean(ratings)
    return math.sqrt(mean([(rating - centre) ** 2 for rating in ratings]))


def z_scores(ratings: Numbers) -> list[float]:
    """One rater's ratings, in standard deviations above their mean. Equal ratings all give 0.

    >>> z_scores([30, 50, 30, 50])
    [-1.0, 1.0, -1.0, 1.0]
    """
    if len(set(ratings)) == 1:  # All the ratings are equal.
        return [0.0] * len(ratings)
    centre, spread = mean(ratings), standard_deviation(ratings)
    return [(rating - centre) / spread for rating in ratings]


def observed_agreement(first: Sequence[str], second: Sequence[str]) -> float:
    """The share of items to which two raters gave the same label."""
    return mean([a == b for a, b in zip(first, second, strict=True)])


def chance_agreement(first: Sequence[str], second: Sequence[str]) -> float:
    """The share that they would get if each gave out the same labels in a random order."""
    total: float = 0
    for label in set(first):
        total += first.count(label) / len(first) * second.count(label) / len(second)
    return total


def kappa(first: Sequence[str], second: Sequence[str]) -> float:
    """Cohen's κ: how far two raters get from chance (0) towards perfect agreement (1).

    >>> kappa(["yes", "yes", "no", "no"], ["yes", "no", "no", "no"])
    0.5
    """
    chance = chance_agreement(first, second)
    return (observed_agreement(first, second) - chance) / (1 - chance)


def items_needed(gap: float, spread: float) -> int:
    """About how many independent items give a study a power of 0.8.

    `spread` is the standard deviation of the differences between two systems' ratings.

    >>> items_needed(gap=5, spread=20)
    128
    """
    return math.ceil(8 * (spread / gap) ** 2)
