"""Input that can be scored, but probably is not what the caller meant."""

import re

from ..errors import Doubt, about_items
from .corpus import Corpus, single_words, without_blanks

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
        re.compile(r"@@(?<=\w@@)(?!\S)|@-@(?<= @-@)|##(?<=\w ##)(?=[a-z])|▁(?=\w)"),
        "Join the subword pieces into words again first.",
    ),
]
# Tokens that a sentence is likely to have, and that are seldom an answer by themselves.
GLUE = {
    *". , ! ? 。 the The a an of to and is are was in on at it that el la le der die das".split()
}


def doubt_about(corpus: Corpus) -> list[Doubt]:
    """Each reason to think that these are not the texts the caller meant to score."""
    return [_doubt_about_tokens(corpus), *doubt_about_leftovers(corpus)]


def _look_like_tokens(texts: tuple[str, ...]) -> bool:
    """Whether these are the words of a sentence, and not short answers or option letters."""
    if GLUE.isdisjoint(texts) or not single_words(texts):
        return False
    return any(len(text) > 1 and text not in GLUE for text in texts)


def _doubt_about_tokens(corpus: Corpus) -> Doubt:
    if len(corpus) <= LONGEST_SENTENCE and _look_like_tokens(corpus.candidates):
        return (
            f"Each of the {len(corpus)} candidates is one word, and is scored as a text of its "
            "own. If they are the tokens of one sentence, join them into a string."
        )
    groups = corpus.references
    return about_items(
        "has references of one word each. If they are the tokens of one reference, join them into "
        "a string.",
        [
            i
            for i, g in enumerate(groups)
            if len(g) > 2 and " " not in g[0] and _look_like_tokens(g)
        ],
    )


def doubt_about_leftovers(corpus: Corpus) -> list[Doubt]:
    """Marks that a model's decoding should have taken out."""
    texts = set(corpus.texts())
    marked = [t for t in texts if "<" in t or "[" in t or "@" in t or "#" in t or "▁" in t]
    doubts: list[Doubt] = []
    for pattern, advice in LEFTOVERS:
        if any(map(pattern.search, marked)):
            each = (pattern.search("\n".join(item)) for item in corpus.items(str))
            found = {i: match[0] for i, match in enumerate(each) if match}
            problem = f"holds “{found[min(found)]}”, which is scored as text. {advice}"
            doubts.append(about_items(problem, list(found)))
    return doubts


def doubt_about_blanks(corpus: Corpus, consequence: str) -> Doubt:
    """Items with no reference are counted. A corpus with none at all is refused."""
    blank = [i for i, references in enumerate(corpus.references) if references == ("",)]
    if len(blank) == len(corpus):
        without_blanks(corpus.references)
    return about_items(f"has no reference, so {consequence}.", blank)
