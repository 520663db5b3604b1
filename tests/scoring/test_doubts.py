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


@pytest.mark.parametrize("metric", [nlg.bleu, nlg.meteor, nlg.rouge])
@pytest.mark.parametrize(
    "words", ["我们 今天 去 公园 散步", "明日 は 駅 で 友達 を 待ち ます", "วันนี้ เรา ไป เดิน ที่ สวน"]
)
def test_a_script_without_spaces_is_doubted_only_where_it_has_none(metric, words):
    assert metric(words, words).score == pytest.approx(1)
    joined = words.replace(" ", "")
    for side, pair in {"candidates": (joined, words), "references": (words, joined)}.items():
        with pytest.warns(nlg.ScoreWarning, match=f"The {side} are in a script written without"):
            metric(*pair)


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
