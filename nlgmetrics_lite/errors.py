"""What the package raises and warns of."""

import inspect
import warnings
from collections.abc import Sequence
from typing import Any


class Brief(Exception):
    """An error that a learner should see as one message."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback."""
        return [str(self)]


class Unavailable(Brief, RuntimeError):
    """A data set or a model cannot be had. The message says how to supply it."""


class _AboutAnItem(Exception):
    """A message that may go on from "Item 3". Whoever has names for the items can put one in."""

    def __init__(self, problem: object = "", item: Any = None) -> None:
        super().__init__(problem if item is None else f"Item {item} {problem}")
        self.problem, self.item = problem, item


class ItemError(_AboutAnItem, ValueError):
    """One item cannot be scored.

    >>> print(ItemError("is too long.", item=3))
    Item 3 is too long.
    """


class ScoreWarning(_AboutAnItem, UserWarning):
    """The input can be scored, but the score will mislead."""


Doubt = str | ScoreWarning | None


def about_items(problem: str, items: Sequence[Any]) -> ScoreWarning | None:
    """One doubt for all the items that have a problem, if any do.

    >>> print(about_items("is empty.", [3, 5]))
    Item 3 is empty. In all, 2 items are like this.
    """
    if len(items) > 1:
        problem += f" In all, {len(items):,} items are like this."
    return ScoreWarning(problem, items[0]) if len(items) else None


def warn(*doubts: Doubt | Sequence[Doubt]) -> None:
    """Issue each doubt once, against the caller's line."""
    given = [d for each in doubts for d in ([each] if isinstance(each, Doubt) else each)]
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("nlgmetrics_lite"):
        frame, level = frame.f_back, level + 1
    for doubt in {str(doubt): doubt for doubt in given if doubt}.values():
        warnings.warn(doubt, ScoreWarning, stacklevel=level)
