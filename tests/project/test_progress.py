"""Where progress bars are drawn."""

import io
import sys

import pytest
from ipykernel.iostream import OutStream

from nlgmetrics_lite.progress import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Cell(io.StringIO):
    __module__ = OutStream.__module__


@pytest.mark.parametrize(
    ("stream", "disable", "is_drawn"),
    [(io.StringIO, "", False), (Terminal, "", True), (Cell, "", True), (Terminal, "1", False)],
)
def test_a_bar_is_drawn_only_where_someone_watches(stream, disable, is_drawn, monkeypatch):
    monkeypatch.setenv("TQDM_DISABLE", disable)
    monkeypatch.setattr(sys, "stderr", stream())
    bar = progress("ab", "Reading")
    bar.refresh()
    assert ("Reading" in sys.stderr.getvalue()) == is_drawn
    assert list(bar) == ["a", "b"]


@pytest.mark.parametrize(("steps", "total"), [("a", None), ((x for x in "a"), 1)])
def test_one_step_gets_no_bar(steps, total, monkeypatch):
    monkeypatch.setenv("TQDM_DISABLE", "")
    monkeypatch.setattr(sys, "stderr", Terminal())
    bar = progress(steps, "Reading", total)
    bar.refresh()
    assert (sys.stderr.getvalue(), list(bar)) == ("", ["a"])
