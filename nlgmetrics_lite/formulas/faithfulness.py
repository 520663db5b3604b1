"""Faithfulness: how much of a text follows from its source, as derived in lesson 16.

A claim is one sentence of the text. `entails(premise, hypothesis)` is any function that gives the
probability that the hypothesis follows from the premise. Left out: the model, and the splitting of
texts into sentences.
"""

import re
from collections.abc import Callable
from statistics import fmean as mean

Entails = Callable[[str, str], float]


def matrix(claims: list[str], source_sentences: list[str], entails: Entails) -> list[list[float]]:
    """A row for each claim, and a column for each sentence of the source.

    >>> matrix(["a", "c"], ["a b", "b c"], lambda premise, claim: float(claim in premise))
    [[1.0, 0.0], [0.0, 1.0]]
    """
    rows = []
    for claim in claims:
        rows.append([entails(sentence, claim) for sentence in source_sentences])
    return rows


def summac(scores: list[list[float]]) -> float:
    """The mean of each claim's best sentence: SummaC-ZS (Laban et al., 2022), by entailment alone.

    >>> summac([[0.1, 0.9, 0.3], [0.1, 0.0, 0.0]])
    0.5
    """
    return mean([max(row) for row in scores])


def premise(source_sentences: list[str], places: list[int]) -> str:
    """The sentences at these places, as one text."""
    return " ".join([source_sentences[place] for place in places])


def word_set(text: str) -> set[str]:
    """The text's words, in lower case and without punctuation."""
    return set(re.findall(r"\w+", text.lower()))


def pick_evidence(claim: str, source_sentences: list[str], most: int = 3) -> list[int]:
    """The places of up to `most` sentences that cover the claim's words, in the source's order.

    Each turn takes the sentence with the most words that are still missing; of equals, the first.
    The search stops when no sentence adds a word. It always takes one sentence.

    >>> pick_evidence("Ann sells rye bread.", ["Ann bakes.", "It rains.", "She sells rye bread."])
    [0, 2]
    """
    missing, picked = word_set(claim), []
    for turn in range(most):
        gains = [len(missing & word_set(sentence)) for sentence in source_sentences]
        if turn > 0 and max(gains) == 0:
            break
        best = gains.index(max(gains))
        picked.append(best)
        missing = missing - word_set(source_sentences[best])
    return sorted(picked)


def faithfulness(
    claims: list[str], source_sentences: list[str], entails: Entails, evidence: int = 3
) -> float:
    """The mean, over the claims, of the probability that a claim follows from its evidence.

    >>> faithfulness(["b c", "d"], ["a b", "x", "c"], lambda premise, claim: claim in premise)
    0.5
    """
    support = []
    for claim in claims:
        places = pick_evidence(claim, source_sentences, evidence)
        support.append(entails(premise(source_sentences, places), claim))
    return mean(support)
