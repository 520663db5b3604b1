"""The F-score, which most of the metrics end with. Lesson 2 derives it, and lesson 4 adds `ratio`."""


def ratio(part: float, whole: float) -> float:
    """part / whole, or 0 if `whole` is 0. So an empty text gets the score 0, and not an error.

    >>> ratio(3, 4), ratio(0, 0)
    (0.75, 0.0)
    """
    if whole == 0:
        return 0.0
    return part / whole


def f_score(p: float, r: float, beta: float = 1) -> float:
    """The harmonic mean of precision and recall, in which recall counts beta² times.

    >>> round(f_score(1.0, 0.5), 3), round(f_score(1.0, 0.5, beta=2), 3)
    (0.667, 0.556)
    """
    if p == 0 or r == 0:
        return 0.0
    return (1 + beta**2) * p * r / (beta**2 * p + r)
