"""What is particular to each notebook in test_in_browser.py, which finds its file by name.

01_bleu.ipynb has lesson_01.py, and case_studies/NAME.ipynb may have case_NAME.py. A file defines
either or both of these lists, in the order of the notebook's cells:

    SCORES    For each `playground(...)`, its right score once CANDIDATE and REFERENCE are typed
              in: a number, or a function of `lesson` that gives the text shown (or a list of them).
    WIDGETS   For each other cell with a live widget, a function of `live` and `lesson` that works
              the controls, and gives some text that should then be shown.

`live` is Playwright's locator of the widget. `lesson("expression")` is that expression's value in
the notebook's kernel, after Run All. Right answers come from another tool, or are worked by hand.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import PurePosixPath

CANDIDATE, REFERENCE = "the old cat sat on a mat", "the old cat sat on the mat"


def particulars(notebook):
    """The notebook's file in this folder, or None."""
    path = PurePosixPath(notebook)
    name = f"case_{path.stem}" if path.parent.name == "case_studies" else f"lesson_{path.stem[:2]}"
    return import_module(f"{__name__}.{name}") if find_spec(f"{__name__}.{name}") else None


def slide_to(live, name, value):
    readout = live.locator(".widget-slider", has_text=name).locator(".widget-readout")
    readout.fill(str(value))
    readout.press("Enter")
