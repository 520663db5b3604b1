"""Lesson 11's steppers."""

import re
from base64 import b64decode

import pytest
from scipy import stats

from material.exercises.significance import _exact_p
from material.significance import bootstrap, swaps


def texts_in(picture):
    """Each text of a drawing, with its centre."""
    svg = b64decode(re.search('base64,([^"]*)', picture.markup)[1]).decode("utf-8")
    found = re.findall(r'<text x="(-?\d+)" y="(-?\d+)"[^>]*>([^<]*)', svg)
    return [(text, int(x), int(y)) for x, y, text in found]


def test_the_bootstraps_steps_end_with_the_interval():
    *_, (said, picture) = bootstrap("0 1")  # A quarter of the means are 0, and a quarter 1.
    assert said.endswith("from 0 to 1.")
    assert "means: 1000" in [text for text, *_ in texts_in(picture)]


@pytest.mark.parametrize(
    "lists", [([5, 4, 4, 3], [3, 3, 2, 4]), ([1, 2, 2, 5, 1], [3, 2, 4, 4, 2])]
)
def test_the_exact_test_and_its_steps_equal_scipy(lists):
    def gap(first, second):
        return sum(first) - sum(second)

    p = stats.permutation_test(lists, gap, permutation_type="samples").pvalue
    assert _exact_p(*lists) == pytest.approx(p)
    *_, (_, picture) = swaps(*(" ".join(map(str, values)) for values in lists))
    ways = 2 ** len(lists[0])
    assert f"{p * ways:.0f} of {ways}" in picture.markup
