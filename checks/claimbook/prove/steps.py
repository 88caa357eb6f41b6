"""Closing one step of a proof."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.closed import prove_closed
from claimbook.prove.derived import backwards, converted
from claimbook.prove.logic.ground import unsealed
from claimbook.prove.logic.prover import Prover
from claimbook.terms import Term


def prove_step(
    goal: Term,
    facts: Sequence[Theorem],
    budget: Budget,
    *,
    unfolding: Collection[str] = (),
    laws: Callable[[Term], Sequence[Theorem]] = lambda _: (),
    hinted: Sequence[Term] = (),
    thorough: bool = True,
) -> Theorem | None:
    """Prove any plain formula from any facts, the most relevant first.

    The definitions named in `unfolding` are opened from the start. `laws` gives the lemmas about a `call`.
    """
    if not goal.free and (theorem := prove_closed(goal, budget.part(0.2))):
        return theorem
    stages = list(dict.fromkeys([tuple(sorted(unfolding)), tuple(sorted({*unfolding, *unsealed(goal)}))]))
    rounds = [(names, costly) for costly in ((False, True) if thorough else (False,)) for names in stages]
    for k, (names, costly) in enumerate(rounds):
        prover = Prover(budget.part(1 if k == len(rounds) - 1 else 0.5), None, laws, hinted)
        prover.thorough = costly
        with suppress(Rejected):  # a polynomial too large to expand
            equation = kernel.unfold(goal, names)
            opened = [converted(fact, kernel.unfold(fact.formula, names)) for fact in facts] if names else facts
            if theorem := prover.prove(equation.formula.args[1], opened):
                return backwards(equation, theorem)
    return None
