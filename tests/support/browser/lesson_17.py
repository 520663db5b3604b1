import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from material.learned import TRAINING

from . import CANDIDATE, REFERENCE, slide_to


def row(candidate, reference):
    found = RougeScorer(["rouge1", "rouge2"]).score(reference, candidate)
    return [1, found["rouge1"].recall, found["rouge1"].precision, found["rouge2"].fmeasure]


def predicted(lesson):
    """rouge-score's features, and NumPy's least squares."""
    rows = [row(c, reference) for reference, rated in TRAINING.items() for c in rated]
    ratings = [rating for rated in TRAINING.values() for rating in rated.values()]
    return f"{np.linalg.lstsq(rows, ratings, rcond=None)[0] @ row(CANDIDATE, REFERENCE):.2f}"


def best_line(live, lesson):
    slide_to(live, "intercept", 1.5)
    slide_to(live, "slope", 3)
    return "loss = 0.50"  # The errors are 0.5, -1 and 0.5.


SCORES = [predicted]
WIDGETS = [best_line]
