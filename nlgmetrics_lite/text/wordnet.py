"""English synonyms, from the index of WordNet 3.0 that ships with the package.

Words are looked up as Meteor does it: whatever their part of speech, and under their base form too.
"""

import lzma
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

RESOURCES = files(__package__) / "resources"

# Endings to try, in order, and what each becomes.
_ENDINGS = [
    rule.split(">")
    for rule in "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y es>e es> "
    "ed>e ed> ing>e ing> er> est> er>e est>e".split()
]


@cache
def _index() -> tuple[dict[str, str], dict[str, list[str]]]:
    """Each word's synonym sets, a line each, and each irregular form's bases."""
    text = lzma.decompress((RESOURCES / "wordnet.xz").read_bytes()).decode("utf-8")
    sets, forms = text.split("\n\n")
    senses = defaultdict[str, str](str)  # So many lists would keep the garbage collector busy.
    for line in f"{sets}\n".splitlines(keepends=True):
        for word in line.split():
            senses[word] += line
    return dict(senses), {form: bases for form, *bases in map(str.split, forms.split("\n"))}


def base_forms(word: str) -> list[str]:
    """
    >>> base_forms("geese"), base_forms("ferries"), base_forms("glass")
    (['goose'], ['ferry'], [])
    """
    senses, irregular = _index()
    if word in irregular:
        return irregular[word]
    if word.endswith("ss") or len(word) <= 2:
        return []
    tried = (word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))
    return [base for base in tried if base in senses][:1]


@lru_cache(maxsize=2**16)
def synsets(word: str) -> frozenset[str]:
    """The sets of synonyms that a lower-case word is in, each as its words joined by spaces.

    >>> sorted(synsets("sofas"))
    ['couch lounge sofa']
    """
    senses, _ = _index()
    forms = [word := word.replace(" ", "_"), *base_forms(word)]
    return frozenset(synset for form in forms for synset in senses.get(form, "").splitlines())
