"""Exact points from approximate ones."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import exp, floor, log, pi
from typing import Any

from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose
from claimbook.prove.methods.analysis.sampling import BITS, Cloud, value_at
from claimbook.terms import PI, Term, make, num, subterms

MAX_DIPS, HALVINGS = 6, 36


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    if low <= 0 <= high or high < 0:
        return Fraction(0) if high >= 0 else -simplest_between(-high, -low)
    whole = floor(low)
    if whole == low or whole + 1 <= high:
        return Fraction(whole + (whole != low))
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def _guesses(value: float, context: Term) -> Iterator[Term]:
    def near(number: float) -> Term:
        return num(Fraction(number).limit_denominator(1000))

    yield from (near(value), near(value / pi) * PI)
    for part in (part for part in subterms(context) if not part.free and part.sort.numeric):
        yield from (part, -part, 1 / part, make("exp", part), make("exp", -part), make("log", part), part**2)
    sign = 1 if value > 0 else -1
    yield from (sign * make("sqrt", near(value**2)), sign * make("exp", near(log(abs(value) or 1))))
    if abs(value) < 20:
        yield make("log", near(exp(value)))


def exact_zero(f: Term, x: Term, approximate: Any) -> Term | None:
    value = float(approximate)
    for guess in _guesses(value, f) if abs(value) < 1e9 else ():
        ball = enclose(guess, BITS)
        if ball is not None and abs(ball - approximate) < 1e-7 and value_at(f, x, ball).contains(0):
            return normal(guess)
    return None


def crossing(f: Term, x: Term, low: Any, high: Any) -> Any:
    """Where f changes sign between two points."""
    rising = value_at(f, x, low) < 0
    for _ in range(HALVINGS):
        middle = ((low + high) / 2).mid()
        if (value := value_at(f, x, middle)).contains(0):
            break
        low, high = (middle, high) if (value < 0) == rising else (low, middle)
    return middle


def dips(f: Term, x: Term, cloud: Cloud) -> list[Any]:
    """The local minima of f between the points of an ordered cloud, nearest to 0 first."""
    rate = slope(f, x)[0]
    marks = [(point, sign) for point, sign in zip(cloud.columns[x], cloud.signs(rate), strict=True) if sign]
    brackets = [(a, b) for (a, before), (b, after) in pairwise(marks) if before < after]
    return [crossing(rate, x, *bracket) for bracket in sorted(brackets, key=lambda b: abs(float(b[0])))[:MAX_DIPS]]
