from itertools import pairwise

import numpy as np
from scipy.stats import false_discovery_control, rankdata

import nlgmetrics_lite as nlg


def ranks_by(method):
    def mean_ranks(scores):
        ranks = rankdata(-np.array(list(scores.values())), method, axis=0)
        return dict(zip(scores, ranks.mean(axis=1), strict=True))

    return mean_ranks


def one_sided(gaps, trials):
    return (sum(np.dot(trials, gaps) >= sum(gaps)) + 1) / (len(trials) + 1)


def by_matrix(gaps, trials):
    return (sum(abs(np.dot(trials, gaps)) >= abs(sum(gaps))) + 1) / (len(trials) + 1)


def beats_all_below(ranked, wins):
    """It looks at the system just above a line, and forgets the ones above that."""
    found = [[ranked[0]]]
    for place, (above, name) in enumerate(pairwise(ranked), start=1):
        if all((above, other) in wins for other in ranked[place:]):
            found.append([])
        found[-1].append(name)
    return found


WRONG = {
    "mean ranks": [ranks_by("dense"), ranks_by("ordinal"), ranks_by("max")],
    "swap whole documents": [one_sided],
    "benjamini hochberg": [nlg.holm, lambda ps: false_discovery_control(ps, method="by")],
    "strict clusters": [beats_all_below, lambda ranked, wins: [ranked]],
}
RIGHT = {
    "mean ranks": [ranks_by("average")],
    "swap whole documents": [by_matrix],
    "benjamini hochberg": [false_discovery_control],
}
