"""From an Excel workbook to its table."""

import re
import warnings
from decimal import ROUND_HALF_UP, Decimal, localcontext
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from .columns import Headings
from .problems import FileError, listed
from .tables import (
    TITLE_ROWS,
    Formatted,
    Line,
    Lost,
    Number,
    Table,
    header_among,
    likeliest,
    table_under,
)
from .text import check_rows, check_size


def workbook_table(raw: bytes, name: str, headings: Headings, role: str) -> Table:
    """The first sheet that has a header."""
    sheets = _sheets(raw, name)
    tops = {title: lines[:TITLE_ROWS] for title, lines in sheets.items()}
    found = {t: top for t in tops if (top := header_among(tops[t], headings, role))}
    if not found:
        return Table(name, likeliest([top for t in tops for top in tops[t]], headings, name), [])
    counts = {title: min(2, headings.count(top[1])) for title, top in found.items()}
    title = max(found, key=counts.__getitem__)
    table = table_under(found[title], sheets[title], name, "row", headings)
    if others := [other for other in sheets if other != title]:
        table.notes.append(f"{name}: the sheet {title!r} was read, and not {listed(others)}.")
    if rivals := [other for other in found if other != title and counts[other] >= counts[title]]:
        headings.doubt(
            f"{name}: only the sheet {title!r} can be read, but {listed(rivals)} may hold {role}s "
            "too. Put all the rows on one sheet, or save each sheet as a file."
        )
    return table


def _sheets(raw: bytes, name: str) -> dict[str, list[Line]]:
    from openpyxl import load_workbook

    try:
        parts = ZipFile(BytesIO(raw)).infolist()
    except BadZipFile:
        raise FileError(f"{name} is a workbook or a ZIP archive, and is damaged.") from None
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        raise FileError(
            f"{name} is a document (.docx, .ods, .numbers) or a ZIP archive, not an .xlsx "
            "workbook. Save its texts as CSV or as plain text."
        )
    check_size(sum(part.file_size for part in parts), name)
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            values = load_workbook(BytesIO(raw), read_only=True, data_only=True)
            formulas = load_workbook(BytesIO(raw), read_only=True)
            shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _lines(sheet, formulas[sheet.title], name) for sheet in shown}
    except FileError:
        raise
    except Exception as error:  # Damage may show in the archive, in its XML or in a cell.
        raise FileError(f"{name} is a damaged workbook ({error}). Save it again.") from None


def _lines(values: Any, formulas: Any, name: str) -> list[Line]:
    values.reset_dimensions()  # The size that a sheet states may be wrong.
    formulas.reset_dimensions()
    lines, size = [], 0
    for number, pair in enumerate(zip(values.rows, formulas.rows, strict=True), start=1):
        cells = list(map(_text, *pair))
        size += sum(map(len, cells)) + 100 * len(cells)  # A shared text is in the file only once.
        check_size(size, name)
        check_rows(number, name)
        lines.append((number, cells))
    while lines and not any(lines[-1][1]):
        lines.pop()
    return lines


def _text(cell: Any, formula: Any) -> str:
    from openpyxl.utils.escape import unescape

    if cell.value is None:
        is_lost = formula.data_type == "f" and cell.data_type != "str"
        return Lost(formula.value) if is_lost else ""
    if cell.data_type in ("e", "d"):  # An error, or a date.
        return Lost(cell.value)
    if cell.data_type == "n":
        if cell.number_format in ("General", "@"):
            return Number(cell.value)
        number = Formatted(cell.value)
        number.shown = _shown(number, cell.number_format)
        return number
    return str(unescape(str(cell.value)))


def _shown(number: str, pattern: str) -> str:
    """
    >>> _shown("0.5", "0%"), _shown("1234.5", "#,##0.00"), _shown("7", "000"), _shown("2.5", "0")
    ('50%', '1,234.50', '007', '3')
    """
    parts = re.fullmatch(r'"?([$£€]?)"?(#,##)?(0+)(\.0+)?(%?)', pattern)
    if not parts:
        return Lost(number)
    currency, commas, whole, fraction, percent = parts.groups("")
    value = Decimal(number) * (100 if percent else 1)
    with localcontext(rounding=ROUND_HALF_UP):
        digits = f"{abs(value):0{len(whole + fraction)}{commas[1:2]}.{len(fraction[1:])}f}"
    return f"{'-' if value < 0 else ''}{currency}{digits}{percent}"
