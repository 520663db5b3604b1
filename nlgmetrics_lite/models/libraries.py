"""Whether the optional libraries can be used yet."""

import platform
import sys
import sysconfig
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from ..errors import Unavailable


def check_not_installing(part: str) -> None:
    """start.py marks the "parser" and the "models" until they are whole."""
    if Path(sys.prefix, f"installing-{part}").exists():
        raise Unavailable(
            "The libraries for this are still being installed, which takes a few minutes. Run this "
            "again then. Progress is in .venv/models.log; if it was cut off, "
            "`python start.py models` finishes it."
        )
    invalidate_caches()  # They may have arrived since this program began.


def need_libraries(*names: str) -> None:
    intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    no_wheel = intel_mac or sysconfig.get_platform() == "win-arm64"
    if "torch" in names and no_wheel and not find_spec("torch"):
        raise Unavailable(
            "This needs torch, and PyPI has no recent one for Intel Macs or Windows on Arm. "
            "Read this lesson with its stored outputs, or run it on Binder."
        )
    check_not_installing("models")
    if missing := [name for name in names if not find_spec(name)]:
        raise Unavailable(
            f"This needs {' and '.join(missing)}. Run `pip install {' '.join(missing)}`. If you "
            "started the course with start.py, run `python start.py models` instead."
        )
