"""The logic of a goal and its hypotheses, reduced to the signs of functions."""

from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.sampling.bounds import as_bound
from claimbook.prove.derived import evident
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.analysis.bounds import eliminate, without_weaker
from claimbook.prove.methods.analysis.boxes import by_boxes
from claimbook.prove.methods.analysis.pieces import split_on_sign
from claimbook.prove.methods.analysis.region import Region, variables_of
from claimbook.prove.methods.analysis.signs import prove_sign
from claimbook.prove.methods.analysis.steps import step
from claimbook.prove.methods.analysis.substitutions import by_equation
from claimbook.prove.portfolio import prove
from claimbook.symbolic.formulas import ORDERS, gap_of
from claimbook.terms import FALSE, OPPOSITE, TRUE, ZERO, Term, conjunction, disjunction, make


def tidy(formula: Term, holds: bool = True) -> Term:
    """The formula or its negation, with only `and`, `or` and comparisons, and no abs, min or max as a whole side."""
    op, args = formula.op, formula.args
    if op == "not":
        return tidy(args[0], not holds)
    if op in ("and", "or", "implies"):
        parts = [tidy(arg, holds != (op == "implies" and place == 0)) for place, arg in enumerate(args)]
        return (conjunction if (op == "and") == holds else disjunction)(*parts)
    if op not in OPPOSITE or not args[0].sort.numeric:
        return formula if holds else FALSE if formula is TRUE else TRUE if formula is FALSE else ~formula
    return make(op if holds else OPPOSITE[op], *args)


def _opened(hypothesis: Term) -> list[Term]:
    """What a hypothesis says, in the simplest parts."""
    h = tidy(hypothesis)
    if h.op == "and":
        return [part for arg in h.args for part in _opened(arg)]
    if h.op == "ne" and any(as_bound(make("lt", *h.args), x) for x in h.free):
        return [make("lt", *h.args) | make("gt", *h.args)]
    if h.op in ORDERS:
        op, (low, high) = "l" + h.op[1], h.args[:: 1 if h.op[0] == "l" else -1]
        if low.op in ("abs", "max"):
            return [
                part for u in (low.args[0], *(low.args[1:] or [-low.args[0]])) for part in _opened(make(op, u, high))
            ]
        if high.op == "min":
            return [part for u in high.args for part in _opened(make(op, low, u))]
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
        proof = prove(Goal(goal, (), region.budget.part(0.5)), "closed")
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
    if (tidied := tidy(goal)) is not goal:
        return evident(goal, region.need(tidied))
    if goal.op == "and":
        return evident(goal, *map(region.need, goal.args))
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
        return region.part(0.9).using(goal, hypotheses) if hypotheses != list(region.hypotheses) else None
    return None


def _by_operator(goal: Term, region: Region) -> Theorem | None:
    if goal.op == "or":
        for part in goal.args:
            if region.allows(part) and (proof := region.part(0.7).prove(part)):
                return evident(goal, proof)
        *others, last = sorted(goal.args, key=lambda part: (_curves(part), part.size))
        cases = [tidy(other, False) for other in others]
        proof = region.plus(*cases).need(last)
        for case in cases:
            proof = kernel.discharge(case, proof)
        return evident(goal, proof)
    if goal.op not in OPPOSITE or not goal.args[0].sort.numeric:
        return None
    (left, right), gap = goal.args, gap_of(goal)
    if goal.op == "eq":
        return step(goal, region.need(left >= right), region.need(left <= right), over=goal.args)
    if goal.op == "ne":
        if sign := region.sign(gap):
            proof = region.prove(left > right if sign > 0 else left < right)
            return step(goal, proof, over=goal.args) if proof else region.quick(goal)
        return region.quick(goal) or split_on_sign(goal, gap, region)
    if goal.op[0] == "g" and right is ZERO and normal(left) is left:
        return prove_sign(goal, region) or _by_contraposition(goal, region)
    if any(as_bound(goal, x) for x in goal.free) and (proof := region.linear(goal)):
        return proof
    equation = kernel.normalise(gap)
    simple = equation.formula.args[1]
    return step(goal, equation, region.need(make("g" + goal.op[1], simple, 0)), over=[left, right, simple])


def _curves(formula: Term) -> int:
    return sum(bool(part.free) for part in applications(formula))


def _by_contraposition(goal: Term, region: Region) -> Theorem | None:
    """When a hypothesis is harder than the goal, refute it from the goal's negation."""
    hard = [h for h in region.hypotheses if _curves(h) > _curves(goal)]
    if not hard:
        return None
    denial = tidy(goal, False)
    return evident(goal, kernel.discharge(denial, region.plus(denial).need(FALSE)))


def _contradiction(region: Region) -> Theorem | None:
    if proof := region.quick(FALSE):
        return proof
    for h in sorted(region.hypotheses, key=lambda h: (-_curves(h), -h.size))[:2]:
        if (
            proof := region.given(other for other in region.hypotheses if other is not h)
            .part(0.6)
            .prove(tidy(h, False))
        ):
            return evident(FALSE, proof, kernel.assume(h))
    return by_boxes(FALSE, region)
