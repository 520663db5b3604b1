"""From the text of a CSV or TSV file to its table."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import Any

from .columns import Headings
from .problems import FileError
from .tables import TITLE_ROWS, Line, Table, header_among, likeliest, table_under, width_of
from .text import short_lines

DELIMITERS = ",;\t|"


def delimited_table(text: str, name: str, headings: Headings, role: str, tabs: bool) -> Table:
    """`tabs` says that the file's name promises them, which settles a table of one column."""
    short_lines(text, name)
    limit = csv.field_size_limit(len(text) + 1)  # The setting is the whole process's.
    try:
        return _table(text, name, headings, role, tabs)
    finally:
        csv.field_size_limit(limit)


def _table(text: str, name: str, headings: Headings, role: str, tabs: bool) -> Table:
    tops = {d: list(islice(_rows(text, name, d), TITLE_ROWS)) for d in DELIMITERS}
    found = {d: top for d in DELIMITERS if (top := header_among(tops[d], headings, role))}
    if not found:
        return Table(name, likeliest([t for d in tops for t in tops[d]], headings, name), [])
    if tabs and "\t" in found and "\t" not in text and found["\t"][0] == 1:
        delimiter = "\t"
    else:
        several = {d: top for d, top in found.items() if len(top[1]) > 1} or found
        delimiter = min(several, key=lambda d: (several[d][0], -headings.count(several[d][1])))
    start, header = found[delimiter]
    if delimiter == "\t":
        lines = _tab_rows(text, name, start, header)
    else:
        lines = list(_rows(text, name, delimiter, strict=True))
    for line, cells in lines:
        if line > start and not _is_whole(cells, header):
            raise FileError(
                f"{name}, line {line}: there are {len(cells)} cell(s), but the header on line "
                f"{start} has {width_of(header)}. A cell that holds {delimiter!r} or a line break "
                "needs quotes."
            )
    return table_under((start, header), lines, name, "line", headings)


def _is_whole(cells: list[str], header: list[str]) -> bool:
    """Whether a row is blank, or has a cell for each heading and nothing more."""
    if len(cells) == len(header) or not "".join(cells).strip():
        return True
    return len(cells) >= width_of(header) and not "".join(cells[len(header) :]).strip()


def _rows(text: str, name: str, delimiter: str, **dialect: Any) -> Iterator[Line]:
    reader = csv.reader(StringIO(text, None), delimiter=delimiter, skipinitialspace=True, **dialect)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(
            f'{name}, line {line}: a cell opens with " and does not end with one. Put the whole '
            "cell in quotes, and double those inside it."
        ) from None


def _tab_rows(text: str, name: str, start: int, header: list[str]) -> list[Line]:
    """Spreadsheets quote the cells of a TSV file and scripts do not, so a " may be part of a text."""
    bare = list(_rows(text, name, "\t", quoting=csv.QUOTE_NONE))
    body = [(line, cells) for line, cells in bare if line >= start]
    if all(_is_whole(cells, header) for _, cells in body):
        quoted = [(line, cell) for line, cells in body for cell in cells if '"' in cell]
        if not quoted or not all(re.fullmatch('"([^"]|"")*+"', cell) for _, cell in quoted):
            return bare
        # Under a bare header, a spreadsheet quotes just the cells that hold a " or a comma.
        needless = any(not re.search('[",]', cell[1:-1]) for _, cell in quoted)
        has_bare_comma = any("," in cell and '"' not in cell for _, cells in body for cell in cells)
        is_doubled = any('"' in cell[1:-1] for _, cell in quoted)
        if quoted[0][0] != start and not is_doubled and (needless or has_bare_comma):
            return bare
    try:
        lines = list(_rows(text, name, "\t", strict=True))
    except FileError:
        return bare  # A script wrote it, so the fault is in the row that is not whole.
    uneven = next((line for line, cells in body if not _is_whole(cells, header)), None)
    for line, cells in lines:
        if any("\t" in cell and "\n" in cell for cell in cells):
            raise FileError(
                f'{name}, line {line}: a cell opens with " and takes in the tabs and lines below. '
                f"If those are rows, line {uneven} has too few or too many cells. If they are one "
                "text, save the file as CSV."
            )
    return lines
