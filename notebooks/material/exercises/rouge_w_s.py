"""Lesson 5, ROUGE-W and ROUGE-S: the exercises, with their answers."""

from collections import Counter

from material.exercises.rouge import nearly_empty, punctuated, sharing, without_repeats
from material.shared import STORM
from nlgmetrics_lite.course import Dice, exercise, words
from nlgmetrics_lite.formulas.ngrams import Tokens
from nlgmetrics_lite.formulas.rouge_w_s import rouge_s, rouge_su, rouge_w, wlcs_table

NO_LIMIT = 20  # A gap longer than any text in the exercises.
WITH_THE_DEFAULT = "A storm closed the old bridge on Monday.", [STORM]  # No gap or weight given.


def _best_wlcs(x: Tokens, y: Tokens, only_whole_runs: bool = False) -> int:
    """The most points that any choice of runs can get, at weight 2."""
    best: Counter[tuple[int, int]] = Counter()
    for i in range(1, len(x) + 1):
        for j in range(1, len(y) + 1):
            lengths = [k for k in range(1, min(i, j) + 1) if x[i - k : i] == y[j - k : j]]
            if only_whole_runs:
                lengths = lengths[-1:]
            with_a_run = [best[i - k, j - k] + k**2 for k in lengths]
            best[i, j] = max(best[i - 1, j], best[i, j - 1], *with_a_run)
    return best[len(x), len(y)]


def _never_falling(x: Tokens, y: Tokens) -> int:
    """The paper's rule at weight 2, except that a match may also take a larger neighbour."""
    table: Counter[tuple[int, int]] = Counter()
    run: Counter[tuple[int, int]] = Counter()
    for i, a in enumerate(x, start=1):
        for j, b in enumerate(y, start=1):
            table[i, j] = max(table[i - 1, j], table[i, j - 1])
            if a == b:
                k = run[i, j] = run[i - 1, j - 1] + 1
                table[i, j] = max(table[i, j], table[i - 1, j - 1] + k**2 - (k - 1) ** 2)
    return table[len(x), len(y)]


def _w(candidate: str, references: list[str], weight: float = 2) -> float:
    return max(rouge_w(words(candidate), words(r), weight) for r in references)


def _su(candidate: str, references: list[str], gap: int = 4) -> float:
    return max(rouge_su(words(candidate), words(r), gap) for r in references)


def _one_run(dice: Dice, size: int) -> tuple[str, list[str]]:
    """A candidate and a reference that share one run, and no other word."""

    def among(other: str) -> str:
        before, after = [other] * dice.integer(0, 3), [other] * dice.integer(0, 3)
        return " ".join([*before, *dice.WORDS[:size], *after])

    return among("dog"), [among("hen")]


def _often_alike(dice: Dice) -> tuple[Tokens, Tokens]:
    """Texts that are alike have long runs, which compete for the same words."""
    x = dice.words(1, 10)
    return x, dice.edited(x) if dice.integer(0, 1) else dice.words(1, 10)


def _weight(dice: Dice) -> float:
    return dice.number(1, 3, digits=1)


def _gap(dice: Dice) -> int:
    return dice.integer(0, 5)


exercise(
    "rouge-w on paper",
    5 / 10,
    mistakes={
        "That is the recall of ROUGE-L. Square the length of each run first.": 7 / 10,
        "The square root is missing.": 25 / 100,
        "That is the precision. Recall uses the reference's length.": 5 / 9,
        "That counts only the first run. There is a second one.": 4 / 10,
        "That is the WLCS. Now turn it into a recall.": 25,
        "That is F1. The question asks only for the recall.": 2 * 5 / (9 + 10),
    },
    hint="Find the runs. Add their squares, divide by the square of the reference's length, and "
    "take the square root.",
)

exercise(
    "best weighted lcs",
    _best_wlcs,
    mistakes={
        "This is the paper's rule, with its flaw. A match must compare all its choices.": (
            lambda x, y: wlcs_table(x, y)[-1][-1]
        ),
        "The diagonal neighbour's points may not come from this run. To use the run's last k "
        "words, go k cells back along the diagonal, and add k².": _never_falling,
        "This tries only the whole run. Its last 1, 2, 3, … words are also choices.": (
            lambda x, y: _best_wlcs(x, y, only_whole_runs=True)
        ),
        "This is the plain LCS. A run of k words gets k² points.": (
            lambda x, y: wlcs_table(x, y, weight=1)[-1][-1]
        ),
    },
    cases=[(list("abcde"), list("abcbcde")), (list("abcdef"), list("abcddef"))],
    inputs=_often_alike,
)

exercise(
    "write rouge-su",
    _su,
    mistakes={
        "This is ROUGE-S. Count the single words too.": (
            lambda c, refs, gap=4: max(rouge_s(words(c), words(r), gap) for r in refs)
        ),
        "The gap counts the words between the two, so neighbours have a gap of 0.": (
            lambda c, refs, gap=4: _su(c, refs, gap - 1)
        ),
        "This always uses a gap of 4.": lambda c, refs, _=4: _su(c, refs, 4),
        "This has no limit on the gap.": lambda c, refs, _=4: _su(c, refs, NO_LIMIT),
    },
    cases=[WITH_THE_DEFAULT],
    inputs={
        "pairs and single words": (
            lambda dice: (*without_repeats(dice, same_length=True), NO_LIMIT)
        ),
        "precision, recall and F1": (
            lambda dice: (*without_repeats(dice, same_length=False), NO_LIMIT)
        ),
        "clipping": lambda dice: (*sharing(dice, 1), NO_LIMIT),
        "the largest gap": lambda dice: (*sharing(dice, 1), _gap(dice)),
        "capitals and punctuation": lambda dice: (*punctuated(dice), _gap(dice)),
        "the best reference": lambda dice: (*sharing(dice, 1, 4), _gap(dice)),
        "no hits, or no words": lambda dice: (*nearly_empty(dice), _gap(dice)),
    },
)

exercise(
    "write rouge-w",
    _w,
    mistakes={
        "This is ROUGE-L. A longer run must get more points for each word.": (
            lambda c, refs, _=2: _w(c, refs, 1)
        ),
        "This always uses a weight of 2.": lambda c, refs, _=2: _w(c, refs, 2),
        "This uses only the first reference. Score each one, and keep the highest F1.": (
            lambda c, refs, weight=2: _w(c, refs[:1], weight)
        ),
    },
    cases=[WITH_THE_DEFAULT],
    inputs={
        "precision, recall, the root and F1": lambda dice: (*_one_run(dice, 1), 2),
        "the points for a run": lambda dice: (*_one_run(dice, dice.integer(2, 5)), 2),
        "several runs": lambda dice: (*without_repeats(dice, same_length=False), 2),
        "repeated words (a match always takes the diagonal)": lambda dice: (
            *sharing(dice, 2),
            2,
        ),
        "other weights": lambda dice: (*sharing(dice, 2), _weight(dice)),
        "capitals and punctuation": lambda dice: (*punctuated(dice), _weight(dice)),
        "the best reference": lambda dice: (*sharing(dice, 1, 4), _weight(dice)),
        "no hits, or no words": lambda dice: (*nearly_empty(dice), _weight(dice)),
    },
)
