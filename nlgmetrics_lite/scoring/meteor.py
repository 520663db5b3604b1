"""`nlg.meteor`: its settings, checks and result. The metric itself is in formulas/meteor.py."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby

import numpy as np

from ..checks import check_choice, check_number, check_whole, describe
from ..errors import warn
from ..formulas.meteor import W
from ..formulas.ngrams import Tokens
from ..text.english import is_foreign
from ..text.stems import SNOWBALL
from ..text.tokenizers import is_unspaced, space_out, words_and_marks
from ..text.wordnet import RESOURCES
from .corpus import Candidates, Corpus, References, as_corpus, as_texts, check_lengths
from .doubts import doubt_about, doubt_about_blanks
from .fast.meteor import MATCHERS, PARAPHRASE, Link, Pair, possible_matches, word_keys
from .fast.meteor_search import Search
from .fast.ngrams import batches
from .meteor_statistics import Parameters, Statistics, statistics
from .paraphrases import Paraphrases, Table, as_table, digest
from .presets import jar
from .presets.jar_search import JarSearch
from .result import Result

TUNED = {
    "en": Parameters(0.85, 0.2, 0.6, 0.75, W | {"paraphrase": 0.6}),
    "es": Parameters(0.65, 1.3, 0.5, 0.8, {"exact": 1, "stem": 0.8, "paraphrase": 0.6}),
}
UNIVERSAL = Parameters(0.7, 1.4, 0.3, 0.7, {"exact": 1, "paraphrase": 0.6})
UNIVERSAL_STEM_WEIGHT = 0.6  # The paper has no stems there; we value them as it does paraphrases.
OF_2005 = Parameters(0.9, 3, 0.5, 0.5, {"exact": 1, "stem": 1, "synonym": 1}, spares_perfect=False)

# These bound the memory: the words that are matched at once, and matches × paths in one search.
BATCH_WORDS, BATCH_MOVES = 200_000, 40_000_000

Aligned = tuple[Statistics, Pair, list[Link]]


@dataclass(frozen=True)
class Scorer:
    """METEOR with every setting decided."""

    language: str
    variant: str
    preset: str | None
    parameters: Parameters
    function_words: frozenset[str]
    table: Table
    beam: int
    cut: bool = False  # Whether each character of a script without spaces is a word.
    table_digest: str = ""

    def tokenize(self, text: str) -> Tokens:
        text = space_out(text) if self.cut else text
        return jar.tokenize(text, self.language) if self.preset else words_and_marks(text)

    def best(self, items: Iterable[list[Tokens]]) -> Iterator[Aligned]:
        """For each [candidate, reference, ...], the best-scoring alignment; the first on a tie."""
        for _, each in groupby(self._aligned(items), key=lambda found: found[1].item):
            yield max(each, key=lambda found: found[0].score(self.parameters))

    def _aligned(self, items: Iterable[list[Tokens]]) -> Iterator[Aligned]:
        def shape(found: tuple[Pair, np.ndarray]) -> tuple[int, int]:
            return max(len(found[1]), 2 * found[0].size), max(self.beam, 40)

        search = JarSearch if self.preset else Search
        for batch in batches(self._possible(items), shape, BATCH_MOVES):
            chosen = search([links for _, links in batch], self.beam).alignments()
            for (pair, _), links in zip(batch, chosen, strict=True):
                found = statistics(*pair[1:3], links, self.parameters, self.function_words)
                yield found, pair, links

    def _possible(self, items: Iterable[list[Tokens]]) -> Iterator[tuple[Pair, np.ndarray]]:
        stems = "porter" if (self.variant, self.language) == ("2005", "en") else self.language
        keys = jar.word_keys(stems) if self.preset else word_keys(stems)
        matchers = list(self.parameters.weights)
        # For equal texts, nothing can improve on the first matcher's diagonal.
        first = min(map(MATCHERS.index, matchers), default=0)
        for_equals = first if self.preset or "exact" in matchers else PARAPHRASE
        texts = ((i, ours, r) for i, (ours, *theirs) in enumerate(items) for r in theirs)
        pairs = (Pair(i, c, r, for_equals if c == r else PARAPHRASE) for i, c, r in texts)
        for batch in batches(pairs, lambda pair: (pair.size, 1), BATCH_WORDS):
            yield from zip(batch, possible_matches(batch, matchers, keys, self.table), strict=True)


@dataclass(frozen=True, repr=False, eq=False)
class Meteor(Result):
    scorer: Scorer

    name = "METEOR"

    @property
    def precision(self) -> float:
        return Statistics(*self.totals).precision

    @property
    def recall(self) -> float:
        return Statistics(*self.totals).recall

    def formula(self, totals: Sequence[float]) -> float:
        return Statistics(*totals).score(self.scorer.parameters)

    def settings(self) -> dict[str, object]:
        scorer, p = self.scorer, self.scorer.parameters
        words: object = len(scorer.function_words)
        if scorer.function_words != _function_words(None, scorer.language, scorer.preset):
            words = f"{words},{digest(sorted(scorer.function_words))}"
        settings = {
            "variant": scorer.variant,
            "lang": scorer.language,
            "preset": scorer.preset or "none",
            "matchers": ",".join(f"{name}={weight:g}" for name, weight in p.weights.items()),
            "params": f"{p.alpha:g},{p.beta:g},{p.gamma:g},{p.delta:g}",
            "function-words": words,
            "beam": scorer.beam,
            **({"tok": "words+char"} if scorer.cut else {}),
        }
        if scorer.table_digest:
            settings["paraphrases"] = scorer.table_digest
        return settings


def meteor(
    candidates: Candidates,
    references: References,
    *,
    language: str | None = None,
    paraphrases: Paraphrases | None = None,
    variant: str = "1.5",
    preset: str | None = None,
    matchers: Collection[str] | None = None,
    function_words: Iterable[str] | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    gamma: float | None = None,
    delta: float | None = None,
    beam: int = 40,
    tokenize: str | None = None,
    compose: bool = True,
) -> Meteor:
    """METEOR, from 0 to 1. The statistics of each item's best reference are added, then scored.

    `variant` is "1.5", "universal" or "2005". With `language` it decides the matchers and the
    parameters, unless you give them. `paraphrases` is {phrase: paraphrases}, a list of pairs, or
    the path of a table in Meteor's format. `preset="jar"` gives the official program's numbers.
    English needs no `language`; nor does a script without spaces, which is cut into characters
    unless `tokenize="words"`.

    >>> meteor("the cats", "the cat")  # (0.25 + 0.6 × 0.75) / (0.25 + 0.75), in one chunk.
    <METEOR 0.7000, 1 item>
    """
    check_choice("variant", variant, ("1.5", "universal", "2005"))
    check_choice("preset", preset, (None, "jar"))
    corpus = as_corpus(candidates, references, compose=compose, allows_blank=True, raw=bool(preset))
    if language is None:
        language = "en" if preset else _language(corpus, matchers)
    check_choice("language", language, jar.LANGUAGES if preset else [*SNOWBALL, "other"])
    check_whole("beam", beam, 1, 10**6)
    parameters = _parameters(language, variant, preset)
    for name, value in {"alpha": alpha, "beta": beta, "gamma": gamma, "delta": delta}.items():
        if value is not None:
            check_number(name, value, 0, 100 if name == "beta" else 1)
            parameters = replace(parameters, **{name: value})  # type: ignore[arg-type]
    parameters = _with_matchers(parameters, matchers, paraphrases is not None)
    listed = _function_words(function_words, language, preset)
    cut = corpus.needs_cutting(tokenize, preset)
    scorer = Scorer(language, variant, preset, parameters, listed, {}, beam, cut)

    check_lengths(corpus, scorer.tokenize, "METEOR")
    blanks = "each word of its candidate counts as wrong"
    warn(doubt_about(corpus), None if preset else doubt_about_blanks(corpus, blanks))
    if paraphrases is not None and "paraphrase" in parameters.weights:
        table, table_digest = as_table(paraphrases, corpus.texts(), scorer.tokenize)
        scorer = replace(scorer, table=table, table_digest=table_digest)
    rows = [found for found, *_ in scorer.best(corpus.items(scorer.tokenize))]
    return Meteor(corpus, np.array(rows), scorer)


def _language(corpus: Corpus, matchers: Collection[str] | None) -> str:
    references = list(chain(*corpus.references))
    needs_english = "stem" in (matchers or ()) or "synonym" in (matchers or ())
    if 2 * sum(map(is_unspaced, references)) > len(references) and not needs_english:
        return "other"
    if is_foreign(references):
        raise ValueError(
            "The references do not look like English, and METEOR depends on the language. Name it "
            f'with language=: {", ".join(SNOWBALL)} or other, as in language="de".'
        )
    return "en"


def _parameters(language: str, variant: str, preset: str | None) -> Parameters:
    """The variant's parameters, with the matchers that the language has resources for."""
    if variant == "universal":
        return UNIVERSAL
    if variant == "2005":
        parameters = OF_2005
    elif language in TUNED or preset:
        parameters = TUNED.get(language, jar.OTHER)
    else:
        weights = {"exact": 1, "stem": UNIVERSAL_STEM_WEIGHT, **UNIVERSAL.weights}
        parameters = replace(UNIVERSAL, weights=weights)
    lacking = {"stem": language not in SNOWBALL, "synonym": language != "en"}
    weights = {name: w for name, w in parameters.weights.items() if not lacking.get(name)}
    return replace(parameters, weights=weights)


def _with_matchers(p: Parameters, chosen: Collection[str] | None, has_table: bool) -> Parameters:
    if has_table and "paraphrase" not in p.weights:
        raise ValueError("This variant and language have no paraphrase matcher to use the table.")
    offered = [name for name in p.weights if name != "paraphrase" or has_table]
    chosen = offered if chosen is None else [chosen] if isinstance(chosen, str) else chosen
    for name in chosen:
        check_choice("With these settings, a matcher", name, offered)
    return replace(p, weights={name: p.weights[name] for name in MATCHERS if name in chosen})


def _function_words(
    given: Iterable[str] | None, language: str, preset: str | None
) -> frozenset[str]:
    if given is None:
        return _meteors_list(jar.FUNCTION_WORDS if preset else language)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"function_words must be a list or a set of words, not {describe(given)}.")
    return frozenset(" ".join(as_texts(list(given), "function_words")).lower().split())


@cache
def _meteors_list(language: str) -> frozenset[str]:
    if language not in TUNED:
        return frozenset()
    text = (RESOURCES / f"{language}.words").read_text(encoding="utf-8")
    return frozenset(text.lower().split())
