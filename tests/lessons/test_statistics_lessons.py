"""The pictures, steppers and staged exercises of lessons 10 and 11."""

import re
import runpy
from base64 import b64decode
from html import unescape
from itertools import combinations
from pathlib import Path

import pytest
from scipy import stats

from nlgmetrics_lite.course import basse, check, show_systems, steps
from nlgmetrics_lite.formulas.significance import exact_p


def texts_in(picture):
    """Each text of a drawing, with its centre."""
    svg = b64decode(re.search('base64,([^"]*)', picture.markup)[1]).decode("utf-8")
    found = re.findall(r'<text x="(-?\d+)" y="(-?\d+)"[^>]*>([^<]*)', svg)
    return [(text, int(x), int(y)) for x, y, text in found]


@pytest.mark.parametrize("language", ["es", "eu"])
@pytest.mark.parametrize("criterion", ["Fluency", "Consistency", "Coherence"])
def test_no_label_of_a_system_covers_another(language, criterion):
    figures = basse.basse_figures(language, criterion)
    picture = show_systems(figures["BLEU"], figures["people"], basse.SYSTEMS, "BLEU", "people")
    labels = [label for label in texts_in(picture) if label[0] in basse.SYSTEMS]
    assert len(labels) == len(basse.SYSTEMS)
    for (one, x1, y1), (other, x2, y2) in combinations(labels, 2):
        half_widths = 8.43 * (len(one) + len(other)) / 2  # DejaVu Sans Mono at 14 px.
        assert abs(x1 - x2) >= half_widths or abs(y1 - y2) >= 14, (one, other)


def test_pearsons_steps_end_with_the_sum_found_by_hand():
    said = [sentence for sentence, _ in steps.products("1 2 3 4 5", "0.1 0.5 0.3 0.2 0.9")]
    signs = [sentence.split()[-1] for sentence in said[1:-1]]
    assert signs == ["positive.", "negative.", "0.", "negative.", "positive."]
    assert said[-1] == "The products add up to 1.3. This will give r = 0.65."


def test_kendalls_steps_name_each_pair():
    said = [sentence for sentence, _ in steps.kendall_pairs("1 1 2 3", "1 2 4 3")]
    kinds = [sentence.split()[-1] for sentence in said[1:-1]]
    assert kinds == ["tied.", *["concordant."] * 4, "discordant."]
    assert said[-1].endswith("(4 − 1) / 6 = 0.5.")


def test_the_bootstraps_steps_end_with_the_interval():
    *_, (said, picture) = steps.bootstrap("0 1")  # A quarter of the means are 0, and a quarter 1.
    assert said.endswith("from 0 to 1.")
    assert "means: 1000" in [text for text, *_ in texts_in(picture)]


@pytest.mark.parametrize(
    "lists", [([5, 4, 4, 3], [3, 3, 2, 4]), ([1, 2, 2, 5, 1], [3, 2, 4, 4, 2])]
)
def test_the_exact_test_and_its_steps_equal_scipy(lists):
    def gap(first, second):
        return sum(first) - sum(second)

    p = stats.permutation_test(lists, gap, permutation_type="samples").pvalue
    assert exact_p(*lists) == pytest.approx(p)
    *_, (_, picture) = steps.swaps(*(" ".join(map(str, values)) for values in lists))
    ways = 2 ** len(lists[0])
    assert f"{p * ways:.0f} of {ways}" in picture.markup


@pytest.mark.parametrize("text", ["1", "1 nan", "1 inf", "0,5 1", "1 1e400", "3 3", "1 2 3"])
def test_numbers_that_cannot_be_stepped_through_get_advice(text):
    with pytest.raises(ValueError, match=r"Type|Try"):
        list(steps.products(text, "1 2"))


ANSWERS = sorted(Path(__file__).parent.glob("answers/1[01]_*.py"))


@pytest.mark.parametrize("path", ANSWERS, ids=lambda path: path.stem)
def test_the_first_stage_to_fail_names_the_wrong_step(path):
    name, functions = runpy.run_path(str(path))["BY_STAGE"]
    for step, function in functions.items():
        assert f"look at: <b>{step}</b>" in unescape(check(name, function).markup)
