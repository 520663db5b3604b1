"""The Flickr8k case study: the exercises. The printed solutions get these answers from the data."""

from nlgmetrics_lite.course import exercise

exercise(
    "experts agree",
    0.573,
    mistakes={
        "That compares only the first two ratings. All three must be equal.": 0.813,
        "That is the share where at least two ratings are equal. All three must be.": 0.978,
        "That is the share where the experts disagree.": 0.427,
    },
    hint="Count the captions whose lowest and highest rating are equal. "
    "Then divide by the number of captions.",
)

exercise(
    "CIDEr with one reference",
    0.292,
    mistakes={
        "That is the value with all five references. Keep only the first of each group.": 0.439
    },
    hint="Make a list with the first reference of each candidate, and tokenise it. "
    "Score with nlg.cider, and give the result's .per_item to tau.",
)
