"""Three things that Sphinx lacks: Jupyter's anchors, code that wraps well, and its own MathJax."""

import re
import shutil
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from pygments.formatters.html import HtmlFormatter
from sphinx.application import Sphinx
from sphinx.highlighting import PygmentsBridge

MATHJAX = Path(str(files("sphinx-mathjax-offline"))) / "static/mathjax"
FONTS = "output/chtml/fonts"


def jupyter_anchor(heading: str) -> str:
    return heading.replace(" ", "-")


class IndentedLines(HtmlFormatter):
    """Marks each line with its depth, so that a wrapped line can go on further to the right."""

    def wrap(self, source: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        marked = []
        for is_code, line in source:
            if is_code:
                text = re.sub("<[^>]*>", "", line)
                depth = len(text) - len(text.lstrip(" "))
                line = f'<span class="code-line" style="--depth:{depth}ch">{line}</span>'
            marked.append((is_code, line))
        return super().wrap(marked)


def copy_mathjax(app: Sphinx) -> None:
    """Only the script that the pages load, and its fonts: 2 MB of the package's 24."""
    static = Path(app.outdir) / "_static"
    shutil.copytree(MATHJAX / FONTS, static / "mathjax" / FONTS, dirs_exist_ok=True)
    shutil.copyfile(MATHJAX / "tex-chtml-full.js", static / app.config.mathjax_path)


def setup(app: Sphinx) -> None:
    PygmentsBridge.html_formatter = IndentedLines
    app.connect("builder-inited", copy_mathjax)
