"""A notebook's cells as students get them, in a folder of lessons, on Colab or in the book."""

import re
from typing import Any

Cell = dict[str, Any]

YOUR_ANSWER = "*Double-click here, and write your answer.*"
# Code is matched too, so that nothing in it is taken for a link.
LINK = re.compile(
    r"```.*?```|`[^`\n]*`|\[(?P<text>[^\[\]]*)\]\((?P<target>[\w./#-][^\s():]*)\)", re.DOTALL
)


def without_solutions(cells: list[Cell], room_to_write: bool = True) -> list[Cell]:
    """Where the answer is in words, a cell to write in takes the solution's place."""
    kept = []
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        if "solution" not in tags:
            kept.append(cell)
        elif "written" in tags and room_to_write:
            kept.append({**cell, "metadata": {}, "source": YOUR_ANSWER})
    return kept
