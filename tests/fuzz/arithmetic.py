"""Real numbers for the evaluators: a Fraction while that is exact, and an mpmath float beyond."""

import math
import operator
from fractions import Fraction

import mpmath

mp = mpmath.mp.clone()
mp.dps = 160
HUGE, TINY, TIE = mp.mpf(10) ** 25, mp.mpf(10) ** -25, mp.mpf(10) ** -40
RELATIONS = ("le", "lt", "ge", "gt", "eq", "ne")
_RATIONAL = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
_RATIONAL |= {"neg": operator.neg, "abs": abs, "min": min, "max": max}
_EXACT = {("exp", 0): 1, ("log", 1): 0, ("cos", 0): 1, ("cosh", 0): 1}
_EXACT |= {(name, 0): 0 for name in ("sin", "tan", "asin", "atan", "sinh", "tanh", "erf")}


class Undefined(Exception):
    """A function was applied outside its domain."""


class Unsure(Exception):
    """Rounding could change the answer, so the case says nothing."""


def inexact(a):
    return mp.mpf(a.numerator) / a.denominator if isinstance(a, Fraction) else a


def is_exact(*numbers):
    return all(isinstance(a, Fraction) for a in numbers)


def close(a, b, tolerance=TIE):
    return abs(inexact(a) - inexact(b)) <= tolerance * (1 + abs(inexact(a)))


def same(a, b):
    return a == b if isinstance(a, bool) or is_exact(a, b) else close(a, b)


def nearby(a, offset):
    """A rational at about this offset from the number."""
    return (a if is_exact(a) else Fraction(int(a * 10**50), 10**50)) + offset


def compare(op, a, b):
    if isinstance(a, bool) or is_exact(a, b):
        return getattr(operator, op)(a, b)
    if close(a, b):
        raise Unsure
    return getattr(operator, op)(inexact(a), inexact(b))


def whole(a):
    if not is_exact(a) or abs(a) > 300:
        raise Unsure
    if a.denominator != 1:
        raise Undefined
    return int(a)


def compute(op, *args):
    """Sizes are kept moderate, so that 160 digits are ample."""
    result = unbounded(op, *args)
    if is_exact(result):
        if result.numerator.bit_length() + result.denominator.bit_length() > 20_000:
            raise Unsure
    elif not TINY < abs(result) < HUGE:
        raise Unsure
    return result


def unbounded(op, *args):
    a, b = args[0], args[-1]
    if op == "mul" and any(is_exact(c) and c == 0 for c in args):
        return Fraction(0)
    if op == "div" and b == 0:
        raise Undefined
    if op in _RATIONAL:
        return _RATIONAL[op](*(args if is_exact(*args) else map(inexact, args)))
    if op in ("floor", "ceil"):
        if not is_exact(a) and close(a, mp.nint(a)):
            raise Unsure
        return Fraction(getattr(math, op)(a) if is_exact(a) else int(getattr(mp, op)(a)))
    if op == "pow":
        return _power(a, b)
    if (op == "log" and a <= 0) or (op == "sqrt" and a < 0) or (op == "asin" and compare("gt", abs(a), Fraction(1))):
        raise Undefined
    if is_exact(a) and (op, a) in _EXACT:
        return Fraction(_EXACT[op, a])
    if (
        op == "sqrt"
        and is_exact(a)
        and (root := Fraction(math.isqrt(a.numerator), math.isqrt(a.denominator))) ** 2 == a
    ):
        return root
    if op not in ("log", "sqrt", "atan") and abs(inexact(a)) > HUGE**3:
        raise Unsure
    return getattr(mp, op)(inexact(a))


def _power(a, b):
    if not is_exact(b) and a < 0 and close(b, mp.nint(b)):
        raise Unsure
    integer = is_exact(b) and b.denominator == 1
    if (a == 0 and b < 0) or (a < 0 and not integer):
        raise Undefined
    if b == 0 or (is_exact(a) and a in (0, 1)):
        return Fraction(1) if b == 0 else a
    if abs(b) > 1000:
        raise Unsure
    return a ** int(b) if integer else mp.power(inexact(a), inexact(b))
