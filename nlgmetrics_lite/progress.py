"""The progress bar."""

import os
import sys
from collections.abc import Iterable
from operator import length_hint
from typing import TypeVar

T = TypeVar("T")


def shows_bars() -> bool:
    """Only on a terminal or in a notebook, never in a log or a pipe. TQDM_DISABLE=1 hides them."""
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    is_watched = is_notebook or (sys.stderr is not None and sys.stderr.isatty())
    return is_watched and not os.environ.get("TQDM_DISABLE")


def progress(steps: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    """A bar, on standard error or under the cell, after two seconds. One step gets none."""
    from tqdm.auto import tqdm

    is_shown = shows_bars() and (total or length_hint(steps)) != 1  # Even unseen, it makes widgets.
    return tqdm(steps, desc=doing, total=total, delay=2, leave=False, disable=not is_shown)
