"""The working behind any result: its metric's view, or else the texts and the score."""

from pkgutil import resolve_name

from ....scoring.result import Result
from ..html import Html, grid, join, line, passage, verdict

VIEWS = {  # For each class of result, the file here and the function that draws it.
    "Answers": "edits_and_answers:answers_working",
    "BertScore": "bertscore:bertscore_working",
    "Bleu": "bleu:bleu_working",
    "Chrf": "chrf:chrf_working",
    "Cider": "cider:cider_working",
    "Faithfulness": "faithfulness:faithfulness_working",
    "Judgement": "judge:judge_working",
    "Meteor": "meteor:meteor_working",
    "Perplexity": "perplexity:perplexity_working",
    "Preferences": "pairs:pairs_working",
    "Rouge": "rouge:rouge_working",
    "RougeWe": "bertscore:rouge_we_working",
    "Spice": "spice:spice_working",
    "Ter": "edits_and_answers:error_rate_working",
    "Wer": "edits_and_answers:error_rate_working",
}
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
    kind = type(result)
    place = VIEWS.get(kind.__name__) if kind.__module__.startswith("nlgmetrics_lite.") else None
    view = resolve_name(f"{__name__}.{place}") if place else _texts_and_score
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
