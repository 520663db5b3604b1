"""ROUGE-we (Ng and Abrecht, 2015) in the form that the BASSE study used, as derived in lesson 08."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..checks import check_number, check_whole
from ..errors import warn
from ..formulas.f_score import f_score
from ..formulas.ngrams import ngrams
from ..formulas.rouge_we import WordVectors
from ..models.vectors import Vectors, vectors_for
from ..text.tokenizers import space_out, treebank_words
from .corpus import Candidates, References, as_corpus, check_lengths
from .doubts import doubt_about
from .fast.vectors import soft_matches
from .result import MeanF


@dataclass(frozen=True, repr=False, eq=False)
class RougeWe(MeanF):
    vectors: WordVectors
    n: int
    threshold: float
    cut: bool  # Whether each character of a script without spaces is a word.

    @property
    def name(self) -> str:
        return f"ROUGE-we-{self.n}"

    def settings(self) -> dict[str, object]:
        return {
            "threshold": self.threshold,
            "dimensions": len(next(iter(self.vectors.values()), ())),
            **({"tok": "words+char"} if self.cut else {}),
        }


def rouge_we(
    candidates: Candidates,
    references: References,
    *,
    vectors: Vectors,
    n: int = 3,
    threshold: float = 0.8,
    tokenize: str | None = None,
    compose: bool = True,
) -> RougeWe:
    """ROUGE-N's F1, references pooled, in which n-grams match if their vectors are close.

    `vectors` maps lower-case words to vectors, or is the path of a fastText .vec or .vec.gz file.
    A script without spaces is cut into characters, unless `tokenize="words"`.
    """
    check_whole("n", n, 1)
    check_number("threshold", threshold, 0.01, 1)
    corpus = as_corpus(candidates, references, compose=compose)
    cut = corpus.needs_cutting(tokenize)
    tokens = lru_cache(maxsize=2**14)(lambda text: treebank_words(space_out(text) if cut else text))
    check_lengths(corpus, tokens, "ROUGE-we")
    known = vectors_for({word for text in corpus.texts() for word in tokens(text)}, vectors)
    unknown = (
        "No word of these texts has a vector, so only equal n-grams match. Is the language right?"
    )
    warn(doubt_about(corpus), None if known else unknown)
    rows = []
    for ours, *group in corpus.items(lambda text: ngrams(tokens(text), n)):
        hits = sum(len(soft_matches(ours, theirs, known, threshold)) for theirs in group)
        precision = hits / max(1, len(ours) * len(group))
        recall = hits / max(1, sum(map(len, group)))
        rows.append((precision, recall, f_score(precision, recall)))
    return RougeWe(corpus, MeanF.rows(np.array(rows)), known, n, threshold, cut)
