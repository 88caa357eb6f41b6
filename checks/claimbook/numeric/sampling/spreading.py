"""Points for real variables, spread over many scales."""

from collections.abc import Sequence
from math import inf
from typing import Any

from flint import arb

from claimbook.numeric.clouds.balls import BallCloud
from claimbook.numeric.sampling.draws import Draw
from claimbook.numeric.sampling.scattering import Mixture, ends, scattered
from claimbook.terms import Term

POINTS = 120
_TOO_FEW, _SECOND_TRY = POINTS // 3, 8 * POINTS
_MIXTURE = Mixture(decades=(0.45, 0.45, 0.9, 0.9, 1.8, 4.2))
_WIDE = 10  # a longer range gets more points around 0
# The odd factors keep the grid off the simple numbers, where terms tend to vanish.
_NEAR = [2.0**-k for k in (40, 24, 16, 12, 10, 8, 7, 6)]
_BETWEEN = [*_NEAR, *((k + 0.618) / 41 for k in range(40)), *(1 - u for u in reversed(_NEAR))]
_BEYOND = [*_NEAR, *(0.0309 * 1.17**k for k in range(42)), *(1.03 * 2.0**k for k in (5, 6, 7, 8, 10, 12, 16, 24, 36))]


def spread(variables: Sequence[Term], hypotheses: Sequence[Term]) -> BallCloud:
    """Points that meet the hypotheses, at many scales. In one variable they are in increasing order."""
    with BallCloud.arithmetic.setting():
        if len(variables) == 1:
            (low,), (high,) = ends(variables[0], hypotheses, BallCloud({}, 1))
            points = _grid(low, high)
            return BallCloud({variables[0]: points}, len(points)).where(*hypotheses)
        cloud = scattered(BallCloud, variables, hypotheses, POINTS, _MIXTURE).where(*hypotheses)
        if cloud.size <= _TOO_FEW:
            cloud = scattered(BallCloud, variables, hypotheses, _SECOND_TRY, _MIXTURE).where(*hypotheses)
        return cloud.only(range(min(cloud.size, POINTS)))


def _grid(low: Any, high: Any) -> list[Any]:
    """Dense at each end of the range, and around 0."""
    around_zero = [point for side in (1, -1) for distance in _BEYOND if low < (point := side * distance) < high]
    if not (low > -inf or high < inf):
        points = around_zero
    elif low > -inf and high < inf:
        points = [low + (high - low) * share for share in _BETWEEN] + (around_zero[::2] if high - low > _WIDE else [])
    else:
        points = [Draw(distance, 0, from_zero=False).within(low, high) for distance in _BEYOND]
        points += [] if low > -1 or high < 1 else around_zero[::2]
    ordered = sorted(arb(point).mid() for point in points)
    return ordered[::2] if len(ordered) > POINTS else ordered
