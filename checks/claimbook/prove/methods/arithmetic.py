"""Goals about real numbers: choose the facts that bear on one, and glance at it with the solver."""

from collections.abc import Sequence

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.prove.derived import conjuncts, follows
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.prove.unknowns import unknowns
from claimbook.terms import FALSE, Term

MAX_FACTS, FIRST_EFFORT = 40, 40_000
CLOSED_SHARE = 0.5


def by_arithmetic(goal: Goal) -> Theorem | None:
    formula, facts = goal.formula, [*goal.named, *goal.facts]
    if known := next((fact for fact in facts if fact.formula is formula), None):
        return known
    if not formula.free and (proof := prove(goal.but(budget=goal.budget.part(CLOSED_SHARE)), "closed")):
        return kernel.remark(proof, "by exact and interval arithmetic")
    facts = [part for fact in relevant(formula, facts) for part in conjuncts(fact)]
    if formula is FALSE or unknowns(formula):
        facts += numeric_bounds([formula, *(fact.formula for fact in facts)])
    return prove(goal.but(facts=facts, named=()), "numbers")


def by_solver(goal: Goal) -> Theorem | None:
    laws = facts_about(goal.terms, pairs=False)
    return follows(goal.formula, [*goal.facts, *laws], goal.budget, effort=FIRST_EFFORT)


def relevant(goal: Term, facts: Sequence[Theorem]) -> list[Theorem]:
    """The facts that are linked to the goal by shared unknowns, nearest first."""
    wanted = set(unknowns(goal))
    if not wanted:
        return list(facts)
    chosen: dict[Theorem, None] = {}
    while len(chosen) < MAX_FACTS:
        waiting = [(set(unknowns(fact.formula)), fact) for fact in facts if fact not in chosen]
        linked = [(parts, fact) for parts, fact in waiting if not parts or parts & wanted]
        if not linked:
            break
        for parts, fact in sorted(linked, key=lambda pair: len(pair[0] - wanted))[: MAX_FACTS - len(chosen)]:
            chosen[fact] = None
            wanted |= parts
    return [fact for fact in facts if fact in chosen]
