"""A beam search for METEOR's alignment, in many pairs of texts at once.

At each word of the reference, each path makes a *move*: it takes a match, or it passes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .meteor import Link
from .ngrams import changes, in_order

# A cost is one integer. In texts of up to 3,000 tokens, gaining a word outweighs all the chunks, and
# a chunk outweighs all the distances. An empty place in a beam costs more than any path.
GAIN, CHUNK, EMPTY = 1 << 50, 1 << 38, 1 << 62
BLOCK = 64  # Bits. No phrase is so long that it lies in three blocks.
NOWHERE = -1  # The place in the candidate of a pass, and of the open chunk when there is none.


class Moves(NamedTuple):
    """An entry for each move. The first five fields are its `Link`."""

    c: np.ndarray
    c_end: np.ndarray
    r: np.ndarray
    r_end: np.ndarray
    matcher: np.ndarray
    pair: np.ndarray
    price: np.ndarray  # What it adds to its path's cost, chunks aside.

    def at(self, places: np.ndarray) -> "Moves":
        return Moves._make(column.take(places) for column in self)

    def then(self, others: "Moves") -> "Moves":
        return Moves._make(map(np.concatenate, zip(self, others, strict=True)))


def passes(pair: np.ndarray, r: np.ndarray) -> Moves:
    nowhere = np.full_like(r, NOWHERE)
    return Moves(nowhere, nowhere, r, r, nowhere, pair, np.zeros_like(r))


class Beams(ABC):
    """The paths of every pair. The arrays are indexed by pair, then by path, the best first."""

    def __init__(self, possible: list[np.ndarray], beam: int) -> None:
        pair = np.repeat(np.arange(len(possible)), list(map(len, possible)))
        self.matches = Moves._make([*np.concatenate(possible).T.copy(), pair, np.zeros_like(pair)])
        self.beam, self.size = beam, np.ones(len(possible), int)
        self.cost = np.full((len(possible), beam), EMPTY)
        self.cost[:, 0] = 0
        self.reached = np.zeros_like(self.cost)  # The place in the reference.
        self.open_at = np.full_like(self.cost, NOWHERE)  # Where its chunk ends in the candidate.
        # The candidate's words that are taken: a bit for each, in blocks. below[n] has the first n.
        longest = self.matches.c_end.max(initial=0)
        below = np.tri(longest + 1, (longest // BLOCK + 1) * BLOCK, -1, bool)
        self.below = np.packbits(below, axis=1).view(np.uint64)
        self.used = np.zeros((len(possible), beam, self.below.shape[1]), np.uint64)

    @abstractmethod
    def moves(self) -> Moves:
        """The matches, priced, and the passes. Of moves that tie, the first wins."""

    @abstractmethod
    def best(self, moves: Moves, blocked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The new paths, as `cheapest` gives them. `blocked` is by row, move and path."""

    def alignments(self) -> Iterator[list[Link]]:
        """The matches that each pair's best path takes."""
        if not len(self.matches.c):
            return ([] for _ in self.size)
        moves = self.moves()
        steps = list(_steps(moves))
        history = [self._advance(moves.at(step), np.diff(step, prepend=-1) == 0) for step in steps]
        path, made = np.zeros_like(self.size), np.zeros(len(moves.c), bool)
        for step, kept in zip(reversed(steps), reversed(history), strict=True):
            pairs, row = moves.pair[step[:, 0]], np.arange(len(step))
            path[pairs], move = np.divmod(kept[row, path[pairs]], step.shape[1])
            made[step[row, move]] = True
        taken = moves.at(np.flatnonzero(made & (moves.c != NOWHERE)))
        links = np.column_stack(taken[:5])[np.lexsort((taken.r, taken.pair))]
        ends = np.bincount(taken.pair, minlength=len(path)).cumsum().tolist()
        return (links[a:b].tolist() for a, b in pairwise([0, *ends]))

    def paths(self, moves: Moves, *arrays: np.ndarray) -> list[np.ndarray]:
        """The part of each array that these moves are for, shaped to go with `blocked`."""
        pairs = moves.pair[:, 0]
        size = self.size[pairs].max()
        return [array[pairs, None, :size] for array in arrays]

    def cheapest(self, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's lowest costs, and their columns. The columns are as `by_row` orders them."""
        kept = costs.argsort(axis=1, kind="stable")[:, : self.beam]
        return costs.take(kept + costs.shape[1] * np.arange(len(costs))[:, None]), kept

    def _advance(self, moves: Moves, padding: np.ndarray) -> np.ndarray:
        """Go one word further. `moves` has a row for each of some pairs, at its next word."""
        pairs, (rows, count), word = moves.pair[:, 0], moves.pair.shape, moves.r[:, :1]
        bits = self.below[moves.c_end] ^ self.below[moves.c]
        cost, reached = self.paths(moves, self.cost, self.reached)
        in_phrase = reached > word[..., None]  # Such a path can only pass.
        blocked = (cost == EMPTY) | padding[..., None]
        blocked |= in_phrase & (moves.c != NOWHERE)[..., None]
        first, last = moves.c // BLOCK, (moves.c_end - 1) // BLOCK
        row, move = np.arange(rows)[:, None], np.arange(count)
        for block in [first] if np.array_equal(first, last) else [first, last]:
            taken = self.used[moves.pair, : cost.shape[2], block]
            blocked |= (taken & bits[row, move, block, None]) != 0

        costs, kept = self.best(moves, blocked)
        self.size[pairs], size = (costs < EMPTY).sum(axis=1), costs.shape[1]
        old, blocks = kept // count, self.used.shape[2]
        path, move = pairs[:, None] * self.beam + old, row * count + kept - old * count
        reached = self.reached.take(path)  # `take` indexes an array as if it were flat.
        self.cost[pairs, :size] = costs
        self.reached[pairs, :size] = np.maximum(reached, moves.r_end.take(move))
        self.open_at[pairs, :size] = np.where(
            reached > word, self.open_at.take(path), moves.c_end.take(move)
        )
        used = self.used.reshape(-1, blocks).take(path, axis=0)
        self.used[pairs, :size] = used | bits.reshape(-1, blocks).take(move, axis=0)
        return kept.astype(np.int32)


def by_row(values: np.ndarray) -> np.ndarray:
    """From [row, move, path] to a row for each pair, with the best path's moves first."""
    return values.transpose(0, 2, 1).reshape(len(values), -1)


def _steps(moves: Moves) -> Iterator[np.ndarray]:
    """Tables of the moves' indices, with a row for each of some pairs at its next word.

    To save steps, a short row repeats its last move, and pairs with many words left go first.
    """
    word, order = in_order(moves.pair << 16 | moves.r, np.arange(len(moves.r)))
    starts = np.flatnonzero(changes(word))
    counts = np.diff(starts, append=len(word))
    group = np.log2(counts).astype(int)  # Counts within a factor of two may share a table.
    at = np.flatnonzero(changes(word[starts] >> 16))
    left = np.diff(at, append=len(starts))
    while len(at):
        rows = group[at] == np.bincount(group[at], weights=left**2).argmax()
        here = at[rows, None]
        yield order[starts[here] + np.minimum(np.arange(counts[here].max()), counts[here] - 1)]
        at, left = at + rows, left - rows
        at, left = at[left > 0], left[left > 0]
