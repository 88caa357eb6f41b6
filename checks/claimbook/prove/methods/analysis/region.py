"""Where a goal is to be proved: some hypotheses, the time left, and what the search already knows."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import defined
from claimbook.numeric.clouds.balls import BallCloud
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.numeric.sampling.spreading import spread
from claimbook.prove.attempts import needed
from claimbook.prove.derived import close, cut, evident, follows
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.terms import Term, fresh, var
from claimbook.terms.sorts import REAL

Subproof = Callable[["Region"], Theorem]
MAX_DEPTH, QUICK_EFFORT = 70, 30_000
QUICK_SHARE = 0.5
QUICK_SECONDS = 0.15


def ordered(variables: Iterable[Term]) -> list[Term]:
    return sorted(variables, key=lambda variable: variable.data)


def variables_of(*terms: Term) -> list[Term]:
    return ordered(frozenset[Term]().union(*(term.free for term in terms)))


@dataclass(frozen=True)
class Region:
    """A theorem about a region has no hypotheses but the region's."""

    hypotheses: tuple[Term, ...]
    budget: Budget
    methods: Callable[[Term, "Region"], Theorem | None]
    overall: Budget
    depth: int = 0
    _answers: dict[object, Theorem | None] = field(default_factory=dict)
    _clouds: dict[object, BallCloud] = field(default_factory=dict)

    def given(self, hypotheses: Iterable[Term]) -> "Region":
        return replace(self, hypotheses=tuple(dict.fromkeys(hypotheses)))

    def plus(self, *hypotheses: Term) -> "Region":
        return self.given([*self.hypotheses, *hypotheses])

    def part(self, share: float) -> "Region":
        """A share of the whole search's time, so that shares do not multiply along a deep proof."""
        return replace(self, budget=self.budget.part(at_most=share * self.overall.left))

    def within(self, budget: Budget) -> "Region":
        return replace(self, budget=budget, overall=budget)

    @property
    def facts(self) -> list[Theorem]:
        return [kernel.assume(hypothesis) for hypothesis in self.hypotheses]

    def fresh(self, name: str, *terms: Term) -> Term:
        return fresh(name, REAL, [*terms, *self.hypotheses])

    def cloud(self, *terms: Term) -> BallCloud:
        variables = variables_of(*terms, *self.hypotheses) or [var("x")]
        if (key := (self.hypotheses, *variables)) not in self._clouds:
            self._clouds[key] = spread(variables, self.hypotheses)
        return self._clouds[key]

    def sign(self, term: Term) -> int | None:
        return self.cloud(term).sign(term)

    def allows(self, formula: Term) -> bool:
        """Whether the formula seems to hold, and to have a value, throughout."""
        cloud = self.cloud(formula)
        return cloud.allows(formula) and cloud.allows(defined(formula))

    def prove(self, goal: Term) -> Theorem | None:
        if goal in self.hypotheses:
            return kernel.assume(goal)
        if (key := (goal, self.hypotheses)) in self._answers or self.budget.spent or self.depth > MAX_DEPTH:
            return self._answers.get(key)
        self._answers[key] = None  # a goal that comes up again inside its own proof fails at once
        self._answers[key] = proof = self.methods(goal, replace(self, depth=self.depth + 1))
        if proof is None and self.budget.spent:
            del self._answers[key]
        return proof

    def need(self, goal: Term) -> Theorem:
        return needed(self.prove(goal))

    def quick(self, goal: Term, *, pairs: bool = False) -> Theorem | None:
        """One brief attempt by the solver, with the basic laws of each function."""
        if goal in self.hypotheses:
            return kernel.assume(goal)
        if (key := (goal, self.hypotheses, pairs)) not in self._answers:
            terms = [goal, *self.hypotheses]
            proof = None if goal.free else prove(Goal(goal, (), self.budget.part(QUICK_SHARE)), "closed")
            if proof is None:
                facts = [*self.facts, *facts_about(terms, pairs=pairs), *numeric_bounds(terms)]
                proof = follows(goal, facts, self.budget.part(QUICK_SHARE, at_most=QUICK_SECONDS), effort=QUICK_EFFORT)
            self._answers[key] = proof
        return self._answers[key]

    def linear(self, goal: Term) -> Theorem | None:
        """A consequence of the hypotheses by linear arithmetic."""
        if goal in self.hypotheses:
            return kernel.assume(goal)
        facts = [*self.facts, *numeric_bounds([goal, *self.hypotheses])]
        return follows(goal, facts, self.budget, "linear", QUICK_EFFORT)

    def adopt(self, theorem: Theorem, values: Mapping[Term, Term] | None = None, *known: Theorem) -> Theorem:
        """Bring here a theorem about a wider region, after giving these values to some of its variables."""
        values = values or {}
        foreign = [h for h in theorem.hypotheses if h not in self.hypotheses or not h.free.isdisjoint(values)]
        theorem = kernel.specialise(close(list(values), sorted(foreign, key=hash), theorem), *values.values())
        for _ in foreign:
            goal = theorem.formula.args[0]
            proof = next((fact for fact in known if fact.formula is goal), None) or self.linear(goal)
            theorem = kernel.modus_ponens(theorem, proof or self.quick(goal) or self.need(goal))
        return theorem

    def by_cases(self, goal: Term, cases: Iterable[Term], provers: Mapping[Term, Subproof] = {}) -> Theorem:
        """The cases must cover the region by linear arithmetic. One with no prover of its own gets every method."""
        branches = []
        for case in cases:
            inner = self.plus(case)
            proof = None if inner.cloud(goal).size and case.op != "eq" else self.linear(~case)
            branches.append(
                proof or kernel.discharge(case, provers[case](inner) if case in provers else inner.need(goal))
            )
        return evident(goal, *branches, *self.facts)

    def using(self, goal: Term, hypotheses: Iterable[Term], *proofs: Theorem) -> Theorem:
        """Prove the goal from these hypotheses instead, each of which holds here."""
        return self.adopt(cut(self.given(hypotheses).need(goal), *proofs))
