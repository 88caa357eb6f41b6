"""Goal-directed search: take the goal apart, and attempt each piece."""

from collections.abc import Sequence
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import (
    backwards,
    chain,
    conjuncts,
    evident,
    follows,
    introduce,
    normalised,
    restated,
    truth,
)
from claimbook.prove.folds import fold_lemma, fold_lemmas
from claimbook.prove.goal import SEALED, Goal
from claimbook.prove.methods.logic.attempt import Attempt
from claimbook.prove.schemes import as_quantifier, exhibited
from claimbook.terms import BOOL, ZERO, Term, apply, fits, implies, lam, make, opened, subterms
from claimbook.terms.binding import spine

WORTH_LEAVING_OUT = 3
WITNESS_SHARE = 0.6


class Prover:
    def __init__(self, goal: Goal) -> None:
        self.budget, self.laws, self.hinted, self.thorough = goal.budget, goal.library.laws, goal.hinted, goal.thorough
        self.lemmas = fold_lemmas().keys() - goal.library.withheld
        self._signs: dict[tuple[Term, bool], list[tuple[frozenset[Term], list[Theorem]]]] = {}

    def prove(self, goal: Term, facts: Sequence[Theorem], depth: int = 3) -> Theorem | None:
        """A theorem of exactly the goal. `depth` bounds how far subgoals nest."""
        if self.budget.spent:
            return None
        target, facts = normal(goal), [part for fact in facts for part in conjuncts(fact)]
        for fact in (truth(), *facts):
            if normal(fact.formula) is target:
                return restated(fact, goal)
        if goal.op in ("forall", "all", "and", "implies", "eq") and (theorem := self._by_logic(goal, facts)):
            return theorem
        match goal.op:
            case "all" if normal(as_quantifier(goal)) is target:
                theorem = self.prove(as_quantifier(goal), facts, depth)
                return theorem and restated(theorem, goal)
            case "all":
                theorem = self.prove(target, facts, depth)
                return theorem and restated(theorem, goal)
            case "forall" | "implies":
                rest, assumed, finish = introduce(goal, facts)
                theorem = self.prove(rest, [*assumed, *facts], depth)
                return theorem and finish(theorem)
            case "exists" | "any" if self.hinted:
                # The hints may be meant for the facts instead.
                if len(self.hinted) > 1 and (theorem := Attempt(self, goal, facts, 0).by_instances(2)):
                    return theorem
                whole, self.budget = self.budget, self.budget.part(WITNESS_SHARE)
                theorem, self.budget = self._by_witness(goal, self.hinted, facts, depth), whole
                if theorem:
                    return theorem
            case "and":
                return self._in_turn(goal, goal.args, facts, depth)
            case "eq" if goal.args[0].sort is BOOL:
                return self._in_turn(goal, [implies(*goal.args), implies(*goal.args[::-1])], facts, depth)
            case "eq" if goal.args[0].sort.parts:
                return self._through(kernel.extensionality(*goal.args), facts, depth)
            case "call" | "apply" if (function := spine(goal)[0]).op == "call" and function.data.name not in SEALED:
                if theorem := Attempt(self, goal, facts, 0).while_folded():
                    return theorem
                equation = kernel.unfold(goal, (function.data.name,))
                theorem = self.prove(equation.formula.args[1], facts, depth)
                return theorem and backwards(equation, theorem)
        return self._from_few(goal, facts) or Attempt(self, goal, facts, depth).run()

    def _from_few(self, goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
        """Quantified facts breed instances, and most have served their turn, so try with only the latest."""
        older = [fact for fact in facts if _quantified(normal(fact.formula))][1:]
        if len(older) < WORTH_LEAVING_OUT:
            return None
        return Attempt(self, goal, [fact for fact in facts if fact not in older], 0).briefly()

    def _by_logic(self, goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
        """Where the facts speak of the goal's quantified parts as they stand, those need not be taken apart."""
        if not (parts := _quantified(normal(goal))) or not any(
            _quantified(normal(fact.formula)) & parts for fact in facts
        ):
            return None
        theorem = follows(normal(goal), map(normalised, facts), self.budget, "linear")
        return theorem and restated(theorem, goal)

    def _by_witness(self, goal: Term, values: Sequence[Term], facts: Sequence[Theorem], depth: int) -> Theorem | None:
        """Give the leading existential variables the hinted values, in order. The last value serves any that remain."""
        if goal.op not in ("exists", "any"):
            return self.prove(goal, facts, depth)
        predicate = as_quantifier(goal).args[0]
        k = next((k for k, value in enumerate(values) if fits(value.sort, predicate.sort.argument)), None)
        if k is None or normal(make("exists", predicate)) is not normal(goal):
            return None
        theorem = self._by_witness(apply(predicate, values[k]), values[k + 1 :] or values[k:], facts, depth)
        return theorem and restated(exhibited(predicate, values[k], theorem), goal)

    def _in_turn(self, goal: Term, parts: Sequence[Term], facts: Sequence[Theorem], depth: int) -> Theorem | None:
        proved: list[Theorem] = []
        for part in parts:
            if not (theorem := self.prove(part, [*proved, *facts], depth)):
                return None
            proved.append(theorem)
        return evident(goal, *proved)

    def _through(self, equation: Theorem, facts: Sequence[Theorem], depth: int) -> Theorem | None:
        theorem = self.prove(equation.formula.args[0], facts, depth)
        return theorem and chain(equation, theorem)

    def signs_of(self, fold: Term, facts: Sequence[Theorem], *, strictly: bool) -> list[Theorem]:
        """That a sum or product is non-negative, or `strictly` positive, where its entries are."""
        context = frozenset(fact.formula for fact in facts)
        for earlier, found in self._signs.setdefault((fold, strictly), []):
            if earlier == context or (found and earlier <= context):
                return found
        found = []
        self._signs[fold, strictly].append((context, found))
        low, high, function = fold.args
        i, entry = opened(function, [fold])
        if fold.op == "prod":
            lemmas = [fold_lemma("prod-positive" if strictly else "prod-nonnegative", *fold.args)]
        else:
            lemmas = [fold_lemma("sum-lt" if strictly else "sum-le", low, high, lam(i, ZERO), function)]
            lemmas += [] if strictly else [fold_lemma("sum-term", *fold.args)]
        thorough, self.thorough = self.thorough, False
        premise = self.prove(make("all", low, high, lam(i, entry > 0 if strictly else entry >= 0)), facts, 0)
        self.thorough = thorough
        found += [chain(lemma, restated(premise, lemma.formula.args[0])) for lemma in lemmas if premise]
        return found


@cache
def _quantified(formula: Term) -> frozenset[Term]:
    return frozenset(part for part in subterms(formula, under_binders=False) if part.op == "forall")
