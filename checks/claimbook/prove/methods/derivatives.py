"""The derivative of an explicit function is given by its formula, which the methods for numbers can see into."""

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.prove.derived import backwards, chain
from claimbook.prove.goal import Goal
from claimbook.prove.laws.law import axiom
from claimbook.prove.portfolio import prove
from claimbook.prove.schemes import exhibited
from claimbook.terms import Term, apply, definitions_in, opened, subterms

CONDITION_SHARE = 0.3


def by_table(goal: Goal) -> Theorem | None:
    """Replace the innermost derivative by its formula."""
    parts = subterms(goal.formula, under_binders=False)
    function, point = [part for part in parts if part.op == "call" and part.data == DERIVATIVE][-1].args
    if not (has_slope := _differentiated(function, point, goal)):
        return None
    value = chain(axiom("derivative_unique", *has_slope.formula.args), has_slope)
    equation = kernel.rewrite(goal.formula, kernel.remark(value, "by the rules of differentiation"))
    rest = goal.but(formula=equation.formula.args[1], thorough=goal.thorough or not goal.formula.free)
    return (theorem := prove(rest)) and backwards(equation, theorem)


def by_slope(goal: Goal) -> Theorem | None:
    """That a derivative exists."""
    (predicate,) = goal.formula.args
    match opened(predicate, goal.terms):
        case slope, Term("call", (function, point, last)) as body if body.data == HAS_DERIVATIVE and last is slope:
            has_slope = _differentiated(function, point, goal)
            if has_slope and apply(predicate, has_slope.formula.args[2]) is has_slope.formula:
                return exhibited(predicate, has_slope.formula.args[2], has_slope)
    return None


def _differentiated(function: Term, point: Term, goal: Goal) -> Theorem | None:
    variable, body = opened(function, [function, point, *goal.terms])
    table = kernel.specialise(kernel.differentiate(body, variable), point)
    conditions, has_slope = table.formula.args
    if DERIVATIVE in definitions_in(has_slope.args[2]):
        return None
    met = prove(goal.but(formula=conditions, budget=goal.budget.part(CONDITION_SHARE), thorough=True))
    return met and chain(table, met)
