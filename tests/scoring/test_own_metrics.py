"""A learner's function, or scores from elsewhere, in every tool that takes a metric."""

import math
import pickle
import re
import warnings
from dataclasses import dataclass
from functools import partial

import pandas as pd
import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import browse, fool, playground, table

CANDIDATES = ["3 boats left at 9", "2 buses came", "it rained"]
SOURCES = ["3 boats left at 8", "2 buses came late", "it rained for 40 days"]
REFERENCES = ["3 boats left", "two buses came", "it rained"]


def kept(candidate, source):
    numbers = re.findall(r"\d+", source)
    return sum(number in candidate for number in numbers) / len(numbers) if numbers else 1


def length_ratio(candidate, references, unit="word"):
    size = len if unit == "letter" else lambda text: len(text.split())
    return size(candidate) / max(map(size, references))


def same_start(candidate, reference):
    return candidate.split()[0] == reference.split()[0]


@pytest.fixture
def outputs():
    return pd.DataFrame(
        {
            "system": ["new"] * 3 + ["old"] * 3,
            "item": [*"xyz", *"zyx"],
            "candidate": [*CANDIDATES, "wet day", "buses", "boats"],
            "references": [*REFERENCES, *REFERENCES[::-1]],
            "source": [*SOURCES, *SOURCES[::-1]],
            "COMET": [0.9, 0.8, 0.7, 0.1, 0.2, 0.6],
            "stars": [5, 4, 3, 1, 2, 2],
        }
    )


def scores_in(view):
    return re.findall(r'nlg-score">([^<]*)', view)


def test_a_function_of_the_source_needs_no_references():
    result = nlg.metric(kept)(CANDIDATES, sources=SOURCES)
    assert (list(result.per_item), result.score) == ([0.5, 1, 0], 0.5)
    assert result.signature.startswith("kept|nrefs:0|")
    assert result.item(1).corpus.sources == (SOURCES[1],)
    assert pickle.loads(pickle.dumps(result)).score == 0.5
    assert nlg.interval(result) == nlg.interval([0.5, 1, 0])


def test_settings_reach_the_function_and_the_signature():
    metric = nlg.metric(length_ratio)
    words, letters = metric("a b", ["a", "a b c d"]), metric("a b", "a b c d", unit="letter")
    assert (words.score, letters.score) == (2 / 4, 3 / 7)
    assert "|unit:word|" in words.signature
    assert "|unit:letter|" in letters.signature


def test_an_item_without_a_score_is_left_out_and_named():
    metric = nlg.metric(lambda candidate: len(candidate) or None)
    with pytest.warns(nlg.ScoreWarning, match="Item 1 has no score"):
        result = metric(["ab", "", "abcd"])
    assert result.score == 3
    assert math.isnan(result.per_item[1])


@pytest.mark.parametrize(
    ("function", "references", "message"),
    [
        (kept, REFERENCES, "Pass sources="),
        (length_ratio, None, "references, and none were given"),
        (same_start, [["a", "b"]] * 3, "Item 0 has 2 references"),
        (lambda candidate: 1 / candidate.count("3"), None, "Item 1 .* ZeroDivisionError"),
        (lambda candidate: "0.5", None, "Item 0 has the score '0.5'"),
        (lambda candidate: math.inf, None, "not one finite number"),
        (lambda candidate: None, None, "returns nothing"),
        (lambda hypothesis, gold: 1, None, "under those names"),
    ],
)
def test_a_fault_is_named(function, references, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nlg.metric(function)(CANDIDATES, references)


@pytest.mark.parametrize("wrap", [nlg.metric, lambda function: function])
def test_with_or_without_the_decorator_it_is_compared_probed_and_played_with(outputs, wrap):
    comparison = nlg.compare(outputs, [wrap(kept), wrap(same_start), wrap(length_ratio)])
    new = [results["new"].score for results in comparison.results.values()]
    assert new == pytest.approx([0.5, 2 / 3, (5 / 3 + 1 + 1) / 3])
    assert list(comparison.results) == ["kept", "same_start", "length_ratio"]

    assert "<b>0.67</b>" in fool(wrap(length_ratio)).markup  # The truncation has 6 words of 9.
    assert fool(wrap(kept)).markup.count("<b>1.00</b>") == 8

    live = playground(wrap(kept))
    live.source.value, live.candidate.value = "1 2 3 4", "<i>4"
    assert scores_in(live.view.value) == ["0.2500"]
    assert "<i>4" not in live.view.value
    assert live.references not in live.children

    live = playground(wrap(length_ratio), unit=["word", "letter"])
    live.candidate.value, live.references.value, live.knobs["unit"].value = "a", "a b c", "letter"
    assert scores_in(live.view.value) == ["0.2000"]
    assert live.source not in live.children


def test_a_function_of_candidates_is_given_them_all_and_keeps_its_corpus_score(outputs):
    def mine(candidates, references):
        return nlg.chrf(candidates, references, beta=1)

    results = nlg.compare(outputs, {"mine": mine, "same": partial(nlg.chrf, beta=1)}).results
    assert results["mine"]["new"].signature == results["same"]["new"].signature


def test_a_playground_shows_the_result_or_the_drawing_that_a_function_gives():
    live = playground(lambda candidate, references: nlg.chrf(candidate, references))
    assert live.view.value == playground(nlg.chrf).view.value
    assert "my own row" in playground(lambda candidate: table({"my own row": 1})).view.value


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda c, r: c == r, "under those names"),
        (lambda candidates, references: [1] * len(candidates), "must give a Result"),
        (lambda candidate, references: nlg.wer(candidate, references), "return .score"),
    ],
)
def test_a_function_that_could_mean_two_things_is_refused(outputs, function, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nlg.compare(outputs, {"mine": function})


def test_scores_from_elsewhere_follow_their_rows(outputs):
    for metrics in (["comet"], {"comet": "COMET"}, {"comet": outputs["COMET"].tolist()}):
        comparison = nlg.compare(outputs, metrics)
        assert list(comparison.results["comet"]["old"].per_item) == [0.6, 0.2, 0.1]
        assert "comet" not in comparison.ratings
    bare = nlg.compare(outputs[["system", "item", "COMET", "stars"]], "COMET")
    assert bare.ratings == ["stars"]
    assert list(bare.summary(intervals=False)["score"]) == pytest.approx([0.8, 0.3])
    with pytest.raises(ValueError, match="2 score.* for 6 row"):
        nlg.compare(outputs, {"short": [1, 2]})
    with pytest.raises(ValueError, match="order is in doubt"):
        nlg.compare(outputs[::-1], {"turned": outputs["COMET"]})


def test_two_nameless_tokenisers_are_different_settings():
    first = nlg.bleu(CANDIDATES, REFERENCES, tokenize=lambda text: text.split())
    second = nlg.bleu(CANDIDATES, REFERENCES, tokenize=lambda text: [*text])
    with pytest.raises(ValueError, match="settings differ"):
        nlg.paired_test(first, second)


def test_what_is_missing_is_said_before_any_metric_runs(outputs):
    calls = []
    first = nlg.metric(lambda candidate: calls.append(candidate) or 1)
    with pytest.raises(ValueError, match="bleu needs references"):
        nlg.compare(outputs.drop(columns="references"), [first, "bleu"])
    assert not calls


def test_an_item_is_called_by_its_name_and_other_text_is_left_alone(outputs):
    def fussy(candidate):
        warnings.warn("of another kind", DeprecationWarning, stacklevel=1)
        if candidate == "2 buses came":
            raise KeyError("item 7")
        return 1

    with (
        pytest.warns(DeprecationWarning, match="another kind"),
        pytest.raises(ValueError, match="fussy, new: Item y made fussy raise KeyError: 'item 7'"),
    ):
        nlg.compare(outputs, nlg.metric(fussy))


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")  # Of so few groups.
def test_all_pairs_and_groups():
    scores = {"a": [1.0] * 24, "b": [0.0] * 24, "c": [1.0] * 24}
    table = pd.DataFrame(
        {"system": system, "item": i, "doc": f"d{i // 12}", "x": x}
        for system, values in scores.items()
        for i, x in enumerate(values)
    )
    comparison = nlg.compare(table, "x")
    pairs = comparison.pairs(resamples=999).set_index(["first", "second"])
    assert dict(pairs["difference"]) == {("a", "b"): 1, ("a", "c"): 0, ("b", "c"): -1}
    assert list(pairs["p"]) == pytest.approx([0.003, 1, 0.003])  # Holm: three times 1/1000.
    # Two documents can be swapped in four ways, and two of them leave the gap as large.
    by_document = comparison.summary(baseline="b", groups="doc", resamples=4000)
    assert by_document["p"][0] == pytest.approx(2 * 0.5, abs=0.06)


def test_a_new_kind_of_result_is_shown_and_browsed():
    @dataclass(frozen=True, repr=False, eq=False)
    class Doubled(nlg.Result):
        name = "doubled"

        def formula(self, totals):
            return 2 * totals[0]

        def settings(self):
            return {}

    ours = nlg.metric(kept)(CANDIDATES, sources=SOURCES)
    result = Doubled(ours.corpus, ours.statistics)
    assert scores_in(nlg.show(result).markup) == ["3.0000"]
    assert SOURCES[1] in nlg.show(result, item=1).markup
    assert scores_in(browse({"mine": result}).view.value) == ["1.0000"]


def test_systems_are_correlated_by_the_scores_that_are_printed():
    """A short perfect segment raises the mean of sentence scores, but hardly the corpus score."""
    long = "a b c d e f g h i j k l m n o p q r s t"
    references = [long, "w x y z"]
    systems = {
        "best": [long, "no no no no"],
        "middle": [long[:29] + " 1 2 3 4 5", "w x y z"],
        "worst": [long[:19] + " 0 1 2 3 4 5 6 7 8 9", "w x y z"],
    }
    table = pd.DataFrame(
        {"system": name, "item": i, "candidate": texts[i], "references": references[i], "stars": -k}
        for k, (name, texts) in enumerate(systems.items())
        for i in (0, 1)
    )
    comparison = nlg.compare(table, "bleu")
    assert comparison.per_item().groupby("system")["bleu"].mean().idxmin() == "best"
    assert comparison.correlations(level="system", resamples=10)["spearman"].item() == 1
