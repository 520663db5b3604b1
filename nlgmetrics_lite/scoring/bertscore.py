"""BERTScore (Zhang et al., 2020), as derived in lesson 08. Equal to the bert-score package."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..checks import check_choice, check_whole
from ..errors import ItemError, about_items, warn
from ..formulas import bertscore as formula
from ..formulas.f_score import f_score
from ..models.encoder import Encoder
from ..progress import progress
from .corpus import Candidates, Corpus, References, as_corpus
from .doubts import doubt_about
from .fast.vectors import similarity
from .result import MeanF

DEFAULT_MODEL = "FacebookAI/roberta-large"
MULTILINGUAL_MODEL = "google-bert/bert-base-multilingual-cased"
ENGLISH_LAYERS = {  # bert-score's choices, which were tuned on human ratings of translations.
    **{"roberta-large": 17, "roberta-base": 10, "distilroberta-base": 5, "roberta-large-mnli": 19},
    **{"bert-base-uncased": 9, "bert-large-uncased": 18, "distilbert-base-uncased": 5},
    **{"deberta-large-mnli": 18, "deberta-xlarge-mnli": 40},
}
LAYERS = {
    **ENGLISH_LAYERS,
    **{"bert-base-multilingual-cased": 9, "distilbert-base-multilingual-cased": 5},
    **{"bert-base-chinese": 8, "xlm-roberta-base": 9, "xlm-roberta-large": 17},
}
MOST_TOKENS = 10_000  # In one text. The similarity table of two such takes 400 MB.
CORNER_TOKENS = 14  # Of each text, in the part of a similarity table that is kept to be drawn.
MOST_CORNERS = 5000  # Later items keep only their scores.
CHUNK_TOKENS = 20_000  # Embedded before any are scored.
KEPT_TOKENS = 80_000  # Held for later items. Past this, a text that recurs is embedded again.


class Corner(NamedTuple):
    """The start of a similarity table, and what a heat map needs to know of the rest."""

    cosines: np.ndarray
    rows: Sequence[str]
    columns: Sequence[str]
    best_in_row: list[int]
    best_in_column: list[int]
    lowest: float
    cut: bool
    reference: int  # Which of the item's references gives the columns.


def corner_of(
    table: np.ndarray, rows: Sequence[str], columns: Sequence[str], reference: int = 0
) -> Corner:
    n = CORNER_TOKENS
    return Corner(
        table[:n, :n].copy(),
        rows[:n],
        columns[:n],
        table[:n].argmax(axis=1).tolist() if table.size else [],
        table[:, :n].argmax(axis=0).tolist() if table.size else [],
        float(table.min(initial=1)),
        max(table.shape) > n,
        reference,
    )


@dataclass(frozen=True, repr=False, eq=False)
class BertScore(MeanF):
    model: str
    layer: int
    idf: bool
    baseline: tuple[float, ...] | None
    preset: str | None
    corners: tuple[Corner | None, ...]  # For each item, against its best reference.

    name = "BERTScore"
    by_item = ("corners",)

    def settings(self) -> dict[str, object]:
        baseline = ",".join(f"{b:.4f}" for b in self.baseline) if self.baseline else "none"
        idf = "yes" if self.idf else "no"
        shown = {"model": self.model, "layer": self.layer, "idf": idf, "baseline": baseline}
        return {**shown, "preset": self.preset or "none"}


def bertscore(
    candidates: Candidates,
    references: References,
    *,
    model: str | PathLike[str] | None = None,
    layer: int | None = None,
    idf: bool = False,
    baseline: Iterable[float] | None = None,
    preset: str | None = None,
    compose: bool = True,
) -> BertScore:
    """The mean F1 of matching each token to its most similar in the other text.

    `model` is a Hugging Face encoder's name or folder. The default is RoBERTa, a 1.4 GB download,
    or multilingual BERT if the references are not in the Latin script. `baseline` is the (P, R, F)
    to rescale by. With several references, P, R and F are each the best. A text that is too long
    for the model is read in windows; `preset="bert-score"` cuts it short, as that package does.
    """
    check_choice("preset", preset, (None, "bert-score"))
    corpus = as_corpus(candidates, references, compose=compose, raw=bool(preset))
    is_latin = _is_latin(corpus)
    model = str(model or (DEFAULT_MODEL if is_latin else MULTILINGUAL_MODEL))
    layer = LAYERS.get(Path(model).name) if layer is None else layer
    if layer is None:
        raise ValueError(f"There is no tuned layer for {model}. Choose one, with layer=.")
    if baseline is not None:
        baseline = tuple(baseline) if isinstance(baseline, Iterable) else ()
        if len(baseline) != 3 or not all(-1 <= b < 1 for b in baseline):
            raise ValueError("baseline must be three numbers below 1: for P, R and F.")
    every_reference = [text for group in corpus.references for text in group]
    if idf and len(set(every_reference)) < 2:
        raise ValueError("idf needs more than one reference text, or every weight in it is 0.")
    if Path(model).name in ENGLISH_LAYERS and not is_latin:
        warn(
            f"{model} was trained on English, and these texts are in another script, so unrelated "
            "ones may score high. Leave out model=, to get a multilingual one."
        )
    encoder = Encoder(model)
    check_whole("layer", layer, 0, encoder.layers)

    ids = _token_ids(corpus, encoder, truncate=bool(preset))
    blank = {text for text in ids if len(ids[text]) == encoder.before + encoder.after}
    empty = [i for i, text in enumerate(corpus.candidates) if text in blank]
    warn(
        doubt_about(corpus),
        about_items("has an empty candidate, which is given P = R = F = 0.", empty),
    )
    df = Counter(token for text in every_reference for token in set(ids[text]))

    @cache
    def weight(token: int) -> float:
        if token in encoder.markers:
            return 0
        return formula.idf(df[token], len(every_reference)) if idf else 1

    @cache
    def spelling(token: int) -> str:
        return encoder.tokenizer.decode([token]).strip()

    def against(ours: str, theirs: str, vectors: Mapping[str, np.ndarray]) -> tuple[float, ...]:
        down, across = ([weight(token) for token in ids[text]] for text in (ours, theirs))
        if ours in blank or theirs in blank or not any(down) or not any(across):
            return 0, 0, 0
        table = similarity(vectors[ours], vectors[theirs])
        precision = float(formula.weighted_precision(table, down))
        recall = float(formula.weighted_recall(table, across))
        return precision, recall, f_score(precision, recall)

    def unmarked(text: str, vectors: np.ndarray) -> tuple[np.ndarray, list[str]]:
        places = [k for k, token in enumerate(ids[text]) if token not in encoder.markers]
        return vectors[places], [spelling(ids[text][k]) for k in places]

    scores = np.zeros((len(corpus), 3))
    corners: list[Corner | None] = [None] * len(corpus)
    for i, vectors in progress(_embedded(corpus, ids, encoder, layer), "BERTScore", len(corpus)):
        ours, group = corpus.candidates[i], corpus.references[i]
        each = np.array([against(ours, theirs, vectors) for theirs in group])
        scores[i] = list(map(formula.rescaled, each.max(axis=0), baseline or (0, 0, 0)))
        if i < MOST_CORNERS:
            k = int(each[:, 2].argmax())
            down, rows = unmarked(ours, vectors[ours])
            across, columns = unmarked(group[k], vectors[group[k]])
            corners[i] = corner_of(similarity(down, across), rows, columns, k)
    return BertScore(
        corpus, MeanF.rows(scores), model, layer, idf, baseline, preset, tuple(corners)
    )


def _is_latin(corpus: Corpus) -> bool:
    """Whether most letters are, judged on a sample of the references."""
    sample = corpus.references[:: 1 + len(corpus) // 100]
    letters = [letter for group in sample for letter in group[0][:200] if letter.isalpha()]
    return sum("LATIN" in unicodedata.name(letter, "") for letter in letters) >= len(letters) / 2


def _token_ids(corpus: Corpus, encoder: Encoder, truncate: bool) -> dict[str, list[int]]:
    texts, most = list(dict.fromkeys(corpus.texts())), encoder.longest if truncate else MOST_TOKENS
    ids = dict(zip(texts, encoder.token_ids(texts, most + 1), strict=True))
    if long := [text for text in texts if len(ids[text]) > most]:
        items = [
            i for i, item in enumerate(corpus.items(ids.__getitem__)) if max(map(len, item)) > most
        ]
        if not truncate:
            raise ItemError(
                f"has a text of more than {most:,} tokens, the limit. Split it.", items[0]
            )
        problem = (
            f"has a text that is truncated to {most} tokens. Without the preset, all of it counts."
        )
        warn(about_items(problem, items))
        ids.update(zip(long, encoder.token_ids(long, most), strict=True))
    return ids


def _embedded(
    corpus: Corpus, ids: Mapping[str, list[int]], encoder: Encoder, layer: int
) -> Iterator[tuple[int, dict[str, np.ndarray]]]:
    """Each item's number, with vectors for at least its texts. Items that share texts go together."""
    items = list(corpus.items(str))
    order = sorted(range(len(items)), key=lambda i: (len(items[i][1]), items[i][1:]))
    uses = Counter(corpus.texts())
    vectors: dict[str, np.ndarray] = {}
    chunk, wanted, size = [], {}, 0
    for i in order:
        chunk.append(i)
        for text in items[i]:
            if text not in vectors and text not in wanted:
                wanted[text], size = ids[text], size + len(ids[text])
        if size >= CHUNK_TOKENS or i == order[-1]:
            texts = list(wanted)
            vectors |= {texts[k]: rows for k, rows in encoder.vectors(list(wanted.values()), layer)}
            for done in chunk:
                yield done, vectors
                uses.subtract(items[done])
            vectors = {text: rows for text, rows in vectors.items() if uses[text]}
            if sum(map(len, vectors.values())) > KEPT_TOKENS:
                vectors = {}
            chunk, wanted, size = [], {}, 0
