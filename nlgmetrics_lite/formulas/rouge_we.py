"""ROUGE-we (lesson 8): ROUGE-N, in which n-grams match if their word vectors are close.

The idea is Ng and Abrecht's (2015). This is the SummEval toolkit's form of it. `known` has each
word's vector. Left out: words that have no vector, and several references.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nlgmetrics_lite.formulas.bertscore import cosine

WordVectors = Mapping[str, np.ndarray]


def gram_vectors(text: str, known: WordVectors, n: int) -> list[Any]:
    """For each n-gram, the sum of its words' vectors."""
    each = [known[word] for word in text.split()]
    return [sum(each[i : i + n]) for i in range(len(each) - n + 1)]


def rouge_we(
    candidate: str, reference: str, known: WordVectors, n: int = 3, threshold: float = 0.8
) -> float:
    """F1. Each n-gram in turn takes the nearest unused one of the reference's, if it is near enough.

    >>> known = {"thief": np.array([1, 0]), "robber": np.array([3, 1]), "onion": np.array([0, 1])}
    >>> rouge_we("robber onion", "thief thief", known, n=1)
    0.5
    """
    ours, theirs = gram_vectors(candidate, known, n), gram_vectors(reference, known, n)
    unused, hits = list(theirs), 0
    for u in ours:
        cosines = [cosine(u, v) for v in unused]
        if cosines and max(cosines) >= threshold:
            hits += 1
            unused.pop(cosines.index(max(cosines)))
    if hits == 0:
        return 0.0
    P, R = hits / len(ours), hits / len(theirs)
    return 2 * P * R / (P + R)
