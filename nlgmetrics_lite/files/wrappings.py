"""What a program may have put round each text: an id, a number, a time stamp, a prefix."""

import re

from .columns import Headings
from .problems import naming

SAMPLE = 1000  # Texts, and characters of each.
TEXT_KEY = r"(?i:\w*(text|content|output|translation|caption|prediction|response))"
WRAPPINGS = [  # How a text begins, the share of the texts that settles it, and what to say.
    (
        r"[STHDP]-\d+\t|[HDP]-\d+ +-?\d",
        0.3,
        "the lines begin with fairseq's prefixes, such as H-0 and a score. Keep the lines of one "
        "letter, sort them by their numbers, and keep the last field of each",
    ),
    (r".* \|\|\| ", 0.5, "the texts have fields between |||, as in an n-best list. Keep one field"),
    (r"<seg[ >]", 0.3, "this is SGML or XML. Take the texts out of the <seg> elements"),
    (r".*\x1b\[", 0, "the texts hold a terminal's colour codes. Save them again without colour"),
    (
        r"(WEBVTT\s+|\d+\s+)?\W?\d+[:.][\d:.,]+s? ?(-+>|→) ?\d+[:.]",
        0.15,
        "these are subtitles (SRT, VTT), or lines with time stamps. Keep only the texts",
    ),
    (
        r"([-\[\d /T]{0,14}\d:\d\d:\d\d|[\d:.]+\d ?[-–] ?[\d:.]+\d[:\]]\s"  # 0:01:30, 0.5 - 2.0:
        r"|(.{0,20}[\[(]\d+:|[\[(<]\|?\d+\.)[-–\d:.,s ]+\|?[\])>])\S*\s*[^\W\d]",  # [0:30], <|0.5|>
        0.5,
        "the texts begin with time stamps. Keep only the texts",
    ),
    (
        r"(\S+\s+){0,3}(\d+\.\d+\s+){2}\S*[^\W\d]",
        0.7,
        "the lines have time stamps, as in NIST's CTM and STM, which are not read. Write a line "
        "for each utterance: its id, a space, and its words",
    ),
    (
        rf"""\[?\{{('\w+': |.*"{TEXT_KEY}": )""",
        0.5,
        "the texts are Python dictionaries or JSON objects. Keep only the text in each, or save "
        "the objects as JSON Lines",
    ),
    (r"""b(['"]).*\1\Z""", 0.9, "the texts are Python's bytes, in b'...'. Decode them first"),
]

ID = r"(?P<id>(?=\S{0,200}\d|utt_)[\w./:#+-]{1,200}?)"
GAP = r"(?P<gap>[\]).:]?(\s++(?![-+*]?=)|\Z)|[|,;、．）](?!\d)|(?<=\b\d)\.(?=[A-Za-z]))"
ID_FIRST = re.compile(rf"(?as)(?i:(line|sentence|segment) |[\[(])?{ID}{GAP}(?P<text>.*)")
ID_LAST = re.compile(rf"(?as)(?P<text>(.*\s)?)[\[(]{ID}(?P<gap>)[\])]")
MACHINE_MADE = re.compile(
    r"""(?x) (?![A-Z]+-[\d-]+\Z) (  # Not a code such as ISO-9001, but:
    (?i:utt|spk|seg|sent|id|clip|call|audio|rec|sample|file|item|doc)[a-z]*[-.]?\d.*  # utt1
    | .*(\w\w_|_\w\w).* | .*\.(wav|flac|mp3) | (?=.*[a-f])[\da-f]{8}[\da-f-]*
    | (.*-)?00\d[^:]* | [a-zA-Z].*(?<![\d.])0\d.*  # 0001, s01
    | (\w+-)+\d{5,}-\w+ | [a-z]{2,}\d+-\w*\d  # 1089-134686-7, talk3-12
    )"""
)


def check_texts(texts: list[str], name: str, headings: Headings, is_plain: bool) -> None:
    """Refuse texts whose wrapping would be scored. `is_plain` says that they are a file's lines."""
    sample = _filled(texts[:SAMPLE])
    for pattern, share, problem in WRAPPINGS:
        count = sum(bool(re.match(pattern, text[:SAMPLE], re.DOTALL)) for text in sample)
        if count > share * len(sample):
            headings.doubt(f"{name}: {problem}.")
            return
    if is_plain and sum("\t" in text for text in sample) > 0.9 * len(sample):
        headings.doubt(
            f"{name}: the lines have tabs, so this is a table with no header. Add a first line "
            "that names the columns, such as id and text."
        )
    elif found := _may_be_ids(sample):
        advice = f"If these name the items, add {naming('item', 'id')}"
        headings.doubt(
            f"{name}: the texts {'begin' if found[0].re is ID_FIRST else 'end'} with an id, a "
            f"number or a time stamp, such as {found[0]['id']!r}. "
            f"{advice if is_plain else 'Move them to a column of their own'}."
        )


def split_ids(lines: list[str], is_sure: bool) -> dict[int, list[str]] | None:
    """Each line's id and text, by its number, if this is Kaldi's "id text" or sclite's "text (id)".

    Unless the user `is_sure`, the ids must be such as no person would begin a sentence with.

    >>> split_ids(["utt1 a cat", "", "utt2"], False), split_ids(["B12 is good", "A4 is big"], False)
    ({1: ['utt1', 'a cat'], 3: ['utt2', '']}, None)
    """
    numbers = [number for number, line in enumerate(lines, start=1) if line.strip()]
    found = _may_be_ids(_filled(lines), is_sure)
    if not found or len(found) < len(numbers):
        return None
    ids = {match["id"] for match in found}
    is_certain = (
        len(ids) == len(found)
        and any(map(MACHINE_MADE.fullmatch, ids))
        and not any(match["gap"].strip() or "\t" in match["text"].strip() for match in found)
        and (min(ids).startswith(("utt", "spk")) or (len(ids) > 1 and not _are_sentences(found)))
    )
    if not is_certain and not is_sure:
        return None
    return {
        n: [match["id"], match["text"].strip()] for n, match in zip(numbers, found, strict=True)
    }


def _filled(texts: list[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


def _may_be_ids(texts: list[str], is_sure: bool = False) -> list[re.Match[str]]:
    """The texts that begin, or end, with an id; or none, if this looks like ordinary text."""
    for pattern in (ID_LAST, ID_FIRST):
        if not any(map(pattern.fullmatch, texts[:20])):
            continue
        found = [match for text in texts if (match := pattern.fullmatch(text))]
        ids = {match["id"] for match in found}
        if len(found) < 0.75 * len(texts) or not any(match["text"] for match in found):
            continue
        if all(map(MACHINE_MADE.fullmatch, ids)) or (is_sure and len(ids) == len(texts)):
            return found
        has_words = 2 * sum(bool(re.search(r"[^\W\d]", m["text"])) for m in found) >= len(found)
        if has_words and len(ids) == len(found) > 1 and _are_a_series(found):
            return found
    return []


def _are_a_series(found: list[re.Match[str]]) -> bool:
    """Such as 1, 2, 3 or a7, a2, b5; but not a few amounts, years, dates or names of products."""
    ids = [match["id"] for match in found]
    if len(ids) >= 20:
        return True
    if all(map(str.isdigit, ids)):
        numbers = list(map(int, ids))
        if all(1500 < number < 2100 for number in numbers):
            return False
        if max(numbers) - min(numbers) < len(ids):
            return len(ids) > 2 or min(numbers) < 2
        is_coded = min(numbers) > 99 and any(number % 5 for number in numbers)
        return is_coded and len(ids) > 2 and not _are_sentences(found)
    shape, *others = {re.sub(r"\d+", "0", re.sub("[A-Za-z]+", "a", label)) for label in ids}
    return not others and bool(re.match("[a#]|0:0", shape)) and not _are_sentences(found)


def _are_sentences(found: list[re.Match[str]]) -> bool:
    """Whether the supposed ids are the subjects of sentences, as in "A320 is late." """
    return 2 * sum(bool(re.fullmatch(r"[a-z].*\S[.!?]", m["text"])) for m in found) > len(found)
