METEOR = (3 + 2 * 0.25) / (3 + 3 * 0.25) * (1 - 0.6 * (2 / 6) ** 0.2)  # 2 chunks of 6 matches.
SCORES = [METEOR]
