"""The course's files, and a learner's or a teacher's copy of them."""

import json
import re
from collections import defaultdict
from pathlib import Path

from .assignments.code import Cell
from .handouts import handouts
from .material import Modules, material_for, used_by

PACKAGE = Path(__file__).resolve().parents[1]
FORMULAS_LINK = b"../nlgmetrics_lite/formulas/"  # As a lesson has it, in the repository.


def lessons() -> Path:
    """Inside an installed package, or beside it in a checkout."""
    return PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "notebooks"


def course_files() -> dict[Path, Path]:
    """For each name in the learner's folder, the file that it is a copy of."""
    files = {path.relative_to(lessons()): path for path in sorted(lessons().rglob("*.*"))}
    files |= {path.relative_to(PACKAGE): path for path in sorted(PACKAGE.glob("formulas/*.py"))}
    return {
        name: path
        for name, path in files.items()
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def students_files(solutions: bool, folder: Path) -> dict[Path, bytes]:
    """The handouts and the files that they use, for a copy in `folder`. Nothing else is given."""
    shared = [n for n in course_files().items() if n[0].parts[0] in ("formulas", "example_files")]
    files = {name: path.read_bytes() for name, path in shared}
    groups: dict[Path, list[Cell]] = defaultdict(list)
    for name, notebook in handouts(lessons(), solutions).items():
        groups[Path(name).parent] += notebook["cells"]
        text = json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)
        files[Path(name)] = f"{text}\n".encode()
    # The homework comes last, so that a module that a lesson shares with it has no answers.
    for place in sorted(groups, key=lambda place: place.name == "homework"):
        modules = Modules(lessons() / place)
        used = used_by(groups[place], modules)
        in_course = {n: (modules.home(n.parts[0]) / n).relative_to(lessons()) for n in used}
        is_copied = all((folder / name).exists() for name in in_course.values())
        if not is_copied and (place.name == "homework" or not solutions):  # This takes seconds.
            used = material_for(modules.folder, groups[place]).for_students
        files |= {in_course[name]: content for name, content in used.items()}
    return files


def write_copy(files: dict[Path, bytes], folder: Path) -> None:
    """Links to the formulas point to their copies."""
    for name, content in files.items():
        if name.suffix == ".ipynb":
            content = content.replace(FORMULAS_LINK, b"formulas/")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        unfinished = (folder / name).with_name(f".{name.name}.part")
        unfinished.write_bytes(content)
        unfinished.replace(folder / name)


def is_old_copy(path: Path) -> bool:
    """Whether it is a notebook from before the material stood beside the notebooks."""
    content = path.read_bytes() if path.suffix == ".ipynb" and path.is_file() else b""
    has_material = re.search(rb"(from|import) material\b", content)
    return b"from nlgmetrics_lite.course import" in content and not has_material
