"""The benchmark still runs. Its times are not tested."""

import pytest

pytest.importorskip("resource", reason="The benchmark needs Linux or macOS.")
import benchmark


@pytest.mark.needs("wmt24")
def test_two_tools_get_the_same_texts():
    ours, jiwer = benchmark.runs("WER", "WMT24", ["ours", "jiwer"], repeat=1)
    assert 0 < ours.scores[0] == pytest.approx(jiwer.scores[0])


def test_a_playground_is_typed_in():
    times = benchmark.afresh(benchmark.keystrokes, benchmark.NOTEBOOKS / "01_bleu.ipynb")
    assert len(times) >= 8
