"""Counting the n-grams of many items at once, for BLEU, chrF and CIDEr.

An *item* is a candidate followed by its references, each as `numbered` gives its tokens, or as a
string, which gives character n-grams.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import Any, TypeVar

import numpy as np

Item = list[Sequence[Any]]
T = TypeVar("T")

BATCH_CELLS = 60_000  # Tokens times texts in a batch; keeps the tables below in the CPU's cache.
SLOTS = 2**16


def numbering(known: Mapping[Any, int] | None = None) -> Mapping[Any, int]:
    """A dictionary that gives the next free number to each token that it does not know yet."""
    known = known or {}
    return defaultdict(count(len(known)).__next__, known)


def numbered(
    tokenizer: Callable[[Any], Iterable[str]], numbers: Mapping[str, int] | None = None
) -> Callable[[Any], Sequence[int]]:
    """A tokeniser that gives a number in place of each token, since numbers compare faster.

    >>> list(numbered(str.split)("to be or not to be"))
    [0, 1, 2, 3, 0, 1]
    """
    number_of = (numbering() if numbers is None else numbers).__getitem__
    return lambda text: array("I", list(map(number_of, tokenizer(text))))


@dataclass(frozen=True)
class Counts:
    """The n-grams of one order: a column for each distinct n-gram of each item."""

    candidate: np.ndarray  # The column's count in its item's candidate.
    references: np.ndarray  # Its count in each reference, a row each; 0 where an item has fewer.
    item: np.ndarray  # The item that the column belongs to.
    sizes: np.ndarray  # [text, item]: how many n-grams the candidate has, then each reference.
    parent: np.ndarray  # Its column in the order before, without its last token.
    last: np.ndarray  # Its last token.

    def total(self, values: np.ndarray) -> np.ndarray:
        """Add up a value for each column, item by item."""
        return np.bincount(self.item, weights=values, minlength=self.sizes.shape[1])


def count_ngrams(items: Sequence[Item], max_order: int, every: bool = False) -> Iterator[Counts]:
    """The counts for n = 1, 2, ..., max_order.

    An n-gram is an (n - 1)-gram and one more token. If both have numbers, the pair makes one
    integer, and sorting numbers those in turn. So no n-gram is ever built as a tuple. One that
    does not match cannot grow into one that does, so it is dropped unless `every` is set.

    >>> unigrams, bigrams = count_ngrams([["abab", "ba"]], 2)
    >>> bigrams.candidate.tolist(), bigrams.references.tolist()  # The columns are ab and ba.
    ([2, 1], [[0, 1]])
    """
    texts: list[Any] = list(chain.from_iterable(items))
    lengths, widths = np.array(list(map(len, texts))), np.array(list(map(len, items)))
    item_of_text, row_of_text = np.nonzero(np.arange(widths.max()) < widths[:, None])
    sizes = np.zeros((widths.max(), len(items)), np.int64)
    sizes[row_of_text, item_of_text] = lengths
    if isinstance(texts[0], str):
        token = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    else:
        token = np.frombuffer(b"".join(texts), np.uintc)
    left = np.repeat(lengths.cumsum(), lengths) - np.arange(len(token))  # To the text's end.
    token_bits = int(token.max(initial=0)).bit_length()
    row = np.repeat(row_of_text, lengths)

    start, column = np.arange(len(token)), np.repeat(item_of_text, lengths)
    owner = np.arange(len(items))  # Each item begins with one column: its empty 0-gram.
    for n in range(1, max_order + 1):
        keys, start = in_order(column << token_bits | token[n - 1 :].take(start), start)
        new = changes(keys)
        column, distinct = np.cumsum(new) - 1, keys.compress(new)
        parent, last = distinct >> token_bits, distinct & (1 << token_bits) - 1
        owner = owner.take(parent)
        cell = row.take(start) * len(owner) + column
        table = np.bincount(cell, minlength=len(sizes) * len(owner)).reshape(len(sizes), -1)
        yield Counts(table[0], table[1:], owner, np.maximum(sizes - n + 1, 0), parent, last)
        if n < max_order:
            grows = left.take(start) > n
            if not every:
                grows &= ((table[0] > 0) & table[1:].any(axis=0)).take(column)
            kept = np.flatnonzero(grows)  # Taking these is several times faster than a mask.
            start, column = start.take(kept), column.take(kept)


def in_order(keys: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both sorted by key, then by place. Where they fit in one integer, that sorts much faster."""
    bits = int(places.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.lexsort((places, keys))
        return keys[order], places[order]
    both = keys << bits
    both |= places
    both.sort()
    return both >> bits, both & (1 << bits) - 1


def changes(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it. The first does."""
    differs = np.ones(len(values), bool)
    differs[1:] = values[1:] != values[:-1]
    return differs


def small_numbers(keys: np.ndarray) -> np.ndarray:
    """A small number for each distinct key: its slot in a hash table, unless another key took that."""
    slots = keys * 0x61C8864680B583EB >> 48 & SLOTS - 1
    table = np.empty(SLOTS, np.int64)
    table[slots] = keys
    lost = np.flatnonzero(table.take(slots) != keys)
    slots[lost] = SLOTS + np.unique(keys.take(lost), return_inverse=True)[1]
    return slots


def stretches(sizes: np.ndarray, total: int) -> list[slice]:
    """The places of some things, in stretches whose sizes add up to about `total`.

    >>> stretches(np.array([2, 2, 9, 1]), 5)
    [slice(0, 2, None), slice(2, 4, None)]
    """
    starts = np.flatnonzero(changes(sizes.cumsum() // total)).tolist()
    return [slice(*ends) for ends in pairwise([*starts, len(sizes)])]


def ratios(parts: np.ndarray, wholes: np.ndarray) -> np.ndarray:
    """parts / wholes, and 0 where there is nothing to divide by."""
    return np.divide(parts, wholes, out=np.zeros(wholes.shape), where=wholes != 0)


def batches(
    items: Iterable[T],
    shape: Callable[[Any], tuple[int, int]] = lambda item: (1 + sum(map(len, item)), len(item)),
    most_cells: int | None = None,
) -> Iterator[list[T]]:
    """The items in order, a batch at a time, so that memory does not grow with the corpus.

    An item's `shape` is the columns that it adds to the batch's table, and the rows that it needs.
    """
    batch: list[T] = []
    columns = rows = 0
    for item in items:
        width, height = shape(item)
        if batch and (columns + width) * max(rows, height) > (most_cells or BATCH_CELLS):
            yield batch
            batch, columns, rows = [], 0, 0
        batch.append(item)
        columns, rows = columns + width, max(rows, height)
    if batch:
        yield batch
