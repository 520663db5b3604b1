import re
from functools import partial
from itertools import pairwise

import numpy as np

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import stemmer, synsets

FUNCTION_WORDS = ["the", "a", "of", "in", "to", "and", ".", ","]


def count_chunks(pairs):
    return sum((c - 1, r - 1) not in pairs for c, r in pairs)


def meteor(candidate, references, *, fault=None):
    """Lesson 3's card with no beam, written with at most one fault."""
    stem = stemmer("en")

    def tokens(text):
        return text.split() if fault == "split" else re.findall(r"\w+|\S", text.lower())

    def share(a, b):
        if a == b or fault == "exact only":
            return a == b
        return 0.6 if stem(a) == stem(b) else 0.8 * bool(synsets(a) & synsets(b))

    def weights(words):
        light = [] if fault == "equal weights" else FUNCTION_WORDS
        return np.array([0.25 if word in light else 0.75 for word in words])

    def cost(path):
        distance = sum(abs(c - r) for c, r in path)
        if fault == "distance first":
            return -len(path), distance, count_chunks(path)
        return -len(path), count_chunks(path), 0 if fault == "no distance" else distance

    def score(reference):
        cand, ref, paths = tokens(candidate), tokens(reference), [[]]
        for r, word in enumerate(ref):
            places = [c for c in range(len(cand)) if share(cand[c], word)]
            paths += [[*path, (c, r)] for path in paths for c in places if c not in dict(path)]
        best = min(reversed(paths), key=cost)
        if not best:
            return 0
        ch, m = count_chunks(best), len(best)
        if ch == 1 and len(cand) == len(ref) == m and fault != "perfect is penalised":
            ch = 0
        ours, theirs = weights(cand), weights(ref)
        p = sum(share(cand[c], ref[r]) * ours[c] for c, r in best) / ours.sum()
        r = sum(share(cand[c], ref[r]) * theirs[r] for c, r in best) / theirs.sum()
        if fault == "the reference's weights for P":
            p = r * theirs.sum() / ours.sum()
        alpha = 0.5 if fault == "F1" else 0.85
        beta = 3 if fault == "beta of 2005" else 0.2
        return (1 - 0.6 * (ch / m) ** beta) / (alpha / r + (1 - alpha) / p)

    return score(references[-1]) if fault == "last reference" else max(map(score, references))


def package(candidate, references):
    if not candidate:
        return 0
    return nlg.meteor(candidate, references, function_words=FUNCTION_WORDS).score


def longest_in_given_order(pairs):
    lengths = [1] if pairs else [0]
    for a, b in pairwise(pairs):
        lengths.append(lengths[-1] + 1 if b == (a[0] + 1, a[1] + 1) else 1)
    return max(lengths)


def fullest_diagonal(pairs):
    diagonals = [c - r for c, r in pairs]
    return max(map(diagonals.count, diagonals), default=0)


# For each stage of "write meteor", in order, a function that first fails there.
STAGES = {
    "write meteor": [
        ("a perfect match, and no match", partial(meteor, fault="perfect is penalised")),
        ("chunks and the penalty", partial(meteor, fault="beta of 2005")),
        ("unmatched words: P, R, Fmean and the penalty", partial(meteor, fault="F1")),
        ("function words", partial(meteor, fault="equal weights")),
        ("stems and synonyms", partial(meteor, fault="exact only")),
        ("the search for the best alignment", partial(meteor, fault="distance first")),
        ("capitals and punctuation", partial(meteor, fault="split")),
        ("several references", partial(meteor, fault="last reference")),
    ]
}

WRONG = {
    "longest chunk": [
        longest_in_given_order,
        fullest_diagonal,
        lambda pairs: len(pairs) - count_chunks(pairs) + bool(pairs),
    ],
    "write meteor": [
        partial(meteor, fault="no distance"),
        partial(meteor, fault="the reference's weights for P"),
    ],
}

RIGHT = {
    "longest chunk": [
        lambda pairs: longest_in_given_order(sorted(pairs)),
        lambda pairs: np.int64(longest_in_given_order(sorted(pairs, key=lambda pair: pair[1]))),
    ],
    "write meteor": [meteor, package],
}

HARMLESS = {
    "longest chunk": ["length = 1"],  # A chunk always holds the match that it starts from.
    "write meteor": [
        "ch, distance, previous = (0, 1, None)",  # Every path's distance grows alike.
        "paths = sorted(paths + longer, key=cost_of)[:41]",  # Differs only on long texts.
    ],
}
