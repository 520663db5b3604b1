"""Run a Markdown page's examples in the current folder, in order, as its reader would.

    python run_page.py PAGE [--endpoint URL] [--with-needs]

- A `python` or `pycon` block is run; with `>>>` in it, as a doctest. All share one namespace.
- A Python block whose first line is `# NAME.py` is saved under that name, and is not run.
- In an `sh` block, the lines that begin with `nlgmetrics` or `cd` are run.
- A `text` block directly after an example is what it prints. `...` stands for any text.
- After `<!-- needs: NAME ... -->`, an example runs only with --with-needs.
"""

import argparse
import doctest
import io
import os
import re
import shlex
import sys
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

import nlgmetrics_lite as nlg

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
ENDPOINT = "http://localhost:11434/v1"  # The only address that an example may call.


class Example(NamedTuple):
    line: int
    language: str
    source: str
    shown: str | None
    needs: list[str]


def examples(text):
    tokens = MarkdownIt().parse(text)
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if token.type == "fence" and token.info in ("python", "pycon", "sh"):
            shown = after.content if after and after.info == "text" else None
            needs = re.match(r"<!-- needs: (.*) -->", before.content if before else "")
            names = needs[1].split() if needs else []
            yield Example(token.map[0] + 1, token.info, token.content, shown, names)


def run_commands(source):
    for line in source.replace("\\\n", " ").splitlines():
        match shlex.split(line, comments=True):
            case ["cd", folder]:
                os.chdir(folder)
            case ["nlgmetrics", "fetch", *_]:
                pass  # It downloads.
            case ["nlgmetrics", command, *arguments]:
                from nlgmetrics_lite.cli import main

                no_server = ["--copy-only"] if command == "lab" else []
                assert main([command, *arguments, *no_server]) == 0, line


def run_python(source, line, page, namespace):
    if file := re.match(r"# (\S+\.py)\n", source):
        Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
        Path(file[1]).write_text(source, encoding="utf-8")
    elif source.startswith(">>>"):
        test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), line)
        test.globs = namespace
        runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
        assert not runner.run(test, out=sys.stderr.write, clear_globs=False).failed
    else:
        exec(compile("\n" * line + source, page, "exec"), namespace)


def run_page(page, endpoint, with_needs):
    # A signature ends with the version. A page may show the one that it was written with.
    text = page.read_text(encoding="utf-8")
    text = re.sub(r"(?<=\|nlgmetrics_lite:)[\d.]+", nlg.__version__, text)
    namespace = {"__name__": "__main__"}
    for line, language, source, shown, needs in examples(text):
        if needs and not with_needs:
            continue
        if "Endpoint(" in source or "url=" in source:
            assert set(re.findall(r"https?://[^\s\"',]+", source)) == {ENDPOINT}, source
            if endpoint is None:
                continue
            source = source.replace(ENDPOINT, endpoint)
        with redirect_stdout(io.StringIO()) as printed:
            if language == "sh":
                run_commands(source)
            else:
                run_python(source, line, page, namespace)
        if shown and not doctest.OutputChecker().check_output(shown, printed.getvalue(), FLAGS):
            sys.exit(f"{page.name}:{line} shows\n{shown}\nbut it prints\n{printed.getvalue()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--endpoint", help=f"stands in for {ENDPOINT}")
    parser.add_argument("--with-needs", action="store_true")
    options = parser.parse_args()
    sys.path[0] = ""  # As in a notebook, a module in the current folder can be imported.
    warnings.simplefilter("error", nlg.ScoreWarning)
    run_page(options.page.resolve(), options.endpoint, options.with_needs)
