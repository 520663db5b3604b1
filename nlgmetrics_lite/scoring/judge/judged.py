"""What the results of `judge` and of `judge_pairs` share."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from ..corpus import Candidates, Corpus, References, Sources, as_corpus
from ..result import Mean
from .store import key_of


def as_given(candidates: Candidates, references: References | None, sources: Sources) -> Corpus:
    """With no text changed or dropped, since a stored reply is found by its exact prompt."""
    return as_corpus(candidates, references, sources=sources, needs_references=False, raw=True)


def fingerprint(text: str) -> str:
    """What stands for a long text in a signature."""
    return key_of({}, text)[:8]


@dataclass(frozen=True, repr=False, eq=False)
class Judged(Mean):
    """An item with no valid verdict is NaN in `per_item`, and is left out of the mean."""

    asked: Mapping[str, object]  # The model and its settings.
    instructions: tuple[str, ...]
    reasons: tuple[str | None, ...]  # Why an item has no score, or None if it has one.

    def _settings(self, usual_instruction: str, **own: str) -> dict[str, object]:
        shown = {name: value for name, value in self.asked.items() if name != "at"} | own
        if isinstance(temperature := shown.get("temperature"), float) and temperature.is_integer():
            shown["temperature"] = int(temperature)
        if len(set(self.instructions)) > 1:
            shown["instruction"] = fingerprint(json.dumps(self.instructions))
        elif self.instructions[0] != usual_instruction:
            shown["instruction"] = fingerprint(self.instructions[0])
        if self.corpus.sources is not None:
            shown["sources"] = fingerprint(json.dumps(self.corpus.sources))
        return shown | {"missing": self.missing}
