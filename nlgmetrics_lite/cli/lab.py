"""Copy the lessons to a folder and open them in JupyterLab. No file there is overwritten."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from ..errors import Unavailable
from ..teaching.copies import FORMULAS_LINK, course_files, handout
from .printing import say

FIRST_LESSON = "00_why_measure.ipynb"


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Other options go to JupyterLab. Write them with =, as in --port=9000."
    parser.add_argument(
        "folder", nargs="?", default="nlgmetrics_lessons", metavar="FOLDER", help="(%(default)s)"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    edition = parser.add_mutually_exclusive_group()
    edition.add_argument(
        "--no-solutions", action="store_true", help="leave out the lessons' solutions too"
    )
    edition.add_argument(
        "--everything",
        action="store_true",
        help="add the homework's solutions, and the notebooks for teachers",
    )


def copy_lessons(folder: Path, no_solutions: bool = False, everything: bool = False) -> None:
    """The formulas are copied too, and the lessons' links point to those copies."""
    files, copied = course_files(), 0
    if not everything:
        files = {name: path for name, path in files.items() if name.parts[0] != "teachers"}
    for name, original in files.items():
        if not os.path.lexists(target := folder / name):
            content = original.read_bytes()
            if name.suffix in (".ipynb", ".md"):
                content = content.replace(FORMULAS_LINK, b"formulas/")
            is_homework = name.parts[0] == "homework"
            if name.suffix == ".ipynb" and (no_solutions or (is_homework and not everything)):
                content = handout(content)
            target.parent.mkdir(parents=True, exist_ok=True)
            unfinished = target.with_name(f".{target.name}.part")
            unfinished.write_bytes(content)
            unfinished.replace(target)
            copied += 1
    kept = len(files) - copied
    advice = f" Kept your {kept}; for a fresh copy of one, rename yours." if kept else ""
    say(f"Copied {copied} file(s) to {folder}.{advice}")
    if kept and no_solutions:
        say(
            "warning: The files that were kept may have solutions. For a handout, name a new folder."
        )
    if kept and everything:
        say("The homework that was kept may lack its solutions. A new folder will have them.")


def run(options: Namespace) -> int:
    folder = Path(options.folder).expanduser()
    copy_lessons(folder, options.no_solutions, options.everything)
    if options.copy_only:
        say(f"To open them, run this without --copy-only. Start with {FIRST_LESSON}.")
        return 0
    if not all(map(find_spec, ["jupyterlab", "ipywidgets", "matplotlib", "sacrebleu"])):
        raise Unavailable(
            "The lessons need JupyterLab and a few other packages. Install the course again with "
            'its extra, as in `pip install ".[course]"`.'
        )
    command = [sys.executable, "-m", "jupyterlab", *options.passed_on]
    if not any("default_url" in argument for argument in command):
        command.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in command:
        command.append("--allow-root")
    if os.name == "posix":  # Become JupyterLab, so that Ctrl-C reaches it alone.
        os.chdir(folder)
        os.execv(sys.executable, command)
    return subprocess.call(command, cwd=folder)
