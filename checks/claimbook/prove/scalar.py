"""The portfolio for claims about real numbers."""

from collections.abc import Sequence

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.prove.derived import follows
from claimbook.terms import Term


def prove_scalar(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    if proof := follows(goal, facts, budget.part(0.2), effort=100_000):
        return proof
    try:
        from claimbook.prove.algebra import prove_algebraic
    except ImportError:
        return follows(goal, facts, budget)
    return prove_algebraic(goal, facts, budget)
