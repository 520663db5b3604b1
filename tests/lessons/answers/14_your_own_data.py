import re

import numpy as np


def negations(text):
    return re.findall(r"\b(?:no|not|never)\b", text, re.IGNORECASE)


def agrees(candidate, reference):
    return bool(negations(candidate)) == bool(negations(reference))


WRONG = {
    "share of wins": [
        lambda a, b: np.mean(np.sort(a) > np.sort(b)) + np.mean(np.sort(a) == np.sort(b)) / 2,
        lambda a, b: np.mean((np.sign(np.round(np.subtract(a, b))) + 1) / 2),
        lambda a, b: np.mean((np.sign(np.subtract(b, a)) + 1) / 2),
    ],
    "same negation": [
        lambda c, refs: int(agrees(c, refs[0])),
        lambda c, refs: int(agrees(c, " ".join(refs))),
        lambda c, refs: int(any(len(negations(c)) == len(negations(r)) for r in refs)),
    ],
}

RIGHT = {
    "share of wins": [lambda a, b: np.mean((np.sign(np.subtract(a, b)) + 1) / 2)],
    "same negation": [lambda c, refs: any(agrees(c, r) for r in refs)],
}
