"""What a rewritten module calls in place of Python's literals, operators and numerical functions."""

import json
import math
import operator
import tomllib
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.language.declarations import in_proof, is_writing
from claimbook.language.python import exact_numbers
from claimbook.language.python.exact_numbers import PI, Exact, Operation
from claimbook.language.python.floats import Traced, applied, exact_of, exactly, traced, unspelled, watched
from claimbook.language.values import Formula

_MAX_EXPONENT = 4000
_PLAIN_NUMBERS = frozenset({int, bool, float, Fraction, Traced})
_OPERATORS = {name: getattr(operator, name) for name in ("add", "sub", "mul", "pow")} | {"div": operator.truediv}
_IN_PLACE: dict[str, Callable[[Any, Any], Any]] = {"div": operator.itruediv, "pow": operator.ipow}
_FUNCTIONS = ("exp", "sqrt", "sin", "cos", "tan", "asin", "atan", "sinh", "cosh", "tanh", "erf")
_CONSTANTS: dict[float, Exact] = {
    math.pi: PI,
    math.e: Operation("exp", (Fraction(1),)),
    math.tau: Operation("mul", (Fraction(2), PI)),
}


def literal(text: str) -> float:
    return traced(float(text), _decimal(text)) if exactly.get() else float(text)


@cache
def _decimal(text: str) -> Fraction | None:
    decimal = Decimal(text)
    return Fraction(decimal) if decimal.is_finite() and abs(decimal.adjusted()) <= _MAX_EXPONENT else None


def operate(op: str, left: Any, right: Any) -> Any:
    if type(left) in _PLAIN_NUMBERS and type(right) in _PLAIN_NUMBERS and exactly.get():
        return applied(op, _OPERATORS[op], left, right)
    return _OPERATORS[op](left, right)


def operate_in_place(op: str, left: Any, right: Any) -> Any:
    return operate(op, left, right) if type(left) in _PLAIN_NUMBERS else _IN_PLACE[op](left, right)


def constant(value: Any) -> Any:
    """An attribute that is called `pi`, `e` or `tau`, of `math` or NumPy."""
    return traced(value, _CONSTANTS.get(value)) if type(value) is float else value


def callee(function: Any) -> Any:
    return _STAND_INS.get(id(function), function) if exactly.get() else function


def discarded(value: object) -> None:
    """A formula on a line of its own is a hypothesis that would be lost."""
    if isinstance(value, Formula) and is_writing() and not in_proof():
        raise ClaimbookError("this line has no effect; put it in `given(...)`, or after `return`")


def _float(value: Any = 0) -> float:
    rounded = float(value := unspelled(value))
    return traced(rounded, _decimal(value.strip()) if isinstance(value, str) else exact_of(value))


def _logarithm(compute: Callable[..., float], value: Any, base: Any) -> float:
    known, known_base = exact_of(value), exact_of(base)
    exact = None if known is None or known_base is None else exact_numbers.logarithm(known, known_base)
    return traced(compute(value), exact)


def _log(value: Any, base: Any = None) -> Any:
    return applied("log", math.log, value) if base is None else _logarithm(lambda x: math.log(x, base), value, base)


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return operate("pow", base, exp) if mod is None else pow(base, exp, mod)


def _deciding(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    return function(*map(watched, arguments), **options)


def _converting(kind: type, *arguments: Any, **options: Any) -> Any:
    """`Fraction(0.1)` is the nearest binary fraction to Python, and one tenth to most readers."""
    for value in map(watched, map(unspelled, arguments)):
        if isinstance(value, Traced) and math.isfinite(value) and value.exact != Fraction(float(value)):
            raise ClaimbookError(
                f'`{kind.__name__}` of the float {value} keeps its rounding; pass text, as in `{kind.__name__}("0.1")`'
            )
    return kind(*arguments, **options)


def _parsing(parse: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    return parse(*arguments, **{"parse_float": literal, **options})


_REPLACED: dict[Callable[..., Any], Callable[..., Any]] = {
    float: _float,
    pow: _pow,
    math.log: _log,
    math.log2: partial(_logarithm, math.log2, base=2),
    math.log10: partial(_logarithm, math.log10, base=10),
    math.pow: partial(applied, "pow", math.pow),
    math.fabs: partial(applied, "abs", math.fabs),
    **{getattr(math, name): partial(applied, name, getattr(math, name)) for name in _FUNCTIONS},
    **{each: partial(_deciding, each) for each in (int, bool, round, max, min, math.floor, math.ceil, math.trunc)},
    **{kind: partial(_converting, kind) for kind in (Fraction, Decimal)},
    **{parse: partial(_parsing, parse) for parse in (json.load, json.loads, tomllib.load, tomllib.loads)},
}
_STAND_INS = {id(function): stand_in for function, stand_in in _REPLACED.items()}
NAMES = frozenset(function.__name__ for function in _REPLACED)
"""A call by one of these names may be to a function that has a stand-in."""
