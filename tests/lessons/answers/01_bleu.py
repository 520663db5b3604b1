import math
import operator
import re
from collections import Counter
from functools import reduce

import numpy as np
import sacrebleu


def nearest(c_len, options):
    return min(sorted(options), key=lambda r_len: abs(r_len - c_len))


def first_on_a_tie(c_len, options):
    return min(options, key=lambda r_len: abs(r_len - c_len))


def penalty(c_len, r_len):
    return min(1, math.exp(1 - r_len / c_len))


def corpus_bp(choose):
    return lambda lengths, options: penalty(sum(lengths), sum(map(choose, lengths, options)))


def bp_with_numpy(lengths, options):
    chosen = [
        np.sort(o)[np.abs(np.sort(o) - c).argmin()] for c, o in zip(lengths, options, strict=True)
    ]
    return np.exp(np.minimum(0, 1 - np.sum(chosen) / np.sum(lengths)))


def bleu(
    sizes=(1, 2, 3, 4),
    cut=str.split,
    zero=0,
    clip=True,
    bp=penalty,
    merge=operator.or_,
    choose=nearest,
):
    """Right as it stands. Each argument makes one mistake."""

    def counts(text, n):
        return Counter(zip(*(cut(text)[i:] for i in range(n)), strict=False))

    def my_bleu(candidate, references):
        ps = []
        for n in sizes:
            ours = counts(candidate, n)
            limits = reduce(merge, [counts(reference, n) for reference in references])
            matches = (ours & limits).total() if clip else sum(ours[gram] for gram in limits)
            ps.append(matches / ours.total() if matches else zero)
        if 0 in ps:
            return 0
        c_len = len(cut(candidate))
        r_len = choose(c_len, [len(cut(reference)) for reference in references])
        return bp(c_len, r_len) * np.exp(np.log(ps).mean())

    return my_bleu


def with_sacrebleu(candidate, references):
    settings = {"tokenize": "none", "smooth_method": "none", "use_effective_order": False}
    return sacrebleu.sentence_bleu(candidate, references, **settings).score / 100


STAGES = {
    "write bleu": [
        ("four precisions and their geometric mean", bleu(sizes=(1, 2, 3))),
        ("cutting the texts with split()", bleu(cut=lambda text: text.lower().split())),
        ("a size with no match", bleu(zero=0.01)),
        ("clipping", bleu(clip=False)),
        ("the brevity penalty", bleu(bp=lambda c_len, r_len: min(1, c_len / r_len))),
        ("clipping with several references", bleu(merge=operator.add)),
        ("the closest reference length", bleu(choose=first_on_a_tie)),
    ]
}
WRONG = {
    "corpus brevity penalty": [
        corpus_bp(first_on_a_tie),
        corpus_bp(lambda c_len, options: np.mean(options)),
        corpus_bp(lambda c_len, options: max(c_len, nearest(c_len, options))),
    ],
    "write bleu": [
        bleu(cut=lambda text: re.findall(r"\w+|\S", text)),
        bleu(choose=lambda c_len, options: options[0]),
        bleu(merge=lambda first, second: second),
        lambda c, references: max(bleu()(c, [r]) for r in references),
    ],
}
RIGHT = {
    "corpus brevity penalty": [bp_with_numpy],
    "write bleu": [bleu(), with_sacrebleu],
}
