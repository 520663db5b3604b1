"""BLEU (Papineni et al., 2002), step by step as in lesson 1.

A text here is `Tokens`, a list of strings. The lesson's optional smoothing is at the end.

Left out: the tokenisers, the signature, other weights and other ways to smooth. `nlg.bleu` has those.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from nlgmetrics_lite.formulas.ngrams import Gram, Tokens, ngrams

Corpus = list[tuple[Tokens, list[Tokens]]]  # Each item is a candidate and its references.


def counts(tokens: Sequence[str], n: int) -> Counter[Gram]:
    """How often each n-gram occurs."""
    return Counter(ngrams(tokens, n))


def clipped(candidate: Tokens, references: list[Tokens], n: int) -> Counter[Gram]:
    """The candidate's counts, each limited to the highest count in any one reference.

    >>> clipped("the the the the".split(), ["the last ferry leaves the harbour".split()], 1)
    Counter({('the',): 2})
    """
    limits: Counter[Gram] = Counter()
    for reference in references:
        limits = limits | counts(reference, n)  # | keeps the larger of two counts.
    return counts(candidate, n) & limits  # & keeps the smaller.


def modified_precision(candidate: Tokens, references: list[Tokens], n: int) -> float:
    """pₙ: the clipped count, divided by the unclipped count. It is 0 if there are no n-grams."""
    total = counts(candidate, n).total()
    return clipped(candidate, references, n).total() / max(1, total)


def precisions(candidate: Tokens, references: list[Tokens]) -> list[float]:
    """p₁ to p₄.

    >>> near = "tickets are sold on the boat".split()
    >>> [round(p, 2) for p in precisions(near, ["tickets are bought on the boat".split()])]
    [0.83, 0.6, 0.25, 0.0]
    """
    return [modified_precision(candidate, references, n) for n in [1, 2, 3, 4]]


def geometric_mean(ps: list[float]) -> float:
    """For four precisions, the fourth root of their product.

    >>> round(geometric_mean([0.9, 0.1]), 3)
    0.3
    """
    return math.prod(ps) ** (1 / len(ps))


def brevity_penalty(c_len: float, r_len: float) -> float:
    """BP: 1 unless the candidate is shorter than the reference, and then exp(1 - |r|/|c|).

    >>> round(brevity_penalty(4, 8), 3)
    0.368
    """
    if c_len >= r_len:
        return 1.0
    if c_len == 0:
        return 0.0
    return math.exp(1 - r_len / c_len)


def closest(c_len: int, options: Collection[int]) -> int:
    """The reference length that is nearest the candidate's, and the shorter on a tie.

    >>> closest(6, [2, 8]), closest(9, [10, 8])
    (8, 8)
    """
    best = min(options)
    for r_len in sorted(options):  # The shortest comes first.
        if abs(r_len - c_len) < abs(best - c_len):
            best = r_len
    return best


def lengths(candidate: Sequence[object], references: Iterable[Sequence[object]]) -> tuple[int, int]:
    """|c| and |r|."""
    options = [len(reference) for reference in references]
    return len(candidate), closest(len(candidate), options)


def bleu(candidate: Tokens, references: list[Tokens]) -> float:
    """BLEU for one sentence, with no smoothing.

    >>> reference = "the last ferry leaves the harbour at nine".split()
    >>> round(bleu("the last ferry leaves".split(), [reference]), 3)  # Only BP is below 1.
    0.368
    """
    c_len, r_len = lengths(candidate, references)
    return brevity_penalty(c_len, r_len) * geometric_mean(precisions(candidate, references))


def corpus_precision(corpus: Corpus, n: int) -> float:
    """pₙ for a test set: add up the counts first, and divide once."""
    matches, total = 0, 0
    for candidate, references in corpus:
        matches += clipped(candidate, references, n).total()
        total += counts(candidate, n).total()
    return matches / max(1, total)


def corpus_bleu(corpus: Corpus) -> float:
    """BLEU for a test set. It is not the mean of the sentences' scores."""
    c_total, r_total = 0, 0
    for candidate, references in corpus:
        c_len, r_len = lengths(candidate, references)
        c_total += c_len
        r_total += r_len
    ps = [corpus_precision(corpus, n) for n in [1, 2, 3, 4]]
    return brevity_penalty(c_total, r_total) * geometric_mean(ps)


def smoothed_bleu(candidate: Tokens, references: list[Tokens]) -> float:
    """The first size with no match gets 1/2 of a match, the second gets 1/4, and so on.

    >>> near = "tickets are sold on the boat".split()
    >>> round(smoothed_bleu(near, ["tickets are bought on the boat".split()]), 3)
    0.38
    """
    ps = precisions(candidate, references)
    if len(candidate) < 4 or ps[0] == 0:  # It has no 4-gram, or no word matches.
        return 0.0
    pretended: float = 1
    for n in [1, 2, 3, 4]:
        if ps[n - 1] == 0:
            pretended = pretended / 2
            ps[n - 1] = pretended / counts(candidate, n).total()
    c_len, r_len = lengths(candidate, references)
    return brevity_penalty(c_len, r_len) * geometric_mean(ps)
