"""The package's reports as LaTeX, and users' names in a legend."""

import shutil
import subprocess

import pandas as pd
import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import curves, histogram, ranking
from nlgmetrics_lite.course.display.figures import compared
from nlgmetrics_lite.files.latex import tabular

NAMES = ["_base", "__x__", "_nolegend_", "$x$", r"$\notlatex{$", "5% a_b", ""]
SUMMARY = pd.DataFrame(
    {"metric": ["bleu", "judge"], "system": "a", "score": 0.5, "items": [200, 120]}
).assign(signature=["BLEU|", "Judge|"])


@pytest.fixture
def report(tmp_path):
    table = {"system": "a", "item": range(40), "people": range(40), "my_errors": range(40, 0, -1)}
    table["rival"] = [i * 7 % 40 for i in range(40)]
    chosen = {"level": "item", "baseline": "rival", "lower_is_better": "my_errors"}
    found = nlg.correlate(table, scores=["my_errors", "rival"], ratings="people", **chosen)
    nlg.save_table(found.assign(kendall_p=[0.0002, None]), tmp_path / "report.tex")
    return (tmp_path / "report.tex").read_text(encoding="utf-8").splitlines()


def test_a_correlation_table_has_readable_headings(report):
    header, first, tests, tested = (
        report[i + 1] for i, line in enumerate(report) if line in (r"\toprule", r"\midrule")
    )
    assert header == r"score & rating & n & items & Spearman's $\rho$ & Kendall's $\tau$ \\"
    assert first.startswith(r"my\_errors $\downarrow$ & people & 40 & 40 & 1.000\enspace")
    assert "_" not in tests and tested.endswith(r"& $<$0.001 \\")
    assert "Lower is better, so it was negated" in "".join(report)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex with booktabs")
def test_a_correlation_table_compiles(report, tmp_path):
    paper = [r"\documentclass{article}\usepackage{booktabs}\begin{document}", *report]
    paper += [tabular(SUMMARY), r"\end{document}"]
    (tmp_path / "paper.tex").write_text("\n".join(paper), encoding="utf-8")
    latex = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"]
    subprocess.run(latex, cwd=tmp_path, check=True)


@pytest.mark.parametrize("heading", ["p", "spearman_p", "p_value", "P-value", "pval", "p (Holm)"])
def test_a_small_p_is_never_printed_as_0(heading):
    lines = tabular(pd.DataFrame({heading: [0.0002, 0.0, 0.02, None]}, dtype=object)).splitlines()
    assert lines[5:9] == [r"$<$0.001 \\", r"$<$0.001 \\", r"0.020 \\", r"-- \\"]


def test_the_number_of_items_is_shown_where_it_differs():
    assert "(200 items)" in tabular(SUMMARY) and "(120 items)" in tabular(SUMMARY)
    assert "items" not in tabular(SUMMARY.assign(items=200))
    labels = [axes.get_xlabel() for axes in compared("Title", SUMMARY).figure.axes]
    assert labels == ["BLEU\n(200 items)", "Judge\n(120 items)"]


def test_every_name_is_in_the_legend_as_it_was_written():
    for drawn in [
        curves("Title", dict.fromkeys(NAMES, abs), [0, 1], x="x", y="y", level=0.5),
        ranking("Title", {name: {"a": 1} for name in NAMES}),
        histogram("Title", [1, 2], dict.fromkeys(NAMES, 1), x="x"),
    ]:
        texts = drawn.figure.axes[0].get_legend().get_texts()
        assert [text.get_text() for text in texts] == NAMES
        assert not any(text.get_parse_math() for text in texts)
