"""Random columns for a cloud, each within the bounds that the hypotheses and the columns before it set."""

from collections.abc import Sequence
from functools import cache, partial, reduce
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from claimbook.budget import charge
from claimbook.numeric.clouds.cloud import Cloud, coordinates
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.numeric.sampling.draws import Draw, draw
from claimbook.terms import Term, make

if TYPE_CHECKING:
    from claimbook.numeric.clouds.balls import BallCloud
    from claimbook.numeric.clouds.floats import FloatCloud

_Kind = TypeVar("_Kind", "BallCloud", "FloatCloud")
_PLAIN_SIZES = (0.0, 0.5, 1.0, 1.0, 2.0)
_SCALES = 0.4  # the deviation, in decades, of the scale that a point's numbers share
_ALL_POSITIVE = 0.3  # of the points
_PLACING_COST = 1e-6


class Mixture(NamedTuple):
    decades: tuple[float, ...]  # each point has one of these spreads
    plain: float = 0.0  # the share of numbers that are simple, or on a bound


def scattered(
    kind: type[_Kind], unknowns: Sequence[Term], hypotheses: Sequence[Term], count: int, mixture: Mixture
) -> _Kind:
    """The points may still miss the hypotheses that are not bounds."""
    cloud = kind({}, count)
    for position, x in enumerate(unknowns):
        charge(_PLACING_COST * count)
        lows, highs = ends(x, hypotheses, cloud)
        cloud = cloud.with_column(x, list(map(Draw.within, _draws(position, count, mixture), lows, highs)))
    return cloud


def ends(x: Term, hypotheses: Sequence[Term], cloud: Cloud) -> list[list[Any]]:
    """At each point, the tightest lower bound on x that the cloud can compute, and the tightest upper bound."""
    known = {x, *cloud.columns}
    bounds = bounds_on(x, [each for each in hypotheses if known.issuperset(coordinates(each))])
    columns = []
    for side, tightest in ((1, "max"), (-1, "min")):
        limits = [bound.value for bound in bounds if bound.side == side]
        columns.append(cloud.listed(reduce(partial(make, tightest), limits)) if limits else [-side * inf] * cloud.size)
    return columns


@cache
def _draws(position: int, count: int, mixture: Mixture) -> list[Draw]:
    random, column = Random(position + 1), []
    for decades, scale, positive in _styles(count, mixture.decades):
        each = draw(random, decades, scale)
        if mixture.plain and random.random() < mixture.plain:
            size = random.choice(_PLAIN_SIZES)
            each = Draw(random.choice((size, -size)), size / (1 + size), each.from_zero)
        column.append(Draw(abs(each.signed), *each[1:]) if positive else each)
    return column


@cache
def _styles(count: int, decades: tuple[float, ...]) -> list[tuple[float, float, bool]]:
    """What the numbers of each point share: a spread, a scale, and whether all are positive."""
    random = Random(0)
    return [
        (random.choice(decades), 10 ** random.gauss(0, _SCALES), random.random() < _ALL_POSITIVE) for _ in range(count)
    ]
