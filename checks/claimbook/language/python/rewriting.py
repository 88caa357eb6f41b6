"""Rewrite a module so that each place where Python makes a float, or decides by one, goes through `tracing`.

So does a value that a line throws away.
"""

import ast
from importlib.util import decode_source

from claimbook.language.python import tracing
from claimbook.language.python.floats import TRACING

_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
_ROUNDING = frozenset({"computed", "jit", "njit"})  # decorators of code that wants Python's own floats
_UNTOUCHED = frozenset({"annotation", "returns", "pattern"})


def rewritten(source: bytes, path: str) -> ast.Module:
    module = ast.parse(source, path)
    _Rewriter(decode_source(source)).rewrite(module)
    return module


class _Rewriter:
    def __init__(self, source: str) -> None:
        self._lines = source.split("\n")

    def rewrite(self, module: ast.Module) -> None:
        """From the leaves up, without recursion: a long sum is a deep tree."""
        places: list[tuple[ast.AST, str, int | None]] = []
        waiting: list[ast.AST] = [module]
        while waiting:
            for field, value in ast.iter_fields(node := waiting.pop()):
                children = enumerate(value) if type(value) is list else [(None, value)]
                for position, child in children:
                    if isinstance(child, ast.AST) and child._fields and field not in _UNTOUCHED and not _rounds(child):
                        places.append((node, field, position))
                        waiting.append(child)
        for parent, field, position in reversed(places):
            if position is None:
                setattr(parent, field, self._replacement(getattr(parent, field)))
            else:
                getattr(parent, field)[position] = self._replacement(getattr(parent, field)[position])

    def _replacement(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Constant(float(value)):
                return _traced("literal", node, self._spelling(node, value))
            case ast.BinOp(left, op, right) if _may_round(op, right):
                return _traced("operate", node, _OPERATORS[type(op)], left, right)
            case ast.AugAssign(ast.Name(name) as target, ast.Div() | ast.Pow() as op, value):
                before = ast.copy_location(ast.Name(name, ast.Load()), target)
                after = _traced("operate_in_place", value, _OPERATORS[type(op)], before, value)
                return ast.copy_location(ast.Assign([target], after), node)
            case ast.Compare(left, ops, others) if not any(isinstance(op, ast.Is | ast.IsNot) for op in ops):
                node.left, *node.comparators = map(_watched, (left, *others))
            case ast.If() | ast.IfExp() | ast.While():
                node.test = _watched_truth(node.test)
            case ast.comprehension():
                node.ifs = [*map(_watched_truth, node.ifs)]
            case ast.BoolOp(_, [*deciding, last]):
                node.values = [*map(_watched_truth, deciding), last]
            case ast.UnaryOp(ast.Not(), operand):
                node.operand = _watched_truth(operand)
            case ast.Expr(ast.Call() | ast.Compare() | ast.BinOp() | ast.UnaryOp() as value):
                node.value = _traced("discarded", value, value)
            case ast.Attribute(_, "pi" | "e" | "tau", ast.Load()):
                return _traced("constant", node, node)
            case ast.Call(function) if _last_name(function) in tracing.NAMES:
                node.func = _traced("callee", function, function)
            case ast.Call(ast.Name("map"), [function, *_]) if _last_name(function) in tracing.NAMES:
                node.args[0] = _traced("callee", function, function)
        return node

    def _spelling(self, node: ast.Constant, value: float) -> str:
        """Inside an f-string, Python 3.11 may misplace a node."""
        text = self._lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset].decode(errors="replace")
        try:
            return text if float(text) == value else repr(value)
        except ValueError:
            return repr(value)


def _rounds(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and any(_last_name(each) in _ROUNDING for each in node.decorator_list)


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _may_round(op: ast.operator, right: ast.expr) -> bool:
    if isinstance(op, ast.Pow):
        return not (isinstance(right, ast.Constant) and isinstance(right.value, int))
    # A traced float follows the other operators itself, unless a `Fraction` on its left rounds first.
    is_literal = isinstance(right, ast.Call) and _last_name(right.func) == "literal"
    return isinstance(op, ast.Div) or (type(op) in _OPERATORS and is_literal)


def _watched(operand: ast.expr) -> ast.expr:
    return operand if isinstance(operand, ast.Constant) else _traced("watched", operand, operand)


def _watched_truth(test: ast.expr) -> ast.expr:
    """A float that underflowed is false, though the number is not zero."""
    if isinstance(test, ast.BoolOp):
        test.values[-1] = _watched_truth(test.values[-1])
    return test if isinstance(test, ast.Compare | ast.BoolOp) else _watched(test)


def _traced(name: str, place: ast.AST, *arguments: ast.expr | str) -> ast.expr:
    module = ast.copy_location(ast.Name(TRACING, ast.Load()), place)
    function = ast.copy_location(ast.Attribute(module, name, ast.Load()), place)
    values = [ast.copy_location(ast.Constant(each), place) if isinstance(each, str) else each for each in arguments]
    return ast.copy_location(ast.Call(function, values, []), place)
