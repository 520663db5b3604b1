"""SPICE against hand calculation, people's scene graphs and people's ratings."""

import math
import pickle
import sys
from itertools import permutations

import numpy as np
import pytest
from factual import load_factual
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau

import nlgmetrics_lite as nlg
from nlgmetrics_lite import SceneGraph
from nlgmetrics_lite.course import browse, synsets
from nlgmetrics_lite.course.datasets.flickr8k import load_flickr8k
from nlgmetrics_lite.errors import Unavailable
from nlgmetrics_lite.formulas.spice import spice
from nlgmetrics_lite.models.parser import load_parser
from nlgmetrics_lite.scoring import spice as module
from nlgmetrics_lite.scoring.concepts import matches


def test_merging_matching_and_sub_scores_by_hand():
    candidate = SceneGraph([("couch", "grey"), ("cat", "two"), ("cat", "on", "couch")])
    references = [
        SceneGraph([("sofa", "gray"), ("cat", "on", "sofa")]),
        SceneGraph([("couch", "grey"), ("couch", "old"), ("lamp",)]),
    ]
    result = nlg.spice(candidate, references)  # Merged: 3 objects, 2 attributes, 1 relation.
    assert (result.precision, result.recall, result.score) == pytest.approx((4 / 5, 4 / 6, 8 / 11))
    wanted = {"object": 0.8, "attribute": 0.5, "relation": 1, "colour": 1, "count": math.nan}
    assert result.sub_scores == pytest.approx(wanted, nan_ok=True)


def test_a_reference_tuple_matches_once():
    result = nlg.spice(SceneGraph([("railcar",), ("automobile",)]), SceneGraph([("car",)]))
    assert (result.precision, result.recall) == (0.5, 1)


def test_matching_makes_way():
    ours, theirs = ([(frozenset(words),) for words in side] for side in (["xy", "x"], ["x", "y"]))
    assert matches(ours, theirs) == {0: 1, 1: 0}


def test_a_word_that_is_alike_to_two_others_joins_them_in_any_order():
    for words in permutations(["railcar", "car", "automobile"]):
        references = [SceneGraph([(word,)]) for word in words]
        assert nlg.spice(SceneGraph([("automobile",)]), references).score == 1


def test_a_result_from_graphs_gets_every_tool():
    dog, cat = SceneGraph([("dog", "small")]), SceneGraph([("cat",)])
    first = pickle.loads(pickle.dumps(nlg.spice([dog, cat, cat, cat], [dog, dog, cat, cat])))
    second = nlg.spice([cat] * 4, [dog, dog, cat, cat])
    assert first.per_item.tolist() == [1, 0, 1, 1]
    assert tuple(nlg.interval(first))[-1] == 1
    assert nlg.paired_test(first, second).difference == 0.25
    with pytest.raises(ValueError, match="same references"):
        nlg.paired_test(first, nlg.spice([cat] * 4, [cat] * 4))
    assert "P = 0/1, R = 0/2" in nlg.show(first, item=1).markup
    assert "(dog, small)" in browse({"first": first}).view.value


def test_references_with_no_object_are_left_out():
    dog = SceneGraph([("dog",)])
    with pytest.warns(nlg.ScoreWarning, match="no object") as caught:
        assert nlg.spice([dog, dog], [dog, SceneGraph()]).score == 1
    assert caught[0].message.item == 1


@pytest.mark.needs("parser")
def test_accents_are_composed():
    pair = "A man in a cafe\u0301.", "A man in a café."
    assert nlg.spice(*pair, compose=False).score < nlg.spice(*pair).score == 1


@pytest.mark.parametrize("caption", ["Ein Hund läuft über die Wiese.", "一只狗在草地上跑"])
def test_other_languages_are_refused(caption):
    with pytest.raises(ValueError, match="do not look like English"):
        nlg.spice(caption, caption)


word = st.sampled_from("car railcar automobile dog on".split())
graphs = st.lists(st.lists(word, min_size=1, max_size=3), min_size=1, max_size=5).map(SceneGraph)


@given(graphs, st.lists(graphs, min_size=1, max_size=3))
def test_scores_stay_in_range_whatever_the_references_order(candidate, references):
    score = nlg.spice(candidate, references).score
    assert 0 <= score <= 1
    assert nlg.spice(candidate, references[::-1]).score == score
    assert nlg.spice(candidate, candidate).score == 1


paired_word = st.sampled_from("sofa couch small little with".split())  # No word has two synonyms.
simple = st.lists(st.lists(paired_word, min_size=1, max_size=3), min_size=1).map(SceneGraph)


@given(simple, st.lists(simple, min_size=1, max_size=3))
def test_the_formula_equals_the_package_where_order_cannot_matter(candidate, references):
    plain = spice(candidate.tuples, [graph.tuples for graph in references], synsets)
    assert nlg.spice(candidate, references).score == pytest.approx(plain)


@pytest.mark.parametrize("tuples", [["dog"], [()], [("a", "b", "c", "d")], [("dog", 2)], "dog"])
def test_a_bad_tuple_is_named(tuples):
    with pytest.raises(ValueError, match="one, two or three words"):
        SceneGraph(tuples)


def test_without_spacy_graphs_still_score(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    load_parser.cache_clear()
    graph = SceneGraph([("dog", "small")])
    assert "nlg-score" in nlg.show(nlg.spice([graph], [[graph]])).markup
    with pytest.raises(Unavailable, match="python start.py models"):
        nlg.spice("a dog", graph)
    with pytest.raises(ValueError, match="300 tokens"):
        nlg.spice("dog " * 301, graph)
    large = SceneGraph([(f"thing{i}",) for i in range(1000)])  # The limit is for text alone.
    assert nlg.spice(large, large).score == 1


@pytest.mark.needs("parser")
@pytest.mark.parametrize(
    ("caption", "facts"),
    [
        ("A man picks up a ball.", "man,pick up,ball"),
        ("a cat sitting on top of a car", "cat,sit on top of,car"),
        ("a lamp next to a bed", "lamp,next to,bed"),
        ("The sky is blue and clear.", "sky,blue; sky,clear"),
        ("A cat is under the table.", "cat,under,table"),
        ("A boy and a girl are holding a kite.", "boy,hold,kite; girl,hold,kite"),
        ("the dog's tail", "dog,have,tail"),
        ("A cart is pulled by a horse.", "horse,pull,cart"),
        ("a fire engine by a brick wall", "fire engine,by,wall; wall,brick"),
        ("Two dogs are running.", "dog,two; dog,run"),
        ("A group of children are eating pizza.", "child,eat,pizza"),
        ("A woman holds her baby.", "woman,hold,baby; woman,have,baby"),
        ("a man who wears a hat", "man,wear,hat"),
        ("", ""),
    ],
)
def test_each_rule(caption, facts):
    wanted = SceneGraph(fact.split(",") for fact in facts.split("; ") if fact)
    assert nlg.scene_graph(caption) == wanted


@pytest.mark.needs("parser")
def test_each_distinct_caption_is_parsed_once_in_one_batch(monkeypatch):
    calls, parse_all = [], module.parse_all
    monkeypatch.setattr(module, "parse_all", lambda texts: calls.append(texts) or parse_all(texts))
    nlg.spice(["a dog", "a cat"], [["a dog", "a cat"], ["a cat"]])
    assert calls == [["a dog", "a cat"]]


@pytest.mark.needs("parser")
def test_a_caption_that_reads_like_a_graph_is_a_caption():
    graph = SceneGraph([("dog", "chase", "cat")])
    for text in (repr(graph), nlg.spice(graph, graph).corpus.candidates[0]):
        assert nlg.scene_graph(text) != graph
        scores = nlg.spice([text, graph], [graph, graph]).per_item.tolist()
        assert scores == [nlg.spice(nlg.scene_graph(text), graph).score, 1]


@pytest.mark.needs("parser")
def test_the_view_needs_no_parser(monkeypatch):
    result = pickle.loads(pickle.dumps(nlg.spice(["a cat", "a small dog"], ["a dog"] * 2)))
    monkeypatch.setitem(sys.modules, "spacy", None)
    load_parser.cache_clear()
    markup = nlg.show(result, item=1).markup
    assert "small: amod of dog" in markup
    assert "a: det of dog; dog: ROOT of dog" in markup  # The reference's parse.


@pytest.mark.exhaustive
@pytest.mark.needs("parser", "factual")
def test_tuples_against_factual():
    result = nlg.spice(*load_factual("dev"))
    print(result)
    assert result.score >= 0.79


@pytest.mark.exhaustive
@pytest.mark.needs("parser", "factual")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_agreement_with_the_flickr8k_experts():
    data = load_flickr8k()
    scores = nlg.spice(data.candidates, data.references).per_item
    tau = kendalltau(np.repeat(scores, 3), np.ravel(data.ratings), variant="c").statistic
    print(f"tau-c {tau:.4f}")
    assert tau >= 0.44
