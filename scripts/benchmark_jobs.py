"""What benchmark.py times: each tool's way of scoring the texts."""

import logging
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, cast

import numpy as np
import official

import nlgmetrics_lite as nlg

Texts = tuple[list[str], list[list[str]]]
Job = Callable[[], list[float]]  # A tool does its imports, untimed, and returns one of these.
DEFAULTS = "ours, with no preset"
ENCODER = "distilbert/distilbert-base-uncased"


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


def our_rouge(texts: Texts, preset: str | None = "rouge-score") -> Job:
    rouge = nlg.rouge
    return lambda: [rouge(*texts, variant=v, preset=preset).score for v in "12L"]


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


def rouge_rust_flat(texts: Texts) -> Job:
    """Its quickest call, which gives columns of numbers. All items have equally many references."""
    from fast_rouge import score_batch_flat

    def job() -> list[float]:
        candidates = [c for c, group in zip(*texts, strict=True) for _ in group]
        found = score_batch_flat(list(chain(*texts[1])), candidates)
        columns = [getattr(found, f"rouge{v}_fmeasure") for v in "12L"]
        return np.reshape(columns, (3, len(texts[0]), -1)).max(axis=2).mean(axis=1).tolist()

    return job


def pycocoevalcap(texts: Texts) -> Job:
    from pycocoevalcap.cider.cider import Cider

    candidates, references = texts
    given = dict(enumerate(references)), {i: [text] for i, text in enumerate(candidates)}
    return lambda: [float(Cider().compute_score(*given)[0])]


def our_meteor(texts: Texts, language: str, preset: str | None = "jar") -> Job:
    """The time includes importing NLTK and loading WordNet."""
    sys.modules["sklearn"] = None  # type: ignore[assignment]  # Only tests need it; NLTK would load it.
    return ours(nlg.meteor, texts, preset=preset, language=language)


def meteor_jar(texts: Texts, language: str) -> Job:
    """The time includes starting Java."""
    matchers = {"en": "exact stem synonym", "es": "exact stem", "other": "exact"}[language]
    options = ["-l", language, "-lower" if language == "other" else "-norm", "-m", matchers]
    return lambda: [official.meteor_jar(*texts, *options)[1]]


def bertscore(texts: Texts, peer: bool) -> Job:
    """The time includes reading the model from disk."""
    from bert_score import score
    from transformers import DistilBertModel  # noqa: F401

    if peer:
        return lambda: [score(*texts, model_type=ENCODER, num_layers=5)[2].mean().item()]
    return ours(nlg.bertscore, texts, model=ENCODER, layer=5, preset="bert-score")


def jiwer(texts: Texts) -> Job:
    from jiwer import wer

    references = [group[0] for group in texts[1]]
    return lambda: [wer(references, texts[0])]


def our_faithfulness(texts: Texts) -> Job:
    """Here and in `plain_loop`, the time includes reading the model from disk."""
    from transformers import DebertaV2ForSequenceClassification  # noqa: F401

    faithfulness = nlg.faithfulness
    return lambda: faithfulness(*texts).per_item.tolist()


def plain_loop(texts: Texts, by_length: bool, size: int = 4) -> Job:
    """The same pairs, picked outside its time. Of the sizes from 1 to 32, 4 was quickest on a CPU."""
    import torch
    from transformers import AutoTokenizer, DebertaV2ForSequenceClassification

    from nlgmetrics_lite.scoring.faithfulness import (
        DEFAULT_MODEL,
        claims_in,
        pick_evidence,
        sentences,
        words,
    )

    pairs = []
    for item, (candidate, passages) in enumerate(zip(*texts, strict=True)):
        source = sentences("\n\n".join(passages))
        for claim in claims_in(candidate):
            places = pick_evidence(set(words(claim)), [set(words(s)) for s in source], 3)
            pairs.append((" ".join(source[place] for place in places), claim, item))
    if by_length:
        pairs.sort(key=lambda pair: len(pair[0] + pair[1]))
    premises, claims, items = map(list, zip(*pairs, strict=True))

    def job() -> list[float]:
        tokenizer = AutoTokenizer.from_pretrained(DEFAULT_MODEL, local_files_only=True)
        model = DebertaV2ForSequenceClassification.from_pretrained(
            DEFAULT_MODEL, dtype=torch.float32, local_files_only=True
        )
        support = []
        for i in range(0, len(pairs), size):
            inputs = tokenizer(
                premises[i : i + size], claims[i : i + size], padding=True, return_tensors="pt"
            )
            with torch.inference_mode():
                found = model(**inputs).logits.softmax(dim=-1)
            support += found[:, 0].tolist()  # Its first label is entailment.
        return (np.bincount(items, support) / np.bincount(items)).tolist()

    return job


def tools(metric: str, data: str) -> dict[str, Callable[[Texts], Job]]:
    """Ours first, then the official tool, then any others."""
    language = {"Flickr8k": "en", "BASSE": "es"}.get(data, "other")
    every: dict[str, dict[str, Callable[[Texts], Job]]] = {
        "BLEU": {
            "ours": partial(ours, nlg.bleu),
            "sacrebleu": partial(sacrebleu, "corpus_bleu"),
            "bleuscore": bleuscore,
        },
        "chrF": {"ours": partial(ours, nlg.chrf), "sacrebleu": partial(sacrebleu, "corpus_chrf")},
        "ROUGE": {
            "ours": our_rouge,
            "rouge-score": rouge_score,
            "rouge-rust": rouge_rust,
            "rouge-rust, flat": rouge_rust_flat,
            DEFAULTS: partial(our_rouge, preset=None),
        },
        "CIDEr-D": {
            "ours": partial(ours, nlg.cider, tokenize="none"),
            "pycocoevalcap": pycocoevalcap,
        },
        "METEOR": {
            "ours": partial(our_meteor, language=language),
            "the jar": partial(meteor_jar, language=language),
            DEFAULTS: partial(our_meteor, language=language, preset=None),
        },
        "BERTScore": {
            "ours": partial(bertscore, peer=False),
            "bert-score": partial(bertscore, peer=True),
        },
        "WER": {
            "ours": partial(ours, nlg.wer, preset="jiwer"),
            "jiwer": jiwer,
        },
        "TER": {
            "ours": partial(ours, nlg.ter, preset="sacrebleu"),
            "sacrebleu": partial(sacrebleu, "corpus_ter"),
        },
        "faithfulness": {
            "ours": our_faithfulness,
            "a plain loop": partial(plain_loop, by_length=False),
            "a loop sorted by length": partial(plain_loop, by_length=True),
        },
    }
    return every[metric]
