"""Lesson 3's stepper and pictures."""

import base64
import re

import pytest

from material.meteor import beam_search, show_alignment


@pytest.mark.parametrize(("beam", "chunks"), [(1, 4), (2, 3)])
def test_the_stepper_needs_a_beam_of_two_to_keep_each_the_with_its_noun(beam, chunks):
    *_, (said, _) = beam_search("the dog saw the cat", "the cat saw the dog", beam)
    assert said.endswith(f"Matches: 5. Chunks: {chunks}.")


def test_a_long_alignment_scrolls_and_keeps_its_type_readable():
    words = ["harbour"] * 22
    markup = show_alignment(words, words, [(i, i, "exact") for i in range(22)]).markup
    svg = base64.b64decode(re.search(r'base64,(.*?)"', markup)[1]).decode("utf-8")
    scale = int(re.search(r"min-width:(\d+)px", markup)[1]) / int(
        re.search(r'width="(\d+)"', svg)[1]
    )
    assert "overflow-x:auto" in markup
    assert 16 * scale >= 12
