"""Tokens, n-grams, and the first metric: the overlap of n-grams (lesson 0).

Left out: several references, which the playground allows.
"""

import re
from collections.abc import Sequence

Tokens = list[str]
Gram = tuple[str, ...]  # An n-gram: a tuple of tokens.


def tokenize(text: str) -> list[str]:
    """A token is a sequence of letters or digits, or one other character that is not a space.

    >>> tokenize("It leaves at nine.")
    ['It', 'leaves', 'at', 'nine', '.']
    """
    return re.findall(r"\w+|\S", text)


def ngrams(tokens: Sequence[str], n: int) -> list[Gram]:
    """Every sequence of n neighbouring tokens, from left to right.

    >>> ngrams(["to", "be", "or"], 2)
    [('to', 'be'), ('be', 'or')]
    """
    grams = []
    for i in range(len(tokens) - n + 1):  # Every place where a window can start.
        grams.append(tuple(tokens[i : i + n]))
    return grams


def overlap(candidate: Sequence[str], reference: Sequence[str], n: int) -> float:
    """The fraction of the candidate's n-grams that are in the reference. It must have at least one.

    >>> overlap("the last boat leaves".split(), "the last ferry leaves".split(), 1)
    0.75
    """
    reference_grams = ngrams(reference, n)
    found = [gram in reference_grams for gram in ngrams(candidate, n)]
    return sum(found) / len(found)
