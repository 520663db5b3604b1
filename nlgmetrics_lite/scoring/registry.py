"""Every metric by name: what the command line and `compare` choose from."""

import inspect
import json
import re
from contextlib import suppress
from functools import partial

from .answers import exact_match, token_f1
from .bertscore import bertscore
from .bleu import bleu
from .calling import Metric
from .chrf import chrf
from .cider import cider
from .edit_distance import ter, wer
from .faithfulness import faithfulness
from .judge import judge
from .judge.named import by_name
from .judge.pairs import judge_pairs
from .meteor import meteor
from .perplexity import perplexity
from .rouge import rouge
from .rouge_we import rouge_we
from .spice import spice


def _rouges(*variants: str) -> dict[str, Metric]:
    return {f"rouge{name}": partial(rouge, variant=name.removesuffix("#")) for name in variants}


METRICS: dict[str, Metric] = {
    "bleu": bleu,
    "chrf": chrf,
    "meteor": meteor,
    **_rouges("1", "2", "L", "W", "SU4"),
    "cider": cider,
    "spice": spice,
    "rouge-we": rouge_we,
    "bertscore": bertscore,
    "judge": by_name(judge),
    "faithfulness": faithfulness,
    "wer": wer,
    "ter": ter,
    "perplexity": perplexity,
    "exact-match": exact_match,
    "token-f1": token_f1,
}
VARIANTS: dict[str, Metric] = {  # Names that work too, but are left out of lists.
    "chrf++": partial(chrf, word_order=2),
    **_rouges(*"3456789", "Lsum", "S", "SU", "S#", "SU#"),
    "judge-pairs": by_name(judge_pairs),
}


def metric_named(written: str) -> Metric:
    """The metric for "name" or "name:setting=value,setting=value".

    >>> metric_named("bleu:max_order=2,lowercase=true")("A cat", "a cat")
    <BLEU 1.0000, 1 item>
    """
    name, _, rest = written.partition(":")
    metric = _find(name)
    parameters = inspect.signature(metric).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}
    settings = {}
    for part in re.split(r",(?=\s*\w+\s*=)", rest) if rest else []:
        key, equals, value = (piece.strip(" \"'") for piece in part.partition("="))
        if not equals or key not in defaults:
            offered = ", ".join(defaults) or "none"
            raise ValueError(f"{name} does not know {part!r}. Write setting=value, for: {offered}.")
        settings[key] = _value(value, defaults[key])
    for key, default in defaults.items():
        if default is inspect.Parameter.empty and key not in settings:
            raise ValueError(f"{name} needs a setting: write {name}:{key}=...")
    return partial(metric, **settings)


def _find(name: str) -> Metric:
    """In any case, with or without hyphens. A number at the end may belong to the variant."""
    known = {_plain(key): metric for key, metric in (METRICS | VARIANTS).items()}
    wanted = _plain(name)
    if wanted in known:
        return known[wanted]
    stem = wanted.rstrip("0123456789")
    if f"{stem}#" in known:  # As "rougeSU#" stands for rougeSU2, rougeSU9 and the rest.
        metric = known[f"{stem}#"]
        start = inspect.signature(metric).parameters["variant"].default
        return partial(metric, variant=start + wanted.removeprefix(stem))
    raise ValueError(
        f"There is no metric {name!r}. Choose from {', '.join(METRICS)}. A file's own column of "
        'scores is named with --score-column or columns={"score": ...}.'
    )


def _plain(name: str) -> str:
    return re.sub("[-_]", "", name.lower())


def _value(text: str, default: object) -> object:
    if isinstance(default, bool):
        if text.lower() not in ("true", "false"):
            raise ValueError(f"Write true or false, not {text!r}.")
        return text.lower() == "true"
    if not isinstance(default, str):
        with suppress(ValueError):
            return json.loads(text)
    return text
