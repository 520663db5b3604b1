"""The kit that a lesson is made with, ours or a teacher's. docs/kit.md describes it.

Its names are listed in `__init__.pyi`, and each is imported when it is first used. Inside Jupyter,
importing this package also shows each `ScoreWarning` as a note under its cell.
"""

import sys
import warnings
from typing import Any

import lazy_loader

from ..errors import ScoreWarning

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _show_warnings_as_notes() -> None:
    from IPython.display import display as draw

    from .display.html import Html, note, tag

    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, ScoreWarning):
            draw(Html(note(tag("b", "Warning."), " ", message).markup, f"Warning. {message}"))
        else:
            usual(message, category, *where, **more)

    warnings.showwarning = show
    warnings.simplefilter("always", ScoreWarning, append=True)  # The user's own filters come first.


if sys.modules.get("IPython") and sys.modules["IPython"].get_ipython():
    _show_warnings_as_notes()
