"""Where the Meteor 1.5 program departs from its paper in its tokens and its matchers.

With the search in jar_search.py, this is all that `preset="jar"` changes. It is then equal to
`java -jar meteor-1.5.jar -l en -norm` (or `-l es -norm`, or `-l other -lower`).
"""

import re
from array import array
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from ...formulas.ngrams import Tokens
from ...text import wordnet
from ...text.stems import stemmer
from ...text.wordnet import RESOURCES
from ..fast.meteor import Keys
from ..meteor_statistics import Parameters

LANGUAGES = ("en", "es", "other")
OTHER = Parameters(0.75, 1.4, 0.7, 0.5, {"exact": 1})
FUNCTION_WORDS = "en"  # Whatever the language.

_LETTER = "A-Za-zÀ-ÖØ-öø-ž\u0400-\u0527\ua640-\ua66e\ua67e-\ua697\u1d00-\u1d7f"
_DOTS = "\ue000"  # Stands for a full stop in a run of them, which the rules must leave alone.
_COMMON: list[Any] = [
    (rf"([^{_LETTER}0-9 \t\n\r\f\v.,\-'`‘’])", r" \1 "),
    (r"\.{2,}", lambda run: f" {_DOTS * len(run[0])}. "),
    *[
        (rf"({a}),({b})", r"\1 , \2")
        for a, b in [("[^0-9]",) * 2, ("[0-9]", "[^0-9]"), ("[^0-9]", "[0-9]")]
    ],
    ("[`‘’]", "'"),
    ("[“”]|''", ' " '),
    ("–", "-"),
    ("--", "-"),
    (rf"([{_LETTER}0-9.])-([{_LETTER}0-9])", r"\1 \2"),
]
_APOSTROPHES: dict[str, list[Any]] = {
    "en": [
        (rf"([^{_LETTER}])'([^{_LETTER}])", r"\1 ' \2"),
        (rf"([^{_LETTER}0-9])'([{_LETTER}])", r"\1 ' \2"),
        (rf"([{_LETTER}])'([^{_LETTER}])", r"\1 ' \2"),
        (rf"([{_LETTER}])'([{_LETTER}])", r"\1 '\2"),
        (r"([0-9])'(s)", r"\1 '\2"),
    ],
    "es": [("'", " ' ")],
}
_ASCII_TOKEN = re.compile(r"[^ \t\n\r\f]+")
_WIDE_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")


@cache
def _prefixes(language: str) -> dict[str, bool]:
    """The abbreviations that keep their full stop, and whether only before a number."""
    lines = (RESOURCES / f"{language}.prefixes").read_text(encoding="utf-8").splitlines()
    return {
        line.split()[0]: "#NUMERIC_ONLY#" in line
        for line in lines
        if line.strip() and line[0] != "#"
    }


def tokenize(text: str, language: str) -> Tokens:
    if language != "other":
        text = f" {text} "
        for pattern, replacement in [*_COMMON, *_APOSTROPHES[language]]:
            text = re.sub(pattern, replacement, text)
        tokens = _ASCII_TOKEN.findall(text)
        pairs = pairwise([*tokens, ""])
        text = " ".join([_full_stop(t, then, language) if t[-1] == "." else t for t, then in pairs])
        text = _WIDE_SPACES.sub(" ", text)
    return _ASCII_TOKEN.findall(text.lower())


def _full_stop(token: str, following: str, language: str) -> str:
    """Decide whether a token's last full stop belongs to it."""
    rest = token[:-1]
    if not rest:
        return token
    if rest[0] == _DOTS:
        return "." * len(rest)
    if "." in rest and re.search(f"[{_LETTER}]", rest):
        return rest.replace(".", "")
    numeric = _prefixes(language).get(rest)
    if numeric is False or re.match("[a-z0-9]" if numeric else "[a-z]", following):
        return token
    return f"{rest} ."


@cache
def _merged_synsets() -> dict[str, list[str]]:
    """For each word, the numbers of the merged sets that it is in."""
    lines = (RESOURCES / "jar.synsets").read_text(encoding="utf-8").splitlines()
    numbers = defaultdict(list)
    for number, line in enumerate(lines):
        for word in line.split():
            numbers[word].append(str(number))
    return dict(numbers)


@lru_cache(maxsize=2**16)
def synsets(word: str) -> frozenset[str]:
    """Some unrelated sets share a number in the jar, which makes "down" a synonym of "standing"."""
    forms = [word, *wordnet.base_forms(word)]
    merged = (number for form in forms for number in _merged_synsets().get(form, ()))
    return wordnet.synsets(word).union(merged)


@lru_cache(maxsize=2**16)
def _java_hash(word: str) -> int:
    """
    >>> _java_hash("have") == _java_hash("hará")
    True
    """
    total = 0
    for unit in array("H", word.encode("utf-16", "surrogatepass"))[1:]:
        total = (31 * total + unit) % 2**32
    return total


def word_keys(stems: str) -> dict[str, Keys]:
    """Words and stems are compared by their hashes, which different words can share."""
    return {
        "exact": lambda word: [_java_hash(word)],
        "stem": lambda word: [_java_hash(stemmer(stems)(word))],
        "synonym": synsets,
    }
