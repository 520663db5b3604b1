"""The modules that a notebook imports from beside it: which students get, and in what form."""

import ast
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import resolve_name
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..course.needs import material_home
from .assignments import code
from .assignments.code import Cell, constants, files_read

SEALED = '"""What `check` needs, without the answers. nlgmetrics wrote this: do not edit it."""'


@dataclass
class Material:
    """Files, each under its name in a copy's folder; and the module that defines each exercise."""

    for_students: dict[Path, bytes] = field(default_factory=dict)
    answers: dict[Path, bytes] = field(default_factory=dict)
    exercises: dict[str, str] = field(default_factory=dict)  # "" stands for the notebook.
    verdicts: dict[str, str] = field(default_factory=dict)  # Of a trial, by each step's label.


def imported_by(tree: ast.AST, package: str = "") -> list[str]:
    """Every name that may be a module which this code imports, each after its package.

    >>> imported_by(ast.parse("from a.b import c"))
    ['a', 'a.b', 'a.b.c']
    """
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return [name.rsplit(".", cut)[0] for name in names for cut in range(name.count("."), -1, -1)]


def files_named(names: Iterable[str | Path], folder: Path) -> dict[Path, bytes]:
    """The data and pictures, in this folder or below, that any of these strings names."""
    found = {}
    for name in sorted(map(Path, names)):
        is_inside = not name.anchor and ".." not in name.parts
        if is_inside and name.suffix not in (".ipynb", ".py", ".md"):
            with suppress(OSError, ValueError):  # Most strings are not names of files.
                for file in name, name.with_suffix(".NOTICE.txt"):  # It has the data's licence.
                    found[file] = (folder / file).read_bytes()
    return found


class Modules:
    """Those in a notebook's folder, and in the `material` that `require` would find from there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.material = material_home(self.folder) or self.folder

    def home(self, module: str) -> Path:
        return self.material if module.partition(".")[0] == "material" else self.folder

    def file(self, module: str) -> Path | None:
        stem = Path(*module.split("."))
        names = stem / "__init__.py", stem.with_suffix(".py")
        return next((name for name in names if (self.home(module) / name).is_file()), None)

    def files(self, module: str) -> dict[Path, bytes]:
        """Its own, first, and the data beside it that it names."""
        name = self.file(module) or Path()
        source = (self.home(module) / name).read_bytes()
        data = files_named(files_read(ast.parse(source, name)), self.home(module) / name.parent)
        return {name: source} | {name.parent / file: content for file, content in data.items()}

    def reached(self, start: ast.AST, stop: Iterable[str] = ()) -> dict[str, ast.Module]:
        """What the code imports, and what that imports, each after the modules that it needs."""
        found: dict[str, ast.Module] = {}
        seen = set()

        def visit(tree: ast.AST, package: str) -> None:
            for module in imported_by(tree, package):
                if module not in seen and (name := self.file(module)):
                    seen.add(module)
                    own = ast.parse(b"" if module in stop else self.files(module)[name])
                    visit(own, ".".join(name.parent.parts))
                    found[module] = own

        visit(start, "")
        return found


def used_by(cells: list[Cell], modules: Modules, stop: Iterable[str] = ()) -> dict[Path, bytes]:
    """The modules that these cells reach; and the data and pictures that a string or a link names."""
    tree = code.tree(*cells)
    links = re.findall(r"""(?:\]\(|src=["'])([^()"']+)""", "\n".join(c["source"] for c in cells))
    files = files_named([*files_read(tree), *map(unquote, links)], modules.folder)
    if any("material" in constants(call) for call in code.calls(tree, "require")):
        if not modules.file("material"):
            raise ValueError("It needs the folder `material` beside it, and there is none.")
        files |= modules.files("material")
    for module in modules.reached(tree, stop):
        files |= dict(list(modules.files(module).items())[: 1 if module in stop else None])
    return files


def material_for(
    folder: Path,
    public: list[Cell],
    original: list[Cell] | None = None,
    own_answers: Sequence[str] = (),
    trial: Sequence[object] = (),
) -> Material:
    """The files for the `public` cells, without answers. For marks, give the `original` cells too."""
    modules, made, cells = Modules(folder), Material(), original or public
    everything = used_by(cells, modules)
    if any(content.startswith(SEALED.encode()) for content in everything.values()):
        raise ValueError(
            f"The exercises in {modules.material} have no answers: it is a copy for students. "
            "`nlgmetrics lab NEW_FOLDER --everything` makes one for a teacher."
        )
    names = list(modules.reached(code.tree(*cells)))
    reply = _sealed(modules, modules=names, for_marks=bool(original), own=own_answers, trial=trial)
    made.exercises, sealed, made.verdicts = reply
    made.for_students = used_by(public, modules, stop=sealed)
    handed_out = modules.reached(code.tree(*public), stop=sealed)
    for module, tree in handed_out.items():
        if module in sealed:
            _refuse_other_uses(module, [code.tree(*public), *handed_out.values()])
            made.for_students[modules.file(module) or Path()] = sealed[module].encode("utf-8")
        elif code.calls(tree, "exercise", "personal_exercise"):
            raise ValueError(f"Students would get {module}. Call exercise(...) as it is imported.")
    made.answers = dict(everything.items() - made.for_students.items())
    return made


def _sealed(beside: Modules, **request: object) -> Any:
    """What `sealing.seal` gives for this request."""
    done = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.sealing"],
        input=json.dumps([[str(beside.material), str(beside.folder)], request]),
        cwd=beside.folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        lines = done.stderr.splitlines()
        place = [line.strip() for line in lines if f'File "{beside.material}' in line][-1:]
        raise ValueError(
            " ".join(["The code for the exercises cannot be run.", *place, *lines[-1:]])
        )
    return json.loads(done.stdout)


def _refuse_other_uses(module: str, trees: list[ast.AST]) -> None:
    """Students' copy of a module with answers has nothing else."""
    for tree in trees:
        names = {module}
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names |= {a.asname or a.name for a in node.names if start + a.name == module}
        used = [name for name in imported_by(tree) if name.rpartition(".")[0] == module]
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in names:
                used.append(f"{module}.{node.attr}")
        if used:
            raise ValueError(
                f"Students would need {used[0]}, but that module has answers, so they do not get "
                "it. Keep the calls of exercise(...) in a module of their own."
            )
