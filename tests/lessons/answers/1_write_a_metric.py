import math
from collections import Counter

from nltk.translate.gleu_score import sentence_gleu
from nltk.translate.nist_score import nist_length_penalty
from nltk.util import everygrams

from nlgmetrics_lite.formulas.bleu import brevity_penalty


def gleu_of_sets(candidate, reference):
    ours, theirs = set(everygrams(candidate, 1, 4)), set(everygrams(reference, 1, 4))
    return len(ours & theirs) / max(len(ours), len(theirs))


def weights(count=list, conditional=True):
    def information(references):
        counts = Counter(gram for tokens in references for gram in count(everygrams(tokens, 1, 5)))
        total = sum(map(len, references))
        return {
            gram: -math.log(times / ((conditional and counts[gram[:-1]]) or total), 2)
            for gram, times in counts.items()
        }

    return information


def any_reference(candidate, reference, n, info):
    """It takes an n-gram that has a weight for one of this reference's."""
    theirs = Counter(everygrams(reference, n, n))
    ours = Counter(everygrams(candidate, n, n))
    return sum(info.get(gram, 0) * min(times, theirs[gram] or 1) for gram, times in ours.items())


def negative_counts(bits, lengths):
    totals = [sum(lengths) - k * len(lengths) for k in range(5)]
    return sum(sum(row[k] for row in bits) / total for k, total in enumerate(totals) if total > 0)


WRONG = {
    "write gleu": [gleu_of_sets, lambda ours, theirs: sentence_gleu([theirs], ours, max_len=5)],
    "information weights": [weights(count=set), weights(conditional=False)],
    "matched bits": [any_reference],
    "sum of five sizes": [negative_counts],
    "nist length penalty": [
        brevity_penalty,
        lambda c, r: math.exp(-4.22 * math.log(min(c / r, 1)) ** 2) if c else 0,
    ],
}
RIGHT = {
    "write gleu": [lambda candidate, reference: sentence_gleu([reference], candidate)],
    "information weights": [weights()],
    "nist length penalty": [lambda c, r: nist_length_penalty(r, c)],
}
