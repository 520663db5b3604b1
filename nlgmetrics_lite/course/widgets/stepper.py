"""A picture of an algorithm that the learner moves one step at a time."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import ipywidgets as widgets

from ..display.html import GREY, Html, join, line, note, tag
from .live import LABELS, Live, arrows, controls_for, explained, in_a_row

Step = tuple[object, object]  # A sentence that says what happens, and the picture after it.

MOST_STEPS = 200
MOST_CHARACTERS = 300  # In each box.
MILLISECONDS = 1500  # For each step, while it plays.
CAPTION = "min-height:3em;margin:0.2em 0"  # Two lines, so that the picture below stays in place.
LIST = "max-height:6em;overflow:auto;margin:0"


class Stepper(Live):
    def __init__(
        self, steps: Callable[..., Iterable[Step]], still: int, given: dict[str, Any]
    ) -> None:
        self.steps, self.still = steps, still
        self.boxes = {name: _box(name, v) for name, v in given.items() if isinstance(v, str)}
        self.knobs = controls_for(steps, {k: v for k, v in given.items() if k not in self.boxes})
        self._made: tuple[dict[str, Any], list[Step]] | None = None

        self.slider = widgets.IntSlider(1, 1, 1, description="step", style=LABELS)
        self.slider.add_class("nlg-step").layout.width = "18em"
        play = widgets.Play(1, min=1, max=1, interval=MILLISECONDS, show_repeat=False)
        widgets.link((self.slider, "max"), (play, "max"))
        widgets.link((self.slider, "value"), (play, "value"))
        moving = [*arrows(self.slider, "Back", width="5em"), play, self.slider]
        inputs = [*self.boxes.values(), *self.knobs.values()]
        super().__init__(
            [*self.boxes.values(), in_a_row([*moving, *self.knobs.values()])],
            [*inputs, self.slider],
            self._draw,
            self._snapshot,
        )
        self.add_class("nlg-stepper")

    def _all(self) -> list[Step]:
        """Made again only when a text or a setting has changed."""
        values = {name: widget.value for name, widget in (self.boxes | self.knobs).items()}
        if self._made is None or self._made[0] != values:
            if any(len(box.value) > MOST_CHARACTERS for box in self.boxes.values()):
                raise ValueError(f"A box takes {MOST_CHARACTERS} characters. Try a shorter text.")
            found = list(islice(self.steps(**values), MOST_STEPS + 1))
            if len(found) > MOST_STEPS:
                raise ValueError(f"That would take over {MOST_STEPS} steps. Try shorter texts.")
            if not found:
                raise ValueError("There is nothing to step through. Type some more words.")
            self._made = values, found
            self.slider.max = len(found)
        return self._made[1]

    def _picture(self, number: int) -> Html:
        every = self._all()
        said, picture = every[number - 1]
        caption = tag("div", tag("b", f"Step {number} of {len(every)}. "), said, style=CAPTION)
        return join(caption, picture)

    def _draw(self) -> Html:
        self._all()  # First, since it may move the slider.
        return self._picture(self.slider.value)

    def _snapshot(self) -> Html:
        def one_step() -> Html:
            every = self._all()
            listed = tag("ol", *(tag("li", said) for said, _ in every), style=LIST)
            number = min(self.still, len(every)) if self.still else len(every)
            folded = tag("details", tag("summary", "Every step, in words"), listed)
            return join(self._picture(number), folded)

        texts = [line(tag("b", name), " ", box.value) for name, box in self.boxes.items()]
        invitation = "This is a still picture of one step. Run the notebook to move through them."
        return join(note(tag("i", invitation), *texts, tint=GREY), explained(one_step))


def _box(name: str, text: str) -> widgets.Text:
    box = widgets.Text(text, description=name.replace("_", " "))
    box.layout.width, box.style.description_width = "auto", "6em"
    return box.add_class(f"nlg-{name}")


def stepper(steps: Callable[..., Iterable[Step]], *, still: int = 0, **inputs: Any) -> Stepper:
    """Back, Next, play and a slider, above one step of an algorithm.

    `steps` yields (a sentence, a picture) for each step. A picture is text, or what `table` and the
    `show_` functions give. Each keyword is an argument of `steps`: a string gets a box to type in,
    and anything else a control, as in `playground`. A notebook that is not running shows step number
    `still`, or the last.
    """
    return Stepper(steps, still, inputs)
