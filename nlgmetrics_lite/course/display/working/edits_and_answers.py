"""The working of WER, TER, exact match and token F1."""

from collections import Counter

from ....formulas.edit_distance import Edit, edit_distance, edits
from ....formulas.ngrams import ngrams
from ....scoring.answers import Answers, compared
from ....scoring.edit_distance import Ter, Wer
from ....scoring.fast.ter import search
from ..html import BLUE, CLEAR, ORANGE, Html, chip, grid, join, line, matched, tag, verdict

MOST_ALIGNED = 200  # Tokens in a text whose edits are drawn.
LETTERS = {"match": "", "substitution": "S", "deletion": "D", "insertion": "I"}


def draw_edits(steps: list[Edit]) -> Html:
    """A column for each step: the reference's word, the candidate's, and the edit's letter."""

    def column(*cells: object, tint: str = CLEAR) -> Html:
        style = (
            "display:inline-block;text-align:center;white-space:pre;padding:0 0.3em;margin:0.1em"
        )
        rows = [tag("div", cell, style="min-height:1.5em") for cell in cells]
        return tag("div", *rows, style=f"{style};vertical-align:top;background-color:{tint}")

    columns = [column(tag("b", "reference"), tag("b", "candidate"), tag("b", "edit"))]
    for kind, *pair in steps:
        words = [(word or "·")[:30] for word in pair]
        tint = BLUE if kind == "match" else ORANGE
        columns.append(column(*words, tag("b", LETTERS[kind]), tint=tint))
    return line(*columns)


def error_rate_working(result: Wer | Ter) -> Html:
    fraction = f"{result.edits} / {round(result.reference_length, 2):g}"
    ending = verdict(result.name, result.score, fraction)
    if not result.reference_length:
        rule = "Any edit gives 1" if isinstance(result, Ter) else "The score is the number of edits"
        return join(line(f"There is no reference text to divide by. {rule}."), ending)
    if len(result.corpus) > 1:
        return join(line("All the items' edits. To see one, use show(result, item=0)."), ending)
    candidate, *references = map(result.tokens, result.corpus.texts())
    if max(map(len, [candidate, *references])) > MOST_ALIGNED:
        return join(line("The texts are too long to draw."), ending)

    moves = []
    if isinstance(result, Ter):
        searches = [search(candidate, r, narrow=bool(result.preset)) for r in references]
        costs = [len(made) + left for made, left in searches]
        best = costs.index(min(costs))
        for move in searches[best][0]:
            block = " ".join(move.words[move.to : move.to + move.length])
            moves.append(line("Shift ", chip(block, "match"), f" to place {move.to + 1}: 1 edit."))
            candidate = list(move.words)
    else:
        rates = [edit_distance(r, candidate) / max(1, len(r)) for r in references]
        best = rates.index(min(rates))
    steps = edits(references[best], candidate)
    counts = Counter(step.kind for step in steps)
    said = [f"{kind}s ({letter}): {counts[kind]}" for kind, letter in LETTERS.items() if letter]
    which = f" Reference {best + 1} is the closest." if len(references) > 1 else ""
    return join(*moves, draw_edits(steps), line(", ".join(said), ".", which), ending)


def answers_working(result: Answers) -> Html:
    if len(result.corpus) > 1:
        advice = f"The mean of {len(result.corpus)} items. To see one, use show(result, item=0)."
        return join(line(advice), verdict(result.name, result.score))
    best = int(result.statistics[0, 0])
    candidate, reference = next(compared(result.label, result.corpus, result.preset))[best]
    ours, theirs = ngrams(candidate, 1), ngrams(reference, 1)
    hits = (Counter(ours) & Counter(theirs)).total()
    rows = [
        ["candidate, normalised", matched(ours, Counter(theirs))],
        [f"reference {best + 1}, normalised", matched(theirs, Counter(ours))],
    ]
    shares = f"P = {hits}/{len(ours)}, R = {hits}/{len(theirs)}." if ours and theirs else ""
    exact = "an exact match" if ours == theirs else "not an exact match"
    said = line(f"This is {exact}. ", shares)
    return join(grid([], rows), said, verdict(result.name, result.score))
