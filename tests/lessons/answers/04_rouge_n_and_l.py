import re
from collections import Counter
from fractions import Fraction
from functools import partial

import numpy as np
from rouge_score.rouge_scorer import RougeScorer


def one_list_for_both_rows(x, y):
    above = row = [0] * (len(y) + 1)
    for a in x:
        for j, b in enumerate(y, start=1):
            row[j] = above[j - 1] + 1 if a == b else max(above[j], row[j - 1])
    return row[-1]


def lcs(x, y, neighbour=max):
    rows = np.zeros((2, len(y) + 1), int)
    for a in x:
        for j, b in enumerate(y, start=1):
            rows[1, j] = rows[0, j - 1] + 1 if a == b else neighbour(rows[0, j], rows[1, j - 1])
        rows[0] = rows[1]
    return rows[0, -1]


def pieces(x):
    return {tuple(x[i:j]) for i in range(len(x) + 1) for j in range(i, len(x) + 1)}


def run_as_a_substring(x, y):
    return max(len(piece) for piece in pieces(x) if " ".join(piece) in " ".join(y))


def run_at_the_same_position(x, y):
    return max(len(p) for p in pieces([a == b for a, b in zip(x, y, strict=False)]) if all(p))


def clipped(c, r):
    return (Counter(c) & Counter(r)).total()


def f1(found, c, r):
    return 2 * found / (c + r) if found else 0


def rouge(
    candidate,
    references,
    variant,
    shared=clipped,
    score=f1,
    bigrams=lambda w: list(zip(w, w[1:], strict=False)),
    longest=lcs,
    tokens=lambda text: re.findall(r"\w+", text.lower()),
    choose=max,
):
    """Right, until one of its steps is replaced."""

    def against(reference):
        c, r = tokens(candidate), tokens(reference)
        if variant == "2":
            c, r = bigrams(c), bigrams(r)
        return score(int(longest(c, r)) if variant == "L" else shared(c, r), len(c), len(r))

    return choose([against(reference) for reference in references])


class Tokenizer:
    def tokenize(self, text):
        return re.findall(r"\w+", text.lower())


def by_rouge_score(candidate, references, variant):
    scorer = RougeScorer([f"rouge{variant}"], tokenizer=Tokenizer())
    return scorer.score_multi(references, candidate)[f"rouge{variant}"].fmeasure


STAGES = {
    "write rouge": [
        ("counting the hits", partial(rouge, shared=lcs)),
        ("precision, recall and F1", partial(rouge, score=lambda found, c, r: found / r)),
        ("clipping", partial(rouge, shared=lambda c, r: sum(w in r for w in c))),
        ("clipping", partial(rouge, shared=lambda c, r: len({*c} & {*r}))),
        ("bigrams", partial(rouge, bigrams=lambda w: [tuple(w[i : i + 2]) for i in range(len(w))])),
        ("the LCS", partial(rouge, longest=one_list_for_both_rows)),
        ("capitals and punctuation", partial(rouge, tokens=lambda t: t.lower().split())),
        ("capitals and punctuation", partial(rouge, tokens=lambda t: re.findall(r"\w+", t))),
        (
            "capitals and punctuation",
            partial(rouge, tokens=lambda t: re.findall("[a-z0-9]+", t.lower())),
        ),
        ("the best reference", partial(rouge, choose=lambda scores: scores[-1])),
        ("no hits, or no words", partial(rouge, score=lambda n, c, r: 2 / (c / n + r / n))),
    ]
}
WRONG = {
    "pooled recall": [
        lambda c, refs: sum(clipped(c, r) for r in refs) / (len(refs) * len(refs[0])),
        lambda c, refs: sum(w in c for r in refs for w in r) / sum(map(len, refs)),
    ],
    "longest shared run": [run_as_a_substring, run_at_the_same_position],
}
RIGHT = {
    "pooled recall": [
        lambda c, refs: Fraction(sum(clipped(c, r) for r in refs), sum(map(len, refs)))
    ],
    "longest shared run": [lambda x, y: max(map(len, pieces(x) & pieces(y)))],
    "write rouge": [rouge, by_rouge_score],
}
HARMLESS = {"write rouge": ["above = [0] * (len(y) + 2)"]}  # One more zero, which is never used.
