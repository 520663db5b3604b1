"""What a program may have put round each text: an id, a number, a time stamp, a prefix."""

import re
from collections.abc import Iterable

from .problems import naming

SAMPLE = 1000  # Texts, and characters of each.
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
    (r"""b(['"]).*\1\Z""", 0.9, "the texts are Python's bytes, in b'...'. Decode them first"),
]
MAY_BE_TEXT = [  # In a table, these are the text itself if candidates and references both have them.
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
        r"""\[?\{('\w+': |.*"(?i:\w*(text|content|output|translation|caption|prediction|response))": )"""
        r"""|\[(['"]).*\3, ['"].*\]\Z""",
        0.5,
        "the texts are lists, Python dictionaries or JSON objects. Keep only the text in each",
    ),
]

ID = r"(?P<id>(?=\S{0,200}([\d_/]|[a-z][A-Z]))[\w./:#+-]{1,200}?)"  # Not an ordinary word.
TITLE = r"(?i:line |sentence |segment |[\[(]|[#* ]*[a-z]+ (?=#?\d+([:)*]|\. | - )))"  # Output 1:
GAP = r"(?P<gap>( -|[\]).:*]*)(\s++(?![-+*]?=)|\Z)|[|,;、．）](?!\d)|(?<=\b\d)\.(?=[A-Za-z]))"
ID_FIRST = re.compile(rf"(?as){TITLE}?{ID}{GAP}(?P<text>.*)")
ID_LAST = re.compile(rf"(?as)(?P<text>(.*\s)?)[\[(]{ID}(?P<gap>)[\])]")
MACHINE_MADE = re.compile(
    r"""(?x) (?![A-Z]+-[\d-]+\Z) (  # Not a code such as ISO-9001, LH0400 or sha256_hash, but:
    (?i:utt|spk|speaker|seg|sent|id|clip|call|audio|rec|sample|file|item|doc)[a-z]*[-._]?\d.*
    | (utt|spk)_.* | .*\.(wav|flac|mp3) | (?=.*[a-f])[\da-f]{8}[\da-f-]*
    | 00\d[^:]* | [a-z].*((?<![\d.])0\d|\d{5})\d* | [a-z]{2,}\d+-\w*\d  # 0001, s01, talk3-12
    | (?=.*([a-zA-Z]\d|\d{5}))(?=.*\d{4})[\w-]*\d[a-zA-Z_-]+\d+(_\w+)?  # 1089-134686-7, 4k0c0301
    )"""
)

Found = list[re.Match[str]]


def wrapping_of(texts: list[str], others: list[str], name: str, is_plain: bool) -> str | None:
    """What is wrong, if a wrapping would be scored. `is_plain` says that they are a file's lines.

    `others` are the texts that they are compared with, which help to tell wrappings from words.
    """
    sample, beside = _filled(texts[:SAMPLE]), _filled(others[:SAMPLE])

    def share_of(pattern: str, side: list[str]) -> float:
        return sum(bool(re.match(pattern, t[:SAMPLE], re.DOTALL)) for t in side) / (len(side) or 1)

    for wrapping in [*WRAPPINGS, *MAY_BE_TEXT]:
        pattern, share, problem = wrapping
        is_text = not is_plain and wrapping in MAY_BE_TEXT and share_of(pattern, beside) > share / 2
        if not is_text and share_of(pattern, sample) > share:
            return f"{name}: {problem}."
    if is_plain and share_of(".*\t", sample) > 0.9:
        return (
            f"{name}: the lines have tabs, so this is a table with no header. Add a first line "
            "that names the columns, such as id and text."
        )
    advice = f"If these name the items, add {naming('item', 'id')}"
    for label, edge in ((ID_LAST, "end"), (ID_FIRST, "begin")):
        if (found := _labelled(label, sample)) and _may_be_ids(found, beside, is_plain):
            return (
                f"{name}: the texts {edge} with an id, a number or a time stamp, such as "
                f"{found[0]['id']!r}. {advice if is_plain else 'Give them a column of their own'}."
            )
    ours, theirs = ([t.split(maxsplit=1)[0] for t in _filled(side)] for side in (texts, others))
    if is_plain and len(ours) > 2 and share_of(r"\S+\s", sample) > 0.5 and _are_moved(ours, theirs):
        return f"{name}: the other file has these first words in another order. {advice}."
    return None


def split_ids(lines: list[str], is_sure: bool) -> dict[int, list[str]] | None:
    """Each line's id and text, by its number, if this is Kaldi's "id text" or sclite's "text (id)".

    Unless the user `is_sure`, the ids must be such as no person would begin a sentence with.

    >>> split_ids(["utt1 a cat", "", "utt2"], False), split_ids(["B12 is good", "A4 is big"], False)
    ({1: ['utt1', 'a cat'], 3: ['utt2', '']}, None)
    """
    numbers = [number for number, line in enumerate(lines, start=1) if line.strip()]
    for pattern in (ID_LAST, ID_FIRST):
        found = _labelled(pattern, _filled(lines))
        ids = {match["id"] for match in found}
        if not found or len(found) < len(numbers):
            continue
        is_unique, is_made = len(ids) == len(found), _most(map(MACHINE_MADE.fullmatch, ids))
        is_certain = (
            is_unique
            and is_made
            and not any(match["gap"].strip() or "\t" in match["text"].strip() for match in found)
            and (
                min(ids).startswith(("utt", "spk")) or (len(ids) > 1 and not _are_sentences(found))
            )
        )
        if is_certain or (is_sure and (is_unique or is_made)):
            return {n: [m["id"], m["text"].strip()] for n, m in zip(numbers, found, strict=True)}
    return None


def _filled(texts: list[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


def _most(answers: Iterable[object]) -> bool:
    truths = list(map(bool, answers))
    return 2 * sum(truths) > len(truths)


def _labelled(pattern: re.Pattern[str], texts: list[str]) -> Found:
    """The texts that begin, or end, with something other than a word; or none, unless most do."""
    if not any(map(pattern.fullmatch, texts[:20])):
        return []
    found = [match for text in texts if (match := pattern.fullmatch(text))]
    return found if len(found) >= 0.75 * len(texts) and any(m["text"] for m in found) else []


def _may_be_ids(found: Found, others: list[str], is_plain: bool) -> bool:
    """Such as 1, 2, 3 or a7, a2, b5; but not amounts, years, dates or names of products."""
    ids, texts = [match["id"] for match in found], [match["text"] for match in found]
    theirs = [match["id"] for text in others if (match := found[0].re.fullmatch(text))]
    is_shared = 2 * len(theirs) > len(others) or _most(map(str.__contains__, others, ids))
    is_one_sided = bool(others) and not is_shared
    if _most(map(MACHINE_MADE.fullmatch, ids)) or (is_plain and _are_moved(ids, theirs)):
        return True
    agree = list(map(str.__eq__, ids, theirs)) if len(ids) == len(theirs) else []
    is_mistaken = _most(agree) and not all(agree)  # A system gets words wrong, but not ids.
    if len(ids) < 2 or (is_shared and (is_mistaken or not is_plain)):
        return False
    if is_one_sided and _most(":" in match["gap"] for match in found):
        return True
    if len(set(ids)) < len(ids) or not _most(re.search(r"[^\W\d]", text) for text in texts):
        return False
    are_units = 2 * len(set(texts)) <= len(texts) or _most(len(t.encode()) < 12 for t in texts)
    if is_one_sided and len(ids) >= 20 and (is_plain or not are_units):
        return True
    if all(map(str.isdigit, ids)):
        numbers = list(map(int, ids))
        if all(1500 < number < 2100 for number in numbers):
            return False
        if max(numbers) - min(numbers) < len(ids):
            return len(ids) > 2 or min(numbers) < 2
        is_coded = len(ids) >= 20 or (len(ids) > 2 and min(numbers) > 99)
        return is_plain and is_coded and not are_units and not _are_sentences(found)
    shape, *shapes = {re.sub(r"\d+", "0", re.sub("[A-Za-z]+", "a", label)) for label in ids}
    is_alike = not shapes and re.match("[a#].|0:0", shape)
    is_random = len(set(map(len, ids))) == 1 and len(ids[0]) > 7 and "a" in shape  # dQw4w9WgXcQ
    return bool(is_alike or is_random) and not _are_sentences(found)


def _are_moved(ours: list[str], theirs: list[str]) -> bool:
    """Whether both sides have much the same labels, each once, but not in the same places."""
    known = set(theirs)
    is_unique = len(set(ours)) == len(ours) and len(known) == len(theirs)
    is_moved = any(a != b and a in known for a, b in zip(ours, theirs, strict=False))
    return is_unique and is_moved and len(known.intersection(ours)) >= 0.9 * len(ours)


def _are_sentences(found: Found) -> bool:
    """Whether the supposed ids are the subjects of sentences, as in "A320 is late." """
    return _most(re.fullmatch(r"[a-z].*\S[.!?]", match["text"]) for match in found)
