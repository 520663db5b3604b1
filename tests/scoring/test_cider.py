"""CIDEr against pycocoevalcap and hand calculation, and the fast code against formulas/."""

import math
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.tokenizer.ptbtokenizer import PTBTokenizer
from scipy.stats import kendalltau
from strategies import corpora, plain_text

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.flickr8k import load_flickr8k
from nlgmetrics_lite.course.display.working.cider import shares
from nlgmetrics_lite.formulas import cider
from nlgmetrics_lite.text.coco import coco_tokens

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def official(candidates, references):
    ours = {i: [text] for i, text in enumerate(candidates)}
    return Cider().compute_score(dict(enumerate(map(list, references))), ours)[1]


def many_images(text, most=4):
    """Corpora in which some word is not in every image's references, and so has a weight."""

    def differ(corpus):
        return len({frozenset(" ".join(group).split()) for group in corpus[1]}) > 1

    return corpora(text, most, blank_references=False).filter(differ)


def official_on_our_tokens(corpus):
    items = list(corpus.items(lambda text: " ".join(coco_tokens(text))))
    return official([item[0] for item in items], [item[1:] for item in items])


def test_plain_cider_by_hand():
    references = [["a dog runs", "a dog"], ["a cat runs"], ["a bird"]]
    result = nlg.cider(["A dog running.", "", ""], references, variant="paper")
    dog, run = math.log(3), math.log(3 / 2)  # "a" is in every image, and weighs nothing.
    unigrams = (1 + dog / math.hypot(dog, run)) / 2
    bigrams, trigrams = (1 + 1 / math.sqrt(2)) / 2, (1 + 0) / 2
    assert result.per_item == pytest.approx([(unigrams + bigrams + trigrams) / 4, 0, 0])


@given(many_images(plain_text(low=1), most=5), st.sampled_from([1, 7, 100_000]))
def test_random_corpora_equal_pycocoevalcap(corpus, part):
    with patch("nlgmetrics_lite.scoring.fast.cider.LEAST_PART", part):
        assert nlg.cider(*corpus).per_item == pytest.approx(official(*corpus), abs=1e-9)


@given(many_images(plain_text(low=1), most=5))
def test_fitted_frequencies_score_one_caption_as_the_corpus_would(corpus):
    candidates, references = corpus
    fitted = nlg.document_frequencies(references)
    alone = nlg.cider(candidates[0], references[0], frequencies=fitted)
    assert alone.score == pytest.approx(official(*corpus)[0], abs=1e-9)
    [(candidate, *group)] = alone.corpus.items(str.split)
    drawn = [
        share for n in (1, 2, 3, 4) for _, share in shares(candidate, group, n, fitted).values()
    ]
    assert sum(drawn) / 4 == pytest.approx(alone.score)


@given(many_images(plain_text(words="abcde")), many_images(plain_text(words="abc")))
def test_fast_cider_equals_the_formula(corpus, other):
    """Also with the weights of other images, which lack some words and repeat their references."""
    items = [(c.split(), [r.split() for r in group]) for c, group in zip(*corpus, strict=True)]
    for images in (corpus[1], other[1] + other[1][:1]):
        plain = cider.make_idf([[r.split() for r in group] for group in images])
        for variant, formula in [("D", cider.cider_d), ("paper", cider.cider)]:
            fitted = nlg.document_frequencies(images, variant=variant)
            fast = nlg.cider(*corpus, variant=variant, frequencies=fitted)
            assert fast.per_item == pytest.approx([formula(*item, plain) for item in items])


def test_frequencies_by_hand():
    fitted = nlg.document_frequencies([["A dog.", "a dog"], "a cat"])
    weights = [shares([word], [], 1, fitted)[word,][0] for word in ("a", "dog", "kite")]
    assert weights == pytest.approx(np.log([1, 2, 2]))
    assert repr(fitted) == "<document frequencies of 5 n-grams in 2 images>"


def test_frequencies_must_suit_the_settings():
    fitted = nlg.document_frequencies(["a dog", "a cat"])
    with pytest.raises(ValueError, match="fitted with variant='D'"):
        nlg.cider("a dog", "a dog", variant="paper", frequencies=fitted)


@pytest.mark.parametrize(
    "call",
    [
        lambda: nlg.cider("a red kite", ["a red kite", "a kite"]),
        lambda: nlg.cider(["a kite", "a dog"], ["a red kite", "A red kite."]),
        lambda: nlg.cider("a kite", "a kite", frequencies=nlg.document_frequencies(["a dog"])),
    ],
)
def test_one_image_is_refused(call):
    with pytest.raises(ValueError, match=r"only one image.*frequencies="):
        call()


@pytest.mark.needs("factual")
def test_a_sample_of_flickr8k():
    data = load_flickr8k()
    ours = nlg.cider(data.candidates[:200], data.references[:200])
    assert ours.per_item == pytest.approx(official_on_our_tokens(ours.corpus), abs=1e-9)


@pytest.mark.exhaustive
@pytest.mark.needs("factual")
def test_flickr8k_per_image_and_against_the_experts():
    data = load_flickr8k()
    ours = nlg.cider(data.candidates, data.references)
    assert ours.per_item == pytest.approx(official_on_our_tokens(ours.corpus), abs=1e-9)
    tau = kendalltau(np.repeat(ours.per_item, 3), np.ravel(data.ratings), variant="c").statistic
    print(f"tau-c {tau:.4f}")
    assert round(tau, 3) == 0.439


def ptb(captions):
    found = PTBTokenizer().tokenize({i: [{"caption": text}] for i, text in enumerate(captions)})
    return [found[i][0] for i in range(len(captions))]


@pytest.mark.needs("factual", "java")
def test_tokens_equal_the_ptb_wrappers_on_flickr8k():
    data = load_flickr8k()
    captions = sorted(set(data.candidates).union(*data.references))
    same = [" ".join(coco_tokens(c)) == t for c, t in zip(captions, ptb(captions), strict=True)]
    print(f"{sum(same)} of {len(same)} captions")
    assert np.mean(same) >= 0.99


@pytest.mark.needs("java")
def test_tokens_equal_the_ptb_wrappers_on_raw_captions():
    captions = [
        "A man's T-shirt says \"I can't, sorry\".",
        "Two dogs (one black) cannot reach the U.S. flag at 3 o'clock!!",
        "It's $5.50 -- or 1,000 points & 50% off... on St. Mark's Square; the girls' café.",
    ]
    assert [" ".join(coco_tokens(caption)) for caption in captions] == ptb(captions)
