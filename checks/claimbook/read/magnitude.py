"""How large a power of numbers would be, found without computing it."""

import operator
from fractions import Fraction
from functools import cache, reduce
from math import log10

from claimbook.terms import Term

MAX_POWER_DIGITS = 100_000

_RING = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}


def _digits(value: Fraction) -> float:
    return log10(max(abs(value.numerator), value.denominator))


@cache
def _rational(term: Term) -> Fraction | None:
    """The value of a term made of numerals, arithmetic and whole powers, if it is small enough to compute."""
    if term.op == "num":
        return Fraction(term.data)
    if term.free or term.op not in (*_RING, "neg", "pow"):
        return None
    values = [value for arg in term.args if (value := _rational(arg)) is not None]
    if len(values) < len(term.args) or sum(map(_digits, values)) > 2 * MAX_POWER_DIGITS:
        return None
    try:
        if term.op == "pow":
            whole = values[1].denominator == 1 and not is_too_large(*term.args)
            return values[0] ** values[1].numerator if whole else None
        return -values[0] if term.op == "neg" else reduce(_RING[term.op], values)
    except ZeroDivisionError:
        return None


def is_too_large(base: Term, exponent: Term) -> bool:
    value, times = _rational(base), _rational(exponent)
    return value is not None and times is not None and Fraction(_digits(value)) * abs(times) > MAX_POWER_DIGITS
