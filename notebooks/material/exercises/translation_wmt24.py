"""The WMT24 case study: the exercises. The printed solutions get these answers from the data."""

from nlgmetrics_lite.course import exercise

exercise(
    "best for news",
    "Gemini-1.5-Pro",
    mistakes={
        "GPT-4 is first over all four domains. Keep only the segments of news.": "GPT-4",
        "ONLINE-B has the highest BLEU. Use people's ratings.": "ONLINE-B",
    },
    hint='For each system, take the mean of the ratings whose domain is "news". '
    "Give the whole name of the system with the highest mean, in quotation marks.",
)

exercise(
    "chrF on one segment",
    270 / 590,
    mistakes={
        "Divide by the number of segments whose two ratings differ, not by 634.": 270 / 634,
        "A tie in chrF counts as a failure.": (270 + 38) / 590,
        "That is the share where chrF prefers the other translation.": 282 / 590,
        "That is the number of segments. Give it as a share.": 270,
    },
    hint="For each segment, take GPT-4's lead in rating and its lead in chrF. Skip the segment if "
    "the first is 0. Count how often both leads are above 0, or both are below 0.",
)
