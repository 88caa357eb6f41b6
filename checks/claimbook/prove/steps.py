"""Closing one step of a proof."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.closed import prove_closed
from claimbook.prove.derived import backwards, chain, converted
from claimbook.prove.logic.ground import unsealed
from claimbook.prove.logic.prover import Prover
from claimbook.terms import FOLDS, Term, subterms, unfolded


def prove_step(
    goal: Term,
    facts: Sequence[Theorem],
    budget: Budget,
    *,
    named: Sequence[Theorem] = (),
    unfolding: Collection[str] = (),
    laws: Callable[[Term], Sequence[Theorem]] = lambda _: (),
    hinted: Sequence[Term] = (),
    thorough: bool = True,
) -> Theorem | None:
    """Prove any plain formula from any facts, the most relevant first.

    The hypotheses of the `named` facts are proved first, where that is easy.
    The definitions named in `unfolding` are opened from the start. `laws` gives the lemmas about a `call`.
    """
    if not goal.free and (theorem := prove_closed(goal, budget.part(0.2))):
        return theorem
    facts = [*(_detached(lemma, facts, budget, unfolding, laws) for lemma in named), *facts]
    stages = list(dict.fromkeys([tuple(sorted(unfolding)), tuple(sorted({*unfolding, *unsealed(goal)}))]))
    rounds = [(names, costly) for costly in ((False, True) if thorough else (False,)) for names in stages]
    for names, costly in rounds:
        prover = Prover(budget.part(1 if not thorough and names == stages[-1] else 0.5), None, laws, hinted)
        prover.thorough = costly
        with suppress(Rejected):  # a polynomial too large to expand
            equation = kernel.unfold(goal, names)
            opened = [converted(fact, kernel.unfold(fact.formula, names)) for fact in facts] if names else facts
            if theorem := prover.prove(equation.formula.args[1], opened):
                return backwards(equation, theorem)
    if thorough and not budget.spent and any(part.op in FOLDS for part in subterms(unfolded(goal))):
        from claimbook.prove.indexed import prove_indexed  # loads NumPy, and builds on this module

        return prove_indexed(goal, facts, budget)
    return None


def _detached(
    lemma: Theorem,
    facts: Sequence[Theorem],
    budget: Budget,
    unfolding: Collection[str],
    laws: Callable[[Term], Sequence[Theorem]],
) -> Theorem:
    while lemma.formula.op == "implies":
        part = budget.part(0.3, at_most=1)
        if not (
            condition := prove_step(lemma.formula.args[0], facts, part, unfolding=unfolding, laws=laws, thorough=False)
        ):
            break
        lemma = chain(lemma, condition)
    return lemma
