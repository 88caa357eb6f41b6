"""Points that meet the hypotheses, and crowd where an inequality is tightest. They only steer the search."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.cloud import Column, coordinates
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.program import as_float
from claimbook.numeric.rounding import simplest
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.terms import BOOL, INT, Term

DRAWN, KEPT, ROUNDS, FARTHEST = 1200, 250, 7, 1e4


class _Domain:
    """Where the formulas hold."""

    def __init__(self, gap: Term, formulas: Sequence[Term]) -> None:
        self.formulas = [
            f for f in formulas if f.free and all(u.sort.numeric or u.sort is BOOL for u in coordinates(f))
        ]
        unknowns = sorted({u for term in (gap, *self.formulas) for u in coordinates(term)}, key=hash)
        self.empty = FloatCloud.of(unknowns, np.zeros((len(unknowns), 1)))
        self.whole = np.array([u.sort is INT for u in unknowns], dtype=bool)[:, None]
        self.low, self.high = (np.full((len(unknowns), 1), end) for end in (-np.inf, np.inf))
        for row, unknown in enumerate(unknowns):
            for bound in bounds_on(unknown, [f for f in self.formulas if coordinates(f) == (unknown,)]):
                if not bound.value.free:
                    (self.low if bound.side > 0 else self.high)[row] = as_float(bound.value)
        equations = (f for f in self.formulas if f.op == "eq" and f.args[0].sort.numeric)
        self.equations = [normal(equation.args[1] - equation.args[0]) for equation in equations]
        self.random = np.random.default_rng(0)

    def draw(self) -> Column:
        random, shape = self.random, (len(self.low), DRAWN)
        sizes = np.exp(random.normal(size=shape) * random.choice([0.3, 1, 1, 2.5], DRAWN) + random.normal(size=DRAWN))
        sizes = np.where(random.random(shape) < 0.1, random.choice([0, 0.5, 1, 1, 2], shape), sizes)
        signed = sizes * np.where(random.random(DRAWN) < 0.3, 1, random.choice([-1, 1], shape))
        between = self.low + (self.high - self.low) * sizes / (1 + sizes)
        beyond = np.where(np.isfinite(self.low), self.low + sizes, self.high - sizes)
        placed = np.where(np.isfinite(between), between, np.where(np.isfinite(beyond), beyond, signed))
        natural = (signed >= self.low) & (signed <= self.high) & (random.random(shape) < 0.4)
        return np.where(natural, signed, placed)

    def _room(self, points: Column) -> Column:
        return np.minimum(np.minimum(points - self.low, self.high - points), abs(points) + 0.3)

    def near(self, points: Column, count: int, scales: Sequence[float]) -> Column:
        centres = points[:, self.random.integers(points.shape[1], size=count)]
        moves = self.random.normal(size=centres.shape) * self.random.choice(scales, count)
        room = np.where(self.random.random(count) < 0.7, self._room(centres), abs(centres) + 0.1)
        return np.clip(centres + moves * np.where(self.whole, np.maximum(room, 1), room), self.low, self.high)

    def inside(self, points: Column) -> Column:
        """The points, moved onto the equations by Newton's method, that then meet every formula."""
        points = np.where(self.whole, np.round(points), points)
        for _ in range(14 if self.equations else 0):
            for equation in self.equations:
                points = self._newton_step(equation, points)
        within_reach = (abs(points) < np.maximum(FARTHEST, 4 * self._extent)).all(axis=0)
        return self.empty.at(points[:, within_reach]).where(*self.formulas).points

    @property
    def _extent(self) -> Column:
        return np.nan_to_num(abs(self.low), posinf=0) + np.nan_to_num(abs(self.high), posinf=0)

    def _newton_step(self, equation: Term, points: Column) -> Column:
        count, weights = len(points), np.where(self.whole, 0, self._room(points))
        shifted = [points + 1e-7 * weights * np.eye(count)[:, [k]] for k in range(count)]
        value, *moved = np.split(self.empty.at(np.hstack([points, *shifted]))[equation], count + 1)
        slopes = (np.array(moved) - value) * 1e7
        step = np.nan_to_num(-value * slopes / (slopes**2).sum(axis=0))
        return points + weights * step / np.maximum(1, abs(step).max(axis=0) / 0.9)


@lru_cache(maxsize=32)
def crowded(gap: Term, formulas: tuple[Term, ...]) -> FloatCloud:
    """The first point is a simple one at which the gap vanishes, if one was found, and else the tightest."""
    domain = _Domain(gap, formulas)
    if not domain.empty.unknowns:
        return domain.empty
    with np.errstate(all="ignore"):
        found = domain.inside(domain.draw())[:, :KEPT]
        if not found.size:
            return domain.empty.at(found)
        best = found = np.hstack([found, domain.inside(domain.near(found, 2 * (KEPT - found.shape[1]) + 1, [1, 0.3]))])
        for k in range(ROUNDS):
            best = _tightest(domain.empty.at(best), gap, 40)
            best = np.hstack([best, domain.inside(domain.near(best, 160, [1, 0.5**k, 0.3**k]))])
        best = _tightest(domain.empty.at(best), gap, 60)
        special = domain.empty.at(domain.inside(_simple_points(best)))
        zeros = special.points[:, abs(special.slack(gap)) < 1e-11][:, :4]
        centres = np.hstack([zeros, best[:, :4]])
        around = domain.inside(domain.near(centres, 200, [0.5, 0.2, 0.05, 0.01]))
    return domain.empty.at(np.hstack([zeros, best, around, found, special.points]))


def _tightest(cloud: FloatCloud, gap: Term, count: int) -> Column:
    return cloud.points[:, np.argsort(cloud.slack(gap), kind="stable")[:count]]


def _simple_points(best: Column) -> Column:
    count, near = len(best), best[:, :6]
    scaled = near / abs(near).max(axis=0)
    rounded = [[float(simplest(x, 0.02)) for x in row] for row in np.nan_to_num(np.hstack([near, scaled]))]
    return np.hstack([np.ones((count, 1)) * [1, 1 / count, 0.5, 2], rounded, np.zeros((count, 1))])
