"""chrF (Popović, 2015) and chrF++ (Popović, 2017), step by step as in lesson 2.

The F-score is in f_score.py, because other metrics use it too.

Left out: empty texts, several references, and the official rule for the words of chrF++.
`nlg.chrf` has those.
"""

import re
from collections import Counter

from nlgmetrics_lite.formulas.f_score import f_score

# Three counts, for one size of n-gram: (matches, in_candidate, in_reference).
Row = tuple[float, float, float]


def char_ngrams(text: str, n: int) -> Counter[str]:
    """How often each run of n characters occurs, once the spaces are dropped.

    >>> char_ngrams("a gate", 3)
    Counter({'aga': 1, 'gat': 1, 'ate': 1})
    """
    letters = "".join(text.split())
    counts: Counter[str] = Counter()
    for start in range(len(letters) - n + 1):
        counts[letters[start : start + n]] += 1
    return counts


def overlaps(candidate: str, reference: str, largest: int = 6) -> list[Row]:
    """A row for each size that both texts are long enough to have. `&` clips, as in BLEU.

    >>> overlaps("menditik", "mendian", largest=3)
    [(5, 8, 7), (4, 7, 6), (3, 6, 5)]
    """
    rows: list[Row] = []
    for n in range(1, largest + 1):
        cand_grams, ref_grams = char_ngrams(candidate, n), char_ngrams(reference, n)
        if cand_grams.total() > 0 and ref_grams.total() > 0:
            rows.append(((cand_grams & ref_grams).total(), cand_grams.total(), ref_grams.total()))
    return rows


def chr_p(rows: list[Row]) -> float:
    """P: the mean of the sizes' precisions.

    >>> round(chr_p(overlaps("painted", "paints")), 3)
    0.469
    """
    total: float = 0
    for matches, in_candidate, _ in rows:
        total += matches / in_candidate
    return total / len(rows)


def chr_r(rows: list[Row]) -> float:
    """R: the mean of the sizes' recalls.

    >>> chr_r(overlaps("gates", "gate"))  # Only the sizes 1 to 4 count.
    1.0
    """
    total: float = 0
    for matches, _, in_reference in rows:
        total += matches / in_reference
    return total / len(rows)


def chrf(candidate: str, reference: str, beta: float = 2) -> float:
    """The F-score of P and R.

    >>> round(chrf("etxean", "etxera"), 3)
    0.378
    """
    rows = overlaps(candidate, reference)
    return f_score(chr_p(rows), chr_r(rows), beta)


def word_ngrams(text: str, n: int) -> Counter[str]:
    """How often each run of n words occurs. A punctuation mark counts as a word.

    >>> word_ngrams("the gate.", 2)
    Counter({'the gate': 1, 'gate .': 1})
    """
    words = re.findall(r"\w+|\S", text)
    counts: Counter[str] = Counter()
    for start in range(len(words) - n + 1):
        counts[" ".join(words[start : start + n])] += 1
    return counts


def chrf_plus_plus(candidate: str, reference: str) -> float:
    """chrF with two more rows: word unigrams and word bigrams.

    >>> garbled = "thep ainterp aintsth egar deng ate"
    >>> chrf_plus_plus(garbled, "the painter paints the garden gate")  # 6 of 8 rows are perfect.
    0.75
    """
    rows = overlaps(candidate, reference)
    for n in [1, 2]:
        cand_grams, ref_grams = word_ngrams(candidate, n), word_ngrams(reference, n)
        if cand_grams.total() > 0 and ref_grams.total() > 0:
            rows.append(((cand_grams & ref_grams).total(), cand_grams.total(), ref_grams.total()))
    return f_score(chr_p(rows), chr_r(rows), beta=2)


def corpus_chrf(pairs: list[tuple[str, str]]) -> float:
    """chrF for a test set: add up the counts, then divide. Each text needs six characters or more."""
    rows: list[Row] = []
    for n in range(1, 7):
        matches = in_candidates = in_references = 0
        for candidate, reference in pairs:
            cand_grams, ref_grams = char_ngrams(candidate, n), char_ngrams(reference, n)
            matches += (cand_grams & ref_grams).total()
            in_candidates += cand_grams.total()
            in_references += ref_grams.total()
        rows.append((matches, in_candidates, in_references))
    return f_score(chr_p(rows), chr_r(rows), beta=2)
