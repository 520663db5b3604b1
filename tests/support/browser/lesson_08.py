from bert_score import score

from nlgmetrics_lite.course.needs import MODELS

from . import CANDIDATE, REFERENCE

BERTSCORE = score([CANDIDATE], [REFERENCE], MODELS["distilbert"][0], 5)[2].item()
SCORES = [lambda lesson: f"{BERTSCORE:.3f}"]
