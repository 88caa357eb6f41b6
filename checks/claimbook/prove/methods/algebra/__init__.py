"""Proof search for inequalities that are polynomial, or that become so once each function is replaced by its laws."""

from claimbook.kernel import Theorem
from claimbook.prove.derived import follows
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal

GLANCE_SHARE = 0.3
GLANCE_SECONDS = 0.02
GLANCE_EFFORT = 25_000


def by_algebra(goal: Goal) -> Theorem | None:
    known = [*goal.facts, *facts_about(goal.terms)]
    if proof := follows(
        goal.formula, known, goal.budget.part(GLANCE_SHARE, at_most=GLANCE_SECONDS), effort=GLANCE_EFFORT
    ):
        return proof
    from claimbook.prove.methods.algebra.goals import prove_goal  # most goals never pay for this import

    return prove_goal(goal.formula, goal.facts, goal.budget)
