from collections import Counter
from itertools import pairwise

import numpy as np
from scipy.stats import binom, binomtest


def from_counts(votes):
    return sum(n * (n - 1) for n in Counter(votes).values()) / (len(votes) * (len(votes) - 1))


def by_matrix(tie=0, each_cycle=3):
    """A cycle is a path of three wins that ends where it began."""

    def count_cycles(games):
        names = sorted({name for game in games for name in game[:2]})
        beats = np.zeros((len(names), len(names)), dtype=int)
        for first, second, win in games:
            i, j = names.index(first), names.index(second)
            beats[i, j], beats[j, i] = (tie, 0) if win == 0.5 else (win, 1 - win)
        met = beats + beats.T
        return np.trace(beats @ beats @ beats) // each_cycle, np.trace(met @ met @ met) // 6

    return count_cycles


def by_signs(flip=True):
    def split_by_length(rows):
        return [
            [
                1 - judge if flip and crowd < 0.5 else judge
                for judge, crowd, a, b in rows
                if side * (crowd - 0.5) * (a - b) > 0
            ]
            for side in (1, -1)
        ]

    return split_by_length


def favour(crowd_counts=1):
    return lambda rows, model: [
        abs(side - judge) - crowd_counts * abs(side - crowd)
        for *names, judge, crowd in rows
        for side in (0, 1)
        if names[side] == model
    ]


WRONG = {
    "judge with crowd": [
        lambda verdict, votes: float(verdict == Counter(votes).most_common()[0][0])
    ],
    "crowd with itself": [lambda votes: np.mean([a == b for a, b in pairwise(votes)])],
    "same place twice": [lambda forward, backward: (forward.count(1), backward.count(1))],
    "sign test of places": [
        lambda a, b: min(1, 2 * binom.cdf(b, a + b, 0.5)),
        lambda a, b: binomtest(a, a + b).pvalue,  # An error for (0, 0).
    ],
    "split by length": [by_signs(flip=False)],
    "favours for a model": [
        favour(crowd_counts=0),
        lambda rows, model: [
            j - c if model in a else c - j for a, b, j, c in rows if model in a + b
        ],
    ],
    "count cycles": [by_matrix(tie=1), by_matrix(each_cycle=1)],
}

RIGHT = {
    "judge with crowd": [lambda verdict, votes: np.mean(np.array(votes) == verdict)],
    "crowd with itself": [from_counts],
    "sign test of places": [lambda a, b: binomtest(a, a + b).pvalue if a + b else 1],
    "split by length": [by_signs()],
    "favours for a model": [favour()],
    "count cycles": [by_matrix()],
}

HARMLESS = {  # Rows with equal values are left out before these lines.
    "split by length": [
        "result = judge if crowd >= 0.5 else 1 - judge",
        "if (crowd >= 0.5) == (first_length > second_length):",
        "if (crowd > 0.5) == (first_length >= second_length):",
    ]
}
