"""The quick twin of `formulas.meteor_alignment.possible_matches`, with phrases too."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...errors import ItemError
from ...formulas.ngrams import Tokens
from ...text.stems import stemmer
from ...text.wordnet import synsets
from ..paraphrases import Table, phrases
from .ngrams import in_order, numbered, numbering, stretches

MATCHERS = ("exact", "stem", "synonym", "paraphrase")  # Strictest first. Their numbers fit 2 bits.
MOST_MATCHES = 500_000  # For one matcher and one pair of texts; one word 700 times is 490,000.
EXACT, PARAPHRASE = MATCHERS.index("exact"), MATCHERS.index("paraphrase")

# A match of two words or phrases: its start and end in the candidate, its start and end in the
# reference, and its matcher's place in MATCHERS.
Link = list[int]
Keys = Callable[[str], Iterable[Hashable]]  # Two words match if they have a key in common.


class Pair(NamedTuple):
    item: int
    candidate: Tokens
    reference: Tokens
    loosest: int = PARAPHRASE  # No later matcher is tried for this pair.

    @property
    def size(self) -> int:
        return len(self.candidate) + len(self.reference) + 50  # Even an empty pair takes room.


def word_keys(stems: str) -> dict[str, Keys]:
    return {
        "exact": lambda word: [word],
        "stem": lambda word: [stemmer(stems)(word)],
        "synonym": synsets,
    }


def possible_matches(
    pairs: list[Pair], matchers: Collection[str], keys: Mapping[str, Keys], table: Table
) -> Iterator[np.ndarray]:
    """For each pair, a `Link` in each row. Several matchers may pair the same words."""
    in_use = {MATCHERS.index(name): keys[name] for name in keys if name in matchers}
    each = zip(pairs, _word_matches(pairs, in_use), strict=True)
    for (item, ours, theirs, loosest), links in each:
        if "paraphrase" in matchers and loosest == PARAPHRASE:
            spans = [(c, r) for r, c in _paraphrased(theirs, ours, table, item)]
            spans += _paraphrased(ours, theirs, table, item)
            more = [(c.start, c.stop, r.start, r.stop, PARAPHRASE) for c, r in spans]
            links = np.vstack([links, more]) if more else links
        yield links


def _word_matches(pairs: list[Pair], keys: Mapping[int, Keys]) -> Iterator[np.ndarray]:
    """Each pair's links, sorted by the reference's word, the matcher, and the candidate's word."""
    words = numbering()
    c_word, c_pair, c = _tokens([pair.candidate for pair in pairs], words)
    r_word, r_pair, r = _tokens([pair.reference for pair in pairs], words)
    word, other, matcher = _related(words, keys)
    # Look in the candidate for each word that is related to each token of the reference.
    token, row = _spread(*_find(word, r_word))
    pair, matcher = r_pair[token], matcher[row]
    held, c = in_order(c_pair * len(words) + c_word, c)
    first, count = _find(held, pair * len(words) + other[row])
    count *= matcher <= np.array([each.loosest for each in pairs])[pair]
    counts = np.zeros((len(pairs), len(MATCHERS)), int)
    np.add.at(counts, (pair, matcher), count)
    first_over = (counts > MOST_MATCHES).any(axis=1).argmax()
    _check_count(counts[first_over].max(), pairs[first_over].item)
    for part in stretches(counts.sum(axis=1), MOST_MATCHES):
        here = slice(*pair.searchsorted([part.start, part.stop]))
        entry, found = _spread(first[here], count[here])
        both, ours = in_order((token[here] << 2 | matcher[here])[entry], c[found])
        links = np.column_stack([ours, ours + 1, r[both >> 2], r[both >> 2] + 1, both & 3])
        yield from np.split(links, counts[part].sum(axis=1).cumsum()[:-1])


def _tokens(texts: list[Tokens], words: Mapping[str, int]) -> tuple[np.ndarray, ...]:
    """Each token's word, its text, and its place there."""
    lengths = np.array(list(map(len, texts)))
    return np.array(numbered(chain.from_iterable, words)(texts)), *_spread(0 * lengths, lengths)


def _related(words: Mapping[str, int], keys: Mapping[int, Keys]) -> tuple[np.ndarray, ...]:
    """Three columns, sorted: two words and a matcher of them. Only "exact" pairs a word with itself."""
    key_number = numbering()
    held = [(key_number[m, k], n, m) for w, n in words.items() for m in keys for k in keys[m](w)]
    key, word, matcher = np.array(sorted(held), int).reshape(-1, 3).T
    a, b = _spread(*_find(key, key))
    kept = (word[a] != word[b]) | (matcher[a] == EXACT)
    packed = np.unique((word[a] << 32 | word[b] << 2 | matcher[a])[kept])
    return packed >> 32, packed >> 2 & 2**30 - 1, packed & 3


def _find(values: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each wanted value first is among sorted ones, and how often it is there."""
    first = values.searchsorted(wanted)
    return first, values.searchsorted(wanted, "right") - first


def _spread(first: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ranges of numbers, end to end: which range each number is from, and the number.

    >>> [each.tolist() for each in _spread(np.array([7, 0, 3]), np.array([2, 0, 1]))]
    [[0, 0, 2], [7, 8, 3]]
    """
    which = np.repeat(np.arange(len(count)), count)
    return which, np.arange(len(which)) + (first + count - count.cumsum())[which]


def _paraphrased(
    text: Tokens, other: Tokens, table: Table, item: int
) -> Iterator[tuple[range, range]]:
    """The places of a phrase of `text`, and those of a paraphrase of it in `other`."""
    spans = defaultdict(list)
    for span, phrase in phrases(other):
        spans[phrase].append(span)
    found = [
        (span, spans[paraphrase])
        for span, phrase in phrases(text)
        for paraphrase in table.get(phrase, ())
        if paraphrase in spans
    ]
    _check_count(sum(len(partners) for _, partners in found), item)
    return ((span, partner) for span, partners in found for partner in partners)


def _check_count(matches: int, item: int) -> None:
    if matches > MOST_MATCHES:
        raise ItemError(
            f"cannot be scored. The texts repeat themselves so much that there are {matches:,} "
            f"possible matches. METEOR takes at most {MOST_MATCHES:,}.",
            item,
        )
