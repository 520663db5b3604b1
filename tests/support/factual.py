"""FACTUAL (Li et al., 2023): captions with scene graphs that people wrote for them."""

import csv
import re

from nlgmetrics_lite import SceneGraph
from nlgmetrics_lite.course.datasets.downloads import fetch


def load_factual(split: str) -> tuple[list[str], list[SceneGraph]]:
    """The captions and graphs of "train" or "dev". There, (x, is, y) marks an attribute."""
    path = fetch(f"factual/data/factual_sg/random/{split}.csv")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    def graph(written: str) -> SceneGraph:
        facts = [[word.strip() for word in f.split(",")] for f in re.findall(r"\((.*?)\)", written)]
        return SceneGraph(fact[::2] if fact[1:2] == ["is"] else fact for fact in facts)

    return [row["caption"] for row in rows], [graph(row["scene_graph"]) for row in rows]
