"""Exact match, token F1 and pass@k, and the views and claims of lesson 20."""

import re
from fractions import Fraction
from html import unescape
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import nlgmetrics_lite as nlg
from material.right_or_wrong import EDITS, edit_filling, ter_shifts
from nlgmetrics_lite.course import playground
from nlgmetrics_lite.formulas import answers

PIECES = [*"aA .,-'’«»_\t\n\u00a0éİß7", "the", "The", "an", "nile", "río", "北京", "e\u0301", " "]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=6)
items = st.lists(st.tuples(texts, st.lists(texts, min_size=1, max_size=3)), min_size=1, max_size=4)


def shown(html):
    return unescape(re.sub("<[^>]*>", "", html.markup))


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
def test_exact_match_and_f1_equal_torchmetrics():
    squad = pytest.importorskip("torchmetrics.functional.text").squad

    @given(items)
    @example([("", [""]), ("the", ["."]), ("", ["nile"]), ("nile", [""]), ("«the»", ["« »"])])
    @example([("nile nile río", ["nile río río", "Nile"]), ("a-b", ["ab"])])
    def equal(items):
        candidates, references = zip(*items, strict=True)
        official = squad(
            [{"id": str(i), "prediction_text": text} for i, text in enumerate(candidates)],
            [{"id": str(i), "answers": {"text": group}} for i, group in enumerate(references)],
        )
        for metric, key in [(nlg.exact_match, "exact_match"), (nlg.token_f1, "f1")]:
            wanted = float(official[key]) / 100  # In 32-bit floats.
            assert metric(candidates, references).score == pytest.approx(wanted, abs=1e-6)

    equal()


def test_answers_by_hand():
    candidates = ["The Nile!", "in New York City", "", "nile"]
    references = [["Amazon", "nile"], ["York", "New York"], "the", ""]
    assert nlg.exact_match(candidates, references).per_item.tolist() == [1, 0, 1, 0]
    assert nlg.token_f1(candidates, references).per_item == pytest.approx([1, 2 / 3, 1, 0])


def test_f1_warns_of_text_without_spaces():
    with pytest.warns(nlg.ScoreWarning, match="without spaces"):
        nlg.token_f1("あしたはえきでまちます。", "あしたはみせでまちます。")


@pytest.mark.parametrize("n", range(1, 9))
def test_pass_at_k_is_the_share_of_choices_that_pass(n):
    for k in range(1, n + 1):
        for c in range(n + 1):
            wanted = np.mean([min(chosen) < c for chosen in combinations(range(n), k)])
            assert nlg.pass_at_k(n, c, k) == pytest.approx(wanted, abs=1e-12)
            assert answers.pass_at_k(n, c, k) == pytest.approx(wanted, abs=1e-12)


def test_pass_at_k_is_unbiased():
    n, p, k = 10, 0.2, 5
    chances = [comb(n, c) * p**c * (1 - p) ** (n - c) for c in range(n + 1)]
    expected = sum(chance * nlg.pass_at_k(n, c, k) for c, chance in enumerate(chances))
    assert expected == pytest.approx(1 - (1 - p) ** k)


@pytest.mark.parametrize(
    ("n", "c", "k"), [(10**6, 1, 1), (10**6, 1000, 1000), (10**6, 999_999, 2), (5000, 3, 2500)]
)
def test_pass_at_k_of_large_counts(n, c, k):
    wanted = 1 - Fraction(comb(n - c, k), comb(n, k))
    assert nlg.pass_at_k(n, c, k) == pytest.approx(float(wanted), rel=1e-9)


@pytest.mark.parametrize("kind", [list, iter, np.array, lambda x: pd.Series(x, index=[7, 3])])
def test_pass_at_k_of_a_test_set_is_the_mean(kind):
    assert nlg.pass_at_k(5, kind([2, 0]), 2) == pytest.approx(0.7 / 2)
    assert nlg.pass_at_k(kind([5, 4]), kind([2, 1]), np.int64(2)) == pytest.approx((0.7 + 0.5) / 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5, 2, 6), "pass@6 needs at least 6 samples, but there are 5"),
        (([9, 5], [2, 2], 6), "there are 5 for problem 1"),
        ((2, 5, 1), "correct samples must be a whole number from 0 to 2"),
        ((5, 0.4, 1), "correct samples must be a whole number"),
        ((2, [True, False], 1), "number of correct samples for problem 0"),
        ((5, 2, 0), "k must be"),
        ((0, 0, 1), "number of samples must be"),
        ((10**12, 1, 1), "from 1 to 1000000"),
        ((["print(1)"], [1], 1), "number of samples must be"),
        (([5, 5], [1], 1), "2 count.* and 1 in correct"),
        ((5, [], 1), "at least one problem"),
    ],
)
def test_pass_at_k_names_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        nlg.pass_at_k(*arguments)


def test_the_views_show_the_working_for_the_reference_that_counts():
    said = shown(nlg.show(nlg.wer("a x c d", ["q", "a b c"])))
    assert "bxS" in said and "·dI" in said and "Reference 2" in said and "2 / 3 = 0.6667" in said
    said = shown(nlg.show(nlg.ter("C d a b", ["q r s t", "a b c d e f"])))
    assert said.count("Shift") == 1 and "deletions (D): 2" in said and "3 / 5 = 0.6000" in said
    said = shown(nlg.show(nlg.token_f1("It is the Nile.", ["Amazon", "Nile"])))
    assert "reference 2" in said and "P = 1/3, R = 1/1" in said


def test_ter_works_in_the_playground_as_the_lesson_says():
    live = playground(nlg.ter, EDITS)
    live.example.value = "a moved block"
    assert "0.1667" in live.view.value
    live.candidate.value = "<script>x</script> b c"
    live.references.value = "b c <script>x</script>"
    assert "Shift" in live.view.value and "<script" not in live.view.value


def test_the_steppers_end_on_the_values_worked_by_hand():
    *_, (said, picture) = edit_filling("the last ferry leaves port", "the ferry leaves a fort")
    assert "edit distance: 3" in said
    assert re.findall("([SDI])\ufe0e", shown(picture)) == ["D", "I", "S"]
    *_, (said, _) = ter_shifts("a b c d e", "d e a b x")
    assert "(1 + 1) / 5 = 0.400" in said
