"""ROUGE-W, ROUGE-S and ROUGE-SU (lesson 5), from Lin (2004).

A text is a list of words. The weight is 2, as in the lesson; 1.2 is usual in practice.

Left out: several references, and the places where the official program differs from the paper.
"""

from collections import Counter

from nlgmetrics_lite.formulas.f_score import f_score, ratio
from nlgmetrics_lite.formulas.ngrams import Tokens
from nlgmetrics_lite.formulas.rouge import Table, zeros


def weight_function(k: float, weight: float = 2) -> float:
    """f(k): the points for an unbroken run of k matches."""
    return k**weight


def wlcs_table(x: Tokens, y: Tokens, weight: float = 2) -> Table:
    """Like `lcs_table`, but a match gets more points if it extends a longer run.

    As in the paper, a match always takes the diagonal, even if a neighbour is larger. So the last
    cell can be lower than the best total that is possible.

    >>> wlcs_table("a storm closed the bridge".split(), "a storm closed the road".split())[-1]
    [0, 1, 4, 9, 16, 16]
    """
    T, run = zeros(x, y), zeros(x, y)  # `run` has the length of the run that ends in each cell.
    for i, a in enumerate(x, start=1):
        above, row = T[i - 1], T[i]
        for j, b in enumerate(y, start=1):
            if a == b:
                k = run[i - 1][j - 1]
                run[i][j] = k + 1
                row[j] = above[j - 1] + weight_function(k + 1, weight) - weight_function(k, weight)
            else:
                row[j] = max(above[j], row[j - 1])
    return T


def weighted_share(wlcs: float, length: int, weight: float = 2) -> float:
    """The weighted LCS over the most points that this length allows. The root undoes f."""
    return ratio(wlcs, weight_function(length, weight)) ** (1 / weight)


def rouge_w(candidate: Tokens, reference: Tokens, weight: float = 2, beta: float = 1) -> float:
    """ROUGE-W. Four scattered words of seven score 2/7; as one run they would score 4/7.

    >>> scattered = "a thief closed his bridge club monday".split()
    >>> round(rouge_w(scattered, "a storm closed the bridge on monday".split()), 3)
    0.286
    """
    wlcs = wlcs_table(reference, candidate, weight)[-1][-1]
    precision = weighted_share(wlcs, len(candidate), weight)
    recall = weighted_share(wlcs, len(reference), weight)
    return f_score(precision, recall, beta)


def skip_bigrams(tokens: Tokens) -> Counter:
    """Any two words, in the order in which the text has them, however far apart."""
    pairs: Counter = Counter()
    for i, first in enumerate(tokens):
        for second in tokens[i + 1 :]:
            pairs[first, second] += 1
    return pairs


def f_of_counts(candidate: Counter, reference: Counter, beta: float = 1) -> float:
    """The F-score of two texts, from the counts of their units. This is how ROUGE-N works too."""
    hits = (candidate & reference).total()
    return f_score(ratio(hits, candidate.total()), ratio(hits, reference.total()), beta)


def near_pairs(tokens: Tokens, gap: int = 4) -> Counter:
    """The skip-bigrams with at most `gap` words between the two.

    >>> list(near_pairs("a storm closed".split(), gap=0))
    [('a', 'storm'), ('storm', 'closed')]
    """
    pairs: Counter = Counter()
    for i, first in enumerate(tokens):
        later = tokens[i + 1 :]
        for second in later[: gap + 1]:
            pairs[first, second] += 1
    return pairs


def rouge_s(candidate: Tokens, reference: Tokens, gap: int = 4, beta: float = 1) -> float:
    """ROUGE-S4, by default. For ROUGE-S with no limit, give a gap as long as the texts.

    >>> moved, short = "the bridge a storm closed".split(), "a storm closed the bridge".split()
    >>> round(rouge_s(moved, short), 3)
    0.4
    """
    return f_of_counts(near_pairs(candidate, gap), near_pairs(reference, gap), beta)


def with_unigrams(tokens: Tokens, gap: int = 4) -> Counter:
    """The units of ROUGE-SU: single words are counted together with the pairs."""
    return near_pairs(tokens, gap) + Counter(tokens)


def rouge_su(candidate: Tokens, reference: Tokens, gap: int = 4, beta: float = 1) -> float:
    """ROUGE-SU4, by default.

    >>> backwards, short = "bridge the closed storm a".split(), "a storm closed the bridge".split()
    >>> round(rouge_su(backwards, short), 3)
    0.333
    """
    return f_of_counts(with_unigrams(candidate, gap), with_unigrams(reference, gap), beta)
