"""Text for a terminal. A control character in somebody's file is shown, not obeyed."""

import sys
from typing import TYPE_CHECKING

from ..files.metric_names import lower_is_better

if TYPE_CHECKING:
    import pandas as pd


def printable(value: object) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))


def say(message: str) -> None:
    """One line on standard error."""
    print(f"nlgmetrics: {printable(message)}", file=sys.stderr)


def print_table(table: "pd.DataFrame") -> None:
    shown = table.map(lambda cell: printable(cell) if isinstance(cell, str) else cell)
    text = shown.rename(columns=printable).to_string(index=False, na_rep="", float_format="%.4f")
    print(text, end="\n\n")


def print_report(
    read: list[str],
    scores: "pd.DataFrame",
    pairs: "pd.DataFrame | None" = None,
    correlations: "pd.DataFrame | None" = None,
) -> None:
    """A row for each system where a score is all there is to say, and the signatures beneath."""
    table = scores.drop(columns=["signature", "lower_is_better"], errors="ignore")
    if len(table.columns) == 3:
        wide = table.pivot_table("score", "system", "metric", sort=False, dropna=False)
        table = wide.reset_index().rename_axis(columns=None)
    print_table(table)
    if pairs is not None:
        print_table(pairs.drop(columns="lower_is_better", errors="ignore"))
    if correlations is not None:
        _print_correlations(correlations.drop(columns="negated", errors="ignore"))
    if lower := lower_is_better(scores):
        notes = [f"Lower is better for {', '.join(map(printable, lower))}."]
        if "difference" in scores or pairs is not None:
            notes.append("A negative difference in such a score is a gain.")
        if correlations is not None:
            notes.append("The correlations use the negated scores, so higher is better for all.")
        print(*notes, sep="\n", end="\n\n")
    print(*map(printable, scores["signature"].unique()), sep="\n")
    print("\nRead:", *map(printable, read), sep="\n  ")


def _print_correlations(table: "pd.DataFrame") -> None:
    """The tests against a baseline metric come apart, or a row would be too wide to read."""
    tests = [name for name in table if "_difference" in name or name.endswith("_p")]
    print_table(table.drop(columns=tests))
    if tests:
        tested = table.dropna(subset=tests, how="all")[["score", "rating", *tests]]
        print_table(tested.rename(columns=lambda name: name.split("_difference_")[-1]))
