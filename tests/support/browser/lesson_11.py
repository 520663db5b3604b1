from statistics import mean

from . import slide_to


def shrink_the_test_set(live, lesson):
    slide_to(live, "size", 50)
    gap = mean(lesson("better[:50]")) - mean(lesson("base[:50]"))
    return f"other − base{gap:.3f}"


WIDGETS = [shrink_the_test_set]
