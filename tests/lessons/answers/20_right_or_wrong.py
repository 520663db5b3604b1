import re
import string
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np


def all_right_by_listing(n, c, k):
    return np.mean([max(chosen) < c for chosen in combinations(range(n), k)])


def wer(fault=None):
    def rate(candidate, reference):
        @cache
        def distance(i, j):
            if i == 0 or j == 0:
                return 0 if fault == "edges" else i + j
            changed = reference[i - 1] != candidate[j - 1]
            return min(
                distance(i - 1, j - 1) + changed * (2 if fault == "substitution" else 1),
                distance(i - 1, j) + (2 if fault == "deletion" else 1),
                distance(i, j - 1) + (2 if fault == "insertion" else 1),
            )

        value = distance(len(reference), len(candidate)) / len(reference)
        return min(value, 1) if fault == "capped" else value

    def words(text):
        if fault == "punctuation":
            return re.findall(r"\w+", text)
        return (text.upper() if fault == "case" else text).split()

    def score(candidate, references):
        rates = [rate(words(candidate), words(reference)) for reference in references]
        return np.mean(rates) if fault == "mean" else min(rates)

    score.__name__ = f"wer_{fault}"
    return score


def token_f1(fault=None):
    def tokens(text):
        if fault == "order":
            text = re.sub(r"\b(a|an|the)\b", " ", text.lower())
        gap = " " if fault == "spaces" else ""
        text = re.sub(f"[{re.escape(string.punctuation)}]", gap, text.lower())
        articles = {"inside": "an|a|the", "an": r"\b(a|the)\b"}.get(fault, r"\b(a|an|the)\b")
        return re.sub(articles, " ", text).split()

    def f1(ours, theirs):
        if not ours and not theirs:
            return 0 if fault == "empty" else 1
        hits = len(ours) - (Counter(ours) - Counter(theirs)).total()
        if fault == "unclipped":
            hits = sum(token in theirs for token in ours)
        return hits / np.mean([len(ours), len(theirs)])

    def score(candidate, references):
        scores = [f1(tokens(candidate), tokens(reference)) for reference in references]
        return np.mean(scores) if fault == "mean" else max(scores)

    score.__name__ = f"token_f1_{fault}"
    return score


WRONG = {
    "all k right": [lambda n, c, k: c / n, lambda n, c, k: float(c >= k)],
    "write WER": [
        *map(wer, ("edges", "substitution", "deletion", "insertion", "capped", "mean")),
        *map(wer, ("case", "punctuation")),
    ],
    "write token F1": [
        token_f1(fault)
        for fault in ("spaces", "inside", "an", "empty", "unclipped", "mean", "order")
    ],
}

RIGHT = {
    "all k right": [all_right_by_listing],
    "write WER": [wer()],
    "write token F1": [token_f1()],
}

HARMLESS = {"write WER": ["above = list(range(len(candidate) + 2))"]}  # No reference is empty.
