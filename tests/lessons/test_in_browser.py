"""Each notebook in real JupyterLab: just opened, after Run All, and as slides at 1280×720.

What is particular to one notebook is in its file in browser/.
"""

import re
import shutil
from contextlib import contextmanager
from functools import partial

import lab as driver
import pytest
from browser import CANDIDATE, REFERENCE, particulars
from playwright.sync_api import expect

from notebooks import FOLDER, comparable, each_presented, is_live

NO_BROWSER = pytest.mark.skip(reason="Chromium is not on the PATH, nor named by CHROMIUM.")
pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.compares_outputs if driver.chromium() else NO_BROWSER,
]

ERRORS = ".jupyter-widgets-error-widget, [data-mime-type='application/vnd.jupyter.stderr']"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    shutil.copytree(FOLDER, scratch / "notebooks")
    with driver.start(scratch / "notebooks", scratch) as started:
        yield started


@each_presented
def test_a_notebook_opens_runs_responds_and_presents(lab, name, running):
    with lab.open(name) as page:
        expect(page.locator(".jp-OutputArea-output").first).to_be_attached()
        expect(page.locator(ERRORS)).to_have_count(0)
        expect(page.locator(".jp-OutputArea-output", has_text="model not found")).to_have_count(0)

        driver.command(page, "notebook:run-all-cells")
        expect(page.locator(ERRORS)).to_have_count(0)
        cells = driver.cells(page)
        for place, stored in enumerate(running.cells):
            assert comparable(cells[place]) == comparable(stored), f"Cell {place}: {stored.source}"

        slides = list(driver.slides(page))
        driver.command(page, "deck:stop")
        assert len({slide["first"] for slide in slides}) > 0.8 * len(slides)
        assert not list(filter(driver.overflows, slides))

        if particulars(name) or not name.startswith("case_studies"):
            work_the_widgets(page, cells, particulars(name))


def work_the_widgets(page, cells, file):
    lesson = partial(driver.evaluate, page)
    places = [place for place, cell in enumerate(cells) if is_live(cell)]
    places = [p for p in places if "yours" not in cells[p]["metadata"].get("tags", [])]
    steppers = [p for p in places if cells[p]["source"].startswith("stepper(")]
    places = [place for place in places if place not in steppers]
    playgrounds = [p for p in places if re.search(r"^playground\(", cells[p]["source"], re.M)]
    others = [place for place in places if place not in playgrounds]
    scores, widgets = getattr(file, "SCORES", []), getattr(file, "WIDGETS", [])
    assert len(scores) == len(playgrounds), f"support/browser needs SCORES for cells {playgrounds}"
    assert len(widgets) == len(others), f"support/browser needs WIDGETS for cells {others}"

    for place, right in zip(playgrounds, scores, strict=True):
        wanted = right(lesson) if callable(right) else f"{right:.4f}"
        with presented(page, place) as live:
            expect(live.locator(".nlg-candidate textarea")).to_be_visible()
            compared_with = live.locator(".nlg-references textarea, .nlg-source textarea")
            if compared_with.count():  # Perplexity reads the candidate alone.
                compared_with.last.fill(REFERENCE)
            live.locator(".nlg-candidate textarea").fill("")
            live.locator(".nlg-candidate textarea").press_sequentially(CANDIDATE)
            if live.locator(".nlg-button").count():
                page.wait_for_timeout(1000)  # Keystrokes reach the kernel a little late.
                live.locator(".nlg-button").click()
            expect(live.locator(".nlg-score")).to_have_text(wanted, timeout=120_000)

    for place in steppers:
        with presented(page, place) as live:
            live.get_by_role("button", name="Next").click()
            expect(live).to_contain_text("Step 2 of")
            live.locator(".nlg-step .widget-readout").fill("999")
            live.locator(".nlg-step .widget-readout").press("Enter")
            expect(live).to_contain_text(re.compile(r"Step (\d+) of \1\."))
            box = live.bounding_box()
            assert box["y"] + box["height"] <= 720, f"Cell {place}'s last step overflows its slide."

    for place, work in zip(others, widgets, strict=True):
        with presented(page, place) as live:
            expect(live).to_contain_text(work(live, lesson), timeout=60_000)


@contextmanager
def presented(page, place):
    page.evaluate(f"{driver.PANEL}.content.activeCellIndex = {place}")
    driver.command(page, "deck:start")
    yield page.locator(".jp-mod-active .nlg-live")
    driver.command(page, "deck:stop")
