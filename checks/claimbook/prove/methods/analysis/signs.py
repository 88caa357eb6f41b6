"""Goals of the form f > 0 or f >= 0: the order in which the methods are tried."""

from collections.abc import Callable, Iterator
from functools import partial

from claimbook.kernel import Theorem
from claimbook.kernel.ring import atoms_of
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.prove.attempts import first_proof
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.analysis.boxes import by_boxes, limits_of
from claimbook.prove.methods.analysis.canonical import canonical
from claimbook.prove.methods.analysis.concavity import by_concavity
from claimbook.prove.methods.analysis.estimates import by_estimate, by_hypothesis
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.inverses import by_exponentials, by_logarithms, by_squaring
from claimbook.prove.methods.analysis.line import hard_ends, on_line, on_tail, touching_point
from claimbook.prove.methods.analysis.pieces import by_pieces, singular_edge, split_on_sign
from claimbook.prove.methods.analysis.region import Region, variables_of
from claimbook.prove.methods.analysis.slopes import by_separation, by_slope, by_turning_point
from claimbook.prove.methods.analysis.substitutions import by_naming
from claimbook.prove.methods.analysis.waves import by_period
from claimbook.prove.portfolio import prove
from claimbook.prove.steps import right_side, step
from claimbook.symbolic.formulas import above, below, is_strict, pieces_in
from claimbook.symbolic.quotients import quotient
from claimbook.terms import PI, Term, eq, make, ne, substitute

SignMethod = Callable[[Term, Region], Theorem | None]
SMALL, FEW_BOXES, MAX_BOX_VARIABLES = 24, 150, 3
SOME_ROOM, AMPLE_ROOM = 1e-7, 1e-3  # the least value at the samples
# A method's share of the budget goes by its chance of success. After a reduction, little is left to try.
GLANCE, LONG_SHOT, FALLBACK, FAIR, LIKELY, REDUCTION, ALL = 0.1, 0.3, 0.4, 0.5, 0.7, 0.9, 1


def prove_sign(goal: Term, region: Region) -> Theorem | None:
    return first_proof(_methods(goal, region), lambda row: row[0](goal, region.part(row[1])), region.budget)


def _methods(goal: Term, region: Region) -> Iterator[tuple[SignMethod, float]]:
    f, count = goal.args[0], len(variables_of(goal, *region.hypotheses))
    algebraic = not any(part.free for part in applications(f))
    if algebraic or f.size <= SMALL or count > 1:
        yield (lambda goal, region: region.quick(goal, pairs=count > 1)), ALL
    if not region.cloud(goal).size:
        yield by_boxes, FAIR
        return
    yield by_period, REDUCTION
    if pieces_in(f):
        yield by_pieces, REDUCTION
        yield by_boxes, ALL
        return
    if count == 1 and region.sign(f) and not hard_ends(goal, region) and touching_point(f, region) is None:
        yield by_boxes, FAIR
    if (
        1 < count <= MAX_BOX_VARIABLES
        and not algebraic
        and _has_room(f, region, SOME_ROOM)
        and all(None not in limits_of(x, region) for x in goal.free)
    ):
        yield by_boxes, LONG_SHOT
    if edge := singular_edge(goal, region):
        yield (lambda goal, region: region.by_cases(goal, edge)), ALL
        return
    vanishes = region.sign(f) == 0
    if not vanishes and not algebraic:
        yield on_tail if count == 1 else by_separation, FAIR
    equation = canonical(f, region, split_logs=vanishes, powers_as_exp=vanishes)
    if right_side(equation) is not f or not _is_core(f):
        yield partial(_by_factors, equation), REDUCTION
        if count > 1:
            yield by_boxes, ALL
        return
    if algebraic or _is_exponential(f):
        yield by_squaring, LONG_SHOT
    if algebraic or vanishes or (count > 1 and _is_exponential(f)):
        yield _by_algebra, LONG_SHOT if algebraic else GLANCE
    if [bool(atom.args[0].free & atom.args[1].free) for atom in atoms_of(f) if atom.op == "pow"] == [True]:
        yield by_logarithms, LONG_SHOT
    if count == 1:
        yield by_slope if vanishes else on_line, LIKELY
    else:
        yield by_naming, LIKELY
        if count <= MAX_BOX_VARIABLES and _has_room(f, region, AMPLE_ROOM):
            yield partial(by_boxes, effort=FEW_BOXES), GLANCE
        yield by_slope, LIKELY
        yield by_concavity, FAIR
        yield by_turning_point, LIKELY
        yield partial(by_slope, growth=True), FAIR
    yield from (
        (method, FALLBACK) for method in (by_hypothesis, by_exponentials, by_logarithms, by_squaring, by_estimate)
    )
    if count > 1:
        yield by_boxes, LIKELY
    yield _by_algebra, LONG_SHOT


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
    if zero := [factor for factor, k in powers.items() if k > 0 and signs[factor] == 0]:
        needs = [eq(zero[0], 0) if len(powers) > 1 else content * zero[0] >= 0]
    else:
        needs = []
        for factor, k in sorted(powers.items(), key=lambda item: item[0].size):
            if k % 2:
                needs.append((above if signs[factor] == 1 else below)(factor, 0, is_strict(goal) or k < 0))
            elif is_strict(goal):
                needs.append(ne(factor, 0))
    product = step(make(goal.op, factored.term, 0), *map(region.need, needs), over=powers)
    return step(goal, equation, by_field(simpler, factored.term, region), product, over=[f, simpler, factored.term])
