"""abs, min, max and if-then-else, taken apart into smooth pieces."""

from collections.abc import Iterator
from itertools import chain, combinations

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation
from claimbook.numeric.clouds.balls import common_sign
from claimbook.numeric.sampling.bounds import as_bound, bounds_on
from claimbook.prove.attempts import needed
from claimbook.prove.connectives import after_replacing
from claimbook.prove.derived import evident
from claimbook.prove.methods.analysis.points import crossing, exact_zero
from claimbook.prove.methods.analysis.region import Region, ordered, variables_of
from claimbook.symbolic.formulas import branches, pieces_in
from claimbook.symbolic.quotients import quotient
from claimbook.symbolic.solving import only_zero
from claimbook.terms import Term, eq, substitute, subterms

MAX_CROSSINGS = 4


def _cases(piece: Term) -> list[tuple[Term, Term]]:
    """Each branch's condition and value. Where they meet at a common value, both conditions hold."""
    test, values, switch = branches(piece)
    return list(zip((test, ~test) if switch is None else (switch >= 0, switch <= 0), values, strict=True))


def _simple_switches(switch: Term, region: Region) -> Iterator[Term]:
    variables = ordered(switch.free)
    yield from (switch, *quotient(switch).powers, *variables, *(x - 1 for x in variables))
    yield from (simple for x, y in combinations(variables, 2) for simple in (x - y, x + y))
    cloud = region.cloud(switch)
    if len(cloud.columns) == 1:
        points, signs = cloud.columns[x := variables[0]], cloud.signs(switch)
        for k in [k for k in range(cloud.size - 1) if signs[k] * signs[k + 1] < 0][:MAX_CROSSINGS]:
            if (point := exact_zero(switch, x, crossing(switch, x, points[k], points[k + 1]))) is not None:
                yield x - point


def split_on_sign(goal: Term, switch: Term, region: Region) -> Theorem | None:
    """Cut the region along a bound on one variable, where a term changes sign."""
    cloud = region.cloud(goal)
    simple = [normal(s) for s in _simple_switches(switch, region) if any(as_bound(s >= 0, x) for x in s.free)]
    mixed = [s for s in simple if cloud.sign(s) is None]
    aligned = (
        s for s in mixed if common_sign([a * b for a, b in zip(cloud.signs(s), cloud.signs(switch), strict=True)])
    )
    roots = (s for s in mixed if len(cloud.columns) == 1 and _vanishes_with(switch, s, region))
    for s in chain(aligned, roots):
        return region.by_cases(goal, [s >= 0, s <= 0])
    return None


def _vanishes_with(switch: Term, linear: Term, region: Region) -> bool:
    (x,) = linear.free
    return (point := only_zero(linear, x)) is not None and region.sign(substitute(switch, {x: point})) == 0


def singular_edge(goal: Term, region: Region) -> list[Term]:
    """The cases on and off an edge of the region at which a root, a power or asin has no derivative."""
    parts = [part for part in subterms(goal) if part.free and not is_ring_operation(part)]
    critical = [part.args[0] for part in parts if part.op in ("sqrt", "pow")]
    return vanishing_edge([*critical, *(1 - part.args[0] ** 2 for part in parts if part.op == "asin")], region)


def vanishing_edge(terms: list[Term], region: Region) -> list[Term]:
    """The cases on and off an edge that belongs to the region, and on which one of the terms is 0."""
    for x in variables_of(*terms):
        for bound in (bound for bound in bounds_on(x, region.hypotheses) if not bound.strict):
            inside = bound._replace(strict=True).on(x)
            at_edge = (substitute(u, {x: bound.value}) for u in terms if x in u.free)
            if (
                inside not in region.hypotheses
                and any(region.sign(u) == 0 for u in at_edge)
                and not region.linear(inside)
            ):
                return [eq(x, bound.value), inside]
    return []


def by_pieces(goal: Term, region: Region) -> Theorem | None:
    def replaced(equation: Theorem) -> Theorem:
        return needed(after_replacing(goal, [equation], region.prove))

    pieces = pieces_in(goal)
    for piece in pieces:
        for condition, value in _cases(piece):
            if region.allows(condition) and (known := region.prove(condition)):
                return replaced(evident(eq(piece, value), known))
    for piece in pieces:
        values = branches(piece).values
        if all(region.allows(substitute(goal, {piece: value})) for value in values):
            cases = (eq(piece, value) for value in values)
            return evident(goal, *(kernel.discharge(case, replaced(kernel.assume(case))) for case in cases))
    for piece in reversed(pieces):
        if (switch := branches(piece).switch) is not None and (proof := split_on_sign(goal, switch, region)):
            return proof
    return region.by_cases(goal, [condition for condition, _ in _cases(pieces[-1])])
