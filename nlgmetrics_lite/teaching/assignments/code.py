"""Reading and rewriting the Python in a notebook's cells. Nothing is run."""

import ast
import re
from contextlib import suppress
from pathlib import Path
from symtable import symtable
from typing import Any, NamedTuple

Cell = dict[str, Any]
DEFINERS = ("exercise", "personal_exercise", "challenge")
WRITERS = ("write_text", "write_bytes", "to_csv", "to_json", "to_excel", "save", "savefig")


def tags(cell: Cell) -> set[str]:
    return set(cell.get("metadata", {}).get("tags", []))


def parse(source: str) -> ast.Module:
    """Lines that are IPython's own, such as %matplotlib, are passed over."""
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse(re.sub(r"^([ \t]*)[%!].*", r"\1pass", source, flags=re.MULTILINE))


def tree(*cells: Cell) -> ast.Module:
    """The statements of all these cells that have Python in them."""
    body = []
    for cell in cells:
        with suppress(SyntaxError):
            body += parse(cell["source"]).body if cell["cell_type"] == "code" else []
    return ast.Module(body, [])


def calls(tree: ast.AST, *names: str) -> list[ast.Call]:
    """Each `name(...)` and `module.name(...)`."""
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", "")) in names
    ]


def argument(call: ast.Call, place: int, keyword: str) -> ast.expr | None:
    by_name = (given.value for given in call.keywords if given.arg == keyword)
    return call.args[place] if place < len(call.args) else next(by_name, None)


def split_check(source: str) -> tuple[str, ast.Call | None]:
    """The code before a last line of `check(...)`, and that call."""
    match parse(source).body:
        case [*_, ast.Expr(ast.Call(args=[ast.Constant(str()), _]) as call) as last] if (
            call in calls(call, "check")
        ):
            lines = source.encode().splitlines(keepends=True)  # Columns count bytes.
            before = b"".join(lines[: last.lineno - 1]) + lines[last.lineno - 1][: last.col_offset]
            return before.decode().rstrip(), call
    return source.rstrip(), None


def definitions(cell: Cell, cells: list[Cell]) -> list[ast.Call]:
    """The cell's calls that define an exercise, under any name that the notebook has for them."""
    definers, text = "|".join(DEFINERS), "\n".join(other["source"] for other in cells)
    known = [*DEFINERS, *re.findall(rf"\b(?:{definers}) as (\w+)", text)]
    if cell["cell_type"] == "code" and re.search(rf"\b({'|'.join(known)}) *\(", cell["source"]):
        return calls(parse(cell["source"]), *known)
    return []


def answer_of(call: ast.Call) -> str:
    """What an exercise's answer is taken from: `key`, for `key["a"]` or `lambda x: key(x)`."""
    answer = argument(call, 1, "answer")
    answer = answer.body if isinstance(answer, ast.Lambda) else answer
    if isinstance(answer, ast.Call) and answer is not argument(call, 1, "answer"):
        only_passes_on = all(isinstance(given, ast.Name | ast.Starred) for given in answer.args)
        answer = answer.func if only_passes_on else answer
    while isinstance(answer, ast.Subscript):
        answer = answer.value
    return ast.unparse(answer) if answer else ""


def checked(cells: list[Cell]) -> list[object]:
    """The names of the exercises that students are set."""
    found = calls(tree(*(cell for cell in cells if "exercise" in tags(cell))), "check")
    names = (argument(call, 0, "exercise") for call in found)
    return [name.value for name in names if isinstance(name, ast.Constant)]


def answer_names(cell: Cell) -> set[str]:
    """What an exercise asks students to define."""
    found = calls(tree(cell), "check") if "exercise" in tags(cell) else []
    answers = (argument(call, 1, "answer") for call in found)
    return {answer.id for answer in answers if isinstance(answer, ast.Name)}


def solution_in(later: list[Cell]) -> str:
    """The code in the first solution before the next exercise."""
    for cell in later:
        if "exercise" in tags(cell):
            break
        if "solution" in tags(cell) and "written" not in tags(cell):
            blocks = re.findall(r"```py(?:thon)?\n(.*?)```", cell["source"], re.DOTALL)
            return cell["source"] if cell["cell_type"] == "code" else "\n".join(blocks)
    return ""


def functions(source: str, wanted: set[str]) -> list[str]:
    """The text of each function that has one of these names."""
    found = [n for n in parse(source).body if isinstance(n, ast.FunctionDef) and n.name in wanted]
    return ["\n".join(source.split("\n")[node.lineno - 1 : node.end_lineno]) for node in found]


class Names(NamedTuple):
    defined: set[str]
    used: set[str]


def names(node: ast.AST) -> Names:
    """The notebook's variables that this code defines, and those that it or its functions read.

    >>> names(ast.parse("def f(text): return text in STOP"))
    Names(defined={'f'}, used={'STOP'})
    """
    scopes = [top := symtable(ast.unparse(node), "<cell>", "exec")]
    used = set()
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        used |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
    return Names({s.get_name() for s in top.get_symbols() if s.is_local()}, used)


def constants(tree: ast.AST) -> list[object]:
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]


def path_in(node: ast.AST | None, known: dict[str, str]) -> str:
    """The file that `"a"`, `Path("a") / "b"` or `join(a, "b")` stands for. What is not known is "."."""
    match node:
        case ast.Constant(str(name)):
            return name
        case ast.BinOp(left, ast.Div(), right):
            return f"{path_in(left, known)}/{path_in(right, known)}"
        case ast.Call(func, parts) if ast.unparse(func).endswith(("Path", "path.join")):
            return "/".join(path_in(part, known) for part in parts) or "."
    return known.get(getattr(node, "id", ""), ".")


def files_read(tree: ast.AST) -> set[Path]:
    """Each string that may name a file, but for the files that this code writes."""
    known: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            known[ast.unparse(node.targets[0])] = path_in(node.value, known)
    opened = [call for call in calls(tree, "open") if {"w", "wb"} & {*constants(call)}]
    writing = [*opened, *calls(tree, *WRITERS)]
    targets = [
        node for call in writing for node in (getattr(call.func, "value", None), *call.args[:1])
    ]
    named = {path_in(node, known) for node in ast.walk(tree)}
    return {*map(Path, named)} - {Path(path_in(node, known)) for node in targets}


def is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)
