"""The shipped BASSE table against its script, the study's figures and sacrebleu."""

import build_basse_table as script
import pytest
from mock_endpoint import serve
from sacrebleu import corpus_bleu, corpus_chrf

import nlgmetrics_lite as nlg
from material import basse_study
from material.basse_study import basse_figures, published_scores, published_table, rating_rounds
from nlgmetrics_lite.course.datasets import basse
from nlgmetrics_lite.course.datasets.basse import CRITERIA, JUDGES, SYSTEMS
from nlgmetrics_lite.course.display.html import join
from nlgmetrics_lite.course.widgets.replies import browse_replies
from nlgmetrics_lite.text.tokenizers import treebank_words
from notebooks import NOTEBOOKS, definitions

pytestmark = [pytest.mark.needs("basse"), pytest.mark.parametrize("language", basse.LANGUAGES)]


@pytest.mark.exhaustive
def test_the_table_is_what_its_script_builds(language):
    """The case study recomputes every system. BERTScore is held to the published rows below."""
    data, shipped = basse.load_basse(language), basse_figures(language, "Fluency")
    for name, score in script.text_metrics(data, language, SYSTEMS[3]).items():
        assert shipped[name][3] == pytest.approx(score)


def test_without_the_table_of_ratings_the_download_gives_the_same(language, monkeypatch):
    shipped = [list(basse_figures(language, criterion).items()) for criterion in CRITERIA]
    monkeypatch.setattr(basse_study, "RATINGS", "absent.csv")
    assert [list(basse_figures(language, criterion).items()) for criterion in CRITERIA] == shipped


@pytest.mark.parametrize(
    ("family", "rows", "tolerance"),
    [("ROUGE", 7, 0.002), ("METEOR", 1, 0.002), ("CIDEr", 1, 0.001), ("BERTScore", 3, 0.001)],
)
def test_the_published_scores_are_reproduced(language, family, rows, tolerance):
    ours, theirs = basse_figures(language, "Fluency"), published_scores(language)
    names = [name for name in theirs if name.startswith(family)]
    assert len(names) == rows
    for name in names:
        assert ours[name] == pytest.approx([theirs[name][s] for s in SYSTEMS], abs=tolerance), name


@pytest.mark.exhaustive
def test_bleu_and_chrf_equal_sacrebleu_on_all_the_summaries(language):
    data, ours = basse.load_basse(language), basse_figures(language, "Fluency")

    def tokenised(texts):
        return [text and " ".join(treebank_words(text)) for text in texts]

    sets = [[group[k] if k < len(group) else None for group in data.references] for k in range(3)]
    cut = list(map(tokenised, sets))
    bleu = [corpus_bleu(tokenised(data.systems[s]), cut, force=True).score / 100 for s in SYSTEMS]
    chrf = [corpus_chrf(data.systems[s], sets).score / 100 for s in SYSTEMS]
    assert ours["BLEU"] + ours["chrF"] == pytest.approx(bleu + chrf, abs=1e-6)


def test_the_judges_correlations_are_reproduced(language):
    published = published_table(language, "judge_spear")
    for k, criterion in enumerate(CRITERIA):
        figures = basse_figures(language, criterion)
        ours = [nlg.spearman(figures[judge], figures["people"]) for judge in JUDGES]
        assert ours == pytest.approx([published[judge][k] for judge in JUDGES], abs=0.015)


def test_the_raters_alpha_is_reproduced(language):
    ours = [nlg.krippendorff_alpha(r[c]) for r in rating_rounds(language) for c in CRITERIA]
    theirs = sum(published_table(language, "alpha").values(), [])
    assert ours == pytest.approx(theirs, abs=0.01)


@pytest.mark.exhaustive
@pytest.mark.needs("multilingual-bert")
def test_the_case_studys_switches_on_a_small_input(language, tmp_path, monkeypatch):
    steps = definitions(NOTEBOOKS["case_studies/summaries_basse.ipynb"])
    texts = ["el niño come pan"], [["el niño come pan"]]
    assert list(steps["bertscores"](*texts).values()) == pytest.approx([1, 1, 1])
    (tmp_path / "v.vec").write_text("1 2\npan 1 0\n", encoding="utf-8")
    assert steps["rouge_we"](*texts, tmp_path / "v.vec") == {"ROUGE-we": 1}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serve() as server:
        found = steps["judged"](*texts, ["the article"], nlg.Endpoint(server.url, "mock"))
    assert list(found.values()) == [4] * 5


def test_the_browser_shows_a_reply_beside_its_summary_and_stores_neither(language):
    live = browse_replies()
    chosen = [language, "selene", "Relevance", SYSTEMS[1], 3]
    for knob, value in zip(live.children[0].children, chosen, strict=True):
        knob.value = value
    row = basse.judge_rows(language, "selene", "Relevance")[45 + 2]
    assert row["model"] == SYSTEMS[1]
    for text in (row["feedback"], basse.load_basse(language).systems[SYSTEMS[1]][2]):
        assert join(text.strip()).markup in live.view.value
        assert join(text.strip()[:30]).markup not in str(live._repr_mimebundle_())
