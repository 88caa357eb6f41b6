"""Proof search for claims about sums, products, extremes and recurrences of any length.

Methods only conjecture facts, which samples screen. `selection` finds the few that the goal needs, and only those are
proved.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.derived import backwards, converted, introduce, restated
from claimbook.prove.indexed.context import DEPTH, Context, Effort
from claimbook.prove.indexed.samples import Samples
from claimbook.prove.indexed.search import search
from claimbook.prove.indexed.shapes import tidy
from claimbook.prove.logic.ground import unsealed
from claimbook.terms import SortError, Term, unfolded

_latest: dict[object, Context] = {}


def prove_indexed(
    goal: Term, facts: Sequence[Theorem], budget: Budget, library: Callable[[], Sequence[Theorem]] = tuple
) -> Theorem | None:
    """Any plain formula, from any facts. Definitions are unfolded."""
    with suppress(Rejected, SortError, RecursionError), np.errstate(all="ignore"):
        names = unsealed(goal, *(fact.formula for fact in facts))
        equation = kernel.unfold(goal, names)
        given = [converted(fact, kernel.unfold(fact.formula, names)) for fact in facts]
        target, assumed, finish = introduce(equation.formula.args[1], given)
        if theorem := _passes(tidy(target), [*assumed, *given], budget, library):
            return backwards(equation, finish(restated(theorem, target)))
    return None


def _passes(
    goal: Term, facts: Sequence[Theorem], budget: Budget, library: Callable[[], Sequence[Theorem]]
) -> Theorem | None:
    context = _context(goal, facts)
    effort = context.effort
    effort.budget, effort.library = budget, library
    for effort.thorough in (False, True) if context.samples.rows else ():
        effort.failed.clear()
        if theorem := context.prove(goal, DEPTH):
            return theorem
    return None


def _context(goal: Term, facts: Sequence[Theorem]) -> Context:
    """The last one is kept, so that a second call with more time carries on from the first."""
    if (key := (goal, *((fact.formula, fact.hypotheses, fact.borrowed) for fact in facts))) not in _latest:
        hypotheses = list(dict.fromkeys(unfolded(each) for fact in facts for each in sorted(fact.hypotheses, key=hash)))
        samples = Samples.meeting(hypotheses, goal, *(fact.formula for fact in facts))
        _latest.clear()
        _latest[key] = Context(Effort(Budget(0), search), samples, facts)
    return _latest[key]
