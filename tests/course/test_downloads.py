"""Downloads, from a server on this computer."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nlgmetrics_lite.course import needs
from nlgmetrics_lite.course.datasets import downloads
from nlgmetrics_lite.course.datasets.downloads import fetch
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.course.needs import require
from nlgmetrics_lite.errors import Unavailable

NAME = "wmt24/txt/a.txt"


class Handler(SimpleHTTPRequestHandler):
    refusals = []  # Statuses to answer with before the file is served.

    def do_GET(self):
        if self.refusals:
            self.send_error(self.refusals.pop())
        else:
            super().do_GET()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The one file of a small data set, as the server holds it."""
    path = tmp_path / "site" / downloads.SOURCES["wmt24"] / "txt/a.txt"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"right")
    handler = partial(Handler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.delenv("NLGMETRICS_DATA")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setattr(downloads, "RETRY", downloads.RETRY.new(backoff_factor=0))
        monkeypatch.setattr(Handler, "refusals", [])
        digest = hashlib.sha256(b"right").hexdigest()
        monkeypatch.setattr(downloads, "checksums", lambda: {NAME: ("wmt24", digest)})
        yield path
        server.shutdown()


def test_a_file_is_downloaded_once(served):
    require("wmt24")
    served.unlink()
    assert fetch(NAME).read_bytes() == b"right"


def test_a_busy_server_is_asked_again(served):
    Handler.refusals += [429, 503, 429]
    assert fetch(NAME).read_bytes() == b"right"


@pytest.mark.parametrize(("status", "cause"), [(429, "limiting downloads"), (403, "answered 403")])
def test_a_refusal_is_not_blamed_on_the_connection(served, status, cause):
    Handler.refusals += [status] * 9
    with pytest.raises(Unavailable, match=cause) as caught:
        fetch(NAME)
    assert "internet" not in str(caught.value)


def test_a_cache_that_cannot_be_written_is_named(served, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(Unavailable, match="cannot be kept in"):
        fetch(NAME)


def test_a_download_is_as_readable_as_any_new_file(served):
    assert fetch(NAME).stat().st_mode == served.stat().st_mode


def test_a_damaged_cache_is_mended(served):
    fetch(NAME).write_bytes(b"rig")
    assert fetch(NAME).read_bytes() == b"right"


def test_a_wrong_download_is_not_kept(served, tmp_path):
    served.write_bytes(b"wrong")
    with pytest.raises(Unavailable, match="checksum"):
        fetch(NAME)
    assert not (tmp_path / "cache" / NAME).exists()


def test_a_failed_download_is_one_line_in_jupyter(served):
    served.unlink()
    with pytest.raises(Unavailable) as caught:
        require("wmt24")
    [line] = caught.value._render_traceback_()
    assert "NLGMETRICS_DATA" in line


def test_a_local_copy_is_checked_and_never_written_to(served, tmp_path, monkeypatch):
    monkeypatch.setenv("NLGMETRICS_DATA", str(tmp_path / "copy"))
    with pytest.raises(Unavailable, match="is missing"):
        fetch(NAME)
    path = tmp_path / "copy" / NAME
    path.parent.mkdir(parents=True)
    path.write_bytes(b"edited")
    with pytest.raises(Unavailable, match="differs"):
        fetch(NAME)
    path.write_bytes(b"right")
    assert fetch(NAME) == path


@pytest.mark.needs("wmt24")
@pytest.mark.parametrize(("pair", "references", "systems"), [("en-de", 2, 26), ("en-zh", 1, 4)])
def test_wmt24_is_whole(pair, references, systems):
    data = load_wmt24(pair)
    assert (len(data.references), len(data.systems)) == (references, systems)
    assert set(map(len, [data.sources, *data.references.values(), *data.systems.values()])) == {997}


@pytest.mark.needs("bert-score")
def test_a_model_is_loaded_only_to_complete_its_download(tmp_path, monkeypatch):
    repository = tmp_path / "models--distilbert--distilbert-base-uncased"
    snapshot = repository / "snapshots/abc"
    snapshot.mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("abc", encoding="utf-8")
    loaded = []
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(needs, "load_model", lambda *model: loaded.append(model))
    for file in needs.MODEL_FILES:
        (snapshot / file).touch()
    require("distilbert")
    assert not loaded
    (snapshot / "model.safetensors").unlink()
    require("distilbert")
    assert loaded == [needs.MODELS["distilbert"]]


@pytest.mark.needs("bert-score")
def test_a_model_out_of_reach_gives_one_message_and_no_retries(tmp_path):
    code = "from nlgmetrics_lite.course.needs import why_missing; print(why_missing('smollm'))"
    with socket.socket() as deaf:  # Bound but not listening, so it refuses every connection.
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "no_proxy": "127.0.0.1"}
        environment = {**os.environ, **hub, "HF_HUB_CACHE": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", code], env=environment, capture_output=True, encoding="utf-8"
        )
    [message] = (done.stdout + done.stderr).splitlines()
    assert "SmolLM2-135M-Instruct (ConnectionError)" in message
