"""Cutting a text into sentences, by rules that need no downloaded data."""

import regex

from .tokenizers import words

NEVER_LAST = set("mr mrs ms messrs prof e.g i.e vs cf viz".split())
ABBREVIATIONS = set(
    "dr st jr sr gen gov sen rep rev hon pres lt col maj adm sgt capt supt insp det mt ft ave inc "
    "ltd co corp bros dept univ assoc govt etc al approx incl esp jan feb apr aug sep sept oct nov "
    "dec tue tues thu thurs fri calif fla".split()
)
BEFORE_NUMBERS = set(  # As in "No. 12". Before anything else, these are words.
    "no nos vol vols pp ch chap sec sect art para fig figs tab eq eqs ref ed op ver ext tel apt ste "
    "est ca min max avg mar jun jul mon wed sat sun".split()
)
LETTERED = set(  # After one of these, a letter is no initial: "plan B."
    "plan option vitamin hepatitis type grade class group category appendix annex exhibit figure "
    "table section part phase series model gate platform terminal block building war".split()
)
SUBJECTS = set("he she it we they you i".split())
STARTERS = SUBJECTS | set(  # With a capital letter, these begin a sentence after an abbreviation.
    "a an the this that these those there his her its their our my but in on at for as if when "
    "after then however some many most all both nobody what why how".split()
)
_LIST_MARK = regex.compile(
    r"^[ \t]*+(?:[-*+•–]|(?:\d{1,3}\.){1,4}|\(?(?:\d{1,3}|\pL|[ivx]+)\)|[a-h]\.|[ivx]+\.)[ \t]+"
    r"|(?<=: )1[.)] (?=.{1,500} 2[.)] )",
    regex.MULTILINE,
)
_BREAK = regex.compile(
    r"(?<!(?:,| (?:the|an|of|by|to|in|at|and|with|from))[ \r]?)\n(?![ \t]*\p{Ll})|\n[ \r]*+\n"
    r"|(?<=[。！？।؟])(?![」』”])"
)
_STOP = regex.compile(  # With the quotation marks, emphasis and citations that close a sentence.
    r"(?<=(?:(?P<before>\w+) )?(?P<word>[\w.'’°]{0,30}))(?P<mark>[.?!…])"
    r"(?P<close>(?:[\"”'’»)\]*_]| [\"”'’»)]+(?!\S))*+)(?: ?\[\^?[\d, ]+\])*"
    r" (?=[\"“'‘«(\[*_]*(?P<after>\w+\.?|.))"
)
_SHORTENED = regex.compile(r"(\pL{1,2}\.)+\pL{1,2}|\p{Lu}[b-df-hj-np-tv-xz]{1,4}|.*\.")  # Ph.D, Rd
_NUMBER = regex.compile(r"\p{Lu}?\d|[IVX]{2,}\b|\p{Sc}")


def sentences(text: str) -> list[str]:
    r"""The sentences that have a word in them, without the marks or numbers of a list.

    The end of a line ends a sentence too, unless the sentence plainly goes on.

    >>> sentences("Dr. Lee left No. 12 at 9 p.m. It rained.\n- Bring a\ncoat")
    ['Dr. Lee left No. 12 at 9 p.m.', 'It rained.', 'Bring a coat']
    """
    found = []
    for line in _BREAK.split(_LIST_MARK.sub("\n\n", text)):
        line, start = " ".join(line.split()), 0
        for stop in _STOP.finditer(line):
            if _ends_sentence(stop, has_capital=line[start].isupper()):
                found.append(line[start : stop.end() - 1])
                start = stop.end()
        found.append(line[start:])
    return [sentence for sentence in found if words(sentence)]


def _ends_sentence(stop: regex.Match[str], has_capital: bool) -> bool:
    word, after = stop["word"].lower().lstrip("'"), stop["after"]
    could_be_short = has_capital and 0 < len(word) < 6 and after not in SUBJECTS
    if after.islower() and (could_be_short or stop["close"] and stop["mark"] in "?!"):
        return False  # After an abbreviation that is in no list, or as in “Why?” she asked.
    if stop["mark"] in "?!":
        return True
    if word in NEVER_LAST or (word in BEFORE_NUMBERS and _NUMBER.match(after)):
        return False
    is_letter = len(word) == 1 and word.isalpha()
    if is_letter and (stop["before"] or "").lower() in LETTERED:
        return True
    if (
        is_letter
        or word in ABBREVIATIONS
        or stop["mark"] == "…"
        or _SHORTENED.fullmatch(stop["word"])
    ):
        return after.lower() in STARTERS and after[0].isupper()
    return True
