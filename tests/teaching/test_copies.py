"""The copies of the course that `nlgmetrics lab` hands out."""

import nbformat
import pytest

from nlgmetrics_lite.cli import main
from notebooks import NOTEBOOKS, tagged


@pytest.mark.parametrize(
    ("options", "stripped", "absent"),
    [
        ([], "homework/", "teachers/"),
        (["--no-solutions"], "", "teachers/"),
        (["--everything"], (), ()),
    ],
    ids=["plain", "no solutions", "everything"],
)
def test_copies_lose_what_they_should_and_nothing_else(tmp_path, options, stripped, absent):
    assert main(["lab", str(tmp_path), "--copy-only", *options]) == 0
    for name, notebook in NOTEBOOKS.items():
        if name.startswith(absent):
            assert not (tmp_path / name).exists()
            continue
        removed = tagged(notebook, "solution") if name.startswith(stripped) else []
        kept = [
            {**cell, "source": cell.source.replace("../nlgmetrics_lite/formulas/", "formulas/")}
            if cell not in removed
            else {**cell, "metadata": {}, "source": "*Double-click here, and write your answer.*"}
            for cell in notebook.cells
            if cell not in removed or "written" in cell.metadata.tags
        ]
        copy = nbformat.read(tmp_path / name, 4)
        assert (copy.cells, copy.metadata) == (kept, notebook.metadata)
    assert (tmp_path / "example_files/notices.csv").is_file()


def test_a_handout_warns_of_older_copies_and_leaves_them(tmp_path, capsys):
    main(["lab", str(tmp_path), "--copy-only"])
    before = (tmp_path / "01_bleu.ipynb").read_bytes()
    main(["lab", str(tmp_path), "--copy-only", "--no-solutions"])
    assert "may have solutions" in capsys.readouterr().err
    assert (tmp_path / "01_bleu.ipynb").read_bytes() == before
