"""Lesson 6, CIDEr: the exercises, with their answers."""

import math
from statistics import fmean

from nlgmetrics_lite.course import Case, Dice, coco_tokens, exercise
from nlgmetrics_lite.formulas.cider import (
    Idf,
    Vector,
    cider,
    cider_d,
    clipped_cosine,
    cosine,
    length_penalty,
    make_idf,
    vector,
)

Images = list[list[str]]  # For each image, its captions.


def _images(dice: Dice, fewest: int = 1, most: int = 2) -> Images:
    return dice.several(lambda: dice.several(lambda: dice.text(1, 3), 1, most), fewest, most)


def _weights(dice: Dice) -> dict[str, float]:
    return {word: dice.integer(1, 12) / 2 for word in dice.words(1, 4)}


def _some_vectors(dice: Dice) -> Case:
    vectors = dice.several(lambda: _weights(dice), 2, 4)
    copies = dice.several(lambda: dict(dice.choice(vectors)), 0, 1)
    return (vectors + copies,)


def _consensus(vectors: list[Vector]) -> list[float]:
    return [
        fmean(cosine(u, v) for v in vectors[:i] + vectors[i + 1 :]) for i, u in enumerate(vectors)
    ]


def _idf(images: Images) -> Idf:
    return make_idf([list(map(coco_tokens, captions)) for captions in images])


def _whole(candidate: str, references: list[str], images: Images, plain: bool = False) -> float:
    formula = cider if plain else cider_d
    return formula(coco_tokens(candidate), list(map(coco_tokens, references)), _idf(images))


def _equal_captions(dice: Dice) -> Case:
    caption = " ".join(dice.WORDS[: dice.integer(4, 8)])
    return caption, [caption], [[caption], ["dog"]]


def _short_captions(dice: Dice) -> Case:
    caption = " ".join(dice.WORDS[: dice.integer(0, 3)])
    reference = caption or "cat"
    return caption, [reference], [[reference], ["dog"]]


def _equal_weights(dice: Dice) -> tuple[str, list[str], Images]:
    """Captions of one length, with no word repeated. Each of their n-grams is in one image."""
    size, shift = dice.integer(1, 5), dice.integer(0, 2)
    candidate, reference = " ".join(dice.WORDS[:size]), " ".join(dice.WORDS[shift : shift + size])
    return candidate, [reference], [[" ".join(dice.WORDS[: size + 2])], ["dog"]]


def _different_weights(dice: Dice) -> Case:
    candidate, references, [first, _] = _equal_weights(dice)
    others = dice.several(lambda: [dice.choice([dice.text(1, 3), candidate])], 0, 1)
    return candidate, references, [first, *others, *_images(dice)]


def _unseen_ngrams(dice: Dice) -> Case:
    candidate, references, _ = _equal_weights(dice)
    return candidate, references, [references, *[["dog"]] * dice.integer(0, 2)]


def _repeats(dice: Dice) -> Case:
    size = dice.integer(2, 4)
    candidate = " ".join(dice.choice(["the", "cat"]) for _ in range(size))
    reference = " ".join(dice.choice([["the", "cat", "sat", "on"], ["cat"] * 4])[:size])
    return candidate, [reference], [[reference], ["dog"]]


def _different_lengths(dice: Dice) -> Case:
    candidate, reference = (" ".join(dice.WORDS[: dice.choice([1, 2, 4, 9])]) for _ in range(2))
    return candidate, [reference], [[reference], ["dog"]]


def _any_captions(dice: Dice) -> Case:
    words = dice.words(1, 6)
    references = dice.several(lambda: " ".join(dice.edited(words)), 1, 3)
    return " ".join(words), references, [references, ["the dog"]]


def _sentences(dice: Dice) -> Case:
    written = ["the cat sat", "The cat sat.", "the Cat, sat ."]
    reference = dice.choice(written)
    return dice.choice(written), [reference], [[reference], [dice.choice(["The dog.", "A cat."])]]


def _with_shares(candidate: str, references: list[str], images: Images) -> float:
    """CIDEr-D, wrongly with the vectors of CIDEr."""
    idf, ours, terms = _idf(images), coco_tokens(candidate), []
    for n in (1, 2, 3, 4):
        for theirs in map(coco_tokens, references):
            u, v = vector(ours, n, idf), vector(theirs, n, idf)
            terms.append(length_penalty(len(ours) - len(theirs)) * clipped_cosine(u, v))
    return 10 * fmean(terms)


exercise(
    "idf",
    math.log(8 / 2),
    mistakes={
        "Count images, not captions: three mentions of one image count once.": math.log(8 / 4),
        "The documents are the 8 images, not the 24 captions.": math.log(24 / 4),
        "Use the natural logarithm, math.log.": math.log10(4),
        "Divide the number of images, 8, by df. Do not use the 24 captions.": math.log(24 / 2),
        "That is df. Now divide the number of images by it, and take the logarithm.": 2,
        "Now take the logarithm.": 4,
    },
    hint="In how many images' references does the word occur?",
)

exercise(
    "cosine by hand",
    8 / (3 * 5),
    mistakes={
        "That is the dot product. Now divide it by both norms.": 8,
        "A norm is the square root of the sum of squares.": 8 / (9 * 25),
        "Multiply the two norms. Do not add them.": 8 / (3 + 5),
    },
    hint="Only “kite” is in both vectors. But each norm uses all of that vector's weights.",
)

exercise(
    "consensus",
    _consensus,
    mistakes={
        "Do not compare a vector with itself. That cosine is always 1.": (
            lambda vectors: [fmean(cosine(u, v) for v in vectors) for u in vectors]
        ),
        "Divide by the number of other vectors, which is one less than the number of all.": (
            lambda vectors: [m * (1 - 1 / len(vectors)) for m in _consensus(vectors)]
        ),
    },
    inputs=_some_vectors,
)

exercise(
    "write CIDEr-D",
    _whole,
    mistakes={
        "Multiply the mean by 10.": lambda c, r, images: _whole(c, r, images) / 10,
        "This is CIDEr without its repairs. See the card for CIDEr-D.": (
            lambda c, r, images: 10 * _whole(c, r, images, plain=True)
        ),
        "A weight is the count × idf. Do not divide the count by a total.": _with_shares,
        "Take the mean over the references, not the best one.": (
            lambda c, r, images: max(_whole(c, [one], images) for one in r)
        ),
    },
    inputs={
        "Equal captions score 10": _equal_captions,
        "Vectors with a norm of 0": _short_captions,
        "The cosine": _equal_weights,
        "The idf weights": _different_weights,
        "N-grams that no image has": _unseen_ngrams,
        "Repeats and clipping": _repeats,
        "The length penalty": _different_lengths,
        "Several references": _any_captions,
        "Capitals and punctuation": _sentences,
    },
)
