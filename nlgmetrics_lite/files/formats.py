"""Which kind of file this is. What only looks like a segment to a line is refused by name."""

import re
from pathlib import Path

from ..errors import warn
from .columns import Headings
from .delimited import DELIMITERS, delimited_table
from .problems import FileError
from .records import is_json, json_table, parquet_table
from .tables import TITLE_ROWS, Table, fits
from .text import PARQUET, ZIP, File, decode, name_of, read_bytes, short_lines, without_blank_end
from .workbooks import workbook_table

TABS, JSON_LINES = (".tsv", ".tab"), (".jsonl", ".ndjson")
MARKUP = (
    r"\s*<(\?xml|!doctype|html|mteval|(ref|tst|src)set|doc[ >]|seg[ >])"
    r"|\s*<(?!think|s>)(?P<root>\w+)[^<>\n]*>\s*\n\s*<(?s:.*)</(?P=root)>\s*\Z"
)
NOT_SEGMENTS = [  # What begins the lines, the share of them that settles it, and what to say.
    (
        r"[STHDP]-\d+\t|[HDP]-\d+ +-?\d",
        0.3,
        "the lines begin with fairseq's prefixes, such as H-0 and a score. Keep the lines of one "
        "letter, sort them by their numbers, and keep the last field of each",
    ),
    (
        r".* \|\|\| ",
        0.5,
        "the lines have several fields between |||, as in an n-best list. Keep one text to a line",
    ),
    (r"\s*<seg[ >]", 0.3, "this is SGML or XML. Take the texts out of the <seg> elements"),
    (
        r"[\d:.,]+ --> [\d:.,]+",
        0.15,
        "these are subtitles, with their times. Keep only the texts, one to a line",
    ),
    (
        r"\{'\w+': ",
        0.5,
        "the lines are Python dictionaries. Write them with json.dumps, as JSON Lines",
    ),
    (
        r"[^\t]*\S\t+ *\S",
        0.9,
        "the lines have tabs, so this is a table with no header. Add a first line that names the "
        "columns, such as id and {role}",
    ),
]


def unpacked_name(path: File) -> Path:
    return Path(path).with_suffix("") if Path(path).suffix.lower() == ".gz" else Path(path)


def read_table(path: File, role: str, headings: Headings, encoding: str | None) -> Table:
    """A file of candidates, references or sources."""
    raw, name, suffix = read_bytes(path), name_of(path), unpacked_name(path).suffix.lower()
    if raw.startswith(ZIP):
        return workbook_table(raw, name, headings, role)
    if raw.startswith(PARQUET):
        return parquet_table(raw, name)
    text = decode(raw, name, encoding)
    if re.match(MARKUP, text, re.IGNORECASE):
        raise FileError(
            f"{name} is SGML, XML or HTML, whose tags would be scored as words. Take the texts out "
            "of their elements, and save them one to a line."
        )
    if suffix in (".json", *JSON_LINES) or _looks_like_json(text):
        return json_table(text, name, headings, role, by_line=suffix in JSON_LINES)
    if suffix not in (".csv", *TABS):
        lines = short_lines(text, name)
        if not _has_header(lines, headings, role):
            _check_segments(lines, name, role)
            if lines and headings.has_role(lines[0], role):
                warn(f"{name}, line 1: {lines[0]!r} is scored. If it is a heading, delete it.")
            rows = [(number, [line]) for number, line in enumerate(lines, start=1)]
            blank = len(lines) - len(without_blank_end(lines))
            return Table(name, ["the text"], rows, bare="plain text", blank_end=blank)
    return delimited_table(text, name, headings, role, tabs=suffix in TABS)


def _looks_like_json(text: str) -> bool:
    """A line such as ["Laughter"] is a text."""
    if not re.match(r'\s*(\{\s*"|\[\s*[\[{"])', text) or re.fullmatch(r'\["[^"]*"\]\s*', text):
        return False
    lines = [line for line in text.split("\n", TITLE_ROWS)[:TITLE_ROWS] if line.strip()]
    objects = sum(line.lstrip().startswith('{"') for line in lines)
    return 2 * objects > len(lines) or is_json(text)


def _has_header(lines: list[str], headings: Headings, role: str) -> bool:
    """Whether one of the first rows has two headings, and the next row has as many cells."""
    tops = [line for line in lines[:TITLE_ROWS] if line.strip()]
    for delimiter in DELIMITERS:
        rows = [[cell.strip(' "') for cell in line.split(delimiter, 1000)] for line in tops]
        for number, cells in enumerate(rows):
            if len(cells) > 1 and fits(cells, headings, role):
                is_sure = headings.count(cells) > 1 or (number == 0 and ", " not in tops[0])
                if is_sure and all(len(row) >= len(cells) for row in rows[number + 1 :][:1]):
                    return True
            if len(cells) > 1 and delimiter != "\t":
                break
    return False


def _check_segments(lines: list[str], name: str, role: str) -> None:
    sample = [line[:1000] for line in lines[:1000] if line.strip()]
    for start, share, problem in NOT_SEGMENTS:
        count = sum(bool(re.match(start, line)) for line in sample)
        if count > share * len(sample):
            raise FileError(f"{name}: {problem.format(role=role)}.")
    starts = [re.split(r"\D", line)[0] for line in sample if not line.isdigit()]
    from_zero = list(map(str, range(len(sample) + 1)))
    if len(sample) > 2 and starts in (from_zero[:-1], from_zero[1:]):
        warn(f"{name}: each line begins with its number, which is scored as a part of the text.")
