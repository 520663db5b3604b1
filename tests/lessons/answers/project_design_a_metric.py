from itertools import combinations
from statistics import mean

import numpy as np


def by_signs(rows):
    scores, ratings, lengths = (np.sign(np.subtract.outer(x, x)) for x in np.array(rows).T)
    compared = (scores * ratings)[(lengths == 0) & (ratings != 0)]
    return (1 + compared.mean()) / 2 if compared.size else 0.5


def keeps_equal_ratings(rows):
    signs = [
        np.sign((a[0] - b[0]) * (a[1] - b[1])) for a, b in combinations(rows, 2) if a[2] == b[2]
    ]
    return (1 + mean(signs)) / 2 if signs else 0.5


def mean_of_lengths(rows):
    return mean(by_signs([row for row in rows if row[2] == n]) for n in {row[2] for row in rows})


WRONG = {
    "accuracy at equal length": [keeps_equal_ratings, mean_of_lengths],
    "times fooled": [
        lambda rows: (sum(a != b and y >= x for a, b, x, y in rows), len(rows)),
        lambda rows: (sum(y > x for *_, x, y in rows), sum(x != y for *_, x, y in rows)),
    ],
}

RIGHT = {"accuracy at equal length": [by_signs]}

HARMLESS = {  # Equal values never reach this line.
    "accuracy at equal length": [
        "results.append((score >= score_2) == (rating > rating_2))",
        "results.append((score > score_2) == (rating >= rating_2))",
    ]
}
