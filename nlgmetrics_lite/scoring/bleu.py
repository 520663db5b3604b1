"""`bleu` and `sentence_bleu`: the checks, the settings and the result, around formulas/bleu.py.

Equal to sacrebleu's `corpus_bleu` and `sentence_bleu`, divided by 100. Its Korean and SentencePiece
tokenisers are not built in, but can be passed as functions.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Self

import numpy as np

from ..checks import as_list, check_choice, check_number, check_whole, describe
from ..errors import warn
from ..formulas.bleu import brevity_penalty
from ..formulas.f_score import ratio
from ..formulas.ngrams import Tokens
from ..text.tokenizers import TOKENIZERS, is_chinese, mecab
from .corpus import Candidates, Corpus, References, as_corpus
from .custom import described
from .doubts import doubt_about, doubt_about_blanks
from .fast.bleu import statistics
from .fast.ngrams import batches, numbered
from .result import Result

Tokenizer = str | Callable[[str], Iterable[str]]  # A name in TOKENIZERS, or the caller's function.

SMOOTHINGS = ("exp", "none", "floor", "add-k")


def tokens(text: str, tokenize: Tokenizer, lowercase: bool) -> Tokens:
    text = (text.lower() if lowercase else text).rstrip()
    if isinstance(tokenize, str):
        return TOKENIZERS[tokenize](text)
    returned = tokenize(text)
    if isinstance(returned, str):  # The tokens with spaces between them, as sacrebleu's give them.
        return returned.split()
    found = as_list(returned, "What the tokenize function returns")
    for token in found:
        if not isinstance(token, str):
            raise TypeError(f"The tokenize function must return strings, not {describe(token)}.")
    return found


def tokenizer_for(corpus: Corpus) -> str:
    """The tokeniser to use if none is named."""
    if not corpus.unspaced:
        return "13a"
    texts = list(filter(None, chain(*corpus.references))) or corpus.candidates
    if len(corpus.unspaced) < 0.8 * len(texts):
        return "13a+char"  # The other texts keep their words.
    return "zh" if is_chinese(corpus.unspaced) else "char"


def _tokenizer_name(tokenize: Tokenizer) -> str:
    if not isinstance(tokenize, str):
        return f"custom-{described(tokenize)}"
    if tokenize == "ja-mecab":
        return f"ja-mecab-{mecab().version()}-IPA"
    return tokenize


def smoothed(matches: Sequence[float], totals: Sequence[float], method: str) -> list[float]:
    """The precisions, by a method of Chen and Cherry (2014). With no match at all, none helps.

    >>> smoothed([3, 1, 0, 0], [4, 3, 2, 1], "exp")[2:]  # Half a match of 2, then a quarter of 1.
    [0.25, 0.25]
    """
    if sum(matches) == 0:
        method = "none"
    ps, pretended = [], 1.0
    for n, (matched, total) in enumerate(zip(matches, totals, strict=True), start=1):
        if method == "exp" and matched == 0:
            matched = pretended = pretended / 2
        elif method == "floor" and matched == 0:
            matched = 0.1
        elif method == "add-k" and n > 1:
            matched, total = matched + 1, total + 1
        ps.append(ratio(matched, total))
    return ps


@dataclass(frozen=True, repr=False, eq=False)
class Bleu(Result):
    weights: tuple[float, ...]
    tokenize: Tokenizer
    lowercase: bool
    smooth: str
    effective_order: bool = False  # Leave out the orders that are longer than the candidate.

    name = "BLEU"

    def used_precisions(self, totals: Sequence[float]) -> list[float]:
        """The pₙ that enter the mean."""
        matches, sizes = totals[2::2], totals[3::2]
        ps = smoothed(matches, sizes, self.smooth)
        if self.effective_order:  # add-k gives a precision even to an order with no n-grams.
            return [p for p, size in zip(ps, sizes, strict=True) if size or p]
        return ps

    def formula(self, totals: Sequence[float]) -> float:
        ps, weights = [], []
        for p, weight in zip(self.used_precisions(totals), self.weights, strict=False):
            if weight:
                ps.append(p)
                weights.append(weight)
        if not ps or 0 in ps:
            return 0.0
        total = sum(weights)
        mean = math.exp(sum(w / total * math.log(p) for w, p in zip(weights, ps, strict=True)))
        return brevity_penalty(totals[0], totals[1]) * mean

    def item(self, index: int) -> Self:
        return replace(super().item(index), effective_order=True)

    def settings(self) -> dict[str, object]:
        uneven = len(set(self.weights)) > 1
        return {
            "case": "lc" if self.lowercase else "mixed",
            "eff": "yes" if self.effective_order else "no",
            "tok": _tokenizer_name(self.tokenize),
            "smooth": self.smooth,
            "order": len(self.weights),
            **({"weights": ",".join(f"{w:g}" for w in self.weights)} if uneven else {}),
        }


def bleu(
    candidates: Candidates,
    references: References,
    *,
    max_order: int = 4,
    weights: Sequence[float] | None = None,
    tokenize: Tokenizer | None = None,
    lowercase: bool = False,
    smooth: str = "exp",
    compose: bool = True,
) -> Bleu:
    """Corpus BLEU, from 0 to 1: the counts of all items are added up, and then scored once.

    `weights` gives one weight to each order, and so sets their number. `smooth` is "exp", "none",
    "floor" or "add-k". `tokenize` is "13a", "intl", "zh", "ja-mecab", "char", "13a+char", "none",
    or a function from a text to its tokens (a list, or one string with spaces between them). If
    none is named, it is "13a", unless the references are in a script written without spaces.
    """
    corpus = as_corpus(candidates, references, compose=compose, allows_blank=True)
    result = _score(corpus, _weights(max_order, weights), tokenize, lowercase, smooth)
    n = max(n for n, weight in enumerate(result.weights, start=1) if weight)
    too_short = result.score == 0 and not result.totals[3::2][n - 1]
    advice = f"No candidate has {n} tokens, so BLEU is 0. Use sentence_bleu, or a lower max_order."
    blanks = doubt_about_blanks(corpus, "each word of its candidate counts as wrong")
    warn(doubt_about(corpus), blanks, advice if too_short else None)
    return result


def sentence_bleu(
    candidates: Candidates,
    references: References,
    *,
    max_order: int = 4,
    weights: Sequence[float] | None = None,
    tokenize: Tokenizer | None = None,
    lowercase: bool = False,
    smooth: str = "exp",
    compose: bool = True,
) -> Bleu:
    """BLEU for one item. Orders longer than the candidate are left out of the mean.

    >>> sentence_bleu("good evening", "good evening").score
    1.0
    """
    corpus = as_corpus(candidates, references, compose=compose)
    if len(corpus) > 1:
        raise ValueError(
            f"sentence_bleu takes one candidate, as a string, not {len(corpus)}. "
            "For a score for each of many, use bleu(candidates, references).per_item."
        )
    warn(doubt_about(corpus))
    return _score(corpus, _weights(max_order, weights), tokenize, lowercase, smooth).item(0)


def _score(
    corpus: Corpus,
    weights: tuple[float, ...],
    tokenize: Tokenizer | None,
    lowercase: bool,
    smooth: str,
) -> Bleu:
    if tokenize is None:
        tokenize = tokenizer_for(corpus)
    elif not callable(tokenize):
        check_choice("tokenize", tokenize, TOKENIZERS)
    check_choice("smooth", smooth, SMOOTHINGS)
    items = corpus.items(numbered(partial(tokens, tokenize=tokenize, lowercase=lowercase)))
    rows = [statistics(batch, len(weights)) for batch in batches(items)]
    return Bleu(corpus, np.vstack(rows), weights, tokenize, lowercase, smooth)


def _weights(max_order: int, weights: Sequence[float] | None) -> tuple[float, ...]:
    check_whole("max_order", max_order, 1)
    if weights is None:
        return (1 / max_order,) * max_order
    check_whole("The number of weights", len(weights), 1)
    if max_order not in (4, len(weights)):
        raise ValueError(f"max_order is {max_order}, but there are {len(weights)} weights.")
    for weight in weights:
        check_number("Each weight", weight, 0, 1)
    if not math.isclose(sum(weights), 1, abs_tol=1e-6):
        raise ValueError(f"The weights must add up to 1, not {sum(weights):g}.")
    return tuple(map(float, weights))
