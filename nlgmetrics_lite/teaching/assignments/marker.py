"""What a course's nbgrader_config.py loads: nbgrader's settings, and two of its steps for marking."""

import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade, is_solution, setenv
from traitlets import Integer
from traitlets.config import Config, Configurable

from ...course import marking
from ...course.checker.shares import same_id
from ...errors import Unavailable
from .convert import ANSWERS_ID, GUIDE_ID


def configure(config: Config, seed: int) -> None:
    config.Marker.seed = seed
    config.Execute.setdefault("timeout", 120)  # Seconds for one cell.
    config.Autograde.autograde_preprocessors = [
        Marker if step is preprocessors.Execute else step
        for step in Autograde.autograde_preprocessors.default()
    ]
    config.Autograde.sanitize_preprocessors = [
        Restorer if step is preprocessors.OverwriteCells else step
        for step in Autograde.sanitize_preprocessors.default()
    ]
    config.ClearSolutions.code_stub = {"python": ""}  # An exercise has its own starting code.
    config.ClearMarkScheme.enforce_metadata = False  # A guide has a cell of its own.
    config.GenerateFeedback.preprocessors = [
        *GenerateFeedback.preprocessors.default(),
        preprocessors.ClearHiddenTests,
        preprocessors.ClearMarkScheme,
    ]


class Restorer(preprocessors.OverwriteCells):
    """Puts back the teacher's cells, if a student changed, copied or deleted them."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        for cell in nb.cells:
            if not label(cell):  # nbgrader empties a copied cell's metadata, and then refuses it.
                cell.metadata.pop("nbgrader", None)
        about = resources["nbgrader"]
        originals = [cell for cell in source_of(self, about).cells if label(cell)]
        for number, cell in enumerate(originals):
            if label(cell) not in map(label, nb.cells):
                self.log.warning("%s deleted the cell %s.", about["student"], label(cell))
                put_back(originals[number:], nb.cells)
        return super().preprocess(nb, resources)

    def report_change(self, name: str, attr: str, old: Any, new: Any) -> None:
        """A cell that students got only in part always differs."""
        if attr != "checksum" or not name.startswith((ANSWERS_ID, GUIDE_ID)):
            super().report_change(name, attr, old, new)


class Marker(preprocessors.Execute):
    """Runs a submission with the seed and the student's real ID. The teacher's faults are errors."""

    seed = Integer().tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        about = resources["nbgrader"]
        for cell in nb.cells:
            tags = cell.metadata.get("tags", [])
            if is_grade(cell) and self.skip_cells_with_tag in tags:
                cell.metadata.tags = []  # A test that is not run would get its marks.
            if "student" in tags:
                self._compare_ids(cell.source, about["student"])
        with setenv(**{marking.SEED: str(self.seed), marking.STUDENT: about["student"]}):
            nb, resources = super().preprocess(nb, resources)

        if fault := teachers_fault(nb, source_of(self, about)):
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


def source_of(step: Configurable, about: dict[str, str]) -> NotebookNode:
    """The teacher's version of the notebook that is being marked."""
    course = CourseDirectory(parent=step)
    folder = Path(course.format_path(course.source_directory, ".", about["assignment"]))
    return nbformat.read(folder / f"{about['notebook']}.ipynb", as_version=4)


def put_back(originals: list[NotebookNode], cells: list[NotebookNode]) -> None:
    """Insert the first of `originals` before the next one that is there, so after any new cells."""
    missing, *later = originals
    if is_solution(missing):  # The teacher's version has the answer.
        is_code = missing.cell_type == "code"
        missing.source = "" if is_code else "*This cell was deleted. Look for an answer near it.*"
    missing.id = f"restored-{missing.id}"
    names = set(map(label, later))
    place = next((i for i, cell in enumerate(cells) if label(cell) in names), len(cells))
    cells.insert(place, missing)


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
