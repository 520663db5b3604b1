"""A notebook with the course's tags, as the source of an nbgrader assignment.

nbgrader removes what lies between BEGIN and END lines when it makes the students' copy.
"""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode as Cell
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...course.marking import ANSWERS_MODULE
from ...errors import warn
from ..handouts import IMPORT, seen_by_students, tried
from ..material import Material
from . import code
from .code import tags

ANSWERS = "answers"  # The course's folder for the modules that students do not get.
GUIDE_ID = "guide-"  # How the IDs of the cells with a marking guide begin.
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
    seen = seen_by_students(path, cells, solutions=False, for_marks=True)
    made = Assignment(new_notebook(metadata={"kernelspec": KERNEL}), _material(path, cells, seen))
    exercises = questions = 0
    for place, (cell, given) in enumerate(zip(cells, seen, strict=True)):
        try:
            if "exercise" in tags(cell):
                exercises += 1
                solution = code.solution_in(cells[place + 1 :])
                made.notebook.cells += _exercise(cell, solution, exercises, made.material)
                made.automatic += _points(cell)
            elif "written" in tags(cell):
                questions += 1
                made.notebook.cells += _written(cell, questions)
                made.by_hand += _points(cell)
            elif given:
                made.notebook.cells.append(_given(nbformat.from_dict(given)))
        except (ValueError, SyntaxError) as error:
            raise ValueError(f"{path}, cell {place + 1}: {error}") from error
    for number, cell in enumerate(made.notebook.cells):
        cell.id = f"cell-{number}"
    return made


def _material(path: Path, cells: list[code.Cell], seen: list[code.Cell | None]) -> Material:
    """The files for students; and those for marking, with one module that has every answer."""
    own, material = tried(path, cells, seen)
    defined = set()
    for call in code.calls(ast.parse("\n".join(own)), "exercise"):
        name = ast.unparse(code.argument(call, 0, "name") or call)
        if name in defined:
            raise ValueError(f"{path}: Two calls of exercise(...) have the name {name}.")
        defined.add(name)
        if code.argument(call, 2, "cases") and not code.argument(call, 2, "inputs"):
            warn(f"{name} has no inputs=, so it is marked on its cases alone.")
    homes = [f"__import__({name!r})" for name in dict.fromkeys(material.exercises.values()) if name]
    keep = f"{IMPORT} keep_answers as _keep\n_keep({code.checked(cells)})"
    module = "".join(f"{part}\n{keep}\n" for part in [*own, "\n".join(homes)])
    material.answers[Path(f"{ANSWERS_MODULE}.py")] = module.encode("utf-8")
    return material


def _points(cell: Cell) -> int:
    given = [tag.removeprefix("points-") for tag in tags(cell) if tag.startswith("points-")]
    if len(given) > 1 or not all(map(str.isdecimal, given)):
        raise ValueError("Give one tag for the marks, with a whole number, as in `points-2`.")
    return int(given[0]) if given else 1


def _marks(cell: Cell) -> str:
    return "Worth 1 mark" if _points(cell) == 1 else f"Worth {_points(cell)} marks"


def _role(name: str, points: int | None = None, *, editable: bool = False) -> dict[str, object]:
    """A cell's metadata for nbgrader. One that is not editable is put back before marking."""
    role = {"schema_version": 3, "grade_id": name, "solution": editable, "locked": not editable}
    marks = {} if points is None else {"points": points}
    return {"nbgrader": role | {"grade": bool(marks), "task": False} | marks}


def _given(cell: Cell) -> Cell:
    """Without outputs, or links to lessons that are not in the assignment's folder."""
    metadata = {"tags": sorted(tags(cell))} if tags(cell) else {}
    if cell.cell_type == "code":
        return new_code_cell(cell.source, metadata=metadata)
    source = re.sub(LINK_TO_A_PAGE, r"\1", cell.source)
    return nbformat.from_dict({**cell, "source": source, "metadata": metadata})


def _exercise(cell: Cell, solution: str, number: int, material: Material) -> list[Cell]:
    """The cell for the student's answer, and the cell that gives its marks."""
    start, check = code.split_check(cell.source if cell.cell_type == "code" else "")
    if not check:
        raise ValueError('An exercise is a code cell that ends in check("its name", answer).')
    name = ast.literal_eval(check.args[0])
    if name not in material.exercises:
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
    work = f"{start}\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION\n{last_line}"
    test = f"# {_marks(cell)}. Marked here after you hand in.\n{IMPORT} mark\nmark({arguments})"
    return [
        new_code_cell(work, metadata=_role(f"exercise-{number}", editable=True)),
        new_code_cell(test, metadata=_role(f"test-{number}", _points(cell))),
    ]


def _written(cell: Cell, number: int) -> list[Cell]:
    """The cell for the student's words, and one whose guide only the teacher sees."""
    guide = _given(cell).source.replace("<details>", "<details open>")
    below = f"*{_marks(cell)}.*\n\n=== BEGIN MARK SCHEME ===\n\n{guide}\n\n=== END MARK SCHEME ==="
    role = _role(f"written-{number}", _points(cell), editable=True)
    return [
        new_markdown_cell("YOUR ANSWER HERE", metadata=role),
        new_markdown_cell(below, metadata=_role(f"{GUIDE_ID}{number}")),
    ]
