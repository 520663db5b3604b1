"""Lesson 1, BLEU: the exercises, with their answers."""

import math
from collections.abc import Callable
from functools import partial

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.bleu import bleu, brevity_penalty, closest, precisions


def _corpus_bp(
    lengths: list[int],
    reference_lengths: list[list[int]],
    choose: Callable[[int, list[int]], int] = closest,
) -> float:
    return brevity_penalty(sum(lengths), sum(map(choose, lengths, reference_lengths)))


def _first_closest(c_len: int, options: list[int]) -> int:
    return min(options, key=lambda r_len: abs(r_len - c_len))


def _corpus_lengths(dice: Dice) -> Case:
    items = dice.several(lambda: (dice.integer(1, 12), dice.several(lambda: dice.integer(1, 12))))
    return [c_len for c_len, _ in items], [options for _, options in items]


def _bleu_of_texts(candidate: str, references: list[str]) -> float:
    return bleu(candidate.split(), [reference.split() for reference in references])


def _other_bleu(
    candidate: str,
    references: list[str],
    mean: Callable[[list[float]], float] = lambda ps: math.prod(ps) ** (1 / 4),
    choose: Callable[[int, list[int]], int] = closest,
) -> float:
    ours, theirs = candidate.split(), [reference.split() for reference in references]
    penalty = _corpus_bp([len(ours)], [[len(reference) for reference in theirs]], choose)
    return penalty * mean(precisions(ours, theirs))


def _as_texts(candidate: list[str], *references: list[str]) -> Case:
    return " ".join(candidate), [" ".join(reference) for reference in references]


_DIFFERENT_WORDS = "the last ferry leaves our harbour at nine he said".split()


def _no_repeats(dice: Dice) -> Case:
    """The texts begin with the same four words or more, and the candidate is not the shorter."""
    r_len = dice.integer(4, 8)
    same = dice.integer(4, r_len)
    candidate = _DIFFERENT_WORDS[:same] + dice.shuffled(_DIFFERENT_WORDS[same:])
    return _as_texts(candidate[: dice.integer(r_len, 10)], _DIFFERENT_WORDS[:r_len])


def _no_match(dice: Dice) -> Case:
    """No 4-gram matches, and the candidate may have none."""
    candidate = _DIFFERENT_WORDS[: dice.integer(0, 6)]
    return _as_texts(
        candidate, _DIFFERENT_WORDS[: dice.integer(0, 3)] + ["soon"] * dice.integer(1, 3)
    )


def _with_punctuation(dice: Dice) -> Case:
    start = dice.choice(["the", "The", "“the"])
    end = dice.choice(["nine", "nine.", "Nine", "nine ."])
    gap = dice.choice([" ", "  "])
    reference = dice.choice(["the last ferry leaves at nine", "The last ferry leaves at nine."])
    return f"{start} last ferry{gap}leaves at {end}", [reference]


def _not_shorter(dice: Dice) -> Case:
    reference = dice.words(4, 9)
    return _as_texts(dice.edited(reference + dice.words(0, 3), len(reference)), reference)


def _any_length(dice: Dice) -> Case:
    reference = dice.words(4, 10)
    return _as_texts(dice.edited(reference[: dice.integer(4, len(reference))]), reference)


def _equal_references(dice: Dice) -> Case:
    candidate, r_len = dice.words(4, 9), dice.integer(4, 9)
    return _as_texts(candidate, *dice.several(lambda: dice.edited(candidate, r_len)[:r_len], 2, 3))


def _any_references(dice: Dice) -> Case:
    candidate = dice.words(4, 9)
    return _as_texts(candidate, *dice.several(lambda: dice.edited(candidate), 2, 4))


exercise(
    "bigram precision",
    2 / 5,
    mistakes={
        "Clip: the reference has “to be” only once, and “be or” once.": 3 / 5,
        "Divide by the number of bigrams, which is one less than the number of words.": 2 / 6,
        "That is the recall. Divide by the candidate's bigrams.": 2 / 3,
        "When you count the candidate's bigrams, count “to be” twice.": 2 / 4,
    },
    hint="List the candidate's five bigrams. Each bigram of the reference can match only once.",
)

exercise(
    "corpus brevity penalty",
    _corpus_bp,
    mistakes={
        "This takes the shortest reference. BLEU takes the closest in length.": partial(
            _corpus_bp, choose=lambda c, rs: min(rs)
        ),
        "When two references are equally close, take the shorter.": partial(
            _corpus_bp, choose=lambda c, rs: min(rs, key=lambda r: (abs(r - c), -r))
        ),
        "Of two equally close references, this takes the first. Take the shorter.": partial(
            _corpus_bp, choose=_first_closest
        ),
        "This averages the sentences' penalties. Add up the lengths, then penalise once.": (
            lambda cs, rs: sum(map(brevity_penalty, cs, map(closest, cs, rs))) / len(cs)
        ),
        "A long candidate gets more than 1 here. The penalty is never above 1.": (
            lambda cs, rs: math.exp(1 - sum(map(closest, cs, rs)) / sum(cs))
        ),
        "This is the plain ratio |c|/|r|, as in some textbooks. BLEU has exp(1 − |r|/|c|).": (
            lambda cs, rs: min(1, sum(cs) / sum(map(closest, cs, rs)))
        ),
    },
    cases=[
        ([1], [[1]]),
        ([1], [[2]]),
        ([2], [[1]]),
        ([4], [[1, 5]]),
        ([2], [[3, 1]]),
        ([1, 3], [[2], [2]]),
        ([4, 6], [[5, 9], [2, 8]]),
    ],
    inputs=_corpus_lengths,
)

exercise(
    "write bleu",
    _bleu_of_texts,
    mistakes={
        "This is the ordinary mean. Multiply the precisions, and take the fourth root.": (
            partial(_other_bleu, mean=lambda ps: sum(ps) / 4)
        ),
        "This is the product of the precisions. Now take its fourth root: ** (1 / 4).": (
            partial(_other_bleu, mean=math.prod)
        ),
        "The brevity penalty is missing.": partial(_other_bleu, choose=lambda c, rs: c),
        "This takes the shortest reference. BLEU takes the closest in length.": partial(
            _other_bleu, choose=lambda c, rs: min(rs)
        ),
        "When two references are equally close, take the shorter.": partial(
            _other_bleu, choose=lambda c, rs: min(rs, key=lambda r: (abs(r - c), -r))
        ),
        "Of two equally close references, this takes the first. Take the shorter.": partial(
            _other_bleu, choose=_first_closest
        ),
        "Keep the capitals: “The” and “the” are different tokens.": (
            lambda c, refs: _bleu_of_texts(c.lower(), [r.lower() for r in refs])
        ),
        "Only the first reference is being used.": lambda c, refs: _bleu_of_texts(c, refs[:1]),
    },
    inputs={
        "four precisions and their geometric mean": _no_repeats,
        "cutting the texts with split()": _with_punctuation,
        "a size with no match": _no_match,
        "clipping": _not_shorter,
        "the brevity penalty": _any_length,
        "clipping with several references": _equal_references,
        "the closest reference length": _any_references,
    },
)
