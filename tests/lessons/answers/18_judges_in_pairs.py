import numpy as np


def fitted(value=lambda win: win, scale=np.sum, most=99, keep=1):
    """With a table of wins, as in Hunter (2004)."""

    def my_strengths(games, steps):
        names = sorted({name for game in games for name in game[:2]}, reverse=True)
        won = np.zeros((len(names), len(names)))
        for first, second, win in games:
            won[names.index(first), names.index(second)] += value(win)
            won[names.index(second), names.index(first)] += value(1 - win)
        s = np.ones(len(names))
        for _ in range(min(steps, most)):
            s = won.sum(1) / ((won + won.T) / (s[:, None] + s)).sum(1) / s ** (1 - keep)
            s /= scale(s)
        return dict(zip(names, s, strict=True))

    return my_strengths


def agreeing(*kinds):
    return lambda one, other: np.mean([a + b in kinds for a, b in zip(one, other, strict=True)])


def without(bad_first, bad_second):
    def only_wins(games):
        out = {a for a, _, win in games if win in bad_first}
        out |= {b for _, b, win in games if win in bad_second}
        return sorted({name for game in games for name in game[:2]} - out)

    return only_wins


WRONG = {
    "players who never met": [0.75, 5 / 6, 1 / 7],
    "same in both orders": [agreeing("AB", "BA"), agreeing("AB", "tietie")],
    "only wins": [without([0], [1]), without([0, 0.5], []), without([0, 0.5], [1])],
    "write Bradley-Terry": [
        fitted(value=int),
        fitted(scale=np.max),
        fitted(most=2),
        fitted(keep=0),
    ],
}

RIGHT = {
    "players who never met": [0.86],
    "same in both orders": [agreeing("AB", "BA", "tietie")],
    "only wins": [without([0, 0.5], [1, 0.5])],
    "write Bradley-Terry": [fitted()],
}

HARMLESS = {"write Bradley-Terry": ["s = dict.fromkeys(wins, 2)"]}
