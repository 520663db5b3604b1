"""Lesson 18: the exercises, with their answers."""

from collections.abc import Sequence

from nlgmetrics_lite.course import Dice, exercise
from nlgmetrics_lite.formulas import pairs as formulas
from nlgmetrics_lite.formulas.pairs import Game

_NAMES = ("ant", "bee", "cat", "dog")


def _same_winner(verdicts: Sequence[str], swapped: Sequence[str]) -> float:
    win = formulas.win_for_a
    same = [win(a) == 1 - win(b) for a, b in zip(verdicts, swapped, strict=True)]
    return sum(same) / len(same)


def _verdicts(dice: Dice) -> tuple[list[str], list[str]]:
    verdicts = dice.several(lambda: dice.choice(["A", "B", "tie"]), 1, 6)
    return verdicts, [dice.choice(["A", "B", "tie"]) for _ in verdicts]


def _game(dice: Dice, names: Sequence[str], wins: Sequence[float]) -> Game:
    first, second = dice.shuffled(names)[:2]
    return first, second, dice.choice(wins)


def _only_wins(games: Sequence[Game]) -> list[str]:
    return [name for name, share in formulas.share_of_wins(games).items() if share == 1]


def _never_lost(games: Sequence[Game]) -> list[str]:
    losers = {second if win else first for first, second, win in games if win != 0.5}
    return [name for name in formulas.players(games) if name not in losers]


def _league(dice: Dice, size: int, wins: Sequence[float], steps: int) -> tuple[list[Game], int]:
    """Each player beats the next, in a circle, so that a ranking exists."""
    names = _NAMES[:size]
    games: list[Game] = [(names[i - 1], names[i], 1) for i in range(size)]
    games += dice.several(lambda: _game(dice, names, wins), 0, 5)
    return games, dice.integer(1, steps)


def _without_scaling(games: Sequence[Game], steps: int, total: float = 1) -> dict[str, float]:
    wins = formulas.count_wins(games)
    strengths = dict.fromkeys(wins, total / len(wins))
    for _ in range(steps):
        expected = formulas.expected_wins(games, strengths)
        strengths = {name: strengths[name] * wins[name] / expected[name] for name in wins}
    return strengths


exercise(
    "players who never met",
    formulas.chance(6, 1),
    mistakes={
        "Do not multiply the two chances. Find three strengths first.": 0.5,
        "That is how many times stronger ant is. Now turn it into a chance.": 6,
        "That is ant's share of all three strengths. Only ant and cat play.": 6 / 9,
        "That is the chance that cat beats ant.": 1 / 7,
    },
    hint="Give cat the strength 1. How strong is bee? Then how strong is ant?",
)

exercise(
    "same in both orders",
    _same_winner,
    mistakes={
        "The same letter twice means two different answers, because they changed places.": (
            lambda one, other: sum(map(str.__eq__, one, other)) / len(one)
        ),
        "Look at the ties. A tie agrees with a tie, and with nothing else.": (
            lambda one, other: sum(map(str.__ne__, one, other)) / len(one)
        ),
        "Two ties agree too.": lambda one, other: (
            sum({a, b} == {"A", "B"} for a, b in zip(one, other, strict=True)) / len(one)
        ),
        "That is a count. Divide it by the number of pairs.": (
            lambda one, other: _same_winner(one, other) * len(one)
        ),
    },
    inputs=_verdicts,
)

exercise(
    "only wins",
    _only_wins,
    mistakes={
        "A tie is half a loss, so a player with a tie is not in the list.": (
            lambda games: _only_wins([game for game in games if game[2] != 0.5])
        ),
        "Those players never lost. But a tie is not a win.": _never_lost,
    },
    inputs=lambda dice: (dice.several(lambda: _game(dice, _NAMES, [1, 0, 0.5]), 1, 5),),
)

exercise(
    "write Bradley-Terry",
    formulas.bradley_terry,
    mistakes={
        "After each update, divide the strengths by their sum.": _without_scaling,
        "The strengths must add up to 1. Divide them by their sum.": (
            lambda games, steps: _without_scaling(games, steps, len(formulas.players(games)))
        ),
        "A tie is half a win for each player. Do not leave it out.": (
            lambda games, steps: formulas.bradley_terry(
                [game for game in games if game[2] != 0.5], steps
            )
        ),
        "That is one update. Repeat it, with new expected wins each time.": (
            lambda games, _: formulas.bradley_terry(games, 1)
        ),
    },
    inputs={
        "one update for two players": lambda dice: _league(dice, 2, [1, 0], 1),
        "ties": lambda dice: _league(dice, 2, [0.5, 1, 0], 1),
        "one update for three players": lambda dice: _league(dice, 3, [1, 0, 0.5], 1),
        "several updates": lambda dice: _league(dice, dice.integer(3, 4), [1, 0, 0.5], 5),
    },
)
