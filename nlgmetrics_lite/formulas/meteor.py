"""METEOR (Denkowski and Lavie, 2014), step by step as in lesson 3: from an alignment to a score.

Read meteor_alignment.py first. It has the matchers and the search.

Left out: phrases, several references, a whole test set, other languages, and the places where the
official program differs from the paper. `nlg.meteor` has those.
"""

import re

from nlgmetrics_lite.formulas.meteor_alignment import Alignment, Matcher, align, chunks
from nlgmetrics_lite.formulas.ngrams import Tokens

W = {"exact": 1, "stem": 0.6, "synonym": 0.8}  # The share of its weight that a matched word earns.
FUNCTION_WORDS = {"the", "a", "of", "in", "to", "and", ".", ","}  # The real list is longer.


def weight(word: str) -> float:
    """A content word weighs three times as much as a function word."""
    if word in FUNCTION_WORDS:
        return 0.25
    return 0.75


def precision(candidate: Tokens, alignment: Alignment) -> float:
    """P: the weight that the candidate's words earn, divided by the weight of all of them.

    >>> precision("the sofa".split(), [(0, 0, "exact")])  # 0.25 / (0.25 + 0.75)
    0.25
    """
    earned = sum([W[name] * weight(candidate[c]) for c, r, name in alignment])
    return earned / sum([weight(word) for word in candidate])


def recall(reference: Tokens, alignment: Alignment) -> float:
    """R: the same for the reference's words."""
    earned = sum([W[name] * weight(reference[r]) for c, r, name in alignment])
    return earned / sum([weight(word) for word in reference])


def f_mean(p: float, r: float, alpha: float = 0.85) -> float:
    """The harmonic mean of P and R, in which R has the weight `alpha`.

    >>> round(f_mean(1, 0.5, alpha=0.9), 3)
    0.526
    """
    return p * r / (alpha * p + (1 - alpha) * r)


def penalty(ch: float, m: float, beta: float = 0.2, gamma: float = 0.6) -> float:
    """The share of Fmean that is lost to word order, when m matches are in ch chunks.

    >>> penalty(6, 6), round(penalty(2, 5), 2)
    (0.6, 0.5)
    """
    return gamma * (ch / m) ** beta


def meteor(candidate: str, reference: str, matcher: Matcher) -> float:
    """METEOR for one sentence.

    >>> from nlgmetrics_lite.course import stemmer, synsets
    >>> from nlgmetrics_lite.formulas.meteor_alignment import make_matcher
    >>> matcher = make_matcher(stemmer("en"), synsets)
    >>> same, reference = "the kids purchased a big couch", "the children bought a large sofa"
    >>> round(meteor(same, reference, matcher), 3)  # (2 × 0.25 + 4 × 0.8 × 0.75) / 3.5
    0.829
    """
    cand = re.findall(r"\w+|\S", candidate.lower())  # The tokens of lesson 0, without capitals.
    ref = re.findall(r"\w+|\S", reference.lower())
    alignment = align(cand, ref, matcher)
    ch, m = chunks(alignment), len(alignment)
    if m == 0:
        return 0.0
    mean = f_mean(precision(cand, alignment), recall(ref, alignment))
    if ch == 1 and m == len(cand) and m == len(ref):  # A perfect match has no penalty.
        return mean
    return (1 - penalty(ch, m)) * mean
