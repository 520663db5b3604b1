"""What imports what, and how little is loaded before it is used."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from notebooks import ROOT

PACKAGE = ROOT / "nlgmetrics_lite"
LAYERS = (
    "version errors checks progress formulas text models scoring stats files course teaching cli"
)
FORMULAS = sorted(path.stem for path in PACKAGE.glob("formulas/[a-z]*.py"))


def printed_by(script):
    return subprocess.check_output([sys.executable, "-c", script], encoding="utf-8", cwd=ROOT)


def test_imports_point_one_way():
    layers = LAYERS.split()
    for path in set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("__*__.py")):
        home = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(home[:-1]))
                for alias in node.names:
                    package, layer, *_ = f"{module}.{alias.name}".split(".")
                    if package == PACKAGE.name:
                        assert layers.index(layer) <= layers.index(home[1]), (path, module)


@pytest.mark.parametrize("name", FORMULAS)
def test_one_formula_loads_under_a_thousand_lines(name):
    script = f"""
import pathlib, sys, nlgmetrics_lite.formulas.{name}
files = [m.__file__ for name, m in sys.modules.items() if name.startswith("nlgmetrics_lite")]
print(sum(pathlib.Path(file).read_bytes().count(b"\\n") for file in files))
"""
    assert int(printed_by(script)) < 1000


def test_a_metric_and_its_working_load_no_other_metric():
    script = "import sys, nlgmetrics_lite as nlg; nlg.show(nlg.chrf('a', 'a')); print(*sys.modules)"
    loaded = printed_by(script).split()
    assert "nlgmetrics_lite.scoring.chrf" in loaded
    assert not [name for name in loaded if name.endswith((".meteor", ".judge", ".checker"))]


def test_the_registry_is_the_same_whatever_was_imported_first():
    listing = "from nlgmetrics_lite.scoring.registry import *; print(*METRICS, *VARIANTS)"
    firsts = ["sys", "nlgmetrics_lite.scoring.answers", "nlgmetrics_lite.cli"]
    [names] = {printed_by(f"import {first}; {listing}") for first in firsts}
    assert names.startswith("bleu chrf meteor rouge1 ")
