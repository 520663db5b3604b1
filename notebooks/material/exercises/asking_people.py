"""Lesson 15: the exercises, with their answers."""

from collections.abc import Callable, Sequence
from statistics import mean

from nlgmetrics_lite.course import Case, Dice, Inputs, exercise
from nlgmetrics_lite.formulas.asking_people import mqm, weight

Row = tuple[int, str, str, str]
Check = tuple[str, int, int]

USUAL = [
    ("Fluency/Grammar", "Minor"),
    ("Fluency/Grammar", "Major"),
    ("Accuracy/Omission", "Minor"),
    ("Accuracy/Mistranslation", "Major"),
    ("Style/Awkward", "Minor"),
]
PUNCTUATION = [("Fluency/Punctuation", "Minor"), ("Fluency/Punctuation", "Major")]
NO_ERROR, NON_TRANSLATION = ("No-error", "No-error"), ("Non-translation", "Major")


def system_mqm(rows: Sequence[Row]) -> float:
    """The mean over a segment's raters, and then over the segments."""
    errors: dict[int, dict[str, list[tuple[str, str]]]] = {}
    for segment, rater, kind, severity in rows:
        errors.setdefault(segment, {}).setdefault(rater, []).append((kind, severity))
    return mean(mean(map(mqm, by_rater.values())) for by_rater in errors.values())


def _marks(
    errors: list[tuple[str, str]],
    alone: Sequence[tuple[str, str]] = (),
    segments: int = 1,
    raters: int = 1,
) -> Inputs:
    """Rows in any order. One of `alone` is all that its rater says about its segment."""

    def make(dice: Dice) -> Case:
        rows = []
        for segment in dice.shuffled([1, 2, 5, 7][:segments])[: dice.integer(1, segments)]:
            for rater in dice.shuffled("ABC"[:raters])[: dice.integer(1, raters)]:
                found = dice.several(lambda: dice.choice(errors), 1, 3)
                if alone and dice.integer(0, 1):
                    found = [dice.choice(alone)]
                rows += [(segment, rater, *error) for error in found]
        return (dice.shuffled(rows),)

    return make


def _changed(change: Callable[[Row], Row]) -> Callable[[list[Row]], float]:
    return lambda rows: system_mqm([change(row) for row in rows])


def _total(rows: list[Row]) -> float:
    return sum(weight(kind, severity) for _, _, kind, severity in rows)


def _without_perfect_segments(rows: list[Row]) -> float:
    kept = [row for row in rows if row[2:] != NO_ERROR]
    return system_mqm(kept) if kept else 0


def _checks(dice: Dice) -> Case:
    def one() -> Check:
        return dice.choice(["B", "A", "C"]), 10 * dice.integer(5, 9), 10 * dice.integer(3, 7)

    return (dice.several(one, 1, 9),)


def _pass_rates(checks: list[Check], margin: int = 1) -> dict[str, float]:
    return {
        rater: mean(good - bad >= margin for name, good, bad in checks if name == rater)
        for rater, _, _ in checks
    }


exercise(
    "MQM on paper",
    (5 + 0.1 + 0 + 1 + 1 + 5) / 4,
    mistakes={
        "That is the total. Divide it by the number of segments.": 12.1,
        "The segment with no error counts too.": 12.1 / 3,
        "A minor punctuation error costs only 0.1.": 13 / 4,
        "Only a minor punctuation error costs 0.1. A major one costs 5.": 7.2 / 4,
        "Divide by the number of segments, not of errors.": 12.1 / 5,
    },
    hint="Add the weights in each segment, and take the mean of the four segments.",
)

exercise(
    "kappa on paper",
    (0.75 - 0.55) / (1 - 0.55),
    mistakes={
        "That is the observed agreement. Now compare it with chance.": 0.75,
        "That is the chance agreement.": 0.55,
        "Now divide by 1 minus the chance agreement.": 0.2,
        "Chance is not one half here. Use each rater's shares of the labels.": 0.5,
    },
    hint="The first rater says ok 15 times out of 20. How often does the second? "
    "Add the chance that both say ok to the chance that both say bad.",
)

exercise(
    "attention checks",
    _pass_rates,
    mistakes={
        "Equal ratings do not pass: the original must be higher.": (
            lambda checks: _pass_rates(checks, margin=0)
        ),
        "That is the share that each rater failed.": (
            lambda checks: {name: 1 - rate for name, rate in _pass_rates(checks).items()}
        ),
        "Divide by the number of that rater's own checks.": (
            lambda checks: {
                name: sum(who == name and good > bad for who, good, bad in checks)
                for name, _, _ in checks
            }
        ),
        "A rater who passed no check must be there too, with 0.": (
            lambda checks: {name: rate for name, rate in _pass_rates(checks).items() if rate}
        ),
    },
    cases=[([("A", 51, 50), ("A", 1, 0), ("B", 99, 100)],)],
    inputs=_checks,
)

exercise(
    "write MQM",
    system_mqm,
    mistakes={
        "Add up the weights within a segment. Do not take the mean over the rows.": (
            lambda rows: _total(rows) / len(rows)
        ),
        "That is the total. Take the mean over the segments.": _total,
        "A minor punctuation error costs 0.1.": _changed(
            lambda r: (r[0], r[1], r[2].replace("Punctuation", "Grammar"), r[3])
        ),
        "A major punctuation error costs 5, like any major error.": _changed(
            lambda r: (*r[:3], "Minor") if r[2] == "Fluency/Punctuation" else r
        ),
        "A non-translation costs 25, whatever its severity.": _changed(
            lambda r: (r[0], r[1], r[2].replace("Non-translation", "Other"), r[3])
        ),
        "A segment with no error scores 0, and counts in the mean.": _without_perfect_segments,
        "Take the mean of a segment's raters, not their sum.": _changed(
            lambda r: (r[0], "A", r[2], r[3])
        ),
        "A segment with more raters must not count for more.": (
            lambda rows: _total(rows) / len({row[:2] for row in rows})
        ),
    },
    inputs={
        "major and minor errors in one segment": _marks(USUAL),
        "punctuation": _marks(USUAL + PUNCTUATION),
        "a non-translation": _marks(USUAL, [NON_TRANSLATION, ("Non-translation", "Minor")]),
        "the mean over the segments": _marks(USUAL, segments=4),
        "segments with no error": _marks(USUAL, [NO_ERROR], segments=4),
        "several raters": _marks(USUAL + PUNCTUATION, [NO_ERROR, NON_TRANSLATION], 3, 3),
    },
)
