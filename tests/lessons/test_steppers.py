"""The stepper, and each lesson's, built by the lesson's own line of code, without a browser."""

import re
from html import unescape

import pytest

from nlgmetrics_lite.course import stepper, table
from notebooks import NOTEBOOKS, cells, definitions

CALLS = {
    f"{name}:{cell.execution_count}": (notebook, cell.source)
    for name, notebook in NOTEBOOKS.items()
    for cell in cells(notebook, "code")
    if cell.source.startswith("stepper(")
}
ODD_TEXTS = ["", ".", "a", "שלום עולם", "你好", "\ud800 a", "a " * 140, "<script>x</script> $x$"]


def shown(live):
    return unescape(re.sub("<[^>]*>", "", live.view.value))


def counting(text, start=1):
    for number, word in enumerate(text.split(), start):
        yield f"Word {number} is {word}.", table({word: number})


def test_it_moves_and_follows_the_text():
    live = stepper(counting, text="a b <c>", start=(1, 9), still=2)
    back, forward, play, *_ = live.children[1].children
    assert shown(live) == "Step 1 of 3. Word 1 is a.a1"
    for button in (back, forward, forward, forward, back):
        button.click()
    assert shown(live).startswith("Step 2 of 3. Word 2 is b.")
    play.value = 3
    assert "Word 3 is <c>." in shown(live)
    assert "<c>" not in live.view.value
    assert "Step 2 of 3" in live.snapshot().markup
    live.boxes["text"].value, live.knobs["start"].value = "x y", 5
    assert shown(live).startswith("Step 2 of 2. Word 6 is y.")
    live.boxes["text"].value = ""
    assert "nothing to step through" in shown(live)


@pytest.mark.parametrize(("running", "call"), CALLS.values(), ids=CALLS)
def test_each_step_draws_and_odd_text_gives_a_step_or_a_short_message(running, call):
    live = eval(call, definitions(running))
    assert live.slider.max > 2
    for number in range(1, live.slider.max + 1):
        live.slider.value = number
        assert shown(live).startswith(f"Step {number} of")
    for box in live.boxes.values():
        usual = box.value
        for text in ODD_TEXTS:
            box.value = text
            live.slider.value = live.slider.max
            live.redraw()  # Unlike a keystroke, this lets an exception through.
            assert re.search(r"^Step \d|Type|Try|at most|takes", shown(live)), box.value
            assert "<script" not in live.view.value
            live.view.value.encode("utf-8")
        box.value = usual
