"""One rule for what students see: each command is tried on a course with a teacher's own files."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nlgmetrics_lite.cli import main
from nlgmetrics_lite.teaching import copies
from nlgmetrics_lite.teaching.website.pages import write_sources

COMMANDS = ["book", "colab", "lab", "lab --no-solutions", "homework"]
KIT = "from nlgmetrics_lite.course import check, exercise, personal_exercise, require\n"


def code(source, *tags, shows=None):
    outputs = [new_output("display_data", {"text/html": shows})] if shows else []
    return new_code_cell(source, metadata={"tags": list(tags)}, outputs=outputs)


def text(source, *tags, **more):
    return new_markdown_cell(source, metadata={"tags": list(tags)}, **more)


DEFINED = code(f'{KIT}exercise("size", len("SECRET"))')
ASKED = code('answer = ...\ncheck("size", answer)', "exercise")
SOLVED = text("```python\nanswer = len('SECRET')\n```", "solution")


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "PACKAGE", tmp_path)

    def write(files):
        for name, content in {"glossary.ipynb": [], "material/__init__.py": "", **files}.items():
            if isinstance(content, list):
                widgets = {"widgets": {"state": "SECRET"}}
                notebook = new_notebook(cells=[text("# Title"), *content], metadata=widgets)
                content = nbformat.writes(notebook)
            (tmp_path / "lessons" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "lessons" / name).write_text(content, encoding="utf-8")

    return write


def hand_out(command, folder):
    """The files that students get, or None if the command refuses."""
    name, *options = command.split()
    if name == "book":
        try:
            write_sources(copies.lessons(), folder, None)
        except ValueError as error:
            print(error, file=sys.stderr)
            return None
    else:
        own = str(copies.lessons() / "homework/own.ipynb")
        more = {"lab": "--copy-only", "colab": "--repository=github.com/A/B", "homework": own}
        if main([name, str(folder), more[name], *options]):
            return None
    if name == "homework":
        release = [sys.executable, "-m", "nbgrader", "generate_assignment", "own"]
        subprocess.run(release, cwd=folder, check=True, capture_output=True)
        folder /= "release"
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.mark.parametrize(
    "command", [*COMMANDS[:-1], pytest.param("homework", marks=pytest.mark.exhaustive)]
)
@pytest.mark.filterwarnings("ignore:Left out")
def test_no_command_hands_out_an_answer(course, tmp_path, command):
    def module(name):
        return f'{KIT}from material.keys import KEY\nexercise("{name}", len(KEY))  # SECRET'

    picture = {"attachments": {"key.png": {"image/png": "SECRET"}}}
    own = [
        code(f'{KIT}require("material")\nimport material.open, helper\nDATA = "words.txt"'),
        code("import material.hidden\nKEY = 'key.txt'", "teacher"),
        text("SECRET", "teacher"),
        DEFINED,
        code('from nlgmetrics_lite import course\ncourse.personal_exercise("mine", "SECRET".find)'),
        code("solution_1 = 1 + 1", shows="SECRET"),
        ASKED,
        SOLVED,
        code('check("hidden", ...)', "exercise"),
        code("x = 'SECRET'", "solution", shows="SECRET"),
        text("SECRET", "solution", "written", **picture),
    ]
    course(
        {
            "homework/own.ipynb": own,
            "homework/own-Copy1.ipynb": [text("SECRET")],
            "homework/own (1).ipynb": [text("SECRET")],
            "homework/old/own.ipynb": own,
            "homework/.ipynb_checkpoints/own-checkpoint.ipynb": own,
            "21_own.ipynb": [text("SECRET", "teacher"), code(DEFINED.source, "teacher"), ASKED],
            "Untitled.ipynb": own,
            "my_course/source/own/own.ipynb": own,
            "homework/helper.py": "",
            "homework/words.txt": "",
            "material/open.py": module("open"),
            "material/hidden.py": module("hidden"),
            "material/next_week.py": module("next week"),
            "material/keys.py": "KEY = 'SECRET'",
        }
        | dict.fromkeys(
            ["homework/key.txt", "homework/own.ipynb.bak", "material/open.py~"], "SECRET"
        )
    )
    given = hand_out(command, tmp_path / "out")
    assert [name for name, content in given.items() if "SECRET" in content] == []
    assert any("answer = ..." in content for content in given.values())
    if command.startswith("lab"):
        assert {"homework/helper.py", "homework/words.txt", "material/open.py"} < {*given}
        for name in "homework/own.ipynb", "21_own.ipynb":
            cells = nbformat.reads(given[name], 4).cells
            script = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
            run = [sys.executable, "-c", f"{script}\nprint(check('size', 6))"]
            said = subprocess.check_output(run, cwd=(tmp_path / "out" / name).parent, text=True)
            assert said.strip() == "Not checked here."


SLIPS = {
    "a solution with no tag": [ASKED, text("<details><summary>Solution</summary>6</details>")],
    "one with no heading": [ASKED, text("Hint."), text("Lösung:\n```python\nanswer = 6\n```")],
    "one in a code cell": [ASKED, code("answer = 6")],
    "a guide with no tag": [ASKED, SOLVED, text("Because.\n\n**Marking guide.** 1 mark.")],
    "a guide with half its tags": [ASKED, SOLVED, text("Because.", "written")],
    "a guide with only its marks": [ASKED, SOLVED, text("Because.", "points-2")],
    "a misspelt tag": [ASKED, text("It is 6.", "Solutions")],
    "another": [ASKED, text("It is 6.", "teachers")],
    "a teacher's trial": [ASKED, SOLVED, code('check("size", 6)')],
    "nbgrader's marks": [ASKED, SOLVED, code("### BEGIN SOLUTION\n6\n### END SOLUTION")],
    "a solved exercise": [code('check("size", 6)', "exercise", shows="<b>Correct.</b>")],
    "a metric tagged teacher": [ASKED, code("def f(): 1", "teacher"), code("playground(f)")],
    "a helper in the answer's cell": [ASKED, code('N = 2\nexercise("b", N)'), code("print(N)")],
}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("cells", SLIPS.values(), ids=SLIPS)
def test_a_slip_is_refused_and_its_cell_named(course, tmp_path, capsys, command, cells):
    course({"homework/own.ipynb": [DEFINED, *cells]})
    assert hand_out(command, tmp_path / "out") is None
    assert f"own.ipynb, cell {2 + len(cells)}: " in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_pasted_solution_is_refused_though_it_was_never_run(course, tmp_path, capsys):
    pasted = code("answer = len('SECRET')\ncheck('size', answer)", "exercise")
    course({"homework/own.ipynb": [DEFINED, pasted, SOLVED]})
    assert hand_out("colab", tmp_path / "out") is None
    assert "cell 3: This exercise is solved" in capsys.readouterr().err


def test_a_notebook_that_is_left_out_is_named(course, tmp_path, capsys):
    course({"jaccard.ipynb": [], "teachers/exam.ipynb": []})
    assert list(hand_out("colab", tmp_path / "out")) == ["glossary.ipynb"]
    assert "21_name.ipynb: jaccard.ipynb\n" in capsys.readouterr().err
