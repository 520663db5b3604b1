"""The working of judging in pairs."""

from ....formulas import pairs as formulas
from ....models.reply import Reply
from ....scoring.judge.pairs import Preferences
from ..html import Html, grid, join, line, note, passage, tag, verdict

MOST_ROWS = 10  # Of a result with several pairs.


def _said(reply: Reply, letter: str | None) -> str:
    if letter and reply.probabilities and any(reply.probabilities):
        return f"{letter}, with P(A) = {formulas.chance(*reply.probabilities):.2f}"
    return letter or "no valid verdict"


def pairs_working(result: Preferences) -> Html:
    rows = []
    for i, score in enumerate(result.per_item[:MOST_ROWS]):
        answers = map(passage, (result.corpus.candidates[i], result.second[i]))
        said = map(_said, result.replies[i], result.verdicts[i])
        rows.append([*answers, *said, "none" if result.reasons[i] else f"{score:.2f}"])
    header = ["first", "second", "verdict, first as A", "verdict, first as B", "score"]
    parts = [grid(header, rows, "llllr")]
    size = len(result.corpus)
    if size == 1:
        for letter, reply in zip("AB", result.replies[0], strict=True):
            if reply.text:
                whole = tag("span", reply.text, dir="auto")  # Its verdict is at its end.
                parts.append(line(tag("b", f"The reply, with the first as {letter}: "), whole))
    elif size > MOST_ROWS:
        parts.append(
            line(f"… and {size - MOST_ROWS:,} more. To see one, use show(result, item=0).")
        )
    if result.missing == size:
        return join(*parts, note(f"There is no score. {result.reasons[0]}"))
    scored = size - result.missing
    counted = f"Pairs with both verdicts: {scored} of {size}. "
    parts.append(line(counted, f"The orders disagree on {result.disagreement:.0%} of them."))
    return join(*parts, verdict(result.name, result.score, digits=2))
