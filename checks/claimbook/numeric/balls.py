"""The operations on Arb's balls. They never overflow, and they know their rounding error, so noise is never a lead."""

from fractions import Fraction
from functools import cache
from math import nan
from typing import Any

from flint import arb, ctx, fmpq

from claimbook.numeric.arithmetic import MAX_INTEGER_BITS, PYTHON_OPERATORS, TIE, Arithmetic, both, is_small_power, ite
from claimbook.terms import ANALYTIC

_HUGE = arb(2) ** MAX_INTEGER_BITS
_NAN = arb(nan)
_TINIEST = 1e-300  # a margin keeps its sign, and stays finite, as a float
_LARGEST = 1e300


def _real(value: float | Fraction) -> Any:
    return arb(fmpq(value.numerator, value.denominator)) if isinstance(value, Fraction) else arb(value)


def _is_narrow(ball: Any, scale: Any = 0) -> bool:
    """Whether at least half of the working digits have survived."""
    return bool(ball.rad() * (1 << ctx.prec // 2) <= scale + 1) and ball.is_finite()


def _margin(low: Any, high: Any) -> float:
    gap = arb(high - low)
    if gap > 0:
        return min(max(float(gap), _TINIEST), _LARGEST)
    if gap < 0:
        return max(min(float(gap), -_TINIEST), -_LARGEST)
    return TIE if _is_narrow(gap, abs(high)) else nan


def _same(left: Any, right: Any) -> float:
    return TIE if (margin := _margin(left, right)) == TIE else -abs(margin)


def _floor(value: Any) -> Any:
    if type(value) is int:
        return value
    if not (abs(value := arb(value)) < _HUGE and _is_narrow(value)):
        return _NAN
    return int(value.upper().floor().unique_fmpz())


def _sqrt(value: Any) -> Any:
    value = arb(value)
    return arb(0) if value.contains(0) and _is_narrow(value) else value.sqrt()


def _asin(value: Any) -> Any:
    value = arb(value)
    return (value.sgn() if abs(value).contains(1) and _is_narrow(value) else value).asin()


def _power(base: Any, exponent: Any) -> Any:
    if is_small_power(base, exponent):
        return base**exponent
    base = arb(base)
    if base > 0 or base < 0:
        return base**exponent
    if not _is_narrow(base):
        return _NAN
    return arb(0) if exponent > 0 else arb(1) if exponent == 0 else _NAN


def _analytic(name: str) -> Any:
    method = getattr(arb, name)
    return lambda value: method(arb(value))


def _extreme(name: str) -> Any:
    on_balls, on_integers = getattr(arb, name), {"min": min, "max": max}[name]
    return lambda a, b: on_integers(a, b) if type(a) is type(b) is int else on_balls(arb(a), arb(b))


@cache
def balls(bits: int) -> Arithmetic:
    with ctx.workprec(bits):
        pi = arb.pi()
    analytic = {name: _analytic(name) for name in ANALYTIC}
    return Arithmetic(
        _real,
        PYTHON_OPERATORS
        | analytic
        | {
            "pi": pi,
            "sqrt": _sqrt,
            "asin": _asin,
            "floor": _floor,
            "ceil": lambda value: -_floor(-value),
            "div": lambda a, b: arb(a) / b,
            "pow": _power,
            "min": _extreme("min"),
            "max": _extreme("max"),
            "margin": _margin,
            "same": _same,
            "both": both,
            "ite": ite,
        },
        lambda: ctx.workprec(bits),
    )
