"""BASSE (Barnes et al., 2025): summaries of Spanish and Basque news, rated on five criteria."""

import csv
import json
from dataclasses import dataclass
from typing import Any

from ...checks import check_choice
from ...files.text import read_lines
from .downloads import fetch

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


def records(language: str, suffix: str = "") -> list[dict[str, Any]]:
    """The articles as the study stored them. The suffix ".round_0" gives its trial round."""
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
    articles = records(language)
    return RatedSummaries(
        [article["original_document"] for article in articles],
        [article["reference_summaries"] for article in articles],
        {name: [a["model_summaries"][name]["summ"] for a in articles] for name in SYSTEMS},
        {name: [a["model_summaries"][name]["anns"] for a in articles] for name in SYSTEMS},
    )
