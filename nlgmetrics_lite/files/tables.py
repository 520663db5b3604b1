"""A table as any kind of file gives it, and where its header is. A cell stays the text it was."""

import re
from dataclasses import dataclass, field
from typing import Any

from .columns import Headings, is_any_text, is_id
from .problems import FileError
from .text import without_blank_end

TITLE_ROWS = 30  # How far down the header may be.
PLAIN, WITH_IDS = "plain text", "text with an id on each line"
SUMMARY = re.compile(  # What labels a row that is about the other rows.
    r"(?i)\s*((grand )?total|average|avg|mean|median|sum|overall|all|count|std|accuracy)( \w+)?[.:]?\s*"
    r"|(source|notes?):.*|(exported|generated|created) .*"
)

Line = tuple[int, list[Any]]  # The line that a row starts on, and its cells.


class Number(str):
    """A number that the file itself holds as one. Its point is certainly a decimal point."""


class Formatted(Number):
    """A workbook's number, and the text that its format makes of it."""

    shown: str


class Lost(str):
    """A workbook's cell that no longer holds what was typed."""

    problem = (
        "which the workbook holds as a formula, an error, a date or a number with a special "
        "format. Format the cell as text, and type it again"
    )


class Prompt(Lost):
    problem = "from a chat whose last turn is not the assistant's. Name the column with the answer"


@dataclass
class Table:
    name: str
    header: list[str]
    rows: list[Line]
    unit: str = "line"  # What the rows' numbers count.
    bare: str = ""  # What the file is, if it has no headings. Its texts are then the last column.
    notes: list[str] = field(default_factory=list)
    is_json: bool = False
    blank_end: int = 0  # How many of the last rows are only blank lines.
    keeps_lists: bool = False  # Whether a cell such as "['a', 'b']" is one text.

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.rows[row][0]}"

    def column(self, place: int) -> list[Any]:
        return [cells[place] for _, cells in self.rows]


def fits(cells: list[str], headings: Headings, role: str) -> bool:
    return any(headings.is_main(cell, role) for cell in cells[:1000] if len(cell) < 200)


def header_among(tops: list[Line], headings: Headings, role: str) -> Line | None:
    """The first row that fits, unless it is a title: one heading, above a wider row that fits."""
    fitting = [top for top in tops if fits(top[1], headings, role)]
    if not fitting:
        return None
    first = fitting[0][1]
    if headings.count(first) == 1:
        for line, cells in fitting[1:]:
            is_wider = sum(map(bool, cells)) > sum(map(bool, first))
            if is_wider and (first[0] or headings.count(cells) > 1):
                return line, cells
    return fitting[0]


def likeliest(tops: list[Line], headings: Headings, name: str) -> list[str]:
    """Where no row fits, the one to show in the message."""
    filled = [cells[:1000] for _, cells in tops if any(cells)]
    if not filled:
        raise FileError(f"{name} is empty.")
    return max(filled, key=lambda cells: (headings.count(cells), len(cells)))


def width_of(cells: list[str]) -> int:
    """Without the empty cells at the end."""
    return max((i for i, cell in enumerate(cells, start=1) if cell.strip()), default=0)


def table_under(top: Line, lines: list[Line], name: str, unit: str, headings: Headings) -> Table:
    """The rows below the header, all made as wide as it is."""
    start, header = top
    named = width_of(header)
    rows = [(line, cells) for line, cells in lines if line > start]
    notes = []
    if any(line < start and any(cells) for line, cells in lines[:TITLE_ROWS]):
        notes.append(f"{name}: the header is {unit} {start}; what is above it was not used.")
    texts = [
        i
        for i, cell in enumerate(header)
        if is_any_text(cell) or any(headings.has_role(cell, r) for r in ("candidate", "reference"))
    ]
    if named > 1:  # With one column, an empty line is an empty text, which must keep its place.
        # Empty cells are an item if the table has nothing but texts. Otherwise they are a gap.
        rows = [r for r in rows if "".join(r[1]).strip() or len(r[1]) >= named == len(texts)]
        again = [line for line, cells in rows if cells[:named] == header[:named]]
        if again:
            notes.append(f"{name}: the header comes again in {unit} {again[0]}, and was skipped.")
            rows = [(line, cells) for line, cells in rows if cells[:named] != header[:named]]
    if rows and headings.count(header) == 1 and headings.count(rows[0][1]) > 1:
        headings.doubt(
            f"{name}: {unit} {start} was taken for the header, but {unit} {rows[0][0]} looks like "
            "one too. If it is, delete what is above it."
        )
    if wider := [line for line, cells in rows if "".join(cells[named:]).strip()]:
        notes.append(
            f"{name}, {unit} {wider[0]}: a cell lies beyond the last heading, and is not used."
        )
        if unit == "line":
            headings.doubt(f"{notes.pop()} If it belongs to a text, put that text in quotes.")
    rows = [(line, cells[:named] + [""] * (named - len(cells))) for line, cells in rows]
    ids = [i for i, cell in enumerate(header) if is_id(cell) or headings.has_role(cell, "item")]
    summaries = {line for line, cells in rows if _is_summary(cells, texts, ids)}
    if rows and texts and _is_summary(rows[-1][1], texts, []):  # It may have added up the ids too.
        summaries.add(rows[-1][0])
    if summaries:
        notes.append(f"{name}: {unit} {min(summaries)} is a total or a note, and is not an item.")
        rows = [row for row in rows if row[0] not in summaries]
    filled = without_blank_end(["".join(cells) for _, cells in rows])
    has_empty_texts = named > 1 and not all(all(cells) for _, cells in rows[: len(filled)])
    blank = 0 if has_empty_texts else len(rows) - len(filled)
    header = [cell.strip() or f"column {i}" for i, cell in enumerate(header[:named], start=1)]
    return Table(name, header, rows, unit, notes=notes, blank_end=blank)


def _is_summary(cells: list[str], texts: list[int], ids: list[int]) -> bool:
    """A row such as "Average,,,3.5": it has a label, and no other id or text.

    >>> [_is_summary(row, [0, 1], []) for row in (["Mean", "", "3"], ["mean", ""], ["sum", "7"])]
    [True, False, False]
    """
    filled = [i for i, cell in enumerate(cells) if cell.strip(" -–—")]
    keys = [i for i in filled if i in texts or i in ids] or filled[:1]
    if len(keys) != 1 or not SUMMARY.fullmatch(cells[keys[0]]):
        return False
    return keys[0] not in texts or (len(texts) > 1 and len(filled) > 1)
