"""Points for real variables, spread over many scales."""

from collections.abc import Sequence
from functools import reduce
from random import Random
from typing import Any

from flint import arb, ctx

from claimbook.numeric.clouds.balls import BITS, BallCloud
from claimbook.numeric.clouds.cloud import Column
from claimbook.numeric.sampling.bounds import Bound, bounds_on
from claimbook.terms import Term

POINTS = 120
_NEAR = [2.0**-k for k in (40, 24, 16, 12, 10, 8, 7, 6)]
_BETWEEN = [*_NEAR, *((k + 0.618) / 41 for k in range(40)), *(1 - u for u in reversed(_NEAR))]
_BEYOND = [*_NEAR, *(0.0309 * 1.17**k for k in range(42)), *(1.03 * 2.0**k for k in (5, 6, 7, 8, 10, 12, 16, 24, 36))]


def spread(variables: Sequence[Term], hypotheses: Sequence[Term]) -> BallCloud:
    """Points that meet the hypotheses, at many scales. In one variable they are in increasing order."""
    with ctx.workprec(BITS):
        if len(variables) == 1:
            return _grid(variables[0], hypotheses).where(*hypotheses)
        cloud = _scattered(variables, hypotheses, POINTS).where(*hypotheses)
        if cloud.size <= POINTS // 3:
            cloud = _scattered(variables, hypotheses, 8 * POINTS).where(*hypotheses)
        return cloud.only(range(min(cloud.size, POINTS)))


def _ends(bounds: Sequence[Bound], cloud: BallCloud) -> list[Column]:
    """The tightest lower bound at each point, and the tightest upper bound."""
    usable = [bound for bound in bounds if bound.value.free <= cloud.columns.keys()]
    sides = [[cloud[bound.value] for bound in usable if bound.side == side] for side in (1, -1)]
    return [
        [reduce(tightest, row) for row in zip(*columns, strict=True)] if columns else [None] * cloud.size
        for columns, tightest in zip(sides, (arb.max, arb.min), strict=True)
    ]


def _placed(low: Any, high: Any, share: float, distance: float) -> Any:
    if low is None or high is None:
        return (arb(distance) if low is high else high - abs(distance) if low is None else low + abs(distance)).mid()
    return (low + (high - low) * share).mid()


def _grid(x: Term, hypotheses: Sequence[Term]) -> BallCloud:
    (low,), (high,) = _ends(bounds_on(x, hypotheses), BallCloud({}, 1))
    distances = [sign * distance for sign in (1, -1) for distance in _BEYOND]
    around_zero = [arb(d) for d in distances if (low is None or d > low) and (high is None or d < high)]
    if low is None or high is None:
        points = [_placed(low, high, 0, distance) for distance in _BEYOND] if low is not high else []
        spans_zero = not (low is not None and low > -1) and not (high is not None and high < 1)
    else:
        points, spans_zero = [_placed(low, high, share, 0) for share in _BETWEEN], high - low > 10
    points = sorted([*points, *(around_zero[:: 1 + (low is not high)] if spans_zero else [])])
    return BallCloud({x: (points := points[::2] if len(points) > POINTS else points)}, len(points))


def _scattered(variables: Sequence[Term], hypotheses: Sequence[Term], count: int) -> BallCloud:
    random, cloud = Random(0), BallCloud({}, count)
    for x in variables:
        column = []
        for low, high in zip(*_ends(bounds_on(x, hypotheses), cloud), strict=True):
            share, spread = random.random(), random.choice((1.5, 1.5, 3, 3, 6, 14))
            share = random.choice((share, share, share, share**8, 1 - share**8))
            column.append(_placed(low, high, share, random.choice((1, -1)) * 2 ** random.uniform(-spread, spread)))
        cloud = BallCloud({**cloud.columns, x: column}, count)
    return cloud
