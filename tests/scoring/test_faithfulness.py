"""`faithfulness`, against its formula on probabilities that come straight from transformers."""

import json
import math
import warnings
from functools import cache, partial

import pandas as pd
import pytest
from build_qags_table import COLUMNS
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from strategies import plain_text
from tiny_models import BERT_SIZES, tiny_model

import nlgmetrics_lite as nlg
from material.qags import scored_qags
from nlgmetrics_lite import course
from nlgmetrics_lite.cli import main
from nlgmetrics_lite.course.needs import MODELS
from nlgmetrics_lite.errors import ItemError, Unavailable
from nlgmetrics_lite.formulas import faithfulness as formula
from nlgmetrics_lite.models import entailment
from nlgmetrics_lite.scoring.faithfulness import pick_evidence

MODEL = MODELS["entailment"][0]
faithfulness = partial(nlg.faithfulness, model=MODEL)
with_model = pytest.mark.needs("entailment")

SOURCE = [
    "Dr. Okafor opened a bakery on Mill Street in 2019.",
    "It rained all week.",
    "The bakery sells rye bread, and closes at six.",
    "Her brother, who lives in another town, repairs old bicycles for a living.",
]
CLAIMS = ["Dr. Okafor's bakery sells rye bread.", "The bakery closes at nine.", "It rained."]
TEXT, SUMMARY = " ".join(SOURCE), " ".join(CLAIMS)


@cache
def transformers_says(premise, hypothesis):
    """One pair, with no batch. The model's card gives the order of the labels."""
    tokenizer, model = course.load_model(*MODELS["entailment"])
    inputs = tokenizer(premise, hypothesis, truncation=True, max_length=512, return_tensors="pt")
    row = model(**inputs.to(model.device)).logits.softmax(-1)[0].tolist()
    return dict(zip(["contradiction", "entailment", "neutral"], row, strict=True))


def entails(premise, hypothesis):
    return transformers_says(premise, hypothesis)["entailment"]


@pytest.mark.parametrize(
    ("claim", "source", "most", "wanted"),
    [
        ("a b c d", ["a b", "a b c", "x", "D!"], 3, [1, 3]),  # Not the two with the most words.
        ("a b c d", ["d", "a b c"], 3, [0, 1]),  # In the source's order.
        ("a b c d", ["d", "a b c"], 1, [1]),
        ("a b c d", ["a", "b", "c", "d"], 3, [0, 1, 2]),
        ("a b", ["a a a", "a b"], 1, [1]),
        ("a", ["x", "y"], 3, [0]),
    ],
)
def test_evidence_by_hand(claim, source, most, wanted):
    assert formula.pick_evidence(claim, source, most) == wanted


@given(plain_text(), st.lists(plain_text(high=4), min_size=1, max_size=6), st.integers(1, 4))
def test_the_twin_picks_the_same_evidence(claim, source, most):
    found = pick_evidence(formula.word_set(claim), list(map(formula.word_set, source)), most)
    assert found == formula.pick_evidence(claim, source, most)


@with_model
def test_a_false_claim_is_read_whole_and_the_layout_counts_for_nothing():
    source, claim = (
        f"Okafor et al. found that Lake No. 12 is {word}." for word in ("warm", "cold")
    )
    result = faithfulness([claim, f"## Lakes\nFor example:\n\n1. {claim}\n---"], [source] * 2)
    assert result.per_item == pytest.approx([entails(source, claim)] * 2, abs=1e-4)


@with_model
@pytest.mark.parametrize("evidence", [1, 3, "each"])
def test_it_equals_its_formula_across_batches(evidence, monkeypatch):
    monkeypatch.setattr(entailment, "BATCH_TOKENS", 120)
    items = [(CLAIMS, SOURCE), (CLAIMS[2:] * 2, SOURCE[:2]), (CLAIMS[:1], SOURCE)]
    if evidence == "each":
        wanted = [formula.summac(formula.matrix(*item, entails)) for item in items]
    else:
        wanted = [formula.faithfulness(*item, entails, evidence) for item in items]
    candidates, sources = ([" ".join(item[side]) for item in items] for side in (0, 1))
    result = faithfulness(candidates, sources, evidence=evidence)
    assert result.per_item == pytest.approx(wanted, abs=1e-4)
    assert result.score == pytest.approx(sum(wanted) / 3, abs=1e-4)
    assert f"|model:{MODEL}|evidence:{evidence}|" in result.signature
    assert [claim.text for claim in result.item(1).claims[0]] == items[1][0]


@with_model
def test_the_working_is_kept():
    [[joined, wrong, right]] = faithfulness(SUMMARY, TEXT).claims
    assert (joined.places, joined.evidence) == ((0, 2), (SOURCE[0], SOURCE[2]))
    wanted = transformers_says(f"{SOURCE[0]} {SOURCE[2]}", CLAIMS[0])
    assert joined.probabilities == pytest.approx(wanted, abs=1e-4)
    assert wrong.probabilities["contradiction"] > 0.9 < right.probabilities["entailment"]
    [[claim]] = faithfulness(CLAIMS[2], TEXT, evidence="each").claims
    assert claim.row == pytest.approx([entails(s, CLAIMS[2]) for s in SOURCE], abs=1e-4)
    assert claim.evidence == (SOURCE[1],)


@with_model
def test_one_pair():
    wanted = transformers_says(SOURCE[2], CLAIMS[1])
    assert course.entailment(SOURCE[2], CLAIMS[1]) == pytest.approx(wanted, abs=1e-4)
    with pytest.raises(TypeError, match="hypothesis must be a string"):
        course.entailment(SOURCE[2], CLAIMS)


@with_model
def test_passages_stay_apart():
    passages = ["the shop is shut", "it rained all week"]
    alone = faithfulness("It rained.", passages)
    mixed = faithfulness(["It rained."] * 2, pd.Series([passages, passages[1]]))
    assert [claims[0].evidence for claims in alone.claims + mixed.claims] == [(passages[1],)] * 3


@with_model
@pytest.mark.parametrize("evidence", [3, "each"])
@pytest.mark.parametrize("candidate", ["", "..."])
def test_an_empty_candidate_scores_0(candidate, evidence):
    with pytest.warns(nlg.ScoreWarning, match="Item 0 has no words in its candidate"):
        result = faithfulness([candidate, CLAIMS[2]], [TEXT, SOURCE[1]], evidence=evidence)
    assert result.per_item == pytest.approx([0, entails(SOURCE[1], CLAIMS[2])], abs=1e-4)


@pytest.mark.parametrize("evidence", [3, "each"])
def test_an_item_with_no_passages_is_left_out_and_counted(tiny, evidence):
    score = partial(nlg.faithfulness, model=tiny("other", "entailment"), evidence=evidence)
    with pytest.warns(nlg.ScoreWarning, match="Item 1 .* left out.* 3 items") as caught:
        result = score(["It is.", "I do not know.", "It is so.", ""], ["It is.", [], [" "], ""])
    told = [found for found in caught if found.category is nlg.ScoreWarning]
    assert (len(told), result.missing, result.score) == (1, 3, pytest.approx(3 / 4))
    assert result.per_item == pytest.approx([3 / 4] + [math.nan] * 3, nan_ok=True)
    assert "|missing:3|" in result.signature and "without 3" in nlg.show(result).markup
    assert "no score" in nlg.show(result, item=1).markup
    with pytest.warns(nlg.ScoreWarning, match="left out"):
        assert math.isnan(score("I do not know.", []).score)


@with_model
@pytest.mark.parametrize(
    "text",
    [
        "El último barco sale del puerto a las nueve.",
        "Die letzte Fähre verlässt den Hafen um neun Uhr.",
        "Последний паром уходит.",
        "最后一班渡轮九点出发。",
    ],
)
def test_another_language_gets_one_warning(text):
    with pytest.warns(nlg.ScoreWarning, match="trained on English") as caught:
        faithfulness(text, text)
    assert [warning.filename for warning in caught] == [__file__]


@with_model
def test_unusual_english_gets_none():
    texts = ["Okafor's bakery sells rye bread every day.", "Hi.", "A \ud800 is here."]
    with warnings.catch_warnings(action="error", category=nlg.ScoreWarning):
        for text in texts:
            assert 0 <= faithfulness(text, TEXT).score <= 1


@pytest.fixture
def tiny(tmp_path):
    """Saves a model that reads 16 tokens, and always gives its labels the odds 1 : 3 : 4."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")

    def save(*labels):
        vocabulary = "[PAD] [UNK] [CLS] [SEP] [MASK] it is so".split()
        (tmp_path / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
        sizes = {"hidden_size": 4, "intermediate_size": 4, "max_position_embeddings": 16}
        config = transformers.BertConfig(
            vocab_size=len(vocabulary),
            num_hidden_layers=1,
            num_attention_heads=1,
            id2label=dict(enumerate(labels)),
            **sizes,
        )
        model = transformers.BertForSequenceClassification(config)
        model.classifier.weight.data.zero_()
        model.classifier.bias.data = torch.tensor([1.0, 3.0, 4.0][: len(labels)]).log()
        model.save_pretrained(tmp_path)
        return tmp_path

    return save


@pytest.mark.parametrize(
    ("labels", "wanted"),
    [
        (["entailment", "neutral", "contradiction"], 1 / 8),
        (["CONTRADICTION", "NEUTRAL", "ENTAILMENT"], 4 / 8),
        (["not_entailment", "entailment"], 3 / 4),
    ],
)
def test_the_labels_are_read_from_the_model(tiny, labels, wanted):
    assert nlg.faithfulness("It is.", "It is so.", model=tiny(*labels)).score == pytest.approx(
        wanted
    )


@pytest.mark.parametrize("labels", [["LABEL_0", "LABEL_1"], ["entailment"]])
def test_a_model_for_another_task_is_refused(tiny, labels):
    with pytest.raises(ValueError, match=f"has the labels {labels[0]}"):
        nlg.faithfulness("It is.", "It is so.", model=tiny(*labels))


def test_a_model_of_unknown_language_gets_no_warning(tiny):
    nlg.faithfulness("it is", "паром", model=tiny("entailment", "other"))


@pytest.mark.needs("bert-score")
def test_a_pair_that_is_too_long_is_read_in_parts(tmp_path):
    """The model has room for 8 letters, beside its three markers."""
    head, labels = "AutoModelForSequenceClassification", {0: "entailment", 1: "other"}
    sizes = {**BERT_SIZES, "initializer_range": 0.5}
    name = tiny_model(tmp_path, "bert", longest=11, head=head, id2label=labels, **sizes)
    tokenizer, model = course.load_model(name, head)

    def direct(*texts):
        inputs = tokenizer(*map(" ".join, texts), return_tensors="pt").to(model.device)
        return model(**inputs).logits.softmax(-1)[0, 0].item()

    for source, claim, wanted in [
        ("abcdef", "gh", direct("abcdef", "gh")),
        ("abcdefgh", "gh", max(direct("abcdef", "gh"), direct("cdefgh", "gh"))),
        ("gh", "abcdefgh", min(direct("gh", "abcdef"), direct("gh", "cdefgh"))),
        (
            "abcdef",
            "cdefgh",
            min(max(direct(p, h) for p in ("abcd", "cdef")) for h in ("cdef", "efgh")),
        ),
    ]:
        found = nlg.faithfulness(" ".join(claim), " ".join(source), model=name).score
        assert found == pytest.approx(wanted, abs=1e-5)


def test_each_step_of_the_bar_is_about_as_much_work(tiny, monkeypatch):
    """So the first step gives the right time left. Claims of 2 to 5 tokens, in no order."""
    name, steps = tiny("entailment", "other"), []

    def watched(batches, doing):
        for batch in batches:
            steps.append((doing, []))
            yield batch

    def count(_, __, inputs):
        steps[-1][1].append(inputs["input_ids"].numel())

    monkeypatch.setattr(entailment, "progress", watched)
    _, model = course.load_model(str(name), "AutoModelForSequenceClassification")
    model.register_forward_pre_hook(count, with_kwargs=True)
    nlg.faithfulness(
        [f"w{i}{' so' * (i % 4)}." for i in range(2000)], ["It is so."] * 2000, model=name
    )
    work = [sum(runs) for doing, runs in steps if doing != "Tokenising"]
    assert len(work) > 10
    assert work[0] * len(work) == pytest.approx(sum(work), rel=0.3)


@pytest.mark.needs("bert-score")
@pytest.mark.parametrize("kind", ["albert", "deberta-v2", "electra", "roberta", "xlm-roberta"])
def test_other_kinds_of_model_equal_transformers(kind, tmp_path):
    head, labels = "AutoModelForSequenceClassification", {0: "entailment", 1: "other"}
    sizes = {**BERT_SIZES, "initializer_range": 0.5}
    name = tiny_model(tmp_path, kind, longest=40, head=head, id2label=labels, **sizes)
    tokenizer, model = course.load_model(name, head)
    claims = ["a b", "c d e", "f"]
    inputs = [
        tokenizer("a c f g h a b", claim, return_tensors="pt").to(model.device) for claim in claims
    ]
    wanted = [model(**each).logits.softmax(-1)[0, 0].item() for each in inputs]
    found = nlg.faithfulness(claims, ["a c f g h a b"] * 3, model=name)
    assert found.per_item == pytest.approx(wanted, abs=1e-5)


def test_a_folder_with_no_model(tmp_path):
    with pytest.raises(Unavailable):
        nlg.faithfulness("It is.", "It is so.", model=tmp_path)


@pytest.mark.parametrize(
    ("candidates", "sources", "evidence", "message"),
    [
        ("a", "b", 0, "evidence must be a whole number"),
        ("a", "b", True, "evidence must be a whole number"),
        ("a", "b", "all", 'or "each"'),
        ([], [], 3, "no candidates"),
        (["a", "b"], "c", 3, "for each of the 2 candidate"),
        (["a"], ["b", "c"], 3, "for each of the 1 candidate"),
        (["a", None], ["b", "c"], 3, r"candidates\[1\].*missing value"),
        (["a", "b"], ["c", None], 3, "sources must hold a string"),
        ("a", [{"text": "b"}], 3, "must be a string, not the dict"),
        ("a", None, 3, "sources.*missing value"),
    ],
)
def test_bad_input_is_named_before_a_model_is_sought(
    candidates, sources, evidence, message, tmp_path
):
    with pytest.raises((ValueError, TypeError), match=message):
        nlg.faithfulness(candidates, sources, evidence=evidence, model=tmp_path)


@pytest.mark.parametrize(
    ("size", "evidence", "limit"),
    [(101, "each", "10,000 pairs"), (448, 3, "200,000 pairs"), (70_000, 3, "500,000 characters")],
)
def test_the_limits(size, evidence, limit, tmp_path):
    texts = ["Go on.", "Go. " * size]
    with pytest.raises(ItemError, match=f"Item 1 has more than {limit}"):
        nlg.faithfulness(texts, texts, evidence=evidence, model=tmp_path)


@with_model
def test_compare_and_the_command_line_need_no_references(tmp_path, monkeypatch, capsys):
    rows = [
        {"system": system, "item": i, "candidate": claim, "source": SOURCE[2]}
        for system, claim in [("right", "The bakery sells bread."), ("wrong", CLAIMS[1])]
        for i in range(2)
    ]
    wanted = [entails(SOURCE[2], row["candidate"]) for row in rows[::2]]
    name = f"faithfulness:model={MODEL},evidence=each"
    results = nlg.compare(pd.DataFrame(rows), {"kept": name}).results["kept"]
    assert [result.score for result in results.values()] == pytest.approx(wanted, abs=1e-4)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(rows[0]["candidate"], encoding="utf-8")
    (tmp_path / "s.txt").write_text(SOURCE[2], encoding="utf-8")
    assert main(["score", "a.txt", "--sources", "s.txt", "--json", "-m", name]) == 0
    [row] = json.loads(capsys.readouterr().out)["scores"]
    assert row["score"] == pytest.approx(wanted[0], abs=1e-4)


@pytest.mark.needs("unieval", "entailment")
@pytest.mark.parametrize("name", ["cnndm", "xsum"])
@pytest.mark.parametrize(
    "column",
    [
        "faithfulness",
        pytest.param("faithfulness_base", marks=pytest.mark.exhaustive),
        pytest.param("best_sentence", marks=pytest.mark.exhaustive),
    ],
)
def test_a_sample_of_the_shipped_table(column, name):
    data, (model, evidence) = scored_qags(name), COLUMNS[column]
    candidates, sources = data.candidates[::60], data.sources[::60]
    result = nlg.faithfulness(candidates, sources, model=model, evidence=evidence)
    assert result.per_item == pytest.approx(getattr(data, column)[::60], abs=1e-3)


@pytest.mark.needs("unieval")
@pytest.mark.parametrize(("name", "least"), [("cnndm", 0.55), ("xsum", 0.42)])
def test_agreement_with_people(name, least):
    data = scored_qags(name)
    assert spearmanr(data.faithfulness, data.ratings).statistic >= least
