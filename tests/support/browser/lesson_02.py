from sacrebleu import sentence_chrf

from . import CANDIDATE, REFERENCE

CHRF = sentence_chrf(CANDIDATE, [REFERENCE]).score / 100
SCORES = [CHRF]
