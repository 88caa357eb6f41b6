"""Proof search for inequalities that are polynomial, or that become so once each function is replaced by its laws."""

from collections.abc import Sequence

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.prove.algebra.facts import facts_about
from claimbook.prove.derived import follows
from claimbook.terms import Term


def prove_algebraic(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    """The goal, a quantifier-free formula, from the facts."""
    known = [*facts, *facts_about([goal, *(fact.formula for fact in facts)])]
    if proof := follows(goal, known, budget.part(0.3, at_most=0.02), effort=25_000):
        return proof
    from claimbook.prove.algebra.goals import prove_goal  # most goals never pay for this import

    return prove_goal(goal, facts, budget)
