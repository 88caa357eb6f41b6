"""Goals with quantifiers and definitions: first with the definitions folded, then with them open."""

from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.derived import backwards, chain, converted
from claimbook.prove.goal import Goal, unsealed
from claimbook.prove.methods.logic.prover import Prover
from claimbook.prove.portfolio import prove

# For each hypothesis of a named lemma. One that takes long is nearly always one that does not follow.
CONDITION_SHARE, CONDITION_SECONDS, THOROUGH_CONDITION_SECONDS = 0.3, 0.15, 1.0
EARLY_STAGE_SHARE = 0.5


def by_instances(goal: Goal) -> Theorem | None:
    """The cheap methods alone."""
    return _in_stages(goal.but(thorough=False))


def by_logic(goal: Goal) -> Theorem | None:
    return _in_stages(goal)


def _in_stages(goal: Goal) -> Theorem | None:
    facts = [*(_detached(lemma, goal) for lemma in goal.named), *goal.facts]
    asked = set(goal.unfolding)
    stages = list(dict.fromkeys([tuple(sorted(asked)), tuple(sorted({*asked, *unsealed(goal.formula)}))]))
    for names in stages:
        prover = Prover(goal.but(budget=goal.budget.part(1 if names == stages[-1] else EARLY_STAGE_SHARE)))
        with suppress(Rejected):  # a polynomial too large to expand
            equation = kernel.unfold(goal.formula, names)
            opened = [converted(fact, kernel.unfold(fact.formula, names)) for fact in facts] if names else facts
            if theorem := prover.prove(equation.formula.args[1], opened):
                return backwards(equation, theorem)
    return None


def _detached(lemma: Theorem, goal: Goal) -> Theorem:
    """The lemma without those of its leading hypotheses that are easy to prove."""
    while lemma.formula.op == "implies":
        seconds = THOROUGH_CONDITION_SECONDS if goal.thorough else CONDITION_SECONDS
        budget = goal.budget.part(CONDITION_SHARE, at_most=seconds)
        wanted = goal.but(formula=lemma.formula.args[0], budget=budget, named=(), hinted=(), thorough=False)
        if not (condition := prove(wanted)):
            break
        lemma = chain(lemma, condition)
    return lemma
