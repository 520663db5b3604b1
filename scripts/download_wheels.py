"""Download what the tests of installing need, so that those tests use no network.

python scripts/download_wheels.py     (with the Python in .venv; the wheels are kept there)
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WHEELS = Path(sys.prefix, "wheels")
OLD_WIDGETS = ROOT / "tests/support/ipywidgets7.txt"


def requirements() -> list[str]:
    """To build the package, to use each of its commands, and for Colab's set-up cell to run."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = [*settings["build-system"]["requires"], *settings["project"]["dependencies"], "pip"]
    for extra in ("course", "homework", "book"):
        wanted += settings["project"]["optional-dependencies"][extra]
    return wanted


if __name__ == "__main__":
    unfinished = WHEELS.with_suffix(".part")
    download = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", str(unfinished)]
    subprocess.run([*download, *requirements()], check=True)
    subprocess.run([*download, "-r", str(OLD_WIDGETS)], check=True)  # They conflict with the rest.
    shutil.rmtree(WHEELS, ignore_errors=True)
    unfinished.rename(WHEELS)
