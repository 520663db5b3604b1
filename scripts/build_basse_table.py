"""Rebuild notebooks/material/basse_ratings.csv and basse_scores.csv from the BASSE data.

python scripts/build_basse_table.py          about a quarter of an hour on two cores, most of it BERTScore
"""

import csv
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import mean

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets import basse
from nlgmetrics_lite.course.datasets.basse import LANGUAGES, SYSTEMS, RatedSummaries
from nlgmetrics_lite.text.stems import stemmer
from nlgmetrics_lite.text.tokenizers import treebank_words

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
sys.path.append(str(NOTEBOOKS))

from material.basse_study import RATINGS, SCORES, Row, recorded_rows  # noqa: E402
from material.fragments import overlap_statistics  # noqa: E402


def text_metrics(data: RatedSummaries, language: str, system: str) -> dict[str, float]:
    """One system's scores, each metric with the preprocessing that the study gave it."""

    def tokenised(text: str) -> str:
        return " ".join(treebank_words(text))

    def stemmed(text: str) -> str:
        return " ".join(re.findall(r"\w+", " ".join(map(stemmer(language), text.split()))))

    ours = list(map(tokenised, data.systems[system]))
    theirs = [list(map(tokenised, group)) for group in data.references]
    stems = list(map(stemmed, ours)), [list(map(stemmed, group)) for group in theirs]
    with warnings.catch_warnings(action="ignore", category=nlg.ScoreWarning):
        results: dict[str, nlg.Result] = {
            "BLEU": nlg.bleu(ours, theirs),
            "chrF": nlg.chrf(data.systems[system], data.references),
            **{
                f"ROUGE-{variant}": nlg.rouge(
                    ours, theirs, variant=variant, stem=True, preset="perl"
                )
                for variant in ("1", "2", "3", "4", "L", "SU*")
            },
            "METEOR": nlg.meteor(ours, theirs, language="other", preset="jar"),
            "CIDEr": nlg.cider(*stems, tokenize="none"),
        }
    each = [
        [overlap_statistics(summary.split(), reference.split()) for reference in group]
        for summary, group in zip(ours, theirs, strict=True)
    ]
    statistics = {name: mean(mean(s[name] for s in item) for item in each) for name in each[0][0]}
    return {name: result.score for name, result in results.items()} | statistics


def bertscores(data: RatedSummaries) -> Iterator[Row]:
    """All systems in one call, so that each reference is embedded once."""
    candidates = [text for system in SYSTEMS for text in data.systems[system]]
    model = "google-bert/bert-base-multilingual-uncased"
    references = data.references * len(SYSTEMS)
    with warnings.catch_warnings(action="ignore", category=nlg.ScoreWarning):
        result = nlg.bertscore(candidates, references, model=model, layer=8, preset="bert-score")
    means = result.statistics.reshape(len(SYSTEMS), len(data.references), -1).mean(axis=1)
    yield from ((f"BERTScore-{part}", "", means[:, i].tolist()) for i, part in enumerate("PRF"))


def scored_rows(language: str) -> Iterator[Row]:
    data = basse.load_basse(language)
    scores = [text_metrics(data, language, system) for system in SYSTEMS]
    yield from ((name, "", [found[name] for found in scores]) for name in scores[0])
    yield from bertscores(data)


if __name__ == "__main__":
    builders: dict[str, Callable[[str], Iterable[Row]]] = {
        RATINGS: recorded_rows,
        SCORES: scored_rows,
    }
    for name, rows in builders.items():
        lines = [
            [language, scorer, criterion, *(f"{figure:.9g}" for figure in figures)]
            for language in LANGUAGES
            for scorer, criterion, figures in rows(language)
        ]
        with (NOTEBOOKS / "material" / name).open("w", encoding="utf-8", newline="") as file:
            header = ["language", "scorer", "criterion", *SYSTEMS]
            csv.writer(file, lineterminator="\n").writerows([header, *lines])
