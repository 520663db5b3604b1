"""Lesson 15: its examples and pictures."""

from collections.abc import Iterator, Sequence

from nlgmetrics_lite.course.display.html import BLUE, CLEAR, Html, join, line, tag, tight
from nlgmetrics_lite.formulas.asking_people import chance_agreement, kappa, observed_agreement

MOST_ITEMS, MOST_LABELS = 12, 4  # In the stepper.


def two_raters_labels(first: str, second: str) -> Iterator[tuple[str, Html]]:
    """The agreement that is observed, the agreement by chance for each label, and then κ."""
    a, b = first.split(), second.split()
    labels, n = list(dict.fromkeys(a + b)), len(a)
    if not (n == len(b) <= MOST_ITEMS and 2 <= len(labels) <= MOST_LABELS):
        raise ValueError(
            f"Type the same number of labels for both raters, at most {MOST_ITEMS}, with spaces "
            f"between them. Use 2 to {MOST_LABELS} different labels."
        )
    working: list[str] = []

    def picture(result: str, marked: Sequence[str] = ()) -> Html:
        """Marks the labels named, or else the items on which the raters agree."""
        cells = [
            [
                (tag("u", x[:20]), BLUE) if (x in marked if marked else x == y) else (x[:20], CLEAR)
                for x, y in zip(own, other, strict=True)
            ]
            for own, other in ((a, b), (b, a))
        ]
        working.append(result)
        items = [f"#{i + 1}" for i in range(n)]
        return join(tight(["first", "second"], items, cells), *map(line, working))

    observed, chance = observed_agreement(a, b), chance_agreement(a, b)
    said = "Count the items to which both raters gave the same label."
    yield said, picture(f"observed agreement = {observed * n:.0f}/{n} = {observed:.2f}")
    for label in labels:
        i, j = a.count(label), b.count(label)
        said = f"How often would both say “{label}” by chance? Multiply their two shares."
        yield said, picture(f"both say “{label}”: {i}/{n} × {j}/{n} = {i * j / n**2:.2f}", [label])
    said = "Add these products. Raters who did not read would agree this often."
    yield said, picture(f"chance agreement = {chance:.2f}", labels)
    said = "Divide what the raters gained over chance by the most that they could gain."
    yield said, picture(f"κ = {observed - chance:z.2f} / {1 - chance:.2f} = {kappa(a, b):z.2f}")
