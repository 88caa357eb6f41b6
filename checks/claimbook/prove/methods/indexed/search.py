"""The order in which the methods are tried on one goal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.attempts import first_proof
from claimbook.prove.derived import backwards, restated, truth
from claimbook.prove.methods.indexed.auxiliary import auxiliary_sums, weight_sums
from claimbook.prove.methods.indexed.cases import by_branches, by_logic, by_zero_cases, with_witnesses
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import BASIC, DEPTH, Context
from claimbook.prove.methods.indexed.induction import by_induction, recurrence_order
from claimbook.prove.methods.indexed.invariants import kept_bounds, stronger_goals
from claimbook.prove.methods.indexed.moments import moment_facts, summed_hypotheses
from claimbook.prove.methods.indexed.pairs import pairwise
from claimbook.prove.methods.indexed.relaxing import relaxed_goals
from claimbook.prove.methods.indexed.series import series_facts
from claimbook.prove.methods.indexed.settling import settle
from claimbook.prove.methods.indexed.shapes import folds_in, has_vectors
from claimbook.prove.methods.indexed.simplifying import simpler, simplified
from claimbook.prove.methods.indexed.tangents import is_affine_in_sums, tangent_planes
from claimbook.prove.summing import swapped
from claimbook.prove.unknowns import is_numerical
from claimbook.terms import FOLDS, TRUE, Term, eq, subterms

MAX_PLANES, METHOD_SHARE = 4, 0.6


def search(goal: Term, context: Context, depth: int) -> Theorem | None:
    if normal(goal) is TRUE:
        return restated(truth(), goal)
    if not context.samples.allows(goal):
        return None
    if goal.op == "and" or not is_numerical(goal):
        return by_logic(goal, context, depth)
    if theorem := with_witnesses(goal, context, lambda inner: settle(goal, inner)):
        return theorem
    return Strategies(goal, context, depth).run() if depth > BASIC and context.samples.size else None


class Strategies:
    """The ways to attack one goal that its routine facts do not settle."""

    def __init__(self, goal: Term, context: Context, depth: int) -> None:
        self.goal, self.context, self.depth = goal, context, depth
        self.facts = [fact.formula for fact in context.ground if folds_in([fact.formula])]
        self.folds = [part for part in subterms(goal, *self.facts) if part.op in FOLDS and not part.loose]

    def run(self) -> Theorem | None:
        effort = self.context.effort

        def attempt(method: Callable[[], Theorem | None]) -> Theorem | None:
            if (key := (self.context, self.goal, self.depth, method.__name__, effort.thorough)) in effort.finished:
                return None
            with effort.share(METHOD_SHARE):
                allowed, cut_short = effort.budget.left, effort.cut_short
                theorem = method()
                if not theorem and effort.cut_short == cut_short and effort.budget.left > allowed / 2:
                    effort.finished.add(key)
                return theorem

        return first_proof(self._methods(), attempt, effort.budget)

    def _methods(self) -> list[Callable[[], Theorem | None]]:
        if not self.folds:
            return [
                self._by_simpler_moments,
                *([self._by_induction, self._by_stronger_goal, self._by_kept_bounds] * (self.depth >= DEPTH)),
            ]
        first = [self._by_planes, self._by_moments][:: 1 if is_affine_in_sums(self.goal) else -1]
        direct = [*first, self._by_simpler_moments, self._by_simpler_planes, self._by_pairs]
        if self.depth < DEPTH:
            return [*direct, self._by_branches]
        induction, branches, series = self._by_induction, self._by_branches, self._by_series
        folds = [part for part in subterms(self.goal) if part.op in FOLDS]
        if not has_vectors(self.goal):
            methods = [induction, series, *direct, branches]
        elif any(fold.args[1].loose for fold in folds):
            methods = [induction, *direct, branches, series]
        elif recurrence_order(self.context) or any(fold.op == "prod" for fold in folds):
            methods = [*direct, self._by_zero_cases, induction, branches, series]
        else:
            methods = [*direct, branches, induction, series]
        late = [
            self._by_stronger_goal,
            self._by_kept_bounds,
            self._by_auxiliary_sums,
            self._by_zero_cases,
            self._by_relaxed_entries,
        ]
        return list(dict.fromkeys([*methods, *late]))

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
        return _expanded(self.folds, self.context)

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

    def _in_full(self, extra: Sequence[Conjecture], auxiliary: Sequence[Term] = ()) -> Theorem | None:
        """With every sum both as written and in its simplest terms."""
        others = folds_in([*auxiliary, *(each.formula for each in extra)])
        extra = [
            *extra,
            *self._expansions,
            *_expanded([fold for fold in others if fold not in self.folds], self.context),
        ]
        terms = [self.goal, *self.facts, *auxiliary, *(each.formula for each in extra)]
        extra += summed_hypotheses(terms, self.context)
        return (
            (self._settled(extra) or self._settled([*extra, *moment_facts(terms, self.context)]))
            if extra or auxiliary
            else None
        )

    def _by_simpler_moments(self) -> Theorem | None:
        return self._in_full([])

    def _by_auxiliary_sums(self) -> Theorem | None:
        auxiliary = auxiliary_sums([self.goal, *self.facts], self.context)
        return self._in_full([], auxiliary) if auxiliary else None

    def _by_relaxed_entries(self) -> Theorem | None:
        for goal in dict.fromkeys([self.goal, simpler(self.goal, self.context)]):
            for relaxed, link in islice(relaxed_goals(goal, self.context, self.depth), MAX_PLANES):
                if theorem := self.context.prove(relaxed, self.depth):
                    extra = [Conjecture.known(theorem), link, *(self._expansions if goal is not self.goal else ())]
                    if proof := settle(self.goal, self.context, extra):
                        return proof
        return None

    def _by_branches(self) -> Theorem | None:
        return by_branches(self.goal, self.context, self.depth)

    def _by_zero_cases(self) -> Theorem | None:
        return by_zero_cases(self.goal, self.context, self.depth)

    def _by_induction(self) -> Theorem | None:
        return by_induction(self.goal, self.context, self.depth)

    def _by_stronger_goal(self) -> Theorem | None:
        return self._with_each(self.goal, stronger_goals(self.goal, self.context, self.depth), [])

    def _by_kept_bounds(self) -> Theorem | None:
        if self.context.effort.seeking_invariants:
            return None
        self.context.effort.seeking_invariants = True
        try:
            kept = kept_bounds(self.context, self.depth)
            richer = Context(self.context.effort, self.context.samples, kept, self.context)
            return richer.prove(self.goal, self.depth) if kept else None
        finally:
            self.context.effort.seeking_invariants = False

    def _by_series(self) -> Theorem | None:
        terms = [self.goal, *self.facts, *(each.formula for each in self._expansions)]
        weights = list(weight_sums([self.goal], self.context))
        terms += [*weights, *(simpler(total, self.context) for total in weights)]
        explicit = [fold for fold in folds_in(terms, "sum", "prod") if not has_vectors(fold)][:3]
        facts = [fact for fold in explicit for fact in series_facts(fold, self.context, self.depth)]
        return (self._settled(facts) or self._in_full(facts, weights)) if facts else None


def _expanded(folds: Iterable[Term], context: Context) -> list[Conjecture]:
    """Each fold in terms of the simplest sums, and each of those with its inner sum outside."""
    found = [simplified(fold, context) for fold in folds]
    for total in folds_in([each.formula.args[1] for each in found], "sum"):
        for swap in swapped(total):
            other = swap.formula.args[1]
            found += [
                Conjecture(eq(total, other), partial(restated, swap, eq(total, other))),
                simplified(other, context),
            ]
    return [each for each in found if each.formula.args[0] is not each.formula.args[1]]
