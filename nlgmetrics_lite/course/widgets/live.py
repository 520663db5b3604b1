"""A box of controls above a view that follows them."""

import inspect
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import traitlets

from ...errors import ScoreWarning, Unavailable
from ..display.html import GREY, Html, join, note
from .server import OURS, WIDGET_VIEW

LABELS = {"description_width": "initial"}
STILL = "This is a still picture. Run the notebook to use the controls."
RESTARTED = "The kernel has restarted. Run the notebook again to use the controls."
STYLE = """<style>
.nlg-live:not(.jupyter-widgets-disconnected) > .nlg-restarted,
.nlg-live.jupyter-widgets-disconnected > :not(.nlg-restarted) { display: none }
.nlg-live textarea { field-sizing: content; height: auto }
.nlg-waiting { opacity: 0.3 }
/* On a slide, the strip that folds an output would lie over the first button. */
.jp-Deck .jp-Cell:has(.nlg-live) .jp-OutputArea-promptOverlay { display: none }
/* On a slide, the score comes before the working, which may run off the screen. */
.jp-Deck .nlg-live textarea { max-height: 20vh }
.jp-Deck .nlg-playground .mathjax_ignore:has(> div > .nlg-score) {
  display: table; table-layout: fixed; width: 100%
}
.jp-Deck .nlg-playground .mathjax_ignore > div:has(> .nlg-score) { display: table-caption }
</style>"""


class Live(widgets.VBox):
    """Redraws whenever a watched control changes.

    A notebook that is not running shows `snapshot` in its place: on GitHub, in exported HTML and
    in a fresh copy. nbval compares the snapshot too. If the kernel restarts, a note takes its place.
    """

    _ipython_display_ = None  # ipywidgets 7 has one, which IPython would prefer to the bundle.

    def __init__(
        self,
        controls: Sequence[widgets.Widget],
        watched: Iterable[widgets.Widget],
        draw: Callable[[], Html],
        snapshot: Callable[[], Html],
        max_height: str | None = None,
    ) -> None:
        self.draw, self.snapshot = draw, snapshot
        self.view = widgets.HTML()
        if max_height:
            self.view.layout = widgets.Layout(max_height=max_height, overflow="auto")
        restarted = widgets.HTML(STYLE + note(RESTARTED)._repr_html_()).add_class("nlg-restarted")
        super().__init__([*controls, restarted, self.view])
        self.add_class("nlg-live")
        for control in watched:
            control.observe(self.redraw, "value")
        self.redraw()

    def redraw(self, _change: object = None) -> None:
        self.view.value = explained(self.draw)._repr_html_()

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        bundle = {"text/plain": OURS, WIDGET_VIEW: view}
        if "google.colab" in sys.modules:  # Offered both, it might choose the still picture.
            return bundle
        return {**bundle, "text/html": self.snapshot()._repr_html_()}


def explained(draw: Callable[[], Html]) -> Html:
    """What `draw` gives, with a warning above it, or the reason for a refusal in its place."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ScoreWarning)
        try:
            drawn = draw()
        except (ValueError, TypeError, Unavailable) as error:
            return note(error)
    doubts = dict.fromkeys(str(w.message) for w in caught if w.category is ScoreWarning)
    return join(*map(note, doubts), drawn)


def not_stored(doing: str) -> Html:
    """The still picture of a widget that shows a data set's texts."""
    why = "The texts belong to the data set, so they are not stored with the course."
    return note(f"Run the notebook to {doing} here. {why}", tint=GREY)


class Ticks(widgets.HBox, widgets.ValueWidget):
    """A tick box for each name. The value is the names that are ticked."""

    value: Any = traitlets.Any()  # In ipywidgets 7, a ValueWidget has none.

    def __init__(self, names: Sequence[str], value: Sequence[str]) -> None:
        super().__init__([control(name, True, name in value) for name in names], value=tuple(value))
        for box in self.children:
            box.observe(self._read, "value")
        self.observe(self._write, "value")

    def _read(self, change: Any) -> None:
        name = change.owner.description
        others = [chosen for chosen in self.value if chosen != name]
        if change.new != (name in self.value):
            self.value = (*others, name) if change.new else tuple(others)

    def _write(self, _change: object) -> None:
        for box in self.children:
            box.value = box.description in self.value


def control(name: str, choices: Any, value: Any) -> widgets.Widget:
    """A menu for a list, a slider for (low, high[, step]), tick boxes for a bool or (names)."""
    layout = widgets.Layout(width="auto", margin="2px 16px 2px 2px")
    shared = {"description": name, "value": value, "style": LABELS, "layout": layout}
    if isinstance(choices, bool):
        return widgets.Checkbox(indent=False, **shared)
    if isinstance(choices, tuple) and isinstance(choices[0], str):
        return Ticks(choices, value)
    if isinstance(choices, tuple):
        layout.width = f"{len(name) * 0.6 + 16:.0f}em"
        whole = all(isinstance(number, int) for number in choices)
        limits = dict(zip(("min", "max", "step"), choices, strict=False))
        return (widgets.IntSlider if whole else widgets.FloatSlider)(**limits, **shared)
    return widgets.Dropdown(options=[(str(choice), choice) for choice in choices], **shared)


def controls_for(function: Callable[..., Any], knobs: Mapping[str, Any]) -> dict[str, Any]:
    """A control for each knob, which starts at the function's default."""
    parameters = inspect.signature(function).parameters
    return {name: control(name, knobs[name], parameters[name].default) for name in knobs}


def button(label: str, pressed: Callable[[], object], width: str = "auto") -> widgets.Button:
    made = widgets.Button(description=label, layout=widgets.Layout(width=width))
    made.on_click(lambda _button: pressed())
    return made


def arrows(slider: widgets.IntSlider, back: str, width: str = "auto") -> list[widgets.Button]:
    """Buttons for the step before and the next. The slider keeps them within its limits."""

    def move(step: int) -> None:
        slider.value += step

    return [button(back, lambda: move(-1), width), button("Next", lambda: move(1), width)]


def in_a_row(controls: Iterable[widgets.Widget]) -> widgets.HBox:
    return widgets.HBox(list(controls), layout=widgets.Layout(flex_flow="row wrap"))
