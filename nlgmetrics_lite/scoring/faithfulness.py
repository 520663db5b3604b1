"""Faithfulness to a source, by entailment, as derived in lesson 16."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from os import PathLike
from typing import Literal, NamedTuple

import numpy as np
import regex

from ..checks import check_whole, describe
from ..errors import Doubt, ItemError, about_items, warn
from ..formulas import faithfulness as formula
from ..models.entailment import SMALL_MODEL, Entailer
from ..text.claims import claims as claims_in
from ..text.sentences import sentences
from ..text.tokenizers import words
from .corpus import Candidates, as_corpus
from .doubts import doubt_about
from .result import Mean

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MOST_CHARACTERS = 500_000  # In a candidate and its source together.
MOST_PAIRS = 200_000  # An item's claims times its source's sentences.
MOST_PAIRS_EACH = 10_000  # The same, when the model reads every pair.
MOST_EVIDENCE = 100
COMMON_ENGLISH = set("the of and to is was are it that this with for at by from has not".split())

Evidence = int | Literal["each"]


class Claim(NamedTuple):
    """One sentence of a candidate, with the model's verdict on it."""

    text: str
    evidence: tuple[str, ...]  # The sentences of the source that the verdict is based on.
    places: tuple[int, ...]  # Where those are among the source's sentences, from 0.
    probabilities: dict[str, float]  # By label.
    row: tuple[float, ...]  # With evidence="each": the entailment by each sentence of the source.


@dataclass(frozen=True, repr=False, eq=False)
class Faithfulness(Mean):
    """An item with an empty source is NaN in `per_item`, and is left out of the mean."""

    model: str
    evidence: Evidence
    claims: tuple[tuple[Claim, ...], ...]  # For each item.

    name = "faithfulness"
    by_item = ("claims",)

    def settings(self) -> dict[str, object]:
        left_out = {"missing": self.missing} if self.missing else {}
        return {"model": self.model, "evidence": self.evidence, **left_out}


def faithfulness(
    candidates: Candidates,
    sources: str | Iterable[str | Iterable[str]],
    *,
    model: str | PathLike[str] = DEFAULT_MODEL,
    evidence: Evidence = 3,
    compose: bool = True,
) -> Faithfulness:
    """The mean, over a candidate's claims, of the probability that the source entails each.

    A source is a text or a list of passages. For each claim, the model reads up to `evidence` of
    the source's sentences, picked to cover the claim's words. With "each" it reads every sentence
    alone, and the best counts. `model` is the name or folder of a Hugging Face model with the
    label "entailment"; the default knows English, and is a 380 MB download.
    """
    if isinstance(evidence, str) and evidence != "each":
        raise ValueError(f'evidence must be a number of sentences, or "each", not {evidence!r}.')
    if evidence != "each":
        check_whole("evidence", evidence, 1, MOST_EVIDENCE)
    corpus = as_corpus(candidates, None, sources=sources, needs_references=False, compose=compose)
    if corpus.sources is None:
        raise TypeError(f"sources must hold each candidate's source, not {describe(sources)}.")
    most_pairs = MOST_PAIRS_EACH if evidence == "each" else MOST_PAIRS
    items = _split(corpus.candidates, corpus.sources, most_pairs)
    entailer = Entailer(str(model))
    no_source = [i for i, (_, source) in enumerate(items) if not source]
    no_claims = [i for i, (claims, source) in enumerate(items) if source and not claims]
    warn(
        doubt_about(corpus),
        _doubt_about_language(entailer, str(model), corpus.candidates, corpus.sources),
        about_items("has no words in its source, so it has no score, and is left out.", no_source),
        about_items("has no words in its candidate, and is given 0.", no_claims),
    )

    verdicts = _verdicts(items, entailer, evidence)
    found = tuple(tuple(islice(verdicts, len(claims))) for claims, _ in items)
    support = [[claim.probabilities["entailment"] for claim in claims] for claims in found]
    rows = Mean.rows(np.array([sum(each) / max(1, len(each)) for each in support]))
    rows[no_source] = 0
    return Faithfulness(corpus, rows, str(model), evidence, found)


def entailment(
    premise: str, hypothesis: str, *, model: str | PathLike[str] = SMALL_MODEL
) -> dict[str, float]:
    """Does the hypothesis follow from the premise? The probability of each of the model's labels."""
    for name, text in {"premise": premise, "hypothesis": hypothesis}.items():
        if not isinstance(text, str):
            raise TypeError(f"The {name} must be a string, not {describe(text)}.")
    if len(premise) + len(hypothesis) > MOST_CHARACTERS:
        raise ValueError(f"The two texts have more than {MOST_CHARACTERS:,} characters, the limit.")
    entailer = Entailer(str(model))
    [found] = entailer.probabilities([(premise, hypothesis)])
    if not (premise.strip() and hypothesis.strip()):
        warn("The premise or the hypothesis is empty, so these probabilities have no meaning.")
    warn(_doubt_about_language(entailer, str(model), [hypothesis], [premise]))
    return found


def _split(
    candidates: Iterable[str], sources: Iterable[str], most_pairs: int
) -> list[tuple[list[str], list[str]]]:
    """Each item's claims and its source's sentences, if it is within the limits."""
    split, items = cache(sentences), []
    for i, (candidate, source) in enumerate(zip(candidates, sources, strict=True)):
        advice = "Split it into shorter items, or give only the passages that matter."
        if len(candidate) + len(source) > MOST_CHARACTERS:
            raise ItemError(f"has more than {MOST_CHARACTERS:,} characters, the limit. {advice}", i)
        claims = claims_in(candidate) if split(source) else []
        items.append((claims, split(source)))
        if len(claims) * len(split(source)) > most_pairs:
            pairs = f"{most_pairs:,} pairs of a claim and a sentence of the source"
            raise ItemError(f"has more than {pairs}, the limit. {advice}", i)
    return items


def pick_evidence(missing: set[str], source: list[set[str]], most: int) -> list[int]:
    """The twin of the lesson's, on sets of words: its pattern cuts a word at each vowel sign."""
    picked: list[int] = []
    while len(picked) < min(most, len(source)):
        gains = [len(missing & found) for found in source]
        if picked and max(gains) == 0:
            break
        picked.append(gains.index(max(gains)))
        missing = missing - source[picked[-1]]
    return sorted(picked)


def _verdicts(
    items: list[tuple[list[str], list[str]]], entailer: Entailer, evidence: Evidence
) -> Iterator[Claim]:
    """Every claim in turn."""
    word_set = lru_cache(maxsize=2**14)(lambda text: set(words(text)))

    def options(claim: str, source: list[str]) -> list[list[int]]:
        if evidence == "each":
            return [[place] for place in range(len(source))]
        return [pick_evidence(word_set(claim), list(map(word_set, source)), evidence)]

    plan = [(c, source, options(c, source)) for claims, source in items for c in claims]
    answers = entailer.probabilities(
        [(formula.premise(source, places), c) for c, source, each in plan for places in each]
    )
    for claim, source, each in plan:
        found = list(islice(answers, len(each)))
        row = tuple(answer["entailment"] for answer in found)
        best = row.index(max(row))
        used = tuple(source[place] for place in each[best])
        yield Claim(claim, used, tuple(each[best]), found[best], row if evidence == "each" else ())


def _doubt_about_language(entailer: Entailer, model: str, *sides: Sequence[str]) -> Doubt:
    """Judged on a sample: English has its common words, and the model has most words whole."""
    for texts in sides if entailer.english else ():
        found = words(" ".join(text[:500] for text in texts[:: 1 + len(texts) // 50]))
        text = " ".join(found)
        other_script = 2 * len(regex.findall(r"[^\P{L}\p{Latin}]", text)) > len(text)
        few_common = len(found) >= 6 and sum(w in COMMON_ENGLISH for w in found) < 0.05 * len(found)
        if other_script or (
            few_common and len(entailer.tokenizer.tokenize(text, verbose=False)) > 1.3 * len(found)
        ):
            return (
                f"{model} was trained on English, and these texts seem to be in another language, "
                "so its verdicts may be wrong. Use a multilingual model, such as "
                'model="MoritzLaurer/mDeBERTa-v3-base-mnli-xnli".'
            )
    return None
