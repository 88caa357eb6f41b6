"""Proving a statement that has no written proof."""

from collections.abc import Callable, Sequence

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.prove.derived import introduce
from claimbook.prove.scalar import prove_scalar
from claimbook.prove.steps import prove_step
from claimbook.terms import Term, subterms


def is_scalar(*formulas: Term) -> bool:
    return not any(part.sort.parts or part.op == "call" for part in subterms(*formulas))


def prove_automatically(
    formula: Term, budget: Budget, laws: Callable[[Term], Sequence[Theorem]] = lambda _: ()
) -> Theorem | None:
    goal, facts, finish = introduce(formula, [])
    if is_scalar(goal, *(fact.formula for fact in facts)):
        theorem = prove_scalar(goal, facts, budget)
    else:
        theorem = prove_step(goal, facts, budget, laws=laws)
    return theorem and finish(theorem)
