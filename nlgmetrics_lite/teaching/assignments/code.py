"""Reading and rewriting the Python in a notebook's cells. Nothing is run."""

import ast
import re
from collections.abc import Iterable


def parse(source: str) -> ast.Module:
    """Lines that are IPython's own, such as %matplotlib, are passed over."""
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse(re.sub(r"^([ \t]*)[%!].*", r"\1pass", source, flags=re.MULTILINE))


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


def defined_by(tree: ast.Module) -> set[str]:
    """The names of a cell's functions and variables."""
    names = set()
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        else:
            found = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            names |= {name.id for name in found if isinstance(name.ctx, ast.Store)}
    return names


def is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def self_contained(statements: list[ast.stmt], earlier: Iterable[ast.stmt]) -> str:
    """Code that runs `statements` with their own copies of the `earlier` functions that they use.

    So the teacher's names and the student's cannot replace each other.
    """
    functions = {node.name: node for node in earlier if isinstance(node, ast.FunctionDef)}
    used, waiting = set(), list(statements)
    while waiting:
        for node in ast.walk(waiting.pop()):
            if isinstance(node, ast.Name) and node.id in functions and node.id not in used:
                used.add(node.id)
                waiting.append(functions[node.id])
    wrapper = ast.parse("def _answers(): pass\n_answers()\ndel _answers")
    assert isinstance(wrapper.body[0], ast.FunctionDef)
    wrapper.body[0].body = [*(f for name, f in functions.items() if name in used), *statements]
    return ast.unparse(wrapper)
