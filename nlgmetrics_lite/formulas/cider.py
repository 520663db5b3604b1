"""CIDEr and CIDEr-D (Vedantam et al., 2015), step by step as in lesson 6.

Left out: cutting a caption into tokens. The lesson's `counts` does that with `coco_tokens`. Here
a caption is already a list of tokens, so `counts` is the one in bleu.py.
"""

import math
from collections import Counter
from collections.abc import Callable
from statistics import mean

from nlgmetrics_lite.formulas.bleu import counts
from nlgmetrics_lite.formulas.ngrams import Gram, Tokens

Vector = dict[Gram, float]  # A weight for each n-gram. One that is absent has the weight 0.
Idf = Callable[[Gram], float]  # A function that gives an n-gram's idf.


def dot(u: Vector, v: Vector) -> float:
    """The dot product: large when both vectors give high weights to the same n-grams."""
    total: float = 0
    for gram in u:
        if gram in v:
            total += u[gram] * v[gram]
    return total


def norm(u: Vector) -> float:
    """A vector's length, as an arrow."""
    return math.sqrt(dot(u, u))


def cosine(u: Vector, v: Vector) -> float:
    """1 for two vectors with the same direction, and 0 for two with nothing in common.

    >>> cosine({("red",): 3, ("kite",): 4}, {("kite",): 1})
    0.8
    """
    if norm(u) == 0 or norm(v) == 0:
        return 0.0
    return dot(u, v) / (norm(u) * norm(v))


def document_frequencies(images: list[list[Tokens]]) -> Counter[Gram]:
    """For each n-gram, the number of images that have it. `images[i]` is image i's references.

    >>> df = document_frequencies([[["a", "kite"], ["a", "red", "kite"]], [["a", "dog"]]])
    >>> df[("a",)], df[("kite",)]
    (2, 1)
    """
    df: Counter[Gram] = Counter()
    for captions in images:
        seen = set()  # A set holds each n-gram once, so an image is counted once.
        for caption in captions:
            for n in (1, 2, 3, 4):
                for gram in counts(caption, n):
                    seen.add(gram)
        for gram in seen:
            df[gram] += 1
    return df


def make_idf(images: list[list[Tokens]]) -> Idf:
    """The lesson's function `idf`, for any test set.

    >>> idf = make_idf([[["a", "kite"]], [["a", "dog"]]])
    >>> idf(("a",)), round(idf(("dog",)), 3)  # log(2/2) and log(2/1)
    (0.0, 0.693)
    """
    df = document_frequencies(images)

    def idf(gram: Gram) -> float:
        return math.log(len(images) / max(1, df[gram]))

    return idf


def vector(caption: Tokens, n: int, idf: Idf) -> Vector:
    """TF-IDF: each n-gram's share of the caption's n-grams, times its idf."""
    found = counts(caption, n)
    return {gram: count / found.total() * idf(gram) for gram, count in found.items()}


def cider(candidate: Tokens, references: list[Tokens], idf: Idf) -> float:
    """The mean cosine, over the n-gram sizes and the references.

    >>> kite, dog = "a red kite".split(), "a dog".split()
    >>> round(cider(kite, [kite], make_idf([[kite], [dog]])), 3)  # It has no 4-gram.
    0.75
    """
    cosines = []
    for n in (1, 2, 3, 4):
        for reference in references:
            cosines.append(cosine(vector(candidate, n, idf), vector(reference, n, idf)))
    return mean(cosines)


def clip(u: Vector, v: Vector) -> Vector:
    """For each n-gram, the smaller of its two weights."""
    return {gram: min(u[gram], v[gram]) for gram in u if gram in v}


def clipped_cosine(u: Vector, v: Vector) -> float:
    """CIDEr-D's first repair. The norm of u is not clipped, so each repeat lowers the score.

    >>> clipped_cosine({("kite",): 4}, {("kite",): 1})
    0.25
    """
    if norm(u) == 0 or norm(v) == 0:
        return 0.0
    return dot(clip(u, v), v) / (norm(u) * norm(v))


def length_penalty(delta: int, sigma: float = 6) -> float:
    """CIDEr-D's second repair: 1 for equal lengths, and less as they differ by more tokens.

    >>> length_penalty(0), round(length_penalty(-6), 3)
    (1.0, 0.607)
    """
    return math.exp(-(delta**2) / (2 * sigma**2))


def vector_d(caption: Tokens, n: int, idf: Idf) -> Vector:
    """CIDEr-D's vector has plain counts times idf, so that clipping compares counts."""
    return {gram: count * idf(gram) for gram, count in counts(caption, n).items()}


def cider_d(candidate: Tokens, references: list[Tokens], idf: Idf) -> float:
    """CIDEr with both repairs, times 10. A test set's score is the mean of its images' scores.

    >>> kite, dog = "a red kite".split(), "a dog".split()
    >>> round(cider_d(kite, [kite], make_idf([[kite], [dog]])), 3)
    7.5
    """
    terms = []
    for n in (1, 2, 3, 4):
        for reference in references:
            delta = len(candidate) - len(reference)
            similarity = clipped_cosine(vector_d(candidate, n, idf), vector_d(reference, n, idf))
            terms.append(length_penalty(delta) * similarity)
    return 10 * mean(terms)
