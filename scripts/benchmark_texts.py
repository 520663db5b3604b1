"""The texts that benchmark.py scores. The process that is measured never imports this file."""

import random
from collections.abc import Callable
from functools import partial

from benchmark_jobs import Texts
from build_mtrag_table import sample

from nlgmetrics_lite.course.datasets.basse import load_basse
from nlgmetrics_lite.course.datasets.flickr8k import load_flickr8k
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.text.coco import coco_tokens

EVERY = {"BERTScore": 25, "TER": 10}  # Beside their slow peers, these get only every nth item.


def wmt24() -> Texts:
    """One system, with both references: no text comes twice."""
    data = load_wmt24()
    return data.systems["GPT-4"], list(map(list, zip(*data.references.values(), strict=True)))


def flickr8k() -> Texts:
    data = load_flickr8k()
    return data.candidates, data.references


def basse() -> Texts:
    """All 900 Spanish summaries, on one line each, against each article's first reference."""
    data = load_basse("es")
    candidates = [" ".join(text.split()) for texts in data.systems.values() for text in texts]
    return candidates, [[" ".join(g[0].split())] for g in data.references] * len(data.systems)


def first_reference(texts: Texts) -> Texts:
    return texts[0], [group[:1] for group in texts[1]]


def mtrag() -> Texts:
    """Forty responses, at random, each with its passages."""
    responses = sample()[:40]
    return [r.text for r in responses], [r.passages for r in responses]


def many(size: int) -> Texts:
    """WMT24's segments with one reference. Every text gets a word of its own, so none repeats."""
    data, chance = load_wmt24(), random.Random(0)
    systems, references = list(data.systems.values()), data.references["A"]
    places = [chance.randrange(len(references)) for _ in range(size)]
    candidates = [f"{chance.choice(systems)[i]} c{k}" for k, i in enumerate(places)]
    return candidates, [[f"{references[i]} r{k}"] for k, i in enumerate(places)]


DATA: dict[str, Callable[[], Texts]] = {
    **{"WMT24": wmt24, "Flickr8k": flickr8k, "BASSE": basse, "mtRAG": mtrag},
    "WMT24, one reference": lambda: first_reference(wmt24()),
    **{f"{size:,}": partial(many, size) for size in (10_000, 100_000)},
}


def tokenised(texts: list[str]) -> list[str]:
    return [" ".join(coco_tokens(text)) or text for text in texts]  # None may be left blank.


def texts_for(metric: str, data: str) -> Texts:
    candidates, references = DATA[data]()
    if metric == "CIDEr-D":  # So that pycocoevalcap's Java tokeniser is not in its time.
        return tokenised(candidates), list(map(tokenised, references))
    if metric == "WER":  # jiwer takes only one reference.
        return first_reference((candidates, references))
    step = EVERY.get(metric, 1)
    return candidates[::step], references[::step]
