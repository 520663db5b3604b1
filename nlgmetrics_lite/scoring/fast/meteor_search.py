"""The quick twin of `formulas.meteor_alignment.search`, with phrases too.

Of paths that have taken the same words and can go on alike, only the best is kept. So a beam of
one size holds more real choices here than in the plain search.
"""

import numpy as np

from .beams import CHUNK, EMPTY, GAIN, NOWHERE, Beams, Moves, by_row, passes
from .ngrams import changes

DISTANCE = 1 << 14  # It outweighs the matchers' numbers, so a stricter one wins only a tie.


class Search(Beams):
    def __init__(self, possible: list[np.ndarray], beam: int) -> None:
        super().__init__(possible, beam)
        # Each pair, each word and each end of a chunk has a random number of 64 bits. A path's sum
        # of these is its mark: quick to compare, and equal by chance only once in 2**64 times.
        size = max(len(possible), len(self.below), self.matches.r_end.max(initial=0) + 1)
        numbers = np.random.PCG64(0).random_raw((4, size)).view(np.int64)
        of_pair, self.of_words_before, self.of_c_end, self.of_r_end = numbers
        self.mark = np.zeros_like(self.cost) + of_pair[: len(possible), None]

    def moves(self) -> Moves:
        """A pass comes first, then the longest matches, and of those the nearest."""
        m = self.matches
        # Of links between the same words keep the strictest, but sort ties by the last one's place.
        order = np.lexsort((m.c_end << 32 | m.r_end, m.pair << 32 | m.r << 16 | m.c))
        new = np.any([changes(column[order]) for column in (*m[:4], m.pair)], axis=0)
        m, last = m.at(order[new]), order[np.roll(new, -1)]
        starts = changes(m.pair) | changes(m.r)
        price = abs(m.c - m.r) * DISTANCE - (m.c_end - m.c + m.r_end - m.r) * GAIN
        matches = m._replace(price=price + m.matcher).at(np.lexsort((-last, price)))
        return passes(m.pair[starts], m.r[starts]).then(matches)

    def best(self, moves: Moves, blocked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        arrays = self.cost, self.open_at, self.reached, self.mark
        cost, open_at, reached, mark = self.paths(moves, *arrays)
        c, c_end, word, r_end, _, _, price = (column[..., None] for column in moves)
        new_chunk = (c != NOWHERE) & ((open_at != c) | (reached != word))
        if c.shape[1] > self.beam + 1:  # A path starts no more chunks than could be kept.
            blocked |= new_chunk & ((~blocked).cumsum(axis=1) > self.beam + 1)
        marks = mark + (self.of_words_before[c_end] - self.of_words_before[c])
        states = marks + self.of_c_end[c_end] * self.of_r_end[r_end] * (c != NOWHERE)
        states[:, :1] += self.of_c_end[open_at] * self.of_r_end[reached] * (reached > word[:, :1])
        merged, origin = _merged(*map(by_row, (cost + price + CHUNK * new_chunk, states, ~blocked)))
        costs, places = self.cheapest(merged)
        row = np.arange(len(costs))[:, None]
        kept = origin[row, places]
        self.mark[moves.pair[:, 0], : kept.shape[1]] = by_row(marks)[row, kept]
        return costs, kept


def _merged(costs: np.ndarray, states: np.ndarray, free: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each state's lowest cost, put where the state first is; and where in the row it came from."""
    order = np.flatnonzero(free)
    order = order[states.take(order).argsort()]
    new, each = changes(states.take(order)), costs.take(order)
    starts = np.flatnonzero(new)
    lowest, first = np.minimum.reduceat(each, starts), np.minimum.reduceat(order, starts)
    winner = np.minimum.reduceat(np.where(each == lowest[new.cumsum() - 1], order, EMPTY), starts)
    merged, origin = np.full(costs.shape, EMPTY), np.zeros(costs.shape, int)
    merged.put(first, lowest)
    origin.put(first, winner % costs.shape[1])
    return merged, origin
