"""The rules of `nlg.scene_graph`: those of formulas/spice_rules.py for more of English, and four more.

Official SPICE (Anderson et al., 2016) uses the Stanford parser, which has different rules.
"""

from collections.abc import Iterator

from ..formulas.spice import Fact
from . import phrases
from .phrases import Token, children, conjuncts, is_noun, name, subjects, things

Facts = Iterator[Fact]


def _quality(word: Token) -> str:
    return word.lemma_ if word.pos_ in ("VERB", "NOUN") else word.lower_


def nouns(word: Token) -> Facts:
    """a dog → (dog)"""
    if is_noun(word):
        yield (name(word),)


def adjectives(word: Token) -> Facts:
    """a black and white dog → (dog, black), (dog, white)"""
    if is_noun(word):
        for first in children(word, "amod"):
            for adjective in conjuncts(first):
                if not any(phrases.prepositions(adjective)):
                    yield name(word), _quality(adjective)


def verbs(word: Token) -> Facts:
    """a dog picks up a ball → (dog, pick up, ball); sits on a mat → (dog, sit on, mat)

    With no noun after it, a verb is an attribute: a dog runs → (dog, run).
    """
    if word.pos_ != "VERB" or word.dep_ in phrases.MODIFIERS or children(word, "agent"):
        return
    particles = [p.lower_ for p in children(word, "prt") if not children(p, "pobj", "prep")]
    verb = " ".join([word.lemma_, *particles])
    objects = [noun for phrase in children(word, "dobj") for noun in things(phrase)]
    links = [(verb, noun) for noun in objects]
    for preposition, noun in phrases.prepositions(word):
        links.append((f"{word.lemma_} {preposition}", noun))
    for subject in subjects(word):
        for link, noun in links:
            if noun != subject:
                yield name(subject), link, name(noun)
        if not links:
            yield name(subject), verb


def prepositions(word: Token) -> Facts:
    """a cat on a mat → (cat, on, mat); the tail of a cat → (cat, have, tail)"""
    if is_noun(word) or phrases.is_quantity(word):
        for preposition, other in phrases.prepositions(word):
            if preposition != "of":
                if heads := things(word):
                    yield name(heads[0]), preposition, name(other)
            elif is_noun(word):
                yield name(other), "have", name(word)


def passives(word: Token) -> Facts:
    """a cart pulled by a horse → (horse, pull, cart)"""
    for by in children(word, "agent"):
        doers = [noun for phrase in children(by, "pobj") for noun in things(phrase)]
        for doer in doers:
            for noun in subjects(word):
                yield name(doer), word.lemma_, name(noun)


def compounds(word: Token) -> Facts:
    """a brick wall → (wall, brick)"""
    if is_noun(word):
        waiting = children(word, "compound", "nmod")
        while waiting:
            modifier = waiting.pop()
            waiting += children(modifier, *phrases.MODIFIERS, "conj")
            if modifier != phrases.name_part(word):
                yield name(word), _quality(modifier)


def numbers(word: Token) -> Facts:
    """two dogs → (dog, two)"""
    if word.pos_ == "NUM" and word.lower_ not in ("one", "1"):
        counted = [word.head] if word.dep_ == "nummod" else phrases.after_of(word)
        for noun in counted:
            if is_noun(noun):
                yield name(noun), word.lower_


def possessives(word: Token) -> Facts:
    """the dog's tail → (dog, have, tail)"""
    if word.dep_ == "poss" and is_noun(word.head):
        for owner in things(word):
            yield name(owner), "have", name(word.head)


def copulas(word: Token) -> Facts:
    """the sky is blue → (sky, blue); a cat is on a mat → (cat, on, mat)"""
    if word.lemma_ != "be" or word.dep_ in ("aux", "auxpass"):
        return
    after = [noun for phrase in children(word, "attr") for noun in things(phrase)]
    for subject in subjects(word) or after:  # "There is a cat" has its subject after the verb.
        for first in children(word, "acomp"):
            for quality in conjuncts(first):
                if quality.pos_ != "AUX" and not any(phrases.prepositions(quality)):
                    yield name(subject), _quality(quality)
        for link, noun in phrases.prepositions(word):
            yield name(subject), link, name(noun)


GRAPH_RULES = (
    nouns,
    adjectives,
    verbs,
    prepositions,
    passives,
    compounds,
    numbers,
    possessives,
    copulas,
)
