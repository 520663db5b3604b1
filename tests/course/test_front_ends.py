"""Lessons and widgets in Notebook 7, and in the classic Notebook with ipywidgets 7."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import lab as driver
import nbformat
import pytest
from browser import CANDIDATE, REFERENCE
from download_wheels import OLD_WIDGETS
from installing import INSTALL, needs_wheels
from playwright.sync_api import expect
from sacrebleu import sentence_bleu

from notebooks import FOLDER, NOTEBOOKS, comparable, is_live

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.skipif(not driver.chromium(), reason="Chromium is not on the PATH."),
]

SETUP = """
import time
import ipywidgets
import nlgmetrics_lite as nlg
from nlgmetrics_lite.course import browse, mark_errors, playground, stepper, upload

def words(text):
    for word in text.split():
        yield "The word is", word

def slow(candidate, counted=("letters",)):
    time.sleep(0.4)
    return len(candidate) * ("letters" in counted) + 100 * ("bonus" in counted)

print("ipywidgets", ipywidgets.__version__)
"""
WIDGETS = {
    "bleu": "playground(nlg.sentence_bleu, tokenize=['13a', 'char'])",
    "slow": "playground(slow, counted=('letters', 'bonus'))",
    "stepper": "stepper(words, text='one two three')",
    "marking": "mark_errors({'It rains.': 'It snows today'})",
    "browser": "browse({'mine': nlg.chrf(['a cat', 'a dog'], ['a cat', 'a cow'])})",
    "upload": "upload()",
}
CLASSIC_IS_READY = """window.Jupyter?.notebook?._fully_loaded
  && Jupyter.notebook.kernel?.info_reply?.status && Jupyter.notebook.kernel.widget_manager"""
CLASSIC_IS_DONE = """!Jupyter.notebook.kernel_busy
  && Jupyter.notebook.get_cells().every(cell => cell.input_prompt_number !== '*')"""
TALL = {"width": 1280, "height": 3000}
SOON = {"timeout": 30_000}


def use_ipywidgets_7(patch, folder):
    """It would replace the course's own, so it goes in a folder that is searched first."""
    options = ["--python", sys.executable, "--no-deps", "--target", folder]
    subprocess.run([*INSTALL, *options, "-r", OLD_WIDGETS], check=True)
    patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    patch.setenv("JUPYTER_PATH", str(folder / "share/jupyter"))
    patch.setenv("JUPYTER_CONFIG_PATH", str(folder / "etc/jupyter"))


@dataclass
class FrontEnd:
    server: driver.Lab
    folder: Path
    classic: bool

    @contextmanager
    def run_all(self, name):
        """The page after Run All, and its cells."""
        address = f"nbclassic/notebooks/{name}" if self.classic else f"notebooks/{name}"
        ready = CLASSIC_IS_READY if self.classic else driver.IDLE
        with self.server.visit(address, ready, TALL) as page:
            if self.classic:
                page.evaluate("Jupyter.notebook.execute_all_cells()")
                page.wait_for_function(CLASSIC_IS_DONE)
                yield page, page.evaluate("Jupyter.notebook.toJSON().cells")
            else:
                driver.command(page, "notebook:run-all-cells")
                yield page, driver.cells(page)


@pytest.fixture(scope="module", params=["Notebook 7", pytest.param("classic", marks=needs_wheels)])
def program(request, tmp_path_factory):
    scratch, classic = tmp_path_factory.mktemp("front_end"), request.param == "classic"
    folder = shutil.copytree(FOLDER, scratch / "notebooks")
    with pytest.MonkeyPatch.context() as patch:
        if classic:
            use_ipywidgets_7(patch, scratch / "old")
        with driver.start(folder, scratch, "notebook") as server:
            yield FrontEnd(server, folder, classic)


@pytest.mark.parametrize("name", ["01_bleu.ipynb", "14_your_own_data.ipynb"])
def test_a_lesson_gives_its_stored_outputs(program, name):
    with program.run_all(name) as (page, cells):
        for cell, stored in zip(cells, NOTEBOOKS[name].cells, strict=False):  # One may be added.
            assert comparable(cell) == comparable(stored), stored.source
        if program.classic:  # Notebook 7 draws only the cells that are in view.
            expect(page.locator(".nlg-live")).to_have_count(sum(map(is_live, cells)), **SOON)


@pytest.fixture(scope="module")
def front_end(program):
    """A page on which the widgets are live, and the notebook's folder."""
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, [SETUP, *WIDGETS.values()])),
        metadata={"kernelspec": {"display_name": "Python 3", "name": "python3"}},
    )
    nbformat.write(notebook, program.folder / "all.ipynb")
    with program.run_all("all.ipynb") as (page, _):
        expect(page.locator(".nlg-live")).to_have_count(len(WIDGETS), **SOON)
        expect(page.locator("body")).to_contain_text(f"ipywidgets {7 if program.classic else 8}.")
        yield page, program.folder


def widget(front_end, name):
    page, _ = front_end
    return page.locator(".nlg-live").nth(list(WIDGETS).index(name))


def test_a_playground_follows_its_boxes_and_menus(front_end):
    live = widget(front_end, "bleu")
    expect(live.locator(".nlg-restarted")).to_be_hidden()
    live.locator(".nlg-references textarea").fill(REFERENCE)
    live.locator(".nlg-candidate textarea").fill("")
    live.locator(".nlg-candidate textarea").press_sequentially(CANDIDATE)
    for tokenize in ("13a", "char"):
        live.get_by_label("tokenize").select_option(label=tokenize)
        right = sentence_bleu(CANDIDATE, [REFERENCE], tokenize=tokenize).score / 100
        expect(live.locator(".nlg-score")).to_have_text(f"{right:.4f}", **SOON)


def test_a_slow_playground_catches_up_and_has_tick_boxes(front_end):
    live = widget(front_end, "slow")
    live.locator("textarea").fill("12345")
    expect(live.locator(".nlg-score")).to_have_text("5.0000", **SOON)
    live.get_by_label("bonus").check()
    expect(live.locator(".nlg-score")).to_have_text("105.0000", **SOON)


def test_a_stepper_steps_and_plays(front_end):
    live = widget(front_end, "stepper")
    live.get_by_role("button", name="Next").click()
    expect(live).to_contain_text(re.compile(r"Step 2 of 3\. The word is\s*two"), **SOON)
    live.locator(".widget-play button").first.click()
    expect(live).to_contain_text("Step 3 of 3.", **SOON)
    live.locator(".nlg-text input").fill("a b c d")
    expect(live).to_contain_text("of 4.", **SOON)


def test_an_error_is_marked(front_end):
    live = widget(front_end, "marking")
    live.get_by_role("button", name="snows").click()
    expect(live).to_contain_text("Selected: snows", **SOON)
    live.get_by_label("severity").select_option(label="Major")
    live.get_by_role("button", name="Mark").click()
    expect(live.locator(".nlg-score")).to_have_text("5.000", **SOON)  # MQM's weight for a major.


def test_the_browser_moves_on(front_end):
    live = widget(front_end, "browser")
    live.get_by_role("button", name="Next").click()
    expect(live).to_contain_text("row 2 of 2", **SOON)


def test_uploads_arrive_and_one_that_is_too_large_is_refused(front_end, tmp_path):
    (page, folder), live = front_end, widget(front_end, "upload")

    def send(**files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        with page.expect_file_chooser() as chooser:
            live.locator("button").click()
        chooser.value.set_files([tmp_path / name for name in files])

    megabytes = int(re.search(r"Up to (\d+) MB", live.inner_text())[1])
    send(first=b"\xff\x00 one", second=b"two")
    expect(live).to_contain_text('Saved as "my_files/second"', **SOON)
    assert (folder / "my_files/first").read_bytes() == b"\xff\x00 one"
    send(huge=b"a" * (megabytes + 5) * 10**6)
    expect(live).to_contain_text("Not saved: huge", **SOON)
    send(first=b"corrected")
    expect(live).to_contain_text('is now "my_files/earlier/first_1"', **SOON)
    assert (folder / "my_files/first").read_bytes() == b"corrected"
