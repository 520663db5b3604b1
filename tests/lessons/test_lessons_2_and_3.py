"""What is particular to the lessons on chrF and METEOR: staged exercises, and the pictures."""

import base64
import re
import runpy
from pathlib import Path

import pytest

from nlgmetrics_lite.course import check, lessons, show_alignment, steps


@pytest.mark.parametrize("file", ["02_chrf.py", "03_meteor.py"])
def test_each_stage_names_its_own_fault(file):
    [(name, faulty)] = runpy.run_path(str(Path(__file__).parent / "answers" / file))[
        "STAGED"
    ].items()
    for stage, function in zip(lessons.gathered("EXERCISES")[name].inputs, faulty, strict=True):
        assert f"<b>{stage}</b>" in check(name, function).markup


@pytest.mark.parametrize(("beam", "chunks"), [(1, 4), (2, 3)])
def test_the_stepper_needs_a_beam_of_two_to_keep_each_the_with_its_noun(beam, chunks):
    *_, (said, _) = steps.beam_search("the dog saw the cat", "the cat saw the dog", beam)
    assert said.endswith(f"Matches: 5. Chunks: {chunks}.")


def test_a_match_may_be_given_by_places_or_by_ranges():
    words = ["a", "b"], ["b", "a"]
    by_ranges = show_alignment(*words, [(range(1, 2), range(0, 1), "exact")])
    assert show_alignment(*words, [(1, 0, "exact")]) == by_ranges


def test_a_long_alignment_scrolls_and_keeps_its_type_readable():
    words = ["harbour"] * 22
    markup = show_alignment(words, words, [(i, i, "exact") for i in range(22)]).markup
    svg = base64.b64decode(re.search(r'base64,(.*?)"', markup)[1]).decode("utf-8")
    scale = int(re.search(r"min-width:(\d+)px", markup)[1]) / int(
        re.search(r'width="(\d+)"', svg)[1]
    )
    assert "overflow-x:auto" in markup
    assert 16 * scale >= 12
