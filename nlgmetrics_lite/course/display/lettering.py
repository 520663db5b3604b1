"""Users' names in a figure: short enough to fit, and in a font that has their letters."""

import textwrap
import unicodedata
from collections.abc import Iterable

import regex
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text

LONGEST = 100  # Characters in a label. Beyond that, its middle is left out.
OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{Inherited}]")
FONTS = (  # For the scripts that Matplotlib's own font lacks, on Linux, macOS and Windows.
    "Noto Sans CJK SC, Noto Sans CJK JP, WenQuanYi Zen Hei, Noto Sans Devanagari, Noto Sans Thai, "
    "Noto Sans Bengali, Noto Sans Tamil, Noto Sans Telugu, Noto Sans Arabic, Noto Sans Ethiopic, "
    "Hiragino Sans GB, Apple SD Gothic Neo, Arial Unicode MS, "
    "Microsoft YaHei, Malgun Gothic, Nirmala UI, Leelawadee UI"
).split(", ")


def folded(name: object, width: int = 40) -> str:
    """A label, on as many lines as it needs. A Chinese character is as wide as two letters.

    >>> print(folded("a large model, tuned twice", 15))
    a large model,
    tuned twice
    """
    label = str(name)
    if len(label) > LONGEST:
        label = f"{label[: LONGEST // 2]}…{label[-LONGEST // 2 :]}"
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in label)
    if len(label) + wide <= width:
        return label
    return textwrap.fill(label, width * len(label) // (len(label) + wide))


def most_lines(labels: Iterable[str]) -> int:
    return max((label.count("\n") + 1 for label in labels), default=1)


def add_fonts(figure: Figure) -> bool:
    """Let each text in another script fall back on FONTS. Says whether there was any such text."""
    texts = [text for text in figure.findobj(Text) if OTHER_SCRIPT.search(text.get_text())]
    for text in texts:
        text.set_fontfamily(["sans-serif", *(f for f in FONTS if f in get_font_names())])
    return bool(texts)
