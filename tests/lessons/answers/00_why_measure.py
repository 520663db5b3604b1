import re
from collections import Counter
from difflib import SequenceMatcher
from fractions import Fraction


def grams(tokens, n):
    return [" ".join(tokens[i : i + n]) for i in range(len(tokens) - n + 1)]


def common_start(candidate, reference):
    n = 0
    while n < min(len(candidate), len(reference)) and candidate[n] == reference[n]:
        n += 1
    return n


def longest_up_to_four(candidate, reference):
    return sum(bool({*grams(candidate, n)} & {*grams(reference, n)}) for n in (1, 2, 3, 4))


def with_gaps(candidate, reference):
    blocks = SequenceMatcher(None, candidate, reference).get_matching_blocks()
    return sum(block.size for block in blocks)


def overlap(pattern=r"\w+|\S", cut=grams, empty=0, clip=False):
    """Right as it stands. Each argument makes one mistake."""

    def my_overlap(candidate, reference, n):
        ours, theirs = (cut(re.findall(pattern, text), n) for text in (candidate, reference))
        found = sum(gram in theirs for gram in ours)
        if clip:
            found = (Counter(ours) & Counter(theirs)).total()
        return Fraction(found, len(ours)) if ours else empty

    return my_overlap


STAGES = {
    "write overlap": [
        ("the fraction of words found", overlap(clip=True)),
        ("punctuation and capitals", overlap(pattern=r"\w+|[^\w\s]+")),
        ("longer n-grams", overlap(cut=lambda tokens, n: grams(tokens, n)[::n])),
        ("very short texts", overlap(empty=1)),
    ]
}
WRONG = {
    "longest match": [common_start, longest_up_to_four, with_gaps],
    "write overlap": [
        overlap(pattern=r"\w+"),
        overlap(pattern=r"[A-Za-z]+|\S"),
        overlap(cut=lambda tokens, n: grams(tokens, n)[:-1]),
    ],
}
RIGHT = {
    "longest match": [lambda c, r: SequenceMatcher(None, c, r).find_longest_match().size],
    "write overlap": [overlap(), overlap(pattern=r"\w+|[^\w\s]")],
}
HARMLESS = {"write overlap": ["def my_overlap(candidate, reference, n=2):"]}  # n is always given.
