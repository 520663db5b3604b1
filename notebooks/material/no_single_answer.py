"""Lesson 19, perplexity and diversity: its examples and pictures."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from nlgmetrics_lite.course import COLOURS, Example, Picture, picture, surprise_bar
from nlgmetrics_lite.course.display.html import BLUE, CLEAR, Html, chips, join, line, tight
from nlgmetrics_lite.formulas.perplexity import bigrams, perplexity, surprises, train

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_WORDS = 9  # In the stepper, so that its tables fit a slide.

VILLAGE = [
    "the old man walks to the harbour .",
    "the girl walks to the market .",
    "the girl sells fish at the market .",
    "the baker sells bread in the morning .",
    "a boy buys bread at the market .",
    "a woman buys fish at the harbour .",
    "the ferry leaves in the morning .",
    "the last ferry leaves at night .",
    "a small boat waits in the harbour .",
    "the old dog sleeps in a boat .",
    "a cat sleeps on the bridge .",
    "the cat eats fish at night .",
    "a boy runs to the bridge .",
    "the old woman waits on the bridge .",
    "the dog runs after a small cat .",
    "rain falls on the village at night .",
    "snow falls in the morning .",
    "she sings to the old man .",
    "he eats bread on the ferry .",
    "we wait for the last boat .",
]
EXAMPLES = {
    name: Example(text, [], remark)
    for name, text, remark in [
        ("ordinary", "I would like a cup of tea.", "Change “tea” to “coffee”, then to “sand”."),
        ("bad grammar", "I would likes a cups of tea.", "The tall bars show the mistakes."),
        ("a rare name", "I met Oluwaseun in Ljubljana.", "A rare word is cut into many tokens."),
        ("repeats", "Blue soup sings. Blue soup sings. Blue soup sings.", "Add one more copy."),
        ("another language", "Quiero una taza de té.", "This is good Spanish."),
    ]
}


def show_trade(title: str, points: Mapping[str, Sequence[float]], *, x: str, y: str) -> Picture:
    """A line through labelled (x, y) points. Each step up the y axis doubles the value."""

    def draw(axes: "Axes") -> None:
        axes.plot(*zip(*points.values(), strict=True), "o-", color=COLOURS[0])
        for label, (across, up) in points.items():
            axes.annotate(label, (across, up), (-4, 7), textcoords="offset points", ha="right")
        axes.set_yscale("log", base=2)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set(xlabel=x, ylabel=y, xmargin=0.14, ymargin=0.16)
        axes.grid(alpha=0.25)

    return picture(title, draw, height=3.6)


def predicting(text: str, training: str) -> Iterator[tuple[str, Html]]:
    tokens, texts = text.split(), [each.split() for each in training.split("/")]
    known = sorted(set(chain(*texts)))
    if not 1 <= len(tokens) <= MOST_WORDS:
        raise ValueError(f"Type a text of 1 to {MOST_WORDS} tokens, with spaces between them.")
    if len(known) > MOST_WORDS:
        raise ValueError(f"Use at most {MOST_WORDS} different tokens in the training texts.")
    if unknown := [token for token in tokens if token not in known]:
        raise ValueError(f"Type only tokens from the training texts. “{unknown[0]}” is not there.")
    model = train(texts, k=1)
    bits = surprises(tokens, model)

    def so_far(size: int) -> Html:
        return line("Surprises so far: ", chips(list(map(surprise_bar, tokens[:size], bits))))

    for i, (previous, token) in enumerate(bigrams(tokens)):
        row, p = model[previous], model[previous][token]
        for shown in (None, token):
            cells = [(f"{row[each]:.2f}", BLUE if each == shown else CLEAR) for each in known]
            said = f"After “{previous}”, the model gives these probabilities. Which is highest?"
            if shown:
                said = f"The text has “{token}”, with p = {p:.2f}. That is {bits[i]:.2f} bits."
            yield said, join(tight(["p"], known, [cells]), so_far(i + bool(shown)))
    mean = f"{sum(bits):.2f} / {len(bits)} = {sum(bits) / len(bits):.2f} bits"
    said = (
        f"The mean surprise is {mean}. 2 to that power is the perplexity, {perplexity(bits):.2f}."
    )
    yield said, so_far(len(bits))
