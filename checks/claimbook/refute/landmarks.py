"""Exact numbers at which claims tend to fail: small ones, the statement's own constants, and far extremes."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor, isfinite

from flint import fmpz

from claimbook.numeric.program import as_float
from claimbook.numeric.rounding import power_of_ten
from claimbook.refute.targets import Target
from claimbook.symbolic.folding import folded
from claimbook.terms import PI, Term, make, num, subterms

SMALL = [num(Fraction(text)) for text in "0 1 -1 2 1/2 -2 -1/2 3 1/4 10 1/10 3/4 -3 4 3/2 -10 1/3 5 1/100 100".split()]  # noqa: SIM905
_ANGLES = [PI, PI / 2, -PI, -PI / 2, PI / 4, 2 * PI, 3 * PI / 2, PI / 3, PI / 6, 3 * PI / 4, -PI / 4]
_EXPONENTS = (3, 4, 6, 9, 12, 16, 20, 30, 50, 80, 120, 200, 300, 500, 1000, 3000)
TINY = [power_of_ten(-exponent) for exponent in _EXPONENTS]
HUGE = [power_of_ten(exponent) for exponent in _EXPONENTS] + [make("exp", power_of_ten(k)) for k in (4, 6, 10, 30)]
_MAX_CONSTANTS = 16
_MAX_CONSTANT_SIZE = 30
_MAX_FACTORED = 10**30


def landmarks(target: Target) -> list[Term]:
    parts = list(subterms(*target))
    ops = {part.op for part in parts}
    closed = [arg for part in parts if part.free for arg in part.args if not (arg.free or arg.loose)]
    constants = [folded(term) for term in dict.fromkeys(closed) if term.sort.numeric and term.size < _MAX_CONSTANT_SIZE]
    found = [term for term in constants if isfinite(as_float(term))][:_MAX_CONSTANTS]
    found += [folded(-term) for term in found]
    if ops & {"sin", "cos", "tan", "pi"}:
        found += _ANGLES
    if ops & {"exp", "log"}:
        found += [make("exp", 1), make("exp", -1), make("log", 2)]
    return [term for term in dict.fromkeys(found) if term not in SMALL]


def integers_near(terms: Iterable[Term]) -> list[int]:
    """The whole numbers beside each of these numbers, then their prime factors."""
    marks = [floor(term.data if term.op == "num" else as_float(term)) for term in terms if isfinite(as_float(term))]
    factors = [int(prime) for mark in marks if 1 < mark < _MAX_FACTORED for prime, _ in fmpz(mark).factor()]
    return [*(mark + step for step in (0, 1, -1, 2) for mark in marks), *factors]
