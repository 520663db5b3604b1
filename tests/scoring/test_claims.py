"""Sentences and claims, against texts that were cut by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlgmetrics_lite.text.claims import claims
from nlgmetrics_lite.text.sentences import sentences
from nlgmetrics_lite.text.tokenizers import words

WHOLE = [
    "Okafor et al. found that the lake is getting colder.",
    "Okafor et al. (2019) found it.",
    "Okafor et al. [3] found it.",
    "Bus No. 12 stops here.",
    "She is the world no. 1 in chess.",
    "See Vol. 3, pp. 10-12, and Vol. II, ch. 4.",
    "See Fig. S2, Eq. 4 and Art. 5 on p. 7.",
    "It opened on Mar. 3 and closed on Sat. 5 June.",
    "Dr. Okafor met Maj. Gen. Lee and Cpl. Diaz on Mt. Kenya.",
    "John F. Kennedy met J. A. Smith.",
    "She has a Ph.D. in physics from the Univ. of Lagos.",
    "It weighs 5 lbs. and holds 2 tbsp. of salt.",
    "It was built ca. 1900 for approx. $500, or Rs. 900.",
    "The case of Roe v. Wade reached the U.S. Supreme Court.",
    "Some books, e.g. The Hobbit, are long.",
    "Acme Inc. and Warner Bros. Pictures met at 9 a.m. Monday.",
    "It holds E. coli.",
    "Plan B. was never used.",
    "Yahoo! bought it.",
    "He waited... and waited.",
    "“Why?” she asked.",
    "It sells fruit (figs, pears, etc.) and bread.",
    "It costs £3.50 in the U.S. and more here.",
]


@pytest.mark.parametrize("sentence", WHOLE)
def test_an_abbreviation_ends_no_sentence(sentence):
    wanted = ["Rain fell.", sentence, "Police came."]
    assert sentences(" ".join(wanted)) == claims(" ".join(wanted)) == wanted


@pytest.mark.parametrize(
    "wanted",
    [
        ["We chose plan B.", "It failed."],
        ["We chose plan B.", "Costs rose."],
        ["It has vitamin C.", "Doctors like it."],
        ["He died in World War I.", "Millions did."],
        ["Water boils at 100°C.", "Ice melts."],
        ["She said no.", "Police came."],
        ["He likes art.", "Ann likes figs."],
        ["It was shut.", "12 people were hurt."],
        ["It was found by Okafor et al.", "They were right."],
        ["Why?", "Ask J. Smith."],
        ["We open at 9.", "We close at 5 p.m.", "It is early."],
        ["“Go home.”", "He went."],
        ["It is shut.[1]", "It rained. [2][3]", "Police came."],
        ["**It is shut.**", "It rained."],
        ["It sold out.", "iPhones are rare."],
        ["It is old.", "we left."],
        ["it rained .", "we left ."],
        ["he said ` go ! '", "We left . '"],
        ["it shut in 2019.", "okafor et al. found it.", "police came."],
    ],
)
def test_a_sentence_ends(wanted):
    assert sentences(" ".join(wanted)) == wanted


def test_lists_lines_and_chinese():
    text = "Steps:\r\n1. mix it\r\n2) bake\r\n   it\r\n\r\n* eat\n---"
    assert sentences(text) == ["Steps:", "mix it", "bake it", "eat"]
    assert sentences("It was shut by\nMayor Lee.") == ["It was shut by Mayor Lee."]
    assert sentences("- figs,\n- Pears") == ["figs,", "Pears"]
    assert sentences("下雨了。我们走了。") == ["下雨了。", "我们走了。"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "# Ferries\n{}\n\n### 2. Costs ###\n{}",
        "Ferries\n=======\n{}\n\nCosts\n---\n{}",
        "**Ferries**\n{}\n\n__Costs__\n{}",
        "Summary\n\n{}\n\n*Costs*\n{}",
        "1. **Times**\n   - {}\n2. **Costs:**\n   - {}",
        "{} For example:\n\n+ {}",
        "Here is what the two passages say about the ferry:\n{} {}",
        "The main facts about the ferry are:\n{} {}",
        "Sure! Here's a short summary of the text.\n{} {} I hope this helps!",
        "{} {} Would you like to know more? Let me know if you do.",
        "{}\n---\n{}\n\n* * *\n___",
        "a) {}\n(ii) {}",
        "A. {}\nII. {}",
        "1.1. {}\n100. {}",
        "1. {} 2. {}",
        "Two facts: 1. {} 2. {}",
        "Step 1:\n{}\nStep 2.\n{}",
        "> {}\n> {}\n\n[1] [2]",
        "{}\n```python\nimport ferry\n```\n{}",
        "```\n{}\n{}\n```",
        "## {}\n**{}**",
        "<h2>Ferries</h2>\n{}\n![A map](map.png)\n{} Source: [1]",
        "There are two things to know about it:\n{} {}\n\n**Sources:**\n[1] A guide\n[2] A map",
    ],
)
def test_only_claims_count(layout, newline):
    wanted = ["The ferry leaves at nine.", "Tickets cost four euros."]
    assert claims(layout.format(*wanted).replace("\n", newline)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "The mayor was arrested for fraud:\n- He lied",
            ["The mayor was arrested for fraud:", "He lied"],
        ),
        ("It runs.\n\n**Price: 500 euros**", ["It runs.", "Price: 500 euros"]),
        ("Tickets cost 500 euros each:\n- Pay", ["Tickets cost 500 euros each:", "Pay"]),
        ("According to the timetable:\n- It runs", ["It runs"]),
        (
            "According to Ann, it was cancelled for good after it sank, for a reason:\n- Rust",
            ["According to Ann, it was cancelled for good after it sank, for a reason:", "Rust"],
        ),
        ("Capitals:\n- **Paris**\n- Rome", ["Paris", "Rome"]),
        ("**Price:** four euros\nYes.", ["Price: four euros", "Yes."]),
        ("| Day | Time |\n|---|---|\n| Monday | nine |", ["| Monday | nine |"]),
        ("He asked, “Why?” It shut.", ["He asked, “Why?”", "It shut."]),
        ("#1 is shut\nIt rained.", ["#1 is shut", "It rained."]),
        ("# Mayor resigns", ["# Mayor resigns"]),
        ("42.", ["42."]),
    ],
)
def test_what_states_something_is_kept(text, wanted):
    assert claims(text) == wanted


@given(st.lists(st.sampled_from([*WHOLE, "…", "?", "[1]", "**", '"', "."])).map(" ".join))
def test_no_word_is_lost_in_cutting(text):
    assert words(" ".join(sentences(text))) == words(text)
