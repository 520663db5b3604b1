"""Reading a judge's choice between two answers.

The many wordings are first rewritten as "Verdict: A". Then the steps are those for a rating.
"""

import re

from ...models.reading import PLAIN, last_verdict, without_reasoning

_NOUN = r"(?i:output|answer|response|assistant|candidate|option|model|summary|translation)"
_CHOICE = r"(?:[AB]|tie)\b"
_WINS = r"(?: is (?:the |clearly |slightly |much )?(?:better|best|winner|preferred)\b| wins\b)"
_CLAIM = (  # A whole sentence, such as "A is better than B." but not "A is better at spelling."
    rf"(?:I (?:would )?(?:prefer|choose|pick) |[Ii]t(?:'s| is) (?=tie)|(?=[AB]{_WINS}))"
    rf"(?P<choice>{_CHOICE}){_WINS}?(?: (?:{_NOUN}|one|choice|than [AB]|over [AB]|overall))*"
    r"(?:,? (?:because|since|as)\b(?:(?! but | however)[^.\n]){0,400}+)?(?:[.!]|$)"
)
_SO = r"(?i:therefore|thus|hence|so|overall|(?:in )?conclusion|in summary|actually|on reflection)[,:]? "
_REWRITES = [
    (r"\*+", ""),
    (rf"\b{_NOUN}[ _]?(?:\([aA]\)|A\b)|\b{_NOUN}_a\b", "A"),
    (rf"\b{_NOUN}[ _]?(?:\([bB]\)|B\b)|\b{_NOUN}_b\b", "B"),
    (r"(?i)\b(?:an? )?(?:tied?|draw)\b", "tie"),
    (r"\b([AB]) ?>>? ?[AB]\b", r"\1"),
    (
        r"\b([AB]) (?:follows the instruction better|better follows the instruction)",
        r"\1 is better",
    ),
    (r"\b[AB] ?= ?[AB]\b", "tie"),
    (r"(?i)\b(?:score|rating)\b", "mark"),  # "Rating: B" is a grade.
    (rf'(?i)(?:final|better|best|preferred)[ _](?:{_NOUN}|choice)(?="?:| is |\n)', "final verdict"),
    (r'(?i)\b(?:choice|decision|preference|preferred|judge?ment)(?="?:)', "verdict"),
    (r'(?<=")better(?=":)|(?:\A|(?<="))(?i:answer)(?="?: ?"?[AB]\W*$)', "verdict"),
    (r"\[\[ ?C ?\]\]", "[[tie]]"),  # As MT-Bench writes it.
    (r'"\[\[(\w+)\]\]"(?=\s*+[,}])', r'"\1"'),
    (r"\[\[ ?([AB]|tie) ?\]\](?! (?!is my|because)[a-z])", r"[RESULT] \1."),
    (rf"(?:^|(?<=[.!?] )|(?<=[.!?][\"”)] )){_SO}{_CLAIM}(?=\s*+\Z)", r"Verdict: \g<choice>."),
    # Without "therefore" it is less sure, and counts only if no other verdict differs.
    (rf"\A\s*+{_CLAIM}", r"Opening verdict: \g<choice>."),
    (rf"(?:(?<![:\n]\n)^|(?<=[.!?] )){_CLAIM}(?=\s*+\Z)", r"Closing verdict: \g<choice>."),
    (r"\A\s*+\(?([ab])\)?\.?\s*+\Z", r"Verdict: \1"),
]
# After the letter: nothing, or a reason. Not "A or B", "A is worse", nor "A good answer".
_VALID = re.compile(
    rf"""(?P<choice>(?i:{_CHOICE}))(?:{_WINS}(?: {_NOUN}| than [AB]| overall)*)?[ _`"'$\])}}]*+"""
    r"(?:$|[.!](?!\w)|</|,? ?(?:because|since|as)\b"
    rf"|(?:[,;(]|- ) ?(?!(?:or|and|maybe|perhaps|possibly|but|if)\b|{_CHOICE})\w)"
)
_SECOND_THOUGHT = re.compile(
    rf"\b(?:[Ww]ait|[Aa]ctually|[Cc]orrection|[Nn]o(?=,)|second thoughts?|reflection|I meant?)\b"
    rf"[^\n]{{0,80}}?\b({_CHOICE})|\b({_CHOICE}){_WINS}(?: than [AB])?(?: overall|\.|$)"
)


def parse_preference(reply: str) -> str:
    """The judge's last word: "A", "B" or "tie". Without one of them, it raises ValueError.

    >>> parse_preference("Output (a) is longer, but wrong. Therefore, Output (b) is better.")
    'B'
    """
    text = without_reasoning(reply).translate(PLAIN)
    text = re.sub(r" +", " ", text).replace(" \n", "\n").strip()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    verdict = last_verdict(text, rf"{_CHOICE}|[ab]\W*$|(?i:neither|both)\b")
    valid = _VALID.match(verdict.text)
    if not valid:
        raise ValueError(f"The verdict {verdict.text!r} is not A, B or tie.")
    choice = "tie" if valid["choice"] == "tie" else valid["choice"].upper()
    for later in _SECOND_THOUGHT.finditer(text, verdict.at + 1):
        if (later[1] or later[2]) != choice:
            raise ValueError("No verdict found: the reply changes its mind after giving one.")
    return choice
