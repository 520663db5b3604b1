"""`chrf`: the checks, the settings and the result, around formulas/chrf.py.

Equal to sacrebleu's `corpus_chrf` and `sentence_chrf`, divided by 100. Its options to keep white
space and to average F-scores order by order are left out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..checks import check_number, check_whole
from ..errors import warn
from ..formulas.chrf import Row, chr_p, chr_r
from ..formulas.f_score import f_score
from ..text.tokenizers import space_out
from .corpus import Candidates, References, as_corpus
from .doubts import doubt_about, doubt_about_blanks
from .fast.chrf import statistics
from .fast.ngrams import batches
from .result import Result


def prepared(text: str, lowercase: bool, cut: bool) -> str:
    text = text.lower() if lowercase else text
    return space_out(text) if cut else text


def by_order(row: Sequence[float]) -> list[Row]:
    """A row of statistics, cut into the three counts of each order."""
    return [(row[i], row[i + 1], row[i + 2]) for i in range(0, len(row), 3)]


def _means(totals: Sequence[float]) -> tuple[float, float]:
    """P and R, over the orders that both sides have."""
    rows = [row for row in by_order(totals) if row[1] and row[2]]
    return (chr_p(rows), chr_r(rows)) if rows else (0.0, 0.0)


@dataclass(frozen=True, repr=False, eq=False)
class Chrf(Result):
    char_order: int
    word_order: int
    beta: float
    lowercase: bool
    cut: bool  # Whether each character of a script without spaces is a word.

    @property
    def name(self) -> str:
        return f"chrF{self.beta:g}{'+' * self.word_order}"

    @property
    def precision(self) -> float:
        return _means(self.totals)[0]

    @property
    def recall(self) -> float:
        return _means(self.totals)[1]

    def formula(self, totals: Sequence[float]) -> float:
        return f_score(*_means(totals), self.beta)

    def settings(self) -> dict[str, object]:
        case = "lc" if self.lowercase else "mixed"
        tok = {"tok": "words+char"} if self.cut else {}
        return {"case": case, "nc": self.char_order, "nw": self.word_order, **tok}


def chrf(
    candidates: Candidates,
    references: References,
    *,
    char_order: int = 6,
    word_order: int = 0,
    beta: float = 2,
    lowercase: bool = False,
    tokenize: str | None = None,
    compose: bool = True,
) -> Chrf:
    """The F-score of character n-grams, from 0 to 1. `word_order=2` makes it chrF++.

    Each item keeps the counts of its best reference; those are added up, and then scored once.
    In a script without spaces, chrF++'s words are the characters, unless `tokenize="words"`.

    >>> chrf("etxean", "etxera")
    <chrF2 0.3778, 1 item>
    """
    check_whole("char_order", char_order, 1)
    check_whole("word_order", word_order, 0)
    check_number("beta", beta, 0, 1e6)
    corpus = as_corpus(candidates, references, compose=compose, allows_blank=True)
    warn(doubt_about(corpus), doubt_about_blanks(corpus, "chrF leaves it out"))
    cut = word_order > 0 and corpus.needs_cutting(tokenize)
    items = corpus.items(partial(prepared, lowercase=lowercase, cut=cut))
    rows = [statistics(batch, char_order, word_order, beta) for batch in batches(items)]
    return Chrf(corpus, np.vstack(rows), char_order, word_order, beta, lowercase, cut)
