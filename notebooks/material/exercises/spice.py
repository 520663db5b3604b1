"""Lesson 7, SPICE: the exercises, with their answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from nlgmetrics_lite import SceneGraph
from nlgmetrics_lite.course import Case, Dice, exercise, synsets
from nlgmetrics_lite.formulas.f_score import ratio
from nlgmetrics_lite.formulas.spice import Fact, graph_score, matches, merged, spice
from nlgmetrics_lite.formulas.spice_rules import children


@dataclass(eq=False)
class _Parsed:
    """Stands in for a word that spaCy has parsed, so that a rule is checked on parses we know."""

    text: str
    lemma_: str
    pos_: str
    dep_: str
    before: list["_Parsed"] = field(default_factory=list)
    after: list["_Parsed"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.children, self.head, self.lower_ = self.before + self.after, self, self.text
        for child in self.children:
            child.head = self

    def phrase(self) -> str:
        before, after = ([word.phrase() for word in side] for side in (self.before, self.after))
        return " ".join([*before, self.text, *after])

    def __repr__(self) -> str:
        return f"<the {self.pos_} “{self.text}” in “{self.phrase()}”>"


def _parsed_word(dice: Dice) -> Case:
    def noun(label: str) -> _Parsed:
        lemma = dice.choice(["dog", "cat", "table", "tree"])
        return _Parsed(f"{lemma}s", lemma, "NOUN", label)

    def preposition() -> _Parsed:
        text = dice.choice(["near", "under", "on"])
        return _Parsed(text, text, "ADP", "prep", after=[noun("pobj")])

    text, lemma, kind = dice.choice(
        [("sat", "sit", "VERB"), ("ate", "eat", "VERB"), ("are", "be", "AUX")]
    )
    before = dice.choice([[noun("nsubj")], []])
    after = dice.several(lambda: noun("dobj"), 0, 1) if lemma == "eat" else []
    root = _Parsed(text, lemma, kind, "ROOT", before, after + dice.several(preposition, 0, 2))
    return (dice.choice([root, root, root, *root.children]),)


def _verb_and_preposition(word: _Parsed, form: str = "lemma_", kind: str = "VERB") -> set[Fact]:
    facts: set[Fact] = set()
    for subject in children(word, "nsubj") if kind in word.pos_ else ():
        for preposition in children(word, "prep"):
            link = f"{getattr(word, form)} {preposition.lemma_}"
            facts.update((subject.lemma_, link, n.lemma_) for n in children(preposition, "pobj"))
    return facts


_OBJECTS, _ATTRIBUTES = ("dog", "sofa", "cat"), ("small", "red")
_RELATIONS = ("near", "with")  # WordNet does not have “with”, so it is alike only to itself.
_SYNONYMS = {"sofa": "couch", "small": "little"}


def _graph(dice: Dice, fewest: int = 1, objects: Sequence[str] = _OBJECTS) -> set[Fact]:
    def fact() -> Fact:
        first, second = dice.choice(objects), dice.choice(objects)
        attribute, relation = dice.choice(_ATTRIBUTES), dice.choice(_RELATIONS)
        return dice.choice([(first,), (first, attribute), (first, relation, second)])

    return set(SceneGraph(dice.several(fact, fewest, 4)).tuples)


def _reworded(graph: set[Fact]) -> set[Fact]:
    return {tuple(_SYNONYMS.get(word, word) for word in fact) for fact in graph}


def _with_a_match(dice: Dice, most: int = 1) -> tuple[set[Fact], list[set[Fact]]]:
    return _graph(dice) | {("dog",)}, dice.several(lambda: _graph(dice) | {("dog",)}, 1, most)


def _with_synonyms(dice: Dice) -> Case:
    return _graph(dice), [_reworded(_graph(dice))]


def _said_twice(dice: Dice, in_candidate: bool) -> Case:
    candidate, references = _with_a_match(dice, 2)
    if in_candidate:
        return candidate | _reworded(_graph(dice)), references
    return candidate, [*references, _reworded(_graph(dice))]


def _two_partners(dice: Dice) -> Case:
    """“Car” is a synonym of two words that are not synonyms of each other."""
    graphs = [_graph(dice, 1, ["car", "dog"]), _graph(dice, 2, ["automobile", "railcar"])]
    candidate, reference = dice.shuffled(graphs)
    return candidate, [reference]


def _both_have_the_kind(dice: Dice) -> Case:
    n = dice.integer(1, 3)
    graphs = [_graph(dice), _graph(dice)]
    for graph in graphs:
        fact = (dice.choice(_OBJECTS), "near" if n == 3 else "red", "cat")[:n]
        graph.update(SceneGraph([fact]).tuples)
    return (*graphs, n)


def _whole(candidate: set[Fact], references: list[set[Fact]]) -> float:
    return spice(candidate, references, synsets)


def _precision_and_recall(candidate: set[Fact], references: list[set[Fact]]) -> tuple[float, float]:
    claims, facts = merged([candidate], synsets), merged(references, synsets)
    hits = matches(claims, facts, synsets)
    return ratio(hits, len(claims)), ratio(hits, len(facts))


def _sub_score(candidate: set[Fact], reference: set[Fact], n: int) -> float:
    claims, facts = _of_length(n, candidate), _of_length(n, reference)
    return graph_score(len(claims & facts), len(claims), len(facts))


def _of_length(n: int, facts: set[Fact]) -> set[Fact]:
    return {fact for fact in facts if len(fact) == n}


exercise(
    "spice by hand",
    2 * 2 / (3 + 4),
    mistakes={
        "That is the precision. SPICE is F1.": 2 / 3,
        "That is the recall. SPICE is F1.": 2 / 4,
        "A relation has a direction: the cat chasing the dog is another fact.": 2 * 3 / 7,
    },
    hint="The candidate has three tuples and the reference four. How many are in both?",
)

exercise(
    "sub-score",
    _sub_score,
    mistakes={
        "All the tuples are being scored. Keep only those of length n.": (
            lambda c, r, n: _whole(c, [r])
        ),
        "Filter the reference too, or recall can never reach 1.": (
            lambda c, r, n: _whole(_of_length(n, c), [r])
        ),
        "Divide by the numbers of tuples of length n, not by the sizes of the whole sets.": (
            lambda c, r, n: 2 * len(_of_length(n, c & r)) / (len(c) + len(r))
        ),
        "When nothing matches, F1 is 0. Do not divide by 0.": (
            lambda c, r, n: (f := _sub_score(c, r, n)) * f / f
        ),
    },
    cases=[
        ({("a",)}, {("b",)}, 1),
        ({("a",), ("a", "x")}, {("a",), ("a", "y")}, 1),
        ({("a",), ("a", "x")}, {("a",), ("a", "x"), ("a", "y")}, 2),
    ],
    inputs=_both_have_the_kind,
)

exercise(
    "a rule of your own",
    _verb_and_preposition,
    mistakes={
        "Use the verb's lemma: “sit”, not “sat”.": partial(_verb_and_preposition, form="text"),
        "The rule is only for a word whose .pos_ is VERB.": (
            partial(_verb_and_preposition, kind="")
        ),
    },
    inputs=_parsed_word,
)

exercise(
    "write SPICE",
    _whole,
    mistakes={
        "That is the precision. SPICE is F1.": lambda c, r: _precision_and_recall(c, r)[0],
        "That is the recall. SPICE is F1.": lambda c, r: _precision_and_recall(c, r)[1],
        "Merge the references into one graph. Do not choose the best one.": (
            lambda c, r: max(_whole(c, [one]) for one in r)
        ),
    },
    inputs={
        "F1 of the equal tuples": _with_a_match,
        "Nothing matches": lambda dice: (_graph(dice, 0), [_graph(dice, 0, ["tree"])]),
        "Synonyms": _with_synonyms,
        "Several references": partial(_with_a_match, most=3),
        "Merging the references' synonyms": partial(_said_twice, in_candidate=False),
        "Merging the candidate's synonyms": partial(_said_twice, in_candidate=True),
        "Each tuple is used once": _two_partners,
    },
)
