"""A notebook with the course's tags, as the source of an nbgrader assignment.

nbgrader removes what lies between BEGIN and END lines when it makes the students' copy.
"""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode as Cell
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...errors import warn
from ..material import Material, Modules, constants, files_named, material_for
from . import code

ANSWERS = "answers"  # The course's folder for the modules that students do not get.
ANSWERS_ID = "answers-"  # How the IDs of the cells with a teacher's own answers begin.
GUIDE_ID = "guide-"  # And those of the cells with a marking guide.
IMPORT = "from nlgmetrics_lite.course.marking import"
LINK_TO_A_PAGE = r"\[([^\[\]]*)\]\((?!\w+:)[^()#]+\.(?:ipynb|py|md)(?:#(?:[^()]|\([^()]*\))*)?\)"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass
class Assignment:
    notebook: Cell
    material: Material  # With the data and the pictures that the notebook names.
    automatic: int = 0  # Marks.
    by_hand: int = 0


def convert(path: Path) -> Assignment:
    try:
        original = nbformat.read(path, as_version=4)
        nbformat.validate(original)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a notebook that Jupyter can read.") from error
    cells = original.cells
    secret = [cell for cell in cells if _holds_answers(cell, cells)]
    public = [c for c in cells if c not in secret and not _tags(c) & {"solution", "teacher"}]
    try:
        material = _material(path.parent, public, secret)
    except (ValueError, SyntaxError) as error:
        raise ValueError(f"{path}: {error}") from error
    made = Assignment(new_notebook(metadata={"kernelspec": KERNEL}), material)
    exercises = questions = 0
    for place, cell in enumerate(cells):
        try:
            if any(cell is other for other in secret):
                new = _answers(cells[: place + 1], secret, cells, Modules(path.parent), material)
            elif "exercise" in _tags(cell):
                exercises += 1
                solution = _solution_of(cells[place + 1 :])
                new = _exercise(cell, solution, exercises, material, bool(secret))
                made.automatic += _points(cell)
            elif {"solution", "written"} <= _tags(cell):
                questions += 1
                new = _written(cell, questions)
                made.by_hand += _points(cell)
            elif _tags(cell) & {"solution", "teacher"}:
                new = []
            else:
                new = [_given(cell)]
        except (ValueError, SyntaxError) as error:
            raise ValueError(f"{path}, cell {place + 1}: {error}") from error
        made.notebook.cells += new
    if not exercises and not questions:
        raise ValueError(f"{path} has nothing to mark: no cell is tagged `exercise` or `written`.")
    for number, cell in enumerate(made.notebook.cells):
        cell.id = f"cell-{number}"
    return made


def _tags(cell: Cell) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _points(cell: Cell) -> int:
    given = [tag.removeprefix("points-") for tag in _tags(cell) if tag.startswith("points-")]
    if len(given) > 1 or not all(map(str.isdecimal, given)):
        raise ValueError("Give one tag for the marks, with a whole number, as in `points-2`.")
    return int(given[0]) if given else 1


def _marks(cell: Cell) -> str:
    return "1 mark" if _points(cell) == 1 else f"{_points(cell)} marks"


def _role(name: str, points: int | None = None, *, editable: bool = False) -> dict[str, object]:
    """A cell's metadata for nbgrader. One that is not editable is put back before marking."""
    role = {"schema_version": 3, "grade_id": name, "solution": editable, "locked": not editable}
    marks = {} if points is None else {"points": points}
    return {"nbgrader": role | {"grade": bool(marks), "task": False} | marks}


def _tree(cell: Cell) -> ast.Module:
    with suppress(SyntaxError):
        return code.parse(cell.source if cell.cell_type == "code" else "")
    return ast.Module([], [])


def _given(cell: Cell) -> Cell:
    """Without outputs, or links to lessons that are not in the assignment's folder."""
    metadata = {"tags": sorted(_tags(cell))} if _tags(cell) else {}
    if cell.cell_type == "code":
        return new_code_cell(cell.source, metadata=metadata)
    source = re.sub(LINK_TO_A_PAGE, r"\1", cell.source)
    return nbformat.from_dict({**cell, "source": source, "metadata": metadata})


def _material(folder: Path, public: list[Cell], secret: list[Cell]) -> Material:
    """The notebook's modules; and the data and pictures that a string or a link names."""
    given, kept = (
        ast.Module([node for cell in cells for node in _tree(cell).body], [])
        for cells in (public, secret)
    )
    if any("material" in constants(call) for call in code.calls(given, "require")):
        if not Modules(folder).file("material"):
            raise ValueError("It needs the folder `material` beside it, and there is none.")
        given.body += ast.parse("import material").body
    material = material_for(folder, given, kept, for_marks=True)
    links = re.findall(r"\]\(([^()]+)\)", "\n".join(cell.source for cell in public))
    material.for_students |= files_named([*constants(given), *map(unquote, links)], folder)
    return material


def _solution_of(later: list[Cell]) -> str:
    """The code in the first solution before the next exercise."""
    for cell in later:
        if "exercise" in _tags(cell):
            break
        if "solution" in _tags(cell) and "written" not in _tags(cell):
            blocks = re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
            return cell.source if cell.cell_type == "code" else "\n".join(blocks)
    return ""


def _exercise(
    cell: Cell, solution: str, number: int, material: Material, has_own: bool
) -> list[Cell]:
    """The cell for the student's answer, and the cell that gives its marks."""
    start, check = code.split_check(cell.source if cell.cell_type == "code" else "")
    if not check:
        raise ValueError('An exercise is a code cell that ends in check("its name", answer).')
    name = ast.literal_eval(check.args[0])
    if name not in material.exercises and not has_own:
        raise ValueError(
            f"No cell calls exercise({name!r}, ...), and no module that the notebook imports does. "
            "If it is our lesson from before version 0.3, `nlgmetrics lab NEW_FOLDER` has the new one."
        )
    last_line = cell.source[len(start) :].strip()
    parts = list(ast.walk(check.args[1]))
    is_blank = any(isinstance(part, ast.Constant) and part.value is ... for part in parts)
    if is_blank or not any(isinstance(part, ast.Name) for part in parts):
        # The test cell cannot see an answer that is typed into the call, so it gets a name.
        quoted, typed = (ast.get_source_segment(cell.source, arg) or "" for arg in check.args)
        start = f"{start}\nanswer_{number} = {typed}".lstrip()
        opening, _, rest = last_line.partition(quoted)
        last_line = opening + quoted + rest.replace(typed, f"answer_{number}", 1)
        check.args[1] = ast.Name(f"answer_{number}")
    solution, solved = code.split_check(solution)
    answer = ast.unparse(check.args[1])
    if solved and isinstance(check.args[1], ast.Name) and ast.unparse(solved.args[1]) != answer:
        solution = f"{solution}\n{answer} = {ast.unparse(solved.args[1])}".lstrip()

    arguments = ", ".join(map(ast.unparse, [*check.args, *check.keywords]))
    if name in material.exercises:
        arguments += f", module={material.exercises[name]!r}"
    work = f"{start}\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION\n{last_line}"
    test = f"# {_marks(cell)}, given here after you hand in.\n{IMPORT} mark\nmark({arguments})"
    return [
        new_code_cell(work, metadata=_role(f"exercise-{number}", editable=True)),
        new_code_cell(test, metadata=_role(f"test-{number}", _points(cell))),
    ]


def _written(cell: Cell, number: int) -> list[Cell]:
    """The cell for the student's words, and one whose guide only the teacher sees."""
    guide = _given(cell).source.replace("<details>", "<details open>")
    below = f"*{_marks(cell)}*\n\n=== BEGIN MARK SCHEME ===\n\n{guide}\n\n=== END MARK SCHEME ==="
    role = _role(f"written-{number}", _points(cell), editable=True)
    return [
        new_markdown_cell("YOUR ANSWER HERE", metadata=role),
        new_markdown_cell(below, metadata=_role(f"{GUIDE_ID}{number}")),
    ]


def _definitions(cell: Cell, cells: list[Cell]) -> list[ast.Call]:
    """The cell's calls of `exercise`, under any name that the notebook imports it by."""
    if cell.cell_type != "code":
        return []
    imported = re.findall(r"\bexercise as (\w+)", "\n".join(other.source for other in cells))
    return code.calls(_tree(cell), "exercise", *imported)


def _holds_answers(cell: Cell, cells: list[Cell]) -> bool:
    if cell.cell_type != "code":
        return False
    unreadable = not _tree(cell).body and re.search(
        r"^[^#]*\bexercise\(", cell.source, re.MULTILINE
    )
    return bool("teacher" in _tags(cell) or _definitions(cell, cells) or unreadable)


def _answers(
    so_far: list[Cell], secret: list[Cell], cells: list[Cell], modules: Modules, material: Material
) -> list[Cell]:
    """The last of `so_far` has a teacher's own answers. Students get only its imports of libraries."""

    def is_library(node: ast.stmt) -> bool:
        return code.is_import(node) and not modules.reached(node)

    cell = so_far[-1]
    body = code.parse(cell.source).body
    if "exercise" in _tags(cell):
        raise ValueError("Call exercise(...) in a cell of its own: students get this one.")
    public = [c for c in so_far if c not in secret and not _tags(c) & {"exercise", "solution"}]
    readable = {name for other in public for name in code.defined_by(_tree(other))}
    private = [node for c in so_far if c in secret for node in _tree(c).body]
    own = code.defined_by(ast.Module(private, []))
    imported = modules.reached(_tree(cell))
    names = [repr(name) for name, module in material.exercises.items() if module in imported]
    for call in _definitions(cell, cells):
        name, answer = code.argument(call, 0, "name"), code.argument(call, 1, "answer")
        if not isinstance(name, ast.Constant):
            raise ValueError('Write the name in the call, as in exercise("its name", ...).')
        if isinstance(answer, ast.Name) and answer.id in readable - own:
            raise ValueError(
                f"The answer, {answer.id}, is defined in a cell that students get. "
                "Define it in this cell, or tag that cell `teacher`."
            )
        if code.argument(call, 2, "cases") and not code.argument(call, 2, "inputs"):
            warn(f"{name.value!r} has no inputs=, so it is marked on its cases alone.")
        names.append(repr(name.value))

    lines = [ast.unparse(node) for node in body if is_library(node)]
    if not names:
        return [new_code_cell("\n".join(lines))] if lines else []
    earlier = [node for other in public for node in _tree(other).body]
    hidden = code.self_contained([node for node in private if not is_library(node)], earlier)
    lines += [f"{IMPORT} withhold", f"withhold({', '.join(names)})  # Checked after you hand in."]
    lines += ["### BEGIN HIDDEN TESTS", hidden, "### END HIDDEN TESTS"]
    return [new_code_cell("\n".join(lines), metadata=_role(f"{ANSWERS_ID}{len(so_far)}", 0))]
