"""METEOR against the official jar, NLTK, an exhaustive search and hand calculation."""

import gzip
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations, product
from types import SimpleNamespace

import numpy as np
import official
import pytest
import snowballstemmer
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.meteor_score import meteor_score as nltk_meteor
from strategies import plain_text

import nlgmetrics_lite as nlg
from nlgmetrics_lite.course.datasets.basse import load_basse
from nlgmetrics_lite.course.datasets.flickr8k import load_flickr8k
from nlgmetrics_lite.course.datasets.wmt24 import load_wmt24
from nlgmetrics_lite.formulas import meteor as formula
from nlgmetrics_lite.formulas import meteor_alignment as plain
from nlgmetrics_lite.scoring.fast.meteor import MATCHERS, Pair, possible_matches, word_keys
from nlgmetrics_lite.scoring.fast.meteor_search import Search
from nlgmetrics_lite.scoring.presets import jar
from nlgmetrics_lite.scoring.presets.jar_search import JarSearch
from nlgmetrics_lite.text.stems import stemmer
from nlgmetrics_lite.text.wordnet import synsets

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NO_SYNONYMS = SimpleNamespace(synsets=lambda word: [])


def test_all_four_matchers_by_hand():
    result = nlg.meteor(
        "the boats depart in the end",
        "finally the boat leaves",
        paraphrases={"finally": "in the end"},
    )
    # the: exact, function word. boats: stem. depart: synonym. in, the: function words.
    p = (0.25 + 0.6 * 0.75 + 0.8 * 0.75 + 0.6 * (0.25 + 0.25 + 0.75)) / 3
    r = (0.6 * 0.75 + 0.25 + 0.6 * 0.75 + 0.8 * 0.75) / 2.5
    assert (result.precision, result.recall) == pytest.approx((p, r))
    assert result.score == pytest.approx(p * r / (0.85 * p + 0.15 * r) * (1 - 0.6 * (2 / 5) ** 0.2))


@pytest.mark.parametrize(
    ("settings_", "pair", "score"),
    [
        ({}, ("owls hunt quietly",) * 2, 1),
        ({"variant": "2005"}, ("owls hunt quietly",) * 2, 1 - 0.5 / 27),
        ({}, ("cats", "cat"), 0.6),
        ({"preset": "jar"}, ("cats", "cat"), 0),
        ({"matchers": ["exact"]}, ("cats", "cat"), 0),
        ({"matchers": [], "preset": "jar"}, ("cat", "cat"), 0),
        ({"matchers": ["synonym"]}, ("sofa", "couch"), 0.8),
        ({"language": "es"}, ("los gatos", "los gato"), 0.2 + 0.8 * 0.8),
        ({"language": "eu"}, ("mendira", "mendian"), 0.6),
        ({"language": "other"}, ("b a", "a b"), 1 - 0.3),
        ({"language": "other", "preset": "jar"}, ("b a", "a b"), 1 - 0.7),
        ({"language": "other", "preset": "jar", "gamma": 0.1}, ("b a", "a b"), 1 - 0.1),
        ({"variant": "universal", "function_words": ["X"], "gamma": 0}, ("x a", "x b"), 0.3),
        ({"variant": "universal", "function_words": ["x\n"], "gamma": 0}, ("x a", "x b"), 0.3),
        ({"variant": "universal", "function_words": ["y x"], "gamma": 0}, ("x a", "x b"), 0.3),
        ({}, ("", "a cat"), 0),
        ({"language": "es"}, ("have", "hará"), 0),
        ({"language": "other", "preset": "jar"}, ("have", "hará"), 1),  # Java hashes them alike.
    ],
)
def test_variants_and_languages_by_hand(settings_, pair, score):
    assert nlg.meteor(*pair, **settings_).score == pytest.approx(score)


def alignments(options):
    """Every alignment there is. A match is (c, c_end, r, r_end, matcher)."""
    if not options:
        yield []
        return
    first, *rest = options
    yield from alignments(rest)
    c, c_end, r, r_end, _ = first
    apart = [m for m in rest if (m[1] <= c or c_end <= m[0]) and (m[3] <= r or r_end <= m[2])]
    for others in alignments(apart):
        yield [first, *others]


def criteria(alignment):
    ends = {(c_end, r_end) for _, c_end, _, r_end, _ in alignment}
    return (
        -sum(c_end - c + r_end - r for c, c_end, r, r_end, _ in alignment),
        sum((c, r) not in ends for c, _, r, _, _ in alignment),
        sum(abs(c - r) for c, _, r, _, _ in alignment),
    )


def as_links(matches):
    return [(c, c + 1, r, r + 1, MATCHERS.index(name)) for c, r, name in matches]


def every_match(candidate, reference):
    """The formula's matches, and then the table's. Two places keep their strictest matcher."""
    found = {m[:4]: m for m in as_links(plain.possible_matches(candidate, reference, MATCHER))}
    spans = [combinations(range(len(text) + 1), 2) for text in (candidate, reference)]
    for (c, c_end), (r, r_end) in product(*spans):
        a, b = " ".join(candidate[c:c_end]), " ".join(reference[r:r_end])
        if (a, b) in PAIRS or (b, a) in PAIRS:
            found.setdefault((c, c_end, r, r_end), (c, c_end, r, r_end, 3))
    return sorted(found.values(), key=lambda m: m[2])


MATCHER = plain.make_matcher(stemmer("en"), synsets)
WORDS = ["the", "cat", "cats", "sofa", "couch"]
PAIRS = [("the cat", "sofa"), ("cats the", "the couch cat"), ("cat", "cats"), ("the", "couch")]
TABLE = {phrase: [other] for phrase, other in PAIRS}
short = plain_text(0, 5, WORDS)


@settings(max_examples=200)
@given(short, short)
def test_the_quick_search_finds_what_an_exhaustive_one_does(candidate, reference):
    tokens = candidate.split(), reference.split()
    every = list(alignments(every_match(*tokens)))
    [(*_, quick)] = nlg.meteor("a", "a", paraphrases=PAIRS, beam=10_000).scorer.best([tokens])
    assert list(map(tuple, quick)) in every
    assert criteria(quick) == min(map(criteria, every))


@given(short, short)
def test_the_plain_search_finds_what_an_exhaustive_one_does(candidate, reference):
    tokens = candidate.split(), reference.split()
    every = list(alignments(as_links(plain.possible_matches(*tokens, MATCHER))))
    paths = list(map(as_links, plain.search(*tokens, MATCHER, beam=10_000)))
    assert sorted(paths) == sorted(every)
    assert criteria(paths[0]) == min(map(criteria, every))


def quick_matches(pairs, keys):
    return list(possible_matches([Pair(0, *pair) for pair in pairs], MATCHERS, keys, TABLE))


@given(st.lists(st.tuples(short.map(str.split), short.map(str.split)), min_size=1, max_size=4))
def test_the_quick_matchers_equal_the_plain_ones(pairs):
    for tokens, links in zip(pairs, quick_matches(pairs, word_keys("en")), strict=True):
        strictest = {}
        for link in map(tuple, links.tolist()):
            strictest.setdefault(link[:4], link)
        assert set(strictest.values()) == set(every_match(*tokens))


def test_more_matches_than_are_listed_at_once(monkeypatch):
    monkeypatch.setattr("nlgmetrics_lite.scoring.fast.meteor.MOST_MATCHES", 4)
    result = nlg.meteor(["a a", "b", "c", "d d"], ["a a", "x", "c", "d d"], language="other")
    assert result.per_item.tolist() == [1, 0, 1, 1]
    with pytest.raises(ValueError, match=r"Item 1 cannot .* 6 possible matches"):
        nlg.meteor(["a", "b b b", "c c c"], [["a", "x"], "b b", "c c c"], language="other")


@pytest.mark.parametrize("preset", [None, "jar"])
def test_equal_texts_are_not_refused_for_matches_that_they_do_not_need(monkeypatch, preset):
    """There are 12 exact matches, 24 by stem, and 20 by the table."""
    monkeypatch.setattr("nlgmetrics_lite.scoring.fast.meteor.MOST_MATCHES", 12)
    text, words = "run runs running " * 2, ["run", "runs", "running"]
    table = [(a, b) for a, b in product(words, words) if a != b][1:]
    assert nlg.meteor(text, text, language="en", preset=preset, paraphrases=table).score == 1


def our_search(links, beam):
    """The default search, for one pair. Of paths that can go on alike, it keeps the best."""
    strictest = {tuple(link[:4]): link for link in reversed(links)}.values()
    options = sorted(strictest, key=lambda link: criteria([link]))
    paths = [[]]

    def cost(path):
        return *criteria(path), sum(matcher for *_, matcher in path)

    for place in sorted({link[2] for link in links}):
        best = {}
        for path in paths:
            used = {i for c, c_end, *_ in path for i in range(c, c_end)}
            end = (path[-1][1], path[-1][3]) if path else (-1, -1)
            free = [
                m for m in options if end[1] <= m[2] == place and used.isdisjoint(range(*m[:2]))
            ]
            tried = [[*path, m] for k, m in enumerate(free) if k < beam or (m[0], m[2]) == end]
            for new in [path, *tried]:
                words = frozenset(i for c, c_end, *_ in new for i in range(c, c_end))
                state = words, (new[-1][1], new[-1][3]) if new and new[-1][3] > place else None
                best[state] = min(best.get(state, new), new, key=cost)
        paths = sorted(best.values(), key=cost)[:beam]
    return paths[0]


def jar_search(links, beam):
    """The jar's search, for one pair. A cost is (minus the gain, closed chunks, distance)."""
    ours = Counter(i for c, c_end, *_ in links for i in range(c, c_end))
    theirs = Counter(i for _, _, r, r_end, _ in links for i in range(r, r_end))
    paths = [((0, 0, 0), None, [])]  # The cost, the end of the open chunk, and the matches.
    for place in range(max(theirs, default=0) + 2):
        found = []
        for path in paths:
            (loss, chunks, distance), open_at, taken = path
            if taken and taken[-1][3] > place:
                found.append(path)
                continue
            used = {i for c, c_end, *_ in taken for i in range(c, c_end)}
            forced = False
            for link in links:
                c, c_end, r, r_end, matcher = link
                if r != place or used & set(range(c, c_end)):
                    continue
                shares = [ours[i] for i in range(c, c_end)] + [theirs[i] for i in range(r, r_end)]
                forced = max(shares) == 1
                gain = 2 if matcher == 0 else (c_end - c) // 2 + (r_end - r) // 2
                closed = chunks + (open_at not in (None, c))
                cost = loss - gain, closed, distance + (abs(c - r) if forced else 0)
                found.append((cost, c_end, [*taken, link]))
                distance += abs(c - r)
            if not forced:
                found.append(((loss, chunks + (open_at is not None), distance), None, taken))
        paths = sorted(found, key=lambda path: path[0])[:beam]
    return paths[0][2]


longer = plain_text(0, 12, [*WORDS, "owl", "hay", "barn"]).map(str.split)


@pytest.mark.parametrize(("many", "one"), [(Search, our_search), (JarSearch, jar_search)])
@given(
    st.lists(st.tuples(longer, longer), min_size=1, max_size=6),
    st.sampled_from([1, 2, 5, 40]),
    st.sampled_from([0, 58, 63]),
)
def test_a_search_of_many_pairs_equals_that_of_each(many, one, pairs, beam, lead):
    pairs = [(["?"] * lead + ours, theirs) for ours, theirs in pairs]  # To straddle 64 bits.
    possible = quick_matches(pairs, jar.word_keys("en"))
    assert list(many(possible, beam).alignments()) == [one(p.tolist(), beam) for p in possible]


def test_a_phrase_that_straddles_64_bits_is_blocked_by_its_last_word():
    word, phrase = [64, 65, 0, 1, 0], [63, 65, 1, 2, 3]
    assert list(JarSearch([np.array([word, phrase])], 40).alignments()) == [[word]]


@pytest.mark.parametrize("preset", [None, "jar"])
@pytest.mark.parametrize("limit", ["BATCH_WORDS", "BATCH_MOVES"])
def test_an_items_references_may_fall_in_different_batches(monkeypatch, preset, limit):
    monkeypatch.setattr(f"nlgmetrics_lite.scoring.meteor.{limit}", 1)
    references = [["x", "a b", "y"], ["y", "x"], ["c d", "x"]]
    result = nlg.meteor(["a b", "z", "c d"], references, preset=preset)
    assert result.per_item.tolist() == [1, 0, 1]


forms = [("cat", "cats"), ("run", "running"), ("a",), ("barn", "barns"), ("hay",), ("goat",)]
unambiguous = st.lists(st.sampled_from(forms), min_size=1, unique=True).flatmap(
    lambda chosen: st.tuples(*map(st.sampled_from, chosen))
)


@given(
    st.lists(
        st.tuples(unambiguous, st.lists(unambiguous, min_size=1, max_size=2)),
        min_size=1,
        max_size=3,
    )
)
def test_the_formula_equals_the_package_where_there_is_one_alignment(items):
    texts = [(" ".join(ours), list(map(" ".join, group))) for ours, group in items]
    result = nlg.meteor(*zip(*texts, strict=True), function_words=formula.FUNCTION_WORDS)
    best = [max(formula.meteor(ours, r, MATCHER) for r in group) for ours, group in texts]
    assert result.per_item == pytest.approx(best)


def test_a_test_set_adds_up_before_it_divides():
    result = nlg.meteor(["owl hay", "barn"], ["hay owl", "barn goat"])
    p, r = 3 / 3, 3 / 4  # Three content words match, in three chunks.
    assert result.score == pytest.approx((1 - 0.6) * p * r / (0.85 * p + 0.15 * r))


@pytest.mark.parametrize(("candidate", "reference"), [("", ""), ("", "a"), ("a", "")])
def test_the_formula_gives_an_empty_text_nothing(candidate, reference):
    assert formula.meteor(candidate, reference, MATCHER) == 0


@given(unambiguous, unambiguous)
def test_the_2005_variant_equals_nltk_where_there_is_one_alignment(ours, theirs):
    result = nlg.meteor(
        " ".join(ours), " ".join(theirs), variant="2005", matchers=["exact", "stem"]
    )
    assert result.score == pytest.approx(nltk_meteor([theirs], ours, wordnet=NO_SYNONYMS))


@pytest.mark.parametrize("write", [gzip.compress, bytes, lambda raw: raw.replace(b"\n", b"\r\n")])
def test_a_table_is_read_from_a_file(tmp_path, write):
    (tmp_path / "table").write_bytes(write(b"0.5\npassed away\ndied\n0.1\nfoo\nbar\n\n"))
    result = nlg.meteor("died", "passed away", paraphrases=tmp_path / "table")
    assert result.score == pytest.approx(0.6)
    assert result.scorer.table == {"passed away": ["died"]}


@pytest.mark.parametrize("raw", [b"a\tb\nc\td\ne\tf\n", b"0.5\na\n", b"0.5\n\xff\nb\n"])
def test_a_bad_table_is_named(tmp_path, raw):
    (tmp_path / "table").write_bytes(raw)
    with pytest.raises(ValueError, match="table, near line 1"):
        nlg.meteor("a", "b", paraphrases=tmp_path / "table")


ZIPPED = gzip.compress(b"1\na\nb\n", mtime=0)


@pytest.mark.parametrize(
    "raw",
    [ZIPPED[:-9], ZIPPED[:10] + b"\xff" * 20, ZIPPED[:-8] + bytes(8), ZIPPED[:2] + bytes(20)],
    ids=["cut short", "contents", "checksum", "header"],
)
def test_a_damaged_gzip_file_is_named(tmp_path, raw):
    (tmp_path / "table.gz").write_bytes(raw)
    with pytest.raises(ValueError, match="table.gz is a damaged gzip file"):
        nlg.meteor("a", "b", paraphrases=tmp_path / "table.gz")


def test_other_resources_give_another_signature(tmp_path):
    (tmp_path / "one").write_bytes(b"1\na\nb\n")
    (tmp_path / "two").write_bytes(b"1\na\nc\n")
    tables = [{"a": "b"}, {"a": "c"}, tmp_path / "one", tmp_path / "two"]
    every = [{}, {"function_words": ["a"]}, {"function_words": ["b"]}]
    every += [{"paraphrases": table} for table in tables]
    signatures = [nlg.meteor("a", "b", **each).signature for each in every]
    assert len(set(signatures)) == len(every)
    assert signatures == [nlg.meteor("other", "texts", **each).signature for each in every]


def test_the_same_resources_in_another_form_give_the_same_signature():
    first = nlg.meteor("a", "b", paraphrases={"a": ["b", "c"]}, function_words=["x", "y"])
    second = nlg.meteor("a", "b", paraphrases={("A", "c"), ("A", "b")}, function_words=["Y", "x"])
    assert first.signature == second.signature


def test_basque_stems_from_threads_are_the_serial_ones():
    endings = ["etan", "arekin", "etatik", "aren", "ra"]
    words = [f"{'men' * (i % 5)}{i}etxe{ending}" for i in range(300) for ending in endings]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)  # So that threads take turns in the middle of a word.
    try:
        with ThreadPoolExecutor(4) as pool:
            stems = list(pool.map(stemmer("eu"), words))
    finally:
        sys.setswitchinterval(interval)
    assert stems == snowballstemmer.stemmer("basque").stemWords(words)


@pytest.mark.parametrize(
    ("settings_", "message"),
    [
        ({"language": "english"}, "language must be one of"),
        ({"language": "eu", "preset": "jar"}, "'en', 'es', 'other'"),
        ({"language": "es", "matchers": ["synonym"]}, "a matcher must be one of 'exact', 'stem'"),
        ({"variant": "2005", "paraphrases": {"a": "b"}}, "no paraphrase matcher"),
        ({"paraphrases": {"a": ""}}, "from 1 to 7 tokens"),
        ({"paraphrases": ["ab"]}, "pairs of phrases"),
        ({"function_words": "the"}, "a set of words, not the str"),
        ({"function_words": [1]}, r"function_words\[0\] must be a string"),
        ({"function_words": 1}, "function_words must be a list"),
        ({"paraphrases": {"a": 1}}, "A phrase must be a string"),
        ({"alpha": 2}, "alpha must be"),
    ],
)
def test_bad_settings_are_named(settings_, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nlg.meteor("a b", "a c", **settings_)


@pytest.mark.parametrize("preset", [None, "jar"])
def test_long_and_repetitive_texts(preset):
    assert nlg.meteor("a " * 500, "a " * 500, preset=preset).recall == pytest.approx(1)
    with pytest.raises(ValueError, match="Item 0.*at most 500,000"):
        nlg.meteor("a " * 800, "a " * 800, preset=preset)
    with pytest.raises(ValueError, match="more than 3,000 tokens"):
        nlg.meteor("a " * 3001, "b", preset=preset)


@cache
def captions():
    data = load_flickr8k()
    return data.candidates[::5][:1000], data.references[::5][:1000]


def assert_equal_to_jar(candidates, references, options, **settings_):
    segments, corpus = official.meteor_jar(candidates, references, *options)
    ours = nlg.meteor(candidates, references, preset="jar", **settings_)
    np.testing.assert_allclose(ours.per_item, segments, rtol=0, atol=1e-9)
    assert ours.score == pytest.approx(corpus, abs=1e-9)


THREE = ["-l", "en", "-norm", "-m", "exact stem synonym"]


@pytest.mark.needs("factual", "java")
@pytest.mark.parametrize(
    ("options", "settings_", "count"),
    [
        (THREE, {}, 1),
        pytest.param(THREE, {}, 5, marks=pytest.mark.exhaustive),
        pytest.param(
            ["-l", "en", "-norm"],
            {"paraphrases": official.PARAPHRASES},
            1,
            marks=pytest.mark.exhaustive,
        ),
        (["-l", "other", "-lower"], {"language": "other"}, 1),
    ],
    ids=["three matchers", "five references", "paraphrases", "other"],
)
def test_the_jar_on_1000_captions(options, settings_, count):
    candidates, references = captions()
    assert_equal_to_jar(candidates, [group[:count] for group in references], options, **settings_)


@pytest.mark.exhaustive
@pytest.mark.needs("wmt24", "java")
def test_the_jar_on_raw_paragraphs():
    lines = load_wmt24().sources
    assert_equal_to_jar(lines[:300], [[line] for line in lines[1:301]], THREE)


@pytest.mark.needs("basse", "java")
def test_the_jar_on_spanish_summaries():
    data = load_basse("es")
    candidates = [" ".join(text.split()) for text in data.systems["gpt4o-tldr"]]
    references = [[" ".join(group[0].split())] for group in data.references]
    options = ["-l", "es", "-norm", "-m", "exact stem"]
    assert_equal_to_jar(candidates, references, options, language="es")


@pytest.mark.needs("wmt24", "java")
def test_the_jars_tokens():
    lines = load_wmt24().sources
    command = [*official.JAVA, "-cp", official.METEOR_JAR, "edu.cmu.meteor.util.Normalizer"]
    printed = subprocess.check_output([*command, "en", "true"], input="\n".join(lines).encode())
    theirs = printed.decode().replace("\r", "").lower().split("\n")[: len(lines)]
    assert [" ".join(jar.tokenize(line, "en")) for line in lines] == theirs
