"""ROUGE for a corpus: the fast twins of `formulas/rouge.py` and `formulas/rouge_w_s.py`.

An *overlap* is three numbers: the hits, the size of the candidate, and the size of the reference.
An array of them has a row for every candidate with each of its references in turn.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import LCSseq

from ...formulas.ngrams import Tokens
from ..corpus import Corpus
from .ngrams import Item, batches, count_ngrams, numbered, ratios

Overlap = tuple[float, float, float]
Tokenize = Callable[[str], Tokens]
Batch = list[Item]

# The largest corpus whose tokens are kept after a call: about 20 MB, with its texts.
MOST_TEXTS_KEPT = 50_000
MOST_CHARACTERS_KEPT = 4_000_000


def numbered_batches(corpus: Corpus, tokenize: Tokenize) -> Iterable[Batch]:
    """The items, with numbers for words.

    Making these takes longer than scoring them, and ROUGE-1, 2 and L are mostly asked for in turn.
    So the last small corpus is kept, for the next call with the same texts and an equal tokeniser.
    """
    lengths = list(map(len, corpus.texts()))
    if len(lengths) > MOST_TEXTS_KEPT or sum(lengths) > MOST_CHARACTERS_KEPT:
        return batches(corpus.items(numbered(tokenize)))
    return _kept_batches(corpus, tokenize)


@lru_cache(maxsize=1)
def _kept_batches(corpus: Corpus, tokenize: Tokenize) -> tuple[Batch, ...]:
    """The result is complete before it is kept, and is never changed, so threads can share it."""
    return tuple(batches(corpus.items(numbered(tokenize))))


def ngram_overlaps(all_batches: Iterable[Batch], n: int) -> np.ndarray:
    """The twin of `hits`."""
    found = []
    for batch in all_batches:
        *_, counts = count_ngrams(batch, n)
        widths = np.array(list(map(len, batch))) - 1
        found.append(counts.overlaps()[np.arange(widths.max()) < widths[:, None]])
    return np.vstack(found)


def lcs_overlaps(all_batches: Iterable[Batch]) -> np.ndarray:
    """The twin of `lcs_table`'s last cell. RapidFuzz works out 64 cells at a time."""
    found = []
    for batch in all_batches:
        candidates = [item[0] for item in batch for _ in item[1:]]
        references = [reference for item in batch for reference in item[1:]]
        lcs = map(LCSseq.similarity, candidates, references)
        columns = lcs, map(len, candidates), map(len, references)
        found.append(np.column_stack([np.fromiter(column, float) for column in columns]))
    return np.vstack(found)


def skip_bigram_overlap(candidate: Tokens, reference: Tokens, gap: int | None) -> Overlap:
    """The twin of `near_pairs` or, with no gap, of `skip_bigrams`. It never lists the pairs."""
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
