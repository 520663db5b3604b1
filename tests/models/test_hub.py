"""Loading checkpoints that are built here: whole ones, broken ones and nested ones."""

import io
import sys
from pathlib import Path

import pytest
from tiny_models import BERT_SIZES, SIZES, WORDS, tiny_model

import nlgmetrics_lite as nlg
from nlgmetrics_lite.errors import Unavailable
from nlgmetrics_lite.models import hub

pytestmark = pytest.mark.needs("bert-score")
CLASSIFIER, WRITER = "AutoModelForSequenceClassification", "AutoModelForCausalLM"
NLI = {**BERT_SIZES, "id2label": {0: "entailment", 1: "other"}}
LLAMA = {**BERT_SIZES, "num_key_value_heads": 2, "head_dim": 8}


def without(part, folder, shrink=False):
    from safetensors.torch import load_file, save_file

    path = Path(folder, "model.safetensors")
    weights = {name: tensor.clone() for name, tensor in load_file(path).items()}
    kept = {name: tensor for name, tensor in weights.items() if part not in name}
    assert len(kept) < len(weights)
    if shrink:
        kept = {name: tensor[:1] for name, tensor in weights.items()} | kept
    save_file(kept, path, {"format": "pt"})
    return folder


@pytest.mark.parametrize("shrink", [False, True])
@pytest.mark.parametrize(
    ("kind", "head", "sizes", "part"),
    [
        ("bert", "AutoModel", BERT_SIZES, "layer.1.output"),
        ("bert", CLASSIFIER, NLI, "classifier"),
        ("bert", CLASSIFIER, NLI, "pooler"),  # A classifier does use it.
        ("llama", WRITER, LLAMA, "lm_head"),
    ],
)
def test_a_checkpoint_that_lacks_weights_is_refused(kind, head, sizes, part, shrink, tmp_path):
    model = without(part, tiny_model(tmp_path, kind, head=head, **sizes), shrink)
    with pytest.raises(Unavailable, match=f"lacks .* such as .*{part}.*would be random"):
        hub.load_model(model, head)


def test_a_model_with_no_head_is_refused_by_each_metric_that_needs_one(tmp_path):
    model = tiny_model(tmp_path, "llama", **LLAMA | NLI)
    for call in (
        lambda: nlg.faithfulness("a", "b", model=model),
        lambda: nlg.perplexity("a b", model=model),
        lambda: nlg.LocalModel(model).ask("a"),
    ):
        with pytest.raises(Unavailable, match="lacks 1 of the weights"):
            call()


def test_unused_and_tied_weights_are_not_missed(tmp_path):
    whole = tiny_model(tmp_path / "whole", "bert", **BERT_SIZES)
    less = without("pooler", tiny_model(tmp_path / "less", "bert", **BERT_SIZES))
    assert len({nlg.bertscore("a b", "a c", model=m, layer=2).score for m in (whole, less)}) == 1
    t5 = without("decoder", tiny_model(tmp_path / "t5", "t5", d_ff=16, d_kv=8, **SIZES))
    assert nlg.bertscore("a b", "a b", model=t5, layer=2).score == pytest.approx(1)
    tied = tiny_model(tmp_path / "tied", "llama", head=WRITER, tie_word_embeddings=True, **LLAMA)
    assert nlg.perplexity("a b", model=tied).score > 1


@pytest.mark.parametrize("length", [40, 700])
def test_a_nested_config_gives_the_models_own_length(length, tmp_path):
    import torch

    text = {**LLAMA, "vocab_size": len(WORDS), "max_position_embeddings": length}
    vision = {**SIZES, "intermediate_size": 16, "image_size": 8, "patch_size": 4}
    parts = {"text_config": text, "vision_config": vision, "mm_tokens_per_image": 4}
    model = tiny_model(tmp_path, "gemma3", head=WRITER, **parts)
    assert f"|window:{length}|" in nlg.perplexity("a b", model=model).signature

    network = hub.load_model(model)[1].language_model
    network.layers, layers = network.layers[:1], network.layers
    ours, theirs = (network(torch.tensor([[0, i, 2]])).last_hidden_state[0] for i in (4, 5))
    network.layers = layers
    wanted = torch.cosine_similarity(ours[1], theirs).max().item()
    assert nlg.bertscore("a", "b", model=model, layer=1).precision == pytest.approx(
        wanted, abs=1e-5
    )


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_download_draws_bars_only_on_a_terminal(is_terminal, tmp_path, monkeypatch):
    from transformers.utils.logging import is_progress_bar_enabled

    def read(*_, local_files_only=False):
        if local_files_only:
            raise OSError("Not on disk yet.")
        return is_progress_bar_enabled(), None

    stream = io.StringIO()
    monkeypatch.setattr(stream, "isatty", lambda: is_terminal)
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr(hub, "_read", read)
    monkeypatch.setattr(hub, "_loaded", {})
    assert hub.load_model(str(tmp_path))[0] == is_terminal
