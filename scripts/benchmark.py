"""Time the metrics beside their peers, at two sizes of corpus, and in the playgrounds.

python scripts/benchmark.py [peers] [sizes] [playgrounds] [METRIC ...] [--repeat N]

Needs Linux or macOS, Java, the data sets, and `pip install -e ".[test,benchmark]"`. Every
measurement is made in a new process, so no cache is warm. It fails if a score differs from the
official tool's.

Each tool runs N times, and its quickest run counts. docs/agreement.md has the rest of the method.
"""

import argparse
import os
import pickle
import resource
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmark_jobs import DEFAULTS, tools

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
METRICS = ("BLEU", "chrF", "ROUGE", "CIDEr-D", "METEOR", "WER", "TER", "BERTScore", "faithfulness")
SHARED = ("WMT24", "Flickr8k", "BASSE")
DATA = {"ROUGE": (*SHARED, "WMT24, one reference"), "faithfulness": ("mtRAG",)}
RUN_ONCE = ("TER", "BERTScore", "faithfulness")  # They are slow, and are left out of `sizes` too.
TOLERANCE = {"METEOR": 1e-6, "BERTScore": 1e-5, "faithfulness": 1e-5}  # And 1e-9 for the rest.


class Run(NamedTuple):
    seconds: float
    megabytes: float
    scores: list[float]


def afresh(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def prepare(metric: str, data: str, texts: Path) -> None:
    """This has a process of its own, or reading the data set would count as the tool's memory."""
    from benchmark_texts import texts_for

    texts.write_bytes(pickle.dumps(texts_for(metric, data)))


def measure(metric: str, data: str, tool: str, texts: Path) -> Run:
    """The peak memory is that of the whole process with its texts, or of Java's if that is more."""
    warnings.simplefilter("ignore")
    with texts.open("rb") as file:
        job = tools(metric, data)[tool](pickle.load(file))
    start = time.perf_counter()
    scores = job()
    seconds = time.perf_counter() - start
    whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    peak = max(resource.getrusage(who).ru_maxrss for who in whose)
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), scores)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def runs(metric: str, data: str, names: list[str], repeat: int) -> list[Run]:
    """The tools take turns, and each one's quickest run counts."""
    with TemporaryDirectory() as folder:
        texts = Path(folder, "texts")
        afresh(prepare, metric, data, texts)
        turns = [[afresh(measure, metric, data, t, texts) for t in names] for _ in range(repeat)]
    return list(map(min, zip(*turns, strict=True)))


def peers(metrics: list[str], repeat: int) -> bool:
    header("Metric", "Data", "Ours", "Peer", "Its time", "Speed-up", "MB, ours / its")
    equal = True
    for metric in metrics:
        for data in DATA.get(metric, SHARED):
            names = list(tools(metric, data))
            ours, *others = runs(metric, data, names, 1 if metric in RUN_ONCE else repeat)
            for name, its in zip(names[1:], others, strict=True):
                gap = max(abs(a - b) for a, b in zip(ours.scores, its.scores, strict=True))
                same = name == DEFAULTS or gap <= TOLERANCE.get(metric, 1e-9)
                equal &= same or name != names[1]  # Only the first peer is official.
                row(
                    *(metric, data, f"{ours.seconds:.3f} s"),
                    name if same else f"{name} (score differs by {gap:.0e})",
                    *(f"{its.seconds:.3f} s", f"{its.seconds / ours.seconds:.1f}×"),
                    f"{ours.megabytes:.0f} / {its.megabytes:.0f}",
                )
    return equal


def sizes(metrics: list[str]) -> None:
    header("Metric", "10,000 segments", "100,000 segments")
    for metric in metrics:
        if metric not in RUN_ONCE:
            found = [runs(metric, size, ["ours"], 1)[0] for size in ("10,000", "100,000")]
            row(metric, *(f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in found))


def keystrokes(path: Path) -> list[float]:
    """Run a lesson up to its playground, then delete letters from each of its examples in turn."""
    import nbformat  # Here, since it takes seconds, and every measurement imports this file anew.

    cells = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
    place = next(i for i, source in enumerate(cells) if source.startswith("playground("))
    namespace: dict[str, Any] = {}
    os.chdir(path.parent)  # As in Jupyter, so that the lesson finds its material.
    sys.path.insert(0, str(path.parent))
    with warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
        exec("\n".join(cells[:place]), namespace)
        live = eval(cells[place], namespace)

    def timed() -> Iterator[float]:
        for name in live.examples:
            live.example.value = name
            for _ in range(min(8, len(live.candidate.value))):
                start = time.perf_counter()
                live.candidate.value = live.candidate.value[:-1]
                yield 1000 * (time.perf_counter() - start)

    return list(timed())


def playgrounds() -> None:
    """The judge's playground is left out: it waits for a button."""
    header("Playground", "Median update", "Slowest")
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        source = path.read_text(encoding="utf-8")
        if '"playground(' in source and "button=True" not in source:
            times = afresh(keystrokes, path)
            row(path.stem, f"{median(times):.1f} ms", f"{max(times):.1f} ms")


def main() -> int:
    parts = ["peers", "sizes", "playgrounds"]
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("only", nargs="*")
    parser.add_argument("--repeat", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.only) - {*parts, *METRICS}:
        parser.error(f"{unknown} is not among {[*parts, *METRICS]}")
    os.environ |= {"TQDM_DISABLE": "1", "TRANSFORMERS_VERBOSITY": "error"}
    metrics = [name for name in METRICS if name in options.only] or list(METRICS)
    parts = [part for part in parts if part in options.only] or parts
    equal = "peers" not in parts or peers(metrics, options.repeat)
    if "sizes" in parts:
        sizes(metrics)
    if "playgrounds" in parts:
        playgrounds()
    return int(not equal)


if __name__ == "__main__":
    sys.exit(main())
