"""The order in which the methods are tried on one goal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.analysis.unknowns import is_numerical
from claimbook.prove.derived import backwards, restated, truth
from claimbook.prove.indexed.cases import by_branches, by_logic, with_witnesses
from claimbook.prove.indexed.conjectures import Conjecture
from claimbook.prove.indexed.context import BASIC, Context
from claimbook.prove.indexed.induction import by_induction
from claimbook.prove.indexed.moments import moment_facts, summed_hypotheses
from claimbook.prove.indexed.pairs import pairwise
from claimbook.prove.indexed.series import explicit_parts, series_facts
from claimbook.prove.indexed.settling import settle
from claimbook.prove.indexed.shapes import folds_in, has_vectors
from claimbook.prove.indexed.simplifying import simpler, simplified
from claimbook.prove.indexed.tangents import tangent_planes
from claimbook.prove.logic.summing import swapped
from claimbook.terms import FOLDS, TRUE, Term, eq, subterms

DEPTH, MAX_PLANES = 3, 4


def search(goal: Term, context: Context, depth: int) -> Theorem | None:
    if normal(goal) is TRUE:
        return restated(truth(), goal)
    if not context.samples.allow(goal):
        return None
    if goal.op == "and" or not is_numerical(goal):
        return by_logic(goal, context, depth)
    if theorem := with_witnesses(goal, context, lambda inner: settle(goal, inner)):
        return theorem
    return Attempt(goal, context, depth).run() if depth > BASIC and context.samples.rows else None


class Attempt:
    def __init__(self, goal: Term, context: Context, depth: int) -> None:
        self.goal, self.context, self.depth = goal, context, depth
        self.facts = [fact.formula for fact in context.ground if folds_in([fact.formula])]
        self.folds = [part for part in subterms(goal, *self.facts) if part.op in FOLDS and not part.loose]

    def run(self) -> Theorem | None:
        methods = [self._by_planes, self._by_moments, self._by_simpler_moments, self._by_simpler_planes, self._by_pairs]
        methods = [*methods, self._by_branches] if self.folds else [self._by_simpler_moments]
        if self.depth >= DEPTH:
            inductive = [self._by_induction, self._by_series]
            methods = [inductive[0], *methods, *inductive[1:]] if self._looks_inductive() else [*methods, *inductive]
        for method in methods:
            with self.context.effort.share(1 if method == methods[-1] else 0.6), suppress(Rejected):
                if theorem := method():
                    return theorem
        return None

    def _looks_inductive(self) -> bool:
        folds = [part for part in subterms(self.goal) if part.op in FOLDS]
        running = any(fold.op == "prod" or fold.args[1].loose for fold in folds)
        return running or not has_vectors(self.goal)

    def _settled(self, extra: Iterable[Conjecture]) -> Theorem | None:
        conjectures = list(extra)
        return with_witnesses(self.goal, self.context, lambda inner: settle(self.goal, inner, conjectures))

    def _with_each(self, goal: Term, conjectures: Iterator[Conjecture], equations: list[Conjecture]) -> Theorem | None:
        for conjecture in islice(conjectures, MAX_PLANES):
            if theorem := settle(goal, self.context, [conjecture, *equations]):
                return theorem
        return None

    @cached_property
    def _expansions(self) -> list[Conjecture]:
        """Each fold in terms of the simplest sums, and each of those with its inner sum outside."""
        found = [simplified(fold, self.context) for fold in self.folds]
        for total in folds_in([each.formula.args[1] for each in found], "sum"):
            for swap in swapped(total):
                other = simplified(swap.formula.args[1], self.context)
                found += [Conjecture(eq(total, swap.formula.args[1]), lambda swap=swap: swap), other]  # type: ignore[misc]
        return [each for each in found if each.formula.args[0] is not each.formula.args[1]]

    def _by_planes(self) -> Theorem | None:
        return self._with_each(
            self.goal, tangent_planes(self.goal, self.facts, self.context, self.depth, plain=True), []
        )

    def _simply(self, method: Callable[[Term, list[Term]], Iterator[Conjecture]]) -> Theorem | None:
        context = self.context
        equation = simplified(self.goal, context)
        goal, facts = equation.formula.args[1], [simpler(fact, context) for fact in self.facts]
        given = [each for each in self._expansions if each.formula.args[0] in folds_in(self.facts)]
        theorem = truth() if goal is TRUE else self._with_each(goal, method(goal, facts), given)
        proof = theorem and context.established(equation)
        return theorem and proof and backwards(proof, theorem)

    def _by_simpler_planes(self) -> Theorem | None:
        return self._simply(lambda goal, facts: tangent_planes(goal, facts, self.context, self.depth, plain=False))

    def _by_pairs(self) -> Theorem | None:
        return self._simply(lambda goal, facts: pairwise(goal, facts, self.context))

    def _by_moments(self) -> Theorem | None:
        return self._settled(moment_facts([self.goal, *self.facts], self.context))

    def _by_simpler_moments(self) -> Theorem | None:
        terms = [self.goal, *self.facts, *(each.formula for each in self._expansions)]
        summed = list(summed_hypotheses(terms, self.context))
        if not summed and not self._expansions:
            return None
        return self._settled([*self._expansions, *summed]) or self._settled(
            [*self._expansions, *summed, *moment_facts(terms, self.context)]
        )

    def _by_branches(self) -> Theorem | None:
        return by_branches(self.goal, self.context, self.depth)

    def _by_induction(self) -> Theorem | None:
        return by_induction(self.goal, self.context, self.depth)

    def _by_series(self) -> Theorem | None:
        extra = [*self._expansions, *explicit_parts([self.goal], self.context)]
        terms = [self.goal, *self.facts, *(each.formula for each in extra)]
        explicit = [fold for fold in folds_in(terms, "sum", "prod") if not has_vectors(fold)][:3]
        facts = [fact for fold in explicit for fact in series_facts(fold, self.context, self.depth)]
        return self._settled([*extra, *facts, *moment_facts(terms, self.context)]) if explicit else None
