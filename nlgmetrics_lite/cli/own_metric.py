"""A metric on the command line: one of the package's, or a function of the user's own."""

import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from runpy import run_path
from typing import Any

from ..scoring.calling import Metric
from ..scoring.custom import as_metric
from ..scoring.registry import METRICS, VARIANTS, metric_named


def metric_for(written: str) -> Metric:
    """From "name", "name:setting=value", "file.py:function" or "module:function"."""
    place, _, name = written.rpartition(":")
    if ".py:" in written and "=" in written and not Path(place).is_file():
        raise ValueError(
            f"{written}: a function of your own takes no settings here, and cannot be a setting. "
            "Write a function in that file that calls it as you wish."
        )
    if place.endswith(".py") and name.isidentifier():
        return _function(place, name)
    if written.endswith(".py") and "=" not in written:
        raise ValueError(f"Say which function of {written} is the metric: {written}:FUNCTION.")
    is_module = all(part.isidentifier() for part in [*place.split("."), name])
    is_ours = place.lower() in map(str.lower, METRICS | VARIANTS)  # As in "bleu:lowercase".
    if is_module and not is_ours:
        return _function(place, name)
    return metric_named(written)


def _function(place: str, name: str) -> Metric:
    if place.endswith(".py") and not Path(place).is_file():
        raise ValueError(f"There is no file {place}.")
    try:
        with redirect_stdout(sys.stderr):  # What it prints must not get into the JSON.
            defined = _names_in(place)
    except Exception as error:
        raise ValueError(f"{place} cannot be loaded: {type(error).__name__}: {error}") from error
    if not callable(defined.get(name)):
        raise ValueError(f"{place} has no function {name}.")
    return as_metric(defined[name])


def _names_in(place: str) -> dict[str, Any]:
    """A file's own folder, or else the current one, is searched last for what is imported."""
    if not place.endswith(".py"):
        sys.path.append(str(Path.cwd()))
        return vars(import_module(place))
    path = Path(place).resolve()
    sys.path.append(str(path.parent))
    return run_path(str(path))
