"""Where two programs depart from the paper: all that a `preset` changes.

"rouge-score" is Google's package. "perl" is ROUGE-1.5.5.pl, with the empty exception database
that the copies in use have.
"""

import re
from collections import Counter
from functools import lru_cache

from ...formulas.f_score import f_score, ratio
from ...formulas.ngrams import Tokens
from ...formulas.rouge import traceback
from ...formulas.rouge_w_s import wlcs_table
from ..fast.rouge import Overlap

_KEPT = re.sub(b"[^a-z0-9]", b" ", bytes(range(256)).lower())  # What each byte becomes.


def ascii_words(text: str, preset: str) -> str:
    """Both take every character outside a-z and 0-9 for a break between words."""
    if preset == "rouge-score":  # Python lower-cases two more letters into a-z than Perl does.
        text = text.replace("\N{KELVIN SIGN}", "k").replace("İ", "i ")
    return text.encode("latin-1", "replace").translate(_KEPT).decode()


@lru_cache(maxsize=2**17)
def perl_stem(word: str) -> str:
    """Porter's stemmer, but for a step 4 that can remove three endings in a row."""
    from nltk.stem import PorterStemmer

    porter = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    for step in (porter._step1a, porter._step1b, porter._step1c, porter._step2, porter._step3):
        word = step(word)
    for endings in (
        "(al|ance|ence|er|ic|able|ible|ant|ement|ou|ism|ate|iti|ous|ive|ize)$",
        "ment$",
        "ent$|(?<=[st])ion$",
    ):
        if porter._measure(shorter := re.sub(endings, "", word)) > 1:
            word = shorter
    return porter._step5b(porter._step5a(word))


def perl_unigrams(tokens: Tokens) -> Tokens:
    """ROUGE-SU forgets the last word."""
    return tokens[:-1]


def union_places(x: Tokens, candidate: list[Tokens], weight: float) -> set[int]:
    """The places in x of its weighted LCS with any sentence of the candidate."""
    paths = [(y, traceback(wlcs_table(x, y, weight), x, y)) for y in candidate]
    return {i - 1 for y, path in paths for i, j in path if x[i - 1] == y[j - 1]}


def perl_rouge_w(candidate: list[Tokens], reference: list[Tokens], weight: float) -> Overlap:
    """Runs are measured in the reference only, and its length is weighted twice."""
    unused = Counter(word for sentence in candidate for word in sentence)
    length, hits = unused.total(), 0.0
    for sentence in reference:
        marked, run = union_places(sentence, candidate, weight), 0
        for i in sorted(marked):
            if unused[sentence[i]]:
                unused[sentence[i]] -= 1
                run += 1
                if i + 1 not in marked:
                    hits, run = hits + run**weight, 0
    return hits, length**weight, sum(len(s) ** weight for s in reference) ** weight


def perl_rank(overlap: Overlap, family: str, weight: float) -> float:
    """What makes a reference the best: recall, in each family's own way."""
    hits, _, reference = overlap
    recall = ratio(hits, reference ** (1 / weight))
    return recall if family in ("Lsum", "W") else round(recall, 5)


def perl_rounded(precision: float, recall: float, beta: float) -> tuple[float, float, float]:
    """F is made from P and R after they are rounded."""
    precision, recall = round(precision, 5), round(recall, 5)
    return precision, recall, round(f_score(precision, recall, beta), 5)
