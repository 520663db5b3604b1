"""Make an nbgrader course from the homework, or from other notebooks. Nothing is overwritten."""

import os
import re
import secrets
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ..course.needs import material_home
from ..errors import Unavailable
from ..teaching.copies import lessons
from ..teaching.handouts import BACKUP
from .printing import say

HEADER = """\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "nlgmetrics"
# For release_assignment and collect: a folder that you and all the students can write to.
# c.Exchange.root = "/srv/nbgrader/exchange"

# The seed chooses the hidden tests' inputs. Do not show it to students.
"""
SETTINGS = """\
from nlgmetrics_lite.cli.assignments.marker import configure
configure(c, seed={seed})
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Then, in FOLDER, run `nbgrader generate_assignment NAME` for each assignment."
    parser.add_argument("folder", metavar="FOLDER", help="a new folder, or a course to add to")
    parser.add_argument(
        "notebooks",
        nargs="*",
        metavar="NOTEBOOK",
        help="a file, or the name of a lesson, such as 01_bleu, in the copy of the course that you "
        "are in or else the installed one (all the homework)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="S", help="a whole number for the hidden tests (a random one)"
    )


def course_folder() -> Path:
    """The copy of the course that the teacher is in, or else the installed one."""
    return next(filter(None, map(material_home, [Path.cwd(), *Path.cwd().parents])), lessons())


def find_notebook(name: str) -> Path:
    """A file of the teacher's, or else the course's notebook of this name."""
    if (path := Path(name).expanduser()).is_file():
        return path.resolve()
    course = course_folder()
    ours = [*sorted(course.glob("*.ipynb")), *sorted(course.glob("[!.]*/*.ipynb"))]
    for path in ours:
        inside = path.relative_to(course).with_suffix("").as_posix()
        if name.removesuffix(".ipynb") in (path.stem, inside):
            return path
    names = ", ".join(path.stem for path in ours)
    raise ValueError(f"{name} is not a file, or one of the notebooks in {course}: {names}.")


def new_config(config: Path, seed: int | None) -> str | None:
    """What to write, or None if the course has a configuration that will do."""
    if seed is not None and seed < 1:  # 0 gives the inputs that `check` uses.
        raise ValueError("--seed must be 1 or more.")
    settings = SETTINGS.format(seed=seed or 1 + secrets.randbelow(10**12))
    if not os.path.lexists(config):
        return HEADER + settings
    text = config.read_text(encoding="utf-8", errors="replace")
    if not (found := re.search(r"^configure\(c, seed=(.*?)\)", text, re.MULTILINE)):
        print(settings, end="", flush=True)
        raise ValueError(f"Add those two lines to the end of {config}, and run this again.")
    if seed and found[1] != str(seed):
        raise ValueError(f"{config} has another seed. Change it there, or leave out --seed.")
    return None


def write(files: dict[Path, bytes], target: Path) -> None:
    """The folder appears whole, or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        draft.rename(target)


def run(options: Namespace) -> int:
    if not find_spec("nbgrader"):
        raise Unavailable("Homework needs nbgrader. Run `pip install nbgrader`.")
    import nbformat

    from ..teaching.assignments.convert import ANSWERS, convert

    folder = Path(options.folder).expanduser()
    if folder.suffix == ".ipynb":
        raise ValueError("Name the course's folder first, and then the notebooks.")
    if re.search(r"[*?\[]", str(folder.resolve())):
        raise ValueError(f"nbgrader cannot work in {folder.resolve()}: the path has [, * or ?.")
    paths = list(map(find_notebook, options.notebooks))
    ours = sorted(course_folder().glob("homework/[!.]*.ipynb"))
    if not (paths := paths or [path for path in ours if not BACKUP.search(path.stem)]):
        raise ValueError(f"There is no homework in {course_folder()}. Name a notebook.")
    assignments = {re.sub(r"[^\w-]", "_", path.stem): (path, convert(path)) for path in paths}
    if len(assignments) < len(paths):
        raise ValueError("Two of the notebooks have the same name. Rename one.")
    config = new_config(folder / "nbgrader_config.py", options.seed)

    (folder / "source").mkdir(parents=True, exist_ok=True)
    if config:
        (folder / "nbgrader_config.py").write_text(config, encoding="utf-8")
    for name, (path, made) in assignments.items():
        source, answers = folder / "source" / name, folder / ANSWERS / name
        if there := " and ".join(map(str, filter(os.path.lexists, [source, answers]))):
            print(f"{name}: kept as it is. To take up your changes, move away {there}.")
            print("  If work has been handed in, give the notebook a new name instead.")
            continue
        write(made.material.answers, answers)
        files = made.material.for_students
        write({Path(f"{name}.ipynb"): nbformat.writes(made.notebook).encode(), **files}, source)
        whose = "the original course, not a copy: " if path.is_relative_to(lessons()) else ""
        print(f"{name}: {made.automatic} automatic marks, {made.by_hand} by hand.")
        print(f"  from {whose}{path}")
        if files:
            print("  with", ", ".join(f.as_posix() for f in files if f.name != "__init__.py"))
    say(f"{folder} has the answers and the seed. Do not give students that folder.")
    say("Next, in that folder, run `nbgrader generate_assignment NAME`, and hand out release/NAME.")
    return 0
