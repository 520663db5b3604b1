"""chrF's counts for many items at once: the twin of formulas/chrf.py."""

from typing import Any

import numpy as np

from ...text.tokenizers import characters, chrf_words
from .ngrams import count_ngrams, numbered, ratios


def statistics(items: list[Any], char_order: int, word_order: int, beta: float) -> np.ndarray:
    """A row for each item: the `overlaps` with its best reference, one order after another."""
    orders = list(count_ngrams([list(map(characters, item)) for item in items], char_order))
    if word_order:
        words = numbered(chrf_words)
        orders += count_ngrams([list(map(words, item)) for item in items], word_order)
    # Each of these is by order, reference and item.
    matches = np.array([list(map(c.total, np.minimum(c.candidate, c.references))) for c in orders])
    sizes = np.array([counts.sizes for counts in orders])
    in_candidate, in_reference = sizes[:, :1] * (sizes[:, 1:] > 0), sizes[:, 1:]
    usable = (in_candidate > 0).sum(axis=0)
    precision = ratios(ratios(matches, in_candidate).cumsum(axis=0)[-1], usable)
    recall = ratios(ratios(matches, in_reference).cumsum(axis=0)[-1], usable)
    f_scores = ratios((1 + beta**2) * precision * recall, beta**2 * precision + recall)
    # As in sacrebleu, the orders are added one by one (sum may not) and scores are out of 100, so
    # rounding settles a near tie in the same way. A missing reference has 0, and is never chosen.
    best = (100 * f_scores).argmax(axis=0)
    table = np.stack([matches, in_candidate, in_reference], axis=-1)
    return np.hstack(list(table[:, best, np.arange(len(items))]))
