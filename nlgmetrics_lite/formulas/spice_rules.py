"""From a dependency parse to a scene graph, as in lesson 7. Each rule looks at one word.

Left out: the rest of English. `nlg.scene_graph` extends these five rules, and has four more.
"""

from collections.abc import Callable, Iterable
from typing import Any

from nlgmetrics_lite.formulas.spice import Fact, Graph

Word = Any  # A word that spaCy has parsed. It has .children, .dep_, .pos_ and .lemma_.
Rule = Callable[[Word], Iterable[Fact]]  # A function like those below: a word in, tuples out.


def children(word: Word, label: str) -> list[Word]:
    """Follow the arrows that leave a word and have this label."""
    return [child for child in word.children if child.dep_ == label]


def nouns(word: Word) -> Graph:
    """a dog → (dog)"""
    if word.pos_ == "NOUN":
        return {(word.lemma_,)}
    return set()


def adjectives(word: Word) -> Graph:
    """a small dog → (dog, small)"""
    facts: Graph = set()
    for adjective in children(word, "amod"):
        facts.add((word.lemma_, adjective.lemma_))
    return facts


def verbs(word: Word) -> Graph:
    """a dog is chasing a cat → (dog, chase, cat)"""
    facts: Graph = set()
    for actor in children(word, "nsubj"):
        for receiver in children(word, "dobj"):
            facts.add((actor.lemma_, word.lemma_, receiver.lemma_))
    return facts


def prepositions(word: Word) -> Graph:
    """a cat on the grass → (cat, on, grass)"""
    facts: Graph = set()
    if word.pos_ == "NOUN":
        for preposition in children(word, "prep"):
            for noun in children(preposition, "pobj"):
                facts.add((word.lemma_, preposition.lemma_, noun.lemma_))
    return facts


def passives(word: Word) -> Graph:
    """a cat is chased by a dog → (dog, chase, cat)"""
    facts: Graph = set()
    for receiver in children(word, "nsubjpass"):
        for by in children(word, "agent"):
            for actor in children(by, "pobj"):
                facts.add((actor.lemma_, word.lemma_, receiver.lemma_))
    return facts


def tuples(words: Iterable[Word], rules: Iterable[Rule]) -> Graph:
    """Try every rule on every word, as in `tuples(parse(caption), [nouns, adjectives])`."""
    facts: Graph = set()
    for word in words:
        for rule in rules:
            facts.update(rule(word))
    return facts
