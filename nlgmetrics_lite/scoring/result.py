"""What every metric returns."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ..checks import check_whole
from ..version import __version__
from .corpus import Corpus


@dataclass(frozen=True, repr=False, eq=False)
class Result(ABC):
    """A score, with the texts and the numbers that it was made from.

    Each item gives a row of `statistics`, and `formula` turns a sum of rows into a score. So a
    score for any selection of the items, such as a bootstrap's, needs no text to be read again.
    """

    corpus: Corpus
    statistics: np.ndarray
    lower_is_better: ClassVar[bool] = False
    by_item: ClassVar[tuple[str, ...]] = ()  # The other fields that have an entry for each item.

    def __post_init__(self) -> None:
        self.statistics.setflags(write=False)

    @property
    @abstractmethod
    def name(self) -> str:
        """What a paper would call the metric."""

    @abstractmethod
    def formula(self, totals: Sequence[float]) -> float:
        """The score for a sum of rows of `statistics`."""

    @abstractmethod
    def settings(self) -> dict[str, object]:
        """Everything, other than the texts, that the score depends on."""

    @cached_property
    def totals(self) -> tuple[float, ...]:
        return tuple(self.statistics.sum(axis=0).tolist())

    @property
    def score(self) -> float:
        return self.formula(self.totals)

    @cached_property
    def per_item(self) -> np.ndarray:
        """A score for each candidate."""
        formula = self.item(0).formula
        scores = np.array([formula(row.tolist()) for row in self.statistics])
        scores.setflags(write=False)
        return scores

    @property
    def signature(self) -> str:
        """The settings, to quote beside the score."""
        counts = {len(references) for references in self.corpus.references}
        parts = {"nrefs": counts.pop() if len(counts) == 1 else "var", **self.settings()}
        if self.corpus.composed:
            parts["accents"] = "composed"
        fields = "|".join(f"{key}:{value}" for key, value in parts.items())
        return f"{self.name}|{fields}|nlgmetrics_lite:{__version__}"

    def item(self, index: int) -> Self:
        """The result for one item, whose score is `per_item[index]`."""
        check_whole("item", index, -len(self.corpus), len(self.corpus) - 1)
        own: dict[str, Any] = {name: (getattr(self, name)[index],) for name in self.by_item}
        return replace(
            self, corpus=self.corpus.item(index), statistics=self.statistics[[index]], **own
        )

    def __float__(self) -> float:
        return self.score

    def __format__(self, spec: str) -> str:
        return format(self.score, spec) if spec else repr(self)

    def __repr__(self) -> str:
        items = "1 item" if len(self.corpus) == 1 else f"{len(self.corpus)} items"
        return f"<{self.name} {self.score:.4f}, {items}>"


@dataclass(frozen=True, repr=False, eq=False)
class Mean(Result):
    """A result whose score is the mean of its items'. A row ends with the item's score, and 1."""

    @staticmethod
    def rows(scores: np.ndarray) -> np.ndarray:
        return np.column_stack([scores, np.ones(len(scores))])

    @property
    def missing(self) -> int:
        """How many items have no score."""
        return len(self.corpus) - int(self.totals[-1])

    def formula(self, totals: Sequence[float]) -> float:
        return totals[-2] / totals[-1] if totals[-1] else math.nan


@dataclass(frozen=True, repr=False, eq=False)
class MeanF(Mean):
    """A mean of F-scores. A row begins with the item's precision and recall."""

    @property
    def precision(self) -> float:
        return self.formula([self.totals[0], self.totals[-1]])

    @property
    def recall(self) -> float:
        return self.formula([self.totals[1], self.totals[-1]])
