"""Texts that can be scored but will mislead, and texts that are too large to score."""

import pytest
import sacrebleu

import nlgmetrics_lite as nlg

PLAIN = "the keeper paints the rails"
each_metric = pytest.mark.parametrize("metric", [nlg.bleu, nlg.chrf, nlg.meteor, nlg.rouge])


@each_metric
@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("<think>hm</think> the keeper paints", "reasoning"),
        ("so it is short.</think> the keeper paints", "reasoning"),
        ("the keeper paints </s> <pad>", "special tokens"),
        ("the keeper paints it<|im_end|>", "special tokens"),
        ("[CLS] the keeper paints [SEP]", "special tokens"),
        ("the kee@@ per paints it", "subword"),
        ("the kee ##per paints it", "subword"),
        ("▁the ▁kee per ▁paints ▁it", "subword"),
    ],
)
def test_leftovers_from_decoding_are_named_on_either_side(metric, text, advice):
    for pair in ([PLAIN, text], [PLAIN, PLAIN]), ([PLAIN, PLAIN], [PLAIN, text]):
        with pytest.warns(nlg.ScoreWarning, match=f"Item 1 holds .*{advice}"):
            metric(*pair)


def test_leftovers_are_scored_as_the_official_tool_scores_them():
    text = f"{PLAIN} </s> <pad>"
    with pytest.warns(nlg.ScoreWarning):
        score = nlg.bleu(text, PLAIN).score
    assert score == pytest.approx(sacrebleu.corpus_bleu([text], [[PLAIN]]).score / 100)


@pytest.mark.parametrize(
    "text",
    ["ask @ann or see [1] and #2", "## A heading\nand a <b>bold</b> word", "if a <s and b> c"],
)
def test_ordinary_marks_are_no_leftovers(text):
    assert nlg.bleu(text, text).score == pytest.approx(1)


@each_metric
def test_each_kind_of_doubt_is_told_once_with_its_count(metric):
    candidates = [PLAIN, f"{PLAIN} <pad>", f"<think>hm</think> {PLAIN} </s>", f"{PLAIN} <pad>"]
    with pytest.warns(nlg.ScoreWarning) as caught:
        metric(candidates, [PLAIN] * 4)
    reasoning, special = (str(warning.message) for warning in caught)
    assert reasoning.startswith("Item 2 holds “<think>”") and "In all" not in reasoning
    assert special.startswith("Item 1 holds “<pad>”") and "In all, 3 items" in special


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("metric", [nlg.chrf, nlg.meteor, nlg.rouge])
@pytest.mark.parametrize(
    "answers", ["Paris Oslo 42", "yes no yes no", "a b c a", "A B C", "Zürich 1984 DNA", "是 否 是"]
)
def test_short_answers_are_not_taken_for_tokens(metric, answers):
    metric(answers.split(), answers.split())
    metric("It is Paris, I think", answers.split())


@pytest.mark.parametrize("metric", [nlg.meteor, nlg.rouge])
def test_a_turkish_capital_matches_its_small_letter(metric):
    assert metric("İki kedi uyuyor", "iki kedi uyuyor").score == pytest.approx(1)


@each_metric
@pytest.mark.parametrize(
    ("size", "references", "limit"),
    [(1, 1001, "limit is 1,000"), (5_000_001, 1, "10,000,000"), (300, 1000, "250,000")],
)
def test_an_item_past_a_limit_is_refused(metric, size, references, limit):
    with pytest.raises(ValueError, match=f"Item 0 .*{limit}"):
        metric("a" * size, ["b" * size] * references)
