"""Caption tokens as the COCO evaluation makes them: Penn Treebank's, lower-cased, less punctuation.

The original is a Java program. This gives its tokens for captions, though not for all prose.
"""

import regex

from ..formulas.ngrams import Tokens

_PIECE = r"[\p{L}\p{N}\p{M}]+"
_TOKEN = regex.compile(
    r"""(?: \p{L}\. ){2,}                                  # u.s.
      | (?: mrs? | ms | dr | st | jr | mt | vs | etc ) \.
      | \d* (?: [.,:] \d+ )+ (?<= \d [.,:] \d+ ) (?: - PIECE )*   # 3.5 and 1,000
      | n't \b | ' (?: s | re | ve | ll | d | m | em | n'? ) (?! \w )
      | (?: [odl]' )? PIECE (?: [-/_] PIECE )*              # o'clock, t-shirt, a/b
      | [!?]{2,} | [][(){}$%&\#@*+=/<>]""".replace("PIECE", _PIECE),
    regex.VERBOSE,
)
_JOINED = regex.compile(r"(?<=\w)(?=n't\b)|(?<=\bcan)(?=not\b)|(?<=\b(?:gon|wan))(?=na\b)")
_BRACKETS = dict(zip("()[]{}", "-lrb- -rrb- -lsb- -rsb- -lcb- -rcb-".split(), strict=True))


def coco_tokens(caption: str) -> Tokens:
    """
    >>> coco_tokens("The dog's T-shirt isn't red (yet).")
    ['the', 'dog', "'s", 't-shirt', 'is', "n't", 'red', '-lrb-', 'yet', '-rrb-']
    """
    text = _JOINED.sub(" ", caption.lower().replace("’", "'"))
    return [_BRACKETS.get(token, token) for token in _TOKEN.findall(text)]
