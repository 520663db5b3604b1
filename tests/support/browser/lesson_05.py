ROUGE_W = (5**1.2 + 1) ** (1 / 1.2) / 7  # A run of 5 words, and a run of 1.
SCORES = [ROUGE_W]
