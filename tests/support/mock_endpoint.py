"""A chat endpoint on this computer, whose behaviour a test decides."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.scoring.judge.run import HELD

CANDIDATES = [f"summary number {i}" for i in range(6)]
REFERENCES = ["a storm closed the bridge"] * 6
KEY = "made-up-key-for-this-test"


def failing(status, message, **more):
    return status, {"error": {"message": message, **more}}


def saying(text, **more):
    message = {"role": "assistant", "content": text}
    return 200, {"choices": [{"index": 0, "message": message, **more}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][0]["content"]
        self.server.prompts.append(prompt)
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        self.server.keys.append(self.headers["Authorization"])
        self.server.paths.append(self.path)
        status, body = self.server.answer(prompt)
        if status is None:  # The connection drops.
            return
        with suppress(OSError):  # The client may have given up.
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def do_HEAD(self):
        """As the model hub answers for a gated model."""
        self.send_response(401)
        self.send_header("X-Error-Code", "GatedRepo")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serve():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.prompts, server.keys, server.requests, server.headers = [], [], [], []
        server.paths = []
        server.answer = lambda prompt: saying("Fine. [RESULT] 4")
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
            HELD.clear()  # Another test may get the same port.


@pytest.fixture(name="server")
def server_fixture(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("JUDGE_KEY", KEY)
    with serve() as running:
        yield running


def judged(server, verdicts=None, options=(), candidates=CANDIDATES, call=nlg.judge, **settings):
    model = nlg.Endpoint(server.url, "mock", **{"retries": 1, "concurrency": 1, **dict(options)})
    references = REFERENCES[:1] * len(candidates)
    return call(candidates, references, model=model, verdicts=verdicts, **settings)


@dataclass
class Kind:
    """A way of judging. To `judge_pairs`, the references are the second answers."""

    name: str
    orders: int  # Requests for each item.
    score: float  # If every reply is `answer`'s.

    def judged(self, *arguments, **settings):
        return judged(*arguments, call=getattr(nlg, self.name), **settings)

    def answer(self, prompt, before="", **more):
        letter = "B" if f"<answer_A>\n{REFERENCES[0]}" in prompt else "A"
        return saying(f"{before}[RESULT] {4 if self.name == 'judge' else letter}", **more)


@pytest.fixture(
    name="kind", params=[Kind("judge", 1, 4), Kind("judge_pairs", 2, 1)], ids=lambda kind: kind.name
)
def kind_fixture(request, server):
    server.answer = request.param.answer
    return request.param
