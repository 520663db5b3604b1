from sacrebleu import sentence_bleu

from . import CANDIDATE, REFERENCE

BLEU = sentence_bleu(CANDIDATE, [REFERENCE]).score / 100
SCORES = [BLEU]
