"""METEOR's alignment (Denkowski and Lavie, 2014): which words go with which, as in lesson 3.

The score that is made from it is in meteor.py.

Left out: the fourth matcher, which is for phrases, and languages other than English. Also, of two
alignments with the same cost, `nlg.meteor` prefers the one with the stricter matchers.
"""

from collections.abc import Callable

from nlgmetrics_lite.formulas.ngrams import Tokens

Match = tuple[int, int, str]  # The candidate's place, the reference's, and the matcher's name.
Alignment = list[Match]  # In the reference's order.
Matcher = Callable[[str, str], str | None]  # A function from two words to a matcher's name.


def make_matcher(stem: Callable[[str], str], synsets: Callable[[str], frozenset[str]]) -> Matcher:
    """The lesson's function `matcher`, made from a stemmer and a dictionary of synonyms.

    >>> from nlgmetrics_lite.course import stemmer, synsets
    >>> matcher = make_matcher(stemmer("en"), synsets)
    >>> matcher("sofas", "sofa"), matcher("kids", "children"), matcher("burned", "bought")
    ('stem', 'synonym', None)
    """

    def matcher(a: str, b: str) -> str | None:
        if a == b:
            return "exact"
        if stem(a) == stem(b):
            return "stem"
        if len(synsets(a) & synsets(b)) > 0:
            return "synonym"
        return None

    return matcher


def possible_matches(candidate: Tokens, reference: Tokens, matcher: Matcher) -> list[Match]:
    """Try every word of one text against every word of the other."""
    matches = []
    for r in range(len(reference)):
        for c in range(len(candidate)):
            name = matcher(candidate[c], reference[r])
            if name is not None:
                matches.append((c, r, name))
    return matches


def chunks(alignment: Alignment) -> int:
    """A match starts a new chunk, unless it comes directly after the previous one in both texts."""
    count = 0
    previous = None
    for c, r, _ in alignment:
        if previous != (c - 1, r - 1):
            count += 1
        previous = (c, r)
    return count


def cost(alignment: Alignment) -> tuple[int, int, int]:
    """Lower is better: the most matches, then the fewest chunks, then the smallest distance.

    >>> cost([(1, 0, "exact"), (2, 1, "exact"), (0, 2, "exact")])
    (-3, 2, 4)
    """
    distance = 0
    for c, r, _ in alignment:
        distance += abs(c - r)
    return -len(alignment), chunks(alignment), distance


def fits(match: Match, path: Alignment) -> bool:
    """Whether the path has not yet used the match's word of the candidate."""
    used = [c for c, r, name in path]
    return match[0] not in used


def advance(paths: list[Alignment], options: list[Match], place: int, beam: int) -> list[Alignment]:
    """Go one word further. Each path stays as it is, or takes a match for the word at `place`.

    >>> advance([[]], [(0, 0, "exact"), (3, 0, "exact")], place=0, beam=2)  # [] is dropped.
    [[(0, 0, 'exact')], [(3, 0, 'exact')]]
    """
    longer = []
    for match in options:
        for path in paths:
            if match[1] == place and fits(match, path):
                longer.append(path + [match])
    return sorted(paths + longer, key=cost)[:beam]  # Old and new paths; keep the best.


def search(candidate: Tokens, reference: Tokens, matcher: Matcher, beam: int) -> list[Alignment]:
    """Beam search: the paths that are left after the reference's last word. The best is first."""
    options = possible_matches(candidate, reference, matcher)
    paths: list[Alignment] = [[]]
    for place in range(len(reference)):
        paths = advance(paths, options, place, beam)
    return paths


def align(candidate: Tokens, reference: Tokens, matcher: Matcher) -> Alignment:
    """The best alignment that METEOR's beam of 40 finds."""
    return search(candidate, reference, matcher, beam=40)[0]
