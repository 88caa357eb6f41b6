"""One variable: intervals where there is room, and derivatives where the function touches 0 or the range is open."""

from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import Any

from flint import arb, ctx

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.bisection import settled
from claimbook.kernel.calculus import slope
from claimbook.kernel.intervals import INFINITY, Box, hull
from claimbook.prove.analysis.bounds import Bound
from claimbook.prove.analysis.boxes import PRECISION, by_boxes, domain_conditions
from claimbook.prove.analysis.monotone import End
from claimbook.prove.analysis.points import dips, exact_zero, simplest_between
from claimbook.prove.analysis.region import Region
from claimbook.prove.analysis.sampling import value_at
from claimbook.prove.analysis.slopes import MAX_TRIES, Form, ends_of, forms, from_end, starts_well
from claimbook.prove.closed import enclose
from claimbook.terms import ONE, Term, eq, num, substitute, subterms

FAR, CLOSE, MAX_CUT, MAX_WAVES = 2**24, 2.0**-40, 10**5, 2
_ON_CIRCLE = [
    (num(Fraction(a, 29)), num(Fraction(b, 29)))
    for a, b in ((29, 0), (0, 29), (-29, 0), (0, -29), (20, 21), (-20, 21), (20, -21), (-20, -21))
]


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
    if end.point is None and any(part.op in ("sin", "cos") and part.free for part in subterms(f)):
        with suppress(Rejected):
            return _without_waves(goal, end, region.part(0.7))
    plans = [plan for form in forms(f, x) if (plan := _plan(form, end, region))]
    # Where f is analytic its zero has a finite order, so plain differentiation comes to an end.
    smooth = end.point is not None and all(value_at(need, x, enclose(end.point)) for need in slope(f, x)[1])
    plans.sort(
        key=lambda plan: (smooth and plan[0].divisor is not ONE and plan[0].difficulty[0] > 0, plan[0].difficulty)
    )
    for form, cut, start in plans[:MAX_TRIES]:
        with suppress(Rejected):
            return _carry_out(goal, form, end, cut, start, region.part(0.7 if len(plans) > 1 else 1))
    return None


def _cut(end: End, last: Any) -> Term | None:
    """A simple number between the end and a point, nearer to the point."""
    value = Fraction(float(last))
    other = (
        value - end.side * max(1, abs(value) / 2)
        if end.point is None
        else (value + Fraction(float(enclose(end.point)))) / 2
    )
    return num(simplest_between(*sorted((value, other)))) if abs(value) < MAX_CUT and other != value else None


def _plan(form: Form, end: End, region: Region) -> tuple[Form, Term | None, End] | None:
    """The form with a positive divisor, how far from the hard end it is monotone, and the end at which it is least."""
    x, cloud = form.x, region.cloud(form.x)
    rows = list(zip(cloud.signs(form.divisor), cloud.signs(form.rate), cloud.columns[x], strict=True))[:: end.side]
    sign, direction = (next((row[k] for row in rows if row[k]), 0) for k in (0, 1))
    steady = list(takewhile(lambda row: row[0] != -sign and row[1] * direction >= 0, rows))
    cut = None if len(steady) == len(rows) else _cut(end, steady[-1][2]) if len(steady) > 2 else None
    if not sign or (cut is None and len(steady) < len(rows)):
        return None
    form, other = form.signed(sign), End(x, cut, -end.side) if cut is not None else ends_of(x, -end.side, region)[0]
    start = other if sign * direction == -end.side else end
    return (form, cut, start) if starts_well(form, start, region) else None


def _carry_out(goal: Term, form: Form, end: End, cut: Term | None, start: End, region: Region) -> Theorem:
    if cut is None:
        return from_end(goal, form, start, region)
    near, far = Bound(cut, -end.side, True).on(end.x), Bound(cut, end.side, False).on(end.x)
    return region.by_cases(
        goal,
        [near, far],
        lambda case: from_end(goal, form, start, case) if near in case.hypotheses else case.need(goal),
    )


def _without_waves(goal: Term, end: End, region: Region) -> Theorem:
    """Far enough out, each sine and cosine may be any number from -1 to 1."""
    x, waves, ranges, corners = end.x, {}, [], [goal]
    present = [part for part in subterms(goal) if part.op in ("sin", "cos") and part.free]
    for angle in list(dict.fromkeys(part.args[0] for part in present))[:MAX_WAVES]:
        pair = [part for part in present if part.args[0] is angle]
        for part in pair:
            waves[part] = region.fresh(part.op[0], goal, *waves.values())
            ranges += [waves[part] >= -1, waves[part] <= 1]
        ranges += [waves[pair[0]] ** 2 + waves[pair[1]] ** 2 <= 1] if pair[1:] else []
        phases = _ON_CIRCLE if pair[1:] else [(num(k),) for k in (-1, 0, 1)]
        corners = [substitute(c, dict(zip(pair, phase, strict=True))) for c in corners for phase in phases]
    calm = substitute(goal, waves)
    cloud = region.cloud(x)
    rows = list(zip(cloud.columns[x], *map(cloud.values, corners), strict=True))[:: end.side]
    steady = list(
        takewhile(
            lambda row: (
                all(row[1:]) or (abs(row[0]) > 10 and None in row[1:] and goal.op == "ge" and False not in row[1:])
            ),
            rows,
        )
    )
    cut = _cut(end, steady[-1][0]) if 2 < len(steady) < len(rows) else None
    if cut is None and len(steady) < len(rows):
        raise Rejected("the waves matter all the way out")

    def outside(case: Region) -> Theorem:
        return case.adopt(case.plus(*ranges).need(calm), {s: part for part, s in waves.items()})

    if cut is None:
        return outside(region)
    near, far = Bound(cut, -end.side, True).on(x), Bound(cut, end.side, False).on(x)
    return region.by_cases(
        goal, [near, far], lambda case: outside(case) if near in case.hypotheses else case.need(goal)
    )
