"""Diagrams of words in boxes, joined by lines.

A diagram is SVG inside an image, which an untrusted notebook shows although it refuses bare SVG.
It has a white ground and a fixed-width font, so that its layout is the same everywhere.
"""

import unicodedata
from base64 import b64encode
from html import escape

from .html import Html, tag

INK, FAINT, BLUE, ORANGE = "#111", "#777", "#0072B2", "#D55E00"
EM = 9.7  # The width of a character at the usual size, 16.


def shorten(text: str) -> str:
    printable = "".join(c if c.isprintable() else "\ufffd" for c in text)
    return printable if len(printable) <= 24 else printable[:23] + "…"


def width_of(text: str) -> float:
    return 12 + EM * sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in shorten(text))


def spread(words: list[str], left: float = 0, gap: float = 6) -> list[tuple[float, float]]:
    """The left and right edges of each word's box, in a row."""
    edges = []
    for word in words:
        edges.append((left, left + width_of(word)))
        left += width_of(word) + gap
    return edges


class Drawing:
    def __init__(self) -> None:
        self.lines: list[str] = []  # Drawn first, so that words lie on top of them.
        self.words: list[str] = []

    def path(self, steps: str, colour: str = INK, dash: str = "", thickness: float = 2) -> None:
        self.lines.append(
            f'<path d="{steps}" fill="none" stroke="{colour}" stroke-width="{thickness}" '
            f'stroke-dasharray="{dash}"/>'
        )

    def text(self, x: float, y: float, text: str, colour: str = INK, size: int = 16) -> None:
        """Text centred on (x, y)."""
        self.words.append(
            f'<text x="{x:.0f}" y="{y + size / 3:.0f}" fill="{colour}" font-size="{size}">'
            f"{escape(shorten(text))}</text>"
        )

    def label(self, x: float, y: float, text: str, colour: str = INK) -> None:
        """Small text on a patch of white, to lie across a line."""
        half = (width_of(text) - 9) * 0.44
        self._rectangle(x - half, y - 9, 2 * half, 18, 'fill="#fff"')
        self.text(x, y, text, colour, 14)

    def box(self, x: float, y: float, word: str, marked: bool, rounded: bool = False) -> None:
        """A word in a box centred on (x, y): filled and solid if marked, else dashed."""
        look = (
            f'fill="#d6e9f8" stroke="{BLUE}"'
            if marked
            else 'fill="#fff" stroke="#777" stroke-dasharray="3 3"'
        )
        self._rectangle(
            x - width_of(word) / 2,
            y - 13,
            width_of(word),
            26,
            f'{look} rx="{13 if rounded else 3}"',
        )
        self.text(x, y, word)

    def _rectangle(self, x: float, y: float, width: float, height: float, look: str) -> None:
        self.words.append(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height}" {look}/>'
        )

    def image(self, width: float, height: float, description: str) -> Html:
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
            'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" text-anchor="middle">'
            f'<rect width="100%" height="100%" fill="#fff"/>{"".join(self.lines + self.words)}</svg>'
        )
        source = "data:image/svg+xml;base64," + b64encode(svg.encode("utf-8")).decode("ascii")
        style = "max-width:100%;display:block;margin:0.2em 0"
        return Html(
            f'<img src="{source}" alt="{escape(description)}" style="{style}">', description
        )


def scrolling(image: Html, width: float) -> Html:
    """A wide picture shrinks only a little. After that it scrolls, so its words stay readable."""
    inner = tag("div", image, style=f"min-width:{0.8 * width:.0f}px")
    return Html(tag("div", inner, style="overflow-x:auto").markup, image.summary)
