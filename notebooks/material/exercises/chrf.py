"""Lesson 2, chrF: the exercises, with their answers."""

from functools import partial

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.chrf import char_ngrams, chr_p, chr_r, overlaps
from nlgmetrics_lite.formulas.f_score import f_score, ratio


def _chrf(candidate: str, reference: str, beta: float = 2, largest: int = 6) -> float:
    rows = overlaps(candidate, reference, largest)
    return f_score(chr_p(rows), chr_r(rows), beta) if rows else 0.0


def _over_references(candidate: str, references: list[str]) -> float:
    return max(_chrf(candidate, reference) for reference in references)


def _largest_shared(candidate: str, reference: str) -> int:
    n = 0
    while char_ngrams(candidate, n + 1) & char_ngrams(reference, n + 1):
        n += 1
    return n


def _mean_of_f_scores(candidate: str, reference: str) -> float:
    scores = [f_score(m / c, m / r, 2) for m, c, r in overlaps(candidate, reference)]
    return ratio(sum(scores), len(scores))


# All of these words share a letter, and are long enough for every size. Within each of the first
# two groups they have one length, so that P equals R.
NO_LETTER_TWICE = ("painted", "painter", "pointed", "printed", "planted", "granted")
LETTERS_REPEAT = ("letters", "settles", "setters", "testers", "tempest", "streets")
LONG_WORDS = (*NO_LETTER_TWICE, *LETTERS_REPEAT, "planet", "painters", "newsletters")


def _two_of(words: tuple[str, ...], dice: Dice) -> Case:
    return dice.choice(words), [dice.choice(words)]


def _sentence(dice: Dice) -> str:
    first = dice.choice(LONG_WORDS)
    words = [dice.choice([first, first.capitalize()]), *dice.words(0, 3)]
    return " ".join(words) + dice.choice(["", ".", "!"])


def _similar_texts(dice: Dice) -> Case:
    words = dice.words(0, 6)
    return " ".join(dice.edited(words, fewest=0)), " ".join(words)


exercise(
    "trigram recall",
    3 / 5,
    mistakes={
        "That is the precision. Recall divides by the reference's trigrams.": 3 / 6,
        "That divides by the reference's letters. It has two fewer trigrams.": 3 / 7,
        "That counts shared letters. Count runs of three.": 6 / 7,
        "That is the recall for size 1. Count runs of three letters.": 5 / 7,
    },
    hint="The reference's trigrams are men, end, ndi, dia and ian. Which are in the candidate?",
)

exercise(
    "largest shared n-gram",
    _largest_shared,
    mistakes={
        "That is the first size with no match. The answer is the size before it.": (
            lambda c, r: _largest_shared(c, r) + 1
        ),
        "chrF stops at size 6, but this function must go on.": (
            lambda c, r: min(_largest_shared(c, r), 6)
        ),
        "Keep the capitals: “T” and “t” are different characters.": (
            lambda c, r: _largest_shared(c.lower(), r.lower())
        ),
        "Remove the spaces first, as chrF does.": (
            lambda c, r: _largest_shared(c.replace(" ", "_"), r.replace(" ", "_"))
        ),
    },
    cases=[("painted", "paints"), ("The cat", "the cat")],
    inputs=_similar_texts,
)

exercise(
    "write chrf",
    _over_references,
    mistakes={
        "β is 2, so that recall has four times the weight of precision.": (
            lambda c, refs: max(_chrf(c, r, beta=1) for r in refs)
        ),
        "β must be squared: β² is 4, and 1 + β² is 5.": (
            lambda c, refs: max(_chrf(c, r, beta=2**0.5) for r in refs)
        ),
        "P and R have changed places. P divides by the candidate's n-grams.": (
            lambda c, refs: max(_chrf(r, c) for r in refs)
        ),
        "The sizes stop at 5. Remember that range(1, 6) does not include 6.": (
            lambda c, refs: max(_chrf(c, r, largest=5) for r in refs)
        ),
        "Take the means P and R first, and then one F-score.": (
            lambda c, refs: max(_mean_of_f_scores(c, r) for r in refs)
        ),
        "chrF keeps capital letters as they are.": (
            lambda c, refs: max(_chrf(c.lower(), r.lower()) for r in refs)
        ),
    },
    inputs={
        "n-grams of sizes 1 to 6, and their mean": partial(_two_of, NO_LETTER_TWICE),
        "clipping": partial(_two_of, LETTERS_REPEAT),
        "recall and the F-score": partial(_two_of, LONG_WORDS),
        "spaces, capitals and punctuation": lambda dice: (_sentence(dice), [_sentence(dice)]),
        "short texts, and no match": lambda dice: (dice.text(0, 3), [dice.text(1, 3)]),
        "several references": lambda dice: (dice.text(), dice.several(dice.text, 2, 3)),
    },
)
