"""The final project, done as its model answers do it, and with metrics of other kinds."""

import re

import pytest

from notebooks import FOLDER, NOTEBOOKS, run_cell, tagged

PROJECT = NOTEBOOKS["homework/project_design_a_metric.ipynb"]
GUIDES = dict(zip("ABCDE", (cell.source for cell in tagged(PROJECT, "written")), strict=True))
project = pytest.mark.parametrize("running", [PROJECT], ids=["project"])


@pytest.fixture(autouse=True)
def in_its_folder(monkeypatch):
    monkeypatch.chdir(FOLDER / "homework")


def finished(notebook, metric=None, student="your student ID"):
    """The notebook's names after a run with every solution, and with this metric or the model's."""
    namespace = {"__name__": "__main__", "display": repr}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            source = cell.source.replace("FINISHED = False", "FINISHED = True")
            source = source.replace('STUDENT = "your student ID"', f"STUDENT = {student!r}")
            if "def my_metric" in source:
                source = metric or source
            if "ATTACKS.items()" in source:
                run_cell(code_in(GUIDES["D"]) if not metric else "", namespace)
            run_cell(source, namespace)
        elif cell.source != GUIDES["D"] and not (metric and cell.source == GUIDES["B"]):
            run_cell(code_in(cell.source), namespace)
    return namespace


def code_in(markdown):
    return "\n".join(re.findall(r"```python\n(.*?)```", markdown, re.DOTALL))


@pytest.mark.exhaustive
@project
def test_the_model_project_is_reported_as_it_comes_out(running):
    done = finished(running)
    example = done["my_metric"]("A dog runs on sand", ["A dog is running", "Two dogs play"])
    assert example.score == pytest.approx((1 + 0.5 + 0) / 3)
    for name, rho in done["attempts"].items():
        assert f"| {name} | {rho:.3f} |" in GUIDES["B"]
    for name, (value, low, high, *_) in (done["rhos"] | done["gaps"]).items():
        assert f"| {name} | {value:.3f} | {low:.3f} to {high:.3f} |" in GUIDES["C"]
    for value, low, high, _ in done["gaps"].values():
        assert f"was {value:.3f}, with a 95% interval from {low:.3f} to {high:.3f}" in GUIDES["E"]
    for name, (every, better) in done["accuracies"].items():
        assert f"| {name} | {every:.3f} | {better:.3f} |" in GUIDES["C"]
    for name, (tries, mine, standard) in done["fooled"].items():
        assert f"| {name} | {tries} | {mine} | {standard} |" in GUIDES["D"]


@pytest.mark.exhaustive
@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@project
@pytest.mark.parametrize("score", ["1", "-len(candidate.split())"])
def test_a_metric_that_reads_only_length_gets_no_credit(running, score):
    done = finished(running, f"@nlg.metric\ndef my_metric(candidate): return {score}", "ab123")
    assert done["accuracies"]["mine"] == [0.5, 0.5]
    assert not done["gaps"]["mine − shortness"][1] > 0
    tries, fooled, _ = done["fooled"]["words backwards"]
    assert tries == fooled == 300
    assert not {*done["column"](done["dev"], "photo")} & {*done["column"](done["test"], "photo")}
    assert done["check"]("ratings in my dev set", done["my_counts"], student="ab123")
    assert done["check"]("ROUGE-L on my dev set", done["my_rho"], student="ab123")
    assert not done["check"]("ratings in my dev set", done["my_counts"], student="ab124")

    skips = done["nlg"].metric(lambda candidate: 1 if "dog" in candidate else None)
    with pytest.raises(ValueError, match="a number for every caption"):
        done["scores_of"](skips, done["dev"])
