"""The teacher's side of an assignment, as code that runs apart from any student's notebook."""

import ast

from . import code
from .code import Cell, tags, tree

STUDENTS = {"exercise", "solution", "student", "yours"}  # The tags of cells with students' work.


def own_answers(cells: list[Cell]) -> list[str]:
    """The notebook's code, but for what rests on students' work. Each part ends with exercises."""
    defining = [place for place, cell in enumerate(cells) if code.definitions(cell, cells)]
    parts, kept = [], ast.parse("from IPython.display import display").body
    ours: set[str] = set()
    theirs: set[str] = set()
    for place, cell in enumerate(cells[: max(defining, default=-1) + 1]):
        for node in tree(cell).body:
            defined, used = code.names(node)
            is_work = tags(cell) & STUDENTS and not code.is_import(node)
            if is_work or code.calls(node, "check", "input"):
                theirs |= defined - ours
            elif not used & theirs:
                kept.append(node)
                ours, theirs = ours | defined, theirs - defined
            elif place in defining:
                raise ValueError(
                    f"cell {place + 1}: It uses {min(used & theirs)}, which students can change. "
                    "Define that in this cell. For a student's own share, use personal_exercise."
                )
            else:
                theirs |= defined
        if place in defining:
            kept.sort(key=lambda node: getattr(node, "module", "") != "__future__")
            parts.append(ast.unparse(ast.Module(kept, [])))
            kept = []
    return parts


def trial(cells: list[Cell]) -> list[tuple[str, str, str]]:
    """Code to run in turn: its label, its source and its `check`. Only an exercise has all three."""
    steps = []
    for place, cell in enumerate(cells):
        if "exercise" not in tags(cell):
            steps += [("", ast.unparse(node), "") for node in tree(cell).body if _is_plain(node)]
            continue
        start, check = code.split_check(cell["source"] if tree(cell).body else "")
        solution, solved = code.split_check(code.solution_in(cells[place + 1 :]))
        if check:
            steps.append((f"start {place}", start, ast.unparse(check)))
        if check and (solution or solved):
            steps.append((f"solution {place}", solution, ast.unparse(solved or check)))
    return steps


def _is_plain(node: ast.stmt) -> bool:
    """Whether it runs at once, and needs no data. A variable that starts empty is not a constant."""
    if isinstance(node, ast.Assign):
        called = {call for call in ast.walk(node) if isinstance(call, ast.Call)}
        is_quick = called <= {*code.calls(node, "set", "frozenset", "split", "compile")}
        is_constant = is_quick or ast.unparse(node.targets[0]).isupper()
        return is_constant and bool(code.constants(node.value))
    return code.is_import(node) or isinstance(node, ast.FunctionDef | ast.ClassDef)
