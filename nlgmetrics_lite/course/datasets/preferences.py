"""Pairs of answers, and which of the two was preferred: LLMBar and LLMFAO."""

import json

import pandas as pd

from ...checks import check_choice
from .downloads import fetch

PARTS = {"natural": "Natural", "adversarial": "Adversarial/Manual"}
JUDGES = ("GPT-4", "PaLM2", "ChatGPT", "LLaMA2", "Falcon")
REASONED = "GPT-4, reasons first"
RUNS = {**{name: f"{name}/Vanilla" for name in JUDGES}, REASONED: "GPT-4/CoT"}
VOTERS = {"crowd": "crowd", "GPT-4": "gpt4-crowd", "GPT-3.5": "gpt3-crowd"}


def load_llmbar() -> pd.DataFrame:
    """A row for each pair of answers and each judge (Zeng et al., 2024).

    `label` is 1 if `first` is the better answer, and 0 if `second` is. `forward` and `backward` are
    the judge's verdicts with `first` shown first and shown second. In both, 1 means that `first`
    won, and NaN that the reply named neither. The adversarial part is LLMBar's Manual set.
    """
    rows = []
    for part, folder in PARTS.items():
        for judge, run in RUNS.items():
            file = fetch(f"llmbar/Dataset/LLMBar/{folder}/evaluators/{run}/result.json")
            for pair, item in enumerate(json.loads(file.read_bytes())):
                row = {"part": part, "pair": pair, "judge": judge, "question": item["input"]}
                row.update(first=item["output_1"], second=item["output_2"], label=2 - item["label"])
                for order, key in (("forward", "swap = False"), ("backward", "swap = True")):
                    asked = item["results"][0][key]
                    row[order] = {"1": 1.0, "2": 0.0}.get(asked["winner"])
                    row[f"{order}_reply"] = asked["completion"][0]
                rows.append(row)
    return pd.DataFrame(rows)


def load_llmfao(voter: str = "crowd") -> pd.DataFrame:
    """A row for each vote of the "crowd", "GPT-4" or "GPT-3.5" (Ustalov, 2023).

    `first` and `second` name two models, and `win` is 1, 0.5 or 0 for the first. Votes with the
    same `pair` are on the same two answers. Their lengths are in characters.
    """
    check_choice("voter", voter, list(VOTERS))
    votes = pd.read_csv(fetch(f"llmfao/{VOTERS[voter]}-comparisons.csv"), encoding="utf-8")
    votes = votes.rename(columns={"id": "pair", "left": "first", "right": "second"})
    votes["win"] = votes["winner"].map({"left": 1.0, "tie": 0.5, "right": 0.0})
    answers = map(json.loads, fetch("llmfao/results.jsonl").read_bytes().splitlines())
    length = {(row["prompt"], row["name"]): len(row["result"].strip()) for row in answers}
    for side in ("first", "second"):
        keys = zip(votes["prompt"], votes[side], strict=True)
        votes[f"{side}_length"] = [length[key] for key in keys]
    return votes.drop(columns=["model_x", "model_y", "winner"])
