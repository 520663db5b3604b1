"""Lesson 3, METEOR: the exercises, with their answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from material.meteor import _places
from nlgmetrics_lite.course import Case, Dice, exercise, words_and_marks
from nlgmetrics_lite.formulas.meteor import ENGLISH, Parameters, Statistics, score, statistics
from nlgmetrics_lite.formulas.meteor_alignment import Match, chunks, cost, search

Pairs = list[tuple[int, int]]  # (place in the candidate, place in the reference)


def _chunks(pairs: Pairs) -> int:
    alignment = [Match(_places(c), _places(r), "exact") for c, r in pairs]
    return chunks(sorted(alignment, key=lambda match: match.r.start))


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
def _ends(candidate: str, reference: str, beam: int | None) -> list[Statistics]:
    """The statistics of each alignment that ties for the lowest cost."""
    ours, theirs = words_and_marks(candidate), words_and_marks(reference)
    paths = search(ours, theirs, beam)
    best = [path for path in paths if cost(path) == cost(paths[0])]
    return [statistics(ours, theirs, path) for path in best]


def _meteor(
    candidate: str, references: list[str], beam: int = 40, parameters: Parameters = ENGLISH
) -> float:
    return max(score(_ends(candidate, text, beam)[0], parameters) for text in references)


def _miscounted(
    change: Callable[[Statistics], Statistics], candidate: str, references: list[str]
) -> float:
    return max(score(change(_ends(candidate, text, 40)[0])) for text in references)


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

    candidate, reference = words(5), " ".join(words(4))
    while len({round(score(s), 9) for s in _ends(" ".join(candidate), reference, None)}) > 1:
        candidate.pop()
    return " ".join(candidate), [reference]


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
            _meteor, parameters=replace(ENGLISH, alpha=0.15)
        ),
        "The penalty is missing.": partial(_meteor, parameters=replace(ENGLISH, gamma=0)),
        "One chunk has a penalty too, unless all the words of both texts match.": partial(
            _miscounted, lambda s: s._replace(chunks=0) if s.chunks == 1 else s
        ),
        "For R, use the weights of the reference's words. They may differ from the candidate's.": (
            partial(_miscounted, lambda s: s._replace(r_earned=s.c_earned))
        ),
        "Only one path is kept. An early match can be wrong, so keep more.": partial(
            _meteor, beam=1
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
