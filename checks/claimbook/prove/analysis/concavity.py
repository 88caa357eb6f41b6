"""A concave function is least at an end of its range."""

from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import slope
from claimbook.prove.analysis.bounds import Bound
from claimbook.prove.analysis.monotone import End
from claimbook.prove.analysis.region import Region, ordered
from claimbook.prove.analysis.slopes import Form, ends_of, forms, from_end, starts_well
from claimbook.prove.analysis.wording import noted
from claimbook.prove.derived import evident
from claimbook.terms import ONE, ZERO, Term, substitute


def by_concavity(goal: Term, region: Region) -> Theorem | None:
    f = goal.args[0]
    for x in ordered(f.free):
        for form in forms(f, x):
            if not (sign := region.cloud(f).sign(form.divisor)):
                continue
            form = form.signed(sign)
            ends = [
                next((e for e in ends_of(x, side, region) if starts_well(form, e, region)), None) for side in (1, -1)
            ]
            if None not in ends and region.cloud(f).sign(slope(form.rate, x)[0]) in (0, -1):
                with suppress(Rejected):
                    sides = (_downhill(goal, form, end, region) for end in ends if end)
                    return noted(evident(goal, *sides), f"concave in {x.data}, so least at an end")
    return None


def _downhill(goal: Term, form: Form, end: End, region: Region) -> Theorem:
    """If the function grows away from the end at some point y, it does so all the way there."""
    x, y = form.x, region.fresh("y", goal)
    growing = Bound(ZERO, end.side, False).on(form.rate)
    at_y = [substitute(h, {x: y}) for h in (*region.hypotheses, growing)]
    pair = region.plus(*at_y, Bound(y, -end.side, False).on(x))

    def rate(way: Region) -> Theorem:
        without = way.given(h for h in way.hypotheses if h is not at_y[-1])
        excess = end.side * (form.rate - at_y[-1].args[0])
        steeper = from_end(excess >= 0, Form(x, ONE, excess, slope(excess, x)[0]), End(x, y, -end.side), without)
        return evident(growing, steeper, kernel.assume(at_y[-1]))

    return kernel.discharge(growing, region.plus(growing).adopt(from_end(goal, form, end, pair, rate), {y: x}))
