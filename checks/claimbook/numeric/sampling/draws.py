"""One random number within its bounds, as every sampler draws it."""

from math import inf
from random import Random
from typing import Any, NamedTuple

_NEAR_AN_END = 0.4  # of the numbers between two bounds
_CLOSENESS = 3  # decades by which they approach an end, for each decade of spread
_FROM_ZERO, _RELATIVE = 0.4, 0.15


class Draw(NamedTuple):
    """The random part of a number. It is chosen before the bounds are known, so it can be used again."""

    signed: float  # the number if it has no bounds, and by its size the distance from a single bound
    share: float  # of the way between two bounds
    from_zero: bool  # whether it is `signed` wherever the bounds allow that
    relative: bool = False  # whether the distance from a single bound is in units of that bound

    def within(self, low: Any, high: Any) -> Any:
        """The bounds are floats or balls, and are infinite where there is none."""
        has_low, has_high = low > -inf, high < inf
        if not (has_low or has_high) or (self.from_zero and low < self.signed < high):
            return self.signed
        if has_low and has_high:
            return low + (high - low) * self.share
        end, side = (low, 1) if has_low else (high, -1)
        return end + side * abs(self.signed) * (1 + abs(end) if self.relative else 1)


def draw(random: Random, decades: float, scale: float = 1.0) -> Draw:
    """Spread over this many powers of ten on each side of the scale. The wider the spread, the nearer to a bound."""
    size, edge = scale * 10 ** random.uniform(-decades, decades), 10 ** (-_CLOSENESS * decades)
    if random.random() < _NEAR_AN_END:
        share = edge ** random.random() / 2
        share = random.choice((share, 1 - share))
    else:
        share = random.uniform(edge / 2, 1 - edge / 2)
    return Draw(random.choice((size, -size)), share, random.random() < _FROM_ZERO, random.random() < _RELATIVE)
