"""One goal that cannot be taken apart: refute its denial from instances of the facts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.encoding import Logic
from claimbook.kernel.normal import normal
from claimbook.prove.attempts import first_proof
from claimbook.prove.derived import chain, evident
from claimbook.prove.folds import fold_lemma
from claimbook.prove.goal import Goal
from claimbook.prove.matching import head
from claimbook.prove.methods.logic.ground import Ground
from claimbook.prove.methods.logic.laws import contradiction_law
from claimbook.prove.methods.logic.lifting import by_congruence, by_signs, termwise
from claimbook.prove.methods.logic.products import products
from claimbook.prove.methods.logic.solving import contradiction, neighbourhoods
from claimbook.prove.portfolio import prove
from claimbook.terms import INT, ZERO, Term, fresh, lam, subterms

if TYPE_CHECKING:
    from claimbook.prove.methods.logic.prover import Prover

FIRST_PRODUCTS, PRODUCTS, THOROUGH_PRODUCTS = 30, 80, 300
LINEAR_EFFORT = 100_000  # more goes almost wholly on finding integer models, which prove nothing
NEAREST_EFFORT = 20_000
MIXED_EFFORT = 30_000
REAL_EFFORT = 60_000
THOROUGH_SCALE = 8
NONLINEAR_SECONDS = 0.25
SCALAR_SHARE = 0.4


class Attempt:
    """The methods for one goal that cannot be taken apart, cheapest first."""

    def __init__(self, prover: "Prover", goal: Term, facts: Sequence[Theorem], depth: int) -> None:
        self.prover, self.goal, self.facts, self.depth = prover, goal, facts, depth
        self.ground = Ground(facts, ~goal, prover.lemmas, prover.laws, prover.hinted)
        self.ground.budget = prover.budget
        self._tried: set[tuple[str, int]] = set()

    def run(self) -> Theorem | None:
        methods: list[Callable[[], Theorem | None]] = [lambda: self.by_instances(1), self._by_nearest_clauses]
        methods += [lambda: self.by_instances(1), partial(self._by_products, FIRST_PRODUCTS)]
        lifts = (termwise, by_signs, by_congruence) if self.depth else (by_signs,)
        methods += [partial(lift, self) for lift in lifts]
        methods += [lambda: self.by_instances(3, unfolding=True), partial(by_signs, self), self._by_products]
        methods += [self._by_real_arithmetic]
        if self.prover.thorough:
            methods += [self._by_broad_instances, self._by_scalar_methods]
        return first_proof(methods, lambda method: method(), self.prover.budget)

    def briefly(self) -> Theorem | None:
        methods = [lambda: self.by_instances(1), self._by_nearest_clauses]
        return first_proof(methods, lambda method: method(), self.prover.budget)

    def _solve(self, logic: Logic, effort: int, clauses: Sequence[Theorem] | None = None) -> Theorem | None:
        if clauses is None:
            if (key := (logic, self.ground.progress)) in self._tried:
                return None
            self._tried.add(key)
            clauses = list(self.ground.clauses.values())
        scale = THOROUGH_SCALE if self.prover.thorough else 1
        budget = self.prover.budget.part(at_most=NONLINEAR_SECONDS * scale) if logic != "linear" else self.prover.budget
        return self._concluded(contradiction(clauses, logic, effort * scale, budget))

    def _concluded(self, absurd: Theorem | None) -> Theorem | None:
        if absurd is None:
            return None
        law = contradiction_law(self.goal)
        return self.ground.without_skolems(chain(law, kernel.discharge(~self.goal, absurd)))

    def by_instances(self, rounds: int, *, unfolding: bool = False, guessing: bool = False) -> Theorem | None:
        for _ in range(rounds):
            grew = self.ground.grow(unfolding=unfolding, guessing=guessing)
            if theorem := self._solve("linear", LINEAR_EFFORT):
                return theorem
            if not grew or self.prover.budget.spent:
                break
        return None

    def while_folded(self) -> Theorem | None:
        """For a defined predicate, from facts about the same predicate."""
        if theorem := self.by_instances(2):
            return theorem
        alike = {normal(term) for term in self.ground.pool.by_head[head(self.goal)]}
        return self._solve("mixed", MIXED_EFFORT) if len(alike) > 1 else None

    def _by_nearest_clauses(self) -> Theorem | None:
        """For a nonlinear goal, from the clauses that bring no unknown of their own."""
        if not any(products(self.ground.focus, list(self.ground.clauses), 1)):
            return None
        near = next(neighbourhoods(self.ground.focus, list(self.ground.clauses.values())))
        if (key := ("nearest", hash(tuple(clause.formula for clause in near)))) in self._tried:
            return None
        self._tried.add(key)
        return self._solve("real", NEAREST_EFFORT, near)

    def _by_products(self, limit: int = PRODUCTS) -> Theorem | None:
        limit = THOROUGH_PRODUCTS if self.prover.thorough else limit
        if (key := (f"{limit} products", self.ground.progress)) in self._tried:
            return None
        self._tried.add(key)
        clauses = list(self.ground.clauses.values())
        extra = products(self.ground.focus, list(self.ground.clauses), limit)
        if (first := next(extra, None)) is None:
            return None
        return (
            self._by_nearest_clauses()
            or self._solve("linear", LINEAR_EFFORT, [*clauses, first, *extra])
            or self._solve("mixed", MIXED_EFFORT)
        )

    def _by_real_arithmetic(self) -> Theorem | None:
        clauses = list(self.ground.clauses.values())
        if not any(products(self.ground.focus, list(self.ground.clauses), 1)):
            return self._solve("mixed", MIXED_EFFORT) if self.ground.atoms("sqrt", "div") else None
        for near in islice(neighbourhoods(self.ground.focus, clauses), 4 if self.prover.thorough else 2):
            if theorem := self._solve("real", REAL_EFFORT, near):
                return theorem
        return None

    def _by_scalar_methods(self) -> Theorem | None:
        if any(part.op in ("forall", "exists", "all", "any") for part in subterms(self.goal, under_binders=False)):
            return None
        denial = ~self.goal
        usable = [clause for clause in self.ground.clauses.values() if denial not in clause.hypotheses]
        near = [*islice(neighbourhoods([normal(self.goal)], usable), 2)][-1]
        known = [*(fact for fact in self.facts if _is_ground(fact.formula)), *self._unguarded(near)]
        theorem = prove(Goal(self.goal, known, self.prover.budget.part(SCALAR_SHARE)), "arithmetic")
        return theorem and self.ground.without_skolems(theorem)

    def _unguarded(self, clauses: Sequence[Theorem]) -> Iterator[Theorem]:
        """The ground clauses, with each antecedent that the others imply taken off."""
        stated = {normal(fact.formula) for fact in self.facts}
        for clause in clauses:
            with suppress(Rejected):
                while clause.formula.op == "implies":
                    clause = chain(clause, evident(clause.formula.args[0], *clauses))
                if _is_ground(clause.formula) and clause.formula not in stated and clause.hypotheses:
                    yield clause

    def _by_broad_instances(self) -> Theorem | None:
        """Peel each recursion, and name a negative and a positive entry of each sum that has one."""
        self.ground.peel_all()
        if theorem := self.by_instances(2, unfolding=True, guessing=True) or self._by_products():
            return theorem
        if "sum-le" in self.prover.lemmas:
            for total in self.ground.atoms("sum")[:4]:
                zero = lam(fresh("i", INT, []), ZERO)
                self.ground.add(fold_lemma("sum-le", *total.args, zero))
                self.ground.add(fold_lemma("sum-le", *total.args[:2], zero, total.args[2]))
        return self.by_instances(2, unfolding=True, guessing=True) or self._by_products()

    def given(self, *theorems: Theorem) -> Theorem | None:
        """Try again with these facts too."""
        for theorem in theorems:
            self.ground.add(theorem)
        return self.by_instances(1) or self._by_products()

    def subgoal(self, goal: Term) -> Theorem | None:
        return self.prover.prove(goal, self.facts, self.depth - 1)


def _is_ground(formula: Term) -> bool:
    return not any(part.op in ("forall", "exists", "all", "any") for part in subterms(formula, under_binders=False))
