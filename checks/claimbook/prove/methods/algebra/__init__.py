"""Proof search for inequalities that are polynomial, or that become so once each function is replaced by its laws."""

from claimbook.kernel import Theorem
from claimbook.prove.derived import follows
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal


def by_algebra(goal: Goal) -> Theorem | None:
    known = [*goal.facts, *facts_about(goal.terms)]
    if proof := follows(goal.formula, known, goal.budget.part(0.3, at_most=0.02), effort=25_000):
        return proof
    from claimbook.prove.methods.algebra.goals import prove_goal  # most goals never pay for this import

    return prove_goal(goal.formula, goal.facts, goal.budget)
