"""Lesson 0, why measure: the exercises, with their answers."""

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.f_score import ratio
from nlgmetrics_lite.formulas.ngrams import ngrams, overlap, tokenize


def _longest_match(candidate: list[str], reference: list[str]) -> int:
    sizes = range(1, len(candidate) + 1)
    return max((n for n in sizes if overlap(candidate, reference, n) > 0), default=0)


def _overlap(candidate: list[str], reference: list[str], n: int) -> float:
    return overlap(candidate, reference, n) if len(candidate) >= n else 0.0


def _overlap_of_texts(candidate: str, reference: str, n: int) -> float:
    return _overlap(tokenize(candidate), tokenize(reference), n)


def _similar_lists(dice: Dice, fewest: int = 0) -> tuple[list[str], list[str]]:
    candidate = dice.words(fewest, 9)
    return candidate, dice.edited(candidate, fewest)


def _written(dice: Dice, words: list[str]) -> str:
    """With some capitals, digits and punctuation."""
    forms = ["{0}", "{0}", "{0}", "{0}.", "{1}", "{0},", "{0}?!", "{0}'s", "{0} 21", "({0}) "]
    return " ".join(dice.choice(forms).format(word, word.title()) for word in words)


def _written_texts(dice: Dice, n: int, fewest: int) -> Case:
    candidate, reference = _similar_lists(dice, fewest)
    return _written(dice, candidate), _written(dice, reference), n


def _plain_texts(dice: Dice, n: int, fewest: int) -> Case:
    candidate, reference = _similar_lists(dice, fewest)
    return " ".join(candidate), " ".join(reference), n


def _shared(candidate: list[str], reference: list[str], n: int) -> int:
    return len(set(ngrams(candidate, n)) & set(ngrams(reference, n)))


exercise(
    "which quality",
    "fidelity",
    mistakes={
        "Read it again: the English is correct.": "fluency",
        "Is any part of the source's message missing?": "adequacy",
        "That is the right idea. Type its other name, from the question.": "faithfulness",
        "That is the name of the mistake. Which quality does it break?": "hallucination",
    },
    hint='Answer "adequacy", "fidelity" or "fluency".',
)

exercise(
    "overlap on paper",
    3 / 6,
    mistakes={
        "Capitals matter: “yes” and “Yes” are different tokens.": 4 / 6,
        "Divide by the number of bigrams, not by the number of tokens.": 3 / 7,
        "Divide by the number of bigrams in the candidate, not in the reference.": 3 / 5,
        "That is the overlap of single tokens. Use pairs of tokens.": 6 / 7,
        "Each comma and each full stop is a token of its own.": 0,
    },
    hint="Write the candidate's seven tokens in a row. Then list its bigrams.",
)

exercise(
    "longest match",
    _longest_match,
    mistakes={
        "That is the first size with no match. Return the last size with a match.": (
            lambda c, r: _longest_match(c, r) + 1
        ),
        "The whole candidate can match. Does your loop reach n = len(candidate)?": (
            lambda c, r: min(_longest_match(c, r), max(len(c) - 1, 0))
        ),
        "This counts the shared tokens. They must be neighbours, in the same order.": (
            lambda c, r: _shared(c, r, 1)
        ),
    },
    inputs=_similar_lists,
)

exercise(
    "write overlap",
    _overlap_of_texts,
    mistakes={
        "Divide by the number of n-grams in the candidate, not in the reference.": (
            lambda c, r, n: ratio(
                _overlap_of_texts(c, r, n) * len(ngrams(tokenize(c), n)),
                len(ngrams(tokenize(r), n)),
            )
        ),
        "If the candidate repeats an n-gram, count it each time. A set loses the repeats.": (
            lambda c, r, n: ratio(
                _shared(tokenize(c), tokenize(r), n), len(set(ngrams(tokenize(c), n)))
            )
        ),
        "split() leaves punctuation joined to the word. Use the regular expression.": (
            lambda c, r, n: _overlap(c.split(), r.split(), n)
        ),
        "Keep the capitals: “The” and “the” are different tokens.": (
            lambda c, r, n: _overlap_of_texts(c.lower(), r.lower(), n)
        ),
    },
    inputs={
        "the fraction of words found": lambda dice: _plain_texts(dice, 1, fewest=1),
        "punctuation and capitals": lambda dice: _written_texts(dice, 1, fewest=1),
        "longer n-grams": lambda dice: _plain_texts(dice, dice.integer(2, 5), fewest=5),
        "very short texts": lambda dice: _written_texts(dice, dice.integer(1, 4), fewest=0),
    },
)
