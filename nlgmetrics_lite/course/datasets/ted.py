"""TED talks from Chinese to English, with translators' MQM ratings (Freitag et al., 2021)."""

import csv

import pandas as pd

from .downloads import fetch

FILE = "mqm/ted/zhen/mqm_ted_zhen.tsv"


def load_ted() -> pd.DataFrame:
    """A row for each error, and a row with the severity "No-error" for an output that has none.

    `marked` has the error between <v> and </v>; `target` is the output without those marks.
    The systems "ref" and "refB" are people's translations.
    """
    rows = pd.read_csv(
        fetch(FILE), sep="\t", quoting=csv.QUOTE_NONE, na_filter=False, encoding="utf-8"
    )
    rows = rows.rename(columns={"doc": "talk", "seg_id": "segment"}).drop(columns="doc_id")
    rows["marked"] = rows["target"]
    for column in ("source", "target"):
        rows[column] = rows[column].str.replace("</?v>", "", regex=True)
    return rows
