"""Input on which an official tool's number is wrong: the default's, and how to get the tool's."""

import math
import unicodedata
from functools import partial

import pytest
import sacrebleu
from pycocoevalcap.cider.cider import Cider
from rouge_score.rouge_scorer import RougeScorer

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.scoring.corpus import as_corpus
from nlgmetrics_lite.text.english import is_foreign

pytestmark = pytest.mark.filterwarnings("error::nlgmetrics_lite.ScoreWarning")

# A candidate and its reference, with a | between each two characters.
CUT = {
    "Chinese": ("末|班|船|九|点|离|开|港|口", "末|班|船|十|点|离|开|港|口"),
    "Japanese": ("駅|で|コ|ー|ヒ|ー|を|飲|む", "店|で|コ|ー|ヒ|ー|を|飲|む"),
    "Thai": ("วั|น|นี้|เ|ร|า|ไ|ป|ส|ว|น", "วั|น|นี้|เ|ข|า|ไ|ป|ส|ว|น"),
    "Lao": ("ຂ້|ອ|ຍ|ໄ|ປ|ຕ|ະ|ຫຼ|າ|ດ", "ຂ້|ອ|ຍ|ມ|າ|ຕ|ະ|ຫຼ|າ|ດ"),
    "Khmer": ("ខ្|ញុំ|ទៅ|ផ្|សា|រ|ថ្|ងៃ|នេះ", "ខ្|ញុំ|ម|ក|ផ្|សា|រ|ថ្|ងៃ|នេះ"),
    "Burmese": ("သူ|ဈေး|ကို|သွား|တ|ယ်", "သူ|ဈေး|ကို|လာ|တ|ယ်"),
}
ENGLISH = (
    [f"the ferry “Rose” leaves at {hour}" for hour in range(9)],
    [f"the ferry “Rose” sails at {hour}" for hour in range(9)],
)
BY_WORDS = {
    "rouge-1": partial(nlg.rouge, variant="1"),
    "rouge-L": nlg.rouge,
    "rouge-Lsum": partial(nlg.rouge, variant="Lsum"),
    "rouge-SU4": partial(nlg.rouge, variant="SU4"),
    "rouge-we": partial(nlg.rouge_we, vectors={"ferry": [1.0, 0], "三": [0, 1.0]}),
    "meteor": nlg.meteor,
    "cider": nlg.cider,
    "bleu": nlg.bleu,
}
EVERY = BY_WORDS | {"chrf": nlg.chrf, "chrf++": partial(nlg.chrf, word_order=2)}
each_script = pytest.mark.parametrize("script", CUT)
each_metric = pytest.mark.parametrize("name", EVERY)


def written(script, between=""):
    return [text.replace("|", between) for text in CUT[script]]


def in_latin_letters(script):
    """The same pair, with an invented word for each character."""
    names = {}
    return [
        " ".join(names.setdefault(c, f"w{len(names)}") for c in text.split("|"))
        for text in CUT[script]
    ]


def among_english(pair):
    return [[*texts, text] for texts, text in zip(ENGLISH, pair, strict=True)]


def official_bleu(candidates, references, **settings):
    return pytest.approx(sacrebleu.corpus_bleu(candidates, [references], **settings).score / 100)


@each_script
def test_bleu_chooses_one_of_sacrebleus_tokenisers(script):
    candidate, reference = written(script)
    name = "zh" if script == "Chinese" else "char"
    for metric in (nlg.bleu, nlg.sentence_bleu):
        result = metric(candidate, reference)
        assert result.score == official_bleu([candidate], [reference], tokenize=name)
        assert f"|tok:{name}|" in result.signature
    assert nlg.sentence_bleu(candidate, reference, tokenize="13a").score == 0


@each_script
@pytest.mark.parametrize("name", BY_WORDS)
def test_one_item_in_ten_is_cut_and_the_others_keep_their_words(script, name):
    result = BY_WORDS[name](*among_english(written(script)))
    plain = BY_WORDS[name](*among_english(in_latin_letters(script)))
    assert result.per_item == pytest.approx(plain.per_item)
    assert result.per_item[-1] > 0
    assert "+char|" in result.item(0).signature and "+char" not in plain.signature


def test_by_hand_and_against_the_tools_on_characters():
    pair, spaced = written("Chinese"), written("Chinese", " ")
    assert nlg.rouge(*pair, variant="2").score == pytest.approx(6 / 8)
    assert nlg.meteor(*pair).score == pytest.approx(8 / 9 * (1 - 0.3 * (2 / 8) ** 1.4))
    assert nlg.distinct(pair, 1) == pytest.approx(10 / 18)
    assert nlg.self_bleu(pair) == official_bleu(pair[:1], pair[1:], tokenize="zh")
    theirs = Cider().compute_score({0: spaced[1:], 1: ["狗"]}, {0: spaced[:1], 1: ["猫"]})[0]
    assert nlg.cider([pair[0], "猫"], [pair[1], "狗"]).score == pytest.approx(theirs)


@each_script
def test_chrf_plus_plus(script):
    for between, tokenize in [(" ", None), ("", "words")]:
        candidate, reference = written(script, between)
        theirs = sacrebleu.sentence_chrf(candidate, [reference], word_order=2).score / 100
        ours = nlg.chrf(*written(script), word_order=2, tokenize=tokenize)
        assert ours.score == pytest.approx(theirs)
        assert "nlg-score" in nlg.show(ours).markup


def test_words_that_were_already_cut_are_kept():
    words = "我们 今天 去 公园"
    assert nlg.rouge("我们 明天 去 公园", words).score == 3 / 4
    assert nlg.bleu("我们 明天 去 公园", words).tokenize == "13a"
    for other in ("我们今天去公园", "我 们 今 天 去 公 园"):
        assert nlg.rouge(other, words).score == nlg.rouge(words, other).score == 1


def test_cider_cuts_the_captions_that_its_weights_were_fitted_on():
    images = ["小狗 在 草地 上 奔跑", "小猫 在 睡觉"]
    fitted = nlg.document_frequencies(images)
    assert nlg.cider("小狗在草地上奔跑", images[0], frequencies=fitted).score == pytest.approx(10)


def test_invisible_spaces_between_words_are_not_tokens():
    candidates, references = among_english(written("Khmer"))
    marked = [*candidates[:-1], written("Khmer", "\u200b")[0]]
    assert nlg.bleu(marked, references).score == nlg.bleu(candidates, references).score


@each_metric
def test_what_a_system_wrote_does_not_change_the_settings(name):
    chinese = [written("Chinese")[1], "他昨天买了 3 本书, 三本都很好"]
    english, japanese = ENGLISH[1][:2], ["あしたは、えきで、まちます。 OK, 9時", "駅で待つ"]
    for references in (chinese, english):
        systems = (chinese, english, japanese, ["", references[1]])
        assert len({EVERY[name](outputs, references).signature for outputs in systems}) == 1


def test_a_name_in_another_script_changes_nothing():
    pair = ["The sign read “東京” in red paint."], ["The sign said “東京” in red paint."]
    assert nlg.bleu(*pair).score == official_bleu(*pair)


@pytest.mark.needs("wmt24")
def test_wmt24s_languages():
    for pair, name in [("en-zh", "zh"), ("en-de", "13a")]:
        references = load_wmt24(pair).references["A"]
        assert nlg.bleu(references, references).tokenize == name
        assert is_foreign(references)
    assert not any(is_foreign([text]) for text in load_wmt24("en-de").sources)


@each_metric
def test_accents_are_composed_and_the_signature_says_so(name):
    texts = ["the ferry to Việt Nam left the café", "the ferry has a 한국어 naïve sign"]
    decomposed = [unicodedata.normalize("NFD", text) for text in texts]
    same = EVERY[name](texts, texts)
    for pair in [(texts, decomposed), (decomposed, texts)]:
        result, kept = EVERY[name](*pair), EVERY[name](*pair, compose=False)
        assert kept.score < result.score == same.score
        assert "|accents:composed|" in result.signature
        assert "accents" not in same.signature + kept.signature


def test_accents_as_given_have_the_official_scores():
    pair = ["we met at the cafe\u0301 by the sea"], ["we met at the café by the sea"]
    assert nlg.bleu(*pair, compose=False).score == official_bleu(*pair)
    theirs = RougeScorer(["rougeL"]).score(pair[1][0], pair[0][0])["rougeL"].fmeasure
    with pytest.warns(nlg.ScoreWarning, match="drops every letter"):
        assert nlg.rouge(*pair, preset="rouge-score").score == pytest.approx(theirs)


@each_metric
@pytest.mark.parametrize("blank", ["", " \n", "\u3000"])
def test_a_blank_beside_real_references_is_dropped(name, blank):
    candidates, references = ["the ferry leaves now", "a b c d"], [ENGLISH[1][0] * 2, "a b c e"]
    result = EVERY[name](candidates, [[blank, text] for text in references])
    assert result.score == EVERY[name](candidates, references).score
    assert "|nrefs:1|" in result.signature


@pytest.mark.parametrize("nothing", [[], "", [" ", ""]])
def test_no_reference_on_purpose(nothing):
    text = ENGLISH[0][0]
    pair = [text, "", "thanks for watching"], [text, nothing, nothing]
    with pytest.warns(nlg.ScoreWarning, match="Item 1 has no reference.*2 items") as caught:
        assert nlg.bleu(*pair).score == official_bleu(pair[0], [text, "", ""])
        assert nlg.meteor(*pair).precision < nlg.meteor(*pair).recall == 1
        assert nlg.chrf(*pair).score == 1
        rouge = nlg.rouge(*pair)
    assert len(caught) == 5
    assert (rouge.score, rouge.recall) == (1, 1) and math.isnan(rouge.per_item[1])
    assert "left out" in nlg.show(rouge, item=1).markup
    with pytest.raises(ValueError, match="Item 1 has no reference.*Leave the item out"):
        nlg.cider(*pair)
    for metric in EVERY.values():
        with pytest.raises(ValueError, match="Item 0 has no reference"):
            metric(text, nothing)


def test_a_source_may_be_a_list_of_passages():
    assert as_corpus("a", "a", sources=["b", "c"]).sources == ("b\n\nc",)
    assert as_corpus(["a", "a"], ["a", "a"], sources=[["b", "c"], []]).sources == ("b\n\nc", "")


@pytest.mark.parametrize(
    "text",
    [
        "Die Katzen schliefen.",
        "Die Kinder spielen im Garten",
        "El gato duerme.",
        "Le chat dort sur le canapé.",
        "Il gatto dorme",
        "De kat slaapt op de bank",
        "Кошка спит.",
        "Kissa nukkuu sohvalla tänään",
        "Katua etxean dago",
        "Çocuklar bahçede oyun oynuyor",
        "القطة نائمة",
        "बिल्ली सो रही है",
    ],
)
def test_meteor_asks_for_the_language_of_other_texts(text):
    with pytest.raises(ValueError, match="language="):
        nlg.meteor(text, text)
    assert nlg.meteor(text, text, language="en").score == 1
    assert nlg.meteor(text, "the ferry leaves").score == 0


@pytest.mark.parametrize(
    "text",
    [
        "crème brûlée",
        "Las Vegas to Los Angeles",
        "Ursula von der Leyen speaks",
        "UN urges ceasefire",
        "Smith et al. disagree",
        "Dan will die",
        "pembrolizumab plus nivolumab",
        "lol omg brb gonna wanna",
        "kubectl apply nginx yaml",
        "set α above β",
    ],
)
def test_meteor_takes_odd_english_for_english(text):
    assert "|lang:en|" in nlg.meteor(text, text).signature


def test_text_that_is_cut_into_words_on_both_sides_keeps_its_words():
    texts = (
        "我们 今天 去 公园",
        "我们 明天 去 公园",
    )  # One word of four, but one character of seven.
    assert nlg.wer(*texts).score == nlg.ter(*texts).score == 1 / 4
    assert nlg.token_f1(*texts).score == 3 / 4


def test_the_signature_tells_of_accents_that_the_reader_composed(tmp_path):
    (tmp_path / "a.txt").write_text("cafe\u0301\n", encoding="utf-8")
    lines = nlg.read_lines(tmp_path / "a.txt")
    assert lines == ["caf\u00e9"]
    assert "accents:composed" in nlg.chrf(lines, ["caf\u00e9"]).signature
    assert "accents" not in nlg.chrf(["caf\u00e9"], ["caf\u00e9"]).signature


@pytest.mark.parametrize("metric", ["bleu", "wer", "rouge1", "token-f1"])
def test_systems_that_would_be_cut_differently_are_not_compared(metric):
    outputs = {
        "system": ["a", "b"],
        "item": 1,
        "candidate": ["图书馆 周末 关门 了", "图书馆周末关门了"],
    }
    with pytest.raises(ValueError, match="Remove the spaces from the references"):
        nlg.compare(outputs | {"references": "图书馆 周末 开门 了"}, metric)
    scores = nlg.compare(outputs | {"references": "图书馆周末开门了"}, metric).per_item()[metric]
    assert scores[0] == scores[1]
