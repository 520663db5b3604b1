"""Paraphrase tables: given in Python, or in Meteor's own file format."""

import gzip
import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest
from os import PathLike
from pathlib import Path

from ..formulas.ngrams import Tokens

Table = Mapping[str, list[str]]  # A phrase's tokens, joined by spaces, and its paraphrases.
Paraphrases = str | PathLike[str] | Mapping[str, str | Iterable[str]] | Iterable[tuple[str, str]]

DIGEST_LENGTH = 8
LONGEST_PHRASE = 7  # In words, as in Meteor's tables.


def phrases(tokens: Tokens) -> Iterator[tuple[range, str]]:
    """Every phrase, with its places."""
    for start in range(len(tokens)):
        for stop in range(start + 1, min(start + LONGEST_PHRASE, len(tokens)) + 1):
            yield range(start, stop), " ".join(tokens[start:stop])


def digest(value: object) -> str:
    """A short name for a table or a list of words, to go in a signature."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:DIGEST_LENGTH]


def as_table(
    given: Paraphrases, texts: Iterable[str], tokenize: Callable[[str], Tokens]
) -> tuple[Table, str]:
    """A table for scoring `texts`, and a digest of all that was given, whatever the texts."""
    if not isinstance(given, str | PathLike):
        table = _from_pairs(given.items() if isinstance(given, Mapping) else given, tokenize)
        return table, digest(table)
    wanted = {phrase for text in texts for _, phrase in phrases(tokenize(text))}
    with Path(given).open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]
    return read_table(Path(given), wanted), name


def _from_pairs(entries: Iterable[object], tokenize: Callable[[str], Tokens]) -> Table:
    table = defaultdict(list)
    for entry in _in_order(entries):
        if not isinstance(entry, tuple | list) or len(entry) != 2:
            raise TypeError(f"A paraphrase table holds pairs of phrases, not {entry!r}.")
        phrase, others = entry
        if isinstance(others, str) or not isinstance(others, Iterable):
            others = [others]
        for other in _in_order(others):
            if not isinstance(phrase, str) or not isinstance(other, str):
                raise TypeError(f"A phrase must be a string: see {phrase!r}, {other!r}.")
            first, second = tokenize(phrase), tokenize(other)
            if not all(1 <= len(tokens) <= LONGEST_PHRASE for tokens in (first, second)):
                raise ValueError(
                    f"A phrase has from 1 to {LONGEST_PHRASE} tokens: see {phrase!r}, {other!r}."
                )
            table[" ".join(first)].append(" ".join(second))
    return dict(table)


def _in_order(values: Iterable[object]) -> Iterable[object]:
    """The order of a table settles ties, and a set's order changes from one run to the next."""
    return sorted(values, key=repr) if isinstance(values, set | frozenset) else values


def read_table(path: Path, wanted: set[str]) -> Table:
    """Stream a file, gzipped or not, keeping the records whose two phrases are both `wanted`.

    A record is three lines: a probability (which METEOR ignores), a phrase, and its paraphrase.
    """
    with path.open("rb") as file:
        zipped = file.read(2) == b"\x1f\x8b"
    table = defaultdict(list)
    with (gzip.open if zipped else open)(path, "rt", encoding="utf-8-sig") as lines:
        number = 0
        try:
            for number, (probability, phrase, other) in enumerate(zip_longest(*[lines] * 3)):  # noqa: B007
                if other is None and not (probability + (phrase or "")).strip():
                    break  # Empty lines at the end.
                float(probability)
                if other is None:
                    raise ValueError("the last record is cut short")
                if phrase.strip() in wanted and other.strip() in wanted:
                    table[phrase.strip()].append(other.strip())
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{path} is a damaged gzip file: {error}. Fetch it again.") from None
        except ValueError as error:
            raise ValueError(
                f"{path}, near line {3 * number + 1}: {error}. A Meteor paraphrase table is UTF-8, "
                "with three lines to a record: probability, phrase, paraphrase."
            ) from None
    return dict(table)
