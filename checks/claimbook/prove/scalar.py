"""The portfolio for claims about real numbers: cheap methods first, and each with a share of the time."""

from collections.abc import Sequence
from contextlib import suppress

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.algebra import prove_algebraic
from claimbook.prove.algebra.facts import facts_about
from claimbook.prove.analysis.unknowns import unknowns
from claimbook.prove.closed import numeric_bounds, prove_closed
from claimbook.prove.derived import follows
from claimbook.terms import FALSE, INT, Term

MAX_FACTS, FIRST_EFFORT = 40, 40_000


def prove_scalar(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    """The goal, a quantifier-free formula, from those of the facts that bear on it."""
    if known := next((fact for fact in facts if fact.formula is goal), None):
        return known
    if not goal.free and (proof := prove_closed(goal, budget.part(0.5))):
        return kernel.remark(proof, "by exact and interval arithmetic")
    with suppress(Rejected):
        return _portfolio(goal, relevant(goal, facts), budget)
    return None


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


def _portfolio(goal: Term, facts: list[Theorem], budget: Budget) -> Theorem | None:
    terms = [goal, *(fact.formula for fact in facts)]
    facts = [*facts, *numeric_bounds(terms)] if goal is FALSE or unknowns(goal) else facts
    laws = facts_about(terms, pairs=False)
    if proof := follows(goal, [*facts, *laws], budget.part(0.3, at_most=0.1), effort=FIRST_EFFORT):
        return proof
    # Most goals never pay for these imports.
    from claimbook.prove.algebra.polynomials import transcendental
    from claimbook.prove.analysis.search import Relaxation, prove_analytic

    given = [fact for fact in facts if unknowns(fact.formula)]
    if not Relaxation(goal, given).plausible:
        # Only what the relaxation forgets can help: that a number is whole, or that two unknowns are equal.
        hidden = [u for term in terms for u in unknowns(term) if u.op != "var" or u.sort is INT]
        if not hidden:
            return None
        return prove_algebraic(goal, facts, budget.part(0.4)) or prove_analytic(goal, given, budget)
    several = len(unknowns(goal)) > 1
    if not any(map(transcendental, terms)) or goal.op == "eq":
        order = [(prove_algebraic, 0.8 if several else 0.4), (prove_analytic, 1.0)]
    else:
        order = [(prove_algebraic, 0.12)] * several + [(prove_analytic, 0.7), (prove_algebraic, 1.0)]
    for prove, share in order:
        if proof := prove(goal, given if prove is prove_analytic else facts, budget.part(share)):
            return proof
    return None
