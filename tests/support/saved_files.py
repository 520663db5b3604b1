"""Files as other programs write them."""

import io
import json

from openpyxl import Workbook

import nlgmetrics_lite as nlg


def reader(folder):
    """Save each file, as JSON unless it is text or bytes, and read the first against the rest."""

    def saved_and_read(files, **options):
        for name, content in files.items():
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        first, *rest = files
        return nlg.read_outputs(first, references=rest, **options)

    return saved_and_read


def pairs(frame):
    return list(zip(frame["candidate"], frame["references"], strict=True))


def lines(entries):
    return "\n".join(map(json.dumps, entries))


def workbook(**sheets):
    """A cell is a value, or (value, number format)."""
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for i, row in enumerate(rows, start=1):
            for j, cell in enumerate(row, start=1):
                value, pattern = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(i, j, value).number_format = pattern
    book.save(file)
    return file.getvalue()
