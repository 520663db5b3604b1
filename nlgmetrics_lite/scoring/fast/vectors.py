"""The fast twins of BERTScore's `similarity`, and of the matching in ROUGE-we."""

from collections.abc import Sequence

import numpy as np

from ...formulas.ngrams import Gram
from ...formulas.rouge_we import WordVectors


def similarity(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The cosine of each row with each row. A row of zeros has the cosine 0."""
    return _unit(ours) @ _unit(theirs).T


def soft_matches(
    candidate: Sequence[Gram], reference: Sequence[Gram], known: WordVectors, threshold: float
) -> dict[int, int]:
    """{candidate's place: reference's place}. Equal n-grams match, with a vector or without."""
    cosines = similarity(_gram_vectors(candidate, known), _gram_vectors(reference, known))
    unused = list(range(len(reference)))
    matches = {}
    for i, gram in enumerate(candidate):
        if not unused:
            break
        equal = [j for j in unused if reference[j] == gram]
        nearest = equal[0] if equal else unused[np.argmax(cosines[i, unused])]
        if equal or cosines[i, nearest] >= threshold:
            matches[i] = nearest
            unused.remove(nearest)
    return matches


def _unit(rows: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def _gram_vectors(grams: Sequence[Gram], known: WordVectors) -> np.ndarray:
    """A row for each n-gram: the sum of its words' vectors, or zeros if a word has none."""
    rows = np.zeros((len(grams), len(next(iter(known.values()), ()))))
    for i, gram in enumerate(grams):
        if all(word in known for word in gram):
            rows[i] = sum(known[word] for word in gram)
    return rows
