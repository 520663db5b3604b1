"""Lesson 17: its examples and pictures."""

from collections.abc import Iterator

from material.correlation import typed_numbers
from material.shared import FERRY, STORM
from nlgmetrics_lite.course import Example
from nlgmetrics_lite.course.display.drawing import BLUE, FAINT, INK, ORANGE, Drawing
from nlgmetrics_lite.course.display.html import Html, grid, join, verdict
from nlgmetrics_lite.formulas import learned as formulas
from nlgmetrics_lite.formulas.correlation import Numbers

# For each reference, candidates and their ratings from 1 to 5. The ratings are imaginary.
TRAINING = {
    FERRY[0]: {
        "The last ferry leaves the port at nine.": 5,
        "The last ferry leaves.": 2,
        "The last ferry leaves the harbour at nine with free drinks and music for all.": 3,
        "Nine the at harbour leaves ferry last the.": 2,
        "A bus stops here.": 1,
    },
    STORM: {
        "On Monday a storm closed the bridge.": 5,
        "A storm shut the bridge on Monday.": 5,
        "A storm.": 1,
        "Bridge a on closed Monday storm the.": 2,
        "The shop opens on Friday.": 1,
    },
    "My sister planted three trees by the river.": {
        "My sister planted three trees by the river.": 5,
        "My sister put in three trees near the river.": 4,
        "My sister planted three trees by the river and then sold her old house.": 3,
        "My sister planted.": 2,
        "My brother likes the sea.": 1,
    },
}
UNSEEN = {
    "The museum is free for children on Sundays.": {
        "On Sundays the museum is free for children.": 5,
        "The museum is free for kids on Sundays.": 5,
        "The museum is free.": 2,
        "Free the on children museum Sundays is for.": 2,
        "The park is closed.": 1,
    },
    "Please take two tablets after each meal.": {
        "Please take two tablets after every meal.": 5,
        "Take two pills after each meal.": 4,
        "Please take two tablets after each meal and drive home as fast as possible.": 2,
        "Please take two.": 2,
        "Dinner is at seven.": 1,
    },
}
EXAMPLES = {
    "one synonym": Example(
        "The last boat leaves the harbour at nine.", FERRY[:1], "Now change “nine” to “five”."
    ),
    "shuffled": Example(
        "At the nine ferry the leaves last harbour.", FERRY[:1], "No bigram matches."
    ),
    "unrelated": Example("Cats like milk.", FERRY[:1], "Only the intercept is left."),
}


def show_line(weights: Numbers, feature: Numbers, ratings: Numbers) -> Html:
    """Ratings of 1 to 5 against a feature of 0 to 1, with the line and each point's error."""
    drawing, rows = Drawing(), [[1, x] for x in feature]

    def at(x: float, y: float) -> str:
        return f"{70 + 400 * x:.0f} {185 - 32 * y:.0f}"

    drawing.path("M50 5V185H490", FAINT, thickness=1)
    for across, down, label in [(38, 153, "1"), (38, 25, "5"), (70, 198, "0"), (470, 198, "1")]:
        drawing.text(across, down, label, FAINT, 14)
    drawing.text(270, 198, "feature", FAINT, 14)
    drawing.text(25, 89, "rating", FAINT, 13)
    drawing.path(f"M{at(0, weights[0])}L{at(1, sum(weights))}", BLUE, thickness=3)
    for (_, x), rating in zip(rows, ratings, strict=True):
        drawing.path(f"M{at(x, rating)}L{at(x, formulas.predict(weights, [1, x]))}", ORANGE, "4 3")
        drawing.path(f"M{at(x - 0.01, rating)}h8", INK, thickness=8)
    figures = {"intercept": weights[0], "slope": weights[1]}
    for place, (name, value) in enumerate(figures.items()):
        drawing.text(620, 70 + 30 * place, f"{name} = {value:z.2f}")
    picture = drawing.image(740, 208, "Points, a line, and a dashed error from each point to it.")
    return join(picture, verdict("loss", formulas.loss(weights, rows, ratings), digits=2))


def show_sum(weights: Numbers, row: Numbers, *names: str) -> Html:
    """What each feature adds to a prediction."""
    terms = zip(names, row, weights, strict=True)
    body = [[name, f"{x:.2f}", f"{w:z.2f}", f"{w * x:z.2f}"] for name, x, w in terms]
    table = grid(["", "feature", "weight", "product"], body, "lrrr")
    return join(table, verdict("predicted rating", formulas.predict(weights, row), digits=2))


def descent(feature: str, ratings: str, rate: float = 1) -> Iterator[tuple[str, Html]]:
    """Twenty steps of gradient descent for a line."""
    x, y = typed_numbers(feature, 6), typed_numbers(ratings, 6)
    if len(x) != len(y) or min(x) < 0 or max(x) > 1 or min(y) < 1 or max(y) > 5:
        raise ValueError("Type features from 0 to 1, and a rating from 1 to 5 for each.")
    weights, rows = [0.0, 0.0], [[1, value] for value in x]
    yield "Both weights start at 0. The dashed lines are the errors.", show_line(weights, x, y)
    for _ in range(20):
        errors = formulas.errors(weights, rows, y)
        old, weights = weights, formulas.step(weights, rows, y, rate)
        moves = [
            f"{round(new - was, 2):z.12g}".replace("-", "−")
            for new, was in zip(weights, old, strict=True)
        ]
        said = (
            f"The errors were {', '.join(f'{error:z.2f}' for error in errors)}. So the intercept "
            f"moves by {moves[0]}, and the slope by {moves[1]}."
        )
        yield said, show_line(weights, x, y)
