"""Which of a text's sentences state something that a source could support."""

import regex

from .sentences import sentences

LONGEST = 300  # In characters. A longer sentence always counts.
_LAYOUT = regex.compile(
    r"""^\ *+(```|~~~)(?!text|markdown|md)\w+\n(?s:.*?)^\ *+\1        # Code.
    | ^\ *+(?:```|~~~).*                                              # Any other fence.
    | ^[#* ]*+(?i:sources|references)[:*]*(?:\n+\[\d+\].*)+           # A list of what was cited.
    | ^\ *+\#{1,6}\ .*+(?<![.。])                                     # Headings with no full stop:
    | ^\w.*+(?<![.!。]\S{0,4})\n(?:={3,}|-{3,})$                      # underlined,
    | ^\ *+(\*{1,3}|__)(?!.*(?<!\d):\ \w)[^*\n]+(?<![.!。])\2$         # in bold,
    | ^(?:\d+\.|[-*])\ \*\*[^*\n]+(?<![.!。])\*\*(?=\n+[ \t]+\S)      # or over an inner list.
    | ^.*+\n(?=.*--)(?=.*\|)[ :|-]++$                                 # The head of a table.
    | ^\ *+(?:\#{1,6}\ |>+)                                           # Marks before a sentence.""",
    regex.MULTILINE | regex.VERBOSE,
)
_BOLD = regex.compile(r"(?<!\w)\*\*(\S[^*\n]*)\*\*")
_NO_CLAIM = regex.compile(
    r""".*[?？؟][*_)]*                                                 # A question.
    | \W*(?:(?:step|part)\ )?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]   # A list's number.
    | (?:sources?:)?(?:\ ?\[\^?[\d, ]+\])+\.? | !?\[.*\]\(\S+\)       # Citations, or a link.
    | <h\d>.* | summary|overview|introduction|conclusion|key\ points|answer|sources|references
    | (?:sure|certainly|of\ course|(?:good|great)\ question|(?:i\ )?hope\ th(?:is|at)\ helps)[.!]
    | (?:please\ )?(?:let\ me\ know|feel\ free\ to\ ask)\b.*
    | (?:here|below)(?:\ is|\ are|['’]s)\ [^:]*\b(?:summary|answer|points|steps)\b[^:]*
    # A lead-in is short and has no figure, or points to what follows. Any other is a claim.
    | (?!.*(?<!step|part)\ \W?\d)(?:\S+\ ){0,4}\S*[:：][*_]*
    | \W*(?:based\ on|according\ to)[^,]*(?:,(?:\ \S+){1,6})?[:：][*_]*
    | (?=.*[:：][*_]*$).*\b(?:here|follow\w*|below|includ\w+|such\ as|examples?|summary|some|several
        |there\ are|key|points|steps|(?:is|are|was|were|that|to|by)(?=:))\b.*
    """,
    regex.IGNORECASE | regex.VERBOSE,
)


def claims(text: str) -> list[str]:
    r"""The sentences, without headings, lead-ins, questions, greetings, list numbers and code.

    If that leaves nothing, as with a headline or the answer "42.", every sentence counts.

    >>> claims("## Ferries\nSure! For example:\n1. It leaves at **nine**.\n---\nAnything else?")
    ['It leaves at nine.']
    """
    prose = _LAYOUT.sub("\n", "\n".join(map(str.rstrip, text.splitlines())))
    found = sentences(_BOLD.sub(r"\1", prose))
    return [s for s in found if len(s) > LONGEST or not _NO_CLAIM.fullmatch(s)] or sentences(text)
