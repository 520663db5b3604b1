"""Rankings from games: the lesson's formulas, the public call, and evalica."""

import math
import random

import numpy as np
import pandas as pd
import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite import course
from nlgmetrics_lite.formulas import pairs as formula


def random_games(seed):
    """A ring of ties makes sure that a ranking exists."""
    dice = random.Random(seed)
    names = [f"player {i}" for i in range(dice.randint(2, 9))]
    games = [(name, names[i - 1], 0.5) for i, name in enumerate(names)]
    return games + [(*dice.sample(names, 2), dice.choice([0, 0.5, 1, 1])) for _ in range(40)]


def ours(games):
    return nlg.bradley_terry(*zip(*games, strict=True))


def by_evalica(method, games, **settings):
    evalica = pytest.importorskip("evalica")
    first, second, wins = map(list, zip(*games, strict=True))
    winner = {1: evalica.Winner.X, 0.5: evalica.Winner.Draw, 0: evalica.Winner.Y}
    return getattr(evalica, method)(first, second, [winner[w] for w in wins], **settings).scores


def evalicas_strengths(games):
    scores = by_evalica("bradley_terry", games, tolerance=1e-12, limit=10_000)
    return (scores / scores.sum()).to_dict()


@pytest.mark.parametrize("seed", range(20))
def test_random_games(seed):
    games = random_games(seed)
    strengths = ours(games)
    assert strengths == pytest.approx(evalicas_strengths(games), abs=1e-9)
    assert strengths == pytest.approx(formula.bradley_terry(games), abs=1e-6)
    assert list(strengths.values()) == sorted(strengths.values(), reverse=True)
    assert formula.elo(games) == pytest.approx(by_evalica("elo", games, k=32).to_dict())


@pytest.mark.needs("llmfao")
@pytest.mark.parametrize("voter", ["crowd", "GPT-4", "GPT-3.5"])
def test_llmfao(voter):
    votes = course.load_llmfao(voter)
    wanted = evalicas_strengths(votes[["first", "second", "win"]].to_numpy().tolist())
    strengths = nlg.bradley_terry(votes["first"], votes["second"], votes["win"])
    assert len(strengths) == 59
    assert strengths == pytest.approx(wanted, abs=1e-9)


def test_a_long_chain_of_one_sided_matches():
    """Each player beats the next 99 times in 100, so it is 99 times as strong."""
    games = [(i, i + 1, win) for i in range(60) for win in [0] + [1] * 99]
    strengths = np.array(list(ours(games).values()))
    assert strengths[:-1] / strengths[1:] == pytest.approx(99)


def test_shares_of_a_win_and_any_container():
    first, second = pd.Series(["ant", "bee"], index=[7, 3]), np.array(["bee", "ant"])
    strengths = nlg.bradley_terry(first, second, iter([0.9, 0.3]))
    assert strengths == pytest.approx({"ant": 0.8, "bee": 0.2})


@pytest.mark.parametrize(
    ("won", "lost", "tied"),
    [
        ("model_a", "model_b", "tie"),
        ("model_a", "model_b", "tie (bothbad)"),
        ("model_a", "model_b", "both_bad"),
        ("winner_model_a", "winner_model_b", "winner_tie"),
        ("leftvote", "rightvote", "bothbad_vote"),
        ("left", "right", "tie (inconsistent)"),
        ("A", "B", "Tie"),
        ("[[A>>B]]", "A<B", "A=B"),
        (" Model 1 ", "Model 2", "Both are bad"),
        ("A is better", "B is better", "neither"),
        ("first", "second", "draw"),
        ("1", "0", "0.5"),
        (True, False, "tie"),
    ],
)
def test_the_labels_that_arenas_publish(won, lost, tied):
    """Ant has 3.5 wins in 5 games."""
    first, second = ["ant"] * 4 + ["bee"], ["bee"] * 4 + ["ant"]
    strengths = nlg.bradley_terry(first, second, pd.Series([won, won, lost, tied, lost]))
    assert strengths == pytest.approx({"ant": 0.7, "bee": 0.3})


@pytest.mark.parametrize("names", [("ant", "tiefighter", "cat"), "BAC", (2, 1, 0), (97, 98, 29)])
def test_the_winners_own_names(names):
    a, b, c = names
    games = [(a, b, a), (b, a, a), (a, b, "tie"), (b, a, b), (b, c, c), (b, c, b)]
    assert ours(games) == pytest.approx({a: 5 / 11, b: 3 / 11, c: 3 / 11})


@pytest.mark.parametrize(
    ("games", "message"),
    [
        ([("a", "b", 0.5), ("c", "a", 1)], "'c' never lost"),
        ([("a", "b", 0.5), ("c", "a", 0)], "'c' never beat"),
        ([("a", "b", 0.5), ("c", "d", 0.5), ("b", "c", 0)], "'c', 'd' never lost"),
        ([("a", "b", 0.5), ("c", "d", 0.5)], "'a', 'b' never met the players 'c', 'd'"),
        ([(i, i + 1, 0.5) for i in range(20) if i != 9], "4 and 5 more never met"),
    ],
)
def test_when_no_ranking_exists(games, message):
    with pytest.raises(ValueError, match=f"No ranking exists.*{message}"):
        ours(games)


@pytest.mark.parametrize(
    ("first", "second", "wins", "message"),
    [
        ([], [], [], "at least one game"),
        (["a", "b"], ["b"], [1, 1], "2, 1 and 2"),
        ("ab", "ba", [1, 1], "not one string"),
        (["a", "b"], ["b", "a"], [1, 2], r"wins\[1\] is 2"),
        (["a", "b"], ["b", "a"], [1, math.nan], r"wins\[1\] is nan"),
        (["a", "b"], ["b", "a"], ["left", "skip"], r"wins\[1\] is 'skip'.*Write 1 if first won"),
        (["a", "b"], ["b", "a"], ["left", None], r"wins\[1\] is None"),
        (["a", "b"], ["b", "a"], ["model_0", "model_1"], r"wins\[0\] is 'model_0'"),
        (["ant"] * 3, ["bee"] * 3, ["ant", "bee", "cat"], r"wins\[2\] is 'cat'"),
        (["A", "B"], ["B", "A"], ["B", "A"], "a side and a player"),
        (["a", math.nan], ["b", "a"], [1, 1], r"first\[1\] must be a player's name"),
        (["a", "b"], ["b", "b"], [1, 1], "game 1, 'b' plays itself"),
        (range(1000), range(1, 1001), [0.5] * 1000, "limit is 1,000"),
    ],
)
def test_bad_input_is_named(first, second, wins, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nlg.bradley_terry(first, second, wins)
