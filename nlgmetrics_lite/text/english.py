"""Whether texts are plainly not in English, for the metrics that know only English."""

from collections.abc import Sequence

import regex

from .wordnet import synsets

# Common words that belong to English alone; and some that belong to other languages alone.
ENGLISH = set(
    "the and that with it this from have has are were been his but not they she you which who "
    "their there would what when about".split()
)
FOREIGN = set(
    "der die das und ist nicht ein eine einen mit auf sich zu von im dem ich wir sie el los las que y "
    "en un una es por para se del le les et est une des du dans je nous il di che non sono gli um "
    "uma os em het een niet ik zijn och att ett jag og er ikke jeg ja ei az egy eta ez dira dago "
    "zen bir ve bu nie jest na dan yang ang".split()
)
_WORD = regex.compile(r"(?<!\S)\p{L}[\p{L}\p{M}]*(?=[.,;:!?]?(?!\S))")  # Not code, nor an address.
_NAME, _LATIN = regex.compile(r"(?=\p{Latin})\p{Lu}"), regex.compile(r"\p{Latin}")


def is_foreign(texts: Sequence[str]) -> bool:
    """Judged on a sample. Names, borrowed words and technical terms are not enough.

    >>> is_foreign(["Der Hund bellt."]), is_foreign(["Ludwig van Beethoven ate crème brûlée."])
    (True, False)
    """
    sample = [text[:500] for text in texts[:: 1 + len(texts) // 200] if " " in text.strip()]
    found = _WORD.findall("\n".join(sample))
    words = [w.lower() for w in found if not _NAME.match(w) or w.lower() in ENGLISH | FOREIGN]
    if 20 * sum(word in ENGLISH for word in words) >= len(words):
        return False
    odd = [w for w in words if w in FOREIGN or not w.isascii() or (len(w) > 3 and not synsets(w))]
    if any(word in FOREIGN or not _LATIN.match(word) for word in odd):
        return len(set(odd)) >= 2 and len(odd) > 0.4 * len(words)
    accents = not all(map(str.isascii, odd))
    return len(set(odd)) >= 3 and len(odd) > (0.4 if accents else 0.7) * len(words)
