"""Whether texts are plainly not in English, for the metrics that must know their language."""

from collections.abc import Sequence

import regex

from .wordnet import synsets

# Common words of English, and common words of other languages.
ENGLISH = set(
    "the and to of for that with it this from have has are were been his but not they she you "
    "which who their there would what when about should could into something anything".split()
)
FOREIGN = set(
    "der die das den aus bei vor zum wie und ist sind nicht ein eine einen mit auf sich zu von im "
    "dem ich wir sie el los las que en un una es por para se del de le les et est une des du dans "
    "je nous il di che non sono gli uma os em het een niet ik op zijn och att ett jag og er ikke "
    "jeg ja ei az egy eta ez dira dago bir ve bu nie jest na dan yang ang".split()
)
_WORD = regex.compile(r"(?<!\S)\p{L}[\p{L}\p{M}]+(?=[.,;:!?]?(?!\S))")  # Not code, nor an address.
_LATIN = regex.compile(r"\p{Latin}")


def is_foreign(texts: Sequence[str]) -> bool:
    """Judged on a sample. Names, borrowed words and a few technical terms are not enough.

    >>> is_foreign(["Der Hund bellt."]), is_foreign(["Ludwig van Beethoven ate crème brûlée."])
    (True, False)
    """
    sample = [text[:500] for text in texts[:: 1 + len(texts) // 200] if " " in text.strip()]
    words = [word.lower() for word in _WORD.findall("\n".join(sample)) if not _is_name(word)]
    if 20 * sum(word in ENGLISH for word in words) >= len(words):
        return False
    common = FOREIGN.intersection(words)
    unknown = {
        w for w in set(words) - FOREIGN if not w.isascii() or (len(w) > 3 and not synsets(w))
    }
    odd = sum(word in common or word in unknown for word in words)
    known = sum(len(word) > 2 and word not in common and word not in unknown for word in words)
    if common or not all(map(_LATIN.match, unknown)):
        return len(common) + 2 * len(unknown) >= 3 and odd > known
    if all(map(str.isascii, unknown)):  # They may be English words that WordNet lacks.
        return len(unknown) >= 5 and odd > 2 * known
    return len(unknown) >= 3 and odd > known


def _is_name(word: str) -> bool:
    common = word.istitle() and (word.lower() in ENGLISH or word.lower() in FOREIGN)
    return word[0].isupper() and bool(_LATIN.match(word)) and not common
