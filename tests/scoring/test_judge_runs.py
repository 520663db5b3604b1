"""A run that fails halfway, with no verdict file: no reply is lost, or paid for twice."""

import _thread
import json
from collections import Counter

import pandas as pd
import pytest
from mock_endpoint import CANDIDATES, REFERENCES, failing, judged, saying
from mock_endpoint import kind_fixture as kind_fixture
from mock_endpoint import server_fixture as server_fixture

import nlgmetrics_lite as nlg
from nlgmetrics_lite.cli import main
from nlgmetrics_lite.errors import Unavailable

pytestmark = pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
MANY = [f"text number {i}." for i in range(60)]
SYSTEMS = {name: [f"{name} text number {i}." for i in range(4)] for name in ("one", "two", "six")}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failing_after(server, replies, failure):
    """It gives the count of the replies to each prompt. A failure of None is Ctrl-C."""
    paid = Counter()

    def answer(prompt):
        if paid.total() < replies or not server.is_failing:
            paid[prompt] += 1
            return saying("[RESULT] 4")
        if failure is None:
            server.is_failing = False
            _thread.interrupt_main()
            return failing(429, "Wait.", retryDelay="200s")
        return failure

    server.answer, server.is_failing = answer, True
    return paid


@pytest.mark.parametrize("failure", [failing(500, "Oops."), (None, None)])
@pytest.mark.parametrize("concurrency", [1, 4])
def test_an_item_that_always_fails_is_missing_with_the_reason(kind, server, failure, concurrency):
    server.answer = lambda prompt: failure if "number 20." in prompt else kind.answer(prompt)
    result = kind.judged(server, None, {"concurrency": concurrency, "retries": 0}, MANY[:25])
    assert (result.score, result.missing) == (kind.score, 1)
    assert ("Oops" if failure[0] else "no reply") in result.reasons[20]


def test_many_neighbours_that_always_fail_stop_no_run(server):
    server.answer = lambda prompt: failing(500, "Oops.") if "bad" in prompt else saying("4")
    texts = MANY[:10] + [f"bad {i}" for i in range(15)] + MANY[10:]
    for _ in range(2):
        assert judged(server, "v", {"retries": 0}, texts).missing == 15


@pytest.mark.parametrize(
    "failure", [failing(401, "Gone."), failing(429, "Gone."), failing(503, "Gone.")]
)
def test_what_arrived_is_returned_and_is_not_asked_for_again(server, tmp_path, failure):
    paid = failing_after(server, 19, failure)
    with pytest.warns(nlg.ScoreWarning, match="Gone.*41 of 60"):
        assert judged(server, candidates=MANY).per_item[:19].tolist() == [4] * 19
    assert len(server.prompts) <= 19 + 2 * 10
    assert list(tmp_path.iterdir()) == []
    server.is_failing = False
    assert judged(server, "v", candidates=MANY).missing == 0
    assert (set(paid.values()), len((tmp_path / "v").read_bytes().splitlines())) == ({1}, 60)


def test_a_key_that_is_still_wrong_stops_the_next_run_and_loses_nothing(server):
    paid = failing_after(server, 3, failing(401, "Gone."))
    assert judged(server).missing == 3
    with pytest.raises(Unavailable, match="refused the key"):
        judged(server)
    server.is_failing = False
    assert (judged(server).missing, paid.total()) == (0, 6)


def test_a_run_that_ended_is_not_remembered(server):
    """Whoever repeats a run wants to know whether the judge repeats itself."""
    server.answer = lambda prompt: saying("Hmm." if "number 0" in prompt else "4")
    assert judged(server).score == 4
    server.answer = lambda prompt: saying("2")
    assert judged(server).score == 2


def test_ctrl_c_stops_a_call_and_the_next_goes_on_from_there(server):
    paid = failing_after(server, 3, None)
    with pytest.raises(KeyboardInterrupt):
        judged(server)
    judged(server, candidates=["Another text."])
    assert (judged(server).missing, paid.total()) == (0, 7)


def outputs(systems=SYSTEMS):
    rows = [(name, i, text) for name in systems for i, text in enumerate(systems[name])]
    table = pd.DataFrame(rows, columns=["system", "item", "candidate"])
    return table.assign(references=REFERENCES[0])


def named(server):
    return f"judge:model=mock,url={server.url},concurrency=1"


@pytest.mark.parametrize("replies", [4, 6])
@pytest.mark.parametrize("failure", [failing(401, "Gone."), None])
def test_a_comparison_goes_on_from_where_it_stopped(server, failure, replies):
    paid = failing_after(server, replies, failure)
    if failure:
        [results] = nlg.compare(outputs(), named(server)).results.values()
        assert [results[name].missing for name in SYSTEMS] == [0, 8 - replies, 4]
    else:
        with pytest.raises(KeyboardInterrupt):
            nlg.compare(outputs(), named(server))
    assert len(server.prompts) == replies + 1
    server.is_failing = False
    assert nlg.compare(outputs(), named(server)).summary()["score"].tolist() == [4] * 3
    assert paid.total() == 12


@pytest.mark.parametrize(("temperature", "requests"), [(0, 6), (1, 12)])
def test_two_systems_same_text_is_asked_once_unless_replies_are_random(
    server, temperature, requests
):
    same = outputs({"one": CANDIDATES, "two": CANDIDATES})
    nlg.compare(same, f"{named(server)},temperature={temperature}")
    assert len(server.prompts) == requests


def test_one_system_whose_texts_are_all_rejected_stops_no_comparison(server):
    server.answer = lambda prompt: failing(400, "No.") if "two text" in prompt else saying("4")
    [results] = nlg.compare(outputs(), named(server)).results.values()
    assert [results[name].missing for name in SYSTEMS] == [0, 4, 0]


def test_a_criterions_needs_are_checked_before_another_is_paid_for(server):
    metrics = [f"{named(server)},criterion={name}" for name in ("fluency", "consistency")]
    with pytest.raises(ValueError, match="needs a source"):
        nlg.compare(outputs().drop(columns="references"), metrics)
    assert server.prompts == []


@pytest.mark.parametrize("more", [[], ["--intervals", "--all-pairs"]])
@pytest.mark.parametrize(("failure", "status"), [(failing(401, "Gone."), 2), (None, 130)])
def test_the_command_reports_what_arrived_and_then_fails(
    server, tmp_path, capsys, failure, status, more
):
    failing_after(server, 6, failure)
    outputs().to_csv("all.csv", index=False)
    arguments = ["score", "all.csv", "-m", named(server), "--json", "--per-item", "items.csv"]
    assert main(arguments + more) == status
    assert [row["score"] for row in json.loads(capsys.readouterr().out)["scores"]] == [4, 4, None]
    assert pd.read_csv("items.csv")[named(server)].count() == 6
    assert {path.name for path in tmp_path.iterdir()} == {"all.csv", "items.csv"}
