"""ROUGE against the paper's examples, its plain formulas, rouge-score and ROUGE-1.5.5."""

import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from unittest.mock import patch

import numpy as np
import official
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenize import tokenize as their_tokens
from strategies import awkward_text, corpora, plain_text

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.basse import load_basse
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.formulas import rouge as formulas
from nlgmetrics_lite.formulas import rouge_w_s
from nlgmetrics_lite.scoring.corpus import Corpus
from nlgmetrics_lite.scoring.fast import rouge as fast
from nlgmetrics_lite.scoring.fast.ngrams import small_numbers
from nlgmetrics_lite.scoring.presets.rouge import ascii_words
from nlgmetrics_lite.text.tokenizers import words

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
GUNMAN = "police killed the gunman"


@pytest.mark.parametrize(
    ("candidate", "reference", "settings", "score"),
    [
        ("police kill the gunman", GUNMAN, {"variant": "L"}, 3 / 4),
        ("the gunman kill police", GUNMAN, {"variant": "L"}, 1 / 2),
        ("police kill the gunman", GUNMAN, {"variant": "S"}, 3 / 6),
        ("the gunman kill police", GUNMAN, {"variant": "S"}, 1 / 6),
        ("the gunman police killed", GUNMAN, {"variant": "S"}, 2 / 6),
        ("gunman the killed police", GUNMAN, {"variant": "SU"}, 4 / 10),
        ("police kill the gunman", GUNMAN, {"variant": "S0"}, 1 / 3),
        ("police kill the gunman", GUNMAN, {"variant": 2, "stem": True}, 1),
        ("police kill the gunman", GUNMAN, {"variant": 2, "stem": ["english"]}, 1),
        ("a b c d h i k", "a b c d e f g", {"variant": "W", "weight": 2}, 4 / 7),
        ("a h b k c i d", "a b c d e f g", {"variant": "W", "weight": 2}, 2 / 7),
        (GUNMAN, GUNMAN, {"variant": "W"}, 1),
        ("1 2 6 7 8\n1 3 8 9 5", "1 2 3 4 5", {"variant": "Lsum", "beta": 1e6}, 4 / 5),
        ("a b", ["a b c d", "a x"], {"variant": "1", "combine": "pooled", "beta": 1e6}, 3 / 6),
        ("a b", ["a b c d", "a x"], {"variant": "1"}, 2 / 3),
        ("die kinder lügen", "die kinder lägen", {"variant": "1"}, 2 / 3),
    ],
)
def test_by_hand(candidate, reference, settings, score):
    assert nlg.rouge(candidate, reference, **settings).score == pytest.approx(score)


@pytest.mark.parametrize("text", ["el niño soñó", "बिल्ली घर में है", "می\u200cروم خانه"])
def test_words_stay_whole_in_any_script(text):
    assert words(text) == text.split()


def test_the_table_of_bytes_finds_the_words_that_unicode_does():
    for letter in map(chr, [*range(0x180), *range(0x2000, 0x2130)]):
        text = f"a{letter}b {letter}".replace("İ", "i")
        wanted = regex.findall(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*", text.lower())
        assert words(text) == wanted, letter


def test_the_preset_treats_every_character_as_rouge_score_does():
    text = "a".join(map(chr, range(sys.maxunicode + 1)))
    assert ascii_words(text, "rouge-score").split() == their_tokens(text, None)


def with_any_gap(candidate, reference, beta):
    pairs = map(rouge_w_s.skip_bigrams, [candidate, reference])
    return rouge_w_s.f_of_counts(*pairs, beta)


FORMULAS = {
    **{str(n): partial(formulas.rouge_n, n=n) for n in (1, 2, 4)},
    "L": formulas.rouge_l,
    "W": partial(rouge_w_s.rouge_w, weight=1.2),
    "S*": with_any_gap,
    **{f"S{gap}": partial(rouge_w_s.rouge_s, gap=gap) for gap in (0, 1, 4)},
    "SU2": partial(rouge_w_s.rouge_su, gap=2),
}
betas = st.sampled_from([0, 0.5, 1, 8])


@given(corpora(plain_text(), blank_references=False), betas)
def test_the_fast_code_equals_the_formulas(corpus, beta):
    for variant, formula in FORMULAS.items():
        wanted = [
            max(formula(candidate.split(), r.split(), beta=beta) for r in references)
            for candidate, references in zip(*corpus, strict=True)
        ]
        result = nlg.rouge(*corpus, variant=variant, beta=beta)
        assert result.per_item == pytest.approx(wanted, abs=1e-12), variant


# Words that differ only at an end, or in length, around 8 and 16 bytes.
NEAR_WORDS = [
    word
    for size in (0, 6, 7, 8, 14, 15, 16)
    for word in ("a" * size + "a", "a" * size + "b", "b" + "a" * size, "a" * size + "ñ")
]


def test_near_words_match_only_themselves():
    candidates, references = zip(*product(NEAR_WORDS, repeat=2), strict=True)
    found = nlg.rouge(candidates, references, variant="1").per_item
    assert found.tolist() == [c == r for c, r in zip(candidates, references, strict=True)]


@pytest.mark.parametrize("limits", [{"MOST_KEPT": 0}, {"MOST_SORTED": 0}, {"BATCH_CHARACTERS": 20}])
@given(corpora(plain_text(words=NEAR_WORDS), blank_references=False))
def test_long_words_long_texts_and_many_batches(limits, corpus):
    for variant in ("1", "2", "4", "L"):
        wanted = [
            max(FORMULAS[variant](candidate.split(), r.split(), beta=1) for r in references)
            for candidate, references in zip(*corpus, strict=True)
        ]
        with patch.multiple(fast, **limits):
            assert nlg.rouge(*corpus, variant=variant).per_item == pytest.approx(wanted)


def test_keys_that_want_one_slot_get_different_numbers():
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, 100_000)
    first, again = np.split(small_numbers(np.tile(keys, 2)), 2)
    assert len(set(first)) == len(set(keys))
    assert (first == again).all()


def test_more_words_than_there_are_characters():
    size = sys.maxunicode + 2
    reference = " ".join(map(str, range(size)))
    assert nlg.rouge(f"7 {size - 1} x", reference, variant=1).recall == 2 / size


@given(plain_text(), st.lists(plain_text(low=1), min_size=1, max_size=3), st.integers(1, 3))
def test_several_references_equal_the_formulas(candidate, references, n):
    pairs = [(candidate.split(), reference.split()) for reference in references]
    hits = sum(formulas.hits(c, r, n) for c, r in pairs)
    total = sum(formulas.counts(r, n).total() for _, r in pairs)
    score = partial(nlg.rouge, [candidate], [references], variant=n)
    assert score(combine="pooled").recall == pytest.approx(hits / max(1, total))
    assert score(beta=1e6).recall == pytest.approx(max(formulas.recall(*p, n) for p in pairs))


@given(plain_text(high=6).map(str.split), plain_text(high=6).map(str.split))
def test_every_way_to_the_lcs_gives_one_length(x, y):
    table = formulas.lcs_table(x, y)
    assert LCSseq.similarity(x, y) == table[-1][-1] == len(formulas.lcs_places(x, y))
    assert rouge_w_s.wlcs_table(x, y, weight=1) == table


@given(plain_text(words="abc\n"), plain_text(words="abc\n"))
def test_the_summary_level_formula_equals_rouge_score(candidate, reference):
    sentences = ([line.split() for line in text.split("\n")] for text in (candidate, reference))
    theirs = RougeScorer(["rougeLsum"]).score(reference, candidate)["rougeLsum"].fmeasure
    assert formulas.rouge_lsum(*sentences) == pytest.approx(theirs)


def test_kept_tokens_serve_only_the_same_settings():
    """Stems make the first words equal; a preset, which drops the accents, the second."""
    settings = [{}, {"stem": True}, {"stem": True, "preset": "rouge-score"}, {}]
    scores = [nlg.rouge("storms olé", "storm olá", variant="1", **each).score for each in settings]
    assert scores == [0, 0.5, 1, 0]


def test_threads_do_not_mix_their_tokens():
    def recall(shared):
        reference = [f"w{shared}x{i}" for i in range(200)]
        texts = " ".join(reference[:shared]), " ".join(reference)
        return [nlg.rouge(*texts, variant=variant).recall for variant in "1L"]

    sizes = [size for size in range(1, 50) for _ in range(3)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(recall, sizes)) == [[size / 200] * 2 for size in sizes]


def test_a_small_corpus_is_tokenised_once():
    seen = []

    def tokenize(text):
        seen.append(text)
        return text

    for _ in range(3):
        list(fast.numbered_batches(Corpus(("a b", "c"), (("b",), ("b",))), tokenize))
    assert seen == ["a b", "c", "b"]


@pytest.mark.parametrize(
    ("items", "length"),
    [(fast.MOST_KEPT // 100, 1), (100, fast.MOST_KEPT // 100)],
)
def test_a_large_corpus_is_not_kept(items, length):
    class Text(str):
        """Unlike a plain string, it can be watched by a weak reference."""

    candidates = [Text(f"a {i} {'x' * length}") for i in range(items)]
    watched = weakref.ref(candidates[0])
    assert nlg.rouge(candidates, ["a"] * items).score == pytest.approx(0.5)  # P = 1/3, R = 1.
    del candidates
    gc.collect()
    assert watched() is None


def assert_equal_to_rouge_score(candidates, references, stem):
    variants = ["1", "2", "3", "L", "Lsum"]
    scorer = RougeScorer([f"rouge{variant}" for variant in variants], use_stemmer=stem)
    theirs = list(map(scorer.score_multi, references, candidates))
    for variant in variants:
        ours = nlg.rouge(candidates, references, variant=variant, stem=stem, preset="rouge-score")
        wanted = [value for scores in theirs for value in scores[f"rouge{variant}"]]
        assert ours.statistics[:, :3].ravel() == pytest.approx(wanted, abs=1e-9), variant


@given(corpora(awkward_text | plain_text(words=["a", "cat", "cats", "b", "\n"])), st.booleans())
def test_rouge_score_on_random_texts(corpus, stem):
    assert_equal_to_rouge_score(*corpus, stem)


def spanish_summaries():
    """Twenty real summaries with three references each, a sentence to a line."""
    data = load_basse("es")
    candidates = data.systems["claude-tldr"][:10] + data.systems["reka-5w1h"][:10]
    lines = [[text.replace(". ", ".\n") for text in group] for group in data.references[:10] * 2]
    return [text.replace(". ", ".\n") for text in candidates], lines


def english_paragraphs():
    """The stemmers are English, so also: news paragraphs, each against the next two."""
    lines = [line.replace(". ", ".\n") for line in load_wmt24().sources[:122]]
    return lines[:120], [lines[i + 1 : i + 3] for i in range(120)]


def a_few_paragraphs():
    candidates, references = english_paragraphs()
    return candidates[:6], references[:6]


real_texts = pytest.mark.parametrize(
    "texts",
    [
        a_few_paragraphs,
        pytest.param(spanish_summaries, marks=pytest.mark.exhaustive),
        pytest.param(english_paragraphs, marks=pytest.mark.exhaustive),
    ],
)


@pytest.mark.needs("basse", "wmt24")
@real_texts
@pytest.mark.parametrize("stem", [False, True])
def test_rouge_score_on_real_texts(texts, stem):
    assert_equal_to_rouge_score(*texts(), stem)


@pytest.mark.needs("basse", "wmt24", "perl")
@real_texts
@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ("-2 4", {}),
        ("-2 -1 -m", {"stem": True}),
        ("-2 4 -m -f B -p 0.2", {"stem": True, "combine": "best", "beta": 2}),
    ],
)
def test_the_perl_script_to_five_decimals(texts, options, settings):
    corpus = texts()
    printed = official.rouge_perl(*corpus, *f"-n 4 -w 1.2 -U {options}".split())
    assert len(printed) == 8
    for name, theirs in printed.items():
        ours = nlg.rouge(*corpus, variant=name.removesuffix("-1.2"), preset="perl", **settings)
        assert list(map(tuple, ours.statistics[:, :3].tolist())) == theirs, name


@pytest.mark.parametrize("variant", ["1", "L", "Lsum", "W", "S", "SU4"])
def test_one_word_500_times(variant):
    assert nlg.rouge("a " * 500, "a " * 500, variant=variant).score == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("a", {"variant": "rougeL"}, "variant must be"),
        ("a", {"variant": "0"}, "variant must be"),
        ("a", {"combine": "mean"}, "combine must be"),
        ("a", {"variant": "W", "weight": 0.5}, "weight must be"),
        ("a " * 3001, {"variant": "W"}, "limit for ROUGE-W"),
        ("a " * 100_001, {}, "100,000 tokens"),
    ],
    ids=range(6),
)
def test_refusals(text, settings, message):
    with pytest.raises(ValueError, match=message):
        nlg.rouge(text, "a", **settings)


def test_a_preset_tells_of_the_letters_that_it_drops():
    with pytest.warns(nlg.ScoreWarning, match="drops every letter outside a-z, such as “ñ”"):
        nlg.rouge("el niño", "el niño", preset="perl")


@pytest.mark.parametrize(
    "pieces",
    [
        ["Crews cleared the track.", "Dr. Lee saw two pines fall!", "Why?"],
        ["crews cleared the track .", "a storm felled 2.5 pines .", "buses ran ."],
        ["1. Crews cleared the track.", "“A storm came.”", "Buses ran"],
    ],
)
@pytest.mark.parametrize("layout", ["{} {} {}", "{}  {}\n{}", "{}\n\n{} {}\n", "{}\r\n{}\r\n{}"])
def test_lsum_finds_the_sentences_however_they_are_laid_out(pieces, layout):
    others = [pieces[2].rstrip(" .?") + " late.", pieces[1], "The crews cleared a track."]
    scorer, pair = RougeScorer(["rougeLsum"]), (layout.format(*pieces), " ".join(others))
    split = scorer.score("\n".join(others), "\n".join(pieces))["rougeLsum"].fmeasure
    as_given = scorer.score(*reversed(pair))["rougeLsum"].fmeasure
    assert nlg.rouge(*pair, variant="Lsum").score == pytest.approx(split)
    assert nlg.rouge(*pair, variant="Lsum", preset="rouge-score").score == pytest.approx(as_given)
