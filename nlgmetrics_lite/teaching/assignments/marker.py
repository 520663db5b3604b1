"""Two of nbgrader's steps, as this course needs them for marking."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade, setenv
from traitlets import Integer

from ...course import marking
from ...course.checker.shares import same_id
from ...errors import Unavailable
from .convert import ANSWERS, ANSWERS_ID, GUIDE_ID


class OverwriteCells(preprocessors.OverwriteCells):
    """nbgrader's step that puts back the teacher's cells, made to accept a cell that was copied."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        for cell in nb.cells:
            if not label(cell):  # nbgrader empties a copied cell's metadata, and then refuses it.
                cell.metadata.pop("nbgrader", None)
        try:
            return super().preprocess(nb, resources)
        except KeyError as error:  # nbgrader found no place for a cell.
            raise Unavailable(
                f"{resources['nbgrader']['student']} was NOT marked: the cell {error} or the next "
                "was deleted. Copy their answers into a new copy of the released notebook."
            ) from error

    def report_change(self, name: str, attr: str, old: Any, new: Any) -> None:
        """A cell that students got only in part always differs."""
        if attr != "checksum" or not name.startswith((ANSWERS_ID, GUIDE_ID)):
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
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Feedback copies the other.
            shutil.copytree(resources["metadata"]["path"], folder, dirs_exist_ok=True)
            if (answers := Path(course.root, ANSWERS, about["assignment"])).is_dir():
                shutil.copytree(answers, folder, dirs_exist_ok=True)
            with setenv(**{marking.SEED: str(self.seed), marking.STUDENT: about["student"]}):
                nb, _ = super().preprocess(nb, {**resources, "metadata": {"path": folder}})

        if fault := teachers_fault(nb, source_of(course, about)):
            raise Unavailable(
                f"{about['student']} was NOT marked, since this computer could not run the "
                f"assignment's own code. Put that right, and run autograde again. {fault}"
            )
        return nb, resources

    def _compare_ids(self, source: str, known: str) -> None:
        typed = re.search(r"""STUDENT *= *["'](.*?)["']""", source)
        if typed and not same_id(typed[1], known):
            self.log.warning("%s typed the ID %r, and is marked as %s.", known, typed[1], known)


def label(cell: NotebookNode) -> str:
    """The name that nbgrader knows a cell by, if any."""
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def source_of(course: CourseDirectory, about: dict[str, str]) -> NotebookNode:
    """The teacher's version of the notebook that is being marked."""
    folder = Path(course.format_path(course.source_directory, ".", about["assignment"]))
    return nbformat.read(folder / f"{about['notebook']}.ipynb", as_version=4)


def teachers_fault(submitted: NotebookNode, source: NotebookNode) -> str | None:
    """Missing data, a missing package or a broken answer, in a cell that a test may depend on."""
    given = {c.source for c in source.cells if "yours" not in c.metadata.get("tags", [])}
    cells = [cell for cell in submitted.cells if cell.cell_type == "code"]
    last_test = max((place for place, cell in enumerate(cells) if is_grade(cell)), default=-1)
    for cell in cells[: last_test + 1]:
        has_answers = label(cell).startswith(ANSWERS_ID)
        for error in (output for output in cell.outputs if output.output_type == "error"):
            lacks_package = error.ename in ("ImportError", "ModuleNotFoundError")
            if (
                has_answers
                or error.ename == "Unavailable"
                or (lacks_package and cell.source in given)
            ):
                return f"{error.ename}: {error.evalue}"
    return None
