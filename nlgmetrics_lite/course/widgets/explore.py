"""Widgets for the lessons on statistics."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from ...scoring.result import Result
from ...stats.correlation import spearman
from ..display.html import GREY, Html, grid, join, line, note, passage
from ..display.tables import table
from .live import STILL, Live, control, controls_for, explained, in_a_row


def explore(view: Callable[..., Html], **knobs: Any) -> Live:
    """A control for each keyword, as in `playground`, above what `view` draws from their values."""
    controls = controls_for(view, knobs)

    def draw() -> Html:
        return view(**{name: knob.value for name, knob in controls.items()})

    def snapshot() -> Html:
        values = ", ".join(f"{name} = {knob.value}" for name, knob in controls.items())
        return join(note(f"{STILL} ({values})", tint=GREY), explained(draw))

    return Live([in_a_row(controls.values())], controls.values(), draw, snapshot)


def rate_blind(
    candidates: Sequence[str], reference: str, metrics: Mapping[str, Callable[..., Result]]
) -> Live:
    """The learner rates each candidate. Only then are the metrics' opinions shown."""
    references = [reference] * len(candidates)
    scores = {name: metric(candidates, references).per_item for name, metric in metrics.items()}
    menus = [control("", ["?", 1, 2, 3, 4, 5], "?") for _ in candidates]
    labels = [widgets.HTML(passage(text)._repr_html_()) for text in candidates]

    def draw() -> Html:
        ratings = [menu.value for menu in menus]
        if "?" in ratings:
            return line("Rate every sentence, from 1 (useless) to 5 (as good as the reference).")
        if len(set(ratings)) == 1:
            return line("You have rated them all alike, so there is no order to agree with.")
        return table(
            {"agreement with you": [spearman(s, ratings) for s in scores.values()]},
            *scores,
            digits=2,
        )

    def snapshot() -> Html:
        return join(note(STILL, tint=GREY), grid([], [["?", passage(text)] for text in candidates]))

    return Live(list(map(in_a_row, zip(menus, labels, strict=True))), menus, draw, snapshot)
