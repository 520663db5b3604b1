"""The input convention that every metric shares: candidates, references and sources."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import chain, filterfalse
from typing import Any, TypeVar

import numpy as np

from ..checks import as_list, check_choice, describe
from ..errors import ItemError
from ..text.tokenizers import Composed, in_words, is_unspaced

Candidates = str | Iterable[str]
References = str | Iterable[str | Iterable[str]]
Sources = str | Iterable[str | Iterable[str]] | None  # An item's may be a list of passages.
Kinds = tuple[type, ...]  # What may stand for a text.
T = TypeVar("T")
MOST_TOKENS = 3000  # In one text, for a metric whose time grows with the square of its length.
MOST_REFERENCES = 1000  # For one item.
MOST_CHARACTERS = 10_000_000  # In one item's texts together.
MANY_REFERENCES = 25  # Past this, the limit on characters falls in proportion.
RECENT_TEXTS = 8192  # Whose tokens are kept during a call, since references often recur.


@dataclass(frozen=True)
class Corpus:
    """Candidates, each with its references, and perhaps with the source that it was written from."""

    candidates: tuple[str, ...]
    references: tuple[tuple[str, ...], ...]  # Empty for a metric that uses none.
    sources: tuple[str, ...] | None = None
    composed: bool = False  # Whether composing the accents changed any text.

    def __len__(self) -> int:
        return len(self.candidates)

    def item(self, index: int) -> "Corpus":
        source = None if self.sources is None else (self.sources[index],)
        return Corpus((self.candidates[index],), (self.references[index],), source, self.composed)

    def texts(self) -> Iterator[str]:
        return chain(self.candidates, chain.from_iterable(self.references))

    @cached_property
    def lengths(self) -> np.ndarray:
        """Of the candidates and then of the references, in characters."""
        return np.fromiter(map(len, self.texts()), int)

    @cached_property
    def unspaced(self) -> list[str]:
        """The references in a script without spaces, unless both sides are already cut into words.

        What language a system wrote in has no effect, so systems' scores stay comparable.
        """
        texts = tuple(chain.from_iterable(self.references)) or self.candidates
        found = list(filter(is_unspaced, filterfalse(str.isascii, texts)))
        if (
            found
            and in_words(found)
            and in_words(list(filter(is_unspaced, self.candidates)) or found)
        ):
            return []
        return found

    def needs_cutting(self, tokenize: str | None, preset: str | None = None) -> bool:
        """Whether to cut such scripts into characters, given a metric's settings. No preset does."""
        check_choice("tokenize", tokenize, (None, "words", "words+char"))
        return not preset and (tokenize == "words+char" if tokenize else bool(self.unspaced))

    def items(self, prepare: Callable[[str], T]) -> Iterator[list[T]]:
        """For each item, [candidate, reference, ...] with `prepare` applied to each text."""
        once = lru_cache(maxsize=RECENT_TEXTS)(prepare)
        for candidate, references in zip(self.candidates, self.references, strict=True):
            yield [once(candidate), *map(once, references)]


def as_corpus(
    candidates: Any,
    references: Any,
    *,
    sources: Sources = None,
    needs_references: bool = True,
    compose: bool = True,
    allows_blank: bool = False,
    raw: bool = False,
) -> Corpus:
    """Pair each candidate with its references and its source, or say why that cannot be done.

    Accents are composed and blank references dropped, unless the texts are to stay `raw`, as in an
    official tool. An item with no reference gets "" if the metric `allows_blank`, or is refused.

    >>> as_corpus("a cat", ["the cat", " "])
    Corpus(candidates=('a cat',), references=(('the cat',),), sources=None, composed=False)
    """
    if references is not None:
        texts, groups = paired(candidates, references)
        if not raw and not all(map(str.strip, chain(*groups))):
            groups = without_blanks(groups, allows_blank or not needs_references)
    elif needs_references:
        raise TypeError("This metric compares each candidate with references, and none were given.")
    else:
        texts = (candidates,) if isinstance(candidates, str) else as_texts(candidates, "candidates")
        if not texts:
            raise ValueError("There are no candidates to score.")
        groups = ((),) * len(texts)
    corpus = Corpus(texts, groups)
    _check_sizes(corpus)
    if sources is not None:
        each = [sources] if isinstance(candidates, str) or isinstance(sources, str) else sources
        joined = map(_joined, as_list(each, "sources"))
        corpus = replace(corpus, sources=one_for_each(joined, "sources", len(corpus)))
    return _composed(corpus) if compose and not raw else corpus


def _joined(source: Any) -> Any:
    if isinstance(source, str) or not isinstance(source, Iterable):
        return source
    return "\n\n".join(as_texts(source, "A source's passages"))


def _composed(corpus: Corpus) -> Corpus:
    """A letter with an accent can be stored as one character or as two. Make it one (NFC)."""

    def each(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(partial(unicodedata.normalize, "NFC"), texts))

    given = tuple(filterfalse(str.isascii, chain(corpus.texts(), corpus.sources or ())))
    if each(given) == given:
        return replace(corpus, composed=True) if Composed in map(type, given) else corpus
    sources = corpus.sources and each(corpus.sources)
    return Corpus(each(corpus.candidates), tuple(map(each, corpus.references)), sources, True)


def _check_sizes(corpus: Corpus) -> None:
    """An item is held in memory whole, with a table of its n-grams by its references."""
    few = max(map(len, corpus.references)) < MANY_REFERENCES
    if few and MANY_REFERENCES * corpus.lengths.max() <= MOST_CHARACTERS:
        return  # The usual case.
    for i, references in enumerate(corpus.references):
        if len(references) > MOST_REFERENCES:
            raise ItemError(
                f"has {len(references):,} references, and the limit is {MOST_REFERENCES:,}. Give "
                "each candidate its own references, not those of the whole test set.",
                i,
            )
        limit = MOST_CHARACTERS * MANY_REFERENCES // max(MANY_REFERENCES, len(references))
        if len(corpus.candidates[i]) + sum(map(len, references)) > limit:
            raise ItemError(
                f"has more than {limit:,} characters, which is the limit with {len(references)} "
                "reference(s). Split it into shorter items.",
                i,
            )


def one_for_each(given: str | Iterable[str], name: str, size: int) -> tuple[str, ...]:
    texts = (given,) if isinstance(given, str) else tuple(as_list(given, name))
    if len(texts) != size or not all(isinstance(text, str) for text in texts):
        raise ValueError(f"{name} must hold a string for each of the {size} candidate(s).")
    return texts


def paired(
    candidates: Any, references: Any, kinds: Kinds = (str,)
) -> tuple[tuple[Any, ...], tuple[tuple[Any, ...], ...]]:
    """The candidates, and the references of each. A metric may take more `kinds` than strings."""
    if isinstance(candidates, kinds):
        return (candidates,), (_references(references, "references", kinds),)
    texts = as_texts(candidates, "candidates", kinds)
    if isinstance(references, kinds):
        raise TypeError(
            "The candidates are a list but the references are one string. The order is "
            "(candidates, references), the reverse of NLTK's; a list of candidates needs a list "
            "with a reference, or a list of references, for each."
        )
    groups = as_list(references, "references")
    if not texts:
        raise ValueError("There are no candidates to score.")
    if len(groups) != len(texts):
        hint = "references[i] must be the reference, or the list of references, for candidates[i]."
        if _all_text(texts) and single_words(texts):
            hint += " If the candidates are the tokens of one sentence, join them into a string."
        elif groups and all(isinstance(g, list | tuple) and len(g) == len(texts) for g in groups):
            hint += " If each list is a whole reference set, as in sacrebleu, pass zip(*lists)."
        raise ValueError(
            f"There are {len(texts)} candidate(s) but references for {len(groups)}: {hint}"
        )
    if set(map(type, groups)) <= {list, tuple} and all(groups) and _all_text(chain(*groups)):
        return texts, tuple(map(tuple, groups))
    return texts, tuple(_references(g, f"references[{i}]", kinds) for i, g in enumerate(groups))


def _all_text(values: Iterable[Any]) -> bool:
    return set(map(type, values)) == {str}


def _references(group: Any, name: str, kinds: Kinds) -> tuple[Any, ...]:
    return (group,) if isinstance(group, kinds) else as_texts(group, name, kinds) or ("",)


def without_blanks(
    groups: Iterable[tuple[Any, ...]], allows_blank: bool = False
) -> tuple[tuple[Any, ...], ...]:
    kept = [tuple(reference for reference in group if str(reference).strip()) for group in groups]
    if () in kept and not allows_blank:
        raise ItemError(
            "has no reference, and this metric has no meaning without one. Leave the item out. If "
            "the right output is nothing, use exact match, token F1 or WER.",
            kept.index(()),
        )
    return tuple(group or ("",) for group in kept)


def as_texts(values: Any, name: str, kinds: Kinds = (str,)) -> tuple[Any, ...]:
    texts = tuple(as_list(values, name))
    for i, text in enumerate(texts):
        if not isinstance(text, kinds):
            raise TypeError(f"{name}[{i}] must be a string, not {describe(text)}.")
    return texts


def single_words(texts: tuple[str, ...]) -> bool:
    return len(texts) > 2 and all(len(text) < 30 and len(text.split()) == 1 for text in texts)


def check_lengths(
    corpus: Corpus, tokenizer: Callable[[str], Sized], metric: str, limit: int = MOST_TOKENS
) -> None:
    """Refuse a text past the limit before any work is done. Short texts need no tokenising."""

    def too_long(text: str) -> bool:
        start = text[: 30 * limit]  # Of a whole book, this much usually settles it.
        return (start != text and len(tokenizer(start)) > 2 * limit) or len(tokenizer(text)) > limit

    if corpus.lengths.max() <= limit:
        return
    for i, texts in enumerate(corpus.items(str)):
        if any(len(text) > limit and too_long(text) for text in texts):
            raise ItemError(
                f"has a text of more than {limit:,} tokens, which is the limit for "
                f"{metric}. Split it into shorter items.",
                i,
            )
