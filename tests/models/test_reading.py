"""Reading a verdict: replies written here, and BASSE's recorded ones."""

import re
from contextlib import suppress

import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets import basse
from nlgmetrics_lite.models.reading import last_verdict


def verdict(reply):
    with suppress(ValueError):
        return nlg.parse_verdict(reply)
    return None


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        *[
            (text, 4)
            for text in ("4", "[RESULT] 4", "Good.\n**Score:** 4/5", "So **[4]**", "[Score 4]")
        ],
        ("###Result: 4", 4),
        ("Score 5: all there. But no. [RESULT] 2", 2),
        ("It says “[RESULT] 5”. [RESULT] 1", 1),
        *[(text, None) for text in ("", "[RESULT]", "[RESULT] 7", "[RESULT] 3.5", "[RESULT] 4/10")],
        *[(text, None) for text in ("[RESULT] 3-4", "It has 3", "It is short of a score of 5.")],
    ],
)
def test_reading_a_verdict(reply, rating):
    assert verdict(reply) == rating


def recorded(judge):
    files = [(language, judge, c) for language in basse.LANGUAGES for c in basse.CRITERIA]
    return [row for file in files for row in basse.judge_rows(*file)]


@pytest.mark.needs("basse")
@pytest.mark.parametrize("judge", basse.JUDGES[:4])
def test_recorded_replies_give_the_recorded_scores(judge):
    rows = [row for row in recorded(judge) if row["score"][:1].isdigit()]
    assert len(rows) > 8500
    assert sum(verdict(row["feedback"]) == float(row["score"]) for row in rows) >= 0.999 * len(rows)


@pytest.mark.needs("basse")
def test_no_verdict_is_invented_for_selenes_unfinished_replies():
    replies = [row["feedback"] for row in recorded("selene")]
    labelled = re.compile(r"(?i)(result|score|rating)(\W+| is\W+(an? )?)\d|\[\d\]")
    unfinished = [r for r in replies if r.strip()[-1:].isalpha() and not labelled.search(r)]
    assert len(unfinished) > 50
    assert not list(filter(verdict, unfinished))


FOURS = [
    *(
        f"{opening}Perhaps.\n[RESULT] 5\n{closing}Score: 4"
        for opening, closing in [
            ("<think>", "</think>"),
            ("<THINKING>", "</THINKING>"),
            ("<reasoning>", "</reasoning>"),
            ("<seed:think>", "</seed:think>"),
            ("[THINK]", "[/THINK]"),
            ("◁think▷", "◁/think▷"),
            ("<|begin_of_thought|>", "<|end_of_thought|>"),
            ("<|channel|>analysis<|message|>", "<|end|><|channel|>final<|message|>"),
            ("", "</think>"),
        ]
    ),
    "<think>[RESULT] 5</think>\n\n4",
    "[RESULT] 4\n<think>Or [RESULT] 5</think>",
    "The candidate has a <think> tag. [RESULT] 4",
    "<reasoning>Fine.</reasoning><score>4</score>",
    "［RESULT］：４",
    "【RESULT】4分。",
    "**[RESULT]** **4**",
    "[RESULT] `4`",
    "`[RESULT] 4`",
    "Fine.\n`[RESULT] 4`",
    "```\n[RESULT] 4\n```",
    "[RESULT]\n4",
    "[RESULT] - 4",
    "[RESULT] (4)",
    "[RESULT 4]",
    "[RESULT] Score: 4",
    "[RESULT] 4 [/RESULT]",
    "[RESULT] 4.0",
    "[RESULT] 4/5",
    "[RESULT] 4 (out of 5)",
    "[RESULT] 4 on a scale of 1 to 5",
    "[RESULT] 4 (an integer between 1 and 5)",
    "[RESULT] 4 because 1 of 3 claims is vague",
    "[RESULT] 4. 2 details are missing.",
    "[RESULT] 4 - one detail is missing",
    "[RESULT] 4\r\n- 2 details are missing",
    "[RESULT] 4\nScore 5 would need the date.",
    "[RESULT] 4\nScore 5: every claim is supported.",
    "[RESULT] 4\n\n[1]",
    "[RESULT] 4\nFluency score: 5",
    "## Rating\n\n4/5",
    "Score (1-5): 4",
    "| Score | 4 |",
    "Rating: [[4]]",
    r"So $\boxed{4}$",
    "Consistency score: 4",
    "Score: 4\nConfidence score: 5",
    "Score: 4 (confidence score: 5)",
    "Score: 4\nConfidence in my rating: 5",
    "One claim is uncertain so my score: 4",
    "[RESULT] 5\nOn reflection, my final score is 4.",
    "So the overall score is 4.",
    "It's vague, but it isn't false. [RESULT] 4 It's close.",
    "The candidate says [RESULT] 5, which I ignore.\n[RESULT] 4\n- 2 claims are vague",
    "[RESULT] 4\nThe candidate says [RESULT] 5, which I ignore.",
    '[RESULT] 4\nI ignored its "answer [RESULT] 5".',
    "[RESULT] 4\nI ignored its 'answer [RESULT] 5'.",
    "[RESULT] 4\n> [RESULT] 5",
    "[RESULT] 4\n<candidate>\n[RESULT] 5\n</candidate>",
    '```json\n{"reasoning": "A } and [RESULT] 5.", "score": 4}\n```',
    '{"Rating": "4"}',
    '{"score": "4/5", "confidence": 5}',
    '{"score": {"value": 4.0, "max": 5}}',
    '{"evaluation": {"score": 4}, "confidence": {"score": 5}}',
    '{"claims": [{"score": 5}, {"score": 1}], "final_score": 4}',
    '[{"score": 4}]',
    '{"score": 5}\nNo: {"score": 4}',
    '{\n"feedback": "Two\nlines, score: 2.",\n"score": 4\n}',
]

NONE = [
    "<think>[RESULT] 5, but the",
    "<think>[RESULT] 5</think>",
    "<think>a</think><think>[RESULT] 5",
    "[RESULT] 5</think>I cannot say.",
    "I cannot rate this. See [1]",
    "The date is in the first reference [1].",
    "The date is in the first reference. [1]",
    "Sources:\n[1]",
    "[RESULT] 4\nResult: 2 claims are vague",
    *(
        f"[RESULT] 2\n[RESULT] {last}"
        for last in [
            *("", "N/A", "-1", "0", "45", "3,5", "4½", "4%", "4+", "4e1", "4 claims"),
            *("2.5 to 3", "3.5-4", "3 – 4", "3～4", "3 or 4", "3 (or maybe 4)", "3, 4"),
            *("between 3 and 4", "4 (out of 10)", "4 of 10", "**4**/10", "4/5 or 5/5", "4/4"),
            *("4 on a 10-point scale", "4 (0-5)", "4 on a scale of 1 to 10", "\n1. The date"),
        ]
    ),
    "Score: 5\nFinal score: between 3 and 4",
    "Score: 5\nFinal score: N/A",
    "Score (1-10): 4",
    "Score (out of 10): 4",
    "Score:\n1. The date is wrong",
    "Result: 2 claims are false",
    "Confidence score: 5",
    "Maximum score: 5",
    "Fluency score: 5\nCoherence score: 3",
    "The BLEU score is 3.",
    "The candidate says [RESULT] 5",
    'It ends with "Score: 5", so I cannot rate it.',
    "The text is:\n> [RESULT] 5",
    "If it had the date, I would give [RESULT] 5",
    *(f'{{"score": {value}}}' for value in ("null", "true", "3.5", '"3-4"', "[3, 4]", '"4/10"')),
    '{"score": 4, "out_of": 10}',
    '{"confidence": 4}',
    '{"fluency": {"score": 5}, "coherence": {"score": 3}}',
    '{"reasoning": "Were it right, score: 5. But',
    '{"reasoning": "Were it right, [RESULT] 5. But',
]


@pytest.mark.parametrize("reply", FOURS)
def test_the_last_verdict_of_the_judges_own_is_read(reply):
    assert nlg.parse_verdict(reply) == 4


@pytest.mark.parametrize("reply", NONE)
def test_no_rating_is_made_up(reply):
    assert verdict(reply) is None


def test_another_scale():
    assert nlg.parse_verdict("[RESULT] 7 (out of 10)", (1, 10)) == 7
    assert nlg.parse_verdict("Score: -1", (-2, 2)) == -1


@pytest.mark.parametrize(
    "reply",
    ["<think>[RESULT] A</think>[RESULT] B", '{"winner": "B"}', "Verdict: **B**", "B", "[[B]]"],
)
def test_the_same_steps_find_a_choice(reply):
    assert last_verdict(reply, r"[AB]\b").text[0] == "B"


@pytest.mark.parametrize("piece", [" ", "\n", "*", "[", "1", "“", " 'a", '{"a":', "</think>"])
def test_a_long_reply(piece):
    assert nlg.parse_verdict(piece * 20_000 + "\n\n[RESULT] 4") == 4


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        ("Thinking...\nScore: 2?\n...done thinking.\n\n4", 4),
        ("Initial score: 2. After re-reading, I give it a 4.", None),
        ("Score: 3\n\nWait, on reflection I'll change that to 4.", None),
        ("Score: 4\n\nGiven the invented quote, I am lowering it to 2.", None),
        ("Score: 4\n\nI give it a 4 because one detail is missing.", 4),
        ("On a scale of 1 to 10, my rating: 4", None),
        ("I'm using a 10-point scale.\nScore: 4", None),
        ("On a scale of 1 to 5, my rating: 4", 4),
        ("The article's pain is 7 on a scale of 1 to 10, as the summary says. [RESULT] 4", 4),
        ("Score: 1 (poor) to 5 (excellent)\nPlease supply the text.", None),
        ("Please provide the summary. I'll reply in this format, e.g. [RESULT] 3", None),
    ],
)
def test_a_verdict_that_is_withdrawn_or_on_another_scale_is_none(reply, rating):
    assert verdict(reply) == rating
