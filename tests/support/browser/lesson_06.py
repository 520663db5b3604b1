from pycocoevalcap.cider.cider_scorer import CiderScorer, cook_refs

from material.shared import CAPTIONS

from . import CANDIDATE, REFERENCE


def cider_d():
    """pycocoevalcap's scorer, with the document frequencies of the lesson's captions."""
    scorer = CiderScorer()
    for captions in CAPTIONS.values():
        scorer += (CANDIDATE, captions)
    scorer.compute_doc_freq()
    scorer.crefs[0] = cook_refs([REFERENCE])
    return scorer.compute_cider()[0]


SCORES = [cider_d()]
