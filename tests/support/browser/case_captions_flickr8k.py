from pycocoevalcap.cider.cider import Cider


def find_the_best(live, lesson):
    live.get_by_label("order").select_option(label="best first")
    candidates, references = lesson("[candidates, references]")
    _, scores = Cider().compute_score(
        dict(enumerate(references)), {row: [text] for row, text in enumerate(candidates)}
    )
    return f"{scores.max():.3f}, for row {scores.argmax() + 1} of 5664"


WIDGETS = [find_the_best]
