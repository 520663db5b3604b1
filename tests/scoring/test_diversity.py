"""distinct against hand counts, and self-BLEU against sacrebleu."""

from statistics import mean

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

import nlgmetrics_lite as nlg
from material.no_single_answer import VILLAGE
from nlgmetrics_lite.course import load_topical_chat
from nlgmetrics_lite.formulas import diversity

TEXT = st.lists(st.sampled_from(["a", "b", "A", "cat.", "it's"]), max_size=9).map(" ".join)


def by_sacrebleu(texts):
    others = [texts[:i] + texts[i + 1 :] for i in range(len(texts))]
    return mean(s.score for s in map(sacrebleu.sentence_bleu, texts, others)) / 100


@pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")
@given(st.lists(TEXT, min_size=2, max_size=6))
def test_self_bleu_equals_sacrebleu(texts):
    assert nlg.self_bleu(texts) == pytest.approx(by_sacrebleu(texts), abs=1e-9)


def test_the_formula_equals_sacrebleu():
    found = diversity.self_bleu([text.split() for text in VILLAGE])
    assert found == pytest.approx(by_sacrebleu(VILLAGE), abs=1e-9)


def test_self_bleu_takes_more_texts_than_bleu_takes_references():
    assert nlg.self_bleu(["I do not know."] * 3000) == pytest.approx(1)


@pytest.mark.parametrize(("n", "wanted"), [(1, 6 / 9), (2, 6 / 7), (4, 1)])
def test_distinct_by_hand(n, wanted):
    assert nlg.distinct(iter(["I do not know.", "", "i do not."]), n) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nlg.distinct(["a b"], 0), "n must be"),
        (lambda: nlg.distinct([]), "no candidates"),
        (lambda: nlg.distinct([["a", "b"]]), "not tokens"),
        (lambda: nlg.self_bleu("one text"), "two or more"),
        (lambda: nlg.self_bleu(["a b", None]), "missing value"),
        (lambda: nlg.distinct("Yes"), "no n-grams"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.needs("unieval")
def test_topical_chat_lines_up_and_its_self_bleu_equals_sacrebleu():
    chat = load_topical_chat()
    assert [len(writer.replies) for writer in chat.values()] == [60] * 6
    assert len({tuple(writer.conversations) for writer in chat.values()}) == 1
    replies = chat["greedy"].replies
    assert nlg.self_bleu(replies) == pytest.approx(by_sacrebleu(replies), abs=1e-9)
