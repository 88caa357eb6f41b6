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
    return follows(goal, known, budget.part(0.5)) or follows(goal, known, budget, "mixed")
