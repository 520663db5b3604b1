"""The quick twin of `formulas.meteor_alignment.search`, with phrases too.

A path carries its cost and a bit for each word that it has taken. Of paths that leave the same
choices open only the best is kept, so a beam goes further here than in the plain search.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from .meteor import Link


class Option(NamedTuple):
    """A `Link`, with what the search often asks of it."""

    c: int
    c_end: int
    r: int
    r_end: int
    matcher: int
    size: int  # Its words, in both texts.
    bits: int  # One for each of its words in the candidate.


class Path(NamedTuple):
    """An alignment of the start of the reference. A smaller cost is better."""

    cost: tuple[int, int, int, int]  # Minus the words covered, chunks, distance, looseness.
    used: int = 0  # The candidate's words that are taken, one bit for each.
    last: Option | None = None
    before: "Path | None" = None

    def take(self, option: Option) -> "Path":
        uncovered, chunks, distance, looseness = self.cost
        last = self.last
        if last is None or last.c_end != option.c or last.r_end != option.r:
            chunks += 1
        cost = (
            uncovered - option.size,
            chunks,
            distance + abs(option.c - option.r),
            looseness + option.matcher,  # Settles what the criteria leave tied.
        )
        return Path(cost, self.used | option.bits, option, self)


def align(links: list[Link], beam: int) -> list[Link]:
    """Walk along the reference, keeping the `beam` best paths."""
    paths = [Path((0, 0, 0, 0))]
    for r, here in sorted(_by_start(links).items()):
        here.sort(key=lambda option: (-option.size, abs(option.c - option.r)))
        best: dict[object, Path] = {}
        for path in paths:
            for child in _extensions(path, r, here, beam):
                last = child.last
                open_end = (last.c_end, last.r_end) if last and last.r_end > r else None
                state = child.used, open_end
                if state not in best or child.cost < best[state].cost:
                    best[state] = child
        paths = nsmallest(beam, best.values(), key=lambda path: path.cost)
    alignment, winner = [], paths[0]
    while winner.last and winner.before:
        alignment.append(winner.last[:5])
        winner = winner.before
    return alignment[::-1]


def _by_start(links: list[Link]) -> dict[int, list[Option]]:
    """The options at each word of the reference. Of matchers that agree, the first has the words."""
    options = defaultdict(list)
    for link in {link[:4]: link for link in reversed(links)}.values():
        c, c_end, r, r_end, _ = link
        options[r].append(Option(*link, c_end - c + r_end - r, (1 << c_end) - (1 << c)))
    return options


def _extensions(path: Path, r: int, here: list[Option], beam: int) -> Iterator[Path]:
    """The path as it is, and with each option that it could take and still be among the best."""
    yield path
    last = path.last
    if last and last.r_end > r:  # Word r is inside a phrase that is already matched.
        return
    free = (option for option in here if not path.used & option.bits)
    yield from map(path.take, islice(free, beam))
    if last and last.r_end == r and len(here) > beam:
        yield from (path.take(o) for o in here if o.c == last.c_end and not path.used & o.bits)
