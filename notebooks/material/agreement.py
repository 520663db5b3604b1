"""Lesson 12: its examples and pictures."""

import math
from collections.abc import Iterator, Mapping
from statistics import mean
from typing import Any

from nlgmetrics_lite.course import Picture, picture
from nlgmetrics_lite.course.display.html import BLUE, CLEAR, Html, tag, tight
from nlgmetrics_lite.formulas.agreement import Table, column, pooled, row_means
from nlgmetrics_lite.formulas.correlation import Numbers, spearman

LARGEST = 5  # Rows or columns in the stepper.
SYSTEMS = "ABCDE"


def _read(text: str) -> Table:
    advice = (
        f"Type 2 to {LARGEST} rows with a ; between them. Give every row the same number of values, "
        f"2 to {LARGEST}, each between -1000 and 1000."
    )
    try:
        rows = [[float(value) for value in row.split()] for row in text.split(";")]
    except ValueError:
        raise ValueError(advice) from None
    width = len(rows[0])
    if not (2 <= len(rows) <= LARGEST and 2 <= width <= LARGEST):
        raise ValueError(advice)
    if any(len(row) != width for row in rows) or not all(abs(v) <= 1000 for v in pooled(rows)):
        raise ValueError(advice)
    return rows


def _drawn(name: str, table: Table, means_known: int, marked: set[tuple[int, int]]) -> Html:
    """The table, with the means of its first rows as a last column."""
    cells = []
    for i, row in enumerate(table):
        texts = [f"{value:g}" for value in row]
        texts.append(f"{mean(row):.3f}" if i < means_known else "?")
        cells.append(
            [
                (tag("u", text), BLUE) if (i, j) in marked else (text, CLEAR)
                for j, text in enumerate(texts)
            ]
        )
    articles = [f"#{j + 1}" for j in range(len(table[0]))]
    systems = [f"system {letter}" for letter in SYSTEMS[: len(table)]]
    return tag("div", tag("b", name), tight(systems, [*articles, "mean"], cells))


def _rho(x: Numbers, y: Numbers) -> float:
    return spearman(x, y) if len(set(x)) > 1 and len(set(y)) > 1 else math.nan


def _said(rho: float) -> str:
    return "undefined" if math.isnan(rho) else f"{rho:z.2f}"


def two_levels(scores: str, ratings: str) -> Iterator[tuple[str, Html]]:
    """The rows are averaged and correlated; then the columns are correlated and averaged."""
    metric, people = _read(scores), _read(ratings)
    height, width = len(metric), len(metric[0])
    if (len(people), len(people[0])) != (height, width):
        raise ValueError("Type as many rows and columns of ratings as of scores.")

    def picture(means_known: int, rows: range, columns: range) -> Html:
        marked = {(i, j) for i in rows for j in columns}
        tables = [
            _drawn("the metric's scores", metric, means_known, marked),
            _drawn("people's ratings", people, means_known, marked),
        ]
        return tag("div", *tables, style="display:flex;flex-wrap:wrap;gap:0 2em")

    for i in range(height):
        yield (
            f"System level: take the mean of system {SYSTEMS[i]}'s row in each table.",
            picture(i + 1, range(i, i + 1), range(width + 1)),
        )
    rho = _rho(row_means(metric), row_means(people))
    yield (
        f"Correlate the two columns of means. At the system level, ρ is {_said(rho)}.",
        picture(height, range(height), range(width, width + 1)),
    )
    rhos = [_rho(column(metric, j), column(people, j)) for j in range(width)]
    for j, rho in enumerate(rhos):
        yield (
            f"Segment level: correlate the two columns for article #{j + 1}. Its ρ is {_said(rho)}.",
            picture(height, range(height), range(j, j + 1)),
        )
    rho = mean([rho for rho in rhos if not math.isnan(rho)] or [math.nan])
    yield (
        f"Take the mean over the articles that have a ρ. At the segment level, ρ is {_said(rho)}.",
        picture(height, range(height), range(width)),
    )


def heat_map(title: str, rows: Mapping[str, Mapping[str, float]]) -> Picture:
    """Correlations by row and column, each printed × 100 on its colour."""
    columns = list(next(iter(rows.values())))

    def draw(axes: Any) -> None:
        values = [[row[column] for column in columns] for row in rows.values()]
        axes.imshow(values, cmap="RdBu", vmin=-1, vmax=1, aspect="auto")
        for i, row in enumerate(values):
            for j, value in enumerate(row):
                ink = "white" if abs(value) > 0.6 else "black"
                axes.text(j, i, f"{100 * value:.0f}", ha="center", va="center", color=ink, size=10)
        axes.set_xticks(range(len(columns)), columns, rotation=45, ha="right", fontsize=11)
        axes.set_yticks(range(len(rows)), list(rows), fontsize=11)

    return picture(title, draw, height=4.8, width=11)
