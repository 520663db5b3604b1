"""Rebuild notebooks/material/qags_scores.csv from the QAGS summaries.

python scripts/build_qags_table.py                 about 15 minutes on two cores
python scripts/build_qags_table.py --seconds 100   stop after that long; the next run goes on

Only the empty cells are computed. To compute them all, delete the table first.
"""

import argparse
import csv
import math
import time
from pathlib import Path

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import load_qags
from nlgmetrics_lite.models.entailment import SMALL_MODEL
from nlgmetrics_lite.scoring.faithfulness import DEFAULT_MODEL, Evidence

TABLE = Path(__file__).resolve().parents[1] / "notebooks/material/qags_scores.csv"
COLUMNS: dict[str, tuple[str, Evidence]] = {
    "faithfulness": (SMALL_MODEL, 3),
    "faithfulness_base": (DEFAULT_MODEL, 3),
    "best_sentence": (SMALL_MODEL, "each"),
}
AT_ONCE = 40  # Summaries scored before the table is saved.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=math.inf)
    parser.add_argument("--columns", nargs="+", choices=COLUMNS, default=list(COLUMNS))
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds
    texts = {
        (name, str(i)): pair
        for name, data in {name: load_qags(name) for name in ("cnndm", "xsum")}.items()
        for i, pair in enumerate(zip(data.candidates, data.sources, strict=True))
    }
    rows = [{"set": name, "summary": number} for name, number in texts]
    if TABLE.exists():
        rows = list(csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines()))
    for column in options.columns:
        model, evidence = COLUMNS[column]
        while batch := [row for row in rows if not row.get(column)][:AT_ONCE]:
            if time.monotonic() > deadline:
                raise SystemExit(f"Stopped in the column {column}. Run this again to go on.")
            candidates, sources = zip(*(texts[r["set"], r["summary"]] for r in batch), strict=True)
            result = nlg.faithfulness(candidates, sources, model=model, evidence=evidence)
            for row, score in zip(batch, result.per_item, strict=True):
                row[column] = f"{score:.6f}"
            with TABLE.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, ["set", "summary", *COLUMNS], lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)


if __name__ == "__main__":
    main()
