"""The verdict file."""

import hashlib
import json
import math
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from mock_endpoint import CANDIDATES, REFERENCES, judged, saying
from mock_endpoint import kind_fixture as kind_fixture
from mock_endpoint import server_fixture as server_fixture

import nlgmetrics_lite as nlg
from notebooks import ROOT


@pytest.mark.parametrize("empty", [saying(""), saying(None), saying("Hmm"), (200, {"choices": []})])
def test_a_reply_without_a_verdict_is_kept_and_counted(kind, server, tmp_path, empty):
    server.answer = lambda prompt: empty if "number 2" in prompt else kind.answer(prompt)
    for _ in range(2):
        with pytest.warns(nlg.ScoreWarning, match="1 of 6 (pairs of )?replies"):
            result = kind.judged(server, tmp_path / "v.jsonl")
    assert (result.score, result.missing, len(server.prompts)) == (kind.score, 1, 6 * kind.orders)
    assert math.isnan(result.per_item[2])
    reply, mean = ("1", 21 / 6) if kind.name == "judge" else ("tie", 5.5 / 6)
    server.answer = lambda prompt: saying(f"[RESULT] {reply}")
    assert kind.judged(server, tmp_path / "v.jsonl", retry_invalid=True).score == mean
    assert kind.judged(server, tmp_path / "v.jsonl").score == mean
    assert len(server.prompts) == 7 * kind.orders


def test_another_model_or_setting_or_prompt_is_another_verdict(server, tmp_path):
    for change in ({}, {}, {"criterion": "fluency"}, {"options": {"temperature": 1}}):
        judged(server, tmp_path / "v.jsonl", **change)
    assert len(server.prompts) == 18


def test_a_killed_run_resumes(kind, server, tmp_path):
    path, reached, killed = tmp_path / "v.jsonl", threading.Event(), threading.Event()

    def answer(prompt):
        if "number 3" in prompt:
            reached.set()
            killed.wait(60)
        return kind.answer(prompt)

    server.answer = answer
    model = f"nlg.Endpoint({server.url!r}, 'mock', concurrency=1)"
    call = f"nlg.{kind.name}({CANDIDATES}, {REFERENCES}, model={model}, verdicts={str(path)!r})"
    with subprocess.Popen([sys.executable, "-c", f"import nlgmetrics_lite as nlg; {call}"]) as run:
        reached.wait(60)
        run.kill()
    killed.set()
    whole = path.read_bytes()
    for cut in (0, 5, 100):  # Killed between lines, and part of the way through one.
        path.write_bytes(whole + whole[:cut])
        server.prompts.clear()
        assert kind.judged(server, path).missing == kind.judged(server, path).missing == 0
        assert [re.search(r"number (\d)", p)[1] for p in server.prompts] == sorted(
            "345" * kind.orders
        )
        assert path.read_bytes().startswith(whole + whole[:cut])


@pytest.mark.parametrize(
    ("content", "message"),
    [(b'{"version": 2}\n', "line 1 has version 2"), (b"id,text\n", "line 1 is not a verdict")],
)
def test_another_file_is_left_alone(kind, server, tmp_path, content, message):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        kind.judged(server, tmp_path / "v")
    assert ((tmp_path / "v").read_bytes(), server.prompts) == (content, [])


def test_a_version_1_file_is_still_read():
    """This file stands for those that users hold. It must never be rewritten."""
    path = ROOT / "tests/scoring/verdicts_v1.jsonl"
    model = nlg.LocalModel("a-model-that-does-not-exist")
    before = path.read_bytes()
    assert nlg.judge("a b", "a c", model=model, verdicts=path).score == 2
    assert nlg.judge("a b", "a c", model=model, verdicts=path, expected=True).score == 3.5
    assert path.read_bytes() == before


def test_a_version_1_file_is_read_with_a_higher_cap_and_without_leave_to_write(
    tmp_path, monkeypatch
):
    path, opening = ROOT / "tests/scoring/verdicts_v1.jsonl", Path.open

    def read_only(path, mode="r", *arguments, **settings):
        if mode not in ("r", "rb"):
            raise PermissionError(path)
        return opening(path, mode, *arguments, **settings)

    monkeypatch.setattr(Path, "open", read_only)
    model = nlg.LocalModel("a-model-that-does-not-exist", max_tokens=500)
    assert nlg.judge("a b", "a c", model=model, verdicts=path).score == 2
    assert nlg.judge("a b", "a c", model=model, verdicts=path, expected=True).score == 3.5
    with pytest.raises(PermissionError):  # Before the model is asked.
        nlg.judge("a new text", "a c", model=model, verdicts=path)


@pytest.mark.parametrize(
    "higher", [{"max_tokens": 2000}, {"max_tokens": None}, {"max_completion_tokens": 2000}]
)
def test_a_higher_cap_asks_only_for_what_was_cut_off(kind, server, tmp_path, higher):
    server.answer = lambda prompt: kind.answer(
        prompt, finish_reason="length" if "number 2" in prompt else "stop"
    )
    for cap in (1024, 1024, 500):
        with pytest.warns(nlg.ScoreWarning, match="cut off"):
            kind.judged(server, tmp_path / "v", {"max_tokens": cap})
    server.answer = kind.answer
    for options in (higher, higher, {}):
        assert kind.judged(server, tmp_path / "v", options).missing == 0
    assert len(server.prompts) == 7 * kind.orders


def test_a_prompt_holds_its_texts_as_they_were_given(server):
    """Or else the replies that are stored for such texts would not be found."""
    nlg.judge("A cafe\u0301.", ["A bar.", " "], model=nlg.Endpoint(server.url, "mock"))
    assert "<reference>\n \n</reference>\n\n<candidate>\nA cafe\u0301." in server.prompts[0]


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_what_is_written_is_version_1(kind, server, tmp_path):
    kind.judged(server, tmp_path / "v")
    settings = {"model": "mock", "at": server.url, "max_tokens": 1024, "temperature": 0}
    settings["expected"] = False
    for record, prompt in zip(records(tmp_path / "v"), server.prompts, strict=True):
        key = hashlib.sha256(json.dumps([settings, prompt], sort_keys=True).encode()).hexdigest()
        reply = kind.answer(prompt)[1]["choices"][0]["message"]["content"]
        wanted = {"version": 1, "key": key, "reply": reply, "probabilities": None}
        assert wanted.items() <= record.items()


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
def test_an_empty_reply_or_a_list_in_an_older_file_still_answers(server, tmp_path):
    path = tmp_path / "v"
    judged(server, path)
    parts = [{"type": "thinking", "thinking": "[RESULT] 5"}, {"type": "text", "text": "[RESULT] 2"}]
    older = records(path)
    for record, reply in zip(older, ["", parts, [], "3", "3", "4"], strict=True):
        del record["finish_reason"], record["prompt_tokens"]
        record["reply"] = reply
    path.write_text("".join(json.dumps(record) + "\n" for record in older), encoding="utf-8")
    result = judged(server, path)
    assert (result.score, result.missing, len(server.prompts)) == (3, 2, 6)


@pytest.mark.parametrize("temperatures", [(0, 0.0), (0.0, 0), (1, 1.0)])
def test_a_temperature_is_the_same_however_it_is_written(kind, server, tmp_path, temperatures):
    first, second = (kind.judged(server, tmp_path / "v", {"temperature": t}) for t in temperatures)
    assert (len(server.prompts), first.signature) == (6 * kind.orders, second.signature)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (saying("At first sight [RESULT] 5, but", finish_reason="length"), "cut off.*max_tokens"),
        (saying("Score: 2\nBut wait, the", finish_reason="MAX_TOKENS"), "cut off"),
        (saying("Score: 2\nBut wait, the", finish_reason="model_length"), "cut off"),
        (saying("[RESULT] 5", finish_reason="content_filter: PROHIBITED_CONTENT"), "PROHIBITED"),
        ((200, {"choices": [{"finish_reason": "content_filter: OTHER"}]}), "content filter"),
        (saying("[RESULT] 5", finish_reason="RECITATION"), "RECITATION"),
        (saying(None, finish_reason="content_filter"), "content filter.*retry_invalid"),
        ((200, {"choices": [{"message": {"refusal": "No."}}]}), "refused.*retry_invalid"),
        (saying("<think>[RESULT] 5"), "inside its reasoning.*retry_invalid"),
    ],
)
def test_a_missing_verdict_says_why_on_every_run(kind, server, tmp_path, answer, reason):
    server.answer = lambda prompt: answer if "number 2" in prompt else kind.answer(prompt)
    for _ in range(2):
        with pytest.warns(nlg.ScoreWarning, match=reason) as caught:
            result = kind.judged(server, tmp_path / "v")
        assert (caught[0].message.item, result.score, len(server.prompts)) == (
            2,
            kind.score,
            6 * kind.orders,
        )
    assert re.search(reason, result.item(2).reasons[0])
    if kind.name == "judge":
        assert re.search(reason, nlg.show(result, item=2).markup)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process.")
@pytest.mark.parametrize("concurrency", [1, 4])
def test_ctrl_c_ends_the_process_while_the_server_hangs(kind, server, tmp_path, concurrency):
    path, hanging, over = tmp_path / "v", threading.Semaphore(0), threading.Event()

    def answer(prompt):
        if not re.search("number [01]", prompt):
            hanging.release()
            over.wait(120)
        return kind.answer(prompt)

    server.answer = answer
    model = f"nlg.Endpoint({server.url!r}, 'mock', concurrency={concurrency})"
    program = f"""
import signal, nlgmetrics_lite as nlg
signal.signal(signal.SIGINT, signal.default_int_handler)
nlg.{kind.name}({CANDIDATES}, {REFERENCES}, model={model}, verdicts={str(path)!r})"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as run:
        try:
            assert all(hanging.acquire(timeout=60) for _ in range(concurrency))
            run.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in run.communicate(timeout=30)[1]
        finally:
            over.set()
    assert len(records(path)) == 2 * kind.orders
