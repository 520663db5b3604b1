import numpy as np

from nlgmetrics_lite.course import synsets


def f1_by_counts(candidate, reference, n):
    sizes = np.array([sum(len(f) == n for f in g) for g in (candidate, reference)])
    return 2 * sum(len(f) == n for f in candidate & reference) / sizes.sum()


def up_to_n(candidate, reference, n):
    claims, facts = ({f for f in graph if len(f) <= n} for graph in (candidate, reference))
    return 2 * len(claims & facts) / (len(claims) + len(facts))


def precision_only(candidate, reference, n):
    return np.mean([fact in reference for fact in candidate if len(fact) == n])


def rule(fault=None):
    def found(word):
        subjects = [child for child in word.children if child.dep_ == "nsubj"]
        if fault == "any child":
            subjects = [child for child in word.children if child.pos_ == "NOUN"]
        nouns = [n for child in word.children for n in child.children if n.dep_ == "pobj"]
        return {
            (s.lemma_, f"{word.lemma_} {n.head.text}", n.text if fault == "text" else n.lemma_)
            for s in subjects
            for n in (nouns[:1] if fault == "first only" else nouns)
            if word.pos_ == "VERB"
        }

    found.__name__ = f"rule_{fault}"
    return found


def spice(fault=None):
    def alike(a, b):
        if fault == "exact" or len(a) != len(b):
            return a == b
        if fault == "direction":
            a, b = sorted(a), sorted(b)
        if fault == "only synsets":
            return all(synsets(x) & synsets(y) for x, y in zip(a, b, strict=True))
        return all(x == y or synsets(x) & synsets(y) for x, y in zip(a, b, strict=True))

    def once(graph):
        facts = sorted(graph, reverse=True)
        return [f for i, f in enumerate(facts) if not any(alike(f, g) for g in facts[:i])]

    def score(candidate, references):
        union = references[0] if fault == "first reference" else set().union(*references)
        claims = list(candidate) if fault == "candidate unmerged" else once(candidate)
        facts = list(union) if fault == "references unmerged" else once(union)
        used = []
        for claim in claims:
            free = [f for f in facts if alike(claim, f) and (fault == "twice" or f not in used)]
            used += free[:1]
        if not used:
            return float("nan") if fault == "nan" else 0
        return np.float64(2 * len(used)) / (len(claims) + len(facts))

    score.__name__ = f"spice_{fault}"
    return score


STAGES = {
    "write SPICE": [
        ("F1 of the equal tuples", spice("direction")),
        ("Nothing matches", spice("nan")),
        ("Synonyms", spice("exact")),
        ("Several references", spice("first reference")),
        ("Merging the references' synonyms", spice("references unmerged")),
        ("Merging the candidate's synonyms", spice("candidate unmerged")),
        ("Each tuple is used once", spice("twice")),
    ]
}

WRONG = {
    "sub-score": [up_to_n, precision_only],
    "a rule of your own": [rule("any child"), rule("text"), rule("first only")],
    "write SPICE": [spice("only synsets")],
}

RIGHT = {
    "sub-score": [f1_by_counts],
    "a rule of your own": [rule()],
    "write SPICE": [spice()],
}
