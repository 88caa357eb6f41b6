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
    formula: Term,
    budget: Budget,
    laws: Callable[[Term], Sequence[Theorem]] = lambda _: (),
    library: Callable[[], Sequence[Theorem]] = tuple,
) -> Theorem | None:
    """`laws` gives the lemmas about a `call`. `library` gives lemmas about sums, and is called only if need be."""
    goal, facts, finish = introduce(formula, [])
    if is_scalar(goal, *(fact.formula for fact in facts)):
        theorem = prove_scalar(goal, facts, budget)
    else:
        theorem = _prove_with_sums(goal, facts, budget, laws, library)
    return theorem and finish(theorem)


def _prove_with_sums(
    goal: Term,
    facts: Sequence[Theorem],
    budget: Budget,
    laws: Callable[[Term], Sequence[Theorem]],
    library: Callable[[], Sequence[Theorem]],
) -> Theorem | None:
    """Definitions are best left folded, for their lemmas. Bare sums go first to the methods that explain themselves."""
    logical = any(part.op in ("call", "forall", "exists") for part in subterms(goal, *(fact.formula for fact in facts)))
    if logical and (theorem := prove_step(goal, facts, budget.part(0.25), laws=laws, thorough=False)):
        return theorem
    from claimbook.prove.indexed import prove_indexed  # loads NumPy

    theorem = prove_indexed(goal, facts, budget.part(0.9, at_most=20), library)
    return theorem or prove_step(goal, facts, budget, laws=laws)
