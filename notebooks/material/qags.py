"""The summaries of QAGS with our recorded scores, for lessons 16 and 17. Scoring takes minutes."""

import csv
from dataclasses import dataclass
from pathlib import Path

from nlgmetrics_lite import read_lines
from nlgmetrics_lite.course import load_qags

TABLE = "qags_scores.csv"


@dataclass(frozen=True, repr=False)
class ScoredSummaries:
    """An entry for each summary. The repr shows none of the text."""

    candidates: list[str]
    sources: list[str]
    ratings: list[float]  # From 0 to 1: how much of the summary people found in its source.
    unieval: list[float]
    faithfulness: list[float]  # With the lessons' small model.
    faithfulness_base: list[float]  # With the default model.
    best_sentence: list[float]  # With the small model, and evidence="each".

    def __repr__(self) -> str:
        return f"<{len(self.candidates)} summaries, each with its source and a rating>"


def scored_qags(name: str) -> ScoredSummaries:
    """The summaries of "cnndm" or of "xsum"."""
    data = load_qags(name)
    table = csv.DictReader(read_lines(Path(__file__).with_name(TABLE)))
    rows = [row for row in table if row["set"] == name]
    columns = ["faithfulness", "faithfulness_base", "best_sentence"]
    recorded = {column: [float(row[column]) for row in rows] for column in columns}
    return ScoredSummaries(data.candidates, data.sources, data.ratings, data.unieval, **recorded)
