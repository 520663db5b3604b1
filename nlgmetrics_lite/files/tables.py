"""A table as any kind of file gives it, and where its header is. A cell stays the text it was."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import warn
from .columns import Headings
from .problems import FileError

TITLE_ROWS = 30  # How far down the header may be.

Line = tuple[int, list[Any]]  # The line that a row starts on, and its cells.


class Number(str):
    """A number that the file itself holds as one. Its point is certainly a decimal point."""


class Lost(str):
    """A workbook's cell that no longer holds what was typed: an error, a formula or a date."""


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
    if named > 1:  # With one column, an empty row is an empty text, which must keep its place.
        rows = [(line, cells) for line, cells in rows if "".join(cells).strip()]
        again = [line for line, cells in rows if cells[:named] == header[:named]]
        if again:
            notes.append(f"{name}: the header comes again in {unit} {again[0]}, and was skipped.")
            rows = [(line, cells) for line, cells in rows if cells[:named] != header[:named]]
    if rows and headings.count(header) == 1 and headings.count(rows[0][1]) > 1:
        warn(
            f"{name}: {unit} {start} was taken for the header, but {unit} {rows[0][0]} looks like "
            "one too. If it is, delete what is above it."
        )
    if wider := [line for line, cells in rows if "".join(cells[named:]).strip()]:
        warn(f"{name}, {unit} {wider[0]}: a cell lies beyond the last heading, and is not used.")
    header = [cell.strip() or f"column {i}" for i, cell in enumerate(header[:named], start=1)]
    rows = [(line, cells[:named] + [""] * (named - len(cells))) for line, cells in rows]
    return Table(name, header, rows, unit, notes=notes)
