"""The figures of the BASSE study (Barnes et al., 2025), for lessons 9 and 12 and the case study."""

import csv
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

from nlgmetrics_lite import read_lines
from nlgmetrics_lite.course import require
from nlgmetrics_lite.course.datasets.basse import (
    CRITERIA,
    JUDGES,
    LANGUAGES,
    SYSTEMS,
    judge_rows,
    load_basse,
    records,
)
from nlgmetrics_lite.course.datasets.downloads import fetch, files_of

SCORES = "basse_scores.csv"  # What this package's metrics give each system.
RATINGS = (
    "basse_ratings.csv"  # The study's own figures. Not in the wheel, because of their licence.
)
Row = tuple[str, str, list[float]]  # A scorer, a criterion or "", and a figure for each system.


def basse_figures(language: str, criterion: str) -> dict[str, list[float]]:
    """For "people" and each scorer, a figure per system. Without RATINGS, BASSE is downloaded."""
    if language not in LANGUAGES or criterion not in CRITERIA:
        raise ValueError(f"Give a language from {LANGUAGES}, and a criterion from {CRITERIA}.")
    has_ratings = Path(__file__).with_name(RATINGS).exists()
    rows = _table(RATINGS, language) if has_ratings else recorded_rows(language)
    return {
        scorer: list(figures)
        for scorer, about, figures in rows + _table(SCORES, language)
        if about in ("", criterion)
    }


def _table(name: str, language: str) -> list[Row]:
    return [
        (row["scorer"], row["criterion"], [float(row[system]) for system in SYSTEMS])
        for row in csv.DictReader(read_lines(Path(__file__).with_name(name)))
        if row["language"] == language
    ]


@cache
def recorded_rows(language: str) -> list[Row]:
    """The rows of RATINGS, from the study's files. They are rounded, so that equal means tie."""
    require("basse")
    ratings, published = load_basse(language).ratings, published_scores(language)
    rows = []
    for criterion in CRITERIA:
        means = {name: mean(mean(item[criterion]) for item in ratings[name]) for name in SYSTEMS}
        rows.append(("people", criterion, means))
        rows += [(judge, criterion, judge_scores(language, judge, criterion)) for judge in JUDGES]
    rows.append(("ROUGE-we", "", published["ROUGE-we"]))
    return [
        (scorer, about, [float(f"{figures[name]:.9g}") for name in SYSTEMS])
        for scorer, about, figures in rows
    ]


def judge_scores(language: str, judge: str, criterion: str) -> dict[str, float]:
    """Each system's mean recorded score, leaving out the replies that have none."""
    scores = defaultdict(list)
    for row in judge_rows(language, judge, criterion):
        if row["score"][:1].isdigit():
            scores[row["model"]].append(float(row["score"]))
    return {system: mean(scores[system]) for system in SYSTEMS}


def rating_rounds(language: str) -> list[dict[str, list[list[float]]]]:
    """For each round in which three people rated: [criterion][summary][rater]."""
    rounds = [records(language, ".round_0")]
    rounds += [[a for a in records(language) if a["round"] == k] for k in (1, 2)]
    found = []
    for articles in rounds:
        summaries = [pair for article in articles for pair in article["model_summaries"].items()]
        rated = [summary["anns"] for name, summary in summaries if "human" not in name]
        found.append({criterion: [r[criterion] for r in rated] for criterion in CRITERIA})
    return found


def _our_name(theirs: str) -> str:
    """The course's name for one of the study's scorers."""
    renamed = {
        "CHRF": "chrF",
        "ROUGE-su*": "ROUGE-SU*",
        "mROUGE-we": "ROUGE-we",
        "Length": "length",
    }
    if gram := re.fullmatch(r"(Novel|Repeated) (uni|bi-|tri-)gram", theirs):
        return f"{gram[1].lower()} {1 + ['uni', 'bi-', 'tri-'].index(gram[2])}-grams"
    if theirs.startswith("BertScore-"):
        return f"BERTScore-{theirs[-1].upper()}"
    return renamed.get(theirs, theirs).removeprefix("Stats-").removeprefix("Multilingual")


def published_scores(language: str) -> dict[str, dict[str, float]]:
    """The study's [metric][system] scores, with BLEU and chrF divided by 100."""
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for name in files_of("basse"):
        if name.startswith(f"basse/pred/metrics/{language}/"):
            for row in csv.DictReader(read_lines(fetch(name))):
                scale = 100 if row["metric"] in ("BLEU", "CHRF") else 1
                scores[_our_name(row["metric"])][row["model"]] = float(row["score"]) / scale
    return dict(scores)


def published_table(language: str, name: str) -> dict[str, list[float]]:
    """The study's table "alpha", or "metric_" or "judge_" followed by "spear" or "tau"."""
    place = (
        f"agreement/{language}/alpha" if name == "alpha" else f"correlation/{language}/{name}_corr"
    )
    lines = read_lines(fetch(f"basse/results/{place}.{language}.tex"))
    rows = [line.rstrip("\\ ").split(" & ") for line in lines if " & " in line][1:]
    return {_our_name(row[0]): list(map(float, row[-len(CRITERIA) :])) for row in rows}
