"""Input that can be scored, but probably is not what the caller meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import chain

from ..errors import Doubt, ScoreWarning
from ..formulas.ngrams import Tokens
from ..text.tokenizers import has_spaces_between_words, left_unsplit
from .corpus import Corpus, look_like_tokens

SEGMENT_FIRST = "Put spaces between the words, or between the characters, first."
LEFTOVERS = [
    (
        re.compile(r"</?(think|thinking|reasoning)>|\[/?THINK\]"),
        "Remove the model's reasoning, and score only its answer.",
    ),
    (
        re.compile(
            r"</s>|<(s|pad|unk|eos|bos|mask|extra_id_\d{1,3}|(start|end)_of_turn|\|\w{1,30}\|)>"
            r"|\[(PAD|UNK|CLS|SEP|MASK|/?INST)\]"
        ),
        "Remove the model's special tokens, as with decode(..., skip_special_tokens=True).",
    ),
    (
        re.compile(r"(?<=\w)@@(?!\S)|(?<= )@-@|(?<=\w )##(?=[a-z])|▁(?=\w)"),
        "Join the subword pieces into words again first.",
    ),
]


def doubt_about(corpus: Corpus) -> Doubt:
    """A reason to think that these are not the texts the caller meant to score."""
    if look_like_tokens(corpus.candidates):
        return (
            f"Each of the {len(corpus)} candidates is one word, and is scored as a text of its "
            "own. If they are the tokens of one sentence, join them into a string."
        )
    groups = dict.fromkeys(corpus.references)  # Each once, since references often recur.
    for references in groups:
        if not all(map(str.strip, references)):
            problem = "has an empty reference, which nothing can match. Leave it out."
            return ScoreWarning(problem, corpus.references.index(references))
    tokens = {g for g in groups if g and " " not in g[0].strip() and look_like_tokens(g)}
    for i, references in enumerate(corpus.references if tokens else ()):
        if references in tokens and len(corpus.candidates[i].split()) > 2:
            return ScoreWarning(
                "has references of one word each. If they are the tokens of one reference, join "
                "them into a string.",
                i,
            )
    return _doubt_about_leftovers(corpus, groups) or _doubt_about_accents(corpus)


def _doubt_about_leftovers(corpus: Corpus, groups: Iterable[tuple[str, ...]]) -> Doubt:
    """Whether a text still has marks that a model's decoding should have taken out."""
    for text in chain(corpus.candidates, map("\n".join, groups)):
        if "<" in text or "[" in text or "@" in text or "#" in text or "▁" in text:  # For speed.
            for pattern, advice in LEFTOVERS:
                if found := pattern.search(text):
                    each = corpus.items(pattern.search)
                    i = next(i for i, matches in enumerate(each) if any(matches))
                    return ScoreWarning(f"holds “{found[0]}”, which is scored as text. {advice}", i)
    return None


def _doubt_about_accents(corpus: Corpus) -> Doubt:
    """Whether one side writes a letter as one character, and the other as letter and accent."""
    for i in _sample(corpus, 200):
        sides = corpus.candidates[i], " ".join(corpus.references[i])
        for one, other in (sides, sides[::-1]):
            composed = unicodedata.normalize("NFC", one)
            if composed != one and (both := (set(composed) - set(one)) & set(other)):
                return ScoreWarning(
                    f"spells “{min(both)}” in two Unicode forms, which look alike and do "
                    'not match. Pass every text through unicodedata.normalize("NFC", text).',
                    i,
                )
    return None


def _sample(corpus: Corpus, size: int) -> range:
    return range(0, len(corpus), 1 + len(corpus) // size)


def doubt_about_spaces(
    corpus: Corpus, tokenizer: Callable[[str], Tokens], advice: str
) -> str | None:
    """Whether the tokeniser leaves whole phrases as tokens, judged on a sample of the corpus."""
    sample = _sample(corpus, 20)
    sides = {
        "references": [corpus.references[i][0][:2000] for i in sample],
        "candidates": [corpus.candidates[i][:2000] for i in sample],
    }
    for side, texts in sides.items():
        if all(map(str.isascii, texts)) or has_spaces_between_words(texts):
            continue
        if left_unsplit([token for text in texts for token in tokenizer(text)]):
            return (
                f"The {side} are in a script written without spaces, so whole phrases are being "
                f"taken for single words. {advice}"
            )
    return None
