"""The exact value behind a float: a fraction, or an operation on such values."""

import math
import operator
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from flint import arb, ctx, fmpq

from claimbook.terms import Term, make, num

# Past these, the value is given up, so that a long numerical loop stays quick.
_MAX_BITS, _MAX_OPERATIONS = 1 << 14, 200
_PRECISIONS = (128, 4096)
_RATIONAL = {name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs")} | {"div": operator.truediv}


class Operation(NamedTuple):
    op: str  # as in a term
    operands: tuple["Exact", ...] = ()
    size: int = 1


Exact: TypeAlias = Fraction | Operation
PI = Operation("pi")


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def combined(op: str, *operands: Any) -> Exact | None:
    """None if it is too large to keep, or divides by zero."""
    if all(type(operand) is Fraction for operand in operands):
        try:
            if op in _RATIONAL:
                return value if _bits(value := _RATIONAL[op](*operands)) <= _MAX_BITS else None
            if op == "pow" and operands[1].denominator == 1 and _bits(operands[0]) * abs(operands[1]) <= _MAX_BITS:
                return Fraction(operands[0] ** operands[1])
        except ZeroDivisionError:
            return None
    size = 1 + sum(operand.size for operand in operands if type(operand) is Operation)
    return Operation(op, operands, size) if size <= _MAX_OPERATIONS else None


def logarithm(value: Exact, base: Exact) -> Exact | None:
    """An integer where the value is a power of the base, which no enclosure could show."""
    quotient = combined("div", Operation("log", (value,)), Operation("log", (base,)))
    nearest = None if quotient is None else nearest_float(quotient)
    if nearest is not None and math.isfinite(nearest) and combined("pow", base, Fraction(round(nearest))) == value:
        return Fraction(round(nearest))
    return quotient


def term_of(exact: Exact) -> Term:
    return num(exact) if isinstance(exact, Fraction) else make(exact.op, *map(term_of, exact.operands))


def _ball(exact: Exact) -> Any:
    if isinstance(exact, Fraction):
        return arb(fmpq(exact.numerator, exact.denominator))
    balls = map(_ball, exact.operands)
    return (operator.pow if exact.op == "pow" else _RATIONAL.get(exact.op) or getattr(arb, exact.op))(*balls)


def nearest_float(exact: Exact) -> float | None:
    """None if it has no value."""
    if isinstance(exact, Fraction) and _bits(exact) < 1000:
        return float(exact)
    with ctx.workprec(_PRECISIONS[-1]):
        return float(ball) if (ball := _ball(exact)).is_finite() else None


def sign_of_difference(left: Exact, right: Exact) -> int | None:
    """None if no enclosure tells."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return (left > right) - (left < right)
    if left == right:
        return 0
    for precision in _PRECISIONS:
        with ctx.workprec(precision):
            gap = _ball(left) - _ball(right)
            if gap > 0 or gap < 0 or gap == 0:  # each is True only when it is certain
                return (gap > 0) - (gap < 0)  # type: ignore[no-any-return]
    return None
