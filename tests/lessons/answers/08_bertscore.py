from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist


def best_assignment(S):
    S = np.array(S)
    return S[linear_sum_assignment(S, maximize=True)].sum() / len(S)


def masked(S, taken=-np.inf):
    S, total = np.array(S), 0
    for _ in range(min(S.shape)):
        i, j = divmod(S.argmax(), S.shape[1])
        total += S[i, j]
        S[i, :] = S[:, j] = taken
    return total / len(S)


def cosines(c, r):
    return 1 - cdist(c, r, "cosine")


def whole(c, r, cw, rw, b, matrix=cosines, best=np.max, average=np.dot, stretch=True):
    S = matrix(c, r)
    P, R = average(best(S, axis=1), cw) / sum(cw), average(best(S, axis=0), rw) / sum(rw)
    scores = np.array([P, R, 2 * P * R / (P + R) if P + R else 0])
    return (scores - b) / (1 - b) if stretch else scores - b


def without_weightless_tokens(c, r, cw, rw, b):
    cw, rw = np.array(cw), np.array(rw)
    return whole(c[cw > 0], r[rw > 0], cw[cw > 0], rw[rw > 0], b)


def unweighted(values, weights):
    return np.mean(values) * sum(weights)


STAGES = {
    "write bertscore": [
        ("the cosine and F1", partial(whole, matrix=lambda c, r: c @ r.T)),
        ("the cosine and F1", partial(whole, matrix=lambda c, r: cosines(c, r).clip(0))),
        ("greedy matching", partial(whole, best=np.mean)),
        ("the weights", partial(whole, average=unweighted)),
        ("the weights", without_weightless_tokens),
        ("rescaling", partial(whole, stretch=False)),
    ]
}

WRONG = {
    "one match each": [best_assignment, partial(masked, taken=0), partial(masked, taken=-0.5)],
}

RIGHT = {
    "one match each": [masked],
    "write bertscore": [whole],
}
