from itertools import combinations, pairwise

import numpy as np


def descent(gradient=lambda x, e: x.T @ e / len(e), start=0.0, most=1000):
    def my_fit(rows, ratings, rate, repeats):
        x, weights = np.array(rows), np.full(len(rows[0]), start)
        for _ in range(min(repeats, most)):
            weights = weights - rate * gradient(x, x @ weights - ratings)
        return weights.tolist()

    return my_fit


def within(agrees, pairs=lambda n: combinations(range(n), 2), keeps_ties=False):
    def accuracy(scores, ratings, items):
        chosen = [(i, j) for i, j in pairs(len(items)) if items[i] == items[j]]
        chosen = [(i, j) for i, j in chosen if ratings[i] != ratings[j] or keeps_ties]
        return np.mean([agrees(scores[i] - scores[j], ratings[i] - ratings[j]) for i, j in chosen])

    return accuracy


def credit(a, b):
    return (1 + np.sign(a * b)) / 2


WRONG = {
    "one gradient step": [2, -1],
    "leaked share": [
        lambda training, test: len(set(training) & set(test)) / len(test),
        lambda training, test: sum(map(training.count, test)) / len(test),
    ],
    "accuracy within items": [
        within(lambda a, b: a * b > 0),
        within(lambda a, b: a * b >= 0),
        within(lambda a, b: (a > 0) == (b > 0)),
        within(credit, lambda n: [*pairwise(range(n)), (0, 0)], keeps_ties=True),
        within(credit, keeps_ties=True),
    ],
    "write gradient descent": [
        descent(lambda x, e: 2 * x.T @ e / len(e)),
        descent(lambda x, e: x.mean(axis=0) * e.mean()),
        descent(start=1.0),
        descent(most=1),
    ],
}

RIGHT = {
    "leaked share": [lambda training, test: np.isin(test, training).mean()],
    "accuracy within items": [within(credit)],
    "write gradient descent": [descent()],
}
