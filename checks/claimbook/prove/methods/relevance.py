"""A fact about other variables than the goal's seldom helps, and may hide the goal's shape from a method."""

from claimbook.kernel import Theorem
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove


def by_own_facts(goal: Goal) -> Theorem | None:
    """Both groups begin by trying the goal at samples, so little is lost where the other facts are needed."""
    narrowed = goal.but(facts=goal.own_facts, named=())
    return prove(narrowed, "arithmetic" if narrowed.is_scalar else "sums")
