"""Lesson 2, chrF: its examples and pictures."""

from material.shared import FERRY, TREES
from nlgmetrics_lite.course import Example

EXAMPLES = {
    "endings": Example(
        "The painters painted the garden gates.",
        ["The painter paints the garden gate."],
        "Three words are wrong, but only at their ends.",
    ),
    "Basque": Example(
        "Lagunak etxetik mendira joan dira.",
        ["Laguna etxetik mendietara joan da."],
        "Only singular and plural differ. Set word_order to 2, and the score falls.",
    ),
    "too short": Example("The last ferry", FERRY[:1], "Precision is perfect. Move beta down to 0."),
    "too long": Example(
        "The last ferry leaves the harbour at nine, or so I have been told.",
        FERRY[:1],
        "Recall is nearly perfect. Move beta up.",
    ),
    "an anagram": Example(
        "silent",
        ["listen"],
        "The two words have the same letters. Move char_order up.",
        {"char_order": 1},
    ),
    "Chinese": Example(*TREES, "Chinese has no spaces, and chrF needs none."),
}
