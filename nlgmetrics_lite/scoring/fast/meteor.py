"""The quick twin of `formulas.meteor_alignment.possible_matches`, with phrases too."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cache, lru_cache

from ...formulas.ngrams import Tokens
from ...text.stems import stemmer
from ...text.wordnet import synsets
from ..paraphrases import Table, phrases

MATCHERS = ("exact", "stem", "synonym", "paraphrase")  # From the strictest to the loosest.
MOST_MATCHES = 500_000  # For one matcher and one pair of texts; one word 700 times is 490,000.
EXACT, PARAPHRASE = MATCHERS.index("exact"), MATCHERS.index("paraphrase")

# A match of two words or phrases: its start and end in the candidate, its start and end in the
# reference, and its matcher's place in MATCHERS.
Link = tuple[int, int, int, int, int]
Keys = Callable[[str], Iterable[Hashable]]  # Two words match if they have a key in common.


@cache
def word_keys(stems: str) -> dict[str, Keys]:
    return {
        "exact": lambda word: [word],
        "stem": lambda word: [stemmer(stems)(word)],
        "synonym": synsets,
    }


def possible_matches(
    candidate: Tokens,
    reference: Tokens,
    matchers: Collection[str],
    keys: Mapping[str, Keys],
    table: Table,
) -> list[Link]:
    """The matches, matcher by matcher. Several matchers may pair the same words."""
    links: list[Link] = []
    for number, matcher in enumerate(MATCHERS):
        if matcher in keys and matcher in matchers:
            found = _partners(tuple(candidate), reference, keys[matcher], number == EXACT)
            if found:
                _check_count(sum(len(places) for _, places in found))
                links += [(c, c + 1, r, r + 1, number) for r, places in found for c in places]
    if "paraphrase" in matchers:
        for r, c in _paraphrased(reference, candidate, table):
            links.append((c.start, c.stop, r.start, r.stop, PARAPHRASE))
        for c, r in _paraphrased(candidate, reference, table):
            links.append((c.start, c.stop, r.start, r.stop, PARAPHRASE))
    return links


def _partners(
    candidate: tuple[str, ...], reference: Tokens, keys: Keys, exact: bool
) -> list[tuple[int, list[int]]]:
    """Places in the reference, each with the places in the candidate that share a key with it."""
    known, find = _finder(candidate, keys, exact)
    return [(r, find(word)) for r, word in enumerate(reference) if not known.isdisjoint(keys(word))]


@lru_cache(maxsize=4)  # A candidate meets each of its references in turn.
def _finder(
    candidate: tuple[str, ...], keys: Keys, exact: bool
) -> tuple[frozenset[Hashable], Callable[[str], list[int]]]:
    """The candidate's keys, and a function from a word to the places of its partners."""
    places = defaultdict(list)
    for c, word in enumerate(candidate):
        for key in keys(word):
            places[key].append(c)
    known, found = frozenset(places), dict[str, list[int]]()

    def find(word: str) -> list[int]:
        if word not in found:
            sharing = {c for key in known.intersection(keys(word)) for c in places[key]}
            found[word] = sorted([c for c in sharing if exact or candidate[c] != word])
        return found[word]

    return known, find


def _paraphrased(text: Tokens, other: Tokens, table: Table) -> Iterator[tuple[range, range]]:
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
    _check_count(sum(len(partners) for _, partners in found))
    return ((span, partner) for span, partners in found for partner in partners)


def _check_count(matches: int) -> None:
    if matches > MOST_MATCHES:
        raise ValueError(
            f"The texts repeat themselves so much that there are {matches:,} possible matches. "
            f"METEOR takes at most {MOST_MATCHES:,}."
        )
