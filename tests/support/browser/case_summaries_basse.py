from nlgmetrics_lite.course.datasets import basse

from . import slide_to


def read_another_reply(live, lesson):
    live.get_by_label("criterion").select_option(label="Relevance")
    slide_to(live, "article", 4)
    return basse.judge_rows("es", "gpt-4o", "Relevance")[3]["feedback"][:120]


def read_the_next_summary(live, lesson):
    live.get_by_role("button", name="Next").click()
    return "row 2 of 45"


WIDGETS = [read_another_reply, read_the_next_summary]
