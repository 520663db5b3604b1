"""Lesson 4, ROUGE-N and ROUGE-L: the exercises, with their answers."""

from difflib import SequenceMatcher

from nlgmetrics_lite.course import Dice, exercise, words
from nlgmetrics_lite.formulas.ngrams import Tokens
from nlgmetrics_lite.formulas.rouge import hits, lcs_table, precision, recall, rouge_l, rouge_n


def around(dice: Dice, shared: Tokens) -> str:
    """A random text that contains these words, so that two such texts never score 0."""
    return " ".join(dice.words(0, 4) + shared + dice.words(0, 4))


def without_repeats(dice: Dice, same_length: bool) -> tuple[str, list[str]]:
    """A candidate and one reference that share a word. Neither has a word twice."""
    shared, *others = dice.WORDS
    size = dice.integer(0, 5)
    reference = dice.shuffled([shared, *dice.shuffled(others)[:size]])
    if not same_length:
        size = dice.integer(0, 5)
    candidate = dice.shuffled([shared, *dice.shuffled(others)[:size]])
    return " ".join(candidate), [" ".join(reference)]


def sharing(dice: Dice, size: int, most_references: int = 1) -> tuple[str, list[str]]:
    """A candidate and its references, which all contain the same run of `size` words."""
    shared = dice.words(size, size)
    return around(dice, shared), dice.several(lambda: around(dice, shared), 1, most_references)


def punctuated(dice: Dice) -> tuple[str, list[str]]:
    """Like `sharing`, with capitals, marks, digits and a letter that English does not have."""
    shared = [dice.choice(["the", "niño", "7"]), dice.word()]

    def written() -> str:
        text = ""
        for word in around(dice, shared).split():
            text += dice.choice([word, word.title()]) + dice.choice([" ", ", ", ". ", "-", "! "])
        return text.strip()

    return written(), [written()]


def nearly_empty(dice: Dice) -> tuple[str, list[str]]:
    return dice.text(0, 2), dice.several(lambda: dice.text(1, 2) if dice.integer(0, 3) else ".")


def _rouge(candidate: str, references: list[str], variant: str = "L") -> float:
    if variant == "L":
        return max(rouge_l(words(candidate), words(r)) for r in references)
    return max(rouge_n(words(candidate), words(r), int(variant)) for r in references)


def _pooled_recall(candidate: Tokens, references: list[Tokens]) -> float:
    return sum(hits(candidate, r, 1) for r in references) / sum(map(len, references))


def _longest_run(x: Tokens, y: Tokens) -> int:
    return SequenceMatcher(None, x, y, autojunk=False).find_longest_match().size


VARIANTS = ("1", "2", "L")

exercise(
    "lcs recall",
    3 / 5,
    mistakes={
        "That counts every shared word. They must come in the same order.": 4 / 5,
        "That is the longest unbroken run. A subsequence may have gaps.": 2 / 5,
        "That is the precision. Recall divides by the reference's length.": 3 / 6,
        "That is the length of the LCS. Now divide it by the reference's length.": 3,
        "That is F1. The question asks only for the recall.": 2 * 3 / (5 + 6),
    },
    hint="Find the most words that can be read from left to right in both.",
)

exercise(
    "pooled recall",
    _pooled_recall,
    mistakes={
        "This is the mean of the recalls. Add up the counts first, then divide once.": (
            lambda c, refs: sum(recall(c, r, 1) for r in refs) / len(refs)
        ),
        "This is the best reference. Pooling uses them all.": (
            lambda c, refs: max(recall(c, r, 1) for r in refs)
        ),
        "This is a precision. Divide by the references' words.": (
            lambda c, refs: sum(precision(c, r, 1) for r in refs) / len(refs)
        ),
        "Sets forget repeats. A word that both texts have twice is two hits.": (
            lambda c, refs: sum(len({*c} & {*r}) for r in refs) / sum(map(len, refs))
        ),
        "Clip: a word counts only as often as the reference has it.": (
            lambda c, refs: sum(w in r for r in refs for w in c) / sum(map(len, refs))
        ),
        "Clip: a word counts only as often as the candidate has it.": (
            lambda c, refs: sum(w in c for r in refs for w in r) / sum(map(len, refs))
        ),
        "With the references joined, a word can match only once. Match each by itself.": (
            lambda c, refs: recall(c, sum(refs, []), 1)
        ),
    },
    cases=[
        (["a"], [["a"]]),
        (["a", "a"], [["a", "a"]]),
        (["a", "a"], [["a"]]),
        (["a"], [["a", "b"]]),
        (["a"], [["a"], ["a"]]),
        (["a"], [["a"], ["b", "c"]]),
        (["a", "b"], [["a", "a"], ["b"]]),
    ],
    inputs=lambda dice: (dice.words(), dice.several(dice.words)),
)

exercise(
    "longest shared run",
    _longest_run,
    mistakes={
        "This is the LCS, which allows gaps. Where two words differ, a run ends.": (
            lambda x, y: lcs_table(x, y)[-1][-1]
        ),
        "This counts shared words in any order.": lambda x, y: hits(x, y, 1),
        "This is the run that ends in the last cell. The longest can end in any cell.": (
            lambda x, y: max(k for k in range(len(x) + 1) if k == 0 or x[-k:] == y[-k:])
        ),
    },
    inputs=lambda dice: (dice.words(), dice.words()),
)

exercise(
    "write rouge",
    _rouge,
    mistakes={
        "This uses only the first reference. Score each one, and keep the highest F1.": (
            lambda c, refs, variant: _rouge(c, refs[:1], variant)
        ),
        "This is the mean over the references. Keep the highest F1.": (
            lambda c, refs, variant: sum(_rouge(c, [r], variant) for r in refs) / len(refs)
        ),
        "This is always ROUGE-1. Look at the variant.": lambda c, refs, _: _rouge(c, refs, "1"),
        "This is always ROUGE-L. Look at the variant.": lambda c, refs, _: _rouge(c, refs, "L"),
    },
    inputs={
        "counting the hits": lambda dice: (*without_repeats(dice, same_length=True), "1"),
        "precision, recall and F1": (lambda dice: (*without_repeats(dice, same_length=False), "1")),
        "clipping": lambda dice: (*sharing(dice, 1), "1"),
        "bigrams": lambda dice: (*sharing(dice, 2), "2"),
        "the LCS": lambda dice: (*sharing(dice, 1), "L"),
        "capitals and punctuation": lambda dice: (*punctuated(dice), dice.choice(VARIANTS)),
        "the best reference": lambda dice: (*sharing(dice, 2, 4), dice.choice(VARIANTS)),
        "no hits, or no words": lambda dice: (*nearly_empty(dice), dice.choice(VARIANTS)),
    },
)
