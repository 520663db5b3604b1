"""`cider` and `document_frequencies`: the checks and the results, around formulas/cider.py.

CIDEr-D is equal to pycocoevalcap's `Cider`, after its `PTBTokenizer`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..checks import as_list, check_choice
from ..errors import warn
from ..formulas.ngrams import Tokens
from ..text.coco import coco_tokens
from ..text.stems import stemmer
from ..text.tokenizers import space_out
from .corpus import Candidates, References, as_corpus
from .doubts import doubt_about
from .fast.cider import FrequencyTable, scores_by_order
from .fast.ngrams import batches, numbered, numbering
from .result import Mean

TOKENIZERS: dict[str, Callable[[str], Tokens]] = {
    "coco": coco_tokens,
    "coco+char": lambda text: coco_tokens(space_out(text)),
    "none": str.split,
}


@dataclass(frozen=True, repr=False)
class DocumentFrequencies:
    """In how many images' references each n-gram occurs."""

    references: tuple[tuple[str, ...], ...]
    variant: str
    tokenize: str

    def tokens(self, text: str) -> Tokens:
        words = TOKENIZERS[self.tokenize](text)
        return list(map(stemmer("en"), words)) if self.variant == "paper" else words

    @cached_property
    def table(self) -> FrequencyTable:
        """The frequencies as scoring needs them."""
        return FrequencyTable(self.references, self.tokens)

    @property
    def images(self) -> int:
        return len(self.references)

    def __repr__(self) -> str:
        grams = sum(map(len, self.table.keys))
        return f"<document frequencies of {grams} n-grams in {self.images} images>"


def document_frequencies(
    references: References, *, variant: str = "D", tokenize: str | None = None, compose: bool = True
) -> DocumentFrequencies:
    """Fit CIDEr's weights once, to pass as `frequencies`. references[i] are image i's captions."""
    check_choice("variant", variant, ("D", "paper"))
    if isinstance(references, str) or not (groups := as_list(references, "references")):
        raise ValueError("references must be a list with an entry for each image.")
    corpus = as_corpus([""] * len(groups), groups, compose=compose)
    if tokenize is None:
        tokenize = "coco+char" if corpus.unspaced else "coco"
    check_choice("tokenize", tokenize, TOKENIZERS)
    return DocumentFrequencies(corpus.references, variant, tokenize)


@dataclass(frozen=True, repr=False, eq=False)
class Cider(Mean):
    frequencies: DocumentFrequencies

    @property
    def name(self) -> str:
        return "CIDEr-D" if self.frequencies.variant == "D" else "CIDEr"

    def settings(self) -> dict[str, object]:
        return {"tok": self.frequencies.tokenize, "df-images": self.frequencies.images}


def cider(
    candidates: Candidates,
    references: References,
    *,
    variant: str = "D",
    tokenize: str | None = None,
    frequencies: DocumentFrequencies | None = None,
    compose: bool = True,
) -> Cider:
    """CIDEr-D, from 0 to 10; or with variant="paper" plain CIDEr, on English stems, from 0 to 1.

    Each item is one image. N-grams are weighted by their rarity among these references, unless you
    pass `frequencies` from `document_frequencies`, as you must to score a single caption.
    A script without spaces is cut into characters, unless `tokenize` is "coco" or "none".
    """
    corpus = as_corpus(candidates, references, compose=compose)
    if frequencies is None:
        frequencies = document_frequencies(
            corpus.references, variant=variant, tokenize=tokenize, compose=False
        )
    elif not isinstance(frequencies, DocumentFrequencies):
        raise TypeError("frequencies must be what document_frequencies(references) returns.")
    elif variant != frequencies.variant or tokenize not in (None, frequencies.tokenize):
        raise ValueError(
            f"The frequencies were fitted with variant={frequencies.variant!r} and "
            f"tokenize={frequencies.tokenize!r}. Score with the same settings."
        )
    if tokenize is None and frequencies.tokenize == "coco" and corpus.unspaced:
        frequencies = replace(frequencies, tokenize="coco+char")
    table = frequencies.table
    if all((df == frequencies.images).all() for df in table.df):
        raise ValueError(
            "There is only one image, or all have the same references, so every n-gram's weight is "
            "zero and CIDEr has no value. Score many images together, or take the weights from "
            "many: frequencies=nlg.document_frequencies(references_of_many_images)."
        )
    warn(doubt_about(corpus))
    items = corpus.items(numbered(frequencies.tokens, numbering(table.words)))
    by_order = np.vstack(
        [scores_by_order(batch, table, variant == "D") for batch in batches(items)]
    )
    return Cider(corpus, Mean.rows(np.column_stack([by_order, by_order.mean(axis=1)])), frequencies)
