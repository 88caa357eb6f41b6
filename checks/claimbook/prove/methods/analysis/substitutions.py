"""Fewer variables: by an equation among the hypotheses, or by naming a subterm through which others act."""

from collections.abc import Iterator

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import slope
from claimbook.numeric.sampling.bounds import Bound
from claimbook.prove.attempts import first_proof, needed
from claimbook.prove.connectives import after_replacing
from claimbook.prove.derived import backwards, rewritten
from claimbook.prove.facts import applications
from claimbook.prove.methods.analysis.bounds import eliminate
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.region import Region, ordered, variables_of
from claimbook.symbolic.formulas import ORDERS, gap_of
from claimbook.symbolic.quotients import quotient, reduced
from claimbook.symbolic.solving import only_zero
from claimbook.terms import ONE, ZERO, Term, eq, num, substitute


def by_equation(goal: Term, region: Region) -> Theorem | None:
    """Put the value that a hypothesis gives to a variable in its place."""
    for h in (h for h in region.hypotheses if h.op == "eq" and h.args[0].sort.numeric):
        for x in ordered(h.free):
            value = h.args[1] if h.args[0] is x and x not in h.args[1].free else only_zero(gap_of(h), x)
            if value is not None and (equation := region.linear(eq(x, value)) or region.quick(eq(x, value))):
                others = [rewritten(fact, equation) for fact in region.facts if fact.formula is not h]
                inner = region.given(fact.formula for fact in others)
                return region.adopt(needed(after_replacing(goal, [equation], inner.prove)), None, *others)
    return None


def _arguments(f: Term) -> list[Term]:
    found = (arg for part in applications(f) for arg in part.args if arg.free)
    return list(dict.fromkeys(found))


def _innermost(arguments: list[Term]) -> list[Term]:
    return [argument for argument in arguments if not any(part.free for part in applications(argument))]


def _namings(f: Term, u: Term, region: Region) -> Iterator[tuple[Term, Term, Term]]:
    """A subterm to call u, a variable to remove and its value, where that leaves fewer variables inside functions."""
    arguments = _arguments(f)
    inside = variables_of(*arguments)
    pairs = [(x, y) for x in inside for y in inside if x.data < y.data]
    for name in dict.fromkeys([*_innermost(arguments), *(name for x, y in pairs for name in (x - y, x / y))]):
        if len(name.free) <= 1:
            continue
        for x in ordered(name.free):
            if (value := only_zero(name - u, x)) is not None:
                after = (reduced(substitute(argument, {x: value})) for argument in _innermost(arguments))
                if len(variables_of(*after)) < len(variables_of(*_innermost(arguments))):
                    yield name, x, value
                    break
    for x, y in pairs:  # the invariance may come from an identity, which the arguments do not show
        if region.sign(slope(f, x)[0] + slope(f, y)[0]) == 0:
            yield x - y, x, u + y


def by_naming(goal: Term, region: Region) -> Theorem | None:
    u = region.fresh("u", goal)
    return first_proof(
        _namings(goal.args[0], u, region), lambda naming: _renamed(goal, u, *naming, region), region.budget
    )


def _renamed(goal: Term, u: Term, name: Term, x: Term, value: Term, region: Region) -> Theorem:
    moved = {h: substitute(h, {x: value}) for h in region.hypotheses if x in h.free}
    factors = [factor for h in moved.values() if h.op in ORDERS for factor in quotient(gap_of(h)).powers]
    points = dict.fromkeys([ZERO, ONE, num(-1), *(p for factor in factors if (p := only_zero(factor, u)) is not None)])
    bounds, known = [], []
    for point in points:
        if side := region.sign(name - point):
            options = (Bound(point, side, strict) for strict in (True, False))
            for bound, proof in ((b, proof) for b in options if (proof := region.quick(b.on(name)))):
                bounds.append(bound.on(u))
                known.append(proof)
                break
    equation = by_field(x, substitute(value, {u: name}), region)
    change, renamed = kernel.rewrite(goal, equation), substitute(goal, {x: value})
    inner = region.given([*eliminate(x, region.hypotheses), *bounds])
    if not inner.allows(renamed):
        inner = inner.plus(*moved.values())
        known += [rewritten(kernel.assume(h), equation) for h in moved]
    proof = region.adopt(inner.need(renamed), {u: name}, *known)
    return backwards(change, proof)
