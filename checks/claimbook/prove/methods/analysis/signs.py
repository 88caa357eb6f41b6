"""Goals of the form f > 0 or f >= 0: the order in which the methods are tried."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.ring import atoms_of
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.analysis.boxes import by_boxes, limits_of
from claimbook.prove.methods.analysis.canonical import canonical
from claimbook.prove.methods.analysis.concavity import by_concavity
from claimbook.prove.methods.analysis.estimates import by_estimate, by_hypothesis
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.inverses import by_exponentials, by_logarithms, by_squaring
from claimbook.prove.methods.analysis.line import hard_ends, on_line, on_tail, touching_point
from claimbook.prove.methods.analysis.pieces import PIECEWISE, by_pieces, singular_edge, split_on_sign
from claimbook.prove.methods.analysis.region import Region, variables_of
from claimbook.prove.methods.analysis.slopes import by_separation, by_slope, by_turning_point
from claimbook.prove.methods.analysis.steps import right_side, step
from claimbook.prove.methods.analysis.substitutions import by_naming
from claimbook.prove.methods.analysis.waves import by_period
from claimbook.prove.portfolio import prove
from claimbook.symbolic.quotients import quotient
from claimbook.terms import PI, Term, make, ne, substitute, subterms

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
    yield by_period, 0.9
    if any(part.op in PIECEWISE for part in subterms(f)):
        yield by_pieces, 0.9
        yield by_boxes, 1
        return
    if count == 1 and region.sign(f) and not hard_ends(goal, region) and touching_point(f, region) is None:
        yield by_boxes, 0.5
    if (
        1 < count <= 3
        and not algebraic
        and _has_room(f, region, 1e-7)
        and all(None not in limits_of(x, region) for x in goal.free)
    ):
        yield by_boxes, 0.25
    if edge := singular_edge(goal, region):
        yield (lambda goal, region: region.by_cases(goal, edge)), 1
        return
    vanishes = region.sign(f) == 0
    if not vanishes and not algebraic:
        yield on_tail if count == 1 else by_separation, 0.5
    equation = canonical(f, region, split_logs=vanishes, powers_as_exp=vanishes)
    if right_side(equation) is not f or not _is_core(f):
        yield partial(_by_factors, equation), 0.9
        if count > 1:
            yield by_boxes, 1
        return
    if algebraic or _is_exponential(f):
        yield by_squaring, 0.2
    if algebraic or vanishes or (count > 1 and _is_exponential(f)):
        yield _by_algebra, 0.3 if algebraic else 0.1
    if [bool(atom.args[0].free & atom.args[1].free) for atom in atoms_of(f) if atom.op == "pow"] == [True]:
        yield by_logarithms, 0.3
    if count == 1:
        yield by_slope if vanishes else on_line, 0.7
    else:
        yield by_naming, 0.7
        if count <= 3 and _has_room(f, region, 1e-3):
            yield partial(by_boxes, effort=FEW_BOXES), 0.1
        yield by_slope, 0.7
        yield by_concavity, 0.5
        yield by_turning_point, 0.6
        yield partial(by_slope, growth=True), 0.5
    yield from ((method, 0.4) for method in (by_hypothesis, by_exponentials, by_logarithms, by_squaring, by_estimate))
    if count > 1:
        yield by_boxes, 0.6
    yield _by_algebra, 0.3


def _by_algebra(goal: Term, region: Region) -> Theorem | None:
    facts = [*region.facts, *numeric_bounds([goal, *region.hypotheses])]
    return prove(Goal(goal, facts, region.budget), "algebra")


def _has_room(f: Term, region: Region, margin: float) -> bool:
    return all(value > margin for value in region.cloud(f)[f])


def _is_exponential(f: Term) -> bool:
    """Whether the variables act only through exp, so that f is algebraic in other variables."""
    curved = [part for part in applications(f) if part.free]
    return all(part.op == "exp" for part in curved) and not substitute(f, dict.fromkeys(curved, PI)).free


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
