"""Two of nbgrader's steps, as this course needs them for marking."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader import preprocessors
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade, is_solution, setenv
from traitlets import Integer

from ...course import marking
from ...course.checker.shares import same_id
from ...errors import Unavailable
from ..handouts import IMPORT
from .convert import ANSWERS, GUIDE_ID

# Formgrader and the feedback page draw a table with no space between its columns.
STYLE = "<style>.cell :is(th, td) { padding: 0.2em 0.7em; border-bottom: 1px solid #ccc }</style>"


class OverwriteCells(preprocessors.OverwriteCells):
    """nbgrader's step that puts back the teacher's cells, made to accept copied and deleted ones."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        for cell in nb.cells:
            if not label(cell):  # nbgrader empties a copied cell's metadata, and then refuses it.
                cell.metadata.pop("nbgrader", None)
        about = resources["nbgrader"]
        if not any(map(label, nb.cells)):
            raise Unavailable(
                f"{about['student']} was NOT marked: the notebook has none of the assignment's "
                "cells. Copy their answers into a new copy of the released notebook."
            )
        source = source_of(CourseDirectory(parent=self), about)
        self._put_back([cell for cell in source.cells if label(cell)], nb.cells)
        return super().preprocess(nb, resources)

    def _put_back(self, wanted: list[NotebookNode], cells: list[NotebookNode]) -> None:
        """A lost cell comes back empty. An answer goes after any cell that the student wrote for it."""
        for number, cell in enumerate(wanted):
            places = {label(other): place for place, other in enumerate(cells)}
            if label(cell) not in places:
                self.log.warning("The cell %s was deleted, and is put back.", label(cell))
                later = [places[name] for name in map(label, wanted[number:]) if name in places]
                place = min(later, default=len(cells))
                if number and not is_solution(cell):
                    place = places[label(wanted[number - 1])] + 1
                cell.update(source="", id=f"lost-{number}")
                cells.insert(place, cell)

    def report_change(self, name: str, attr: str, old: Any, new: Any) -> None:
        """A cell that students got only in part always differs."""
        if attr != "checksum" or not name.startswith(GUIDE_ID):
            super().report_change(name, attr, old, new)


class Marker(preprocessors.Execute):
    """Runs a submission with the answers, the seed and the real ID. A teacher's fault is an error."""

    seed = Integer().tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        about, course = resources["nbgrader"], CourseDirectory(parent=self)
        for cell in nb.cells:
            tags = cell.metadata.get("tags", [])
            if is_grade(cell) and self.skip_cells_with_tag in tags:
                cell.metadata.tags = []  # A test that is not run would get its marks.
            if "student" in tags:
                self._compare_ids(cell.source, about["student"])
        # Not in the submission's own folder, which feedback copies.
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            ours, theirs = Path(scratch, "teacher").resolve(), Path(scratch, "student")
            shutil.copytree(source_folder(course, about), ours)
            shutil.copytree(resources["metadata"]["path"], theirs)
            if (answers := Path(course.root, ANSWERS, about["assignment"])).is_dir():
                shutil.copytree(answers, ours, dirs_exist_ok=True)
            load = f"{IMPORT} load_answers\nload_answers({str(ours)!r})"
            nb.cells.insert(0, first := new_code_cell(load, id="answers"))
            self.timeout_func = lambda cell: None if cell is first else self.timeout
            with setenv(**{marking.SEED: str(self.seed), marking.STUDENT: about["student"]}):
                nb, _ = super().preprocess(nb, {**resources, "metadata": {"path": str(theirs)}})

        if fault := teachers_fault(nb, source_of(course, about)):
            raise Unavailable(
                f"{about['student']} was NOT marked, since this computer could not run the "
                f"assignment's own code. Put that right, and run autograde again. {fault}"
            )
        nb.cells[0] = new_markdown_cell(STYLE, id="style")
        for error in (error for cell in nb.cells if is_grade(cell) for error in errors(cell)):
            error.traceback = [error.evalue]  # Its lines could be those of an answer.
        return nb, resources

    def _compare_ids(self, source: str, known: str) -> None:
        typed = re.search(r"""STUDENT *= *["'](.*?)["']""", source)
        if typed and not same_id(typed[1], known):
            self.log.warning("%s typed the ID %r, and is marked as %s.", known, typed[1], known)


def label(cell: NotebookNode) -> str:
    """The name that nbgrader knows a cell by, if any."""
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def errors(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.get("outputs", []) if output.output_type == "error"]


def source_folder(course: CourseDirectory, about: dict[str, str]) -> Path:
    return Path(course.format_path(course.source_directory, ".", about["assignment"]))


def source_of(course: CourseDirectory, about: dict[str, str]) -> NotebookNode:
    """The teacher's version of the notebook that is being marked."""
    return nbformat.read(source_folder(course, about) / f"{about['notebook']}.ipynb", as_version=4)


def teachers_fault(submitted: NotebookNode, source: NotebookNode) -> str | None:
    """Missing data, a missing package or a broken answer, in a cell that a test may depend on."""
    given = {c.source for c in source.cells if "yours" not in c.metadata.get("tags", [])}
    cells = [cell for cell in submitted.cells if cell.cell_type == "code"]
    last_test = max((place for place, cell in enumerate(cells) if is_grade(cell)), default=-1)
    for cell in cells[: last_test + 1]:
        for error in errors(cell):
            lacks_package = error.ename in ("ImportError", "ModuleNotFoundError")
            loads_answers, lacks_data = cell is cells[0], error.ename == "Unavailable"
            if loads_answers or lacks_data or (lacks_package and cell.source in given):
                return f"{error.ename}: {error.evalue}"
    return None
