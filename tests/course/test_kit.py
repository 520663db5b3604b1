"""The kit is documented in full, and the course's own lessons use nothing else."""

import ast
import re

import pytest

import nlgmetrics_lite as nlg
from nlgmetrics_lite import course
from notebooks import FOLDER, NOTEBOOKS, ROOT, code_of

PAGE = (ROOT / "docs/kit.md").read_text(encoding="utf-8")
SOURCES = {name: "\n".join(code_of(notebook)) for name, notebook in NOTEBOOKS.items()} | {
    path.relative_to(FOLDER).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted(FOLDER.glob("material/**/*.py"))
}


def is_documented(module, name):
    """A name from another module of the kit is in that module's own table."""
    table = re.search(rf"^\| In `{module}`.*?(\n\n|\Z)", PAGE, re.MULTILINE | re.DOTALL)
    text = PAGE if module in ("course", "course.datasets") else table[0] if table else ""
    return bool(re.search(rf"`{name}[`(]", text))


@pytest.mark.parametrize("name", course.__all__)
def test_each_name_is_there_and_is_documented(name):
    assert getattr(course, name) is not None
    assert is_documented("course", name)


@pytest.mark.parametrize("file", SOURCES)
def test_the_course_uses_the_package_as_a_teacher_would(file):
    for node in ast.walk(ast.parse(SOURCES[file])):
        if isinstance(node, ast.Import):
            assert not [a.name for a in node.names if a.name.startswith("nlgmetrics_lite.")]
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("nlgmetrics_lite"):
            module = node.module.partition(".")[2]
            for name in (alias.name for alias in node.names):
                if not module:
                    assert name in nlg.__all__
                elif not module.startswith("formulas"):
                    assert is_documented(module, name), (module, name)
    for name in re.findall(r"\bbasse\.(\w+)", SOURCES[file]):
        assert is_documented("course.datasets.basse", name), name
