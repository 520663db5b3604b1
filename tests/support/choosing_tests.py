"""A pytest plugin: which tests run, in what order, and on which worker.

It needs only what requirements.txt has.
"""

import os
from functools import cache
from pathlib import Path

import pytest

from nlgmetrics_lite.course.datasets.downloads import cache_folder
from nlgmetrics_lite.course.needs import why_missing
from notebooks import FOLDER, NOTEBOOKS, needs_of

# Tests download no data set: they read a local copy, or what a case study has already fetched.
DATA = Path(os.environ.get("NLGMETRICS_DATA") or cache_folder())
os.environ["NLGMETRICS_DATA"] = str(DATA.expanduser().resolve())
os.environ["TQDM_DISABLE"] = "1"
# Or idle torch threads spin, and starve a notebook's kernel on a small machine.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

# A test in these files runs a whole notebook, so they go first, shared out among the workers.
LONGEST = ["tests/lessons/test_in_browser.py"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the exhaustive tests too")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_configure(config):
    if config.getoption("numprocesses", None):  # The workers and their kernels inherit these.
        for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            os.environ.setdefault(name, "1")


def file_of(node_id):
    return node_id.partition("::")[0]


def needs(item):
    """What its markers name, and what its notebook requires: for nbval, as far as this cell."""
    marked = [need for mark in item.iter_markers("needs") for need in mark.args]
    if not notebook_of(item):
        return marked
    cells = item.cell_num + 1 if hasattr(item, "cell_num") else None
    return [*marked, *needs_of(notebook_of(item), cells)]


def notebook_of(item):
    """The name of the course's notebook that a test runs, if any."""
    if item.path.suffix == ".ipynb" and item.path.is_relative_to(FOLDER):
        name = item.path.relative_to(FOLDER).as_posix()
        return name if name in NOTEBOOKS else None
    running = getattr(getattr(item, "callspec", None), "params", {}).get("running")
    return next((name for name, notebook in NOTEBOOKS.items() if notebook is running), None)


def pytest_itemcollected(item):
    if item.path.is_relative_to(FOLDER / "case_studies"):
        item.add_marker(pytest.mark.exhaustive)


@pytest.hookimpl(trylast=True)  # After -k and -m have chosen.
def pytest_collection_modifyitems(session, config, items):
    chosen = items if config.getoption("--all") else without_exhaustive(items, session)
    chosen = without_second_runs(chosen)
    if left_out := set(items) - set(chosen):
        config.hook.pytest_deselected(items=list(left_out))
    items[:] = longest_first(chosen) if hasattr(config, "workerinput") else chosen


def without_exhaustive(items, session):
    """They still run if their file is named, or if nothing else was asked for."""
    usual = [
        item
        for item in items
        if not item.get_closest_marker("exhaustive") or session.isinitpath(item.path)
    ]
    return usual or list(items)


def without_second_runs(items):
    """nbval leaves a notebook with a model or data to a test that compares its outputs anyway."""
    compared = {notebook_of(item) for item in items if item.get_closest_marker("compares_outputs")}
    slow = {name for name in compared if needs_of(name)}
    return [i for i in items if not (i.path.suffix == ".ipynb" and notebook_of(i) in slow)]


def longest_first(items):
    """So that the workers finish together. A model, a data set or a program suggests a long run."""
    slow_files = {item.path for item in items if needs(item)}

    def place(item):
        file = file_of(item.nodeid)
        if file in LONGEST:
            return LONGEST.index(file), not needs(item)
        return len(LONGEST), item.path not in slow_files

    return sorted(items, key=place)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """A file stays on one worker and in order, as a notebook's cells must."""
    from xdist.scheduler import LoadScopeScheduling

    class Scheduling(LoadScopeScheduling):
        def _split_scope(self, nodeid):
            return nodeid if file_of(nodeid) in LONGEST else file_of(nodeid)

    config.option.loadscopereorder = False  # Keep the order of longest_first.
    return Scheduling(config, log)


@pytest.hookimpl(tryfirst=True)  # Before a fixture or a kernel is started.
def pytest_runtest_setup(item):
    """Skip what lacks a data set or a model, with the message that a learner would get."""
    for need in needs(item):
        if reason := why_unavailable(need):
            pytest.skip(reason)
    if notebook_of(item):
        # Build Matplotlib's font cache now, or the notebook would print that it is doing so.
        import matplotlib.font_manager  # noqa: F401


@cache
def why_unavailable(need):
    if need in ("java", "perl"):
        import official

        return official.why_not(need)
    return why_missing(need)


def pytest_sessionfinish(session):
    if hasattr(session.config, "workerinput"):  # The main process hears of every worker's skips.
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips forbids that.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
