"""Lesson 18: its examples and pictures."""

import re
from collections.abc import Iterator

from nlgmetrics_lite import bradley_terry
from nlgmetrics_lite.course.display.html import BLUE, Html, grid, tag
from nlgmetrics_lite.formulas import pairs as formulas
from nlgmetrics_lite.formulas.pairs import Game


def _typed_games(results: str) -> list[Game]:
    games: list[Game] = []
    for result in results.split(","):
        found = re.fullmatch(r"\s*(\w{1,12}) +(\d\d?) *[-–] *(\d\d?) +(\w{1,12})\s*", result)
        if not found or found[1] == found[4] or not int(found[2]) + int(found[3]):
            raise ValueError("Type results such as “ant 3-2 bee”, with commas between them.")
        first, won, lost, second = found.groups()
        games += [(first, second, 1.0)] * int(won) + [(first, second, 0.0)] * int(lost)
    if len(formulas.players(games)) > 5:
        raise ValueError("The picture has room for at most 5 players.")
    bradley_terry(*zip(*games, strict=True))  # It says so if no ranking exists.
    return games


def fitting_strengths(results: str) -> Iterator[tuple[str, Html]]:
    """Thirty updates of the Bradley-Terry strengths."""
    games = _typed_games(results)
    wins = formulas.count_wins(games)
    strengths = dict.fromkeys(wins, 1 / len(wins))
    for updates in range(31):
        expected = formulas.expected_wins(games, strengths)
        ratios = {name: wins[name] / expected[name] for name in wins}
        rows = []
        for name, strength in strengths.items():
            style = f"width:{14 * strength:.1f}em;height:1em;background-color:{BLUE}"
            bar = tag("div", tag("div", style=style), style="width:14em")
            figures = [f"{wins[name]:g}", f"{expected[name]:.2f}", f"{ratios[name]:.2f}"]
            rows.append([name, bar, f"{strength:.3f}", *figures])
        said = f"After update {updates}, " if updates else "With equal strengths, "
        if all(abs(ratio - 1) < 0.005 for ratio in ratios.values()):
            said += "every ratio is close to 1, so the strengths hardly change."
        else:
            highest = max(ratios, key=lambda name: round(ratios[name], 9))
            said += f"{highest} has the highest ratio, so its strength will grow."
        header = ["", "", "strength", "real wins", "expected wins", "ratio"]
        yield said, grid(header, rows, "llrrrr")
        strengths = formulas.update(games, strengths)
