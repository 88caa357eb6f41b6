"""Proof search for claims about sums, products, extremes and recurrences of any length.

Methods only conjecture facts, which samples screen. `selection` finds the few that the goal needs, and only those are
proved.
"""

from collections.abc import Sequence

import numpy as np

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.numeric.sampling.instances import instances
from claimbook.prove.derived import backwards, converted, introduce, restated
from claimbook.prove.goal import Goal, unsealed
from claimbook.prove.methods.indexed.context import DEPTH, Context, Effort
from claimbook.prove.methods.indexed.search import search
from claimbook.prove.methods.indexed.shapes import tidy
from claimbook.terms import Term, unfolded

KEPT_CONTEXTS = 16
_latest: dict[object, Context] = {}


def by_sums(goal: Goal) -> Theorem | None:
    """Any plain formula, from any facts. Definitions are unfolded."""
    names = unsealed(*goal.terms)
    equation = kernel.unfold(goal.formula, names)
    given = [converted(fact, kernel.unfold(fact.formula, names)) for fact in (*goal.named, *goal.facts)]
    target, assumed, finish = introduce(equation.formula.args[1], given)
    with np.errstate(all="ignore"):
        theorem = _passes(tidy(target), [*assumed, *given], goal.budget)
    return theorem and backwards(equation, finish(restated(theorem, target)))


def _passes(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    context = _context(goal, facts)
    effort = context.effort
    effort.budget = budget
    if not context.samples.size:
        return None
    for effort.thorough in (False, True):
        effort.failed.clear()
        if theorem := context.prove(goal, DEPTH):
            return theorem
    return None


def _context(goal: Term, facts: Sequence[Theorem]) -> Context:
    """The last few are kept, so that a second call with more time carries on from the first."""
    if (key := (goal, *((fact.formula, fact.hypotheses, fact.borrowed) for fact in facts))) not in _latest:
        hypotheses = list(dict.fromkeys(unfolded(each) for fact in facts for each in sorted(fact.hypotheses, key=hash)))
        samples = instances(hypotheses, goal, *(fact.formula for fact in facts))
        if len(_latest) == KEPT_CONTEXTS:
            del _latest[next(iter(_latest))]
        _latest[key] = Context(Effort(Budget(0), search), samples, facts)
    return _latest[key]
