"""One variable: intervals where there is room, and derivatives where the function touches 0 or the range is open."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from flint import arb, ctx

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.bisection import settled
from claimbook.kernel.calculus import slope
from claimbook.kernel.intervals import INFINITY, Box, hull
from claimbook.numeric.clouds.balls import value_at
from claimbook.numeric.enclosures import enclose
from claimbook.prove.facts import applications
from claimbook.prove.methods.analysis.boxes import PRECISION, by_boxes, domain_conditions
from claimbook.prove.methods.analysis.cuts import MAX_CUT, near_and_far, reach
from claimbook.prove.methods.analysis.estimates import by_level
from claimbook.prove.methods.analysis.monotone import End
from claimbook.prove.methods.analysis.points import dips, exact_zero
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.methods.analysis.slopes import MAX_TRIES, Form, ends_of, forms, from_end, starts_well
from claimbook.prove.methods.analysis.waves import by_amplitude, waves_in
from claimbook.terms import ONE, Term, eq

FAR, CLOSE = 2**24, 2.0**-40
_AMPLITUDE_SHARE = 0.7
_DETOUR_COST = 0.5  # beside 1 for each product of functions
_SUM_DIVISOR_COST = 2
_PLAN_SHARE = 0.5
_MAX_WAVE_CUT = 30


def hard_ends(goal: Term, region: Region) -> list[End]:
    """The ends at which intervals cannot settle the goal, however fine they are."""
    (x,), hard = goal.free, []
    given = domain_conditions(goal, region)
    with ctx.workprec(PRECISION):
        for end in (*ends_of(x, 1, region), *ends_of(x, -1, region)):
            start = -end.side * INFINITY if end.point is None else enclose(end.point, PRECISION)
            ranges = {x: hull(start, arb(-end.side * FAR) if end.point is None else start + end.side * CLOSE)}
            box = Box(ranges, given)
            strict = goal.args[0] > 0 if end.point is not None else goal
            if not settled(strict, True, box, ranges) and not any(settled(h, False, box) for h in region.hypotheses):
                hard.append(end)
    return hard


def touching_point(f: Term, region: Region) -> Term | None:
    """A point inside the range where f is least, and is 0."""
    (x,) = f.free
    lowest = dips(f, x, region.cloud(f))
    return next((point for dip in lowest if (point := exact_zero(f, x, dip)) is not None), None)


def on_line(goal: Term, region: Region) -> Theorem | None:
    f, (x,) = goal.args[0], goal.free
    if (point := touching_point(f, region)) is not None and region.sign(x - point) is None:
        return region.by_cases(goal, [eq(x, point), x > point, x < point])
    if not (hard := hard_ends(goal, region)):
        return by_boxes(goal, region)
    end = hard[0]
    if end.point is None and waves_in(f):
        with suppress(Rejected):
            return by_amplitude(goal, end, region.part(_AMPLITUDE_SHARE))
    plans, (other,) = [], ends_of(x, -end.side, region)[:1]
    smooth = _is_smooth(f, end)
    alone = smooth and (other.point is not None or other not in hard) and not _is_smooth(f, other)
    for form in forms(f, x):
        with suppress(Rejected):
            plans.append(_plan(form, end, alone, region))

    def cost(plan: _Plan) -> tuple[object, ...]:
        """Where f is smooth its zero has a finite order, so that plain differentiation is sure to end."""
        products, divisor = plan.form.difficulty[0], plan.form.divisor
        detour = smooth and products and divisor is not ONE
        return products + (
            _DETOUR_COST + _SUM_DIVISOR_COST * (divisor.op == "add") if detour else 0
        ), plan.form.difficulty

    plans.sort(key=cost)
    for plan in plans[:MAX_TRIES]:
        with suppress(Rejected):
            prove = partial(from_end, goal, plan.form, plan.start)
            return near_and_far(goal, end, plan.cut, region.part(_PLAN_SHARE if len(plans) > 1 else 1), prove)
    return None


def _is_smooth(f: Term, end: End) -> bool:
    return end.point is not None and all(value_at(c, end.x, enclose(end.point)) for c in slope(f, end.x)[1])


def on_tail(goal: Term, region: Region) -> Theorem | None:
    """Before the goal is rewritten: with several functions in it, one may give way to its level at infinity."""
    if len({part.op for part in applications(goal) if part.free}) > 1:
        for end in hard_ends(goal, region):
            if end.point is None and (proof := by_level(goal, end, region)):
                return proof
    return None


class _Plan(NamedTuple):
    form: Form  # with a positive divisor
    cut: Term | None  # how far from the hard end it is monotone
    start: End  # where it is least


def _plan(form: Form, end: End, keep_near: bool, region: Region) -> _Plan:
    """With `keep_near`, a derivative that is not algebraic is kept away from the other end."""
    x, cloud = form.x, region.cloud(form.x)
    columns = cloud.signs(form.divisor), cloud.signs(form.rate)
    sign, direction = (next(filter(None, column[:: end.side]), 0) for column in columns)
    steady = (
        below != -sign and (rate == direction if rate or not direction else None)
        for below, rate in zip(*columns, strict=True)
    )
    if keep_near and form.difficulty[0]:
        steady = (end.side * (k - cloud.size // 2) <= 0 and holds for k, holds in enumerate(list(steady)))
    cut = reach(end, steady, region, _MAX_WAVE_CUT if waves_in(form.rate) else MAX_CUT)
    form, other = form.signed(sign), End(x, cut, -end.side) if cut is not None else ends_of(x, -end.side, region)[0]
    start = other if sign * direction == -end.side else end
    if not sign or not starts_well(form, start, region):
        raise Rejected("this form does not help")
    return _Plan(form, cut, start)
