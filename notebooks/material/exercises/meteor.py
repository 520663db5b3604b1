"""Lesson 3, METEOR: the exercises, with their answers."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from material.meteor import MATCHER, NO_BEAM
from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.meteor import f_mean, meteor, penalty, precision, recall, weight
from nlgmetrics_lite.formulas.meteor_alignment import chunks, cost, search
from nlgmetrics_lite.formulas.ngrams import tokenize

Pairs = list[tuple[int, int]]  # (place in the candidate, place in the reference)


def _chunks(pairs: Pairs) -> int:
    return chunks([(c, r, "exact") for c, r in sorted(pairs)])


def _longest_chunk(pairs: Pairs) -> int:
    length_up_to: dict[tuple[int, int], int] = {}
    for c, r in sorted(pairs):
        length_up_to[c, r] = length_up_to.get((c - 1, r - 1), 0) + 1
    return max(length_up_to.values(), default=0)


def _pairs(dice: Dice) -> Pairs:
    """Runs of matches that share no place, in the reference's order."""
    taken: dict[int, int] = {}
    for c, r, length in dice.several(
        lambda: (dice.integer(0, 6), dice.integer(0, 6), dice.integer(1, 4)), 0, 5
    ):
        for step in range(length):
            if r + step not in taken and c + step not in taken.values():
                taken[r + step] = c + step
    return [(taken[r], r) for r in sorted(taken)]


UNRELATED = ("cat", "dog", "milk", "tree", "red", "sofa")  # No two match.
WITH_FUNCTION_WORDS = ("the", "cat", "dog", "a", "of", "in", "to", "and", "milk")
FAMILIES = (
    ("cat", "cats"),
    ("sofa", "couch", "sofas"),
    ("big", "large"),
    ("in", "inch"),  # A function word and a content word: the two texts earn different weights.
    ("the",),
    ("milk",),
)


@lru_cache(maxsize=4096)
def _meteor_of_one(candidate: str, reference: str) -> float:
    return meteor(candidate, reference, MATCHER)


def _meteor(candidate: str, references: list[str]) -> float:
    return max(_meteor_of_one(candidate, reference) for reference in references)


def _mistaken(candidate: str, references: list[str], **mistake: Any) -> float:
    return max(_mistaken_one(candidate, reference, **mistake) for reference in references)


def _mistaken_one(
    candidate: str,
    reference: str,
    alpha: float = 0.85,
    gamma: float = 0.6,
    beam: int = 40,
    spares_one_chunk: bool = False,
    earns_alike: bool = False,
) -> float:
    """METEOR, unless a setting is changed."""
    cand, ref = tokenize(candidate.lower()), tokenize(reference.lower())
    alignment = search(cand, ref, MATCHER, beam)[0]
    ch, m = chunks(alignment), len(alignment)
    if m == 0:
        return 0.0
    p, r = precision(cand, alignment), recall(ref, alignment)
    if earns_alike:
        r = p * sum(map(weight, cand)) / sum(map(weight, ref))
    if ch == 1 and (spares_one_chunk or m == len(cand) == len(ref)):
        ch = 0
    return (1 - penalty(ch, m, gamma=gamma)) * f_mean(p, r, alpha)


def _tie_matters(candidate: list[str], reference: list[str]) -> bool:
    """Whether alignments that share the lowest cost earn different weights."""
    paths = search(candidate, reference, MATCHER, NO_BEAM)
    best = [path for path in paths if cost(path) == cost(paths[0])]
    return len({round(recall(reference, path), 9) for path in best}) > 1


def _all_or_nothing(dice: Dice) -> Case:
    words, size = dice.shuffled(UNRELATED), dice.integer(1, 3)
    candidate = dice.choice([words[:size], words[size:], []])
    return " ".join(candidate), [" ".join(words[:size])]


def _reordered(dice: Dice) -> Case:
    words = UNRELATED[: dice.integer(2, 5)]
    return " ".join(dice.shuffled(words)), [" ".join(words)]


def _some_of(words: Sequence[str], dice: Dice) -> str:
    """No word comes twice, so there is no choice of alignment."""
    return " ".join(dice.shuffled(words)[: dice.integer(1, 5)])


def _two_texts_of(words: Sequence[str], dice: Dice) -> Case:
    return _some_of(words, dice), [_some_of(words, dice)]


def _loose_matches(dice: Dice) -> Case:
    def text() -> str:
        return _some_of([dice.choice(family) for family in FAMILIES], dice)

    return text(), [text()]


def _repeats(dice: Dice) -> Case:
    """The candidate is shortened until no tie matters, so that any right search gives one score."""

    def words(most: int) -> list[str]:
        return dice.several(lambda: dice.choice(["the", "cat", "dog", "cats", "milk"]), 1, most)

    candidate, reference = words(5), words(4)
    while _tie_matters(candidate, reference):
        candidate.pop()
    return " ".join(candidate), [" ".join(reference)]


def _written_properly(dice: Dice) -> Case:
    def sentence() -> str:
        text = _some_of(WITH_FUNCTION_WORDS[:5], dice).replace(" ", ", ", dice.integer(0, 1))
        return dice.choice([text, text.capitalize()]) + dice.choice(["", "."])

    return sentence(), [sentence()]


def _several_references(dice: Dice) -> Case:
    text = partial(_some_of, UNRELATED, dice)
    return text(), dice.several(text, 2, 3)


exercise(
    "weighted precision",
    (0.25 + 0.6 * 0.75) / 1.75,
    mistakes={
        "A stem match is worth 0.6 of its word's weight, not all of it.": 1 / 1.75,
        "The stem matcher is tried before the synonym matcher, and its share is 0.6.": (
            0.85 / 1.75
        ),
        "Weigh the words too: 0.75 for a content word, 0.25 for “the”.": 1.6 / 3,
        "That is the recall. The candidate has three words.": 0.7,
        "The denominator is a sum of weights too, not a count of words.": 0.7 / 3,
    },
    hint="Give each of the candidate's words its weight, then see what each match earns of it.",
)

exercise(
    "longest chunk",
    _longest_chunk,
    mistakes={
        "That is the number of chunks. Count the matches in the longest one.": _chunks,
        "That counts the joins in the chunk, which is one too few.": (
            lambda pairs: max(_longest_chunk(pairs) - 1, 0)
        ),
        "With no matches, the answer is 0.": lambda pairs: max(_longest_chunk(pairs), 1),
    },
    inputs=lambda dice: (dice.shuffled(_pairs(dice)),),
)

exercise(
    "write meteor",
    _meteor,
    mistakes={
        "P and R have changed places: in Fmean, 0.85 stands beside P.": partial(
            _mistaken, alpha=0.15
        ),
        "The penalty is missing.": partial(_mistaken, gamma=0),
        "One chunk has a penalty too, unless all the words of both texts match.": partial(
            _mistaken, spares_one_chunk=True
        ),
        "For R, use the weights of the reference's words. They may differ from the candidate's.": (
            partial(_mistaken, earns_alike=True)
        ),
        "Only one path is kept. An early match can be wrong, so keep more.": partial(
            _mistaken, beam=1
        ),
        "Only the first reference is being used.": lambda c, refs: _meteor(c, refs[:1]),
    },
    inputs={
        "a perfect match, and no match": _all_or_nothing,
        "chunks and the penalty": _reordered,
        "unmatched words: P, R, Fmean and the penalty": partial(_two_texts_of, UNRELATED),
        "function words": partial(_two_texts_of, WITH_FUNCTION_WORDS),
        "stems and synonyms": _loose_matches,
        "the search for the best alignment": _repeats,
        "capitals and punctuation": _written_properly,
        "several references": _several_references,
    },
)
