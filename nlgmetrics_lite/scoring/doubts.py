"""Input that can be scored, but probably is not what the caller meant."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from ..errors import Doubt, about_items
from ..formulas.ngrams import Tokens
from ..text.tokenizers import has_spaces_between_words, left_unsplit
from .corpus import Corpus, single_words

SEGMENT_FIRST = "Put spaces between the words, or between the characters, first."
LONGEST_SENTENCE = 100  # In tokens.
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
# Tokens that a sentence is likely to have, and that are seldom an answer by themselves.
GLUE = {
    *". , ! ? 。 the The a an of to and is are was in on at it that el la le der die das".split()
}


def doubt_about(corpus: Corpus) -> list[Doubt]:
    """Each reason to think that these are not the texts the caller meant to score."""
    groups = set(corpus.references)  # Each once, since references often recur.
    return [*_doubts_about_tokens(corpus, groups), *_doubts_about_leftovers(corpus, groups)]


def _look_like_tokens(texts: tuple[str, ...]) -> bool:
    """Whether these are the words of a sentence, and not short answers or option letters."""
    if GLUE.isdisjoint(texts) or not single_words(texts):
        return False
    return any(len(text) > 1 and text not in GLUE for text in texts)


def _doubts_about_tokens(corpus: Corpus, groups: set[tuple[str, ...]]) -> Iterator[Doubt]:
    if len(corpus) <= LONGEST_SENTENCE and _look_like_tokens(corpus.candidates):
        yield (
            f"Each of the {len(corpus)} candidates is one word, and is scored as a text of its "
            "own. If they are the tokens of one sentence, join them into a string."
        )
    elif tokens := {g for g in groups if g and " " not in g[0] and _look_like_tokens(g)}:
        yield about_items(
            "has references of one word each. If they are the tokens of one reference, join them "
            "into a string.",
            [i for i, references in enumerate(corpus.references) if references in tokens],
        )


def _doubts_about_leftovers(corpus: Corpus, groups: set[tuple[str, ...]]) -> Iterator[Doubt]:
    """Marks that a model's decoding should have taken out."""
    texts = chain(corpus.candidates, map("\n".join, groups))
    marked = [t for t in texts if "<" in t or "[" in t or "@" in t or "#" in t or "▁" in t]
    for pattern, advice in LEFTOVERS:
        if any(map(pattern.search, marked)):
            each = (pattern.search("\n".join(item)) for item in corpus.items(str))
            found = {i: match[0] for i, match in enumerate(each) if match}
            problem = f"holds “{found[min(found)]}”, which is scored as text. {advice}"
            yield about_items(problem, list(found))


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
