"""A playground's example, and the texts that the kit itself offers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..text.wordnet import RESOURCES


class Example(NamedTuple):
    candidate: str
    references: Sequence[str]
    remark: str = ""  # What to notice, or to try.
    settings: Mapping[str, Any] = {}
    source: str = ""  # What the candidate was written from.


class Probe(NamedTuple):
    text: str
    meaning: str  # What becomes of the reference's meaning.


REFERENCE = "The little dog chased two cats across the garden."

PROBES = {
    "paraphrase": Probe("A small hound pursued a pair of cats through the garden.", "kept"),
    "negation": Probe("The little dog never chased two cats across the garden.", "reversed"),
    "swapped roles": Probe("Two cats chased the little dog across the garden.", "reversed"),
    "shuffled words": Probe("The cats garden little across dog two the chased.", "lost"),
    "padding": Probe("The little dog chased two cats across the garden and bit me.", "added to"),
    "truncation": Probe("The little dog chased two cats.", "cut"),
    "changed number": Probe("The little dog chased nine cats across the garden.", "changed"),
}


_FERRY = "The last ferry leaves the harbour at nine."
_on_ferries = partial(
    Example, references=[_FERRY], source=f"In winter there are fewer boats. {_FERRY}"
)
ANY_METRIC = {  # For a playground that is given no examples of its own.
    "one word wrong": _on_ferries(
        _FERRY.replace("nine", "five"), remark="Change “five” to “nine”."
    ),
    "other words": _on_ferries(
        "The final boat departs from the port at nine.", remark="The meaning is the same."
    ),
    "too short": _on_ferries("The last ferry", remark="The time is missing."),
}


def long_text() -> str:
    """The longest text that ships with the course: a software licence, the GNU LGPL."""
    return (RESOURCES / "LICENSE.Meteor").read_text(encoding="utf-8")
