"""Lesson 18's data, view, stepper and widget."""

import json
import re
from html import unescape

import mock_endpoint
import pytest

import nlgmetrics_lite as nlg
from material.pairs import fitting_strengths
from nlgmetrics_lite import show
from nlgmetrics_lite.course import judge_blind, load_llmbar, load_llmfao, stepper
from nlgmetrics_lite.course.datasets.downloads import fetch
from nlgmetrics_lite.course.datasets.preferences import PARTS, RUNS
from nlgmetrics_lite.course.widgets.choosing import CHOSEN
from notebooks import NOTEBOOKS, definitions


def text_of(markup):
    return unescape(re.sub("<[^>]*>", "", markup))


@pytest.mark.needs("llmbar")
def test_llmbars_published_accuracies_come_out_of_its_replies():
    """The verdicts are read again from the replies, and go through the lesson's own function."""
    accuracy = definitions(NOTEBOOKS["18_judges_in_pairs.ipynb"])["accuracy"]
    data = load_llmbar()
    for order, wins in [("forward", {"a": 1, "b": 0}), ("backward", {"a": 0, "b": 1})]:
        letters = data[f"{order}_reply"].str.findall(r"Output \(([ab])\)(?= is better|\W*$)")
        read = letters.str[-1].map(wins)
        assert read.equals(data[order])
    groups = data.groupby(["part", "judge"])
    assert len(groups) == 12
    for (part, judge), rows in groups:
        name = f"llmbar/Dataset/LLMBar/{PARTS[part]}/evaluators/{RUNS[judge]}/statistics.json"
        published = json.loads(fetch(name).read_bytes())
        found = 100 * accuracy(list(rows.itertuples()))
        assert found == pytest.approx(float(published["correct_average"].rstrip("%")), abs=1e-9)
        same = rows["forward"].fillna(-1) == rows["backward"].fillna(-1)
        assert published["equal"].startswith(f"{same.sum()} / {len(rows)} ")


@pytest.mark.needs("llmfao")
def test_llmfaos_voters_judged_the_same_pairs_in_the_same_order():
    columns = ["pair", "prompt", "first", "second", "first_length", "second_length"]
    crowd = load_llmfao()
    assert len(crowd) == 8931
    judged = set(crowd[columns].itertuples(index=False))
    assert len(judged) == 2139
    for judge in ("GPT-4", "GPT-3.5"):
        votes = load_llmfao(judge)
        assert set(votes[columns].itertuples(index=False)) == judged
        assert set(votes["win"]) == {0, 0.5, 1}


def test_an_unknown_voter_is_refused():
    with pytest.raises(ValueError, match="crowd"):
        load_llmfao("people")


@pytest.mark.needs("llmbar")
def test_the_labels_stay_hidden_until_every_pair_is_judged_and_are_never_stored():
    live = judge_blind()
    a, b, slider = live.children[0].children
    rows = load_llmbar().set_index(["part", "pair", "judge"])
    for place, key in enumerate(CHOSEN, start=1):
        row = rows.loc[(*key, "GPT-4, reasons first")]
        assert slider.value == place
        assert row["question"] in text_of(live.view.value)
        assert "GPT-4" not in live.view.value
        (a if row["label"] else b).click()
    slider.value = len(CHOSEN)
    a.click()  # Too late to change an answer.
    assert "right8 of 8" in text_of(live.view.value)
    assert row["forward_reply"] in text_of(live.view.value)
    assert row["question"] not in text_of(live._repr_mimebundle_()["text/html"])


def test_the_stepper_starts_and_ends_as_on_paper():
    found = [text_of(view.markup) for _, view in fitting_strengths("ant 3-2 bee, bee 6-1 cat")]
    assert "ant0.33332.501.20" in found[0]
    assert re.search(r"ant0\.56\d33\.001\.00bee0\.37", found[-1])


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ant 5-0 bee", "No ranking exists"),
        ("ant 1-1 bee, cat 1-1 dog", "never met"),
        ("ant 1-1 ant", "Type results"),
        ("ant 0-0 bee", "Type results"),
        ("a 1-1 b, c 1-1 d, e 1-1 f", "at most 5"),
    ],
)
def test_the_stepper_says_what_is_wrong(typed, said):
    assert said in stepper(fitting_strengths, results=typed).view.value


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
def test_the_view_shows_both_verdicts_and_keeps_text_as_text():
    with mock_endpoint.serve() as server:
        server.answer = lambda prompt: mock_endpoint.saying(
            "No idea." if "riddle" in prompt else "<script>x</script> [RESULT] A"
        )
        first = ["<script>y</script>", "a riddle", *(f"text {i}" for i in range(10))]
        result = nlg.judge_pairs(first, ["other"] * 12, model=nlg.Endpoint(server.url, "mock"))
    whole, one, missing = (show(result, item).markup for item in (None, 0, 1))
    assert "11 of 12. The orders disagree on 100%" in text_of(whole)
    assert "and 2 more" in whole
    assert "otherAA0.50" in text_of(one)
    assert text_of(one).count("<script>x</script> [RESULT] A") == 2
    assert "<script" not in whole + one
    assert "There is no score" in missing
