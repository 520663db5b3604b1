"""Asking an endpoint: its settings, its failures and its probabilities."""

import _thread
import math
import socket
import threading
import time

import pytest
from mock_endpoint import CANDIDATES, KEY, REFERENCES, failing, judged, saying
from mock_endpoint import kind_fixture as kind_fixture
from mock_endpoint import server_fixture as server_fixture

import nlgmetrics_lite as nlg
from nlgmetrics_lite.errors import Unavailable
from nlgmetrics_lite.scoring.registry import metric_named


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (failing(401, f"bad {KEY}"), "refused the key"),
        (failing(429, "Pay.", code="insufficient_quota"), "no quota"),
        (failing(429, "Tomorrow.", details=[{"retryDelay": "50000s"}]), "no quota"),
    ],
)
def test_a_failure_stops_the_run_and_loses_nothing(kind, server, tmp_path, failure, message):
    path = tmp_path / "v.jsonl"
    server.answer = lambda prompt: (
        failure if "number 2" in prompt else kind.answer(prompt, f"{KEY} ")
    )
    with pytest.raises(Unavailable, match=message) as caught:
        kind.judged(server, path, {"key_variable": "JUDGE_KEY"})
    assert server.keys == [f"Bearer {KEY}"] * (2 * kind.orders + 1)
    assert KEY not in str(caught.value) + path.read_text(encoding="utf-8")
    server.answer = kind.answer
    assert kind.judged(server, path).score == kind.score
    assert len(server.prompts) == 1 + 6 * kind.orders


@pytest.mark.parametrize(
    "failure",
    [
        (429, {}),
        (503, "<html>Busy</html>"),
        failing(200, "Slow down.", code=429),
        failing(200, "The provider is down.", code=502),
        saying("[RESULT] 1", finish_reason="error", error={"code": 502}),
    ],
)
def test_a_passing_failure_is_retried(kind, server, failure):
    server.answer = lambda prompt: failure if len(server.prompts) == 1 else kind.answer(prompt)
    assert kind.judged(server).score == kind.score
    assert len(server.prompts) == 6 * kind.orders + 1


def test_a_wait_that_is_asked_for_in_the_body_is_kept(server, monkeypatch):
    waits, wait = [], threading.Event.wait

    def recorded(event, timeout=None):
        return wait(event) if timeout is None else waits.append(timeout)

    monkeypatch.setattr(threading.Event, "wait", recorded)
    limit = 429, [{"error": {"code": 429, "details": [{"retryDelay": "37s"}]}}]
    server.answer = lambda prompt: limit if len(server.prompts) == 1 else saying("4")
    assert (judged(server).missing, waits) == (0, [37])


def test_a_wrong_address_stops_at_once():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        model = nlg.Endpoint(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1", "mock")
        with pytest.raises(Unavailable, match="cannot be reached"):
            nlg.judge(CANDIDATES, REFERENCES, model=model)


def test_a_time_out(kind, server):
    server.answer = lambda prompt: time.sleep(1) or saying("late")
    with pytest.raises(Unavailable, match="timed out"):
        kind.judged(server, candidates=["A cat."], options={"timeout": 0.1, "retries": 0})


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


def with_probabilities(*pieces, text=None, **more):
    """Where it writes 4, its rival is 3, at 1 in 4. It is sure of every other token."""
    tokens = []
    for piece in pieces:
        rivals = {piece: 0.75, "3": 0.25} if piece.strip(" Ġ") == "4" else {piece: 1}
        top = [{"token": token, "logprob": math.log(p)} for token, p in rivals.items()]
        tokens.append({"token": piece, "top_logprobs": top})
    return saying(text or "".join(pieces), logprobs={"content": tokens}, **more)


@pytest.mark.parametrize(
    "answer",
    [
        with_probabilities("4"),
        with_probabilities("4", "<|im_end|>", text="4"),
        with_probabilities("[RESULT]", " 4", "<｜end▁of▁sentence｜>", text="[RESULT] 4"),
        with_probabilities("[RESULT]", "Ġ4", "</s>", text="[RESULT] 4"),
        with_probabilities("Maybe", " 5", " or 4.", "4", "<0x04>", text="4"),
        with_probabilities("[RESULT]", " 4", ". It has 14 words."),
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


def test_one_reply_without_probabilities_is_only_missing(server):
    server.answer = lambda prompt: saying("4") if "number 3" in prompt else with_probabilities("4")
    with pytest.warns(nlg.ScoreWarning, match="Item 3 .*no probabilities"):
        assert judged(server, expected=True).score == pytest.approx(3.75)


def test_azures_address_and_its_five_rivals(server):
    def answer(prompt):
        if server.requests[-1]["top_logprobs"] > 5:
            return failing(400, "It must be at most 5.", param="top_logprobs")
        return with_probabilities("4")

    server.answer, url = answer, f"{server.url}/deployments/d?api-version=2024-10-21"
    judge = metric_named(f"judge:model=d,url={url},key_variable=JUDGE_KEY,expected=true")
    assert judge(CANDIDATES, REFERENCES).score == pytest.approx(3.75)
    assert server.paths == ["/v1/deployments/d/chat/completions?api-version=2024-10-21"] * 7
    assert server.headers[0]["api-key"] == KEY
    with pytest.raises(ValueError, match="key_variable"):
        nlg.Endpoint(f"{url}&key=secret", "d")


@pytest.mark.parametrize("knows", ["max_tokens", "max_completion_tokens"])
def test_a_cap_reaches_a_server_that_knows_only_one_of_its_names(server, knows):
    def answer(prompt):
        request = server.requests[-1]
        if knows != "max_tokens" and "max_tokens" in request:
            return failing(400, "Unsupported parameter.", param="max_tokens")
        return saying("4" if request.get(knows) == 50 else "1")

    server.answer = answer
    assert judged(server, options={"max_completion_tokens": 50}).score == 4
    assert len(server.requests) == (6 if knows == "max_tokens" else 7)


def test_content_in_parts_is_read(server):
    parts = [{"type": "text", "text": "[RESULT] 2"}, {"type": "thinking", "text": "[RESULT] 5"}]
    server.answer = lambda prompt: saying(parts)
    reply = judged(server).replies[0]
    assert (reply.text, reply.probabilities) == ("[RESULT] 2", None)


@pytest.mark.parametrize("item", [0, 5])
@pytest.mark.parametrize(
    "rejection",
    [
        *(failing(status, "It was flagged.") for status in (200, 400, 403, 413, 429, 500)),
        failing(200, "It was flagged.", code=502),
        failing(400, "It was flagged. 'max_tokens' is too large.", param="max_tokens"),
        (400, [{"error": {"message": "It was flagged."}}]),
        (400, {"object": "error", "message": "It was flagged."}),
        (200, "It was flagged."),
        saying("[RESULT] 1", finish_reason="error", error={"message": "It was flagged."}),
    ],
)
def test_one_rejected_item_is_missing_and_is_not_stored(kind, server, tmp_path, rejection, item):
    server.answer = lambda prompt: rejection if f"number {item}" in prompt else kind.answer(prompt)
    for requests in (6 * kind.orders, 7 * kind.orders):
        with pytest.warns(nlg.ScoreWarning, match="It was flagged") as caught:
            result = kind.judged(server, tmp_path / "v", {"retries": 0})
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
        (failing(400, "Its own words.", param="max_tokens"), 5),
        (failing(200, "Its own words.", code=402), 10),
        (failing(401, "Its own words."), 1),
        (failing(404, "Its own words."), 5),
        (failing(403, "Its own words."), 5),
        (failing(500, "Its own words."), 10),
        ((200, {"detail": "Its own words."}), 5),
        ((200, "Its own words."), 5),
    ],
)
def test_a_fault_in_every_request_stops_the_run_early(kind, server, tmp_path, failure, requests):
    server.answer = lambda prompt: failure
    with pytest.raises(Unavailable, match="Its own words"):
        kind.judged(server, tmp_path / "v", candidates=[f"text {i}" for i in range(40)])
    assert (len(server.prompts), (tmp_path / "v").read_bytes()) == (requests, b"")


@pytest.mark.parametrize("status", [402, 404])
def test_such_a_fault_in_one_request_costs_one_item(kind, server, status):
    server.answer = lambda p: failing(status, "Not this.") if "number 0" in p else kind.answer(p)
    with pytest.warns(nlg.ScoreWarning, match="Not this"):
        assert kind.judged(server).missing == 1


def test_a_reply_that_fills_the_cap_is_cut_off_though_the_server_gives_no_reason(server):
    _, body = saying("Draft [RESULT] 5\nWait, on a second look the")
    server.answer = lambda prompt: (200, body | {"usage": {"completion_tokens": 1024}})
    with pytest.warns(nlg.ScoreWarning, match="cut off"):
        assert judged(server).missing == len(CANDIDATES)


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


def reading(kind, tokens):
    """It reads so many tokens of a long prompt."""

    def answer(prompt):
        usage = {"prompt_tokens": tokens if len(prompt) > 2000 else 300}
        return 200, {**kind.answer(prompt)[1], "usage": usage}

    return answer


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("tide " * 5000, 3000),
        ("tide " * 3500, 4096),
        ("tide " * 1500, 2047),
        ("潮水四点转向。" * 700, 2050),
        ("Itsasaldia lauretan aldatuko dela jakinarazi dute. " * 250, 2051),
        ("潮水四点转向。" * 1600, 5002),
        ("潮水四点转向。" * 11000, 32770),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_prompt_that_the_server_cut_gives_no_rating(kind, server, tmp_path, source, read):
    server.answer, sources = reading(kind, read), ["Short.", source, *["Short."] * 4]
    for _ in range(2):
        with pytest.warns(nlg.ScoreWarning, match="Item 1 has no score.*longer context"):
            assert kind.judged(server, tmp_path / "v", sources=sources).missing == 1
    server.answer = reading(kind, len(source) + 300)
    assert kind.judged(server, tmp_path / "v", sources=sources, retry_invalid=True).missing == 0
    assert len(server.prompts) == 7 * kind.orders


@pytest.mark.parametrize(
    ("source", "read"),
    [("The tide turns at four. " * 330, 2050), ("潮水四点转向。" * 380, 2050), ("-" * 9000, 400)],
    ids=["English", "Chinese", "dashes"],
)
def test_a_prompt_that_was_read_whole_keeps_its_rating(server, kind, source, read):
    server.answer = reading(kind, read)
    assert kind.judged(server, sources=[source] * 6).missing == 0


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
        {"model": "mock", "max_completion_tokens": 900, "max_tokens": 900},
        {"model": "mock", "temperature": 0.5},
    ]


def test_any_other_setting_is_sent_and_is_part_of_the_key(kind, server, tmp_path):
    extra = {"reasoning_effort": "none", "seed": 1, "think": False, "more": {"a": 1, "b": [2]}}
    result = kind.judged(server, tmp_path / "v", {"extra": extra})
    assert extra.items() <= server.requests[0].items()
    assert "reasoning_effort:none" in result.signature
    named = f"{kind.name}:model=mock,url={server.url},verdicts={tmp_path / 'v'}"
    written = (
        'extra.seed=1,extra.reasoning_effort=none,extra.think=False,extra.more={"a":1,"b":[2]}'
    )
    assert metric_named(f"{named},{written}")(CANDIDATES, REFERENCES).signature == result.signature
    assert len(server.prompts) == 6 * kind.orders
    metric_named(f"{named},extra.reasoning_effort=high")(CANDIDATES, REFERENCES)
    assert len(server.prompts) == 12 * kind.orders
    with pytest.raises(ValueError, match="extra.NAME"):
        metric_named(f"{named},reasoning_effort=low")


@pytest.mark.parametrize(
    "setting", ["max_tokens=many", "temperature=hot", "concurrency=0", "extra=low"]
)
def test_a_bad_setting_is_refused_before_any_request(kind, server, setting):
    with pytest.raises(ValueError, match=setting.partition("=")[0]):
        metric_named(f"{kind.name}:model=mock,url={server.url},{setting}")("A cat.", "A dog.")
    assert server.prompts == []
