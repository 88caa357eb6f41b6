"""Points that meet the hypotheses, equations included, and crowd where an inequality is tightest."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from claimbook.kernel.normal import normal
from claimbook.numeric.arrays import Array
from claimbook.numeric.clouds.cloud import coordinates
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.rounding import simplest
from claimbook.numeric.sampling.scattering import Mixture, ends, scattered
from claimbook.terms import BOOL, INT, Term

_TIGHT = 1e-11  # the slack at which a gap seems to vanish
_MIXTURE = Mixture(decades=(0.25, 0.75, 0.75, 2.0), plain=0.1)
_DRAWN, _KEPT, _FARTHEST = (300, 1200), 250, 1e4  # the second number is drawn if the first leaves less than half
_ROUNDS, _PARENTS, _CHILDREN, _BEST = 7, 40, 160, 60  # of the descent towards the least gap
_CENTRES, _AROUND, _AROUND_SCALES = 4, 200, (0.5, 0.2, 0.05, 0.01)
_ROUNDED, _ROUNDING_ERROR = 6, 0.02  # of the best points, in search of a simple one
_NEWTON_STEPS, _DIFFERENCE, _LONGEST_STEP = 14, 1e-7, 0.9  # the last two are shares of the room to move
_ROOM_AT_ZERO, _STRIDE_AT_ZERO, _CAUTIOUS = 0.3, 0.1, 0.7
_FILLING_SCALES, _SHRINKING = (1, 0.3), (1, 0.5, 0.3)  # the second: how each scale of step falls in a round


@lru_cache(maxsize=32)
def crowded(gap: Term, formulas: tuple[Term, ...]) -> FloatCloud:
    """The first point is a simple one at which the gap vanishes, if one was found, and else the tightest."""
    domain = _Domain(gap, formulas)
    if not domain.unknowns:
        return FloatCloud({}, 1)
    with FloatCloud.arithmetic.setting():
        if not (found := domain.drawn()).size:
            return domain.cloud(found)
        best = found = np.hstack([found, domain.near(found, 2 * (_KEPT - found.shape[1]) + 1, _FILLING_SCALES)])
        for k in range(_ROUNDS):
            best = _tightest(domain.cloud(best), gap, _PARENTS)
            best = np.hstack([best, domain.near(best, _CHILDREN, [rate**k for rate in _SHRINKING])])
        best = _tightest(domain.cloud(best), gap, _BEST)
        simple = domain.inside(_simple_points(best[:, :_ROUNDED]))
        zeros = simple[:, abs(domain.cloud(simple).slack(gap)) < _TIGHT][:, :_CENTRES]
        around = domain.near(np.hstack([zeros, best[:, :_CENTRES]]), _AROUND, _AROUND_SCALES)
    return domain.cloud(np.hstack([zeros, best, around, found, simple]))


class _Domain:
    """Where the formulas hold. Points are the columns of an array."""

    def __init__(self, gap: Term, formulas: Sequence[Term]) -> None:
        self.formulas = [
            f for f in formulas if f.free and all(u.sort.numeric or u.sort is BOOL for u in coordinates(f))
        ]
        self.unknowns = sorted({u for term in (gap, *self.formulas) for u in coordinates(term)}, key=hash)
        self.whole = np.array([u.sort is INT for u in self.unknowns], dtype=bool)[:, None]
        box = np.array([ends(u, self.formulas, FloatCloud({}, 1)) for u in self.unknowns]).reshape(-1, 2, 1)
        self.low, self.high = np.fmax(box[:, 0], -np.inf), np.fmin(box[:, 1], np.inf)
        self.reach = np.maximum(_FARTHEST, 4 * np.nan_to_num(abs(box), posinf=0).sum(axis=1))
        equations = (f for f in self.formulas if f.op == "eq" and f.args[0].sort.numeric)
        self.equations = [normal(equation.args[1] - equation.args[0]) for equation in equations]
        self.random = np.random.default_rng(0)

    def cloud(self, points: Array) -> FloatCloud:
        return FloatCloud.of(self.unknowns, points)

    def drawn(self) -> Array:
        for count in _DRAWN:
            found = self.inside(scattered(FloatCloud, self.unknowns, self.formulas, count, _MIXTURE).points)
            if 2 * found.shape[1] >= count:
                break
        return found[:, :_KEPT]

    def near(self, points: Array, count: int, scales: Sequence[float]) -> Array:
        """At most so many points of the domain, each a random step from one of these."""
        centres = points[:, self.random.integers(points.shape[1], size=count)]
        moves = self.random.normal(size=centres.shape) * self.random.choice(scales, count)
        room = np.where(self.random.random(count) < _CAUTIOUS, self._room(centres), abs(centres) + _STRIDE_AT_ZERO)
        moved = centres + moves * np.where(self.whole, np.maximum(room, 1), room)
        return self.inside(np.clip(moved, self.low, self.high))

    def inside(self, points: Array) -> Array:
        """The points, moved onto the equations by Newton's method, that then meet every formula."""
        points = np.where(self.whole, np.round(points), points)
        for equation in self.equations * _NEWTON_STEPS:
            points = self._newton_step(equation, points)
        return self.cloud(points[:, (abs(points) < self.reach).all(axis=0)]).where(*self.formulas).points

    def _room(self, points: Array) -> Array:
        return np.minimum(np.minimum(points - self.low, self.high - points), abs(points) + _ROOM_AT_ZERO)

    def _newton_step(self, equation: Term, points: Array) -> Array:
        count, weights = len(points), np.where(self.whole, 0, self._room(points))
        shifted = [points + _DIFFERENCE * weights * np.eye(count)[:, [k]] for k in range(count)]
        value, *moved = np.split(self.cloud(np.hstack([points, *shifted]))[equation], count + 1)
        slopes = (np.array(moved) - value) / _DIFFERENCE
        step = np.nan_to_num(-value * slopes / (slopes**2).sum(axis=0))
        return points + weights * step / np.maximum(1, abs(step).max(axis=0) / _LONGEST_STEP)


def _tightest(cloud: FloatCloud, gap: Term, count: int) -> Array:
    return cloud.points[:, np.argsort(cloud.slack(gap), kind="stable")[:count]]


def _simple_points(best: Array) -> Array:
    """Those with equal coordinates, and the best points rounded, as they are and with a largest coordinate of 1."""
    count, both = len(best), np.nan_to_num(np.hstack([best, best / abs(best).max(axis=0)]))
    rounded = [[float(simplest(x, _ROUNDING_ERROR)) for x in row] for row in both]
    return np.hstack([np.ones((count, 1)) * [1, 1 / count, 0.5, 2], rounded, np.zeros((count, 1))])
