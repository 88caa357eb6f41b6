"""The operations that compiled terms call, on floats. Integers stay Python's own.

A formula's value is its margin: positive where it holds, negative where it fails, and ±TIE where its sides are equal.
"""

import math
import operator
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from fractions import Fraction
from math import nan
from typing import Any

from flint import arb

from claimbook.terms import ANALYTIC

TIE = 1e-305
MAX_INTEGER_BITS = 20_000
PYTHON_OPERATORS = {name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs")}  # on any number


@dataclass(frozen=True, eq=False)
class Arithmetic:
    real: Callable[[Any], Any]  # from a float or a Fraction
    operations: dict[str, Any]
    setting: Callable[[], AbstractContextManager[Any]] = nullcontext


def both(first: float, second: float) -> float:
    """A false `first` guards an undefined `second`."""
    return second if second < first or (first > 0 and second != second) else first


def ite(condition: float, then: Any, otherwise: Any) -> Any:
    return then if condition > 0 else otherwise if condition < 0 else nan


def is_small_power(base: Any, exponent: Any) -> bool:
    return type(base) is type(exponent) is int and 0 <= exponent * max(base.bit_length(), 1) <= MAX_INTEGER_BITS


def _total(function: Callable[..., float], overflow: Callable[..., float] = lambda *_: nan) -> Callable[..., float]:
    def guarded(*arguments: float) -> float:
        try:
            return function(*arguments)
        except (ValueError, ZeroDivisionError):
            return nan
        except OverflowError:
            return overflow(*arguments)

    return guarded


def _by_arb(name: str) -> Callable[[float], float]:
    """Every primitive has its value from Arb, but not all are in `math`."""
    return lambda value: float(getattr(arb(value), name)())


def _power(base: float, exponent: float) -> float:
    return base**exponent if is_small_power(base, exponent) else math.pow(base, exponent)


def _margin(low: float, high: float) -> float:
    return float(high - low) or TIE


FLOATS = Arithmetic(
    lambda value: (
        float(value) if not isinstance(value, Fraction) or abs(value) < 1e308 else math.inf * (value > 0 or -1)
    ),
    PYTHON_OPERATORS
    | {name: _total(getattr(math, name, None) or _by_arb(name)) for name in (*ANALYTIC, "floor", "ceil")}
    | {name: _total(getattr(math, name), lambda _: math.inf) for name in ("exp", "cosh")}
    | {
        "pi": math.pi,
        "div": _total(operator.truediv),
        "pow": _total(_power, lambda base, _: math.inf if base > 0 else nan),
        "min": lambda a, b: a if a < b or a != a else b,
        "max": lambda a, b: a if a > b or a != a else b,
        "margin": _margin,
        "same": lambda a, b: -abs(float(a - b)) or TIE,
        "both": both,
        "ite": ite,
    },
)
