"""SPICE (Anderson et al., 2016), as derived in lesson 07.

Captions are parsed by spaCy and text/graph_rules.py, not by the Stanford parser. So scores
from text are not comparable with published SPICE.
"""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from ..errors import about_items, warn
from ..formulas.f_score import f_score, ratio
from ..formulas.spice import Fact
from ..formulas.spice_rules import tuples
from ..models.parser import Word, parse_all, words_of
from ..text.english import is_foreign
from ..text.graph_rules import GRAPH_RULES
from .concepts import Merged, in_order, matches, merged
from .corpus import Corpus, check_lengths, paired, without_blanks
from .doubts import doubt_about
from .result import MeanF

MOST_WORDS = 300  # In a caption.
COLOURS = set(
    "beige black blue brown cream dark gray green grey light maroon orange pink purple red violet "
    "white yellow".split()
)
COUNTS = {*"one two three four five six seven eight nine ten".split(), *map(str, range(1, 11))}
KINDS: dict[str, Callable[[Merged], bool]] = {
    "object": lambda fact: len(fact) == 1,
    "attribute": lambda fact: len(fact) == 2,
    "relation": lambda fact: len(fact) == 3,
    "colour": lambda fact: len(fact) == 2 and not COLOURS.isdisjoint(fact[1]),
    "count": lambda fact: len(fact) == 2 and not COUNTS.isdisjoint(fact[1]),
}


@dataclass(frozen=True, init=False, repr=False)
class SceneGraph:
    """What a caption says, as tuples. The objects that other tuples name are added.

    >>> SceneGraph([("dog", "small"), ("dog", "chase", "cat")])
    SceneGraph([('cat',), ('dog',), ('dog', 'small'), ('dog', 'chase', 'cat')])
    """

    tuples: frozenset[Fact]

    def __init__(self, tuples: Iterable[Sequence[str]] = ()) -> None:
        facts = set()
        for fact in tuples:
            words = fact if isinstance(fact, tuple | list) else ()
            if not 1 <= len(words) <= 3 or not all(isinstance(w, str) and w.strip() for w in words):
                raise ValueError(
                    f"A tuple has one, two or three words, as in ('dog',), not {fact!r}."
                )
            words = tuple(" ".join(word.lower().split()) for word in words)
            facts |= {words, *((thing,) for thing in words[::2])}
        object.__setattr__(self, "tuples", frozenset(facts))

    def in_order(self) -> list[Fact]:
        return in_order(self.tuples)

    def __repr__(self) -> str:
        return f"SceneGraph({self.in_order()})"


Caption = str | SceneGraph
Parse = tuple[Word, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Spice(MeanF):
    """Where a graph was given, `corpus` has a description of it, which is only for display."""

    item_graphs: tuple[tuple[SceneGraph, ...], ...]  # The candidate's, then the references'.
    parses: tuple[tuple[Parse, ...], ...]  # In the same order. A given graph has no words.
    parsed: bool

    name = "SPICE"
    by_item = ("item_graphs", "parses")

    def merged(self, index: int) -> tuple[list[Merged], list[Merged]]:
        """An item's tuples: the candidate's, and those of all its references together."""
        return _merged(*self.item_graphs[index])

    @cached_property
    def sub_scores(self) -> dict[str, float]:
        """Mean F1 on one kind of tuple, over the items whose references have any; else NaN."""
        scores: dict[str, list[float]] = {kind: [] for kind in KINDS}
        for candidate, reference in map(self.merged, range(len(self.corpus))):
            for kind, wanted in KINDS.items():
                if facts := list(filter(wanted, reference)):
                    *_, f1 = _scores(list(filter(wanted, candidate)), facts)
                    scores[kind].append(f1)
        return {kind: sum(f) / len(f) if f else math.nan for kind, f in scores.items()}

    def settings(self) -> dict[str, object]:
        return {"parser": "spacy-sm+rules" if self.parsed else "none"}


def scene_graph(caption: str) -> SceneGraph:
    """What an English caption says. Its `.tuples` are objects, attributes and relations."""
    if not isinstance(caption, str):
        raise TypeError(f"scene_graph takes one caption, not a {type(caption).__name__}.")
    check_lengths(Corpus((caption,), ((),)), str.split, "SPICE", MOST_WORDS)
    [parse] = parse_all([caption])
    return SceneGraph(tuples(parse, GRAPH_RULES))


def spice(
    candidates: Caption | Iterable[Caption],
    references: Caption | Iterable[Caption | Iterable[Caption]],
    *,
    compose: bool = True,
) -> Spice:
    """The mean F1 of the candidates' tuples against their references', from 0 to 1.

    Any text may be an English caption or a `SceneGraph`. Only captions need the parser.

    >>> spice(SceneGraph([("sofa", "red")]), SceneGraph([("couch", "blue")]))
    <SPICE 0.5000, 1 item>
    """
    if references is None:
        raise TypeError("SPICE compares each candidate with references, and none were given.")
    ours, theirs = paired(candidates, references, kinds=(str, SceneGraph))
    as_given = [(c, *group) for c, group in zip(ours, without_blanks(theirs), strict=True)]
    items = [tuple(map(_composed, item)) for item in as_given] if compose else as_given
    captions = _corpus(items, graph_as=lambda _: "")
    check_lengths(captions, str.split, "SPICE", MOST_WORDS)
    if captions.unspaced or is_foreign(list(chain(*captions.references))):
        raise ValueError(
            "The references do not look like English, and SPICE parses nothing else. Give a "
            "SceneGraph for each caption. If they are English, scene_graph(caption) makes one."
        )

    given = dict.fromkeys(caption for item in items for caption in item)
    graph_of: dict[Caption, SceneGraph] = {g: g for g in given if isinstance(g, SceneGraph)}
    texts = [caption for caption in given if isinstance(caption, str)]
    words: dict[Caption, Parse] = {}
    if texts:
        for text, parse in zip(texts, parse_all(texts), strict=True):
            graph_of[text], words[text] = SceneGraph(tuples(parse, GRAPH_RULES)), words_of(parse)
    graphs = tuple(tuple(graph_of[caption] for caption in item) for item in items)

    corpus = replace(_corpus(items, graph_as=_described), composed=items != as_given)
    rows = MeanF.rows(np.array([_scores(*_merged(*item)) for item in graphs]))
    empty = [i for i, (_, *group) in enumerate(graphs) if not any(g.tuples for g in group)]
    rows[empty] = 0
    problem = "has references in which no object was found, so it is left out."
    warn(doubt_about(corpus), about_items(problem, empty))
    parses = tuple(tuple(words.get(caption, ()) for caption in item) for item in items)
    return Spice(corpus, rows, graphs, parses, bool(texts))


def _composed(caption: Caption) -> Caption:
    return unicodedata.normalize("NFC", caption) if isinstance(caption, str) else caption


def _merged(candidate: SceneGraph, *references: SceneGraph) -> tuple[list[Merged], list[Merged]]:
    return merged([candidate.tuples]), merged(graph.tuples for graph in references)


def _scores(claims: list[Merged], facts: list[Merged]) -> tuple[float, float, float]:
    hits = len(matches(claims, facts))
    precision, recall = ratio(hits, len(claims)), ratio(hits, len(facts))
    return precision, recall, f_score(precision, recall)


def _corpus(items: Sequence[Sequence[Caption]], graph_as: Callable[[SceneGraph], str]) -> Corpus:
    texts = [tuple(c if isinstance(c, str) else graph_as(c) for c in item) for item in items]
    return Corpus(tuple(item[0] for item in texts), tuple(item[1:] for item in texts))


def _described(graph: SceneGraph) -> str:
    return "A scene graph: " + " ".join(f"({', '.join(fact)})" for fact in graph.in_order())
