"""A table as LaTeX, with the rules of the booktabs package. Every text in it stays text."""

import re
from collections.abc import Iterable
from operator import add
from typing import Any

import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from .metric_names import lower_is_better, metric_names

DECIMALS = 3
SIGNIFICANT = 0.05
DOWN = r"$\downarrow$"
P_VALUE = re.compile(r"(.*[\W_])?p([\W_]?val(ue)?)?([\W_].*)?", re.IGNORECASE)  # Its heading.
HEADINGS = {
    "spearman": r"Spearman's $\rho$",
    "kendall": r"Kendall's $\tau$",
    "spearman_difference": r"$\Delta\rho$",
    "kendall_difference": r"$\Delta\tau$",
    "spearman_p": r"$p$ ($\rho$)",
    "kendall_p": r"$p$ ($\tau$)",
    "difference": "difference",
}
MARKS = {"negated": "score", "rating_negated": "rating", "lower_is_better": "metric"}
ESCAPES = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "[": "{[}",  # At the start of a row, the \\ before would take these two as its own.
    "*": "{*}",
}


def tabular(table: pd.DataFrame) -> str:
    """A comparison's summary as a paper prints it; any other table cell for cell."""
    is_summary = {"metric", "system", "score", "signature"} <= set(table)
    if is_summary and len(table) and not table.duplicated(["metric", "system"]).any():
        return _summary(table)
    tests = [name for name in table if re.match("(spearman|kendall)_(difference|p$)", str(name))]
    if tests and {"score", "rating", "spearman"} <= set(table):  # Too wide for one table.
        tested = table.dropna(subset=tests, how="all")[["score", "rating", *tests]]
        return f"{_any_table(table.drop(columns=tests))}\n\\medskip\n{_any_table(tested)}"
    return _any_table(table)


def escaped(text: object) -> str:
    r"""
    >>> print(escaped("[a_b] --fast & 5% <\n"))
    {[}a\_b] -{}-fast \& 5\% \textless{}
    """
    written = _one_line(text).translate(str.maketrans(ESCAPES))
    return re.sub(r"([-',])(?=\1)", r"\1{}", written)  # Two of these would be set as one sign.


def _one_line(text: object) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", str(text)).strip()


def _number(value: float, decimals: int = DECIMALS) -> str:
    if pd.isna(value):
        return "--"
    return f"{value:z.{decimals}f}".replace("-", "$-$")


def _summary(summary: pd.DataFrame) -> str:
    """A row for each system, and a column for each metric."""
    names, systems = metric_names(summary), list(summary["system"].unique())
    if "items" in summary and summary["items"].nunique() == 1:
        summary = summary.drop(columns="items")
    cells = {(row["system"], row["metric"]): _score(row) for row in summary.to_dict("records")}
    rows = [
        [escaped(system), *(cells.get((system, metric), "--") for metric in names)]
        for system in systems
    ]
    comments = ["Signatures, to quote with the scores:", *summary["signature"].unique()]
    if "low" in summary:
        comments.insert(0, "In brackets: bootstrap confidence intervals.")
    lower = lower_is_better(summary)
    notes = [f"{DOWN} Lower is better"] if lower else []
    if "p" in summary and (summary["p"] < SIGNIFICANT).any():
        tested = set(summary.dropna(subset="p")["system"])
        untested = [system for system in systems if system not in tested]
        baseline = escaped(untested[0]) if len(untested) == 1 else "the baseline"
        notes.append(f"$^{{*}}$ $p < {SIGNIFICANT}$ against {baseline} (Holm-adjusted)")
    header = ["System"]
    for metric, name in names.items():
        header.append(f"{escaped(name)} {DOWN}" if metric in lower else escaped(name))
    return _written("l" + "c" * len(names), header, rows, comments, notes)


def _score(row: dict[Any, Any]) -> str:
    cell = _number(row["score"])
    if row.get("p", 1) < SIGNIFICANT:
        cell += r"\rlap{$^{*}$}"  # It takes no room, so the numbers stay in line.
    if "low" in row and "high" in row:
        cell += _interval(row["low"], row["high"])
    if "items" in row:
        cell += rf"\enspace{{\scriptsize ({row['items']} items)}}"
    return cell


def _interval(low: float, high: float) -> str:
    return "" if pd.isna(low) else rf"\enspace{{\scriptsize [{_number(low)}, {_number(high)}]}}"


def _any_table(table: pd.DataFrame) -> str:
    """In the package's own reports, an interval joins its figure, and an arrow replaces a flag."""
    after: dict[Any, list[str]] = {}
    used, notes = [], []
    for name in HEADINGS:
        low, high = f"{name}_low", f"{name}_high"
        if {name, low, high} <= set(table):
            after[name] = list(map(_interval, table[low], table[high]))
            used += [low, high]
    for flag, name in MARKS.items():
        if {flag, name} <= set(table):
            after[name] = [f" {DOWN}" if lower else "" for lower in table[flag]]
            used.append(flag)
            notes = [
                f"{DOWN} Lower is better" + (", so it was negated" if "negated" in flag else "")
            ]
    alignment, header, columns = "", [], []
    for heading, column in table.drop(columns=used).infer_objects().items():
        if is_numeric_dtype(column) and not is_bool_dtype(column):
            alignment += "r"
            cells = _numbers(column, is_p=bool(P_VALUE.fullmatch(str(heading))))
        else:
            alignment += "l"
            cells = [_cell(cell) for cell in column]
        header.append(HEADINGS.get(str(heading), escaped(heading)))
        columns.append(map(add, cells, after[heading]) if heading in after else cells)
    return _written(alignment or "l", header, zip(*columns, strict=True), notes=notes)


def _numbers(column: pd.Series, is_p: bool) -> list[str]:
    if is_p:
        least = 10**-DECIMALS
        return [f"$<${least}" if 0 <= p < least else _number(p) for p in column.astype(float)]
    is_whole = column.name not in HEADINGS and (column.dropna() % 1 == 0).all()
    decimals = 0 if is_whole else DECIMALS
    return [_number(value, decimals) for value in column]


def _cell(cell: Any) -> str:
    if pd.api.types.is_list_like(cell):
        return "; ".join(map(_cell, cell))
    if isinstance(cell, float) or pd.isna(cell):
        return _number(cell)
    return escaped(cell)


def _written(
    alignment: str,
    header: Iterable[str],
    rows: Iterable[Iterable[str]],
    comments: Iterable[str] = (),
    notes: Iterable[str] = (),
) -> str:
    lines = [
        r"% Needs \usepackage{booktabs}. Scripts other than Latin need XeLaTeX or LuaLaTeX.",
        *(f"% {_one_line(comment)}" for comment in comments),
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        " & ".join(header) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\bottomrule",
    ]
    for note in notes:
        lines.append(rf"\multicolumn{{{len(alignment)}}}{{l}}{{\footnotesize {note}}} \\")
    return "\n".join([*lines, r"\end{tabular}", ""])
