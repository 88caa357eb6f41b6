"""Equations between angles that inverse functions give, such as atan(2) + atan(3) = 3π/4."""

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import sin
from claimbook.numeric.enclosures import PRECISIONS
from claimbook.prove.derived import evident
from claimbook.prove.goal import Goal
from claimbook.prove.laws.angles import sin_vanishes_once
from claimbook.prove.portfolio import prove
from claimbook.terms import eq


def by_sine(goal: Goal) -> Theorem | None:
    """Two angles are equal if they are close and their difference has sine 0, which the addition laws make algebra."""
    left, right = goal.formula.args
    gap = left - right
    close = kernel.evaluate((gap > -1) & (gap < 1), PRECISIONS[0], seconds=goal.budget.left)
    if not (vanishes := prove(goal.but(formula=eq(sin(gap), 0)), "algebra")):
        return None
    theorem = evident(goal.formula, close, vanishes, sin_vanishes_once(gap))
    return kernel.remark(theorem, "the two sides are close, and the sine of their difference is 0")
