"""A function that is concave, or that only rises and then falls, is least at an end of its range."""

from collections.abc import Iterator
from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.numeric.sampling.bounds import Bound
from claimbook.prove.derived import evident
from claimbook.prove.facts import applications
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.monotone import End
from claimbook.prove.methods.analysis.region import Region, ordered
from claimbook.prove.methods.analysis.slopes import Form, ends_of, forms, from_end, starts_well
from claimbook.prove.methods.analysis.wording import noted
from claimbook.prove.steps import step
from claimbook.terms import ONE, ZERO, Term, make, substitute


def by_concavity(goal: Term, region: Region) -> Theorem | None:
    for form in (form for x in ordered(goal.free) for form in _simple_forms(goal.args[0], x, region)):
        ends = [
            next((e for e in ends_of(form.x, side, region) if starts_well(form, e, region)), None) for side in (1, -1)
        ]
        if None in ends:
            continue
        for bend in _simple_forms(normal(form.rate), form.x, region):
            if region.cloud(goal).sign(bend.rate) in (0, -1):
                with suppress(Rejected):
                    sides = (_downhill(goal, form, bend, end, region) for end in ends if end)
                    return noted(evident(goal, *sides), f"it has no dip in {form.x.data}, so it is least at an end")
                break
    return None


def _simple_forms(f: Term, x: Term, region: Region) -> Iterator[Form]:
    if region.budget.spent:
        return
    for form in forms(f, x):
        if not (form.divisor.op == "add" and applications(form.divisor)) and (sign := region.sign(form.divisor)):
            yield form.signed(sign)


def _downhill(goal: Term, form: Form, bend: Form, end: End, region: Region) -> Theorem:
    """If the function grows away from the end at some point y, it does so all the way there.

    `bend` is the function's derivative over a positive divisor, and it decreases.
    """
    x, y = form.x, region.fresh("y", goal)
    growing = Bound(ZERO, end.side, False).on(bend.scaled)
    at_y = [substitute(h, {x: y}) for h in (*region.hypotheses, growing)]
    pair = region.plus(*at_y, Bound(y, -end.side, False).on(x))

    def rate(way: Region) -> Theorem:
        without = way.given(h for h in way.hypotheses if h is not at_y[-1])
        excess = end.side * (bend.scaled - at_y[-1].args[0])
        steeper = from_end(excess >= 0, Form(x, ONE, excess, slope(excess, x)[0]), End(x, y, -end.side), without)
        facts = evident(growing, steeper, kernel.assume(at_y[-1])), without.need(bend.divisor > 0)
        product = by_field(form.rate, bend.divisor * bend.scaled, without)
        return step(make(growing.op, form.rate, 0), *facts, product, over=[form.rate, bend.divisor, bend.scaled])

    return kernel.discharge(growing, region.plus(growing).adopt(from_end(goal, form, end, pair, rate), {y: x}))
