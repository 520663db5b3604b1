"""The official search for TER's shifts, as in sacrebleu. Read formulas/edit_distance.py first.

`search` is the lesson's greedy loop. It differs in two ways, and both can change the score:
`shifts_to_try` gives only some of the shifts, and a `narrow` table is filled only in part.
Here a text is a string with one character for each word, which is quick to cut and to compare.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ...formulas.edit_distance import Edit, Words, traceback

LONGEST_BLOCK = 10  # A shift moves at most this many words.
FARTHEST = 50  # A block must start within this many words of its place in the reference.
MOST_TRIES = 1000  # The round of shifts that reaches this number is dropped, and the search ends.
BEAM = 25  # A narrow table is filled this far to each side of its diagonal.
UNREACHED = 10**9


class Shift(NamedTuple):
    length: int  # Of the block.
    to: int  # Where the block starts after the shift.
    words: Words  # The whole candidate after the shift.


def as_letters(*texts: Words) -> list[str]:
    """A character for each distinct word. rapidfuzz would compare words by their hashes."""
    letters: dict[str, str] = {}
    return ["".join([letters.setdefault(word, chr(len(letters))) for word in t]) for t in texts]


def search(candidate: Words, reference: Words, narrow: bool = False) -> tuple[list[Shift], int]:
    """The shifts that are made, and the edit distance that is left."""
    text, target = as_letters(candidate, reference)
    word_for = dict(zip(text, candidate, strict=True))
    table, tries_left = beam_table(target, text, narrow), MOST_TRIES
    made: list[Shift] = []
    while True:
        steps = traceback(table, target, text)  # type: ignore[arg-type]
        shifts = shifts_to_try(text, target, steps, tries_left)
        tries_left -= len(shifts)
        best = best_of(shifts, target, table[-1, -1], narrow) if tries_left > 0 else None
        if best is None:
            return made, int(table[-1, -1])
        shift, table = best
        text = str(shift.words)
        made.append(shift._replace(words=[word_for[letter] for letter in text]))


def shifts_to_try(candidate: str, reference: str, steps: list[Edit], enough: int) -> list[Shift]:
    """A block moves only if the reference has it too, and only to its place there: its home.

    `steps` are the edits between the two texts. The longest blocks come first, then the earliest.
    """
    wrong = [step.kind != "match" for step in steps if step.kind != "deletion"]  # In the candidate.
    missed = [step.kind != "match" for step in steps if step.kind != "insertion"]  # The reference.
    places, used = [0], 0  # The edits turn reference[:i] into candidate[:places[i]].
    for step in steps:
        if step.kind != "deletion":
            used += 1
        if step.kind != "insertion":
            places.append(used)

    found = []
    for start, home, length in shared_blocks(candidate, reference):
        end = start + length
        if not any(wrong[start:end]) or not any(missed[home : home + length]):
            continue  # The block is already matched, in one text or the other.
        if start < places[home + 1] <= end:
            continue  # The block is already at its home.
        block, rest = candidate[start:end], candidate[:start] + candidate[end:]
        for place in set(places[home : home + length + 1]):
            to = place - length if place > end else min(place, len(rest))  # The place in `rest`.
            found.append((-length, start, place, Shift(length, to, rest[:to] + block + rest[to:])))
        if len(found) >= enough:
            break
    return [shift for *_, shift in sorted(found)]


def shared_blocks(candidate: str, reference: str) -> Iterator[tuple[int, int, int]]:
    """Each block that both texts have: (start in the candidate, start in the reference, length)."""
    for start, word in enumerate(candidate):
        for home in range(max(0, start - FARTHEST), min(len(reference), start + FARTHEST + 1)):
            if word == reference[home]:
                for length in range(1, min(LONGEST_BLOCK, len(candidate) - start) + 1):
                    if candidate[start : start + length] != reference[home : home + length]:
                        break
                    yield start, home, length


def best_of(
    shifts: list[Shift], reference: str, before: int, narrow: bool
) -> tuple[Shift, np.ndarray] | None:
    """The first shift with the lowest distance, and its table; None if no shift saves an edit.

    The true distance is quick to find, and the beam's is never smaller. So the shifts are taken
    in order of the true distance, until none of the rest can win. Usually one table is enough.
    """
    hopes = [(Levenshtein.distance(reference, shift.words), k) for k, shift in enumerate(shifts)]
    best, record = None, (before, -1)
    for hope, k in sorted(hopes):
        if (hope, k) > record:
            break
        table = beam_table(reference, shifts[k].words, narrow)
        if (table[-1, -1], k) < record:
            best, record = (shifts[k], table), (table[-1, -1], k)
    return best


def beam_table(reference: str, candidate: Words, narrow: bool) -> np.ndarray:
    """`edit_table`. A narrow one is filled only near the diagonal, so its distance can be larger."""
    size, slope = len(reference) + 1, len(reference) / max(1, len(candidate))
    beam = math.ceil(slope / 2 + BEAM) if slope / 2 > BEAM else BEAM
    wanted = np.array([-1, *map(ord, reference)])
    # A row for each of the candidate's words. Its cell i is kept at i + 1, and with i taken away:
    # a step along the row then costs nothing, so the row is a running minimum.
    rows = np.full((len(candidate) + 1, size + 1), UNREACHED, dtype=np.int32)
    rows[0, 1:] = 0
    for j, letter in enumerate(candidate, start=1):
        middle, above = math.floor(j * slope), rows[j - 1]
        low, high = (max(0, middle - beam), min(size, middle + beam)) if narrow else (0, size)
        diagonal = above[low:high] - (wanted[low:high] == ord(letter))
        cells = np.minimum(diagonal, above[low + 1 : high + 1] + 1)
        np.minimum.accumulate(cells, out=rows[j, low + 1 : high + 1])
    rows[:, 1:] += np.arange(size, dtype=np.int32)
    return rows[:, 1:].T
