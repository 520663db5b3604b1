"""SPICE (Anderson et al., 2016), step by step as in lesson 7: the F1 of two scene graphs' tuples.

The way from a caption to its graph is in spice_rules.py. `synsets` is the dictionary of synonyms.

Here, if a tuple is alike to two others, the first is taken. In `nlg.spice` the order never matters:
its merging keeps all the synonyms, and its matching tries every partner.
"""

from collections.abc import Callable

Fact = tuple[str, ...]  # (object,), (object, attribute) or (object, relation, object).
Graph = set[Fact]
Synsets = Callable[[str], frozenset[str]]


def graph_score(hits: int, candidate_size: int, reference_size: int) -> float:
    """F1, from the number of matches and each graph's number of tuples.

    >>> graph_score(3, 6, 6)
    0.5
    """
    if hits == 0:
        return 0.0
    precision = hits / candidate_size
    recall = hits / reference_size
    return 2 * precision * recall / (precision + recall)


def alike(a: Fact, b: Fact, synsets: Synsets) -> bool:
    """Whether, in each position, the two words are equal or share a synset."""
    if len(a) != len(b):
        return False
    for x, y in zip(a, b, strict=True):
        shared = synsets(x) & synsets(y)
        if x != y and len(shared) == 0:
            return False
    return True


def matches(candidate: Graph, reference: Graph, synsets: Synsets) -> int:
    """The number of hits. A reference tuple that is matched cannot be used again."""
    unused = sorted(reference)
    for claim in sorted(candidate):
        for fact in unused:
            if alike(claim, fact, synsets):
                unused.remove(fact)
                break
    return len(reference) - len(unused)


def merged(graphs: list[Graph], synsets: Synsets) -> Graph:
    """One graph from several. A claim that is made twice counts once, even with synonyms."""
    facts: Graph = set()
    for graph in graphs:
        for fact in sorted(graph):
            is_known = matches({fact}, facts, synsets) > 0
            if not is_known:
                facts.add(fact)
    return facts


def spice(candidate: Graph, references: list[Graph], synsets: Synsets) -> float:
    """The F1 of the candidate's tuples against those of the merged references.

    >>> from nlgmetrics_lite.course import synsets
    >>> references = [{("dog",), ("dog", "small")}, {("dog",), ("dog", "brown")}]
    >>> spice({("dog",), ("dog", "little")}, references, synsets)  # P = 2/2 and R = 2/3.
    0.8
    """
    claims = merged([candidate], synsets)  # The candidate may also say one thing twice.
    facts = merged(references, synsets)
    return graph_score(matches(claims, facts, synsets), len(claims), len(facts))
