from material.qags import scored_qags
from nlgmetrics_lite.course.needs import MODELS

from . import CANDIDATE, REFERENCE, slide_to


def entailment():
    """By transformers' own pipeline. REFERENCE is typed in as the source."""
    from transformers import pipeline

    classify = pipeline("text-classification", MODELS["entailment"][0], top_k=None)
    found = classify({"text": REFERENCE, "text_pair": CANDIDATE})
    return next(each["score"] for each in found if each["label"] == "entailment")


def raise_the_threshold(live, lesson):
    slide_to(live, "threshold", 0.9)
    data = scored_qags("xsum")
    low = [s < 0.9 for s, rating in zip(data.faithfulness, data.ratings, strict=True) if not rating]
    return f"not faithful{low.count(True)}{low.count(False)}"


def read_the_next_summary(live, lesson):
    live.get_by_role("button", name="Next").click()
    return scored_qags("xsum").candidates[1]


SCORES = [lambda lesson: f"{entailment():.2f}"]
WIDGETS = [raise_the_threshold, read_the_next_summary]
