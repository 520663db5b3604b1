"""What benchmark.py times: the texts, and each tool's way of scoring them."""

import logging
import random
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import official

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.basse import load_basse
from nlgmetrics_lite.course.datasets.flickr8k import load_flickr8k
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.text.coco import coco_tokens

Texts = tuple[list[str], list[list[str]]]
Job = Callable[[], list[float]]  # A tool does its imports, untimed, and returns one of these.
ENCODER = "distilbert/distilbert-base-uncased"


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


def one_system() -> Texts:
    """The first of those systems alone: 45 summaries, and no text comes twice."""
    candidates, references = basse()
    articles = len(load_basse("es").references)
    return candidates[:articles], references[:articles]


def many(size: int) -> Texts:
    """WMT24's segments with one reference. Every text gets a word of its own, so none repeats."""
    data, chance = load_wmt24(), random.Random(0)
    systems, references = list(data.systems.values()), data.references["A"]
    places = [chance.randrange(len(references)) for _ in range(size)]
    candidates = [f"{chance.choice(systems)[i]} c{k}" for k, i in enumerate(places)]
    return candidates, [[f"{references[i]} r{k}"] for k, i in enumerate(places)]


DATA: dict[str, Callable[[], Texts]] = {
    **{"WMT24": wmt24, "Flickr8k": flickr8k, "BASSE": basse, "BASSE, one system": one_system},
    **{f"{size:,}": partial(many, size) for size in (10_000, 100_000)},
}


def ours(metric: Callable[..., nlg.Result], texts: Texts, **settings: Any) -> Job:
    return lambda: [metric(*texts, **settings).score]


def sacrebleu(name: str, texts: Texts) -> Job:
    import sacrebleu

    score, sets = getattr(sacrebleu, name), list(zip(*texts[1], strict=True))
    logging.disable()  # Or it would remark that Flickr8k's captions look tokenised.
    return lambda: [score(texts[0], sets).score / 100]


def bleuscore(texts: Texts) -> Job:
    from bleuscore import compute

    return lambda: [cast(float, compute(texts[1], texts[0], ref_len_method="closest")["bleu"])]


def our_rouge(texts: Texts) -> Job:
    return lambda: [nlg.rouge(*texts, variant=v, preset="rouge-score").score for v in "12L"]


def _mean_of_best(each: list[list[Any]]) -> list[float]:
    best = [[max(s[f"rouge{v}"].fmeasure for s in scores) for scores in each] for v in "12L"]
    return [sum(scores) / len(scores) for scores in best]


def rouge_score(texts: Texts) -> Job:
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    return lambda: _mean_of_best([[scorer.score_multi(g, c)] for c, g in zip(*texts, strict=True)])


def rouge_rust(texts: Texts) -> Job:
    from fast_rouge import score_batch

    def job() -> list[float]:
        pairs = [(r, c) for c, group in zip(*texts, strict=True) for r in group]
        scores = iter(score_batch(*map(list, zip(*pairs, strict=True))))
        return _mean_of_best([[next(scores) for _ in group] for group in texts[1]])

    return job


def _tokenised(texts: Texts) -> Texts:
    """Both sides get the same tokens, so pycocoevalcap's Java tokeniser is not in its time."""

    def spaced(group: list[str]) -> list[str]:
        return [" ".join(coco_tokens(text)) or text for text in group]  # None may be left blank.

    return spaced(texts[0]), list(map(spaced, texts[1]))


def pycocoevalcap(texts: Texts) -> Job:
    from pycocoevalcap.cider.cider import Cider

    candidates, references = _tokenised(texts)
    given = dict(enumerate(references)), {i: [text] for i, text in enumerate(candidates)}
    return lambda: [float(Cider().compute_score(*given)[0])]


def meteor(texts: Texts, language: str, jar: bool) -> Job:
    """The jar's time includes starting Java, and ours loading the stemmer and WordNet."""
    if not jar:
        return ours(nlg.meteor, texts, preset="jar", language=language)
    matchers = {"en": "exact stem synonym", "es": "exact stem", "other": "exact"}[language]
    options = ["-l", language, "-lower" if language == "other" else "-norm", "-m", matchers]
    return lambda: [official.meteor_jar(*texts, *options)[1]]


def bertscore(texts: Texts, peer: bool) -> Job:
    """Every 25th item. The time includes reading the model from disk."""
    from bert_score import score
    from transformers import DistilBertModel  # noqa: F401

    sample = texts[0][::25], texts[1][::25]
    if peer:
        return lambda: [score(*sample, model_type=ENCODER, num_layers=5)[2].mean().item()]
    return ours(nlg.bertscore, sample, model=ENCODER, layer=5, preset="bert-score")


def _first_reference(texts: Texts) -> Texts:
    return texts[0], [group[:1] for group in texts[1]]


def jiwer(texts: Texts) -> Job:
    from jiwer import wer

    references = [group[0] for group in texts[1]]
    return lambda: [wer(references, texts[0])]


def ter(texts: Texts, peer: bool) -> Job:
    """Every 10th item."""
    sample = texts[0][::10], texts[1][::10]
    return sacrebleu("corpus_ter", sample) if peer else ours(nlg.ter, sample, preset="sacrebleu")


def tools(metric: str, data: str) -> dict[str, Callable[[Texts], Job]]:
    """Ours first, then the official tool, then any compiled peer."""
    language = {"Flickr8k": "en", "BASSE": "es"}.get(data, "other")
    every: dict[str, dict[str, Callable[[Texts], Job]]] = {
        "BLEU": {
            "ours": partial(ours, nlg.bleu),
            "sacrebleu": partial(sacrebleu, "corpus_bleu"),
            "bleuscore": bleuscore,
        },
        "chrF": {"ours": partial(ours, nlg.chrf), "sacrebleu": partial(sacrebleu, "corpus_chrf")},
        "ROUGE": {"ours": our_rouge, "rouge-score": rouge_score, "rouge-rust": rouge_rust},
        "CIDEr-D": {
            "ours": lambda texts: ours(nlg.cider, _tokenised(texts), tokenize="none"),
            "pycocoevalcap": pycocoevalcap,
        },
        "METEOR": {
            "ours": partial(meteor, language=language, jar=False),
            "the jar": partial(meteor, language=language, jar=True),
        },
        "BERTScore": {
            "ours": partial(bertscore, peer=False),
            "bert-score": partial(bertscore, peer=True),
        },
        "WER": {
            "ours": lambda texts: ours(nlg.wer, _first_reference(texts), preset="jiwer"),
            "jiwer": jiwer,
        },
        "TER": {"ours": partial(ter, peer=False), "sacrebleu": partial(ter, peer=True)},
    }
    if data.endswith(",000"):  # Only ours is timed on these, so it needs no sample.
        every["TER"]["ours"] = partial(ours, nlg.ter)
    return every[metric]
