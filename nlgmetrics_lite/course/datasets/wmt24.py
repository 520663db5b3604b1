"""The WMT24 general translation task (Kocmi et al., 2024): texts, and people's ratings of them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal, overload

import pandas as pd

from ...checks import check_choice
from ...files.text import read_lines
from .downloads import fetch, files_of

PAIRS = ("en-de", "en-zh", "en-cs")
RATED = {"en-zh": "zho", "en-cs": "ces"}  # Each language's name in the files of ratings.
DOCUMENTS = "wmt24/txt/documents/en-de.docs"  # All pairs translate the same English text.
RATING_COLUMNS = {0: "rater", 1: "system", 2: "line", 3: "kind", 5: "language", 6: "score"}
RATING_COLUMNS |= {7: "document", 11: "finished"}


@dataclass(frozen=True, repr=False)
class Translations:
    """Lists of segments, all in the same order. The repr shows none of the text."""

    sources: list[str]
    references: dict[str, list[str]]
    systems: dict[str, list[str]]
    lines: list[int]  # Each segment's line in the published files, where line 0 is a marker.

    @cached_property
    def domains(self) -> list[str]:
        """Each segment's kind of text: literary, news, social or speech."""
        return self._labels(0)

    @cached_property
    def documents(self) -> list[str]:
        """Each segment's document, for `groups=`."""
        return self._labels(1)

    def _labels(self, column: int) -> list[str]:
        """Read on first use, since the file belongs to "wmt24-ratings"."""
        rows = read_lines(fetch(DOCUMENTS))
        return [rows[line].split("\t")[column] for line in self.lines]

    def __repr__(self) -> str:
        return (
            f"<{len(self.sources)} segments; references: {', '.join(self.references)}; "
            f"{len(self.systems)} systems>"
        )


@dataclass(frozen=True, repr=False)
class RatedTranslations(Translations):
    """Only the systems and segments that people rated, with a rating from 0 to 100 for each."""

    ratings: dict[str, list[float]]  # By system.
    reference_ratings: list[float]  # Reference A was rated as if it were a system.
    pair: str = "en-zh"

    @cached_property
    def metricx(self) -> dict[str, float]:
        """Each system's MetricX-23 on the whole test set, as recorded. Lower is better."""
        return self._recorded("metricx")

    @cached_property
    def cometkiwi(self) -> dict[str, float]:
        """Each system's CometKiwi. Higher is better: the organisers' minus sign is removed."""
        return {name: -score for name, score in self._recorded("cometkiwi").items()}

    def _recorded(self, metric: str) -> dict[str, float]:
        """Read on first use, since the file belongs to "wmt24-metrics"."""
        scores = pd.read_excel(fetch("wmt24/humeval/AutoRank.xlsx"), self.pair, index_col=0)[metric]
        return {name: float(scores[name]) for name in self.systems}


@overload
def load_wmt24(pair: str = "en-de", *, rated: Literal[True]) -> RatedTranslations: ...
@overload
def load_wmt24(pair: str = "en-de", *, rated: bool = False) -> Translations: ...
def load_wmt24(pair: str = "en-de", *, rated: bool = False) -> Translations:
    """English to German ("en-de"), Chinese ("en-zh") or Czech ("en-cs"), less the marker line.

    With `rated`, it gives the 12 Chinese or 15 Czech systems that people rated, on the segments that
    they rated.
    """
    check_choice("pair", pair, PAIRS)
    if rated and pair not in RATED:
        raise ValueError(f"There are ratings for 'en-cs' and 'en-zh' only, not for {pair!r}.")
    if rated:
        return _rated(pair)

    def read(prefix: str) -> dict[str, list[str]]:
        files = files_of("wmt24") + files_of("wmt24-metrics")
        names = [name for name in files if name.startswith(f"wmt24/txt/{prefix}")]
        named = {PurePosixPath(name).stem.removeprefix(f"{pair}.ref"): name for name in names}
        return {label: read_lines(fetch(name), compose=False)[1:] for label, name in named.items()}

    sources = read("sources/")["en-de"]
    lines = list(range(1, len(sources) + 1))
    return Translations(sources, read(f"references/{pair}"), read(f"system-outputs/{pair}/"), lines)


def _rated(pair: str) -> RatedTranslations:
    lines, ratings = _ratings(RATED[pair])
    of_reference = ratings.pop("refA")

    def read(name: str) -> list[str]:
        segments = read_lines(fetch(f"wmt24/txt/{name}.txt"), compose=False)
        return [segments[line] for line in lines]

    references = {"A": read(f"references/{pair}.refA")}
    systems = {name: read(f"system-outputs/{pair}/{name}") for name in ratings}
    sources = read("sources/en-de")
    return RatedTranslations(sources, references, systems, lines, ratings, of_reference, pair)


def _ratings(language: str) -> tuple[list[int], dict[str, list[float]]]:
    """The rated lines, and each system's ratings of them, from waves 2 and 3 of the four."""
    waves = [fetch(name) for name in files_of("wmt24-ratings") if name.endswith(".csv")]
    rows = pd.concat(
        pd.read_csv(wave, header=None, usecols=list(RATING_COLUMNS), encoding="utf-8")
        for wave in waves
    ).rename(columns=RATING_COLUMNS)
    rows = rows[(rows["language"] == language) & (rows["kind"] == "TGT")]  # "BAD" tests the rater.
    rows = rows[~rows["system"].str.contains("tutorial")]
    rows = rows[~rows["document"].str.contains("#incomplete|#dup|canary")]
    rows = rows.sort_values("finished", kind="stable")
    rows = rows.drop_duplicates(["rater", "system", "line"], keep="last")
    scores = rows.pivot_table("score", "line", "system", aggfunc="mean").astype(float)
    return scores.index.tolist(), {str(name): scores[name].tolist() for name in scores}
