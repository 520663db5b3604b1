"""Property tests try the same inputs on every run, however slow the machine, and Ctrl-C works."""

import signal

import pytest
from hypothesis import HealthCheck, settings

collect_ignore = ["conftest.py", "lessons/answers", "support"]  # They have no doctests.

settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A job that was started in the background ignores Ctrl-C, and some tests press it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
