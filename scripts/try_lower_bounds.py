"""Run the tests with each dependency at its lower bound, in a temporary environment.

python scripts/try_lower_bounds.py [--lite] [PYTEST ARGUMENTS]     (with the Python in .venv)

That Python should be 3.11, since old releases have no wheels for later ones.
--lite leaves out the models' libraries, which take about 6 GB.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
EXTRAS = ["course", "test"]
MODEL_EXTRAS = ["parser", "models", "model-lessons", "model-tests"]


def main(arguments: list[str]) -> int:
    extras = EXTRAS if "--lite" in arguments else EXTRAS + MODEL_EXTRAS
    with TemporaryDirectory() as folder:
        programs = sysconfig.get_path("scripts", "venv", {"base": folder})
        python = Path(programs, "python")
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", folder]
        oldest = ["--resolution=lowest-direct", *(f"--extra={name}" for name in extras)]
        steps: list[list[str | Path]] = [
            [sys.executable, "-m", "venv", folder],
            [*install, "--compile-bytecode", *oldest, "-r", "pyproject.toml"],
            [*install, "--no-deps", "-e", "."],
        ]
        if "parser" in extras:
            steps.append([python, "-m", "nlgmetrics_lite.models.get_parser"])
        for step in steps:
            subprocess.run(step, cwd=ROOT, check=True)
        os.environ["PATH"] = os.pathsep.join([programs, os.environ["PATH"]])
        passed_on = [argument for argument in arguments if argument != "--lite"]
        return subprocess.call([python, "-m", "pytest", "-n", "auto", *passed_on], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
