"""What students see of the course. `lab`, `colab`, `book` and `homework` all follow this one rule.

They never get a `teacher` cell. In a copy without solutions, they get no `solution` cell and no
cell that defines an exercise. A notebook whose tags seem to be wrong is refused.
"""

import ast
import json
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..errors import warn
from .assignments import code
from .assignments.code import Cell, tags, tree
from .material import Modules

NOTEBOOKS = ("[0-9][0-9]_*", "case_studies/[!.]*", "homework/[!.]*", "glossary")
BACKUP = re.compile(r"[-_. ](copy ?\d*|\(\d+\)|checkpoint|backup|bak|old|orig)$", re.IGNORECASE)
TAGS = ("exercise", "solution", "teacher", "written")
KEY = re.compile(  # The heading of a solution or a guide, or nbgrader's mark for one.
    r"(^|<summary>)[#*_ ]*(an? |the )?(solution|model answer|marking guide)s?[ \d]*([*_.:<]|$| and m)"
    r"|BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)",
    re.IGNORECASE | re.MULTILINE,
)
YOUR_ANSWER = "*Double-click here, and write your answer.*"
SOLVED = "This exercise is solved. Put its starting code back, and run it."
IMPORT = "from nlgmetrics_lite.course.marking import"
# Code is matched too, so that nothing in it is taken for a link.
LINK = re.compile(
    r"```.*?```|`[^`\n]*`|\[(?P<text>[^\[\]]*)\]\((?P<target>[\w./#-][^\s():]*)\)", re.DOTALL
)


def handouts(course: Path, solutions: bool = True) -> dict[str, dict[str, Any]]:
    """The notebooks that students get, by their paths in `course`. Homework has no solutions."""
    notebooks = {}
    for path in sorted(path for names in NOTEBOOKS for path in course.glob(f"{names}.ipynb")):
        if not BACKUP.search(path.stem):
            notebook, for_marks = read(path), path.parent == course / "homework"
            seen = seen_by_students(path, notebook["cells"], solutions, for_marks)
            notebook["cells"] = [cell for cell in seen if cell]
            notebook["metadata"].pop("widgets", None)  # It can hold any cell's output.
            notebooks[path.relative_to(course).as_posix()] = notebook
    found = {path.relative_to(course).as_posix() for path in course.rglob("*.ipynb")}
    if left := [n for n in found - {*notebooks} if not re.search(r"^teachers/|(^|/)\.", n)]:
        warn(f"Left out, as backups or not named like 21_name.ipynb: {', '.join(sorted(left))}")
    return notebooks


def read(path: Path) -> dict[str, Any]:
    """Each cell's source is one string."""
    try:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(f"{path} is not a notebook that Jupyter can read.") from error
    return notebook


def _is_secret(cell: Cell, cells: list[Cell], solutions: bool) -> bool:
    try:
        return "teacher" in tags(cell) or (not solutions and bool(code.definitions(cell, cells)))
    except SyntaxError:  # It seems to define an exercise.
        return True


def seen_by_students(
    path: Path, cells: list[Cell], solutions: bool, for_marks: bool
) -> list[Cell | None]:
    """What students get in the place of each cell, if anything."""
    solutions = solutions and not for_marks
    secret = [cell for cell in cells if _is_secret(cell, cells, solutions)]
    removed = [*secret, *(cell for cell in cells if "solution" in tags(cell) and not solutions)]
    keeps_outputs = not for_marks and all(cell["cell_type"] != "code" for cell in removed)
    seen: list[Cell | None] = []
    missing: set[str] = set()  # The names that only secret cells have defined, so far.
    defined: set[str] = set()
    for place, cell in enumerate(cells):
        new: Cell | None = cell
        try:
            _check_tags(cell, is_secret=cell in secret)
            if cell in secret:
                _check_hidden(cell, cells, defined - code.names(tree(*secret)).defined)
                new = _stand_in(cell, cells, Modules(path.parent))
                missing |= code.names(tree(cell)).defined - defined
            elif cell in removed:
                new = _new(cell, "markdown", YOUR_ANSWER) if "written" in tags(cell) else None
            elif not solutions:
                _check_unsolved(cell, cells[:place], cells[place + 1 :])
            if new and secret:
                names = code.names(tree(new))
                defined |= names.defined
                if lost := (names.used & missing) - defined - code.answer_names(new):
                    raise ValueError(
                        f"It uses {min(lost)}, from a cell that students do not get. Move that to "
                        "a cell without an answer, or tag this cell `teacher` too."
                    )
        except (ValueError, SyntaxError) as error:
            raise ValueError(f"{path}, cell {place + 1}: {error}") from error
        shows_work = not solutions and tags(cell) & {"exercise", "yours"}
        if new and new["cell_type"] == "code" and (shows_work or not keeps_outputs):
            new = {**new, "outputs": [], "execution_count": None}
        seen.append(new)
    if for_marks and not any(tags(cell) & {"exercise", "written"} for cell in cells):
        raise ValueError(f"{path} has nothing to mark: no cell is tagged `exercise` or `written`.")
    return seen


def _new(cell: Cell, kind: str, source: str) -> Cell:
    same_id = {"id": cell["id"]} if "id" in cell else {}
    return {"cell_type": kind, **same_id, "metadata": {}, "source": source}


def _stand_in(cell: Cell, cells: list[Cell], modules: Modules) -> Cell | None:
    """Of a secret cell, students get the imports of libraries, and the names of the exercises."""
    if cell["cell_type"] != "code":
        return None
    body = code.parse(cell["source"]).body
    lines = [ast.unparse(n) for n in body if code.is_import(n) and not modules.reached(n)]
    if code.definitions(cell, cells) or modules.reached(tree(cell)):
        names = ", ".join(map(repr, code.checked(cells)))
        lines += [f"{IMPORT} withhold", f"withhold({names})  # Your teacher has the answers."]
    return _new(cell, "code", "\n".join(lines)) if lines else None


def _check_tags(cell: Cell, is_secret: bool) -> None:
    given = tags(cell)
    for tag in given - {*TAGS}:
        if meant := get_close_matches(tag.lower(), TAGS, cutoff=0.8):
            raise ValueError(f"Should the tag `{tag}` be `{meant[0]}`?")
    has_marks = any(tag.startswith("points-") for tag in given) and "exercise" not in given
    if (has_marks or "written" in given) and not {"solution", "written"} <= given:
        raise ValueError("Tag a marking guide `solution` and `written`, or an exercise `exercise`.")
    if is_secret and "exercise" in given:
        raise ValueError("Students get an exercise, so put its answer in a cell of its own.")


def _check_hidden(cell: Cell, cells: list[Cell], readable: set[str]) -> None:
    for call in code.definitions(cell, cells):
        answer = code.argument(call, 1, "answer")
        if isinstance(answer, ast.Name) and answer.id in readable:
            raise ValueError(
                f"The answer, {answer.id}, is defined in a cell that students get. "
                "Ask for something that they cannot read, and define it in this cell."
            )


def _check_unsolved(cell: Cell, earlier: list[Cell], later: list[Cell]) -> None:
    """Refuse a cell that seems to give an answer away."""
    advice = "If it is an answer, tag it `solution` or `teacher`."
    prose = re.findall("#.*" if cell["cell_type"] == "code" else ".+", cell["source"])
    if heading := KEY.search("\n".join(prose)):
        raise ValueError(
            f"Students would read {heading[3] or heading[0]!r}. {advice} If not, reword it."
        )
    if "exercise" in tags(cell):
        solution = code.split_check(code.solution_in(later))[0]
        has_solution = solution and f"\n{solution}\n" in f"\n{cell['source']}\n"
        if has_solution or "<b>Correct.</b>" in str(cell.get("outputs")):
            raise ValueError(SOLVED)
    elif code.split_check(cell["source"] if tree(cell).body else "")[1]:
        raise ValueError(f"It ends in check(...), but is not tagged `exercise`. {advice}")
    elif not code.solution_in([cell, *later]):
        last = next((c for c in reversed(earlier) if tags(c) & {"exercise", "solution"}), None)
        for name in code.answer_names(last) if last else ():
            if re.search(rf"^(def {name}\(|{name} *=)", cell["source"], re.MULTILINE):
                raise ValueError(f"It gives {name}, which the exercise above asks for. {advice}")
