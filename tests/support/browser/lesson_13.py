from itertools import zip_longest

from .lesson_01 import BLEU
from .lesson_02 import CHRF
from .lesson_03 import METEOR
from .lesson_05 import ROUGE_W
from .lesson_06 import cider_d
from .lesson_08 import BERTSCORE
from .lesson_16 import entailment


def every_score(lesson):
    """In two columns. ROUGE-we's vectors leave "a" for "the" unpunished. The judge is not asked."""
    left = [BLEU, CHRF, METEOR, 6 / 7, 4 / 6, 6 / 7, ROUGE_W]
    su4 = (14 + 6) / (20 + 7)  # Of 20 pairs and 7 words, "a" spoils 6 and 1.
    right = [su4, cider_d(), 1, 1, BERTSCORE, None, entailment()]
    return [f"{s:.2f}" for pair in zip_longest(left, right) for s in pair if s is not None]


SCORES = [every_score]
