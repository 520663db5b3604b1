"""ROUGE (Lin, 2004), for a corpus. Its steps are in `formulas/rouge.py` and `rouge_w_s.py`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from typing import Any

import numpy as np
import regex

from ..checks import check_choice, check_number
from ..errors import warn
from ..formulas.ngrams import Tokens
from ..formulas.rouge import hits, union_lcs
from ..formulas.rouge_w_s import weight_function, wlcs_table
from ..text.sentences import sentences
from ..text.stems import stemmer
from ..text.tokenizers import space_out, spaced_words
from .corpus import MOST_TOKENS, Candidates, Corpus, References, as_corpus, check_lengths
from .doubts import doubt_about, doubt_about_blanks
from .fast import rouge as fast
from .fast.rouge import Overlap
from .presets import rouge as presets
from .result import MeanF

MOST_FOR_L = 100_000  # Tokens in a text; ROUGE-L is far quicker than the other quadratic variants.
DROPPED = regex.compile(r"[[\p{L}\p{M}]--[a-zA-Z]]", regex.V1)  # By the presets.


def spaced_tokens(text: str, preset: str | None, stem: bool, cut: bool) -> str:
    """The tokens, with spaces between them."""
    text = space_out(text) if cut else text
    text = presets.ascii_words(text, preset) if preset else spaced_words(text)
    if stem:
        stem_of = presets.perl_stem if preset == "perl" else stemmer("porter")
        return " ".join([stem_of(word) if len(word) > 3 else word for word in text.split()])
    return text


@dataclass(frozen=True)
class Scorer:
    """ROUGE with every setting decided."""

    variant: str
    family: str  # "N", "L", "Lsum", "W", "S" or "SU".
    number: int | None  # The order for N; the largest gap for S and SU.
    beta: float
    combine: str
    stem: bool
    weight: float  # 1 unless the family is W.
    preset: str | None
    cut: bool  # Whether each character of a script without spaces is a word.

    def tokenize(self, text: str) -> Tokens:
        return spaced_tokens(text, self.preset, self.stem, self.cut).split()

    def sentences(self, text: str) -> list[Tokens]:
        return list(map(self.tokenize, text.split("\n") if self.preset else _sentences(text)))

    def overlaps(self, corpus: Corpus) -> np.ndarray:
        """An `Overlap` in each row: every candidate's with each of its references in turn."""
        if self.family in ("N", "L"):
            each = partial(fast.ngram_overlaps, n=self.number) if self.number else fast.lcs_overlaps
            batches = fast.numbered_batches(corpus, spaced_tokens, self.preset, self.stem, self.cut)
            return np.vstack(list(map(each, batches)))
        prepare: Callable[[str], Any]
        overlap: Callable[[Any, Any], Overlap]
        if self.family == "Lsum":
            prepare, overlap = self.sentences, self._summary_lcs
        elif (self.family, self.preset) == ("W", "perl"):
            prepare, overlap = self.sentences, partial(presets.perl_rouge_w, weight=self.weight)
        elif self.family == "W":
            prepare, overlap = self.tokenize, self._weighted_lcs
        else:
            prepare, overlap = self.tokenize, self._skip_bigrams
        items: Iterable[list[Any]] = corpus.items(prepare)
        return np.array([overlap(ours, r) for ours, *theirs in items for r in theirs], float)

    def _summary_lcs(self, candidate: list[Tokens], reference: list[Tokens]) -> Overlap:
        found = Counter(word for sentence in reference for word in union_lcs(sentence, candidate))
        ours = Counter(word for sentence in candidate for word in sentence)
        return (found & ours).total(), ours.total(), sum(map(len, reference))

    def _weighted_lcs(self, candidate: Tokens, reference: Tokens) -> Overlap:
        wlcs = wlcs_table(reference, candidate, self.weight)[-1][-1]
        f = partial(weight_function, weight=self.weight)
        return wlcs, f(len(candidate)), f(len(reference))

    def _skip_bigrams(self, candidate: Tokens, reference: Tokens) -> Overlap:
        shared, our_pairs, their_pairs = fast.skip_bigram_overlap(candidate, reference, self.number)
        ours, theirs = self.unigrams(candidate), self.unigrams(reference)
        return shared + hits(ours, theirs, 1), our_pairs + len(ours), their_pairs + len(theirs)

    def unigrams(self, tokens: Tokens) -> Tokens:
        """The single words that count beside the skip-bigrams."""
        if self.family != "SU":
            return []
        return presets.perl_unigrams(tokens) if self.preset == "perl" else tokens

    def scores(self, overlaps: np.ndarray) -> np.ndarray:
        """P, R and F for each row."""
        scores = fast.scores(overlaps, self.weight, self.beta)
        if self.preset == "perl":
            return np.array([presets.perl_rounded(p, r, self.beta) for p, r, _ in scores.tolist()])
        return scores

    def combined(self, overlaps: np.ndarray, corpus: Corpus) -> np.ndarray:
        """One row for each item: the sum of its references' rows, or the first of the best."""
        widths = np.array(list(map(len, corpus.references)))
        firsts, item = widths.cumsum() - widths, np.repeat(np.arange(len(widths)), widths)
        if self.combine == "pooled" or widths.max() == 1:
            return np.add.reduceat(overlaps, firsts)
        if self.preset == "perl":
            each = overlaps.tolist()
            merit = np.array([presets.perl_rank(o, self.family, self.weight) for o in each])
        else:
            merit = self.scores(overlaps)[:, 2]
        return overlaps[np.lexsort((-merit, item))[firsts]]


@dataclass(frozen=True, repr=False, eq=False)
class Rouge(MeanF):
    scorer: Scorer

    @property
    def name(self) -> str:
        return f"ROUGE-{self.scorer.variant}"

    def settings(self) -> dict[str, object]:
        scorer = self.scorer
        return {
            "beta": f"{scorer.beta:g}",
            **({"weight": f"{scorer.weight:g}"} if scorer.family == "W" else {}),
            "combine": scorer.combine,
            "stem": "yes" if scorer.stem else "no",
            "preset": scorer.preset or "none",
            **({"tok": "words+char"} if scorer.cut else {}),
        }


def rouge(
    candidates: Candidates,
    references: References,
    *,
    variant: str | int = "L",
    beta: float = 1,
    combine: str | None = None,
    stem: bool = False,
    weight: float = 1.2,
    preset: str | None = None,
    tokenize: str | None = None,
    compose: bool = True,
) -> Rouge:
    """The mean over the items of a ROUGE F-score, from 0 to 1.

    `variant` is "1" to "9", "L", "Lsum" (sentence by sentence), "W", or "S" or "SU" with an
    optional largest gap, as in "SU4". Several references are combined by taking the "best", which
    is the default except under `preset="perl"`, or are "pooled". `stem` is for English. A script
    without spaces is cut into characters, unless `tokenize="words"`.

    >>> rouge("police kill the gunman", "police killed the gunman", variant="S")
    <ROUGE-S 0.5000, 1 item>
    """
    family, number = _parse(str(variant))
    check_choice("preset", preset, (None, "rouge-score", "perl"))
    if combine is None:
        combine = "pooled" if preset == "perl" else "best"
    check_choice("combine", combine, ("best", "pooled"))
    check_number("beta", beta, 0, 1e6)
    check_number("weight", weight, 1, 5)
    if (family, preset) == ("L", "perl"):
        family = "Lsum"
    weight = weight if family == "W" else 1

    corpus = as_corpus(candidates, references, compose=compose, allows_blank=True, raw=bool(preset))
    cut = corpus.needs_cutting(tokenize, preset)
    scorer = Scorer(str(variant), family, number, beta, combine, bool(stem), weight, preset, cut)
    if family != "N":
        limit = MOST_FOR_L if family == "L" else MOST_TOKENS
        check_lengths(corpus, scorer.tokenize, f"ROUGE-{variant}", limit)
    rows = MeanF.rows(scorer.scores(scorer.combined(scorer.overlaps(corpus), corpus)))
    if preset:
        warn(doubt_about(corpus), _doubt_about_letters(corpus, preset))
    else:
        warn(doubt_about(corpus), doubt_about_blanks(corpus, "ROUGE leaves it out"))
        rows[[references == ("",) for references in corpus.references]] = 0
    return Rouge(corpus, rows, scorer)


def _parse(variant: str) -> tuple[str, int | None]:
    if variant in list("123456789"):
        return "N", int(variant)
    if variant in ("L", "Lsum", "W"):
        return variant, None
    if found := re.fullmatch(r"(SU?)(?:([0-9]{1,4})|\*)?", variant):
        return found[1], int(found[2]) if found[2] else None
    raise ValueError(
        'variant must be "1" to "9", "L", "Lsum", "W", or "S" or "SU" with an optional largest '
        f'gap (as in "SU4"), not {variant!r}.'
    )


def _sentences(text: str) -> Iterator[str]:
    """Each line, cut after each of its sentences. Nothing is lost, not even a list's numbers."""
    for line in text.split("\n"):
        rest = " ".join(line.split())
        for sentence in sentences(rest)[:-1]:
            before, found, rest = rest.partition(sentence)
            yield before + found
        yield rest


def _doubt_about_letters(corpus: Corpus, preset: str) -> str | None:
    foreign = filterfalse(str.isascii, corpus.texts())
    if found := next(filter(None, map(DROPPED.search, foreign)), None):
        return (
            f'preset="{preset}" drops every letter outside a-z, such as “{found[0]}”, as that '
            "program does. Leave the preset out to keep words whole."
        )
    return None
