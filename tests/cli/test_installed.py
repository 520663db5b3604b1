"""Each command, installed outside the checkout from a wheel and from a git URL.

Each has a new environment with only its own extra.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from pathlib import Path

import lab as driver
import nbformat
import pytest
from installing import INSTALL, WHEELS, needs_wheels

from nlgmetrics_lite.cli import main
from notebooks import NOTEBOOKS, PRESENTED, ROOT, cells, comparable

pytestmark = [pytest.mark.exhaustive, needs_wheels]

SOURCES = ["nlgmetrics_lite", "notebooks"]
SOURCES += ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]
HOME = "https://github.com/OWNER/NAME"
LIKE_COLAB = ["ipywidgets==7.7.1", "ipython==7.34.0", "ipykernel==6.17.1"]


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module", autouse=True)
def no_way_to_the_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the package as it now stands."""
    if not shutil.which("git"):
        pytest.skip("git is not on the PATH.")
    folder = tmp_path_factory.mktemp("source")
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for step in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m test"):
        output("git", *step.split(), cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def address(request, source, tmp_path_factory):
    if request.param == "git":
        return f"git+{source.as_uri()}"
    folder = tmp_path_factory.mktemp("wheel")
    output(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source)
    [wheel] = folder.glob("*.whl")
    return wheel.as_uri()


def environment(folder, *packages):
    """Make one that has only these packages. Gives a function that finds its programs."""
    output(sys.executable, "-m", "venv", "--without-pip", folder)
    program = partial(shutil.which, path=sysconfig.get_path("scripts", "venv", {"base": folder}))
    output(*INSTALL, "--python", program("python"), *packages, cwd=folder)
    return program


@pytest.fixture
def installed(address, tmp_path):
    """The programs of a new environment that has the package, with these extras and no others."""
    return lambda extras="": environment(tmp_path / "venv", f"nlgmetrics_lite{extras} @ {address}")


def test_score(installed, tmp_path):
    nlgmetrics = installed()("nlgmetrics")
    (tmp_path / "t.csv").write_text("candidate,reference\na sofa,a couch\n", encoding="utf-8")
    by_hand = 0.25 + 0.8 * 0.75  # A function word, and a synonym from the WordNet that ships.
    assert f"{by_hand:.4f}" in output(nlgmetrics, "score", "t.csv", "-m", "meteor", cwd=tmp_path)


def test_the_statistics_need_no_extra(installed, tmp_path):
    games = "nlg.bradley_terry(list('aaaa'), list('bbbb'), [1, 1, 1, 0])"
    code = f"import nlgmetrics_lite as nlg; print(round({games}['a'], 6))"
    assert output(installed()("python"), "-c", code, cwd=tmp_path) == "0.75\n"


def test_nothing_that_is_installed_forbids_commercial_use(installed, tmp_path):
    installed()
    [package] = tmp_path.glob("venv/**/site-packages/nlgmetrics_lite")
    [details] = package.parent.glob("nlgmetrics_lite-*/METADATA")
    assert [path.name for path in package.rglob("basse_*.csv")] == ["basse_scores.csv"]
    assert "CC-BY-NC" not in details.read_text(encoding="utf-8")


def test_lab(installed, tmp_path):
    command = [installed("[course]")("nlgmetrics"), "lab", "class", "--everything"]
    with driver.serve(command, tmp_path, tmp_path) as (url, token):
        served = driver.Lab(None, url, token)
        for name in [*NOTEBOOKS, "example_files/notices.csv"]:
            assert served.request(f"api/contents/{name}?content=0")["size"]
    assert (tmp_path / "class/00_why_measure.ipynb").is_file()


@pytest.mark.needs("wmt24")
def test_fetch(installed, tmp_path):
    said = output(installed()("nlgmetrics"), "fetch", "wmt24", cwd=tmp_path)
    assert said.startswith("wmt24: ready\n")
    assert os.environ["NLGMETRICS_DATA"] in said


def test_book(installed, tmp_path):
    output(installed("[book]")("nlgmetrics"), "book", "site", "--repository", HOME, cwd=tmp_path)
    for name in ("index.html", "searchindex.js", "glossary.html", "formulas/bleu.html"):
        assert (tmp_path / "site" / name).stat().st_size
    assert "Run on Colab" in (tmp_path / "site/01_bleu.html").read_text(encoding="utf-8")
    assert list((tmp_path / "site/_static").rglob("*.woff*"))  # The formulas' letters.


def test_homework(installed, tmp_path):
    program, course = installed("[homework]"), tmp_path / "course"
    names = [Path(name).stem for name in NOTEBOOKS if name.startswith("homework/")]
    output(program("nlgmetrics"), "homework", course, "01_bleu", *names, cwd=tmp_path)
    assert {path.name for path in (course / "source").iterdir()} == {"01_bleu", *names}
    output(program("nbgrader"), "generate_assignment", "01_bleu", cwd=course)
    released = (course / "release/01_bleu/01_bleu.ipynb").read_text(encoding="utf-8")
    assert "check(" in released and "<summary>Solution" not in released


def test_colab(installed, tmp_path):
    output(installed()("nlgmetrics"), "colab", "colab", "--repository", HOME, cwd=tmp_path)
    assert all((tmp_path / "colab" / name).is_file() for name in PRESENTED)


def test_a_copy_for_colab_installs_the_course_and_runs(source, tmp_path, monkeypatch):
    """The copy is alone in its folder, its kernel lacks the course, and git stands in for GitHub."""
    assert main(["colab", str(tmp_path / "copies"), "--repository", HOME]) == 0
    copy = nbformat.read(tmp_path / "copies/14_your_own_data.ipynb", as_version=4)
    versions = "import ipywidgets, IPython; print(ipywidgets.__version__, IPython.__version__)"
    copy.cells.append(nbformat.v4.new_code_cell(versions))
    nbformat.write(copy, tmp_path / "copy.ipynb")
    program = environment(tmp_path / "venv", *LIKE_COLAB, "matplotlib", "nbclient", "pandas", "pip")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", WHEELS.as_uri())
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{source.as_uri()}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", HOME)
    output(program("jupyter-execute"), "--inplace", "copy.ipynb", cwd=tmp_path)

    _set_up, *lesson, last = cells(nbformat.read(tmp_path / "copy.ipynb", as_version=4), "code")
    assert last.outputs[0].text == "7.7.1 7.34.0\n"
    stored = cells(NOTEBOOKS["14_your_own_data.ipynb"], "code")
    assert list(map(comparable, lesson)) == list(map(comparable, stored))
