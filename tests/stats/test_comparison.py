"""The conclusions that a comparison draws: many systems, missing scores, error rates and groups."""

import unicodedata

import numpy as np
import pandas as pd
import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24

pytestmark = pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")


def table_of(**systems):
    return pd.concat(
        pd.DataFrame({"system": name, "item": range(len(scores)), "rated": scores})
        for name, scores in systems.items()
    )


def ladder(systems, items=40):
    """Each system beats the one before it on nearly every item."""
    rng = np.random.default_rng(0)
    return table_of(**{f"s{i}": i + rng.normal(0, 0.4, items) for i in range(systems)})


@pytest.mark.parametrize("resamples", [None, 10, 1000])
@pytest.mark.parametrize("method", ["randomisation", "bootstrap"])
def test_clear_gaps_among_many_systems_are_significant(resamples, method):
    pairs = nlg.compare(ladder(12), "rated").pairs(resamples=resamples, method=method)
    assert len(pairs) == 66
    assert pairs["p"].max() < 0.01


def test_clear_gaps_from_a_baseline_are_significant_among_60_systems():
    summary = nlg.compare(ladder(60), "rated").summary(baseline="s0", intervals=False)
    assert summary["p"][1:].max() < 0.01


def test_a_small_p_among_many_pairs_is_the_exact_tests():
    """The first system wins 13 items and ties the rest: p is 2 / 2¹³, and Holm has 55 pairs."""
    others = {f"s{i}": [0] * 30 for i in range(10)}
    comparison = nlg.compare(table_of(best=[1] * 13 + [0] * 17, **others), "rated")
    p = comparison.pairs(resamples=50_000)["p"]
    assert p[0] == pytest.approx(55 * 2 / 2**13, rel=0.5)
    assert (p[10:] == 1).all()


@pytest.mark.exhaustive
@pytest.mark.needs("wmt24")
def test_all_pairs_of_wmt24():
    data = load_wmt24()
    outputs = pd.concat(
        pd.DataFrame({"system": name, "candidate": texts, "references": data.references["B"]})
        for name, texts in data.systems.items()
    ).reset_index(names="item")
    pairs = nlg.compare(outputs, ["bleu", "chrf", "rougeL"]).pairs()
    assert len(pairs) == 3 * 325
    assert pairs["p"][pairs["difference"].abs() > 0.03].max() < 0.05


def test_a_system_gains_nothing_by_lacking_its_worst_scores():
    scores = np.arange(200.0)
    outputs = table_of(whole=scores, cut=np.where(scores < 80, np.nan, scores))
    comparison = nlg.compare(outputs, "rated")
    with pytest.warns(nlg.ScoreWarning, match="on the 120 item.*cut lacks the most"):
        summary = comparison.summary(baseline="whole")
    assert list(summary["score"]) == [139.5, 139.5]
    assert list(summary["items"]) == [120, 120]
    assert summary["low"].nunique() == 1
    for row in (summary.iloc[1], comparison.pairs().iloc[0]):
        assert (row["difference"], row["p"], row["items"]) == (0, 1, 120)


def test_a_summary_uses_the_items_that_all_have_and_a_pair_those_that_both_have():
    nan = np.nan
    outputs = table_of(a=[1, 2, 3, 10], b=[nan, 4, 5, 4], c=[0, 1, 1, nan], failed=[nan] * 4)
    comparison = nlg.compare(outputs, "rated")
    summary = comparison.summary(baseline="a")
    assert list(summary["score"]) == pytest.approx([2.5, 4.5, 1, nan], nan_ok=True)
    assert list(summary["difference"]) == pytest.approx([nan, 2, -1.5, nan], nan_ok=True)
    assert list(summary["items"]) == [2, 2, 2, 0]
    pairs = comparison.pairs()
    assert list(pairs["items"]) == [3, 3, 0, 2, 0, 0]
    assert list(pairs["difference"][:3]) == pytest.approx([2 / 3, 4 / 3, nan], nan_ok=True)


def test_systems_that_share_no_item_get_no_ranking():
    outputs = table_of(a=[1, 2, np.nan, np.nan], b=[np.nan, np.nan, 3, 4])
    summary = nlg.compare(outputs, "rated").summary(baseline="a")
    assert summary[["score", "p"]].isna().all(axis=None)


def test_a_named_group_is_used():
    """One system is ahead in 5 documents of 8, by 1, and behind in 3: p is 186 / 256."""
    documents = np.repeat(range(8), 25)
    outputs = table_of(a=1.0 * (documents < 5), b=1.0 * (documents >= 5))
    outputs = outputs.assign(group=[*documents] * 2, stars=np.arange(400) % 30)
    comparison = nlg.compare(outputs, "rated")
    assert comparison.ratings == ["stars"]
    assert comparison.pairs()["p"][0] == pytest.approx(186 / 256, abs=0.04)
    assert comparison.pairs(groups="item")["p"][0] < 0.01
    for table in (comparison.summary, comparison.correlations):
        assert table().equals(table(groups="group"))
        assert not table().equals(table(groups="item"))


def test_a_summary_has_sacrebleus_intervals_on_request_and_never_too_few_resamples():
    comparison = nlg.compare(ladder(2), "rated")
    result = comparison.results["rated"]["s0"]
    plain = comparison.summary(method="bootstrap", baseline="s0")
    assert plain["low"][0] == nlg.interval(result, method="percentile").low
    assert comparison.summary(resamples=1)["low"][0] == nlg.interval(result, resamples=100).low


def test_too_few_groups_for_so_many_pairs_are_named():
    comparison = nlg.compare(ladder(6).assign(group=lambda rows: rows["item"] // 5), "rated")
    with pytest.warns(nlg.ScoreWarning, match="only 8 groups.*15 test"):
        comparison.pairs()


@nlg.metric(lower_is_better=True)
def typos(candidate):
    return candidate.count("x")


def plain_typos(candidate):
    return candidate.count("x")


@pytest.mark.parametrize(
    ("metric", "named"),
    [
        (typos, []),
        (plain_typos, "plain_typos"),
        ("MetricX", ["metricx"]),
        ({"mine": "MetricX"}, ["mine"]),
    ],
)
def test_lower_is_better(metric, named):
    errors = np.arange(12)
    outputs = pd.DataFrame({"system": np.repeat(list("abc"), 4), "item": errors % 4})
    outputs = outputs.assign(
        candidate=["a " + "x" * n for n in errors], MetricX=errors, stars=-errors, mqm=errors
    )
    comparison = nlg.compare(outputs, metric, lower_is_better=named)
    assert comparison.summary()["lower_is_better"].all()
    assert comparison.pairs()["lower_is_better"].all()
    [label] = comparison.results
    assert comparison.correlations(resamples=5).loc[(label, "stars"), "spearman"] == pytest.approx(
        1
    )
    report = nlg.correlate(comparison.per_item(), scores=label, ratings="stars", resamples=5)
    assert report["spearman"].item() == pytest.approx(1)
    report = nlg.compare(outputs, typos, lower_is_better="mqm").correlations(resamples=5)
    assert report.loc[("typos", "mqm"), "spearman"] == pytest.approx(1)


def test_an_own_error_rate_says_so_and_a_wrong_name_is_refused():
    assert typos(["x", "y"]).item(0).lower_is_better
    assert not nlg.metric(plain_typos)("x").lower_is_better
    with pytest.raises(ValueError, match="lower_is_better must be one of 'rated', not 'ratde'"):
        nlg.compare(ladder(2), "rated", lower_is_better=["ratde"])


def test_an_own_metric_gets_a_source_as_one_text_or_as_its_passages():
    def words(source):
        return len(source.split())

    @nlg.metric
    def count(passages):
        return len(passages)

    sources = [["A b.", "C."], [], "A text."]
    assert list(count(["a", "b", "c"], sources=iter(sources)).per_item) == [2, 0, 1]
    assert count("a", sources=sources[0]).score == 2
    assert nlg.metric(words)("a", sources=["A text."]).score == 2
    outputs = pd.DataFrame({"system": "s", "item": range(3), "candidate": "a", "source": sources})
    scores = nlg.compare(outputs, [words, count]).per_item()
    assert (list(scores["words"]), list(scores["count"])) == ([3, 0, 2], [2, 0, 1])


@pytest.mark.parametrize("compose", [True, False])
def test_the_readers_choice_of_accents_reaches_the_metrics(tmp_path, compose):
    text = "le café est déjà fermé"
    (tmp_path / "out.txt").write_text(unicodedata.normalize("NFD", text), encoding="utf-8")
    (tmp_path / "ref.txt").write_text(text, encoding="utf-8")
    outputs = nlg.read_outputs(
        tmp_path / "out.txt", references=tmp_path / "ref.txt", compose=compose
    )

    def same(candidate, reference):
        return candidate == reference

    for row in nlg.compare(outputs, ["bleu", "chrf", same]).summary().itertuples():
        assert (row.score == 1) == ("accents:composed" in row.signature) == compose
