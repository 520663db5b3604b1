"""Rated outputs, with the scores that UniEval gave them (Zhong et al., 2022)."""

import json
from dataclasses import dataclass
from typing import Any

from ...checks import check_choice
from .downloads import fetch


def _read(name: str) -> list[dict[str, Any]]:
    return json.loads(fetch(f"unieval/reproduce/unieval_predict/{name}_result.json").read_bytes())


@dataclass(frozen=True, repr=False)
class RatedSummaries:
    """An entry for each summary. The repr shows none of the text."""

    candidates: list[str]
    sources: list[str]
    ratings: list[float]  # From 0 to 1: how much of the summary people found in its source.
    unieval: list[float]

    def __repr__(self) -> str:
        return f"<{len(self.candidates)} summaries, each with its source and a rating>"


def load_qags(name: str) -> RatedSummaries:
    """The news summaries of QAGS (Wang et al., 2020): "cnndm" or "xsum"."""
    check_choice("name", name, ["cnndm", "xsum"])
    rows = _read(f"fact/qags_{name}")
    return RatedSummaries(
        [row["system_output"] for row in rows],
        [row["source"] for row in rows],
        [row["scores"]["consistency"] for row in rows],
        [row["predict_scores"]["consistency"] for row in rows],
    )


WRITERS = {
    "Argmax Decoding": "greedy",
    **{f"Nucleus Decoding (p = {p})": f"nucleus {p}" for p in (0.3, 0.5, 0.7)},
    "Original Ground Truth": "person, original",
    "New Human Generated": "person, new",
}


@dataclass(frozen=True, repr=False)
class RatedReplies:
    """An entry for each conversation. The repr shows none of the text."""

    replies: list[str]
    conversations: list[str]  # What was said before the reply, a turn to a line.
    ratings: list[float]  # People's mean overall rating, from 1 to 5.
    unieval: list[float]

    def __repr__(self) -> str:
        return f"<{len(self.replies)} replies, each with its conversation and a rating>"


def load_topical_chat() -> dict[str, RatedReplies]:
    """Six writers' replies in the same 60 conversations, from Mehri and Eskenazi (2020)."""
    every, found = _read("dialogue/topical_chat"), {}
    for system, name in WRITERS.items():
        rows = [row for row in every if row["system_id"] == system]
        found[name] = RatedReplies(
            [row["system_output"].strip() for row in rows],
            [row["source"].strip() for row in rows],
            [row["scores"]["overall"] for row in rows],
            [row["predict_scores"]["overall"] for row in rows],
        )
    return found
