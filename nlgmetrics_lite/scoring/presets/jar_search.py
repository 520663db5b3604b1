"""The Meteor 1.5 program's beam search, for many pairs of texts at once.

It finds neither the paper's best alignment nor the best score. At each word of the reference a path
takes a match or passes, the first path winning a tie, and these are its habits:

- Half-words are rounded down, so a one-word match that is not exact gains nothing.
- A match that shares no word with another is forced.
- Any other move is charged the distances of the free matches listed before it, and not its own.

The tests have the same search for one pair, in plain loops.
"""

import numpy as np

from ..fast.beams import CHUNK, EMPTY, GAIN, NOWHERE, Beams, Moves, by_row, passes
from ..fast.meteor import EXACT


class JarSearch(Beams):
    def moves(self) -> Moves:
        c, c_end, r, r_end, matcher, pair, _ = self.matches
        forced = _unshared(pair, c, c_end) & _unshared(pair, r, r_end)
        gain = np.where(matcher == EXACT, 2, (c_end - c) // 2 + (r_end - r) // 2)
        matches = self.matches._replace(price=forced * abs(c - r) - gain * GAIN)
        # A pass matters only where a match starts, or where one ends and leaves a chunk to close.
        can_pass = np.zeros((pair[-1] + 1, r_end.max() + 1), bool)
        can_pass[pair, r_end] = True
        can_pass[pair, r] = ~forced
        return matches.then(passes(*can_pass.nonzero()))

    def best(self, moves: Moves, blocked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cost, open_at, reached = self.paths(moves, self.cost, self.open_at, self.reached)
        distances = ~blocked * abs(moves.c - moves.r)[..., None]
        costs = distances.cumsum(axis=1) - distances
        is_open = (open_at != NOWHERE) & (reached <= moves.r[:, :1, None])
        costs += (open_at != moves.c[..., None]) * (CHUNK * is_open)
        costs += cost
        costs += moves.price[..., None]
        return self.cheapest(by_row(np.where(blocked, EMPTY, costs)))


def _unshared(pair: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Which spans have no word in common with another span of their pair."""
    change = np.zeros((pair[-1] + 1, end.max() + 1), int)
    np.add.at(change, (pair, start), 1)
    np.add.at(change, (pair, end), -1)
    shared = change.cumsum(axis=1) > 1
    shared_before = shared.cumsum(axis=1) - shared
    return shared_before[pair, start] == shared_before[pair, end]
