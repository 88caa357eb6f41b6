"""Goals of the form f > 0 or f >= 0: the order in which the methods are tried."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of
from claimbook.prove.algebra import prove_algebraic
from claimbook.prove.algebra.facts import applications
from claimbook.prove.algebra.laws import exponential as e
from claimbook.prove.algebra.laws.law import log
from claimbook.prove.analysis.boxes import by_boxes
from claimbook.prove.analysis.canonical import canonical
from claimbook.prove.analysis.fields import by_field
from claimbook.prove.analysis.line import hard_ends, on_line, touching_point
from claimbook.prove.analysis.pieces import PIECEWISE, by_pieces, split_on_sign
from claimbook.prove.analysis.quotients import coefficients, quotient
from claimbook.prove.analysis.region import Region, variables_of
from claimbook.prove.analysis.slopes import by_slope
from claimbook.prove.analysis.steps import right_side, step
from claimbook.prove.analysis.substitutions import by_naming
from claimbook.prove.closed import numeric_bounds
from claimbook.terms import Term, make, ne, subterms

Method = Callable[[Term, Region], Theorem | None]
SMALL, FEW_BOXES = 24, 150


def prove_sign(goal: Term, region: Region) -> Theorem | None:
    for method, share in _methods(goal, region):
        with suppress(Rejected):
            if not region.budget.spent and (proof := method(goal, region.part(share))):
                return proof
    return None


def _methods(goal: Term, region: Region) -> Iterator[tuple[Method, float]]:
    f, count = goal.args[0], len(variables_of(goal, *region.hypotheses))
    algebraic = not any(part.free for part in applications(f))
    if algebraic or f.size <= SMALL or count > 1:
        yield (lambda goal, region: region.quick(goal, pairs=count > 1)), 1
    if not region.cloud(goal).size:
        yield by_boxes, 0.5
        return
    if any(part.op in PIECEWISE for part in subterms(f)):
        yield by_pieces, 0.9
        yield by_boxes, 1
        return
    if count == 1 and region.sign(f) and not hard_ends(goal, region) and touching_point(f, region) is None:
        yield by_boxes, 0.5
    vanishes = region.sign(f) == 0
    equation = canonical(f, region, split_logs=vanishes)
    if right_side(equation) is not f or not _is_core(f):
        yield partial(_by_factors, equation), 0.9
        if count > 1:
            yield by_boxes, 1
        return
    if algebraic or vanishes:
        yield _by_algebra, 0.3
    if count == 1:
        yield by_slope if vanishes else on_line, 0.8
        yield _by_logarithms, 1
    else:
        yield by_naming, 0.7
        if count <= 3:
            yield partial(by_boxes, effort=FEW_BOXES), 0.1
        yield by_slope, 0.7
        yield _by_logarithms, 0.6
        yield by_boxes, 0.6
    yield _by_algebra, 0.5


def _by_algebra(goal: Term, region: Region) -> Theorem | None:
    return prove_algebraic(goal, [*region.facts, *numeric_bounds([goal, *region.hypotheses])], region.budget)


def _is_core(f: Term) -> bool:
    """Whether f is one irreducible polynomial in its atoms."""
    return list(quotient(f).powers.values()) == [1] and not any(atom.op == "div" for atom in atoms_of(f))


def _by_factors(equation: Theorem, goal: Term, region: Region) -> Theorem | None:
    f, simpler = equation.formula.args
    if _is_core(simpler):
        return step(goal, equation, region.need(make(goal.op, simpler, 0)), over=[f, simpler])
    content, powers = factored = quotient(simpler)
    signs = {factor: region.cloud(goal).sign(factor) for factor in powers}
    mixed = [factor for factor, k in powers.items() if k % 2 and signs[factor] is None]
    for factor in sorted(mixed, key=lambda factor: factor.size):
        if proof := split_on_sign(goal, factor, region):
            return proof
    if mixed:
        return region.by_cases(goal, [mixed[0] >= 0, mixed[0] <= 0])
    facts = []
    if zero := [factor for factor, k in powers.items() if k > 0 and signs[factor] == 0]:
        facts.append(
            region.need(make("eq", zero[0], 0)) if len(powers) > 1 else region.need(make("ge", content * zero[0], 0))
        )
    for factor, k in sorted(powers.items(), key=lambda item: item[0].size) if not zero else ():
        strict = goal.op == "gt" or k < 0
        if k % 2:
            facts.append(region.need(make(("g" if signs[factor] == 1 else "l") + "et"[strict], factor, 0)))
        elif goal.op == "gt":
            facts.append(region.need(ne(factor, 0)))
    product = step(make(goal.op, factored.term, 0), *facts, over=powers)
    return step(goal, equation, by_field(simpler, factored.term, region), product, over=[f, simpler, factored.term])


def _by_logarithms(goal: Term, region: Region) -> Theorem | None:
    """a·power > b, compared by the logarithms of the two sides."""
    f = goal.args[0]
    for atom in sorted(
        (atom for atom in atoms_of(f) if atom.op in ("pow", "exp") and atom.free), key=lambda a: -a.size
    ):
        parts = coefficients(f, atom)
        top = normal(parts[-1] * atom ** (len(parts) - 1))
        if (sign := region.sign(top)) and region.sign(rest := normal(top - f)) == sign:
            more, less = (top, rest) if sign > 0 else (normal(-rest), normal(-top))
            expanded = canonical(log(more) - log(less), region)
            facts = region.need(more > 0), region.need(less > 0), region.need(make(goal.op, right_side(expanded), 0))
            facts += expanded, e.log_order(less, more), by_field(f, more - less, region)
            return step(goal, *facts, over=[f, right_side(expanded), log(more), log(less), more, less])
    return None
