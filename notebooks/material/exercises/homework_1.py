"""Homework 1: the exercises, with their answers."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean

from nlgmetrics_lite.course import Dice, exercise, load_wmt24, my_share, personal_exercise
from nlgmetrics_lite.formulas.ngrams import Gram, ngrams, tokenize

Tokens = Sequence[str]
Segments = Sequence[Tokens]

_BETA = math.log(0.5) / math.log(2 / 3) ** 2


def _counts(segments: Segments, largest: int) -> Counter[Gram]:
    sizes = range(1, largest + 1)
    return Counter(gram for tokens in segments for n in sizes for gram in ngrams(tokens, n))


def _gleu_counts(candidate: Tokens, reference: Tokens, largest: int = 4) -> tuple[int, int, int]:
    ours, theirs = _counts([candidate], largest), _counts([reference], largest)
    return (ours & theirs).total(), ours.total(), theirs.total()


def _gleu(candidate: Tokens, reference: Tokens, largest: int = 4) -> float:
    matches, *totals = _gleu_counts(candidate, reference, largest)
    return matches / max(totals)


def _corpus_gleu(rows: Sequence[tuple[int, int, int]]) -> float:
    return sum(matches for matches, *_ in rows) / sum(max(totals) for _, *totals in rows)


def _information(references: Segments, largest: int = 5) -> dict[Gram, float]:
    counts, tokens = _counts(references, largest), sum(map(len, references))
    return {
        gram: math.log2((counts[gram[:-1]] if len(gram) > 1 else tokens) / count)
        for gram, count in counts.items()
    }


def _matched_bits(
    candidate: Tokens, reference: Tokens, n: int, info: Mapping[Gram, float]
) -> float:
    matches = Counter(ngrams(candidate, n)) & Counter(ngrams(reference, n))
    return sum(info[gram] * count for gram, count in matches.items())


def _nist_sum(bits: Sequence[Sequence[float]], lengths: Sequence[int]) -> float:
    score = 0.0
    for n in range(1, 6):
        grams = sum(max(0, length - n + 1) for length in lengths)
        if grams:
            score += sum(row[n - 1] for row in bits) / grams
    return score


def _length_penalty(c: int, r: int) -> float:
    return math.exp(_BETA * math.log(min(c / r, 1)) ** 2) if c else 0.0


def _nist(candidates: Segments, references: Segments) -> float:
    info = _information(references)
    bits = [
        [_matched_bits(candidate, reference, n, info) for n in range(1, 6)]
        for candidate, reference in zip(candidates, references, strict=True)
    ]
    lengths = [len(candidate) for candidate in candidates]
    return _nist_sum(bits, lengths) * _length_penalty(sum(lengths), sum(map(len, references)))


def _my_slice(student: str) -> tuple[list[list[str]], list[list[str]]]:
    """GPT-4's outputs, and the references."""
    czech = load_wmt24("en-cs", rated=True)
    places = my_share(student, len(czech.sources), 200)
    output, references = czech.systems["GPT-4"], czech.references["A"]
    return [tokenize(output[i]) for i in places], [tokenize(references[i]) for i in places]


def _my_perfect_scores(student: str) -> tuple[float, float]:
    _, references = _my_slice(student)
    return _nist(references[:20], references[:20]), _nist(references, references)


def _my_backwards(student: str) -> float:
    output, references = _my_slice(student)
    return _nist([tokens[::-1] for tokens in output], references) / _nist(output, references)


def _different_words(dice: Dice) -> tuple[list[str], list[str]]:
    words, length = "the cat sat on a mat".split(), dice.integer(1, 6)
    return [word if dice.integer(0, 3) < 3 else word * 2 for word in words[:length]], words[:length]


def _similar(dice: Dice, fewest: int = 1) -> tuple[list[str], list[str]]:
    reference = dice.words(1, 9)
    return dice.edited(reference, fewest), reference


def _gleu_row(dice: Dice) -> tuple[int, int, int]:
    ours, theirs = dice.choice([1, 3, 6, 10, 14]), dice.choice([1, 3, 6, 10, 14])
    return dice.integer(0, min(ours, theirs)), ours, theirs


def _with_weights(dice: Dice, largest: int) -> tuple[Tokens, Tokens, int, dict[Gram, float]]:
    n = dice.integer(1, largest)
    candidate, reference = _similar(dice, fewest=0)
    grams = ngrams(reference, n) + ngrams(dice.words(0, 2), n)  # Some are from other references.
    return candidate, reference, n, {gram: dice.integer(1, 8) / 2 for gram in grams}


def _bit_rows(dice: Dice, most: int, shortest: int) -> tuple[list[list[int]], list[int]]:
    lengths = dice.several(lambda: dice.integer(shortest, 8), 1, most)
    rows = [[dice.integer(0, 9) if n <= size else 0 for n in range(1, 6)] for size in lengths]
    return rows, lengths


exercise(
    "write gleu",
    _gleu,
    mistakes={
        "That is the precision. GLEU is the smaller of precision and recall.": (
            lambda ours, theirs: _gleu_counts(ours, theirs)[0] / _counts([ours], 4).total()
        ),
        "That is the recall. GLEU is the smaller of precision and recall.": (
            lambda ours, theirs: _gleu_counts(ours, theirs)[0] / _counts([theirs], 4).total()
        ),
        "The sizes are 1, 2, 3 and 4. range(1, 4) stops at 3.": (
            lambda candidate, reference: _gleu(candidate, reference, 3)
        ),
    },
    inputs={
        "equal lengths, and no repeated word": _different_words,
        "other lengths, and clipping": _similar,
        "an empty candidate": lambda dice: ([], dice.words()),
    },
)

exercise(
    "gleu of a test set",
    _corpus_gleu,
    mistakes={
        "That is the mean of the segments' scores. Add up first, and divide once.": (
            lambda rows: mean(_corpus_gleu([row]) for row in rows)
        ),
        "Choose the larger total in each segment, before you add up.": (
            lambda rows: (
                sum(row[0] for row in rows)
                / max(sum(row[1] for row in rows), sum(row[2] for row in rows))
            )
        ),
    },
    inputs=lambda dice: (dice.several(lambda: _gleu_row(dice)),),
)

exercise(
    "bits by hand",
    (3, 2, 0),
    mistakes={
        "For a longer n-gram, divide the count of its beginning by its own count.": (3, 4, 4),
        "Use the logarithm to base 2.": (math.log(8), math.log(4), 0),
        "Those are the fractions. The bits are their logarithms.": (8, 4, 1),
        "Only the third is wrong. How many bits is 1 time in 1?": (3, 2, 1),
        "For the third, compare the counts of 'the bus' and 'the bus leaves'.": (3, 2, 2),
    },
    hint="Give a list of three numbers. Count in all three references of `tiny`.",
)

exercise(
    "information weights",
    _information,
    mistakes={
        "NIST uses the sizes 1 to 5.": lambda references: _information(references, 4),
        "Use the logarithm to base 2, math.log2.": lambda references: {
            gram: bits * math.log(2) for gram, bits in _information(references).items()
        },
        "Include the n-grams that have 0 bits.": lambda references: {
            gram: bits for gram, bits in _information(references).items() if bits
        },
        "An n-gram must not continue from one reference into the next.": (
            lambda references: _information([sum(references, [])])
        ),
    },
    inputs={
        "one short reference": lambda dice: ([dice.words(1, 3)],),
        "all five sizes": lambda dice: ([dice.words(5, 7)],),
        "several references": lambda dice: (dice.several(dice.words, 2, 4),),
    },
)

exercise(
    "matched bits",
    _matched_bits,
    mistakes={
        "Clip: an n-gram can match only as often as the reference has it.": (
            lambda ours, theirs, n, info: sum(
                info[gram] for gram in ngrams(ours, n) if gram in ngrams(theirs, n)
            )
        ),
        "An n-gram that matches twice earns its bits twice.": (
            lambda ours, theirs, n, info: sum(
                info[gram] for gram in {*ngrams(ours, n)} & {*ngrams(theirs, n)}
            )
        ),
    },
    inputs={
        "single tokens": lambda dice: _with_weights(dice, 1),
        "longer n-grams": lambda dice: _with_weights(dice, 5),
    },
)

exercise(
    "sum of five sizes",
    _nist_sum,
    mistakes={
        "NIST adds the five results. It does not divide by 5.": (
            lambda bits, lengths: _nist_sum(bits, lengths) / 5
        ),
        "That is the mean of the segments' scores. Add up first, and divide once.": (
            lambda bits, lengths: mean(
                _nist_sum([row], [length]) for row, length in zip(bits, lengths, strict=True)
            )
        ),
    },
    inputs={
        "one segment": lambda dice: _bit_rows(dice, 1, shortest=5),
        "several segments": lambda dice: _bit_rows(dice, 3, shortest=5),
        "segments with fewer than five tokens": lambda dice: _bit_rows(dice, 3, shortest=0),
    },
)

exercise(
    "nist length penalty",
    _length_penalty,
    mistakes={
        "A candidate that is longer than its reference has no penalty.": (
            lambda c, r: _length_penalty(min(c, r), max(c, r))
        ),
        "Square the logarithm, here and when you find β.": (
            lambda c, r: min(c / r, 1) ** (math.log(0.5) / math.log(2 / 3))
        ),
    },
    inputs={
        "shorter candidates": lambda dice: (dice.integer(1, 20), dice.integer(21, 30)),
        "any length": lambda dice: (dice.integer(1, 20), dice.integer(1, 20)),
        "no tokens": lambda dice: (0, dice.integer(1, 20)),
    },
)

personal_exercise(
    "perfect nist in my slice",
    _my_perfect_scores,
    hint="Give two scores: for your first 20 references, then for all 200. Each time, the "
    "candidates are the references, and the weights come from those references alone. "
    "Do not round.",
    tolerance=1e-5,
)

personal_exercise(
    "backwards in my slice",
    _my_backwards,
    hint="Reverse the tokens inside each of GPT-4's segments, and keep the segments in their order. "
    "Divide the new NIST by the old one. Do not round.",
    tolerance=1e-5,
)
