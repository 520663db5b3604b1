from playwright.sync_api import expect

from . import slide_to


def mark_and_undo(live, lesson):
    def press(name):
        live.get_by_role("button", name=name, exact=True).click()

    live.get_by_label("severity").select_option(label="Major")
    for word, score in [("seven", "1.250"), ("leave", "2.500")]:
        press(word)
        expect(live).to_contain_text(f"Selected: {word}")
        press("Mark")
        expect(live.locator(".nlg-score")).to_have_text(score)
    press("Undo")
    return "(5 + 0 + 0 + 0) / 4 = 1.250"


def smaller_gap(live, lesson):
    slide_to(live, "gap", 2)
    return "800"  # 8 × (20 / 2)²


def next_segment(live, lesson):
    live.get_by_role("button", name="Next").click()
    return "row 2 of 529"


def the_standard_reference(live, lesson):
    live.get_by_label("system").select_option(label="ref")
    return "3.86"  # 5.515 - 1.651, from the official file.


WIDGETS = [mark_and_undo, smaller_gap, next_segment, the_standard_reference]
