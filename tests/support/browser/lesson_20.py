import jiwer

from . import CANDIDATE, REFERENCE

# Without articles, both texts are "old cat sat on mat", so token F1 is 1.
SCORES = [jiwer.wer(REFERENCE, CANDIDATE), 1.0]
