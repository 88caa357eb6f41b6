"""The elementary functions. Each is a primitive, or notation over the primitives, which gives it its domain.

A function that is declared here is public: claim modules, typed text and SymPy input all know it by its name.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, wraps
from typing import Any, Protocol, TypeVar, overload

from claimbook.language.arrays import on_each_entry
from claimbook.language.binders import product
from claimbook.language.definitions import standard
from claimbook.language.functions import larger, where
from claimbook.language.values import Array, Integer, Number, Real, Reals, lift, number
from claimbook.terms import PI, make

_A = TypeVar("_A", bound=Array)
_F = TypeVar("_F", bound=Callable[..., Any])

ELEMENTARY: dict[str, Callable[..., Any]] = {}


class _OfOneNumber(Protocol):
    @overload
    def __call__(self, x: Number) -> Real: ...
    @overload
    def __call__(self, x: _A) -> _A: ...


def _public(function: _F) -> _F:
    ELEMENTARY[function.__name__] = function
    return function


def _of_one_number(on_number: Callable[[Any], Real]) -> _OfOneNumber:
    @wraps(on_number, updated=())
    def function(x: Any) -> Any:
        return on_array()(x) if isinstance(x, Array) else on_number(x)

    on_array = cache(lambda: on_each_entry(on_number.__name__, function))
    return _public(function)


def _primitive(op: str) -> _OfOneNumber:
    def function(x: Number) -> Real:
        return number(make(op, lift(x, Reals).term))

    function.__name__ = op
    return _of_one_number(function)


def _derived(name: str, value: Callable[[Real], Real], latex: str = "") -> _OfOneNumber:
    def body(x: Real) -> Real:
        return value(x)

    def function(x: Number) -> Real:
        return declared()(x)

    body.__name__ = function.__name__ = name
    # Declared on first use, since every run imports this module.
    declared = cache(lambda: standard(latex=latex and rf"\mathord{{{latex}}}{{\left(#1\right)}}")(body))
    return _of_one_number(function)


exp, log, sqrt, erf, floor, ceil = map(_primitive, ("exp", "log", "sqrt", "erf", "floor", "ceil"))
sin, cos, tan, asin, atan = map(_primitive, ("sin", "cos", "tan", "asin", "atan"))
sinh, cosh, tanh = map(_primitive, ("sinh", "cosh", "tanh"))
pi, E = number(PI), exp(1)

sign = _derived("sign", lambda x: where(x > 0, 1, where(x < 0, -1, 0)))
cbrt = _derived("cbrt", lambda x: where(x >= 0, x ** Fraction(1, 3), -((-x) ** Fraction(1, 3))))
log2 = _derived("log2", lambda x: log(x) / log(2), r"\log_{2}")
log10 = _derived("log10", lambda x: log(x) / log(10), r"\log_{10}")
log1p = _derived("log1p", lambda x: log(1 + x))
expm1 = _derived("expm1", lambda x: exp(x) - 1)
erfc = _derived("erfc", lambda x: 1 - erf(x))

cot = _derived("cot", lambda x: cos(x) / sin(x))
sec = _derived("sec", lambda x: 1 / cos(x))
csc = _derived("csc", lambda x: 1 / sin(x))
acos = _derived("acos", lambda x: pi / 2 - asin(x), r"\arccos")

coth = _derived("coth", lambda x: cosh(x) / sinh(x))
sech = _derived("sech", lambda x: 1 / cosh(x))
csch = _derived("csch", lambda x: 1 / sinh(x))
asinh = _derived("asinh", lambda x: log(x + sqrt(x**2 + 1)))
acosh = _derived("acosh", lambda x: log(x + sqrt(x**2 - 1)))
atanh = _derived("atanh", lambda x: (log(1 + x) - log(1 - x)) / 2)

sigmoid = _derived("sigmoid", lambda x: 1 / (1 + exp(-x)))
relu = _derived("relu", lambda x: larger(x, 0))
softplus = _derived("softplus", lambda x: log(1 + exp(x)))
gelu = _derived("gelu", lambda x: x * (1 + erf(x / sqrt(2))) / 2)


@_of_one_number
@standard(latex="#1!")
def factorial(n: Integer) -> Real:
    """1 · 2 ⋯ n, for n ≥ 0."""
    return number(make("require", (n >= 0).term, product(n, lambda i: i + 1).term))


@_public
@standard(latex=r"\binom{#1}{#2}")
def binomial(n: Real, k: Integer) -> Real:
    """n (n - 1) ⋯ (n - k + 1) / k!, and 0 for k < 0."""
    return Reals.wrap(where(k >= 0, product(k, lambda i: (n - i) / (i + 1)), 0).term)
