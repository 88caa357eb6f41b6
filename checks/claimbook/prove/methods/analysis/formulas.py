"""The logic of a goal and its hypotheses, reduced to the signs of functions."""

from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.sampling.bounds import as_bound
from claimbook.prove.connectives import both_ways, each_part, remaining_option
from claimbook.prove.derived import evident
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.analysis.bounds import eliminate, without_weaker
from claimbook.prove.methods.analysis.boxes import by_boxes
from claimbook.prove.methods.analysis.pieces import split_on_sign
from claimbook.prove.methods.analysis.region import Region, variables_of
from claimbook.prove.methods.analysis.signs import prove_sign
from claimbook.prove.methods.analysis.substitutions import by_equation
from claimbook.prove.portfolio import prove
from claimbook.prove.steps import step
from claimbook.symbolic.formulas import above, bounded_parts, comparison, gap_of, is_strict, without_negations
from claimbook.terms import FALSE, OPPOSITE, TRUE, ZERO, Term, make

MAX_DENIED = 2  # hypotheses, to reach a contradiction
CLOSED_SHARE, DENIAL_SHARE, OPTION_SHARE, FEWER_SHARE = 0.5, 0.6, 0.7, 0.9


def _opened(hypothesis: Term) -> list[Term]:
    """What a hypothesis says, in the simplest parts."""
    h = without_negations(hypothesis)
    if h.op == "and":
        return [part for arg in h.args for part in _opened(arg)]
    if h.op == "ne" and any(as_bound(make("lt", *h.args), x) for x in h.free):
        return [make("lt", *h.args) | make("gt", *h.args)]
    if bounds := bounded_parts(h):
        return [part for bound in bounds for part in _opened(bound)]
    if h.op != "eq" and (sides := comparison(h)):
        op, low, high = sides
        if high.op == "abs" and (low is not ZERO or op == "lt"):
            return [make(op, low, high.args[0]) | make(op, low, -high.args[0])]
        if low.op == "pow" and low.args[1].data == 2 and low.args[0].op == "var" and not high.free:
            return _opened(make(op, make("abs", low.args[0]), normal(make("sqrt", high))))
    return [] if not h.free and normal(h) is TRUE else [h]


def prove_formula(goal: Term, region: Region) -> Theorem | None:
    with suppress(Rejected):
        return _prove(goal, region)
    return None


def _prove(goal: Term, region: Region) -> Theorem | None:
    if not goal.free and goal is not FALSE:
        proof = prove(Goal(goal, (), region.budget.part(CLOSED_SHARE)), "closed")
        return proof or (evident(goal, region.need(FALSE)) if region.hypotheses else None)
    if (simple := without_weaker([part for h in region.hypotheses for part in _opened(h)])) != list(region.hypotheses):
        return region.using(goal, simple)
    if proof := by_equation(goal, region):
        return proof
    if not region.allows(goal):
        return None
    if goal is FALSE:
        return _contradiction(region)
    if proof := _in_fewer_variables(goal, region):
        return proof
    if (tidied := without_negations(goal)) is not goal:
        return evident(goal, region.need(tidied))
    if goal.op == "and":
        return each_part(goal, region.prove)
    if (choices := next((h for h in region.hypotheses if h.op == "or"), None)) is not None:
        rest = region.given(h for h in region.hypotheses if h is not choices)
        cases = [kernel.discharge(case, rest.plus(case).need(goal)) for case in choices.args]
        return evident(goal, kernel.assume(choices), *cases)
    return _by_operator(goal, region)


def _in_fewer_variables(goal: Term, region: Region) -> Theorem | None:
    hypotheses = list(region.hypotheses)
    for x in variables_of(*hypotheses):
        if x not in goal.free and region.given(fewer := eliminate(x, hypotheses)).allows(goal):
            hypotheses = fewer
    with suppress(Rejected):
        return region.part(FEWER_SHARE).using(goal, hypotheses) if hypotheses != list(region.hypotheses) else None
    return None


def _by_operator(goal: Term, region: Region) -> Theorem | None:
    if goal.op == "or":
        for part in goal.args:
            if region.allows(part) and (proof := region.part(OPTION_SHARE).prove(part)):
                return evident(goal, proof)
        hardest = max(reversed(goal.args), key=lambda part: (_curves(part), part.size))
        return remaining_option(goal, hardest, lambda option, denials: region.plus(*denials).prove(option))
    if goal.op not in OPPOSITE or not goal.args[0].sort.numeric:
        return None
    (left, right), gap = goal.args, gap_of(goal)
    if goal.op == "eq":
        return both_ways(goal, region.prove)
    if goal.op == "ne":
        if sign := region.sign(gap):
            proof = region.prove(left > right if sign > 0 else left < right)
            return step(goal, proof, over=goal.args) if proof else region.quick(goal)
        return region.quick(goal) or split_on_sign(goal, gap, region)
    if goal.op in ("ge", "gt") and right is ZERO and normal(left) is left:
        if len(goal.free) == 1 and as_bound(goal, *goal.free):  # a bare bound has no function for a method to work on
            return region.quick(goal) or _by_contraposition(goal, region) or prove_sign(goal, region)
        return prove_sign(goal, region) or _by_contraposition(goal, region)
    if any(as_bound(goal, x) for x in goal.free) and (proof := region.linear(goal)):
        return proof
    equation = kernel.normalise(gap)
    simple = equation.formula.args[1]
    return step(goal, equation, region.need(above(simple, 0, is_strict(goal))), over=[left, right, simple])


def _curves(formula: Term) -> int:
    return sum(bool(part.free) for part in applications(formula))


def _by_contraposition(goal: Term, region: Region) -> Theorem | None:
    """When a hypothesis is harder than the goal, refute it from the goal's negation."""
    hard = [h for h in region.hypotheses if _curves(h) > _curves(goal)]
    if not hard:
        return None
    denial = without_negations(goal, False)
    return evident(goal, kernel.discharge(denial, region.plus(denial).need(FALSE)))


def _contradiction(region: Region) -> Theorem | None:
    if proof := region.quick(FALSE):
        return proof
    for h in sorted(region.hypotheses, key=lambda h: (-_curves(h), -h.size))[:MAX_DENIED]:
        others = region.given(other for other in region.hypotheses if other is not h)
        if proof := others.part(DENIAL_SHARE).prove(without_negations(h, False)):
            return evident(FALSE, proof, kernel.assume(h))
    return by_boxes(FALSE, region)
