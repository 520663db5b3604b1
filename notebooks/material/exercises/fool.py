"""Lesson 13: the exercises, with their answers."""

from nlgmetrics_lite.course import exercise

exercise(
    "the blind caption",
    0.6,
    mistakes={"That is the precision.": 0.75, "That is the recall.": 0.5},
    hint="Find the longest common subsequence. Then F = 2 × P × R / (P + R).",
)
