"""The working of faithfulness."""

from ....scoring.faithfulness import Claim, Faithfulness
from ..html import BLUE, ORANGE, Html, grid, join, line, passage, tag, verdict

MOST_CLAIMS = 20  # That are drawn.
MARKS = {"entailment": ("✓ supported", BLUE), "contradiction": ("✗ contradicted", ORANGE)}


def _marked(claim: Claim) -> list[object]:
    """The verdict is the label with the highest probability."""
    found = claim.probabilities
    label = max(found, key=found.__getitem__)
    word, tint = MARKS.get(label, ("? not supported", ORANGE))
    evidence = [
        join(tag("b", f"[{place}] "), passage(text))
        for place, text in zip(claim.places, claim.evidence, strict=True)
    ]
    mark = tag("span", word, style=f"background-color:{tint};padding:0 0.3em")
    return [passage(claim.text), join(*evidence, gap=" "), mark, f"{found['entailment']:.2f}"]


def faithfulness_working(result: Faithfulness) -> Html:
    if result.missing == len(result.corpus):
        return line("With an empty source, there is no score.")
    total = verdict(result.name, result.score, "the mean", digits=2)
    if len(result.corpus) > 1:
        left_out = f", without {result.missing} whose source is empty" if result.missing else ""
        scope = f"Over {len(result.corpus) - result.missing} items{left_out}."
        return join(line(f"{scope} To see one, use show(result, item=0)."), total)
    [claims] = result.claims
    rows = map(_marked, claims[:MOST_CLAIMS])
    more = line(f"… and {len(claims) - MOST_CLAIMS} more") if len(claims) > MOST_CLAIMS else ""
    return join(grid(["claim", "its evidence", "verdict", "support"], rows, "llrr"), more, total)
