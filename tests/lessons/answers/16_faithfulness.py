import re
from functools import partial
from statistics import mean, median

import numpy as np


def word_set(text):
    return set(re.findall(r"\w+", text.lower()))


def whole(claims, source, entails, most, split=word_set, order=sorted, average=mean, **slips):
    def evidence(claim):
        missing, picked = split(claim), []
        left = list(range(len(source)))[:: -1 if slips.get("last_of_equals") else 1]
        while left and len(picked) < most:
            best = max(left, key=lambda place: len(missing & split(source[place])))
            if picked and not missing & split(source[best]) and not slips.get("never_stops"):
                break
            picked.append(best)
            left.remove(best)
            missing -= split(source[best])
        return slips.get("gap", " ").join(source[place] for place in order(picked))

    return average([entails(evidence(claim), claim) for claim in claims]) if claims else 0


def best_sentence(claims, source, entails, most):
    return mean(max(entails(s, claim) for s in source) for claim in claims) if claims else 0


WRONG = {
    "which label": ["unknown"],
    "summac by hand": [1.2, 0.3],
    "evidence by hand": [[2], [0, 1, 2]],
    "claims to read": [
        lambda scores, threshold: [i for i, row in enumerate(scores) if mean(row) < threshold],
        lambda scores, threshold: [scores.index(row) for row in scores if max(row) < threshold],
        lambda scores, threshold: [i for i, row in enumerate(scores) if max(row) < 0.5],
    ],
    "write faithfulness": [
        best_sentence,
        partial(whole, average=min),
        partial(whole, average=median),
        partial(whole, order=list),
        partial(whole, split=lambda text: set(text.lower().split())),
        partial(whole, split=lambda text: set(re.findall(r"\w+", text))),
        partial(whole, last_of_equals=True),
        partial(whole, never_stops=True),
        partial(whole, gap=""),
        lambda claims, source, entails, most: whole(claims, source, entails, 3),
    ],
}

RIGHT = {
    "which label": ["Neutral"],
    "evidence by hand": [(1, 2)],
    "claims to read": [lambda scores, threshold: np.flatnonzero(np.max(scores, 1) < threshold)],
    "write faithfulness": [whole, partial(whole, average=np.mean)],
}
