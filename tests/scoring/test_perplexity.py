"""Perplexity against transformers' own loss, and the bigram model against NLTK's."""

import math

import pytest
from nltk.lm import Lidstone, Vocabulary

import nlgmetrics_lite as nlg
from material.no_single_answer import VILLAGE
from nlgmetrics_lite.course import load_model
from nlgmetrics_lite.course.needs import MODELS
from nlgmetrics_lite.formulas import perplexity as formula
from nlgmetrics_lite.scoring.calling import inputs_of
from nlgmetrics_lite.scoring.registry import metric_named

SMALL = MODELS["smollm"][0]
TEXTS = ["Hi", "The ferry leaves at nine, I think.", "¿Quieres té? 你好"]
needs_model = pytest.mark.needs("smollm")


def own_loss(name, ids, scored=None):
    """In nats, over the last `scored` tokens. The start token, <|endoftext|>, is number 0."""
    import torch

    row = torch.tensor([[0, *ids]])
    labels = row.clone()
    labels[0, : -(scored or len(ids))] = -100
    model = load_model(name, "AutoModelForCausalLM")[1]
    return model(row.to(model.device), labels=labels.to(model.device)).loss.item()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """The folder of an untrained model whose context is 8 tokens."""
    import torch
    from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel

    folder, tokenizer = tmp_path_factory.mktemp("tiny"), AutoTokenizer.from_pretrained(SMALL)
    torch.manual_seed(0)
    sizes = {"n_positions": 8, "n_embd": 8, "n_layer": 1, "n_head": 1, "initializer_range": 0.5}
    GPT2LMHeadModel(GPT2Config(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def test_the_bigram_model_equals_nltks():
    training = [text.split() for text in VILLAGE]
    words = {word for tokens in training for word in tokens}
    # NLTK counts its <UNK> in the vocabulary. Here the start marker stands in for that word.
    theirs = Lidstone(0.1, 2, vocabulary=Vocabulary(words - {"."}))
    theirs.counts.update([zip(["<s>", *tokens], tokens, strict=False) for tokens in training])
    tokens = "the old baker buys fish in the village .".split()
    wanted = [
        -math.log2(theirs.unmasked_score(b, (a,)))
        for a, b in zip(["<s>", *tokens], tokens, strict=False)
    ]
    assert formula.surprises(tokens, formula.train(training, 0.1)) == pytest.approx(wanted)


@needs_model
def test_it_equals_the_models_own_loss():
    result = nlg.perplexity(TEXTS, model=SMALL)
    rows = load_model(SMALL, "AutoModelForCausalLM")[0](TEXTS)["input_ids"]
    losses = [own_loss(SMALL, ids) for ids in rows]
    nats = sum(loss * len(ids) for loss, ids in zip(losses, rows, strict=True))
    assert result.per_item == pytest.approx(list(map(math.exp, losses)), rel=1e-4)
    assert result.score == pytest.approx(math.exp(nats / sum(map(len, rows))), rel=1e-4)
    size = len("".join(TEXTS).encode("utf-8"))
    assert result.bits_per_byte == pytest.approx(nats / math.log(2) / size, rel=1e-4)
    assert "".join(result.item(1).tokens[0]) == TEXTS[1]
    assert "|start:endoftext|" in result.signature


@needs_model
def test_a_long_text_is_read_in_windows_and_each_token_is_scored_once(tiny):
    text = "a b c d e f g h i j k l m"
    result = nlg.perplexity([text, "a b"], model=tiny)
    ids = load_model(str(tiny), "AutoModelForCausalLM")[0](text)["input_ids"]
    windows = [(ids[:7], 7), (ids[4:11], 4), (ids[6:13], 2)]
    nats = sum(own_loss(str(tiny), read, scored) * scored for read, scored in windows)
    assert len(result.surprises[0]) == len(ids) == 13
    assert result.per_item[0] == pytest.approx(math.exp(nats / 13), rel=1e-4)


@needs_model
def test_an_empty_text_is_left_out(tiny):
    model = nlg.LocalModel(str(tiny))
    with pytest.warns(nlg.ScoreWarning, match="Item 1 is empty"):
        result = nlg.perplexity(["a b", ""], model=model)
    assert result.score == nlg.perplexity("a b", model=model).score
    assert math.isnan(result.per_item[1])


@needs_model
def test_a_special_token_in_a_text_is_only_text(tiny):
    with pytest.warns(nlg.ScoreWarning, match="scored as text"):
        assert len(nlg.perplexity("<|endoftext|>", model=tiny).tokens[0]) > 1


@needs_model
def test_compare_needs_no_references(tiny):
    outputs = {"system": list("aabb"), "item": [1, 2] * 2, "candidate": ["a b", "c d e"] * 2}
    result = nlg.compare(outputs, [f"perplexity:model={tiny}"]).results
    [systems] = result.values()
    assert systems["a"].score == nlg.perplexity(["a b", "c d e"], model=tiny).score
    assert systems["a"].lower_is_better


@needs_model
def test_a_model_that_sees_later_tokens_is_refused(tiny, tmp_path):
    from transformers import AutoTokenizer, BertConfig, BertForMaskedLM

    config = BertConfig(hidden_size=4, num_hidden_layers=1, num_attention_heads=1)
    BertForMaskedLM(config).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="does not predict the next token"):
        nlg.perplexity("a b", model=tmp_path)


def test_bad_input_is_refused_before_a_model_is_loaded():
    with pytest.raises(TypeError, match="a name, a folder or a LocalModel"):
        nlg.perplexity("a", model=nlg.Endpoint("http://127.0.0.1:9", "hosted"))
    with pytest.raises(ValueError, match="Item 1 has more than 500,000 characters"):
        nlg.perplexity(["a", "a" * 500_001], model="unused")
    assert not inputs_of(metric_named("perplexity:model=unused"))
