"""ROUGE for a corpus: the fast twins of `formulas/rouge.py` and `formulas/rouge_w_s.py`.

An *overlap* is three numbers: the hits, the size of the candidate, and the size of the reference.
An array of them has a row for every candidate with each of its references in turn.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from ...formulas.ngrams import Tokens
from ..corpus import Corpus
from .ngrams import changes, numbered, numbering, ratios, small_numbers, stretches

Overlap = tuple[float, float, float]
Spaced = Callable[..., str]  # From a text and settings to its tokens, with spaces between them.

BATCH_CHARACTERS = 200_000
MOST_SORTED = 4000  # Tokens in a text. Past this, counting is quicker than the LCS.
MOST_KEPT = 5_000_000  # The characters of a small corpus, with 50 added for each text: 20 MB.


class Batch(NamedTuple):
    tokens: np.ndarray  # The distinct texts, end to end, with numbers for words.
    lengths: np.ndarray  # Of each text.
    pairs: np.ndarray  # Two rows: which text is each pair's candidate, and which its reference.


def numbered_batches(corpus: Corpus, spaced: Spaced, *settings: Any) -> Iterable[Batch]:
    """The corpus in batches. The last small one is kept, for a call with the same texts and settings.

    Making them takes longer than scoring them, and ROUGE-1, 2 and L are mostly asked for in turn.
    """
    is_small = (corpus.lengths + 50).sum() <= MOST_KEPT
    return (_kept_batches if is_small else _batches)(corpus, spaced, *settings)


@lru_cache(maxsize=1)
def _kept_batches(corpus: Corpus, spaced: Spaced, *settings: Any) -> tuple[Batch, ...]:
    """The result is complete before it is kept, and is never changed, so threads can share it."""
    return tuple(_batches(corpus, spaced, *settings))


def _batches(corpus: Corpus, spaced: Spaced, *settings: Any) -> Iterator[Batch]:
    widths = np.array(list(map(len, corpus.references)))
    of_candidates, of_references = np.split(corpus.lengths, [len(corpus)])
    sizes = of_candidates + np.add.reduceat(of_references + 1, widths.cumsum() - widths)
    for part in stretches(sizes, BATCH_CHARACTERS):
        number = numbering()
        ours = np.repeat(list(map(number.__getitem__, corpus.candidates[part])), widths[part])
        theirs = list(map(number.__getitem__, chain(*corpus.references[part])))
        texts = [spaced(text, *settings) for text in number]
        yield Batch(*_numbered_words(texts), np.array([ours, theirs]))


def _numbered_words(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """The tokens and the lengths. A short word's key is its bytes, read as one 64-bit integer."""
    data = "\n".join(["", *texts, " " * 8]).encode()
    byte = np.frombuffer(data, np.uint8)
    starts, ends = np.flatnonzero(changes(byte > ord(" ")))[1:].reshape(-1, 2).T
    eight_from = np.ndarray(len(data) - 7, "<i8", data, strides=1)  # Eight bytes from each place.
    keys = eight_from[starts] << 8 * np.maximum(0, 8 - (ends - starts))  # Only the word's.
    mid, long = np.flatnonzero(ends - starts > 8), np.flatnonzero(ends - starts > 16)
    rest = eight_from[starts[mid] + 8] << 8 * np.maximum(0, 16 - (ends - starts)[mid])
    keys[mid] = (1 + small_numbers(keys[mid])) << 28 | small_numbers(rest)  # Below any short key.
    words = [data[a:b] for a, b in zip(starts[long].tolist(), ends[long].tolist(), strict=True)]
    keys[long] = numbered(iter)(words)  # Below 2**28, and so below all other keys.
    return small_numbers(keys), np.diff(starts.searchsorted(np.flatnonzero(byte == ord("\n"))))


def ngram_overlaps(batch: Batch, n: int) -> np.ndarray:
    """The twin of `hits`. What two sorted lists have in common is their LCS."""
    tokens, lengths, pairs = batch
    text, grams = np.repeat(np.arange(len(lengths)), lengths), tokens
    for k in range(1, n):
        grams = small_numbers(grams[:-1] << 32 | tokens[k:])
    inside = text[: len(grams)] == text[n - 1 :]  # The rest run on into the next text.
    grams = np.sort((text[: len(grams)] << 32 | grams)[inside]).astype(np.uint32)
    shared = LCSseq.similarity if lengths.max() <= MOST_SORTED else _counted
    return lcs_overlaps(Batch(grams, np.maximum(0, lengths - n + 1), pairs), shared)


def _counted(ours: Iterable[Any], theirs: Iterable[Any], **_: object) -> int:
    return (Counter(ours) & Counter(theirs)).total()


def lcs_overlaps(batch: Batch, shared: Callable[..., int] = LCSseq.similarity) -> np.ndarray:
    """The twin of `lcs_table`'s last cell. RapidFuzz works out 64 cells at a time."""
    tokens, lengths, pairs = batch
    if tokens.max(initial=0) <= sys.maxunicode:  # A string is read much faster than a list.
        # NumPy drops any zeros from the end of a string, so a 1 is put after them.
        joined: Any = np.append(tokens, 1).astype(np.uint32).view(f"U{len(tokens) + 1}").item()
    else:
        joined = tokens.tolist()
    texts = [joined[a:b] for a, b in pairwise([0, *lengths.cumsum().tolist()])]
    ours, theirs = np.fromiter(texts, object)[pairs].tolist()
    hits = cpdist(ours, theirs, scorer=shared, dtype=np.float64)
    return np.column_stack([hits, *lengths[pairs]])


def skip_bigram_overlap(candidate: Tokens, reference: Tokens, gap: int | None) -> Overlap:
    """The twin of `near_pairs` or, if `gap` is None, of `skip_bigrams`. It lists no pairs."""
    shared = {word: i for i, word in enumerate(set(candidate) & set(reference))}
    ours, theirs = _pair_counts(candidate, shared, gap), _pair_counts(reference, shared, gap)
    return int(np.minimum(ours, theirs)[:-1, :-1].sum()), int(ours.sum()), int(theirs.sum())


def _pair_counts(tokens: Tokens, shared: dict[str, int], gap: int | None) -> np.ndarray:
    """counts[b, a] is how often a comes before b. All unshared words have the last number."""
    ids = [shared.get(word, len(shared)) for word in tokens]
    counts = np.zeros((len(shared) + 1,) * 2, np.int32)
    within_reach = np.zeros(len(shared) + 1, np.int32)
    for place, word in enumerate(ids):
        counts[word] += within_reach
        within_reach[word] += 1
        if gap is not None and place > gap:
            within_reach[ids[place - gap - 1]] -= 1
    return counts


def scores(overlaps: np.ndarray, weight: float, beta: float) -> np.ndarray:
    """P, R and F for each row: the twin of `weighted_share` and `f_score`."""
    hits, candidate, reference = overlaps.T
    precision = ratios(hits, candidate) ** (1 / weight)
    recall = ratios(hits, reference) ** (1 / weight)
    f = ratios((1 + beta**2) * precision * recall, beta**2 * precision + recall)
    return np.column_stack([precision, recall, f])
