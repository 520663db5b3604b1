"""ROUGE-N, ROUGE-L and ROUGE-Lsum (lesson 4), from Lin (2004).

A text is a list of words; for ROUGE-Lsum, it is a list of such sentences. `counts` is in bleu.py,
and `f_score` and `ratio` are in f_score.py.

Left out: tokenising, stemming, several references, and the places where the official programs
differ from the paper. `nlg.rouge` has those.
"""

from collections import Counter

from nlgmetrics_lite.formulas.bleu import counts
from nlgmetrics_lite.formulas.f_score import f_score, ratio
from nlgmetrics_lite.formulas.ngrams import Tokens

Table = list[list[float]]


def hits(candidate: Tokens, reference: Tokens, n: int) -> int:
    """The shared n-grams, clipped: `&` keeps the smaller of the two counts."""
    return (counts(candidate, n) & counts(reference, n)).total()


def recall(candidate: Tokens, reference: Tokens, n: int) -> float:
    """How much of the reference is in the candidate."""
    return ratio(hits(candidate, reference, n), counts(reference, n).total())


def precision(candidate: Tokens, reference: Tokens, n: int) -> float:
    """How much of the candidate is in the reference."""
    return ratio(hits(candidate, reference, n), counts(candidate, n).total())


def rouge_n(candidate: Tokens, reference: Tokens, n: int, beta: float = 1) -> float:
    """ROUGE-N: the F-score of the n-grams.

    >>> rouge_n("the bridge closed a storm".split(), "a storm closed the bridge".split(), 2)
    0.5
    """
    return f_score(precision(candidate, reference, n), recall(candidate, reference, n), beta)


def zeros(x: Tokens, y: Tokens) -> Table:
    """A row for each word of x and a column for each word of y, and one more of each."""
    return [[0] * (len(y) + 1) for i in range(len(x) + 1)]


def lcs_table(x: Tokens, y: Tokens) -> Table:
    """T[i][j] is the length of the longest common subsequence (LCS) of x[:i] and y[:j].

    Here x is the reference, and y is the candidate.

    >>> lcs_table("a storm".split(), "a big storm".split())
    [[0, 0, 0, 0], [0, 1, 1, 1], [0, 1, 1, 2]]
    """
    T = zeros(x, y)
    for i, a in enumerate(x, start=1):
        above, row = T[i - 1], T[i]
        for j, b in enumerate(y, start=1):
            if a == b:
                row[j] = above[j - 1] + 1
            else:
                row[j] = max(above[j], row[j - 1])
    return T


def rouge_l(candidate: Tokens, reference: Tokens, beta: float = 1) -> float:
    """ROUGE-L: the length of the LCS takes the place of the hits.

    >>> round(rouge_l("the bridge closed a storm".split(), "a storm closed the bridge".split()), 3)
    0.4
    """
    length = lcs_table(reference, candidate)[-1][-1]
    return f_score(ratio(length, len(candidate)), ratio(length, len(reference)), beta)


def traceback(T: Table, x: Tokens, y: Tokens) -> list[tuple[int, int]]:
    """The way back from the last cell: diagonally at a match, else to the larger neighbour."""
    i, j = len(x), len(y)
    path = []
    while i > 0 and j > 0:
        path.append((i, j))
        if x[i - 1] == y[j - 1]:
            i, j = i - 1, j - 1
        elif T[i - 1][j] >= T[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return path


def lcs_places(x: Tokens, y: Tokens) -> set[int]:
    """The positions in x of the words that the traceback matches."""
    path = traceback(lcs_table(x, y), x, y)
    return {i - 1 for i, j in path if x[i - 1] == y[j - 1]}


def union_lcs(sentence: Tokens, candidate: list[Tokens]) -> Tokens:
    """The words of a reference sentence that are in its LCS with any sentence of the candidate.

    >>> candidate = ["a storm came".split(), "it closed the road".split()]
    >>> union_lcs("a storm closed the bridge".split(), candidate)
    ['a', 'storm', 'closed', 'the']
    """
    places: set[int] = set()
    for other in candidate:
        places = places | lcs_places(sentence, other)
    return [sentence[i] for i in sorted(places)]


def rouge_lsum(candidate: list[Tokens], reference: list[Tokens]) -> float:
    """ROUGE-Lsum, the paper's "summary-level LCS". The sentences may come in any order.

    >>> storm, buses = "a storm closed the bridge".split(), "buses were diverted".split()
    >>> rouge_lsum([buses, storm], [storm, buses])
    1.0
    """
    found, in_reference, in_candidate = Counter(), Counter(), Counter()  # type: ignore[var-annotated]
    for sentence in reference:
        found += Counter(union_lcs(sentence, candidate))
        in_reference += Counter(sentence)
    for sentence in candidate:
        in_candidate += Counter(sentence)
    length = (found & in_candidate).total()  # No word of the candidate is used twice.
    return f_score(ratio(length, in_candidate.total()), ratio(length, in_reference.total()))
