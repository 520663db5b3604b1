"""Lesson 16, faithfulness: the exercises, with their answers."""

from functools import partial
from statistics import fmean

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.faithfulness import Entails, faithfulness, premise, summac, word_set


def _table(dice: Dice) -> Case:
    width = dice.integer(1, 4)
    return (dice.several(lambda: [dice.number(0, 1, 1) for _ in range(width)]),)


def _unsupported(table: list[list[float]], threshold: float) -> list[int]:
    return [place for place, row in enumerate(table) if max(row) < threshold]


def _pretend_model(premise: str, hypothesis: str) -> float:
    """Quick, and it changes with the words of either text and with their order."""
    text = " ".join([*premise.split(), "so", *hypothesis.split()])
    return sum(place * ord(letter) for place, letter in enumerate(text)) % 101 / 100


class _Entails:
    """`_pretend_model`, under the name that a message should show."""

    __call__ = staticmethod(_pretend_model)

    def __repr__(self) -> str:
        return "entails"


def _item(dice: Dice, claims: int = 1, source: int = 1, evidence: int = 1) -> Case:
    def sentence(most: int) -> str:
        return dice.text(1, most).capitalize() + "."

    return (
        dice.several(lambda: sentence(7), int(claims == 1), claims),
        dice.several(lambda: sentence(3), 1, source),
        _Entails(),
        dice.integer(1, evidence),
    )


def _whole(
    claims: list[str], source_sentences: list[str], entails: Entails, evidence: int
) -> float:
    return faithfulness(claims, source_sentences, entails, evidence) if claims else 0.0


def _by_overlap_alone(claims: list[str], source: list[str], entails: _Entails, most: int) -> float:
    def support(claim: str) -> float:
        shared = [len(word_set(claim) & word_set(sentence)) for sentence in source]
        best = sorted(range(len(source)), key=lambda place: -shared[place])[:most]
        return entails(premise(source, sorted(best)), claim)

    return fmean(map(support, claims)) if claims else 0


exercise(
    "which label",
    "neutral",
    mistakes={
        "The premise does not say where the tickets were bought.": "entailment",
        "Both sentences could be true together.": "contradiction",
    },
    hint='Answer "entailment", "contradiction" or "neutral".',
)

exercise(
    "summac by hand",
    summac([[0.1, 0.9, 0.2], [0.3, 0.1, 0.0]]),
    mistakes={
        "Take the best of each row, not of each column. The claims are the rows.": 1.4 / 3,
        "Only the best sentence counts for a claim, not the mean of them all.": 1.6 / 6,
        "That is only the first claim. Take the mean of both.": 0.9,
    },
    hint="Take the highest number of each row, and then the mean of those.",
)

exercise(
    "evidence by hand",
    [1, 2],
    mistakes={
        "After the first pick, count only the words that are still missing.": [0, 2],
        "Give the places in the order of the source.": [2, 1],
    },
    hint="Give a list of two places. The first sentence is at place 0.",
)

exercise(
    "claims to read",
    _unsupported,
    mistakes={
        "A support that equals the threshold is high enough.": (
            lambda table, threshold: [i for i, r in enumerate(table) if max(r) <= threshold]
        ),
        "One good sentence is enough to support a claim.": (
            lambda table, threshold: [i for i, r in enumerate(table) if min(r) < threshold]
        ),
        "Those are the supported claims. Return the others.": (
            lambda table, threshold: [i for i, r in enumerate(table) if max(r) >= threshold]
        ),
    },
    inputs=lambda dice: (*_table(dice), dice.number(0.1, 0.9, 1)),
)

exercise(
    "write faithfulness",
    _whole,
    mistakes={
        "The evidence is the premise, so it comes first in `entails`.": (
            lambda c, s, entails, most: _whole(c, s, lambda a, b: entails(b, a), most)
        ),
        "Give the model only the evidence, not the whole source.": (
            lambda c, s, entails, most: fmean([entails(" ".join(s), claim) for claim in c] or [0])
        ),
        "Put a space between the sentences of the evidence.": (
            lambda c, s, entails, most: _whole(
                c, s, lambda a, b: entails(a.replace(". ", "."), b), most
            )
        ),
        "After each pick, count only the words that are still missing.": _by_overlap_alone,
    },
    inputs={
        "one claim and one sentence": _item,
        "the mean over the claims, or 0 if there are none": partial(_item, claims=3),
        "picking the best sentence": partial(_item, source=4),
        "picking several sentences": partial(_item, claims=2, source=6, evidence=3),
    },
)
