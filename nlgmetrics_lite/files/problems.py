"""What is raised about a file, and advice in the words of Python or of the command line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import Brief

_FLAGS = ContextVar("flags", default=False)


class FileError(Brief, ValueError):
    """A file cannot be read, or written, with certainty."""


class MissingFile(FileNotFoundError):
    def _render_traceback_(self) -> list[str]:
        return [f"There is no file {self.filename}. Check its name, and the folder that it is in."]


@contextmanager
def advice_as_flags() -> Iterator[None]:
    token = _FLAGS.set(True)
    try:
        yield
    finally:
        _FLAGS.reset(token)


def to_type(in_python: str, as_flag: str) -> str:
    return as_flag if _FLAGS.get() else in_python


def naming(role: str, *headings: str) -> str:
    """What to type to give a column this role.

    >>> naming("item", "image_id"), naming("item", "photo", "file")
    ('columns={"item": "image_id"}', 'columns={"item": ["photo", "file"]}')
    >>> with advice_as_flags():
    ...     naming("item", "image_id"), naming("rating", "rater 1")
    ('--item-column image_id', '--rating-column "rater 1"')
    """
    headings = headings or ("HEADING",)
    columns = json.dumps({role: headings if len(headings) > 1 else headings[0]}, ensure_ascii=False)
    words = [h if h.isidentifier() else json.dumps(h, ensure_ascii=False) for h in headings]
    return to_type(f"columns={columns}", " ".join(f"--{role}-column {word}" for word in words))


def listed(names: list[str], most: int = 12) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
