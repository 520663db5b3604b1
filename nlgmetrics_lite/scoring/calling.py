"""Calling any metric, the package's or a user's, with the texts that it takes."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from .result import Result

Metric = Callable[..., Result]


def inputs_of(metric: Metric) -> dict[str, bool]:
    """Which of "references", "sources" and "instruction" a metric takes, and if it must have each.

    >>> from nlgmetrics_lite import chrf
    >>> inputs_of(chrf)
    {'references': True}
    """
    stated = getattr(getattr(metric, "func", metric), "inputs", None)  # By `@metric`.
    if stated is None:
        parameters = list(inspect.signature(metric).parameters.values())
        named = [p for p in parameters if p.name in ("sources", "instruction")]
        stated = {p.name: p.default is p.empty for p in named}
        positional = [p for p in parameters if p.kind < p.KEYWORD_ONLY and p not in named]
        if len(positional) > 1 or any(p.kind is p.VAR_POSITIONAL for p in positional):
            second = positional[:2][-1]  # Whatever it is called.
            stated["references"] = second.default is second.empty
    fixed = getattr(metric, "keywords", {})  # By `functools.partial`.
    return {name: needed for name, needed in stated.items() if name not in fixed}


def needs_references(metric: Metric) -> bool:
    return inputs_of(metric).get("references", False)


def apply(metric: Metric, candidates: Any, texts: Mapping[str, Any], **settings: Any) -> Result:
    """Call a metric with those of the items' other texts that it takes."""
    taken = inputs_of(metric)
    given = {name: texts[name] for name in taken if texts.get(name) is not None}
    for name in ("references", "sources"):
        if taken.get(name) and name not in given and name not in settings:
            raise ValueError(f"This metric needs {name}, and there are none.")
    references = [given.pop("references")] if "references" in given else []
    return metric(candidates, *references, **given | settings)
