"""Poles that cancel, as in 1/sin(x)**2 - 1/x**2: intervals cannot enclose the sum near them, however fine they are.

Near the pole, the terms that blow up are bounded together by a constant, which leaves the smooth terms to intervals.
"""

from fractions import Fraction

import numpy as np

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.numeric.rounding import simplest
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.prove.derived import evident, follows, restated
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import need, sides_of, summands
from claimbook.prove.steps import step
from claimbook.terms import REAL, ZERO, Term, add

RADII = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 16))
OFFSETS = np.linspace(0.02, 1, 50)  # as shares of a radius; nearer the pole, floats lose the sum to rounding
CLOSE, BLOWN_UP, PART_SHARE = 1e-9, 1e6, 0.6


def by_poles(goal: Goal) -> Theorem | None:
    sides, (x,) = sides_of(goal.formula), goal.formula.free
    terms, hypotheses = [*summands(sides.gap)], [fact.formula for fact in goal.facts]
    ends = [bound.value for bound in bounds_on(x, hypotheses) if not bound.value.free]
    if x.sort is not REAL:
        return None
    for pole in dict.fromkeys([ZERO, *ends]):
        centre = FloatCloud.at_point({})[pole][0]
        beside = FloatCloud.at_point({x: centre + CLOSE})
        singular = [term for term in terms if abs(beside[term][0]) > BLOWN_UP]
        smooth = [term for term in terms if term not in singular]
        if len(singular) < 2 or not any(term.free for term in smooth) or not applications(add(*singular)):
            continue
        for radius in RADII:
            points = centre + float(radius) * np.concatenate([OFFSETS, -OFFSETS])
            cloud = FloatCloud({x: points}, len(points)).where(*(h for h in hypotheses if h.free == {x}))
            if cloud.size and (least := cloud[add(*singular)].min()) > (most := -cloud[add(*smooth)].min()):
                level = simplest((least + most) / 2, (least - most) / 4)
                return _around(goal, x, (pole - radius, pole + radius), add(*singular) - level, add(*smooth) + level)
    return None


def _around(goal: Goal, x: Term, ends: tuple[Term, Term], singular: Term, smooth: Term) -> Theorem:
    sides, (low, high) = sides_of(goal.formula), map(normal, ends)

    def given(case: Term) -> Goal:
        return goal.but(facts=[*goal.facts, kernel.assume(case)])

    near = (x >= low) & (x <= high)
    bound = kernel.remark(need(given(near), singular >= 0, PART_SHARE, "analysis"), "the poles cancel")
    total = step(
        singular + smooth > 0, bound, need(given(near), smooth > 0, PART_SHARE, "analysis"), over=[singular, smooth]
    )
    cases = [kernel.discharge(near, restated(total, sides.gap > 0))]
    for far in (x < low, x > high):
        empty = follows(~far, [*goal.facts, *numeric_bounds(goal.terms)], goal.budget, "linear")
        cases.append(empty or kernel.discharge(far, need(given(far), goal.formula)))
    return evident(goal.formula, *cases)
