"""BLEU and chrF against sacrebleu, NLTK and hand calculation, and the fast code against formulas/."""

import math
import sys
from dataclasses import replace
from itertools import product, zip_longest

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate import bleu_score
from sacrebleu.metrics import BLEU, CHRF
from strategies import awkward_text, corpora, plain_text

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.errors import Unavailable
from nlgmetrics_lite.formulas import bleu, chrf
from nlgmetrics_lite.scoring.bleu import SMOOTHINGS
from nlgmetrics_lite.scoring.fast import ngrams
from nlgmetrics_lite.text.tokenizers import TOKENIZERS, mecab, tokenize_13a

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
any_corpus = corpora(awkward_text | plain_text(), blank_references=False)
BY_RULE = ["13a", "intl", "zh", "char", "none"]
JAPANESE = (
    [
        "最終のフェリーは九時に港を出ます。",
        "切符は船の中で買えます（５００円）。",
        "　東京タワーの高さは333mです！ ",
        "昨日、姉とCaféでｺｰﾋｰを飲んだ。\n楽しかった😀",
        "",
    ],
    [
        ["最後のフェリーは九時に港を出発します。", "最終便は九時に港を出ます。"],
        ["切符は船の中で売っています（500円）。", "乗船券は船内で買えます。"],
        ["東京タワーの高さは333メートルです。", "東京タワーは高さが333mあります。"],
        ["昨日、姉とcaféでコーヒーを飲んだ。楽しかった。", "きのう姉と喫茶店に行った。"],
        ["おはようございます。", "おはよう。"],
    ],
)


def equal_to(scores):
    return pytest.approx([score.score / 100 for score in scores], abs=1e-9)


def test_bleu_by_hand():
    result = nlg.bleu("the cat sat on a mat", "the cat sat on the old mat")
    by_hand = math.exp(1 - 7 / 6) * (5 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** (1 / 4)
    assert result.score == pytest.approx(by_hand)


def test_chrf_by_hand():
    result = nlg.chrf("abc", "abcd", char_order=2)
    p, r = 1, (3 / 4 + 2 / 3) / 2
    assert (result.precision, result.recall) == pytest.approx((p, r))
    assert result.score == pytest.approx(5 * p * r / (4 * p + r))


def test_weights_set_the_orders_and_a_zero_weight_ignores_one():
    pair = "a b x d", "a b c d"
    assert nlg.bleu(*pair, weights=(0.5, 0.5)).score == pytest.approx(0.5)
    assert nlg.bleu(*pair, weights=(1, 0, 0, 0), smooth="none").score == pytest.approx(0.75)


@pytest.mark.parametrize("tokenize", BY_RULE)
def test_every_character_is_tokenised_as_by_sacrebleu(tokenize):
    text = "x".join(map(chr, [*range(0x10000), 0x20000, 0x2F800]))
    assert TOKENIZERS[tokenize](text) == BLEU(tokenize=tokenize).tokenizer(text).split()


@settings(max_examples=400)
@given(
    any_corpus,
    st.sampled_from([*BY_RULE, "ja-mecab"]),
    st.sampled_from(SMOOTHINGS),
    st.booleans(),
    st.integers(1, 5),
)
def test_bleu_equals_sacrebleu(corpus, tokenize, smooth, lowercase, order):
    shared = {"tokenize": tokenize, "lowercase": lowercase}
    ours = nlg.bleu(*corpus, smooth=smooth, max_order=order, **shared)
    theirs = BLEU(smooth_method=smooth, max_ngram_order=order, **shared)
    assert [ours.score] == equal_to([theirs.corpus_score(corpus[0], list(zip_longest(*corpus[1])))])
    theirs.effective_order = True
    sentences = equal_to(map(theirs.sentence_score, *corpus))
    assert list(ours.per_item) == sentences
    assert [
        nlg.sentence_bleu(*item, smooth=smooth, max_order=order, **shared).score
        for item in zip(*corpus, strict=True)
    ] == sentences


@settings(max_examples=400)
@given(any_corpus, st.integers(1, 6), st.integers(0, 2), st.integers(0, 3), st.booleans())
def test_chrf_equals_sacrebleu(corpus, char_order, word_order, beta, lowercase):
    shared = {"char_order": char_order, "word_order": word_order, "beta": beta}
    ours = nlg.chrf(*corpus, lowercase=lowercase, tokenize="words", compose=False, **shared)
    theirs = CHRF(lowercase=lowercase, **shared)
    assert [ours.score] == equal_to([theirs.corpus_score(corpus[0], list(zip_longest(*corpus[1])))])
    assert list(ours.per_item) == equal_to(map(theirs.sentence_score, *corpus))


@given(
    corpora(plain_text(low=4, words="ab")),
    st.sampled_from([(0.25,) * 4, (0.4, 0.3, 0.2, 0.1), (0.5, 0.5)]),
    st.sampled_from([("none", "method0"), ("floor", "method1"), ("exp", "method3")]),
)
def test_bleu_equals_nltk_when_every_candidate_has_every_order(corpus, weights, smoothing):
    """NLTK counts one n-gram for a candidate that is too short to have any; sacrebleu, none."""
    candidates, references = corpus
    theirs = bleu_score.corpus_bleu(
        [[text.split() for text in group] for group in references],
        [text.split() for text in candidates],
        weights,
        getattr(bleu_score.SmoothingFunction(), smoothing[1]),
    )
    ours = nlg.bleu(*corpus, weights=weights, smooth=smoothing[0])
    assert ours.score == pytest.approx(theirs, abs=1e-9)


@given(any_corpus)
def test_fast_bleu_equals_the_formula(corpus):
    items = [(c.split(), [r.split() for r in group]) for c, group in zip(*corpus, strict=True)]
    fast = nlg.bleu(*corpus, tokenize="none", smooth="none")
    assert fast.score == pytest.approx(bleu.corpus_bleu(items))
    for row, item in zip(fast.statistics.tolist(), items, strict=True):
        assert tuple(row[:2]) == bleu.lengths(*item)
        assert row[2::2] == [bleu.clipped(*item, n).total() for n in (1, 2, 3, 4)]
        assert row[3::2] == [bleu.counts(item[0], n).total() for n in (1, 2, 3, 4)]
        assert fast.formula(row) == pytest.approx(bleu.bleu(*item))
        smoothed = replace(fast, smooth="exp").formula(row)
        assert smoothed == pytest.approx(bleu.smoothed_bleu(*item))


@given(corpora(plain_text(low=1)), st.integers(0, 3))
def test_fast_chrf_equals_the_formula(corpus, beta):
    items = list(zip(*corpus, strict=True))
    plain = [max(chrf.chrf(c, r, beta) for r in references) for c, references in items]
    assert nlg.chrf(*corpus, beta=beta).per_item == pytest.approx(plain)
    plain = [max(chrf.chrf_plus_plus(c, r) for r in references) for c, references in items]
    assert nlg.chrf(*corpus, word_order=2).per_item == pytest.approx(plain)


@given(st.lists(st.tuples(plain_text(low=6), plain_text(low=6)), min_size=1, max_size=4))
def test_fast_chrf_of_a_test_set_equals_the_formula(pairs):
    assert nlg.chrf(*zip(*pairs, strict=True)).score == pytest.approx(chrf.corpus_chrf(pairs))


@pytest.mark.parametrize("large", [5, 2**62])
def test_keys_are_sorted_alike_whether_or_not_they_can_be_packed(large):
    keys, places = ngrams.in_order(np.array([large, 1, large]), np.array([7, 9, 3]))
    assert (keys.tolist(), places.tolist()) == ([1, large, large], [9, 3, 7])


@pytest.mark.filterwarnings("error::nlgmetrics_lite.ScoreWarning")
@pytest.mark.parametrize("lowercase", [False, True])
def test_japanese_equals_sacrebleu_and_gives_no_warning(lowercase):
    theirs = BLEU(tokenize="ja-mecab", lowercase=lowercase)
    corpus = theirs.corpus_score(JAPANESE[0], list(zip(*JAPANESE[1], strict=True)))
    theirs.effective_order = True
    expected = equal_to([corpus, *map(theirs.sentence_score, *JAPANESE)])
    for tokenize in (theirs.tokenizer, "ja-mecab"):
        ours = nlg.bleu(*JAPANESE, tokenize=tokenize, lowercase=lowercase)
        assert [ours.score, *ours.per_item] == expected
    assert f"|tok:{theirs.get_signature().info['tok']}|" in ours.signature


def test_japanese_without_mecab_says_what_to_install(monkeypatch):
    mecab.cache_clear()
    monkeypatch.setitem(sys.modules, "MeCab", None)
    with pytest.raises(Unavailable, match=r'pip install ".\[ja\]"'):
        nlg.bleu(*JAPANESE, tokenize="ja-mecab")


@pytest.mark.parametrize("character", ["\x00", "\ud800"])
def test_text_that_mecab_cannot_read_is_refused(character):
    with pytest.raises(ValueError, match="MeCab cannot read the character"):
        nlg.bleu(f"猫が{character}いる", "猫がいる", tokenize="ja-mecab")


def as_a_list(text):
    return text.split("/")


def as_a_generator(text):
    yield from text.split("/")


def as_a_string(text):
    return text.replace("/", " ")


@pytest.mark.parametrize("tokenize", [as_a_list, as_a_generator, as_a_string])
def test_a_function_can_be_the_tokeniser(tokenize):
    result = nlg.sentence_bleu("A/b/x/d", "a/b/c/d", max_order=2, tokenize=tokenize, lowercase=True)
    assert result.score == pytest.approx(math.sqrt(3 / 4 * 1 / 3))
    assert f"|tok:custom-{tokenize.__name__}|" in result.signature


@pytest.mark.parametrize("returned", [None, 3, [1, 2], [["a"]], {"input_ids": [1]}])
def test_a_tokeniser_that_returns_no_tokens_is_told_so(returned):
    with pytest.raises(TypeError, match="tokenize function"):
        nlg.bleu("a b", "a b", tokenize=lambda text: returned)


def test_batches_change_nothing(monkeypatch):
    corpus = ["a b c", "", "b c d e"], [["a b", "b c"], "a", "b c d"]
    whole = [metric(*corpus).statistics.tolist() for metric in (nlg.bleu, nlg.chrf)]
    monkeypatch.setattr(ngrams, "BATCH_CELLS", 1)
    assert [metric(*corpus).statistics.tolist() for metric in (nlg.bleu, nlg.chrf)] == whole


def wmt24(pair):
    data = load_wmt24(pair)
    sets = list(data.references.values())
    return data.systems, sets, list(zip(*sets, strict=True))


def sacrebleu_scores(metric, rows):
    """Its corpus score and sentence scores from one count, as its own methods would give them."""
    corpus = metric._aggregate_and_compute([list(row) for row in rows])
    metric.effective_order = True
    sentences = [metric._compute_score_from_stats(list(row)) for row in rows]
    metric.effective_order = False
    return equal_to([corpus, *sentences])


@pytest.mark.needs("wmt24")
@pytest.mark.parametrize(("pair", "tokenize"), [("en-de", "13a"), ("en-zh", "zh")])
def test_a_sample_of_wmt24(pair, tokenize):
    systems, _, references = wmt24(pair)
    sample = systems["GPT-4"][::10], references[::10]
    sets = list(zip(*sample[1], strict=True))
    ours = [
        nlg.bleu(*sample, tokenize=tokenize).score,
        nlg.chrf(*sample, word_order=2, tokenize="words").score,
    ]
    theirs = BLEU(tokenize=tokenize), CHRF(word_order=2)
    assert ours == equal_to(metric.corpus_score(sample[0], sets) for metric in theirs)


@pytest.mark.exhaustive
@pytest.mark.needs("wmt24")
@pytest.mark.parametrize("pair", ["en-de", "en-zh"])
@pytest.mark.parametrize("tokenize", BY_RULE)
def test_bleu_on_every_wmt24_system(pair, tokenize):
    systems, sets, references = wmt24(pair)
    theirs = BLEU(tokenize=tokenize, references=sets)
    for name, output in systems.items():
        rows = theirs._extract_corpus_statistics(output, None)
        counted = nlg.bleu(output, references, tokenize=tokenize, compose=False)
        for smooth in SMOOTHINGS:
            theirs.smooth_method = smooth
            ours = replace(counted, smooth=smooth)  # Smoothing plays no part in the counting.
            assert [ours.score, *ours.per_item] == sacrebleu_scores(theirs, rows), (name, smooth)


@pytest.mark.exhaustive
@pytest.mark.needs("wmt24")
@pytest.mark.parametrize("pair", ["en-de", "en-zh"])
@pytest.mark.parametrize("word_order", [0, 2])
def test_chrf_on_every_wmt24_system(pair, word_order):
    systems, sets, references = wmt24(pair)
    theirs = CHRF(word_order=word_order, references=sets)
    for name, output in systems.items():
        ours = nlg.chrf(output, references, word_order=word_order, tokenize="words", compose=False)
        rows = theirs._extract_corpus_statistics(output, None)
        assert [ours.score, *ours.per_item] == sacrebleu_scores(theirs, rows), name


def test_13a_equals_sacrebleu_on_every_short_run_of_marks_and_digits():
    theirs = BLEU().tokenizer
    for text in map("".join, product("1a.,-( ", repeat=5)):
        assert tokenize_13a(text) == theirs(text).split()
