"""nbgrader's settings. Each course's nbgrader_config.py imports this by name, so it must stay."""

from nbgrader import preprocessors
from nbgrader.converters import Autograde, GenerateFeedback
from traitlets.config import Config

from ...teaching.assignments.marker import Marker, OverwriteCells


def configure(config: Config, seed: int) -> None:
    config.Marker.seed = seed
    config.Execute.setdefault("timeout", 120)  # Seconds for one cell.
    config.Autograde.autograde_preprocessors = [
        Marker if step is preprocessors.Execute else step
        for step in Autograde.autograde_preprocessors.default()
    ]
    config.Autograde.sanitize_preprocessors = [
        OverwriteCells if step is preprocessors.OverwriteCells else step
        for step in Autograde.sanitize_preprocessors.default()
    ]
    config.ClearSolutions.code_stub = {"python": ""}  # An exercise has its own starting code.
    config.ClearMarkScheme.enforce_metadata = False  # A guide has a cell of its own.
    config.GenerateFeedback.preprocessors = [
        *GenerateFeedback.preprocessors.default(),
        preprocessors.ClearHiddenTests,
        preprocessors.ClearMarkScheme,
    ]
