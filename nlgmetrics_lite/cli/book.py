"""Build the course as a website that needs no network. No file of yours is overwritten."""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import Unavailable
from ..teaching.copies import lessons
from ..teaching.repository import COLAB_FOLDER
from ..teaching.website import pages, publishing
from . import repository
from .printing import say

TOOLS = ["myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline"]
SETTINGS = Path(pages.__file__).parent


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "With --repository, each lesson has buttons that open it on Binder and Colab."
    parser.add_argument(
        "folder", metavar="FOLDER", help="a new or empty folder, or an earlier book"
    )
    repository.add_arguments(parser)


def run(options: Namespace) -> int:
    folder = Path(options.folder).expanduser()
    home = repository.from_options(options)
    publishing.check_folder(folder)
    if not all(map(find_spec, TOOLS)):
        raise Unavailable(f"The book needs Sphinx. Run `pip install {' '.join(TOOLS)}`.")
    folder.mkdir(parents=True, exist_ok=True)
    say("Building the book. This takes about a minute.")
    with TemporaryDirectory() as scratch:
        sources, built = Path(scratch, "sources"), Path(scratch, "built")
        pages.write_sources(lessons(), sources, home)
        sphinx = [sys.executable, "-m", "sphinx", "-M", "html", str(sources), str(built)]
        if status := subprocess.call([*sphinx, "-q", "-c", str(SETTINGS)]):
            say("error: Sphinx could not build the book. Its message is above.")
            return status
        publishing.publish(built / "html", folder)
    say(f"Open {folder / 'index.html'} in a browser.")
    if home:
        say(f"The Colab buttons need {COLAB_FOLDER}/ in your fork. `nlgmetrics colab` writes it.")
    return 0
