"""Lesson 16, faithfulness: its examples and pictures."""

import re
from collections.abc import Iterator

from nlgmetrics_lite.course import Example, sentences
from nlgmetrics_lite.course.display.html import Html, chip, chips, grid, join, line, passage, tag
from nlgmetrics_lite.formulas.faithfulness import pick_evidence, premise, word_set

MOST_SENTENCES = 7  # In the stepper, so that its table fits a slide.

STORM_REPORT = (
    "A storm hit the island on Monday. The wind blew down forty trees. One tree fell on the school. "
    "Nobody was hurt. The bridge was closed for two days. The ferry ran as usual."
)
EXAMPLES = {
    name: Example(summary, [], remark, source=STORM_REPORT)
    for name, summary, remark in [
        (
            "three verdicts",
            "The bridge was shut for two days. Three children were hurt. The school will get a new roof.",
            "Repair the second claim. Then add a sentence to the source that supports the third.",
        ),
        (
            "two sentences in one",
            "A tree fell on the school, but nobody was hurt.",
            "Change the evidence to 1, and then to “each”.",
        ),
        (
            "the right words",
            "The ferry was closed for two days.",
            "Every word is in the source, but the claim is false.",
        ),
        (
            "other words",
            "There were no injuries.",
            "This is true. Was the right evidence picked? Try “each”.",
        ),
    ]
}


def picking_evidence(claim: str, source: str, most: int = 3) -> Iterator[tuple[str, Html]]:
    found, wanted = sentences(source), list(dict.fromkeys(re.findall(r"\w+", claim.lower())))
    if not found or not wanted:
        raise ValueError("Type some words in each box.")
    if len(found) > MOST_SENTENCES:
        raise ValueError(f"The picture has room for {MOST_SENTENCES} sentences. Try fewer.")

    def picture(picked: list[int], counted: bool) -> Html:
        missing = set(wanted) - word_set(premise(found, picked))
        rows: list[list[object]] = []
        for place, sentence in enumerate(found):
            new = [word for word in wanted if word in missing and word in word_set(sentence)]
            gain = join(tag("b", len(new)), " ", ", ".join(new)) if counted else ""
            state = chip("✓ picked", "match") if place in picked else gain
            rows.append([f"[{place}]", passage(sentence), state])
        marked = [chip(word, "miss" if word in missing else "match") for word in wanted]
        return join(line("The claim's words: ", chips(marked)), grid([], rows))

    picked: list[int] = []
    yield "At the start, every word of the claim is missing.", picture(picked, False)
    for size in range(1, most + 1):
        yield "Count the missing words that each sentence has: its gain.", picture(picked, True)
        before, picked = picked, pick_evidence(claim, found, size)
        if picked == before:
            break
        [new] = set(picked) - set(before)
        said = f"Pick [{new}], the first with the highest gain. Underlined words are now covered."
        yield said, picture(picked, False)
    why = "That is the limit" if len(picked) == most else "No sentence adds a word"
    yield f"{why}, so stop. The evidence is “{premise(found, picked)}”", picture(picked, False)
