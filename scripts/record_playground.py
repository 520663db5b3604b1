"""Record docs/playground.gif: lesson 1's playground in real JupyterLab, while it is typed into.

python scripts/record_playground.py     (needs the "test" extra, and Chromium)
"""

import io
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/support"))

import lab as driver  # noqa: E402

CELL = """import nlgmetrics_lite as nlg
from material.bleu import EXAMPLES
from nlgmetrics_lite.course import playground

playground(nlg.sentence_bleu, EXAMPLES, max_order=(1, 6), lowercase=False)"""
BEGUN, TYPED = "The last ", "ferry leaves the port at nine."
WINDOW = {"width": 1010, "height": 900}
KEY, WORD, FIRST, LAST = 90, 450, 1500, 2200  # How long each kind of frame lasts, in milliseconds.
SETTLE = 350  # Milliseconds for the kernel to answer a key.


def frames(page: Any) -> Iterator[tuple[Image.Image, int]]:
    live = page.locator(".nlg-live")
    box = live.locator(".nlg-candidate textarea")

    def picture() -> Image.Image:
        page.wait_for_timeout(SETTLE)
        return Image.open(io.BytesIO(live.screenshot(caret="initial"))).convert("RGB")

    box.click()
    yield picture(), FIRST
    box.fill(BEGUN)
    yield picture(), WORD
    for key, following in zip(TYPED, TYPED[1:], strict=False):
        box.press_sequentially(key)
        yield picture(), WORD if following in " ." else KEY
    box.press_sequentially(TYPED[-1])
    yield picture(), LAST


def save(recorded: list[tuple[Image.Image, int]], path: Path) -> None:
    """The frames share a size and a palette, so that only what changes is stored."""
    pictures, durations = zip(*recorded, strict=True)
    width, height = (max(picture.size[side] for picture in pictures) for side in (0, 1))
    strip = Image.new("RGB", (width, height * len(pictures)), "white")
    for place, picture in enumerate(pictures):
        strip.paste(picture, (0, place * height))
    strip = strip.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    first, *rest = (
        strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)
    )
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(CELL)],
            metadata={"kernelspec": {"display_name": "Python 3", "name": "python3"}},
        )
        shutil.copytree(ROOT / "notebooks/material", folder / "material")
        nbformat.write(notebook, folder / "bleu.ipynb")
        with driver.start(folder, folder) as lab, lab.open("bleu.ipynb", WINDOW) as page:
            driver.command(page, "application:toggle-left-area")
            driver.command(page, "notebook:run-all-cells")
            save(list(frames(page)), ROOT / "docs/playground.gif")


if __name__ == "__main__":
    main()
