"""The twins of `merged` and `matches` in formulas/spice.py, for which order never matters.

Merging keeps all the synonyms, as one *concept*, where the formula keeps the first. Matching may
move an earlier tuple to another partner, to make room for a later one.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..formulas.spice import Fact
from ..text.wordnet import synsets

Concept = frozenset[str]  # Words that have been taken to mean one thing.
Merged = tuple[Concept, ...]  # A fact with a concept in each position.


def in_order(graph: Iterable[Fact]) -> list[Fact]:
    """The objects, then the attributes, then the relations."""
    return sorted(graph, key=lambda fact: (len(fact), fact))


@lru_cache(maxsize=2**16)
def senses(concept: Concept) -> frozenset[str]:
    """A concept's words, and their WordNet synsets."""
    found = set(concept)
    for word in concept:
        found.update(synsets(word))
    return frozenset(found)


def alike(a: Merged, b: Merged) -> bool:
    return len(a) == len(b) and all(senses(x) & senses(y) for x, y in zip(a, b, strict=True))


def matches(candidate: Sequence[Merged], reference: Sequence[Merged]) -> dict[int, int]:
    """As many pairs of alike tuples as can be, none used twice: {reference's place: candidate's}."""
    options = [[j for j, fact in enumerate(reference) if alike(claim, fact)] for claim in candidate]
    taken_by: dict[int, int] = {}

    def find_partner(i: int, tried: set[int]) -> bool:
        """Claim i takes a tuple that is free, or whose holder can find another."""
        for j in options[i]:
            if j not in tried:
                tried.add(j)
                if j not in taken_by or find_partner(taken_by[j], tried):
                    taken_by[j] = i
                    return True
        return False

    for i in range(len(candidate)):
        find_partner(i, set())
    return taken_by


def concepts(words: Iterable[str]) -> dict[str, Concept]:
    """Each word's concept: itself, its synonyms among the words, their synonyms, and so on.

    >>> sorted(concepts(["little", "brown", "small"])["small"])
    ['little', 'small']
    """
    concept_of: dict[str, Concept] = {}
    for word in words:
        alone = joined = frozenset([word])
        for known in concept_of.values():
            if senses(alone) & senses(known):
                joined = joined | known
        for member in joined:
            concept_of[member] = joined
    return concept_of


def merged(graphs: Iterable[Iterable[Fact]]) -> list[Merged]:
    """One graph from several. A claim made twice counts once, even in other words.

    >>> len(merged([{("dog",), ("dog", "small")}, {("dog",), ("dog", "little"), ("dog", "brown")}]))
    3
    """
    facts = [fact for graph in graphs for fact in in_order(graph)]
    names = [fact[0] for fact in facts] + [fact[2] for fact in facts if len(fact) == 3]
    thing = concepts(dict.fromkeys(names))

    found: list[Merged] = []
    labels: dict[Merged, list[str]] = {}  # What is said of one object, or of two.
    for fact in facts:
        if len(fact) == 1:
            found.append((thing[fact[0]],))
        elif len(fact) == 2:
            labels.setdefault((thing[fact[0]],), []).append(fact[1])
        else:
            labels.setdefault((thing[fact[0]], thing[fact[2]]), []).append(fact[1])
    for (first, *second), words in labels.items():
        for label in concepts(words).values():
            found.append((first, label, *second))
    return list(dict.fromkeys(found))  # Without repeats.
