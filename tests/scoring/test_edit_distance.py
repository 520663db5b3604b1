"""WER and TER against jiwer and sacrebleu, their formulas, and what knows that lower is better."""

import json
import random
import warnings
from functools import partial

import jiwer
import pandas as pd
import pytest
from hypothesis import given
from sacrebleu.metrics import TER
from scipy.stats import spearmanr
from strategies import awkward_text, corpora, plain_text

import nlgmetrics_lite as nlg
from nlgmetrics_lite.cli import main
from nlgmetrics_lite.course import browse, compared, fool, load_wmt24, ranking
from nlgmetrics_lite.formulas import edit_distance as formulas
from nlgmetrics_lite.scoring.fast.ter import search

doubts_aside = pytest.mark.filterwarnings("ignore::nlgmetrics_lite.ScoreWarning")


def close_to(values):
    return pytest.approx(list(values), abs=1e-9, rel=0)


def assert_ter_equals_sacrebleu(candidates, references, lowercase=True):
    most = max(map(len, references))
    sets = list(
        zip(*([*group, *[None] * (most - len(group))] for group in references), strict=True)
    )
    theirs = TER(case_sensitive=not lowercase)
    rows = theirs._extract_corpus_statistics(candidates, sets)  # Once, since it is slow.
    scores = [theirs._aggregate_and_compute(rows), *map(theirs._compute_score_from_stats, rows)]
    ours = nlg.ter(candidates, references, lowercase=lowercase, preset="sacrebleu")
    assert [ours.score, *ours.per_item] == close_to(found.score / 100 for found in scores)


def assert_wer_equals_jiwer(candidates, references, characters=False):
    theirs = jiwer.cer if characters else jiwer.wer
    ours = nlg.wer(candidates, references, characters=characters, preset="jiwer")
    wanted = [theirs(list(references), list(candidates)), *map(theirs, references, candidates)]
    assert [ours.score, *ours.per_item] == close_to(wanted)


def damaged(chance, size, vocabulary):
    """(candidate, reference), where blocks were moved, dropped and added, some of them long."""
    reference = [f"w{chance.randrange(vocabulary)}" for _ in range(size)]
    words = list(reference)
    for _ in range(chance.randint(1, 5)):
        start, length = chance.randint(0, len(words)), chance.choice([1, 2, 3, 5, 12, 30])
        block, words = words[start : start + length], words[:start] + words[start + length :]
        to = chance.randint(0, len(words))
        words[to:to] = chance.choice([block, block, [], ["x"] * length, block * 2])
    return " ".join(words), " ".join(reference)


def test_the_example_in_the_paper_on_ter():
    """Snover et al. (2006) count one shift, two substitutions and one missing word."""
    reference = "saudi arabia denied this week information published in the american new york times"
    candidate = "this week the saudis denied information published in the new york times"
    assert nlg.ter(candidate, reference).score == 4 / 13
    assert formulas.ter(candidate.split(), reference.split()) == 4 / 13
    [move], _ = search(candidate.split(), reference.split())
    assert move.words[move.to : move.to + move.length] == ["this", "week"]


@doubts_aside
@given(corpora(awkward_text) | corpora(plain_text(high=14, words="abcA")))
def test_ter_equals_sacrebleu_on_short_texts(corpus):
    assert_ter_equals_sacrebleu(*corpus)
    assert_ter_equals_sacrebleu(*corpus, lowercase=False)


@doubts_aside
@pytest.mark.parametrize(
    ("count", "sizes"),
    [
        (150, (5, 15)),
        (6, (40, 70)),
        pytest.param(1500, (8, 20), marks=pytest.mark.exhaustive),
        pytest.param(25, (50, 110), marks=pytest.mark.exhaustive),
    ],
)
def test_ter_equals_sacrebleu_on_damaged_texts(count, sizes):
    chance = random.Random(count)
    shapes = [(chance.randint(*sizes), chance.choice([3, 6, 30, 500])) for _ in range(count)]
    pairs = [damaged(chance, *shape) for shape in shapes]
    assert_ter_equals_sacrebleu([c for c, _ in pairs], [[r] for _, r in pairs])


WORDS = [f"w{i}" for i in range(130)]


@pytest.mark.parametrize(
    ("candidate", "reference", "without_them"),
    [
        pytest.param(WORDS[60:], WORDS, 60, id="the best path leaves the beam"),
        pytest.param(WORDS[3:5], WORDS, 128, id="the beam is widened"),
        pytest.param(list("a" * 12 + "b" * 12), list("b" * 12 + "a" * 12), 2, id="too many tries"),
    ],
)
def test_the_preset_takes_the_short_cuts_that_sacrebleu_takes(candidate, reference, without_them):
    texts = " ".join(candidate), " ".join(reference)
    assert_ter_equals_sacrebleu([texts[0]], [[texts[1]]])
    assert nlg.ter(*texts, preset="sacrebleu").edits > without_them


def test_ter_never_counts_more_edits_than_wer():
    assert nlg.ter(" ".join(WORDS[60:]), " ".join(WORDS)).edits == 60
    assert nlg.ter(" ".join(WORDS), " ".join(WORDS[:50])).edits == 80
    assert nlg.ter(" ".join([*WORDS[70:], *WORDS[60:70]]), " ".join(WORDS)).edits <= 80
    chance = random.Random(0)
    for _ in range(20):
        candidate, reference = damaged(chance, 70, chance.choice([6, 500]))
        candidate = " ".join(candidate.split()[chance.randrange(50) :])
        assert nlg.ter(candidate, reference).edits <= nlg.wer(candidate, reference).edits


@doubts_aside
@given(plain_text(high=14), plain_text(high=14))
def test_the_presets_change_nothing_on_ordinary_text(candidate, reference):
    for metric, preset in [(nlg.wer, "jiwer"), (nlg.ter, "sacrebleu")]:
        assert (
            metric(candidate, reference).score == metric(candidate, reference, preset=preset).score
        )


@doubts_aside
@given(corpora(awkward_text) | corpora(plain_text(high=90)))
def test_wer_equals_jiwer(corpus):
    candidates, groups = corpus
    for characters in (False, True):
        assert_wer_equals_jiwer(candidates, [group[0] for group in groups], characters)
    lowest = [min(jiwer.wer(r, c) for r in group) for c, group in zip(*corpus, strict=True)]
    assert list(nlg.wer(*corpus, preset="jiwer").per_item) == close_to(lowest)


@doubts_aside
@given(plain_text(), plain_text(low=1))
def test_wer_equals_its_formula(candidate, reference):
    assert nlg.wer(candidate, reference).score == formulas.wer(candidate.split(), reference.split())


@given(plain_text(high=8), plain_text(low=1, high=8))
def test_each_official_shift_saves_an_edit_and_no_more_than_the_lessons_best(candidate, reference):
    words, target = candidate.split(), reference.split()
    distance = partial(formulas.edit_distance, target)
    made, left = search(words, target)
    for move in made:
        assert sorted(move.words) == sorted(words)
        assert (
            distance(formulas.best_shift(words, target)) <= distance(move.words) < distance(words)
        )
        words = move.words
    assert left == distance(words)


@given(plain_text(), plain_text())
def test_the_edits_spell_both_texts_and_are_the_fewest(reference, candidate):
    steps = formulas.edits(reference.split(), candidate.split())
    assert [step.reference for step in steps if step.kind != "insertion"] == reference.split()
    assert [step.candidate for step in steps if step.kind != "deletion"] == candidate.split()
    theirs = jiwer.process_words(reference, candidate)
    fewest = theirs.substitutions + theirs.deletions + theirs.insertions
    assert sum(step.kind != "match" for step in steps) == fewest


@doubts_aside
@pytest.mark.needs("wmt24")
@pytest.mark.parametrize("step", [100, pytest.param(7, marks=pytest.mark.exhaustive)])
def test_ter_on_wmt24(step):
    data = load_wmt24()
    systems, groups = list(data.systems.values()), list(zip(*data.references.values(), strict=True))
    places = range(1, len(groups), step)
    candidates = [systems[k % len(systems)][i] for k, i in enumerate(places)]
    assert_ter_equals_sacrebleu(candidates, [groups[i] for i in places])


@doubts_aside
@pytest.mark.needs("wmt24")
@pytest.mark.parametrize("most", [1, pytest.param(None, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("pair", ["en-de", "en-zh"])
def test_wer_on_wmt24(pair, most):
    data = load_wmt24(pair)
    for output in list(data.systems.values())[:most]:
        assert_wer_equals_jiwer(output, data.references["A"], characters=pair == "en-zh")


@doubts_aside
def test_capitals_count_as_in_each_official_tool():
    assert (nlg.wer("A b", "a b").score, nlg.wer("A b", "a b", lowercase=True).score) == (0.5, 0)
    assert nlg.ter("A b", "a b").signature.startswith("TER|nrefs:1|case:lc|")
    assert nlg.wer("ab", "ac", characters=True).signature.startswith("CER|nrefs:1|case:mixed|")


@pytest.mark.parametrize(("metric", "limit"), [(nlg.ter, 1000), (nlg.wer, 500_000)])
def test_the_limit_on_length(metric, limit):
    assert metric("word " * limit, "word").edits == limit - 1
    with pytest.raises(ValueError, match=f"Item 1 has a text of more than {limit:,} tokens"):
        metric(["a b", "a b"], ["a b", "word " * (limit + 1)])


def test_an_hours_transcript_is_scored_and_not_drawn():
    reference = "the tide turns at four " * 2400
    candidate = reference.replace("four", "for")
    for characters, length in [(True, len(reference) - 1), (False, 5 * 2400)]:
        result = nlg.wer(candidate, reference, characters=characters)
        assert (result.edits, result.reference_length) == (2400, length)
        assert len(nlg.show(result).markup) < 5000


@pytest.mark.parametrize("gap", ["\t", "\n", "\r\n", "\u00a0", "\u202f", "\u3000", "\u2028", "  "])
def test_any_white_space_separates_words(gap):
    for metric in (nlg.wer, partial(nlg.wer, characters=True), nlg.ter):
        assert metric([f"at{gap}nine", "at nine"], ["at nine", f"at{gap}nine{gap}"]).score == 0


@pytest.mark.parametrize("metric", [nlg.wer, nlg.ter])
class TestBothRates:
    @pytest.mark.parametrize(
        ("candidate", "reference", "rate"),
        [
            ("我们今天去公园。", "我们明天去公园。", 1 / 8),
            ("我们 今天 去 公园。", "我们明天去公园。", 1 / 8),
            ("えきでまちます", "えきでまちました", 2 / 8),
            ("ที่นั่น", "ที่นี่", 2 / 2),
            ("我用python写", "我用 java 写", 1 / 4),
            ("역에서 기다려요", "집에서 기다려요", 1 / 2),
        ],
    )
    def test_scripts_without_spaces_are_cut_into_characters(
        self, metric, candidate, reference, rate
    ):
        result = metric([candidate, "it is"], [reference, "it is"])
        assert result.per_item.tolist() == [rate, 0]
        assert ("tok:words+char" in result.signature) == ("집" not in reference)

    def test_a_silent_clip_counts_its_insertions(self, metric):
        result = metric(["at for", "thank you", ""], ["at four", [], " "])
        assert (result.edits, result.reference_length) == (3, 2)
        assert metric(["", ""], [[], ""]).score == 0
        all_silent = metric(["thank you", ""], [[], ""])
        assert all_silent.score == (jiwer.wer("", "thank you") if metric is nlg.wer else 1)
        assert "no reference text" in nlg.show(all_silent).markup

    def test_a_blank_beside_a_real_reference_is_dropped(self, metric):
        assert metric("", ["at nine", ""]).score == 1

    def test_accents(self, metric):
        assert metric("un cafe\u0301", "un café").score == 0
        assert metric("un cafe\u0301", "un café", compose=False).score == 0.5
        preset = "jiwer" if metric is nlg.wer else "sacrebleu"
        official = metric("un cafe\u0301", "un café", preset=preset)
        assert official.score == 0.5 and f"|preset:{preset}|" in official.signature


def jiwers_for_speech(candidate, reference):
    steps = [jiwer.ToLowerCase(), jiwer.RemovePunctuation(), jiwer.wer_default]
    return jiwer.wer(reference, candidate, jiwer.Compose(steps), jiwer.Compose(steps))


@doubts_aside
@given(awkward_text, awkward_text)
def test_without_punctuation_the_preset_equals_jiwers_transforms(candidate, reference):
    ours = nlg.wer(candidate, reference, lowercase=True, punctuation=False, preset="jiwer")
    assert ours.score == jiwers_for_speech(candidate, reference)


@pytest.mark.parametrize(
    ("candidate", "reference", "rate", "jiwers"),
    [
        ("“Open the gate”, please - now!", "OPEN THE GATE PLEASE NOW", 0, 0),
        ("¿It’s well-known?", "it's wellknown here", 1 / 3, 1 / 3),
        ("1,200 ships.", "1200 ships", 0, 0),
        ("2.5 metres, -8 degrees", "25 metres 8 degrees", 1 / 2, 0),
        ("wait—no…yes", "wait no yes", 0, 1),
        ("你好，世界。", "你好世界", 0, 0),
    ],
)
def test_speech_is_scored_without_punctuation(candidate, reference, rate, jiwers):
    result = nlg.wer(candidate, reference, lowercase=True, punctuation=False)
    assert (result.score, jiwers_for_speech(candidate, reference)) == (rate, jiwers)
    assert "|punct:no|" in result.signature


@pytest.mark.parametrize(
    ("one", "other", "settings", "advice"),
    [
        ("yes, it is here.", "yes it isn't here", {}, "punctuation=False"),
        ("Yes it is", "yes it is", {}, "lowercase=True"),
        ("Yes it is", "YES IT IS", {}, "lowercase=True"),
        ("天 气 很 冷", "天气很冷", {"characters": True}, "without characters=True"),
    ],
)
def test_wer_tells_of_a_style_that_only_one_side_has(one, other, settings, advice):
    for texts in [(one, other), (other, one)]:
        with pytest.warns(nlg.ScoreWarning, match=advice) as caught:
            nlg.wer(*texts, **settings)
        assert len(caught) == 1
    with warnings.catch_warnings(action="error"):
        nlg.wer([one, other, ""], [other, one, one], **settings)


@pytest.fixture(scope="module")
def outputs():
    """Three systems, which get 1 to 3, 3 to 5 and 5 to 7 of ten words wrong."""
    words = "the last ferry leaves our small harbour at nine tonight".split()
    rows = [
        {
            "system": system,
            "item": item,
            "candidate": " ".join(["zzz"] * (wrong := least + item % 3) + words[wrong:]),
            "references": " ".join(words),
            "rating": 10 - wrong + item % 2,
        }
        for system, least in {"good": 1, "fair": 3, "poor": 5}.items()
        for item in range(12)
    ]
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def comparison(outputs):
    return nlg.compare(outputs, ["wer", "rouge1"])


def test_a_summary_marks_error_rates_and_keeps_their_scale(comparison, outputs):
    summary = comparison.summary(baseline="poor", resamples=100)
    assert list(summary["lower_is_better"]) == [True] * 3 + [False] * 3
    assert [summary["score"][0], summary["difference"][0]] == close_to([0.2, -0.4])
    assert list(comparison.pairs(resamples=10)["lower_is_better"]) == [True] * 3 + [False] * 3
    assert "lower_is_better" not in nlg.compare(outputs, "rouge1").summary(intervals=False)


@pytest.mark.parametrize("level", ["item", "summary", "system"])
def test_an_error_rate_is_negated_before_it_is_correlated(comparison, outputs, level):
    """Here WER is exactly 1 - ROUGE-1, so the two must agree equally well with the ratings."""
    report = comparison.correlations(level=level, baseline="rouge1", resamples=50)
    pooled = spearmanr(-comparison.per_item()["wer"], outputs["rating"]).statistic
    assert report["spearman"].iloc[0] == pytest.approx(pooled if level == "item" else 1)
    assert report["spearman_low"].iloc[0] == pytest.approx(report["spearman_low"].iloc[1])
    assert report["spearman_difference"].iloc[0] == 0
    assert list(report["negated"]) == [True, False]


def test_tables_and_figures_say_that_lower_is_better(comparison, tmp_path):
    summary = comparison.summary(baseline="poor", resamples=100)
    nlg.save_table(summary, tmp_path / "t.tex")
    written = (tmp_path / "t.tex").read_text(encoding="utf-8")
    assert r"System & WER $\downarrow$ & ROUGE-1 \\" in written
    assert "Lower is better" in written
    assert "against poor" in written
    labels = [axes.get_xlabel() for axes in compared("Scores", summary).figure.axes]
    assert labels == ["WER\n(lower is better)", "ROUGE-1"]
    for metric, results in comparison.results.items():
        [axes] = ranking("Best at the top", {metric: results}).figure.axes
        assert [label.get_text() for label in axes.get_yticklabels()] == ["poor", "fair", "good"]
    assert "lower is better" in fool(nlg.ter).markup
    assert "lower is better" not in fool(nlg.chrf).markup


def test_the_command_line_says_so(outputs, tmp_path, capsys):
    outputs.to_csv(path := tmp_path / "outputs.csv", index=False, encoding="utf-8")
    command = ["score", str(path), "-m", "ter", "chrf"]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert printed.split()[:5] == ["system", "ter", "chrf", "good", "0.2000"]
    assert "Lower is better for ter.\n" in printed
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"][0]["lower_is_better"] is True


def test_the_browser_puts_the_lowest_rate_first_and_folds_a_long_source():
    result = nlg.wer(["all is wrong", "it is right"], ["it was right", "it is right"])
    live = browse({"one": result}, ["a short source", "a <long> source " * 100])
    assert "<details" not in live.view.value
    live.order.value = "best first"
    drawn = live.view.value
    assert "0.000 (lower is better), for row 2" in drawn
    assert drawn.index("candidate") < drawn.index("<details") < drawn.index("a &lt;long&gt; source")


def test_capitals_that_change_nothing_get_no_warning():
    assert nlg.wer("yes I think so", "yes").score == 3
