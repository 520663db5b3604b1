import math
import re
from collections import Counter

import numpy as np


def size(u):
    return math.hypot(*u.values())


def cosine(u, v):
    return sum(u[g] * v.get(g, 0) for g in u) / (size(u) * size(v))


def any_overlap(u, v):
    return float(bool(u.keys() & v.keys()))


def as_rows(vectors):
    words = sorted(set().union(*vectors))
    return np.array([[u.get(word, 0) for word in words] for u in vectors])


def clipped_with_numpy(u, v):
    a, b = as_rows([u, v])
    return np.minimum(a, b) @ b / np.linalg.norm(a) / np.linalg.norm(b)


def consensus_with_numpy(vectors):
    rows = as_rows(vectors)
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return ((rows @ rows.T).sum(axis=1) - 1) / (len(rows) - 1)


def skips_equal_vectors(vectors):
    return [np.mean([cosine(u, v) for v in vectors if v != u] or [1]) for u in vectors]


def best_other(vectors):
    return [max(cosine(u, v) for v in vectors if v is not u) for u in vectors]


def cider_d(fault=None):
    def tokens(text):
        return text.split() if fault == "split" else re.findall(r"\w+", text.lower())

    def grams(text, n):
        words = tokens(text)
        return Counter(zip(*(words[i:] for i in range(n)), strict=False))

    def score(candidate, references, images):
        documents = [[text] for image in images for text in image] if fault == "df" else images
        terms = []
        for n in (1, 2, 3, 4):
            df = Counter(g for texts in documents for g in {g for t in texts for g in grams(t, n)})
            unseen = len(documents) if fault == "unseen" else 1
            u, *vectors = (
                {
                    g: k * math.log(len(documents) / (df[g] or unseen))
                    for g, k in grams(t, n).items()
                }
                for t in [candidate, *references]
            )
            for reference, v in zip(references, vectors, strict=True):
                delta = len(tokens(candidate)) - len(tokens(reference))
                penalty = math.exp(-(delta**2) / (36 if fault == "sigma" else 72))
                if size(u) and size(v):
                    compare = {"clipping": cosine, "overlap": any_overlap}
                    terms.append(penalty * compare.get(fault, clipped_with_numpy)(u, v))
                elif fault != "zeros":
                    terms.append(0)
        total = sum(terms) / (4 if fault == "sum" else max(1, len(terms)))
        return total if fault == "ten" else 10 * total

    score.__name__ = f"cider_d_{fault}"
    return score


STAGES = {
    "write CIDEr-D": [
        ("Equal captions score 10", cider_d("ten")),
        ("Vectors with a norm of 0", cider_d("zeros")),
        ("The idf weights", cider_d("df")),
        ("N-grams that no image has", cider_d("unseen")),
        ("Repeats and clipping", cider_d("clipping")),
        ("The length penalty", cider_d("sigma")),
        ("Several references", cider_d("sum")),
        ("Capitals and punctuation", cider_d("split")),
        ("The cosine", cider_d("overlap")),
    ]
}

WRONG = {
    "consensus": [skips_equal_vectors, best_other],
}

RIGHT = {
    "consensus": [consensus_with_numpy],
    "write CIDEr-D": [cider_d()],
}
