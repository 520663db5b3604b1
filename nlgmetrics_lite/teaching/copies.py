"""The course's files, and a learner's or a teacher's copy of them."""

import json
from pathlib import Path

from .handouts import without_solutions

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
        if not any(part.startswith((".", "__")) for part in name.parts)
    }


def handout(content: bytes) -> bytes:
    notebook = json.loads(content)
    notebook["cells"] = without_solutions(notebook["cells"])
    return (json.dumps(notebook, ensure_ascii=False, indent=1) + "\n").encode("utf-8")
