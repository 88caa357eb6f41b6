"""An inequality with some room, on a box in many variables.

Expanded about the middle of the box, its polynomials have little that cancels, so that intervals soon show in which
directions it is monotone, and the kernel moves to the face where it is least.
"""

from fractions import Fraction
from math import pi, tan

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import atan
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.enclosures import PRECISIONS, enclose, numeric_bounds
from claimbook.numeric.program import as_float
from claimbook.numeric.rounding import simplest
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.prove.attempts import needed
from claimbook.prove.derived import chain, close, evident, follows, restated
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import Sides, need, sides_of
from claimbook.prove.steps import step
from claimbook.symbolic.formulas import pieces_in
from claimbook.symbolic.solving import linear_parts
from claimbook.terms import REAL, ZERO, Term, fresh, num, substitute, subterms

ROOM, OFF_CENTRE, ANGLE_ERROR = 1e-8, 0.05, 1e-8  # the first two are relative
Limits = dict[Term, tuple[Term, Term]]


def by_centred_box(goal: Goal) -> Theorem | None:
    if pieces_in(goal.formula):  # at a corner of abs, min or max there is no slope to follow
        return None
    limits, hypotheses = Limits(), [fact.formula for fact in goal.facts]
    for x in sorted(goal.formula.free, key=repr):
        ends = {bound.side: bound.value for bound in bounds_on(x, hypotheses) if _is_number(bound.value)}
        if x.sort is not REAL or len(ends) < 2:
            return None
        limits[x] = ends[1], ends[-1]
    left, right = goal.formula.args
    closed = [kernel.assume(end) for x, (low, high) in limits.items() for end in (low <= x, x <= high)]
    for sides in (
        [Sides(left, right, True), Sides(right, left, True)] if goal.formula.op == "ne" else [sides_of(goal.formula)]
    ):
        cloud = sides.cloud(closed)
        if cloud.size and (cloud.slack(sides.gap) > ROOM).all():
            return evident(goal.formula, _without_angle(goal, sides, limits) or _bisected(goal, sides, limits))
    return None


def _is_number(term: Term) -> bool:
    return not term.free and enclose(term) is not None


def _centre(low: float, high: float) -> Fraction:
    """0 is kept if it is near, since moving it fills in a sparse polynomial."""
    middle, width = (low + high) / 2, high - low
    return simplest(middle, OFF_CENTRE * width) if abs(middle) > width else Fraction(0)


def _bisected(goal: Goal, sides: Sides, limits: Limits) -> Theorem:
    centre = {x: _centre(*map(as_float, ends)) for x, ends in limits.items()}
    parts, corner = sides.large.args, FloatCloud.at_point({x: as_float(low) for x, (low, _) in limits.items()})
    if sides.small is ZERO and sides.large.op in ("sqrt", "mul") and all(corner[part][0] > 0 for part in parts):
        signs = (_bisected(goal, sides._replace(large=part), limits) for part in parts if part.op != "num")
        return step(sides.formula, *signs, over=parts)
    moved = normal(substitute(sides.formula, {x: x + centre[x] for x in limits}))
    box = tuple((x, low - centre[x], high - centre[x]) for x, (low, high) in limits.items())
    theorem = kernel.bisect(moved, (), box, PRECISIONS[0], seconds=goal.budget.left)
    theorem = kernel.specialise(close([*limits], [], theorem), *(x - centre[x] for x in limits))
    inside = need(goal, theorem.formula.args[0])
    return kernel.remark(restated(chain(theorem, inside), sides.formula), "by interval arithmetic")


def _without_angle(goal: Goal, sides: Sides, limits: Limits) -> Theorem | None:
    """atan(n/d) against a constant, as n against a multiple of d: intervals lose much in a quotient."""
    name = fresh("angle", REAL, goal.terms)
    for angle in (part for part in subterms(sides.gap) if part.op == "atan" and part.args[0].op == "div"):
        parts = linear_parts(normal(substitute(sides.gap, {angle: name})), name)
        if not parts or parts[0].free or parts[1].free or abs(level := as_float(-parts[0] / parts[1])) >= pi / 2:
            continue
        (ratio,), side = angle.args, 1 if as_float(parts[1]) > 0 else -1
        (above, below), slope = ratio.args, num(simplest(tan(level) + 2 * side * ANGLE_ERROR, ANGLE_ERROR))
        cleared = (_bisected(goal, Sides(ZERO, gap, True), limits) for gap in (below, side * (above - slope * below)))
        compared = step(side * (ratio - slope) > 0, *cleared, over=[above, below])
        known = [compared, *facts_about([angle, atan(slope)]), *numeric_bounds([atan(slope), sides.gap])]
        return kernel.remark(needed(follows(sides.formula, known, goal.budget, "linear")), "atan is increasing")
    return None
