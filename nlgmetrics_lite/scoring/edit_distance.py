"""`wer` and `ter`: the checks, the settings and the results, around formulas/edit_distance.py.

Equal to jiwer's `wer` and `cer`, and to sacrebleu's TER divided by 100. Left out: jiwer's other
transforms, and sacrebleu's `normalized`, `no_punct` and `asian_support`, all off by default.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..errors import Doubt, ScoreWarning, warn
from .corpus import Candidates, Corpus, References, as_corpus, check_lengths
from .doubts import SEGMENT_FIRST, doubt_about, doubt_about_spaces
from .fast.ter import as_letters, search
from .result import Result

MOST_FOR_WER = 50_000  # Words, or characters, in one text.
MOST_FOR_TER = 1000  # Words in one text.


def wer_words(text: str) -> list[str]:
    """As in jiwer, a tab, a line break or a no-break space that stands alone is no boundary."""
    if text.isprintable():  # Its only white space is the plain space.
        return text.split()
    return [word for word in re.split(r"\s{2,}| ", text.strip()) if word]


def _doubt_about_words(corpus: Corpus) -> Doubt:
    for i, texts in enumerate(corpus.items(str)):
        if any("\n" in text and re.search(r"\S\n\S", text) for text in texts):
            return ScoreWarning(
                "has a line break between two words, and WER counts them as one word, as jiwer "
                "does. Replace the line breaks with spaces.",
                i,
            )
    return doubt_about_spaces(corpus, wer_words, "Use characters=True.")


@dataclass(frozen=True, repr=False, eq=False)
class ErrorRate(Result):
    """A row holds an item's edits, and the length of its reference."""

    lower_is_better = True
    lowercase: bool

    @property
    def edits(self) -> int:
        return int(self.totals[0])

    @property
    def reference_length(self) -> float:
        return self.totals[1]

    def settings(self) -> dict[str, object]:
        return {"case": "lc" if self.lowercase else "mixed"}


@dataclass(frozen=True, repr=False, eq=False)
class Wer(ErrorRate):
    characters: bool

    @property
    def name(self) -> str:
        return "CER" if self.characters else "WER"

    def formula(self, totals: Sequence[float]) -> float:
        return totals[0] / max(totals[1], 1)

    def tokens(self, text: str) -> list[str]:
        """What is counted in a text."""
        text = text.lower() if self.lowercase else text
        return list(text.strip()) if self.characters else wer_words(text)


@dataclass(frozen=True, repr=False, eq=False)
class Ter(ErrorRate):
    name = "TER"

    def formula(self, totals: Sequence[float]) -> float:
        return totals[0] / totals[1] if totals[1] else float(totals[0] > 0)

    def tokens(self, text: str) -> list[str]:
        """What is counted in a text."""
        return (text.lower() if self.lowercase else text).split()


def wer(
    candidates: Candidates,
    references: References,
    *,
    lowercase: bool = False,
    characters: bool = False,
) -> Wer:
    """The word error rate: all the edits, over all the references' words. Lower is better.

    It can be more than 1. `characters=True` counts characters, spaces included, which gives the
    character error rate (CER). Of several references, an item keeps the one with the lowest rate.

    >>> wer("the fairy leaves", "the last ferry leaves")
    <WER 0.5000, 1 item>
    """
    corpus = as_corpus(candidates, references)
    split = (lambda text: list(text.strip())) if characters else wer_words
    check_lengths(corpus, split, "CER" if characters else "WER", MOST_FOR_WER)
    warn(doubt_about(corpus), None if characters else _doubt_about_words(corpus))
    rows = []
    for texts in corpus.items(str.lower if lowercase else str):
        candidate, *group = map(str.strip, texts) if characters else as_letters(*map(split, texts))
        counts = [(Levenshtein.distance(candidate, r), len(r)) for r in group]
        rows.append(min(counts, key=lambda row: row[0] / max(row[1], 1)))
    return Wer(corpus, np.array(rows, dtype=float), lowercase, characters)


def ter(candidates: Candidates, references: References, *, lowercase: bool = True) -> Ter:
    """The translation edit rate: like WER, but moving a block of words is one edit.

    Lower is better. Each item counts the edits to its closest reference, and the mean length of
    its references. `lowercase=False` is sacrebleu's `case_sensitive=True`. Score sentences or
    paragraphs: like sacrebleu, it can count far too many edits where texts are 25 words out of step.

    >>> ter("At nine it leaves", "It leaves at nine")
    <TER 0.2500, 1 item>
    """
    corpus = as_corpus(candidates, references)
    check_lengths(corpus, str.split, "TER", MOST_FOR_TER)
    warn(doubt_about(corpus), doubt_about_spaces(corpus, str.split, SEGMENT_FIRST))
    rows = []
    for texts in corpus.items(str.lower if lowercase else str):
        candidate, *group = map(str.split, texts)
        searches = [search(candidate, reference) for reference in group]
        fewest = min(len(shifts) + distance for shifts, distance in searches)
        rows.append((fewest, sum(map(len, group)) / len(group)))
    return Ter(corpus, np.array(rows, dtype=float), lowercase)
