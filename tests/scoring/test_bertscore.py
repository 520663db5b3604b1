"""BERTScore against bert-score and BASSE's published figure; ROUGE-we against hand calculation."""

import csv
import gzip
import math
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from mock_endpoint import serve
from tiny_models import BERT_SIZES, SIZES, tiny_model

import nlgmetrics_lite as nlg
from material.bertscore import model_folder
from nlgmetrics_lite.course.datasets.basse import load_basse
from nlgmetrics_lite.course.datasets.downloads import fetch
from nlgmetrics_lite.course.needs import MODELS
from nlgmetrics_lite.errors import Unavailable
from nlgmetrics_lite.formulas.bertscore import similarity
from nlgmetrics_lite.formulas.rouge_we import rouge_we
from nlgmetrics_lite.models import hub
from nlgmetrics_lite.models.encoder import Encoder
from nlgmetrics_lite.scoring import bertscore as module
from nlgmetrics_lite.scoring.fast import vectors

BERT, ROBERTA = MODELS["distilbert"][0], "distilbert/distilroberta-base"
EXHAUSTIVE = pytest.mark.exhaustive
CANDIDATES = ["The kids purchased a big couch.", "Rain.", " Über-long hyphenated words, 3.5 times!"]
REFERENCES = [
    ["The children bought a large sofa.", "Some kids got a new couch yesterday."],
    ["It rained all day in the hills.", "The children bought a large sofa."],
    ["Very long words, three times over."],
]


@pytest.mark.needs("bert-score", "distilbert")
@pytest.mark.parametrize(
    ("model", "layer"),
    [
        (BERT, 5),
        pytest.param(BERT, 6, marks=EXHAUSTIVE),
        pytest.param(ROBERTA, 5, marks=EXHAUSTIVE),
    ],
)
@pytest.mark.parametrize("idf", [False, True])
def test_equal_to_bert_score(model, layer, idf, tmp_path):
    from bert_score import BERTScorer
    from transformers import AutoTokenizer

    baseline = (0.6, 0.65, 0.7)
    table = "".join(f"{k},{','.join(map(str, baseline))}\n" for k in range(7))
    (tmp_path / "baseline.csv").write_text("LAYER,P,R,F\n" + table, encoding="utf-8")
    path = str(tmp_path / "baseline.csv")
    scorer = BERTScorer(model, layer, lang="en", idf=idf, nthreads=0, baseline_path=path)
    if model == ROBERTA:  # Under transformers 5, bert-score loses the space that it means to add.
        scorer._tokenizer = AutoTokenizer.from_pretrained(model, add_prefix_space=True)
    for references in (REFERENCES, [group[:1] for group in REFERENCES]):
        if idf:
            scorer.compute_idf(sum(references, []))
        for given in (None, baseline):
            scorer._rescale_with_baseline = bool(given)
            theirs = np.column_stack(scorer.score(CANDIDATES, references))
            ours = nlg.bertscore(
                CANDIDATES, references, model=model, layer=layer, idf=idf, baseline=given
            )
            assert ours.statistics[:, :3] == pytest.approx(theirs, abs=1e-5)


@pytest.mark.needs("bert-score")
def test_the_default_model_and_layers_are_bert_scores():
    from bert_score.utils import lang2model, model2layers

    theirs = {name.removeprefix("microsoft/"): layer for name, layer in model2layers.items()}
    assert {name: theirs[name] for name in module.LAYERS} == module.LAYERS
    assert module.DEFAULT_MODEL.endswith("/" + lang2model["en"])


@EXHAUSTIVE
@pytest.mark.needs("multilingual-bert", "basse")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_published_basse_score():
    data, system = load_basse("es"), "gpt4o-tldr"
    model = MODELS["multilingual-bert"][0]
    ours = nlg.bertscore(
        data.systems[system], data.references, model=model, layer=8, preset="bert-score"
    )
    with fetch("basse/pred/metrics/es/m_bert_score.csv").open(encoding="utf-8") as file:
        theirs = [float(row["score"]) for row in csv.DictReader(file) if row["model"] == system]
    assert [ours.precision, ours.recall, ours.score] == pytest.approx(theirs, abs=1e-4)


@pytest.mark.needs("distilbert")
def test_no_later_layer_runs_and_no_text_is_embedded_twice(monkeypatch):
    monkeypatch.setattr(module, "CHUNK_TOKENS", 1)
    layers, seen = Encoder(BERT).model.transformer.layer, {1: [], 2: []}
    hooks = [
        layers[k].register_forward_hook(lambda _, given, __, k=k: seen[k].append(len(given[0])))
        for k in seen
    ]
    chunked = nlg.bertscore(CANDIDATES, REFERENCES, model=BERT, layer=2).per_item
    for hook in hooks:
        hook.remove()
    assert (sum(seen[1]), seen[2]) == (7, [])
    monkeypatch.undo()
    whole = nlg.bertscore(CANDIDATES, REFERENCES, model=BERT, layer=2).per_item
    assert chunked == pytest.approx(whole, abs=1e-5)


@pytest.mark.needs("distilbert")
def test_an_empty_candidate_scores_0():
    with pytest.warns(nlg.ScoreWarning, match="empty candidate"):
        assert nlg.bertscore("", "a cat", model=BERT).score == 0


@pytest.mark.needs("bert-score", "distilbert")
def test_what_follows_token_512_counts_unless_the_preset_cuts_it():
    import bert_score

    start = "The river runs past the mill. " * 74
    texts = [start + "The mayor resigned."], [start + "Bananas are yellow."]
    ours = nlg.bertscore(*texts, model=BERT, layer=1)
    with pytest.warns(nlg.ScoreWarning, match="truncated to 512"):
        cut = nlg.bertscore(*texts, model=BERT, layer=1, preset="bert-score")
    theirs = bert_score.score(*texts, model_type=BERT, num_layers=1)[2].item()
    assert cut.score == pytest.approx(theirs, abs=1e-5)
    assert 0.99 < ours.score < 0.999 < cut.score
    assert "|preset:none|" in ours.signature and "|preset:bert-score|" in cut.signature


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"idf": True}, "more than one"), ({"model": "mine"}, "layer="), ({"baseline": 0.8}, "three")],
)
def test_refusals_come_before_any_download(settings, message):
    with pytest.raises(ValueError, match=message):
        nlg.bertscore("a cat", "a dog", **settings)


def test_without_the_extra_a_call_says_what_to_install(monkeypatch):
    hub.free_models()
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(Unavailable, match="needs torch.*start.py models"):
        nlg.bertscore("a cat", "a dog")
    with pytest.raises(Unavailable, match="needs torch"):
        nlg.judge("a cat", "a dog", model=nlg.LocalModel("any"))


BART_SIZES = {**SIZES, "encoder_layers": 3, "decoder_layers": 1, "decoder_attention_heads": 2}


@pytest.mark.needs("bert-score")
@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("t5", {**SIZES, "d_ff": 16, "d_kv": 8}),
        ("mbart", BART_SIZES),
        ("albert", BERT_SIZES),
        ("deberta-v2", BERT_SIZES),
    ],
)
def test_other_builds_equal_bert_score_at_each_layer(kind, sizes, tmp_path, monkeypatch):
    import bert_score

    monkeypatch.chdir(tmp_path)  # bert-score tells a T5 by its path.
    model = tiny_model(kind, kind, longest=30, **sizes)
    for layer in (1, 2, 3):
        theirs = bert_score.score(["a b c d"], ["e b f"], model_type=model, num_layers=layer)
        ours = nlg.bertscore("a b c d", "e b f", model=model, layer=layer)
        assert ours.statistics[0, :3] == pytest.approx(np.ravel(theirs), abs=1e-5)
    assert nlg.bertscore("a b", "a b", model=model, layer=0).score == pytest.approx(1)


@pytest.mark.needs("bert-score")
@pytest.mark.parametrize(("kind", "longest"), [("camembert", 38), ("mpnet", 38), ("bert", 40)])
def test_the_preset_cuts_a_text_to_the_positions_that_the_model_has(kind, longest, tmp_path):
    model = tiny_model(tmp_path, kind, **BERT_SIZES)
    texts = "a " * 50 + "b", "a " * 50
    with pytest.warns(nlg.ScoreWarning, match=f"truncated to {longest} tokens"):
        result = nlg.bertscore(*texts, model=model, layer=2, preset="bert-score")
    assert nlg.bertscore(*texts, model=model, layer=2).score < result.score == pytest.approx(1)


@pytest.mark.needs("bert-score")
def test_a_long_text_by_hand(tmp_path):
    """The model reads 4 letters, so 7 are read as abcd, cdef and defg."""
    import torch

    name = tiny_model(tmp_path, "bert", longest=6, **BERT_SIZES)
    tokenizer, model = hub.load_model(name)

    def read(letters):
        ids = torch.tensor([tokenizer(" ".join(letters))["input_ids"]], device=model.device)
        return model(ids).last_hidden_state[0].cpu().numpy()

    ours = np.vstack([read("abcd")[:4], read("cdef")[2:3], read("defg")[2:]])
    table = similarity(ours, read("gha"))
    wanted = table[1:-1].max(axis=1).mean(), table[:, 1:-1].max(axis=0).mean()
    result = nlg.bertscore("a b c d e f g", "g h a", model=name, layer=3)
    assert (result.precision, result.recall) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.needs("bert-score")
def test_every_token_of_a_long_text_counts_up_to_the_limit(tmp_path):
    model = tiny_model(tmp_path, "bert", longest=9, **BERT_SIZES)
    changed = ["a " * k + "b " + "a " * (22 - k) for k in range(23)]
    result = nlg.bertscore(["a " * 23, *changed], ["a " * 23] * 24, model=model, layer=2)
    assert result.per_item[0] == pytest.approx(1) and max(result.per_item[1:]) < 0.99999
    with pytest.raises(ValueError, match="Item 1 has a text of more than 10,000 tokens"):
        nlg.bertscore(["a b", "a b"], ["a b", "a " * 10_000], model=model, layer=2)


@pytest.mark.needs("bert-score")
def test_each_doubt_is_told_once_with_its_count(tmp_path):
    model = tiny_model(tmp_path, "bert", **BERT_SIZES)
    candidates = ["a <pad>", "a " * 50, "a " * 50 + "<pad>", "", "b <pad>"]
    with pytest.warns(nlg.ScoreWarning) as caught:
        nlg.bertscore(candidates, ["a b"] * 5, model=model, layer=2, preset="bert-score")
    pad, cut, empty = sorted(str(warning.message) for warning in caught)
    assert "<pad>" in pad and "3 items" in pad and "truncated" in cut and "2 items" in cut
    assert empty.startswith("Item 3 has an empty candidate")


@pytest.mark.needs("bert-score")
def test_accents_are_composed_unless_asked_not_to(tmp_path):
    model = tiny_model(tmp_path, "bert", **BERT_SIZES)
    texts, settings = ("a e\u0301", "a \u00e9"), {"model": model, "layer": 2}
    assert "accents:composed" in nlg.bertscore(*texts, **settings).signature
    for setting in ({"compose": False}, {"preset": "bert-score"}):
        assert nlg.bertscore(*texts, **settings, **setting).corpus.candidates == texts[:1]


@pytest.mark.needs("bert-score")
def test_a_folder_with_a_trailing_slash_has_its_tuned_layer(tmp_path):
    sizes = {**BERT_SIZES, "num_hidden_layers": 9}
    model = tiny_model(tmp_path / "bert-base-uncased", "bert", **sizes)
    assert nlg.bertscore("a b", "a c", model=model + "/").layer == 9


@pytest.mark.needs("bert-score")
def test_the_view_runs_no_model(tmp_path, monkeypatch):
    model = tiny_model(tmp_path, "bert", **BERT_SIZES)
    monkeypatch.setattr(module, "MOST_CORNERS", 2)
    candidates, references = ["a b", "c " * 20, "d e"], [["g h", "a b"], ["c d"], ["d e"]]
    result = pickle.loads(pickle.dumps(nlg.bertscore(candidates, references, model=model, layer=2)))
    hub.free_models()
    monkeypatch.setitem(sys.modules, "torch", None)
    first, long, late = (nlg.show(result, item=i).markup for i in range(3))
    assert "number 2 is drawn" in first and first.count("<b><u>1.00</u></b>") == 2
    assert "first 14 tokens" in long and result.corners[1].cosines.shape == (14, 2)
    assert "P = 1.000" in late and "Bold" not in late


@pytest.mark.needs("bert-score")
def test_another_script_gets_a_multilingual_model(tmp_path, monkeypatch):
    sizes = {**BERT_SIZES, "num_hidden_layers": 9}
    model = tiny_model(tmp_path / Path(module.MULTILINGUAL_MODEL).name, "bert", **sizes)
    monkeypatch.setattr(module, "MULTILINGUAL_MODEL", model)
    texts = "今天下雨了。", "我买了一台 iPhone 手机和一个新的沙发。"
    assert f"|model:{model}|layer:9|" in nlg.bertscore(*texts).signature
    with pytest.raises(nlg.ScoreWarning, match="trained on English"):
        nlg.bertscore(*texts, model=BERT)


@pytest.mark.needs("bert-score")
def test_a_gated_model_and_an_empty_folder_are_not_blamed_on_the_network(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    with serve() as server:
        monkeypatch.setattr("huggingface_hub.hf_hub_url", lambda *_: server.url)
        with pytest.raises(Unavailable, match="someone/gated is gated.*HF_TOKEN"):
            hub.load_model("someone/gated")
    with pytest.raises(Unavailable, match="(?s)the model in .*(config.json|no file named)"):
        hub.load_model(str(tmp_path))


@pytest.mark.needs("bert-score")
def test_bert_score_is_given_no_path_with_t5_in_it(tmp_path, monkeypatch):
    home = tmp_path / "student5"
    folder = Path(tiny_model(home / "cache", "bert", longest=30, **BERT_SIZES))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: folder / "config.json")
    monkeypatch.chdir(home)
    assert model_folder("some/bert") == "cache"
    monkeypatch.chdir(tmp_path)
    assert model_folder("some/bert") == "some/bert"
    assert model_folder("some/t5") == str(folder)


VECTORS = {"big": [1, 0], "large": [0.8, 0.6], "sofa": [0, 1], "red": [-1, 0]}


@pytest.mark.parametrize("seed", range(20))
def test_the_fast_twins_equal_the_formulas(seed):
    rng = np.random.default_rng(seed)
    ours, theirs = rng.normal(size=(2, 5, 3))
    assert vectors.similarity(ours, theirs) == pytest.approx(similarity(ours, theirs))
    known = dict(zip("abcdefghij", [*ours, *theirs], strict=True))
    texts = [" ".join(rng.choice(list(known), size)) for size in (6, 9)]
    for n in (1, 2, 3):
        found = nlg.rouge_we(*texts, vectors=known, n=n).score
        assert found == pytest.approx(rouge_we(*texts, known, n))


def test_rouge_we_by_hand():
    # big·large = 0.8; big cannot take large twice; zzz has no vector, and matches only itself.
    result = nlg.rouge_we(
        "Big big zzz yyy", ["large zzz", "red"], vectors=VECTORS, n=1, threshold=0.79
    )
    assert (result.precision, result.recall) == pytest.approx((2 / 8, 2 / 3))
    assert "big ≈ large" in nlg.show(result).markup
    cosine = (0.8 + 1.6) / (math.sqrt(2) * math.hypot(0.8, 1.6))  # (1, 1) against (0.8, 1.6).
    for margin, score in [(-0.001, 1), (0.001, 0)]:
        settings = {"vectors": VECTORS, "n": 2, "threshold": cosine + margin}
        assert nlg.rouge_we("big sofa", "large sofa", **settings).score == score
    assert nlg.rouge_we("", "big sofa", vectors=VECTORS).score == 0
    chinese = nlg.rouge_we("大雨", "大风", vectors={"雨": [1, 0], "风": [1, 0.1]}, n=1)
    assert "雨 ≈ 风" in nlg.show(chinese).markup


@pytest.mark.parametrize(("name", "pack"), [("v.vec", bytes), ("v.vec.gz", gzip.compress)])
def test_vectors_are_streamed_from_a_file(tmp_path, name, pack):
    text = "3 2\nniño 1 0 \nunused 0 1 \nchico 0.9 0.1 \n"
    (tmp_path / name).write_bytes(pack(text.encode()))
    result = nlg.rouge_we("niño", "chico", vectors=tmp_path / name, n=1)
    assert (result.score, set(result.vectors)) == (1, {"niño", "chico"})
    for broken in (text[:-5], text[4:], text.replace("3", "4")):
        (tmp_path / name).write_bytes(pack(broken.encode()))
        with pytest.raises(ValueError, match=r"v\.vec.*line \d"):
            nlg.rouge_we("niño", "chico", vectors=tmp_path / name)
