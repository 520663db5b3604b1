"""The working of ROUGE-we and BERTScore."""

from ....formulas.ngrams import ngrams
from ....scoring.bertscore import CORNER_TOKENS, BertScore, Corner
from ....scoring.fast.vectors import soft_matches
from ....scoring.rouge_we import RougeWe
from ....text.tokenizers import space_out, treebank_words
from ..html import Html, chip, chips, f_verdict, grid, join, line, mean_f, tag, tight, verdict


def heat_map(corner: Corner) -> Html:
    rows, columns, low = corner.rows, corner.columns, min(corner.lowest, 0.5)

    def cell(i: int, j: int) -> tuple[object, str]:
        value = corner.cosines[i, j]
        text: object = f"{value:.2f}"
        text = tag("u", text) if i == corner.best_in_column[j] else text
        text = tag("b", text) if j == corner.best_in_row[i] else text
        return text, f"rgba(30,136,229,{0.6 * ((value - low) / (1 - low)) ** 2:.1f})"

    body = [[cell(i, j) for j in range(len(columns))] for i in range(len(rows))]
    cut = f" The first {CORNER_TOKENS} tokens are drawn." if corner.cut else ""
    key = line(
        tag("b", "Bold"), ": the best in its row. ", tag("u", "Underlined"), ": in its column.", cut
    )
    return Html(join(tight(rows, columns, body), key).markup, "<a heat map of cosines>")


def bertscore_working(result: BertScore) -> Html:
    if len(result.corpus) > 1:
        return mean_f(result)
    [corner], [references] = result.corners, result.corpus.references
    shares = f"P = {result.precision:.3f} (rows), R = {result.recall:.3f} (columns), F1"
    notes = []
    if result.idf:
        notes.append("weighted by idf")
    if result.baseline:
        notes.append("rescaled")
    if len(references) > 1:
        drawn = f", of which number {corner.reference + 1} is drawn" if corner else ""
        notes.append(f"each the best of the references{drawn}")
    return join(
        heat_map(corner) if corner and corner.cosines.size else "",
        verdict(shares, result.score, digits=3),
        line(f"Scores are {'; '.join(notes)}.") if notes else "",
    )


def rouge_we_working(result: RougeWe) -> Html:
    if len(result.corpus) > 1:
        return mean_f(result)
    [texts] = result.corpus.items(space_out if result.cut else str)
    ours, *references = (ngrams(treebank_words(text), result.n) for text in texts)
    rows = []
    for theirs in references:
        pairs = soft_matches(ours, theirs, result.vectors, result.threshold)
        near = {i: f" ≈ {' '.join(theirs[j])}" for i, j in pairs.items() if ours[i] != theirs[j]}
        marked = [
            chip(" ".join(gram) + near.get(i, ""), "match" if i in pairs else "miss")
            for i, gram in enumerate(ours)
        ]
        rows.append([f"{len(pairs)} of the reference's {len(theirs)}", chips(marked)])
    return join(
        grid([], rows), f_verdict(result.name, result.score, result.precision, result.recall)
    )
