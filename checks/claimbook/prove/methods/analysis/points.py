"""Exact points from approximate ones."""

from itertools import pairwise
from typing import Any

from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.balls import BITS, BallCloud, value_at
from claimbook.numeric.enclosures import enclose
from claimbook.numeric.rounding import closed_forms
from claimbook.terms import Term, subterms

MAX_DIPS, HALVINGS = 6, 36
_ERROR = 1e-7  # of a zero that halving found


def exact_zero(f: Term, x: Term, approximate: Any) -> Term | None:
    constants = [part for part in subterms(f) if not part.free and part.sort.numeric]
    for guess in closed_forms(float(approximate), _ERROR, constants):
        if (ball := enclose(guess, BITS)) is not None and value_at(f, x, ball).contains(0):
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


def dips(f: Term, x: Term, cloud: BallCloud) -> list[Any]:
    """The local minima of f between the points of an ordered cloud, nearest to 0 first."""
    rate = slope(f, x)[0]
    marks = [(point, sign) for point, sign in zip(cloud.columns[x], cloud.signs(rate), strict=True) if sign]
    brackets = [(a, b) for (a, before), (b, after) in pairwise(marks) if before < after]
    return [crossing(rate, x, *bracket) for bracket in sorted(brackets, key=lambda b: abs(float(b[0])))[:MAX_DIPS]]
