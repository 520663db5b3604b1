"""Small wrong changes to a right solution."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max", "sorted": "list"}


def changed(node):
    """Each thing that could stand in this node's place."""
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign) and type(node.op) in OPERATORS:
        yield type(node)(**{**vars(node), "op": OPERATORS[type(node.op)]()})
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=0)
    if isinstance(node, ast.Compare) and type(node.ops[0]) in OPERATORS:
        first = OPERATORS[type(node.ops[0])]()
        yield ast.Compare(node.left, [first, *node.ops[1:]], node.comparators)
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield ast.Constant(node.value + 1)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        if node.func.id in NAMES:
            yield ast.Call(ast.Name(NAMES[node.func.id]), node.args, node.keywords)
        if node.func.id == "abs":
            yield node.args[0]
    if isinstance(node, ast.UnaryOp):
        yield node.operand


def mutants(source):
    """(the line as it has become, the whole source), for each change inside a function."""
    tree = ast.parse(source)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    inside = {id(node) for function in functions for node in ast.walk(function)}
    before = ast.unparse(tree).splitlines()
    for node in ast.walk(tree):
        for other in changed(node) if id(node) in inside else ():
            mutant = ast.unparse(deepcopy(tree, {id(node): other}))
            lines = zip(before, mutant.splitlines(), strict=True)
            yield next(new.strip() for old, new in lines if old != new), mutant
