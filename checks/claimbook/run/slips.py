"""Slips in a claim module that Python passes over in silence, or reports with no remedy."""

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from typing import TypeGuard

from claimbook.errors import ClaimbookError
from claimbook.installation import ENGINE
from claimbook.results import Place

_CALLED = {
    "claim": '@claim("my-id", expect="proved")',
    "lemma": '@lemma("my-id")',
    "cited": '@cited("my-id", source="...")',
}
_SCRIPTS = {"proof", "counterexample", "example"}
_SYMBOLIC = {*_CALLED, *_SCRIPTS, "definition", "notation"}
_CONNECTIVES = {"every", "some", "both", "either", "implies", "iff"}
_NO_POWER = "`^` is not a power in Python; write `**`, or `operator.xor(a, b)` for exclusive or"
_SINGULARS = {"reals": "real", "integers": "integer", "sizes": "size", "indices": "index", "vectors": "vector"}
_SINGULARS |= {"matrices": "matrix", "variables": "variable"}


def refuse_slips(file: Path) -> None:
    """Most of these would drop a claim, a hypothesis or a term without a word."""
    try:
        module = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return  # importing it says why
    for node, message in _slips(module):
        error = ClaimbookError(message)
        error.place = Place(str(file), node.lineno)
        raise error


def _slips(module: ast.Module) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    yield from _late_functions(module)
    yield from _carets(module)
    for statement in ast.walk(module):
        match statement:
            case ast.Expr(ast.Call(ast.Name(name))) if name in _CALLED and statement.col_offset == 0:
                yield statement, f"`{name}(...)` declares nothing without its `@`; write `{_CALLED[name]}`"
            case ast.FunctionDef(decorator_list=[decorator, *_]) if (name := _name(decorator)) in _SYMBOLIC:
                if isinstance(decorator, ast.Name) and name in _CALLED:
                    yield decorator, f"`@{name}` needs its arguments, as in `{_CALLED[name]}`"
                if isinstance(decorator, ast.Call) and name not in _CALLED and not decorator.keywords:
                    yield decorator, f"`@{ast.unparse(decorator.func)}` takes no parentheses"
                for line in ast.walk(statement):
                    if isinstance(line, ast.stmt) and (message := _slip_in(line, in_proof=name in _SCRIPTS)):
                        yield line, message


def _late_functions(module: ast.Module) -> Iterator[tuple[ast.Lambda | ast.FunctionDef, str]]:
    """Functions that are collected in a loop all see its last value."""
    for node in ast.walk(module):
        targets, kept = _collected(node)
        for value in kept:
            for function in _functions_in(value, node):
                body = [function.body] if isinstance(function, ast.Lambda) else function.body
                own = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)} | _names(body, ast.Store)
                for name in sorted((_names(body, ast.Load) - own) & _names(targets, ast.Store)):
                    yield function, f"each of these functions sees the last `{name}`; add the parameter `{name}={name}`"


def _functions_in(value: ast.expr, loop: ast.AST) -> Iterator[ast.Lambda | ast.FunctionDef]:
    """A decorated one, such as a definition, may keep its own values."""
    lines = loop.body if isinstance(loop, ast.For) else []
    plain = {line.name: line for line in lines if isinstance(line, ast.FunctionDef) and not line.decorator_list}
    for part in value.elts if isinstance(value, ast.Tuple | ast.List) else [value]:
        if isinstance(part, ast.Lambda):
            yield part
        elif isinstance(part, ast.Name) and part.id in plain:
            yield plain[part.id]


def _collected(node: ast.AST) -> tuple[list[ast.expr], list[ast.expr]]:
    """A loop's variables, and the values that it keeps for later."""
    match node:
        case ast.ListComp(value, loops) | ast.SetComp(value, loops) | ast.DictComp(_, value, loops):
            return [loop.target for loop in loops], [value]
        case ast.For(target, _, body):
            return [target], [stored for line in body if (stored := _stored_by(line))]
    return [], []


def _stored_by(line: ast.stmt) -> ast.expr | None:
    match line:
        case ast.Expr(ast.Call(ast.Attribute(_, "append"), [value])) | ast.Assign([ast.Subscript()], value):
            return value
    return None


def _names(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, use)}


def _carets(module: ast.Module) -> Iterator[tuple[ast.expr, str]]:
    """To Python, `10^6` is 12. A symbolic operand refuses `^` itself."""
    for node in ast.walk(module):
        match node:
            case ast.BinOp(left, ast.BitXor(), right) if not _names([left, right], ast.Load):
                yield node, _NO_POWER
            case ast.FunctionDef(decorator_list=[decorator, *_]) if _name(decorator) in _SYMBOLIC:
                yield from ((part, _NO_POWER) for part in ast.walk(node) if _looks_like_power(part))


def _looks_like_power(node: ast.AST) -> TypeGuard[ast.BinOp]:
    """`2^k` and `k^2` do, and `k ^ 1` flips a bit."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor)):
        return False
    return any(isinstance(side, ast.Constant) and side.value != 1 for side in (node.left, node.right))


def _name(node: ast.expr) -> str:
    owner, _, name = ast.unparse(node.func if isinstance(node, ast.Call) else node).rpartition(".")
    return name if owner or name not in _SCRIPTS else ""  # a bare `@example` is Hypothesis's


def _slip_in(line: ast.stmt, *, in_proof: bool) -> str:
    remedy = "put it in `proof.have(...)`" if in_proof else "put it in `given(...)`, or after `return`"
    match line:
        case ast.Expr(ast.Compare() | ast.BinOp() | ast.UnaryOp() | ast.BoolOp() | ast.Tuple([ast.Compare(), *_])):
            return f"this line has no effect; {remedy}. If it continues the line above, put both in parentheses"
        case ast.Expr(ast.Call(ast.Name(name))) if name in _CONNECTIVES:
            return f"this line has no effect; {remedy}"
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("proof"), "block" | "induction" as name))):
            return f"`proof.{name}` does nothing on its own; write `with proof.{name}(...):` and indent its steps"
        case ast.Assign([ast.Name()], ast.Call(ast.Name(name), [ast.Constant(str(names)), *_])):
            if name in _SINGULARS and names.isidentifier():
                return f"`{name}` gives a tuple; for one variable, write `{_SINGULARS[name]}`"
    return ""


def remedy_for(error: BaseException) -> str:
    """What to add to Python's own message about a name that it cannot find."""
    match error:
        case NameError(name=str(name)):
            if name in import_module("claimbook.api").__all__:
                return "; start the module with `from claimbook import *`"
            frame = list(walk_tb(error.__traceback__))[-1][0]
            return _library_import(name) or _nearest(name, [*frame.f_locals, *frame.f_globals])
        case AttributeError(name=str(name)):
            if isinstance(error.obj, import_module("claimbook.language.values").Array):
                return "; an array has `.size`, `x[i]` and `@`, and its sum is `total(x.size, lambda i: x[i])`"
            return _nearest(name, dir(error.obj))
        case ImportError(name=str(module)) if module.startswith("claimbook"):
            wanted = re.match(r"cannot import name '(\w+)'", str(error))
            return _library_import(wanted[1]) or _nearest(wanted[1], dir(import_module(module))) if wanted else ""
    return ""


def _library_import(name: str) -> str:
    for file in sorted((ENGINE / "theory").glob("*.py")):
        if f"\ndef {name}(" in file.read_text(encoding="utf-8"):
            return f"; write `from claimbook.theory.{file.stem} import {name}`"
    return ""


def _nearest(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name, [each for each in known if not each.startswith("_")], 1, 0.7)
    return f"; did you mean `{close[0]}`?" if close else ""
