"""A browser for the recorded replies of BASSE's judges. Its snapshot holds none of their text."""

from functools import cache

from ...scoring.judge.verdict import parse_verdict
from ..datasets import basse
from ..display.html import Html, grid, join, line, tag
from .live import Live, control, in_a_row, not_stored


def _whole(text: str) -> Html:
    """Never cut short, since a reply's verdict is at its end."""
    return tag("div", text.strip(), style="white-space:pre-wrap")


def _verdict(reply: str) -> str:
    try:
        return str(parse_verdict(reply))
    except ValueError:
        return "none"


def browse_replies() -> Live:
    """One summary, what a judge wrote about it, and the ratings that people gave it."""
    load, rows_of = cache(basse.load_basse), cache(basse.judge_rows)
    language = control("language", list(basse.LANGUAGES), "es")
    judge = control("judge", list(basse.JUDGES), "gpt-4o")
    criterion = control("criterion", list(basse.CRITERIA), "Coherence")
    system = control("system", list(basse.SYSTEMS), basse.SYSTEMS[0])
    article = control("article", (1, len(load("es").sources)), 1)

    def draw() -> Html:
        data, i = load(language.value), article.value - 1
        rows = rows_of(language.value, judge.value, criterion.value)
        row = [row for row in rows if row["model"] == system.value][i]
        ratings = data.ratings[system.value][i][criterion.value]
        numbers = [
            "People: " + ", ".join(f"{rating:g}" for rating in ratings),
            f"The verdict in the reply: {_verdict(row['feedback'])}",
            f"Recorded by the study: {row['score'] or 'nothing'}",
        ]
        texts = [
            ["reply", _whole(row["feedback"])],
            ["summary", _whole(data.systems[system.value][i])],
            ["article", tag("details", tag("summary", "Show it"), _whole(data.sources[i]))],
        ]
        return join(line(tag("b", ". ".join(numbers), ".")), grid([], texts))

    knobs = [language, judge, criterion, system, article]
    still = not_stored("read the judges' replies")
    return Live([in_a_row(knobs)], knobs, draw, lambda: still, max_height="360px")
