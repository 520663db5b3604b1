"""Reading and rewriting the Python in a notebook's cells. Nothing is run."""

import ast
import re
from contextlib import suppress
from symtable import symtable
from typing import Any, NamedTuple

Cell = dict[str, Any]
DEFINERS = ("exercise", "personal_exercise", "challenge")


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
            blocks = re.findall(r"```python\n(.*?)```", cell["source"], re.DOTALL)
            return cell["source"] if cell["cell_type"] == "code" else "\n".join(blocks)
    return ""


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


def is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)
