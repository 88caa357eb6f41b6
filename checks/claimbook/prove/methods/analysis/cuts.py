"""In one variable: how far from an end something holds, and proofs in two parts that meet there."""

from collections.abc import Iterable
from itertools import takewhile

from claimbook.kernel import Rejected, Theorem
from claimbook.numeric.enclosures import enclose
from claimbook.numeric.rounding import simplest
from claimbook.numeric.sampling.bounds import Bound
from claimbook.prove.methods.analysis.monotone import End
from claimbook.prove.methods.analysis.region import Region, Subproof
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
    last = float(steady[-1][1])
    room = -end.side * max(1, abs(last) / 2) if end.point is None else (float(enclose(end.point)) - last) / 3
    return num(simplest(last + room / 2, abs(room) / 2))


def near_and_far(goal: Term, end: End, cut: Term | None, region: Region, prove: Subproof) -> Theorem:
    """Use `prove` between the end and the cut, and any method beyond it."""
    if cut is None:
        return prove(region)
    near, far = Bound(cut, -end.side, True).on(end.x), Bound(cut, end.side, False).on(end.x)
    return region.by_cases(goal, [near, far], {near: prove})
