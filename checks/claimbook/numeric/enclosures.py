"""Closed numbers, enclosed by the kernel's ball arithmetic."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from flint import arb, ctx

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.evaluation import Evaluator, Unknown
from claimbook.terms import ANALYTIC, Term, subterms

PRECISIONS, HIGH, HIGHEST = (96, 512), 4096, 32768  # in bits
_LARGEST_WHOLE = 2**40  # well within a float's exact integers
_WHOLE_RADIUS = 1e-12
_DIGITS = 12
_LARGEST_BOUNDED = 10**30
_BOUND_BITS = 256
_ZERO_EXPONENT = -2000  # of two: a ball within this is shown as 0


def enclose(term: Term, precision: int = PRECISIONS[0], seconds: float = 2.0) -> Any:
    """A ball around a closed number, or None."""
    with ctx.workprec(precision), suppress(Unknown, Rejected, RecursionError):
        return arb(Evaluator(seconds).value(term))
    return None


def whole_near(term: Term) -> int | None:
    """The integer that a closed number seems to equal."""
    if (
        not term.sort.numeric
        or (ball := enclose(term)) is None
        or not abs(ball) < _LARGEST_WHOLE
        or not ball.rad() < _WHOLE_RADIUS
    ):
        return None
    nearest = round(float(ball))  # Arb's own rounding aborts the process on a tiny ball
    return nearest if abs(ball - nearest).lower() <= 0 else None


def numeric_bounds(terms: list[Term], digits: int = _DIGITS) -> list[Theorem]:
    """Close rational bounds on each irrational constant in the terms."""
    bounds = []
    for part in subterms(*terms, under_binders=False):
        if not part.free and part.op in (*ANALYTIC, "pi", "pow") and (ball := enclose(part)) is not None:
            if ball.is_exact() or not abs(ball) < _LARGEST_BOUNDED:
                continue
            middle, unit = int((ball * 10**digits).mid().floor().unique_fmpz()), Fraction(1, 10**digits)
            with suppress(Rejected):
                bounds.append(kernel.evaluate((part > (middle - 1) * unit) & (part < (middle + 2) * unit), _BOUND_BITS))
    return bounds


def approximate(term: Term, digits: int = _DIGITS) -> str | None:
    """The leading decimals of a closed number."""
    ball = None
    if term.sort.numeric:
        for precision in (*PRECISIONS, HIGH):
            if (ball := enclose(term, precision)) is not None and ball.rel_accuracy_bits() > 4 * digits:
                mantissa, mark, exponent = str(ball.mid().str(digits, radius=False)).partition("e")
                return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent
    return "0" if ball is not None and abs(ball) < arb(2) ** _ZERO_EXPONENT else None
