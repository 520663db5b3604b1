"""The course's files, and a learner's or a teacher's copy of them."""

import ast
import json
import re
from pathlib import Path
from typing import Any

from .assignments.code import is_import, parse
from .handouts import without_solutions
from .material import material_for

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


def copy_lessons(folder: Path, names: list[Path], unsolved: list[Path]) -> None:
    """Write the files with these `names`. The `unsolved` notebooks lose their solutions.

    So do the exercises that they import. Links to the formulas point to their copies.
    """
    files = course_files()
    sealed = {}
    if any(name.parts[0] == "material" for name in names):
        cells = [cell for name in unsolved for cell in _read(files[name])["cells"]]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        imports = [node for source in code for node in parse(source).body if is_import(node)]
        public, secret = ast.Module(imports, []), ast.Module([], [])
        sealed = material_for(lessons(), public, secret, for_marks=False).for_students
    for name in names:
        content = sealed.get(name) or files[name].read_bytes()
        if name in unsolved:
            notebook = _read(files[name])
            notebook["cells"] = without_solutions(notebook["cells"])
            content = (json.dumps(notebook, ensure_ascii=False, indent=1) + "\n").encode("utf-8")
        if name.suffix == ".ipynb":
            content = content.replace(FORMULAS_LINK, b"formulas/")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        unfinished = (folder / name).with_name(f".{name.name}.part")
        unfinished.write_bytes(content)
        unfinished.replace(folder / name)


def _read(notebook: Path) -> Any:
    return json.loads(notebook.read_bytes())


def is_old_copy(path: Path) -> bool:
    """Whether it is a notebook from before the material stood beside the notebooks."""
    content = path.read_bytes() if path.suffix == ".ipynb" and path.is_file() else b""
    has_material = re.search(rb"(from|import) material\b", content)
    return b"from nlgmetrics_lite.course import" in content and not has_material
