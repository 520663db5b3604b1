"""CIDEr for many images at once: the twin of formulas/cider.py."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import numpy as np

from ...formulas.cider import length_penalty
from ...formulas.ngrams import Tokens
from .ngrams import (
    Counts,
    Item,
    changes,
    count_ngrams,
    in_order,
    numbered,
    numbering,
    ratios,
    stretches,
)

ORDERS = (1, 2, 3, 4)
LEAST_PART = 100_000  # Tokens.


class FrequencyTable:
    """Document frequencies, in arrays.

    An n-gram's key is made from the number of its first n - 1 tokens and that of its last token.
    Each order's keys are sorted, and an n-gram's number is its place among them.
    """

    def __init__(self, images: Iterable[tuple[str, ...]], tokenizer: Callable[[str], Tokens]):
        groups, words = Counter(images), numbering()  # Images may have the same references.
        tokens, lengths = array("I"), []
        for numbers in map(numbered(tokenizer, words), chain.from_iterable(groups)):
            tokens.extend(numbers)
            lengths.append(len(numbers))
        self.words, self.images = dict(words), groups.total()
        self.keys = [np.zeros(0, np.int64) for _ in ORDERS]
        self.df = [np.zeros(0) for _ in ORDERS]

        token, ends = np.frombuffer(tokens, np.uintc), np.cumsum(lengths)
        group_of_text = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        copies = np.array(list(groups.values()))
        # To save memory, count only the n-grams that begin with some of the words at a time.
        for part in stretches(np.bincount(token), max(LEAST_PART, len(token) // 30)):
            start = np.flatnonzero((part.start <= token) & (token < part.stop))
            text = ends.searchsorted(start, "right")
            places, number = np.arange(len(start)), np.zeros(len(start), np.int64)
            for i in range(len(ORDERS)):
                fits = (start + i < ends[text])[places]
                places, number = places[fits], number[fits]
                keys, places = in_order(self._key(number, token[start[places] + i]), places)
                new, group = changes(keys), group_of_text[text[places]]
                df = np.add.reduceat(copies[group] * (new | changes(group)), np.flatnonzero(new))
                number = len(self.keys[i]) + new.cumsum() - 1
                self.keys[i] = np.append(self.keys[i], keys[new])
                self.df[i] = np.append(self.df[i], df)

    def _key(self, before: np.ndarray, last: np.ndarray) -> np.ndarray:
        unknown = len(self.words)  # All the words that no reference has share this number.
        return before * (unknown + 1) + np.minimum(last, unknown)

    def weighted(self, items: list[Item]) -> Iterator[tuple[Counts, np.ndarray]]:
        """Each order's counts, with the idf of each column."""
        number = np.zeros(len(items), np.int64)
        orders = count_ngrams(items, len(ORDERS), every=True)
        for counts, known, known_df in zip(orders, self.keys, self.df, strict=True):
            keys = self._key(number[counts.parent], counts.last)
            number, df = np.full(len(keys), -1), np.ones(len(keys))  # If no reference has it.
            if len(known):
                place = np.searchsorted(known, keys).clip(max=len(known) - 1)
                found = known[place] == keys
                number, df = np.where(found, place, number), np.where(found, known_df[place], df)
            yield counts, np.log(self.images / df)


def cosines(counts: Counts, idf: np.ndarray, clip: bool) -> np.ndarray:
    """For one order, each candidate's cosine with each of its references: [reference, item].

    A cosine ignores its vectors' lengths, so counts do as well as term frequencies.
    """
    candidate, found = counts.candidate * idf, []
    candidate_norm = np.sqrt(counts.total(candidate**2))
    for reference in counts.references * idf:
        counted = np.minimum(candidate, reference) if clip else candidate
        norms = candidate_norm * np.sqrt(counts.total(reference**2))
        found.append(ratios(counts.total(counted * reference), norms))
    return np.array(found)


def scores_by_order(items: list[Item], table: FrequencyTable, cider_d: bool) -> np.ndarray:
    """CIDErₙ for each item and order. The items' tokens are numbered as in `table.words`."""
    shares = np.zeros((max(map(len, items)) - 1, len(items)))  # Each reference's part in the mean.
    for i, (candidate, *references) in enumerate(items):
        for j, reference in enumerate(references):
            factor = 10 * length_penalty(len(candidate) - len(reference)) if cider_d else 1
            shares[j, i] = factor / len(references)
    by_order = [shares * cosines(counts, idf, cider_d) for counts, idf in table.weighted(items)]
    return np.sum(by_order, axis=1).T
