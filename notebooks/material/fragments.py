"""How much of a summary is copied from another text (Grusky et al., 2018), and how much repeats.

The case study of summaries uses these as simple rivals to the metrics. Left out: the tokeniser.
"""

from collections import Counter, defaultdict

from nlgmetrics_lite.formulas.ngrams import Tokens, ngrams


def shared_run(summary: Tokens, i: int, text: Tokens, j: int) -> int:
    """For how many tokens the summary from place i is the same as the text from place j."""
    k = 0
    while i + k < len(summary) and j + k < len(text) and summary[i + k] == text[j + k]:
        k += 1
    return k


def fragments(summary: Tokens, text: Tokens) -> list[int]:
    """The lengths of the copied runs: from each place in turn, the longest that the text has.

    >>> fragments("a b x c".split(), "a c a b".split())
    [2, 1]
    """
    places = defaultdict(list)
    for j, word in enumerate(text):
        places[word].append(j)
    lengths, i = [], 0
    while i < len(summary):
        longest = end = 0
        for j in places[summary[i]]:
            if j >= end:  # The paper's search goes on from the end of the last run that it found.
                run = shared_run(summary, i, text, j)
                longest, end = max(longest, run), j + run
        if longest:
            lengths.append(longest)
        i += max(longest, 1)
    return lengths


def overlap_statistics(summary: Tokens, text: Tokens) -> dict[str, float]:
    """Coverage, density and compression, and the shares of n-grams that are new or repeated.

    >>> found = overlap_statistics("a b x a".split(), "a b c d e f".split())
    >>> [found[name] for name in ("coverage", "density", "compression", "novel 2-grams")]
    [0.75, 1.25, 1.5, 0.6666666666666666]
    """
    runs, size = fragments(summary, text), max(len(summary), 1)
    found = {
        "length": len(summary),
        "coverage": sum(runs) / size,
        "density": sum(k**2 for k in runs) / size,
        "compression": len(text) / size,
    }
    for n in (1, 2, 3):
        counts = Counter(ngrams(summary, n))
        distinct = max(len(counts), 1)
        found[f"novel {n}-grams"] = len(counts.keys() - ngrams(text, n)) / distinct
        found[f"repeated {n}-grams"] = sum(count > 1 for count in counts.values()) / distinct
    return found
