"""Lesson 20, answers that are right or wrong: the exercises, with their answers."""

from collections.abc import Callable
from math import comb

from nlgmetrics_lite.course import Dice, exercise
from nlgmetrics_lite.formulas.answers import exact_match, normalise, pass_at_k, token_f1
from nlgmetrics_lite.formulas.edit_distance import edit_distance, wer
from nlgmetrics_lite.formulas.f_score import f_score
from nlgmetrics_lite.formulas.ngrams import Tokens
from nlgmetrics_lite.formulas.rouge import lcs_table


def _counts(dice: Dice) -> tuple[int, int, int]:
    n = dice.integer(1, 12)
    return n, dice.integer(0, n), dice.integer(1, n)


def _lowest(rate: Callable[[Tokens, Tokens], float]) -> Callable[[str, list[str]], float]:
    return lambda candidate, references: min(rate(candidate.split(), r.split()) for r in references)


def _highest(
    score: Callable[[Tokens, Tokens], float], split: Callable[[str], Tokens] = normalise
) -> Callable[[str, list[str]], float]:
    return lambda candidate, references: max(score(split(candidate), split(r)) for r in references)


def _substituted(dice: Dice) -> tuple[str, list[str]]:
    reference = dice.words()
    return " ".join(dice.choice([word, "x"]) for word in reference), [" ".join(reference)]


def _shortened(dice: Dice) -> tuple[str, str]:
    """A text with some of its words left out, and the whole text."""
    words = dice.words()
    return " ".join(words[:1] + [w for w in words[1:] if dice.integer(0, 1)]), " ".join(words)


def _one_reference(candidate: str, reference: str) -> tuple[str, list[str]]:
    return candidate, [reference]


NAMES = ["river", "nile", "blue", "theatre", "banana"]  # The last two have articles inside them.
MARKED = ["Nile", "nile.", "U.S.", "us", "blue-green", "bluegreen", "(River)", "river"]


def _answer(dice: Dice, words: list[str]) -> str:
    """It always has the word "nile", so that it is not empty and two answers share a word."""
    return " ".join(dice.shuffled(["nile", *dice.several(lambda: dice.choice(words), 0, 3)]))


def _two_answers(words: list[str], most: int = 1) -> Callable[[Dice], tuple[str, list[str]]]:
    return lambda dice: (_answer(dice, words), dice.several(lambda: _answer(dice, words), 1, most))


def _no_repeats(dice: Dice) -> tuple[str, list[str]]:
    others = ["river", "blue", "long"]
    texts = [" ".join(["nile", *dice.shuffled(others)[: dice.integer(0, 3)]]) for _ in range(2)]
    return texts[0], texts[1:]


def _set_f1(candidate: Tokens, reference: Tokens) -> float:
    if not candidate or not reference:
        return exact_match(candidate, reference)
    hits = len(set(candidate) & set(reference))
    return f_score(hits / len(candidate), hits / len(reference))


exercise(
    "WER by hand",
    3 / 5,
    mistakes={
        "That divides by the candidate's length. Use the reference's.": 3 / 7,
        "That is the edit distance. Now divide it by the reference's length.": 3,
        "That leaves out an edit. Each extra word is an insertion.": 2 / 5,
        "That compares place by place. An insertion lets the later words match.": 1,
    },
    hint="Write one text above the other, with equal words in the same column.",
)

exercise(
    "pass@3 by hand",
    pass_at_k(6, 2, 3),
    mistakes={
        "That is the obvious estimate. Do not draw a sample twice.": 1 - (4 / 6) ** 3,
        "That is the chance that all three are wrong. Subtract it from 1.": 1 / 5,
        "That is pass@1. There are three tries.": 2 / 6,
    },
    hint="Find the chance that the first, the second and the third are all wrong.",
)

exercise(
    "all k right",
    lambda n, c, k: comb(c, k) / comb(n, k),
    mistakes={
        "This can draw a sample twice, so it is biased.": lambda n, c, k: (c / n) ** k,
        "This is pass@k, which needs only one right sample.": pass_at_k,
        "This is the chance that all are wrong.": lambda n, c, k: 1 - pass_at_k(n, c, k),
    },
    inputs=_counts,
)

exercise(
    "write WER",
    _lowest(wer),
    mistakes={
        "This is the edit distance. Divide it by the reference's length.": _lowest(
            lambda c, r: edit_distance(r, c)
        ),
        "This divides by the longer length. Always use the reference's.": _lowest(
            lambda c, r: edit_distance(r, c) / max(len(c), len(r))
        ),
        "This has no substitution, so a changed word costs 2. It should cost 1.": _lowest(
            lambda c, r: (len(c) + len(r) - 2 * lcs_table(c, r)[-1][-1]) / len(r)
        ),
        "This changes the texts to lower case. In WER, capitals count.": _lowest(
            lambda c, r: wer([w.lower() for w in c], [w.lower() for w in r])
        ),
        "This uses only the first reference. Keep the lowest rate.": (
            lambda c, refs: wer(c.split(), refs[0].split())
        ),
        "This keeps the highest rate. For WER, lower is better.": _highest(wer, str.split),
    },
    inputs={
        "substitutions": _substituted,
        "deletions": lambda dice: _one_reference(*_shortened(dice)),
        "insertions": lambda dice: _one_reference(*reversed(_shortened(dice))),
        "all three, and an empty candidate": lambda dice: (dice.text(0), [dice.text()]),
        "capitals and punctuation, which stay": _two_answers(["Nile", "nile.", "nile"]),
        "the closest reference": lambda dice: (dice.text(), dice.several(dice.text)),
    },
)

exercise(
    "write token F1",
    _highest(token_f1),
    mistakes={
        "This does not normalise the texts.": _highest(token_f1, str.split),
        "This is exact match. Give credit for each shared token.": _highest(exact_match),
        "Sets forget repeats. A token that both texts have twice is two hits.": _highest(_set_f1),
        "This uses only the first reference. Keep the highest F1.": (
            lambda c, refs: token_f1(normalise(c), normalise(refs[0]))
        ),
    },
    inputs={
        "precision, recall and F1": _no_repeats,
        "repeated tokens": _two_answers(["nile", "river"]),
        "capitals and punctuation": _two_answers(MARKED),
        "articles": _two_answers([*NAMES, "a", "an", "the", "The"]),
        "punctuation first, then articles": _two_answers(["(the)", "U.S.A.", "usa", "river"]),
        "the best reference": _two_answers(NAMES, 3),
        "no hits, or no tokens": lambda dice: (dice.text(0, 2), [dice.text(0, 2)]),
    },
)
