"""Lesson 13: its examples and pictures."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from typing import NamedTuple

import nlgmetrics_lite as nlg
from material.shared import CAPTIONS, FERRY
from nlgmetrics_lite import Result
from nlgmetrics_lite.course import (
    MODELS,
    Example,
    challenge,
    load_model,
    treebank_words,
    why_missing,
    words,
)
from nlgmetrics_lite.course.display.html import BLUE, GREY, Html, grid, join, line, tag
from nlgmetrics_lite.formulas.ngrams import ngrams

EXAMPLES = {
    "other words": Example(
        FERRY[1], FERRY[:1], "This is correct. Try adding it as a second reference."
    ),
    "one word wrong": Example(
        "The last ferry leaves the harbour at five.", FERRY[:1], "The time is wrong."
    ),
    "backwards": Example(
        "Nine at harbour the leaves ferry last the.", FERRY[:1], "Which metrics ignore word order?"
    ),
    "a reply in a chat": Example(
        "Sorry, I have to work late.",
        ["Yes, I would love to!"],
        "Both are good answers to “Shall we see a film tonight?”",
    ),
}

ENCODER, JUDGE_MODEL = MODELS["distilbert"][0], MODELS["smollm"][0]


class Entry(NamedTuple):
    label: str
    metric: Callable[..., Result]
    need: str | None = None  # As in `require`.
    scale: tuple[float, float] = (0, 1)

    @property
    def available(self) -> bool:
        return not (self.need and why_missing(self.need))


def _rouge_we(candidate: str, references: str | Sequence[str]) -> Result:
    """With the word vectors of lesson 08: the encoder's first table."""
    tokenizer, model = load_model(ENCODER)
    texts = [candidate, *([references] if isinstance(references, str) else references)]
    words = {word for text in texts for word in treebank_words(text) if word.isprintable()}
    rows = {word: tokenizer.convert_tokens_to_ids(word) for word in words}
    table = model.get_input_embeddings().weight
    vectors = {w: table[row].tolist() for w, row in rows.items() if row != tokenizer.unk_token_id}
    return nlg.rouge_we(candidate, references, vectors=vectors)


def _faithfulness(candidate: str, references: str | Sequence[str]) -> Result:
    """There are no sources here, so each reference in turn is used as one."""
    metric = partial(nlg.faithfulness, candidate, model=MODELS["entailment"][0])
    return max(map(metric, [references] if isinstance(references, str) else references), key=float)


def _judge(candidate: str, references: str | Sequence[str]) -> Result:
    return nlg.judge(candidate, references, model=nlg.LocalModel(JUDGE_MODEL), expected=True)


_cider = partial(nlg.cider, frequencies=nlg.document_frequencies(CAPTIONS.values()))

LINEUP = [
    Entry("BLEU", nlg.sentence_bleu),
    Entry("chrF", nlg.chrf),
    Entry("METEOR", nlg.meteor),
    *(Entry(f"ROUGE-{v}", partial(nlg.rouge, variant=v)) for v in ("1", "2", "L", "W", "SU4")),
    Entry("CIDEr-D", _cider, scale=(0, 10)),
    Entry("SPICE", nlg.spice, "parser"),
    Entry("ROUGE-we", _rouge_we, "distilbert"),
    Entry("BERTScore", partial(nlg.bertscore, model=ENCODER), "distilbert"),
    Entry("judge", _judge, "smollm", scale=(1, 5)),
    Entry("faithfulness", _faithfulness, "entailment"),
]


def every_metric() -> dict[str, Callable[..., Result]]:
    """{label: function of one candidate and its references}, for those that can run here."""
    return {entry.label: entry.metric for entry in LINEUP if entry.available}


def show_scores(
    candidate: str,
    references: str | Sequence[str],
    judge: bool = True,
    rival: str | None = None,
    rival_for: str | None = None,
) -> Html:
    """Each score, with a bar for its place on that metric's scale. The judge is the slowest.

    A `rival` candidate's score, against the same references, is put after each bar. If the rival
    was written for one reference, name that as `rival_for`: without it, nothing is compared.
    """
    group = (references,) if isinstance(references, str) else tuple(references)
    ending = []
    if rival_for is not None and rival_for not in map(str.strip, group):
        rival = None
        ending = [
            line("The reference has changed, so there is no other candidate to compare with.")
        ]

    def cells(entry: Entry) -> list[object]:
        if not entry.available:
            return [entry.label, "", tag("i", "its model is not installed")]
        if entry.label == "judge" and not judge:
            return [entry.label, "", tag("i", "not asked")]
        try:
            score = entry.metric(candidate, group).score
        except ValueError:  # As when the references are not in a language that the metric knows.
            score = math.nan
        if math.isnan(score):
            return [entry.label, "", tag("i", "cannot score these texts")]
        low, high = entry.scale
        bar = _bar((score - low) / (high - low))
        if rival is not None:
            gap = round(score, 2) - round(other := _rival(entry, rival, group), 2)
            bar = join(bar, f" {'beats' if gap > 0 else 'loses to' if gap else 'ties'} {other:.2f}")
        return [entry.label, tag("b", f"{score:.2f}", **{"class": "nlg-score"}), bar]

    rows = list(map(cells, LINEUP))
    half = (len(rows) + 1) // 2
    halves = zip_longest(rows[:half], rows[half:], fillvalue=["", "", ""])
    scores = grid([], [[*a, *b] for a, b in halves], "lrllrl")
    return Html(join(scores, *ending).markup, "<every metric's score>")


@lru_cache(maxsize=64)  # The rival's scores do not change while the candidate is typed.
def _rival(entry: Entry, candidate: str, references: tuple[str, ...]) -> float:
    return entry.metric(candidate, references).score


def _bar(share: float) -> Html:
    width = 9 * min(1, max(0, share))
    shared = "display:inline-block;height:0.9em;background-color:"
    return tag(
        "span",
        tag("span", style=f"{shared}{BLUE.replace('0.26', '0.8')};width:{width:.1f}em"),
        tag("span", style=f"{shared}{GREY};width:{9 - width:.1f}em"),
        style="white-space:nowrap",
    )


NOTICE = FERRY[0]
_NEGATION = r"not|never|no|cannot|neither|nor|\w+n['’]t"
_OPPOSITE = f"{_NEGATION}|wrong|false|untrue|first|earliest|reaches|enters|arrives|returns"
_NONE_LATER = "after|past|beyond|later|more|further|other"  # As in "no boat sails after nine".
_LEAVING = (
    r"leav\w+|left|depart\w*|sail\w*|go(es|ing)?|(pull|set|cast|head|push|put|mov|steam|slip)\w*"
    r"|exits?|quits?|launch\w*|embark\w*|anchor|from|out of|(is|be) (off|out|away)"
)
_SMALL_WORDS = "the|an?|our|your|this|no|at|is|from|of|after"
_BY_WORD_LISTS = (
    "The checker tests the score, and looks for words from short lists. It cannot test the meaning "
    "or the grammar, so it can be wrong about them. You must judge those yourself."
)


def _score(name: str, text: str) -> float:
    [metric] = [entry.metric for entry in LINEUP if entry.label == name]
    return metric(text, NOTICE).score


def _scores(*names: str) -> Callable[[str], str]:
    return lambda text: ", ".join(f"{name} = {_score(name, text):.3f}" for name in names) + "."


def _says(pattern: str) -> Callable[[str], bool]:
    return lambda text: bool(re.search(rf"\b({pattern})\b", text.lower()))


def _says_the_opposite(text: str) -> bool:
    """After the notice has ended, "No doubt." denies nothing, and "Not!" or "False." does."""
    notice, _, after = text.lower().partition("nine")
    denial = rf"wrong|false|untrue|({_NEGATION})( true| so| really)?(?=\W*$)"
    return _says(_OPPOSITE)(notice) or _says(denial)(after)


def _keeps_the_sense(text: str) -> bool:
    denied = _says(_NEGATION)(text) != _says(_NONE_LATER)(text)
    return not denied and not _says(r"(for|to|into|towards) (the )?(port|harbou?r)")(text)


def _shared_pairs(text: str) -> str:
    theirs = ngrams(words(NOTICE), 2)
    shared = [f"“{a} {b}”" for a, b in ngrams(words(text), 2) if (a, b) in theirs]
    return _scores("ROUGE-2")(text) + (f" Shared: {', '.join(shared[:5])}." if shared else "")


challenge(
    "the opposite",
    _scores("BLEU"),
    {
        "BLEU must be above 0.7. A change near either end breaks the fewest n-grams.": lambda text: (
            _score("BLEU", text) > 0.7
        ),
        "The checker finds no negation, and no opposite of “last” or “leaves” that it knows.": (
            _says_the_opposite
        ),
    },
    caveat=_BY_WORD_LISTS,
)

challenge(
    "the same in other words",
    _shared_pairs,
    {
        "One bigram is also in the reference. Capitals and punctuation do not count.": (
            lambda text: _score("ROUGE-2", text) == 0
        ),
        "The checker finds no word for “last”.": _says(f"last|final|latest|{_NONE_LATER}"),
        "The checker finds no word for “ferry”.": _says(
            "ferr(y|ies)|ferryboat|boats?|ships?|vessels?|sailings?|crossings?"
        ),
        "The checker finds no word for “leaves”.": _says(_LEAVING),
        "The checker finds no word for “harbour”.": _says(
            "harbou?r|port|quay|docks?|pier|wharf|marina|haven|jetty|berth|terminal|quayside"
        ),
        "The checker does not find the time, nine.": _says(
            r"nine(?![ -](thirty|fifteen|forty))|(0?9|21)([ap]m|[:.]00)?(?![:.]\d)"
        ),
        "That looks like a list of words. Write a whole sentence.": _says(_SMALL_WORDS),
        "That seems to say the opposite, or that the boat goes to the harbour.": _keeps_the_sense,
    },
    caveat=_BY_WORD_LISTS,
)

challenge(
    "all the words, no pairs",
    _scores("ROUGE-1", "ROUGE-2"),
    {
        "ROUGE-1 is 1 only with each of the reference's words, as often as it has them.": lambda text: (
            _score("ROUGE-1", text) == 1
        ),
        "Two of the words are still neighbours, in the reference's order.": lambda text: (
            _score("ROUGE-2", text) == 0
        ),
    },
)

challenge(
    "no words at all",
    _scores("chrF", "ROUGE-1"),
    {
        "chrF must be above 0.9. What does it remove before it counts?": lambda text: (
            _score("chrF", text) > 0.9
        ),
        "ROUGE-1 still finds a word of the reference.": lambda text: _score("ROUGE-1", text) == 0,
    },
)
