"""Asking an endpoint: its settings, its failures and its probabilities."""

import _thread
import math
import threading
import time

import pytest
from mock_endpoint import KEY, failing, judged, saying
from mock_endpoint import kind_fixture as kind_fixture
from mock_endpoint import server_fixture as server_fixture

import nlgmetrics_lite as nlg
from nlgmetrics_lite.errors import Unavailable
from nlgmetrics_lite.scoring.registry import metric_named


@pytest.mark.parametrize(
    ("status", "message", "requests"),
    [(401, "refused the key", 1), (429, "429", 2), (500, "500", 2)],
)
def test_a_failure_stops_the_run_and_loses_nothing(
    kind, server, tmp_path, status, message, requests
):
    failure, path = (status, {"error": {"message": f"bad {KEY}"}}), tmp_path / "v.jsonl"
    server.answer = lambda prompt: (
        failure if "number 2" in prompt else kind.answer(prompt, f"{KEY} ")
    )
    with pytest.raises(Unavailable, match=message) as caught:
        kind.judged(server, path, {"key_variable": "JUDGE_KEY"})
    assert server.keys == [f"Bearer {KEY}"] * (2 * kind.orders + requests)
    assert KEY not in str(caught.value) + path.read_text(encoding="utf-8")
    server.answer = kind.answer
    assert kind.judged(server, path).score == kind.score
    assert len(server.prompts) == requests + 6 * kind.orders


def test_a_passing_failure_is_retried(kind, server):
    server.answer = lambda prompt: (429, {}) if len(server.prompts) == 1 else kind.answer(prompt)
    assert kind.judged(server).missing == 0


def test_a_time_out(kind, server):
    server.answer = lambda prompt: time.sleep(1) or saying("late")
    with pytest.raises(Unavailable, match="timed out"):
        kind.judged(server, options={"timeout": 0.1, "retries": 0})


def test_no_key_is_sent_unless_it_is_named(kind, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    kind.judged(server)
    assert set(server.keys) == {"Bearer none"}
    with pytest.raises(ValueError, match="name of an environment variable") as caught:
        nlg.Endpoint(server.url, "mock", key_variable=KEY)
    assert KEY not in str(caught.value)


def test_concurrency_is_used_and_limited(kind, server):
    together, under_way, most = threading.Barrier(2, timeout=30), [], []

    def answer(prompt):
        under_way.append(prompt)
        most.append(len(under_way))
        together.wait()
        under_way.remove(prompt)
        return kind.answer(prompt)

    server.answer = answer
    kind.judged(server, options={"concurrency": 2})
    assert max(most) == 2


def test_the_expected_score_from_an_endpoints_probabilities(server):
    rivals = [
        {"token": t, "logprob": math.log(p)} for t, p in [(" 4", 0.6), ("3", 0.2), ("A", 0.1)]
    ]
    tokens = [{"token": t, "logprob": 0, "top_logprobs": rivals} for t in ("[RES", "ULT]", " 4")]
    server.answer = lambda prompt: saying("[RESULT] 4", logprobs={"content": tokens})
    assert judged(server, expected=True).score == pytest.approx((4 * 0.6 + 3 * 0.2) / 0.8)


def with_probabilities(*pieces, **more):
    """Where it writes 4, its rival is 3, at 1 in 4. It is sure of every other token."""
    tokens = []
    for piece in pieces:
        rivals = {piece: 0.75, "3": 0.25} if piece.strip() == "4" else {piece: 1}
        top = [{"token": token, "logprob": math.log(p)} for token, p in rivals.items()]
        tokens.append({"token": piece, "top_logprobs": top})
    return saying("".join(pieces), logprobs={"content": tokens}, **more)


@pytest.mark.parametrize(
    "answer",
    [
        with_probabilities("4"),
        with_probabilities("[RESULT]", " ", "4", "/", "5"),
        with_probabilities("[RESULT]", " 4", finish_reason="length"),
        with_probabilities("<think>[RESULT]", " 5", "</think>", "Score:", " 4"),
        with_probabilities('{"errors":', " 1", ', "score":', " 4", "}"),
    ],
)
def test_the_probabilities_are_those_at_the_verdict(server, answer):
    server.answer = lambda prompt: answer
    assert judged(server, expected=True).score == pytest.approx(3.75)


def test_a_server_without_probabilities_is_asked_once(kind, server, tmp_path):
    with pytest.raises(Unavailable, match="no probabilities"):
        kind.judged(server, tmp_path / "v", {"concurrency": 4}, expected=True)
    assert (len(server.prompts), (tmp_path / "v").read_bytes()) == (1, b"")


def test_content_in_parts_is_read(server):
    parts = [{"type": "text", "text": "[RESULT] 2"}, {"type": "thinking", "text": "[RESULT] 5"}]
    server.answer = lambda prompt: saying(parts)
    reply = judged(server).replies[0]
    assert (reply.text, reply.probabilities) == ("[RESULT] 2", None)


@pytest.mark.parametrize("item", [0, 5])
@pytest.mark.parametrize(
    "rejection",
    [
        *(failing(status, "It was flagged.") for status in (200, 400, 403, 413)),
        saying("[RESULT] 1", finish_reason="error", error={"message": "It was flagged."}),
    ],
)
def test_one_rejected_item_is_missing_and_is_not_stored(kind, server, tmp_path, rejection, item):
    server.answer = lambda prompt: rejection if f"number {item}" in prompt else kind.answer(prompt)
    for requests in (6 * kind.orders, 7 * kind.orders):
        with pytest.warns(nlg.ScoreWarning, match="It was flagged") as caught:
            result = kind.judged(server, tmp_path / "v")
        assert (caught[0].message.item, result.score, len(server.prompts)) == (
            item,
            kind.score,
            requests,
        )
    server.answer = kind.answer
    assert kind.judged(server, tmp_path / "v").missing == 0


def test_rejected_items_at_the_start_do_not_stop_the_run(kind, server):
    server.answer = lambda prompt: failing(400, "No.") if "rude" in prompt else kind.answer(prompt)
    candidates = [f"rude {i}" for i in range(8)] + [f"kind {i}" for i in range(22)]
    with pytest.warns(nlg.ScoreWarning, match="8 of 30"):
        assert kind.judged(server, candidates=candidates).score == kind.score


@pytest.mark.parametrize(
    ("failure", "requests"),
    [
        (failing(400, "Its own words."), 5),
        (failing(200, "Its own words."), 5),
        (failing(400, "Its own words.", param="max_tokens"), 1),
        (failing(200, "Its own words.", code=402), 1),
        (failing(403, "Its own words."), 1),
        (failing(429, "Its own words.", code="insufficient_quota"), 2),
        ((200, {"detail": "Its own words."}), 1),
        ((200, "Its own words."), 1),
    ],
)
def test_a_fault_in_every_request_stops_the_run_early(kind, server, tmp_path, failure, requests):
    server.answer = lambda prompt: failure
    with pytest.raises(Unavailable, match="Its own words"):
        kind.judged(server, tmp_path / "v", candidates=[f"text {i}" for i in range(40)])
    assert (len(server.prompts), (tmp_path / "v").read_bytes()) == (requests, b"")


def test_no_request_is_tried_again_after_an_interruption(kind, server):
    over = threading.Event()

    def answer(prompt):
        _thread.interrupt_main()
        over.wait(60)
        return failing(500, "Try again.")

    server.answer, before = answer, set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        kind.judged(server, options={"retries": 3})
    over.set()
    for thread in set(threading.enumerate()) - before:
        if thread.name.endswith("(work)"):
            thread.join(60)
    assert len(server.prompts) == 1


@pytest.mark.parametrize(("words", "read"), [(5000, 3000), (3500, 4096), (1500, 2047)])
def test_a_prompt_that_the_server_cut_is_warned_of(kind, server, tmp_path, words, read):
    def answer(prompt):
        usage = {"prompt_tokens": read if "tide" in prompt else 300}
        return 200, {**kind.answer(prompt)[1], "usage": usage}

    server.answer = answer
    sources = ["Short.", "tide " * words, *["Short."] * 4]
    for _ in range(2):
        with pytest.warns(nlg.ScoreWarning, match="start may have been cut") as caught:
            kind.judged(server, tmp_path / "v", sources=sources)
        assert caught[0].message.item == 1


def test_openais_variables_are_not_sent(kind, server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "private")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: private")
    kind.judged(server)
    assert "private" not in str(server.headers[0])


def test_a_short_key_leaves_the_reply_whole(server, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", "4")
    assert judged(server, options={"key_variable": "JUDGE_KEY"}).score == 4


def test_every_setting_can_be_named(kind, server):
    named = f"{kind.name}:model=mock,url={server.url},timeout=9.5,retries=0,concurrency=1"
    metric_named(f"{named},max_completion_tokens=900,temperature=none")("A cat.", "A dog.")
    metric_named(f"{named},max_tokens=None,temperature=0.5")("A cat.", "A dog.")
    sent = [{k: v for k, v in request.items() if k != "messages"} for request in server.requests]
    assert sent[:: kind.orders] == [
        {"model": "mock", "max_completion_tokens": 900},
        {"model": "mock", "temperature": 0.5},
    ]


@pytest.mark.parametrize("setting", ["max_tokens=many", "temperature=hot", "concurrency=0"])
def test_a_bad_setting_is_refused_before_any_request(kind, server, setting):
    with pytest.raises(ValueError, match=setting.partition("=")[0]):
        metric_named(f"{kind.name}:model=mock,url={server.url},{setting}")("A cat.", "A dog.")
    assert server.prompts == []
