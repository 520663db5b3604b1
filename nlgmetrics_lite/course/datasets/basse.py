"""BASSE (Barnes et al., 2025): summaries of Spanish and Basque news, rated on five criteria."""

import csv
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from statistics import mean
from typing import Any

from ...checks import check_choice
from ...files.text import read_lines
from .downloads import checksums, fetch, shipped

LANGUAGES = ("es", "eu")
CRITERIA = ("Coherence", "Consistency", "Fluency", "Relevance", "5W1H")
JUDGES = ("gpt-4o", "gpt-4o-mini", "prometheus", "prometheus-8-7b", "selene", "Qwen2.5-7B-Instruct")
SYSTEMS = tuple(
    f"{model}-{prompt}"
    for model in ("claude", "commandr", "gpt4o", "reka", "llama3")
    for prompt in ("base", "core", "5w1h", "tldr")
)


@dataclass(frozen=True, repr=False)
class RatedSummaries:
    """Lists with an entry for each article, all in the same order. The repr shows no text."""

    sources: list[str]
    references: list[list[str]]
    systems: dict[str, list[str]]
    ratings: dict[str, list[dict[str, list[float]]]]  # [system][article][criterion][rater]

    def __repr__(self) -> str:
        return f"<{len(self.sources)} articles, summarised by {len(self.systems)} systems>"


def _articles(language: str, suffix: str = "") -> list[dict[str, Any]]:
    check_choice("language", language, LANGUAGES)
    path = fetch(f"basse/data/{language}/BASSE.{language}{suffix}.jsonl")
    return [json.loads(line) for line in read_lines(path, compose=False)]


def judge_rows(language: str, judge: str, criterion: str) -> list[dict[str, str]]:
    """A judge's recorded replies: each has a "model", its "feedback" and a "score"."""
    path = fetch(f"basse/pred/judges/{language}/{judge}/{criterion}.csv")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def load_basse(language: str) -> RatedSummaries:
    """The 20 systems of the study, in Spanish ("es") or Basque ("eu")."""
    articles = _articles(language)
    return RatedSummaries(
        [article["original_document"] for article in articles],
        [article["reference_summaries"] for article in articles],
        {name: [a["model_summaries"][name]["summ"] for a in articles] for name in SYSTEMS},
        {name: [a["model_summaries"][name]["anns"] for a in articles] for name in SYSTEMS},
    )


def judge_scores(language: str, judge: str, criterion: str) -> dict[str, float]:
    """Each system's mean recorded score, leaving out the replies that have none."""
    scores = defaultdict(list)
    for row in judge_rows(language, judge, criterion):
        if row["score"][:1].isdigit():
            scores[row["model"]].append(float(row["score"]))
    return {system: mean(scores[system]) for system in SYSTEMS}


def rating_rounds(language: str) -> list[dict[str, list[list[float]]]]:
    """For each round in which three people rated: [criterion][summary][rater]."""
    rounds = [_articles(language, ".round_0")]
    rounds += [[a for a in _articles(language) if a["round"] == k] for k in (1, 2)]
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
    for name in checksums():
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


def basse_figures(language: str, criterion: str) -> dict[str, list[float]]:
    """From the table that ships with the course: for "people" and each scorer, a figure per system."""
    check_choice("language", language, LANGUAGES)
    check_choice("criterion", criterion, CRITERIA)
    return {
        row["scorer"]: [float(row[system]) for system in SYSTEMS]
        for row in csv.DictReader(shipped("basse_systems.csv"))
        if row["language"] == language and row["criterion"] in ("", criterion)
    }
