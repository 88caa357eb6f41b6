"""In one variable: how far from an end something holds, and proofs in two parts that meet there."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile

from claimbook.kernel import Rejected, Theorem
from claimbook.numeric.enclosures import enclose
from claimbook.prove.methods.analysis.bounds import Bound
from claimbook.prove.methods.analysis.monotone import End
from claimbook.prove.methods.analysis.points import simplest_between
from claimbook.prove.methods.analysis.region import Prover, Region
from claimbook.terms import Term, num

MAX_CUT = 10**5


def reach(end: End, holds: Iterable[bool | None], region: Region, furthest: float = MAX_CUT) -> Term | None:
    """A simple number up to which something holds at every sample point, or None if it holds throughout."""
    rows = list(zip(holds, region.cloud(end.x).columns[end.x], strict=True))[:: end.side]
    steady = list(takewhile(lambda row: row[0] is not False, rows))
    if len(steady) == len(rows):
        return None
    if sum(bool(row[0]) for row in steady) < 3 or not abs(steady[-1][1]) < furthest:
        raise Rejected("it does not hold near the end")
    last = Fraction(float(steady[-1][1]))
    if end.point is None:
        nearer = last - end.side * max(Fraction(1), abs(last) / 2)
    else:
        nearer = last + (Fraction(float(enclose(end.point))) - last) / 3
    return num(simplest_between(*sorted((last, nearer))))


def near_and_far(goal: Term, end: End, cut: Term | None, region: Region, prove: Prover) -> Theorem:
    """Use `prove` between the end and the cut, and any method beyond it."""
    if cut is None:
        return prove(region)
    near, far = Bound(cut, -end.side, True).on(end.x), Bound(cut, end.side, False).on(end.x)
    return region.by_cases(goal, [near, far], {near: prove})
