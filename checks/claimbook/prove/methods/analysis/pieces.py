"""abs, min, max and if-then-else, taken apart into smooth pieces."""

from collections.abc import Iterator
from itertools import chain, combinations

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation
from claimbook.numeric.clouds.balls import common_sign
from claimbook.numeric.sampling.bounds import as_bound, bounds_on
from claimbook.prove.derived import backwards, evident
from claimbook.prove.methods.analysis.points import crossing, exact_zero
from claimbook.prove.methods.analysis.region import Region, ordered, variables_of
from claimbook.symbolic.quotients import quotient
from claimbook.symbolic.solving import only_zero
from claimbook.terms import Term, eq, substitute, subterms

PIECEWISE = ("abs", "min", "max", "ite")


def _branches(piece: Term) -> tuple[Term | None, list[tuple[Term, Term]]]:
    """The number whose sign chooses the branch, and each branch's condition and value."""
    if piece.op == "ite":
        return None, [(piece.args[0], piece.args[1]), (~piece.args[0], piece.args[2])]
    if piece.op == "abs":
        switch, values = piece.args[0], (piece.args[0], -piece.args[0])
    else:
        switch, values = piece.args[0] - piece.args[1], piece.args[:: 1 if piece.op == "max" else -1]  # type: ignore[assignment]
    return switch, [(switch >= 0, values[0]), (switch <= 0, values[1])]


def _simple_switches(switch: Term, region: Region) -> Iterator[Term]:
    variables = ordered(switch.free)
    yield from (switch, *quotient(switch).powers, *variables, *(x - 1 for x in variables))
    yield from (simple for x, y in combinations(variables, 2) for simple in (x - y, x + y))
    cloud = region.cloud(switch)
    if len(cloud.columns) == 1:
        points, signs = cloud.columns[x := variables[0]], cloud.signs(switch)
        for k in [k for k in range(cloud.size - 1) if signs[k] * signs[k + 1] < 0][:4]:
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
    pieces = [part for part in subterms(goal) if part.op in PIECEWISE and part.sort.numeric]
    for piece in pieces:
        switch, branches = _branches(piece)
        for condition, value in branches:
            if region.allows(condition) and (known := region.prove(condition)):
                return _replaced(goal, evident(eq(piece, value), known), region)
    for piece in pieces:
        values = [value for _, value in _branches(piece)[1]]
        if all(region.allows(substitute(goal, {piece: value})) for value in values):
            cases = (
                kernel.discharge(eq(piece, v), _replaced(goal, kernel.assume(eq(piece, v)), region)) for v in values
            )
            return evident(goal, *cases)
    for piece in reversed(pieces):
        if (switch := _branches(piece)[0]) is not None and (proof := split_on_sign(goal, switch, region)):
            return proof
    return region.by_cases(goal, [condition for condition, _ in _branches(pieces[-1])[1]])


def _replaced(goal: Term, equation: Theorem, region: Region) -> Theorem:
    change = kernel.rewrite(goal, equation)
    return backwards(change, region.need(change.formula.args[1]))
