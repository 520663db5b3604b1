"""Installs packages with no network, from the wheels that scripts/download_wheels.py keeps."""

import sys

import pytest
from download_wheels import WHEELS

INSTALL = [sys.executable, "-m", "uv", "pip", "install", "--no-config", "--offline", "--no-index"]
INSTALL += ["--find-links", WHEELS]
needs_wheels = pytest.mark.skipif(
    not WHEELS.is_dir(), reason="Run `python scripts/download_wheels.py` first."
)
