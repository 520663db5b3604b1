"""Finding a metric's bad settings before any metric has spent time or money."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from .calling import Metric, apply

FREE, UNKNOWN, PAID = range(3)


def cost_of(metric: Metric | str) -> int:
    """A user's own function may call a service too. A string names a column of scores."""
    if isinstance(metric, str):
        return FREE
    function = metric.func if isinstance(metric, partial) else metric
    module = getattr(function, "__module__", None) or ""
    if module.startswith(f"{__package__}.judge"):
        return PAID
    is_ours = module.startswith(f"{__package__}.") and not hasattr(function, "__wrapped__")
    return FREE if is_ours else UNKNOWN


class _SettingsAccepted(Exception):
    pass


class _NoTexts:
    """Stops a judge when it first looks at the candidates, which is after checking its settings."""

    def __iter__(self) -> Iterator[str]:
        raise _SettingsAccepted


def try_settings(metric: Metric, candidates: Any, texts: Mapping[str, Any]) -> None:
    """A free metric scores these few items. A judge gets none, and a user's function is not run."""
    if cost_of(metric) == FREE:
        apply(metric, candidates, texts)
    elif cost_of(metric) == PAID:
        from .judge.store import VerdictFile  # Not earlier: the judge is the last to be registered.

        with suppress(_SettingsAccepted):
            apply(metric, _NoTexts(), texts)
        VerdictFile(getattr(metric, "keywords", {}).get("verdicts"), {})
