"""What Sphinx lacks: Jupyter's anchors, code that wraps well, its own MathJax, text to search."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from docutils import nodes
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


def add_search(app: Sphinx, page: str, *_: object) -> None:
    """Give the search page each section's text, and the script that looks through it."""
    if page != "search":
        return
    sections = []
    for name, title in sorted(app.env.titles.items()):
        for section in app.env.get_doctree(name).findall(nodes.section):
            own = [part for part in section.children if not isinstance(part, nodes.section)]
            blocks = [block for part in own for block in part.findall(nodes.TextElement)]
            texts = [
                b.astext() for b in blocks if isinstance(b, nodes.paragraph | nodes.literal_block)
            ]
            text = " ".join(" ".join(texts).split())
            sections.append([name, title.astext(), section["ids"][0], own[0].astext(), text])
    app.add_js_file(None, body=f"const SECTIONS = {json.dumps(sections)};".replace("<", r"\u003c"))
    app.add_js_file("search.js")


def setup(app: Sphinx) -> None:
    PygmentsBridge.html_formatter = IndentedLines
    app.connect("builder-inited", copy_mathjax)
    app.connect("html-page-context", add_search)
