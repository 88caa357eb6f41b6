"""Floats that remember the number that was written, so that Python's rounding never reaches a statement.

The loader rewrites each module so that its literals, quotients and powers are `Traced`. A float with no such record
came from code that rounds, and is refused.
"""

import math
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal, Inexact, getcontext
from fractions import Fraction
from inspect import unwrap
from numbers import Rational, Real
from typing import Any, NoReturn

from claimbook.errors import ClaimbookError
from claimbook.language.python import exact_numbers
from claimbook.language.python.exact_numbers import Exact
from claimbook.terms import Term, num

MAX_FLOAT_DIGITS = 12
TRACING = "__tracing__"  # the built-in name under which a rewritten module finds `tracing`
_TIE = 1e-9  # rounded numbers that are closer than this, relative to their size, may lie either way
_NOISE = 1e-12  # what rounding may leave of a zero
_REMEDY = (
    'Write it with claimbook\'s own functions, as in `exact(1)/3` or `tanh(20)`, or as text, as in `exact("0.25")`. '
    "Floating point belongs in a figure or a `@computed` function"
)

exactly = ContextVar("exactly", default=False)
"""Whether numbers mean what is written. Otherwise, they behave as Python's."""


@contextmanager
def reading_exactly(wanted: bool = True) -> Iterator[None]:
    token = exactly.set(wanted)
    try:
        yield
    finally:
        exactly.reset(token)


def is_rewritten(function: Callable[..., Any]) -> bool:
    return TRACING in getattr(unwrap(function), "__builtins__", ())


def number_term(value: int | float | Fraction | Decimal) -> Term:
    """The number that a Python number stands for."""
    if isinstance(value, Decimal) and exactly.get() and getcontext().flags[Inexact]:
        raise ClaimbookError(f"{value} may be rounded, as some arithmetic on Decimals was; use `Fraction` instead")
    if not isinstance(value, float):
        return num(Fraction(value))
    if (exact := exact_of(value)) is not None:
        return exact_numbers.term_of(exact)
    # Code that the loader did not read, such as a notebook's, leaves only the digits to go by.
    decimal = Decimal(str(value))
    if exactly.get() or not math.isfinite(value) or len(decimal.normalize().as_tuple().digits) > MAX_FLOAT_DIGITS:
        raise ClaimbookError(f"{value} is a rounded float, whose exact value is not known. {_REMEDY}")
    return num(Fraction(decimal))


def exact_of(value: object) -> Exact | None:
    if isinstance(value, Traced):
        return value.exact
    return Fraction(int(value.numerator), int(value.denominator)) if isinstance(value, Rational) else None


def traced(value: float, exact: Exact | None) -> float:
    if exact is None or not exactly.get():
        return value
    made = Traced(value)
    made.exact = exact
    return made


def applied(op: str, compute: Callable[..., Any], *operands: Any) -> Any:
    """What Python computes, with the exact value of the operation if that is a float."""
    plain = [float(each) if isinstance(each, Traced) else each for each in operands]
    known = [exact for each in operands if (exact := exact_of(each)) is not None] if exactly.get() else []
    if len(known) < len(operands):
        return compute(*plain)
    try:
        value = compute(*plain)
    except (ArithmeticError, ValueError):
        # Rounding alone may have made a divisor zero, or a power too large.
        exact = exact_numbers.combined(op, *known)
        if exact is None or (nearest := exact_numbers.nearest_float(exact)) is None:
            raise
        return traced(nearest, exact)
    return traced(value, exact_numbers.combined(op, *known)) if isinstance(value, float) else value


def _undecidable(what: str) -> NoReturn:
    raise ClaimbookError(f"rounding decides {what}. {_REMEDY}; for a float that stands for an integer, use `round`")


def _sign(left: Any, right: Any) -> int | None:
    """Of the exact difference, or None where the floats can be trusted to tell it."""
    first, second = exact_of(left), exact_of(right)
    if first is not None and second is not None:
        if (sign := exact_numbers.sign_of_difference(first, second)) is not None:
            return sign
    elif any(exact is None and not math.isfinite(each) for exact, each in ((first, left), (second, right))):
        return None if first is None and second is None else _sign_against_infinity(left, right, first is None)
    elif not math.isclose(left, right, rel_tol=_TIE, abs_tol=_NOISE if 0 in (first, second) else 0):
        return None
    _undecidable(f"how {left} compares with {right}")


def _sign_against_infinity(left: float, right: float, is_left: bool) -> int | None:
    infinite = float(left) if is_left else -float(right)
    return None if math.isnan(infinite) else 1 if infinite > 0 else -1


def _arithmetic(op: str, compute: Callable[[Any, Any], Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    def forward(left: Any, right: Any) -> Any:
        both_numbers = isinstance(left, Real) and isinstance(right, Real)
        return applied(op, compute, left, right) if both_numbers else NotImplemented

    return forward, lambda right, left: forward(left, right)


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[..., Any]:
    def compared(self: float, other: Any) -> Any:
        if not isinstance(other, Real):
            return NotImplemented
        if exactly.get() and type(other) is float and math.isfinite(other):
            # A module's own comparisons are `watched`, so this is a literal in a library or in a `case`.
            other = traced(other, Fraction(repr(other)))
        if exactly.get() and (sign := _sign(self, other)) is not None:
            return compare(sign, 0)
        return compare(float(self), float(other) if isinstance(other, float) else other)

    return compared


def _floor_quotient(left: Any, right: Any) -> Any:
    if not exactly.get():
        return applied("", operator.floordiv, left, right)
    whole = math.floor(watched(applied("div", operator.truediv, left, right)))
    return traced(float(whole), Fraction(whole))


def _remainder(left: Any, right: Any) -> Any:
    return left - right * _floor_quotient(left, right) if exactly.get() else applied("", operator.mod, left, right)


class Traced(float):
    """Python's own float, with the number that it stands for. With none, it refuses to settle a close call."""

    exact: Exact | None = None

    __add__, __radd__ = _arithmetic("add", operator.add)
    __sub__, __rsub__ = _arithmetic("sub", operator.sub)
    __mul__, __rmul__ = _arithmetic("mul", operator.mul)
    __truediv__, __rtruediv__ = _arithmetic("div", operator.truediv)
    __pow__, __rpow__ = _arithmetic("pow", operator.pow)
    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__, __ne__ = map(_comparison, (operator.eq, operator.ne))

    def __floordiv__(self, other: Any) -> Any:
        return _floor_quotient(self, other) if isinstance(other, Real) else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        return _floor_quotient(other, self) if isinstance(other, Real) else NotImplemented

    def __mod__(self, other: Any) -> Any:
        return _remainder(self, other) if isinstance(other, Real) else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        return _remainder(other, self) if isinstance(other, Real) else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __neg__(self) -> Any:
        return applied("neg", operator.neg, self)

    def __pos__(self) -> float:
        return self

    def __abs__(self) -> Any:
        return applied("abs", abs, self)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __hash__(self) -> int:
        nearest = exact_numbers.nearest_float(self.exact) if self.exact is not None else None
        return hash(float(self) if nearest is None else nearest)

    def __floor__(self) -> int:
        if not exactly.get():
            return math.floor(float(self))
        if isinstance(self.exact, Fraction):
            return math.floor(self.exact)
        nearest = round(float(self))
        whole = nearest if self >= nearest else nearest - 1
        if not whole <= self < whole + 1:
            _undecidable(f"the integer part of {self}")
        return whole

    def __ceil__(self) -> int:
        opposite: float = watched(-self)
        return -math.floor(opposite)

    def __trunc__(self) -> int:
        if exactly.get() and self.exact is None and abs(float(self)) < 1 - _TIE:
            return 0  # on either side of zero
        return math.ceil(self) if float(self) < 0 else math.floor(self)

    __int__ = __trunc__

    def __round__(self, digits: Any = None) -> Any:
        if not exactly.get() or not math.isfinite(self):
            return round(float(self), digits)
        if isinstance(self.exact, Fraction):
            rounded = Fraction(round(self.exact, digits))
        else:
            scale = Fraction(10) ** (digits or 0)
            rounded = math.floor(watched(self * scale + Fraction(1, 2))) / scale
        return int(rounded) if digits is None else traced(float(rounded), rounded)

    def __str__(self) -> str:
        text = float.__repr__(self)
        is_faithful = self.exact is None or (math.isfinite(self) and Fraction(text) == self.exact)
        return text if is_faithful or not exactly.get() else _Digits(text, self)

    __repr__ = __str__

    def is_integer(self) -> bool:
        return bool(self == round(self)) if math.isfinite(self) else False

    def as_integer_ratio(self) -> tuple[int, int]:
        """`Fraction` compares and averages through this."""
        if not exactly.get():
            return float(self).as_integer_ratio()
        if not isinstance(self.exact, Fraction):
            _undecidable(f"which fraction {self} is")
        return self.exact.as_integer_ratio()


class _Digits(str):
    """The text of a float that stands for more than its digits say, as in `Fraction(str(1 - 2**-64))`."""

    number: Traced

    def __new__(cls, text: str, number: Traced) -> "_Digits":
        made = super().__new__(cls, text)
        made.number = number
        return made

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self[:],)


def unspelled(value: Any) -> Any:
    """The float that some text was made from, where the text lost something."""
    return value.number if isinstance(value, _Digits) else value


Traced.__name__ = "float"  # in Python's messages


def watched(value: Any) -> Any:
    """Where Python is about to decide something, a float with no record must not decide a close call."""
    if type(value) is int or not exactly.get() or isinstance(value, Traced | Rational):
        return value
    return Traced(value) if isinstance(value, Real) else value
