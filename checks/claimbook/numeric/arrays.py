"""The operations on NumPy arrays, which evaluate a term at many points in one pass."""

import math
from typing import Any, TypeAlias

import numpy as np

from claimbook.numeric.arithmetic import FLOATS, PYTHON_OPERATORS, TIE, Arithmetic, ite
from claimbook.terms import ANALYTIC

Array: TypeAlias = Any


def _either(name: str, on_arrays: Any) -> Any:
    """Sizes and indices must stay Python integers."""
    on_floats = FLOATS.operations[name]

    def operation(*arguments: Any) -> Any:
        return (on_arrays if np.ndarray in map(type, arguments) else on_floats)(*arguments)

    return operation


def _finite(function: Any) -> Any:
    return lambda *arguments: np.where(arguments[-1] == 0, np.nan, function(*arguments))


def _power(base: Any, exponent: Any) -> Any:
    return np.where((base == 0) & (exponent < 0), np.nan, np.float_power(base, exponent))


def _ite(condition: Any, then: Any, otherwise: Any) -> Any:
    if not isinstance(condition, np.ndarray):
        return ite(condition, then, otherwise)
    return np.where(condition > 0, then, np.where(condition < 0, otherwise, np.nan))


_ON_ARRAYS = {
    name: getattr(np, name, None) or np.vectorize(FLOATS.operations[name], otypes=[float])
    for name in (*ANALYTIC, "floor", "ceil")
} | {
    "log": _finite(np.log),
    "div": _finite(np.divide),
    "pow": _power,
    "min": np.minimum,
    "max": np.maximum,
    "margin": lambda low, high: np.where(high == low, TIE, high - low),
    "same": lambda left, right: np.where(left == right, TIE, -abs(left - right)),
    "both": lambda first, second: np.where((first < 0) & np.isnan(second), first, np.minimum(first, second)),
}

ARRAYS = Arithmetic(
    lambda value: value if isinstance(value, np.ndarray) else FLOATS.real(value),
    PYTHON_OPERATORS
    | {name: _either(name, operation) for name, operation in _ON_ARRAYS.items()}
    | {"pi": math.pi, "ite": _ite},
    lambda: np.errstate(all="ignore"),
)
