"""The twin of formulas/meteor.py that has phrases, any constants, and sums over a test set."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..formulas.f_score import ratio
from ..formulas.meteor import f_mean, penalty
from ..formulas.ngrams import Tokens
from .fast.meteor import MATCHERS, Link


@dataclass(frozen=True)
class Parameters:
    alpha: float  # The weight of recall in Fmean.
    beta: float  # How fast the penalty grows.
    gamma: float  # The largest penalty.
    delta: float  # A content word's weight; a function word's is 1 - delta.
    weights: Mapping[str, float]  # For each matcher, the share of its weight that a word earns.
    spares_perfect: bool = True  # Whether a perfect match has no penalty.


class Statistics(NamedTuple):
    """All that the score needs. A test set's are the sums of its items'."""

    c_earned: float  # The weight that the candidate's words earn.
    c_total: float  # The weight of all the candidate's words.
    r_earned: float
    r_total: float
    chunks: float  # 0 if the penalty is spared.
    matches: float  # The number of matched words, as a mean of the two texts.

    @property
    def precision(self) -> float:
        return ratio(self.c_earned, self.c_total)

    @property
    def recall(self) -> float:
        return ratio(self.r_earned, self.r_total)

    def f_mean(self, p: Parameters) -> float:
        precision, recall = self.precision, self.recall
        return f_mean(precision, recall, p.alpha) if precision and recall else 0.0

    def penalty(self, p: Parameters) -> float:
        return penalty(self.chunks, self.matches, p.beta, p.gamma) if self.chunks else 0.0

    def score(self, p: Parameters) -> float:
        return (1 - self.penalty(p)) * self.f_mean(p)


def statistics(
    candidate: Tokens,
    reference: Tokens,
    alignment: list[Link],
    p: Parameters,
    function_words: Collection[str],
) -> Statistics:
    ours = [1 - p.delta if word in function_words else p.delta for word in candidate]
    theirs = [1 - p.delta if word in function_words else p.delta for word in reference]
    c_earned = r_earned = 0.0
    chunks, words, previous_end = 0, 0, None
    for c, c_end, r, r_end, matcher in alignment:
        share = p.weights[MATCHERS[matcher]]
        c_earned += share * sum(ours[c:c_end])
        r_earned += share * sum(theirs[r:r_end])
        words += (c_end - c) + (r_end - r)
        if previous_end != (c, r):
            chunks += 1
        previous_end = c_end, r_end
    if p.spares_perfect and chunks == 1 and words == len(candidate) + len(reference):
        chunks = 0
    return Statistics(c_earned, sum(ours), r_earned, sum(theirs), chunks, words / 2)
