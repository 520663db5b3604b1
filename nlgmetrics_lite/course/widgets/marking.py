"""The learner marks the errors in a few translations, and sees their MQM score."""

from collections.abc import Mapping
from statistics import mean

import ipywidgets as widgets

from ...formulas.asking_people import mqm, weight
from ..display.html import GREY, Html, chip, grid, join, line, note, passage, tag, verdict
from .live import STILL, Live, button, control, in_a_row

KINDS = ["Accuracy/Mistranslation", "Accuracy/Omission", "Accuracy/Addition"]
KINDS += ["Fluency/Grammar", "Fluency/Punctuation", "Style/Awkward"]
MOST_ERRORS = 5  # In one segment, as in Freitag et al. (2021).
MOST_WORDS = 60  # Each has a button.
HELP = (
    "Click the first and the last word of an error. Choose its kind and severity, and press Mark."
)


class Marking(Live):
    def __init__(self, segments: Mapping[str, str]) -> None:
        if not isinstance(segments, Mapping):
            raise TypeError("Give a dictionary: {what the source means: its translation}.")
        self.meanings, self.texts = list(segments), [text.split() for text in segments.values()]
        if not self.texts or not all(1 <= len(words) <= MOST_WORDS for words in self.texts):
            raise ValueError(f"Give at least one translation, each of 1 to {MOST_WORDS} words.")
        self.errors: list[list[tuple[str, str, str]]] = [[] for _ in self.texts]
        self.segment = control("segment", list(range(1, len(self.texts) + 1)), 1)
        self.kind = control("kind", KINDS, KINDS[0])
        self.severity = control("severity", ["Minor", "Major"], "Minor")
        self.mark, self.undo = button("Mark", self._mark, "5em"), button("Undo", self._undo, "5em")
        self.meaning, self.words = widgets.HTML(), in_a_row([])
        choices = in_a_row([self.kind, self.severity, self.mark, self.undo])
        controls = [in_a_row([self.segment, self.meaning]), self.words, choices]
        super().__init__(controls, [], self._draw, self._snapshot)
        self.segment.observe(self._reset, "value")
        self._reset()

    @property
    def _place(self) -> int:
        return int(self.segment.value) - 1

    def _reset(self, _change: object = None) -> None:
        """Show the chosen segment, with no word selected."""
        self.meaning.value = self._meaning()._repr_html_()
        self.words.children = [
            widgets.ToggleButton(description=word, layout=widgets.Layout(width="auto"))
            for word in self.texts[self._place]
        ]
        for word in self.words.children:
            word.observe(self.redraw, "value")
        self.redraw()

    def _span(self) -> str:
        """The words from the first that is selected to the last."""
        chosen = [i for i, word in enumerate(self.words.children) if word.value]
        return " ".join(self.texts[self._place][chosen[0] : chosen[-1] + 1]) if chosen else ""

    def _mark(self) -> None:
        if self._span() and len(self.errors[self._place]) < MOST_ERRORS:
            self.errors[self._place].append((self._span(), self.kind.value, self.severity.value))
            self._reset()

    def _undo(self) -> None:
        del self.errors[self._place][-1:]
        self._reset()

    def _meaning(self) -> Html:
        return join("The source means: ", tag("i", passage(self.meanings[self._place])))

    def _draw(self) -> Html:
        errors = self.errors[self._place]
        advice = join("Selected: ", chip(self._span(), "match")) if self._span() else join(HELP)
        if len(errors) == MOST_ERRORS:
            advice = join(f"A segment takes {MOST_ERRORS} errors. Press Undo to remove the last.")
        rows = [[span, kind, how, f"{weight(kind, how):g}"] for span, kind, how in errors]
        scores = [mqm([(kind, how) for _, kind, how in found]) for found in self.errors]
        rows.append([f"Segment {self.segment.value}", "", "total", f"{scores[self._place]:g}"])
        working = f"({' + '.join(f'{score:g}' for score in scores)}) / {len(scores)}"
        return join(
            line(advice),
            grid(["span", "kind", "severity", "weight"], rows, "lllr"),
            verdict("MQM, the mean over the segments", mean(scores), working, digits=3),
        )

    def _snapshot(self) -> Html:
        words = join(*map(chip, self.texts[self._place]), gap=" ")
        return join(note(STILL, tint=GREY), line(self._meaning()), line(words), self._draw())


def mark_errors(segments: Mapping[str, str]) -> Live:
    """Mark spans of words as errors. `segments` is {what the source means: its translation}."""
    return Marking(segments)
