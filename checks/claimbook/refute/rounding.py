"""From floats to the simplest exact numbers near them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, isfinite, log10

from claimbook.refute.solving import folded, polynomial_roots
from claimbook.refute.space import as_float
from claimbook.terms import ONE, PI, ZERO, Term, make, num

TOLERANCES = (0.5, 0.1, 0.02, 3e-3, 3e-4, 3e-5, 1e-6, 1e-8, 1e-10, 1e-13, 2e-16)
_DENOMINATORS = (1, 2, 4, 3, 10, 8, 6)


def power_of_ten(exponent: int, digits: int = 1) -> Term:
    if abs(exponent) <= 6:
        return num(digits * Fraction(10) ** exponent)
    power = num(10) ** abs(exponent)
    return digits / power if exponent < 0 else power if digits == 1 else -power if digits == -1 else digits * power


def rounded(value: float, error: float, landmarks: Sequence[Term] = ()) -> Term:
    """The simplest number within `error`: a small fraction, a landmark, or a short decimal."""
    if not isfinite(value) or abs(value) <= error:
        return ZERO
    exact = Fraction(value)
    if abs(value) < 100:
        for denominator in _DENOMINATORS:
            if abs((whole := round(value * denominator)) / denominator - value) <= error:
                return num(Fraction(whole, denominator))
    for landmark in landmarks:
        if abs(as_float(landmark) - value) <= min(error, 1e-6 * abs(value)):
            return landmark
    exponent = floor(log10(abs(value))) + 1
    while abs((digits := round(exact / Fraction(10) ** exponent)) * Fraction(10) ** exponent - exact) > error:
        exponent -= 1
    return power_of_ten(exponent, digits) if abs(log10(abs(value))) > 6 else num(digits * Fraction(10) ** exponent)


def identified(value: float, error: float) -> Iterator[Term]:
    """Closed forms near the value, for a claim that fails only at a point."""
    import mpmath

    x = mpmath.mpf(value)
    if not 1e-6 < abs(x) < 1e6:
        return
    for constant in (ONE, PI, make("exp", 1), 1 / make("exp", 1), make("log", 2)):
        ratio = Fraction(value / as_float(constant)).limit_denominator(200)
        if abs(ratio * as_float(constant) - value) <= error:
            yield folded(ratio * constant)
    for name, inverse in (("log", mpmath.exp), ("exp", mpmath.log), ("atan", mpmath.tan), ("asin", mpmath.sin)):
        if abs(x) < 20 and (name != "exp" or x > 0):
            term = make(name, Fraction(float(inverse(x))).limit_denominator(60))
            if abs(as_float(term) - value) <= error:
                yield term
    if coefficients := mpmath.findpoly(x, 2, tol=error, maxcoeff=100):
        for root in polynomial_roots([num(coefficient) for coefficient in reversed(coefficients)]):
            if abs(as_float(root) - value) <= error:
                yield root
