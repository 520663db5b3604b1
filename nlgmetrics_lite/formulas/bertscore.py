"""BERTScore (lesson 8; Zhang et al., 2020): each token takes its most similar in the other text.

A text is given as its contextual vectors, one to a row. Left out: the model that makes them.
"""

import math
from collections.abc import Sequence

import numpy as np

from nlgmetrics_lite.formulas.f_score import f_score


def cosine(u: np.ndarray, v: np.ndarray) -> float:
    """1 if two vectors point the same way, and 0 if they are at a right angle."""
    return float(u @ v / math.sqrt((u @ u) * (v @ v)))


def similarity(candidate_vectors: np.ndarray, reference_vectors: np.ndarray) -> np.ndarray:
    """S[i, j] is the cosine of the candidate's token i with the reference's token j.

    >>> similarity(np.array([[1, 0]]), np.array([[2, 0], [3, 4]])).tolist()
    [[1.0, 0.6]]
    """
    S = np.zeros((len(candidate_vectors), len(reference_vectors)))
    for i, u in enumerate(candidate_vectors):
        for j, v in enumerate(reference_vectors):
            S[i, j] = cosine(u, v)
    return S


def weighted_precision(S: np.ndarray, weights: Sequence[float]) -> float:
    """The mean, over the candidate's tokens, of each one's best match: the best in each row.

    >>> print(weighted_precision(np.array([[1.0], [0.5]]), [1, 3]))
    0.625
    """
    return np.average(S.max(axis=1), weights=weights)


def weighted_recall(S: np.ndarray, weights: Sequence[float]) -> float:
    """The same over the reference's tokens: the best in each column."""
    return np.average(S.max(axis=0), weights=weights)


def bertscore(
    candidate_vectors: np.ndarray,
    reference_vectors: np.ndarray,
    candidate_weights: Sequence[float],
    reference_weights: Sequence[float],
) -> tuple[float, float, float]:
    """P, R and F1. A token weighs 1, or its idf. A marker weighs 0, but can still be matched.

    >>> P, R, F1 = bertscore(np.array([[1, 0]]), np.array([[2, 0], [3, 4]]), [1], [1, 1])
    >>> print(P, R, round(F1, 3))
    1.0 0.8 0.889
    """
    S = similarity(candidate_vectors, reference_vectors)
    P = weighted_precision(S, candidate_weights)
    R = weighted_recall(S, reference_weights)
    return P, R, f_score(P, R)


def rescaled(x: float, b: float) -> float:
    """The score x, on a scale that is stretched so that the baseline b becomes 0, and 1 stays 1.

    >>> round(rescaled(0.9, b=0.8), 3)
    0.5
    """
    return (x - b) / (1 - b)


def idf(df: int, N: int) -> float:
    """The weight of a token that `df` of the N references have.

    >>> idf(3, N=3), round(idf(1, N=3), 3)
    (0.0, 0.693)
    """
    return math.log((N + 1) / (df + 1))
