"""The working behind any result: its lesson's view, or else the texts and the score."""

from ..scoring.result import Result
from . import lessons
from .display.html import Html, grid, join, line, passage, verdict

MOST_REFERENCES = 10  # That are drawn.


def show(result: Result, item: int | None = None) -> Html:
    """The working behind a score, for a notebook to draw. `item` picks one item of a corpus."""
    if callable(result):
        raise TypeError("show() takes what a metric returns. Call the metric on some texts first.")
    if not isinstance(result, Result):
        raise TypeError(
            "show() takes what a metric returns, as in show(bleu(candidate, reference)), not a "
            f"{type(result).__name__}. If the metric is your own, put @nlg.metric above it."
        )
    if item is not None:
        result = result.item(item)
    view = lessons.gathered("VIEWS").get(type(result), _texts_and_score)
    return Html(view(result).markup, repr(result))


def _texts_and_score(result: Result) -> Html:
    corpus = result.corpus
    if len(corpus) > 1:
        advice = f"Over {len(corpus)} items. To see one, use show(result, item=0)."
        return join(line(advice), verdict(result.name, result.score))
    rows = [["source", passage(text)] for text in corpus.sources or ()]
    rows.append(["candidate", passage(corpus.candidates[0])])
    rows += [["reference", passage(text)] for text in corpus.references[0][:MOST_REFERENCES]]
    return join(grid([], rows), verdict(result.name, result.score))
