"""Goal-directed search: take the goal apart, then refute its denial from instances of the facts."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.encoding import Logic
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of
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
from claimbook.prove.logic.folds import fold_lemma, fold_lemmas
from claimbook.prove.logic.ground import SEALED, Ground, unsealed
from claimbook.prove.logic.matching import head, is_application, spine
from claimbook.prove.logic.products import products
from claimbook.prove.logic.schemes import as_quantifier, exhibited
from claimbook.prove.logic.signs import Signs
from claimbook.prove.logic.solving import contradiction, neighbourhoods
from claimbook.prove.logic.summing import as_sum, ranges, spreads, sums_in, swapped
from claimbook.terms import (
    BOOL,
    FOLDS,
    INT,
    TRUE,
    ZERO,
    Term,
    apply,
    eq,
    fits,
    fresh,
    implies,
    lam,
    make,
    opened,
    substitute,
    subterms,
    unfolded,
)

_FLIPPED = {"ge": "le", "gt": "lt"}


class Prover:
    def __init__(
        self,
        budget: Budget,
        lemmas: Collection[str] | None = None,
        laws: Callable[[Term], Sequence[Theorem]] = lambda _: (),
        hinted: Sequence[Term] = (),
    ) -> None:
        """`lemmas` names the fold lemmas that may be used, and `hinted` are values to try for quantified variables."""
        self.budget, self.laws, self.hinted = budget, laws, hinted
        self.lemmas = fold_lemmas().keys() if lemmas is None else lemmas
        self.thorough = False  # whether to go on to the costly methods
        self._signs: dict[tuple[Term, bool], list[tuple[frozenset[Term], list[Theorem]]]] = {}

    def demand(self, goal: Term, facts: Sequence[Theorem]) -> Theorem:
        for self.thorough in (False, True):
            if theorem := self.prove(goal, facts):
                return theorem
        raise Rejected("the step is undecided")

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
            case "all" if target.op == "forall":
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
                whole, self.budget = self.budget, self.budget.part(0.6)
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
        return Attempt(self, goal, facts, depth).run()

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


class Attempt:
    """The methods for one goal that cannot be taken apart, cheapest first."""

    def __init__(self, prover: Prover, goal: Term, facts: Sequence[Theorem], depth: int) -> None:
        self.prover, self.goal, self.facts, self.depth = prover, goal, facts, depth
        self.ground = Ground(facts, ~goal, prover.lemmas, prover.laws, prover.hinted)
        self._tried: set[tuple[str, int]] = set()

    def run(self) -> Theorem | None:
        methods: list[Callable[[], Theorem | None]] = [lambda: self.by_instances(2), self._by_products]
        methods += [self._termwise, self._by_signs, self._by_congruence] if self.depth else [self._by_signs]
        methods += [lambda: self.by_instances(3, unfolding=True), self._by_signs, self._by_products]
        methods += [self._by_real_arithmetic]
        if self.prover.thorough:
            methods += [self._by_broad_instances, self._by_scalar_methods]
        for method in methods:
            with suppress(Rejected):  # a polynomial too large to expand
                if theorem := None if self.prover.budget.spent else method():
                    return theorem
        return None

    def _solve(self, logic: Logic, effort: int, clauses: Sequence[Theorem] | None = None) -> Theorem | None:
        if clauses is None:
            if (key := (logic, self.ground.progress)) in self._tried:
                return None
            self._tried.add(key)
            clauses = list(self.ground.clauses.values())
        scale = 8 if self.prover.thorough else 1
        budget = self.prover.budget.part(at_most=0.25 * scale) if logic != "linear" else self.prover.budget
        return self._concluded(contradiction(clauses, logic, effort * scale, budget))

    def _concluded(self, absurd: Theorem | None) -> Theorem | None:
        return absurd and self.ground.without_skolems(evident(self.goal, kernel.discharge(~self.goal, absurd)))

    def by_instances(self, rounds: int, *, unfolding: bool = False, guessing: bool = False) -> Theorem | None:
        for _ in range(rounds):
            grew = self.ground.grow(unfolding=unfolding, guessing=guessing)
            if theorem := self._solve("linear", 500_000):
                return theorem
            if not grew or self.prover.budget.spent:
                break
        return None

    def while_folded(self) -> Theorem | None:
        """For a defined predicate, from facts about the same predicate."""
        if theorem := self.by_instances(2):
            return theorem
        alike = {normal(term) for term in self.ground.pool.by_head[head(self.goal)]}
        return self._solve("mixed", 30_000) if len(alike) > 1 else None

    def _by_products(self) -> Theorem | None:
        if (key := ("products", self.ground.progress)) in self._tried:
            return None
        self._tried.add(key)
        clauses = list(self.ground.clauses.values())
        extra = list(products(self.ground.focus, list(self.ground.clauses), 300 if self.prover.thorough else 80))
        if not extra:
            return None
        nearest = next(neighbourhoods(self.ground.focus, clauses))
        return (
            self._solve("real", 20_000, nearest)
            or self._solve("linear", 500_000, [*clauses, *extra])
            or self._solve("mixed", 30_000)
        )

    def _by_real_arithmetic(self) -> Theorem | None:
        clauses = list(self.ground.clauses.values())
        if not any(products(self.ground.focus, list(self.ground.clauses), 1)):
            return self._solve("mixed", 30_000) if self.ground.atoms("sqrt", "div") else None
        for near in islice(neighbourhoods(self.ground.focus, clauses), 4 if self.prover.thorough else 2):
            if theorem := self._solve("real", 60_000, near):
                return theorem
        return None

    def _by_scalar_methods(self) -> Theorem | None:
        from claimbook.prove.scalar import prove_scalar

        if any(part.op in ("forall", "exists", "all", "any") for part in subterms(self.goal, under_binders=False)):
            return None
        denial = ~self.goal
        usable = [clause for clause in self.ground.clauses.values() if denial not in clause.hypotheses]
        near = [*islice(neighbourhoods([normal(self.goal)], usable), 2)][-1]
        known = [*(fact for fact in self.facts if _is_ground(fact.formula)), *self._unguarded(near)]
        theorem = prove_scalar(self.goal, known, self.prover.budget.part(0.4))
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

    def _with(self, *theorems: Theorem) -> Theorem | None:
        for theorem in theorems:
            self.ground.add(theorem)
        return self.by_instances(1) or self._by_products()

    def _subgoal(self, goal: Term) -> Theorem | None:
        return self.prover.prove(goal, self.facts, self.depth - 1)

    def _by_signs(self) -> Theorem | None:
        if "prod-nonnegative" not in self.prover.lemmas:
            return None
        goal = unfolded(self.goal, unsealed(self.goal))
        near = dict.fromkeys(subterms(self.goal, normal(self.goal), goal, normal(goal)))
        if self.prover.thorough and self.depth > 2:
            known = {variable for fact in self.facts for variable in fact.formula.free} | self.goal.free
            near.update((fold, None) for fold in self.ground.atoms("sum", "prod") if fold.free <= known)
        folds = {
            normal(t): t
            for t in reversed(near)
            if t.op in ("sum", "prod") and t in self.ground.pool.terms and not t.loose
        }
        if not folds:
            return None
        signs, before = Signs(self.ground.clauses), self.ground.progress
        strictness = any(part.op in ("lt", "gt", "ne", "not", "div", "log") for part in near)
        for fold in [each for each in reversed(folds.values()) if signs.likely_nonnegative(each)][:8]:
            found = self.prover.signs_of(fold, self.facts, strictly=False)
            if found and strictness and signs.likely_positive(fold):
                found = [*found, *self.prover.signs_of(fold, self.facts, strictly=True)]
            for fact in found:
                self.ground.add(fact)
        return self._with() if self.ground.progress > before else None

    def _comparison(self) -> tuple[str, Term, Term] | None:
        op, sides = self.goal.op, self.goal.args
        if op not in ("le", "lt", "ge", "gt", "eq") or not sides[0].sort.numeric:
            return None
        return (_FLIPPED[op], sides[1], sides[0]) if op in _FLIPPED else (op, *sides)  # type: ignore[return-value]

    def _termwise(self) -> Theorem | None:
        """Bound an absolute value or a maximum part by part, and a difference of sums entry by entry."""
        if not (comparison := self._comparison()) or "sum-eq" not in self.prover.lemmas:
            return None
        op, left, right = comparison
        left, right = self._opened(left), self._opened(right)
        if op != "eq" and (parts := _parts(op, left, right)) is not None:
            theorem = self.prover.prove(parts, self.facts, self.depth)
            return theorem and self._with(theorem)
        gap = right - left
        index = fresh("i", INT, [gap, *self.ground.clauses])
        tried = set[Term]()
        forms = [gap, normal(gap)]
        swaps = {total: swap.formula.args[1] for total in sums_in(gap) for swap in swapped(total)}
        forms[1:1] = [normal(substitute(forms[1], {old: new})) for old, new in swaps.items() if new.sort is old.sort]
        match self.ground.focus[:1]:  # the goal, with its longer sums peeled
            case [Term("not", (Term(relation, (a, b)),))] if relation == op:
                forms += [normal(b - a)] if normal(a - b) is not normal(gap) else []
        splits = [(limits, *as_sum(form, limits, index)) for form in dict.fromkeys(forms) for limits in ranges(form)]
        shares = [[*islice(spreads(rest, limits, index, self.ground.clauses), 3)] for limits, _, rest in splits]
        for rank in range(3):
            for (limits, entry, _), share in (
                (s, each[rank]) for s, each in zip(splits, shares, strict=True) if each[rank:]
            ):
                body = entry if share is ZERO else entry + share
                for relation in ("lt", "le") if op == "lt" else (op,):
                    goal = make("all", *limits, lam(index, make(relation, 0, body)))
                    if normal(goal) not in tried and not tried.add(normal(goal)) and (each := self._subgoal(goal)):  # type: ignore[func-returns-value]
                        lemma = fold_lemma(f"sum-{relation}", *limits, lam(index, ZERO), lam(index, body))
                        if theorem := self._with(chain(lemma, restated(each, lemma.formula.args[0]))):
                            return theorem
        return None

    def _opened(self, side: Term) -> Term:
        """The side with each definition that names a sum or a maximum written out."""
        for atom in sorted(atoms_of(side), key=hash):
            if (function := spine(atom)[0]).op == "call" and function.data.name not in SEALED:
                equation = kernel.unfold(atom, (function.data.name,))
                if any(part.op in FOLDS for part in atoms_of(equation.formula.args[1])):
                    self.ground.add(equation)
                    side = substitute(side, {atom: equation.formula.args[1]})
        return side

    def _by_congruence(self) -> Theorem | None:
        """Compare the arguments of a function that occurs on both sides, where a binder hides them from the solver."""
        if not (comparison := self._comparison()):
            return None
        op, left, right = comparison
        found = [theorem for pair in islice(_alike(left, right), 4) for theorem in self._compared(op, *pair)]
        return self._with(*found) or self._by_signs() if found else None

    def _compared(self, op: str, left: Term, right: Term) -> Iterator[Theorem]:
        if left.op == "prod":
            name = "prod-eq" if op == "eq" else "prod-le"
            if name in self.prover.lemmas:
                lemma = fold_lemma(name, *left.args, right.args[2])
                if each := self._subgoal(lemma.formula.args[0]):
                    yield chain(lemma, each)
            return
        pairs = [(left, right)] if left.op == "sum" else zip(left.args, right.args, strict=True)
        for a, b in pairs:
            if normal(a) is not normal(b) and _has_binder(a, b):
                monotone = op != "eq" and left.op in ("sum", "sqrt", "exp", "log", "pow", "div")
                goal = (b <= a if left.op == "div" and a is left.args[1] else a <= b) if monotone else eq(a, b)
                if goal is not self.goal and (theorem := self._subgoal(goal)):
                    yield theorem


def _parts(op: str, left: Term, right: Term) -> Term | None:
    if not _has_binder(left, right):
        return None
    if left.op == "abs" and ranges(left.args[0]):
        return make(op, left.args[0], right) & make(op, -left.args[0], right)
    if left.op == "bigmax" or right.op == "bigmin":
        low, high, function = (left if left.op == "bigmax" else right).args
        i, entry = opened(function, [left, right])
        return make("all", low, high, lam(i, make(op, entry, right) if left.op == "bigmax" else make(op, left, entry)))
    return None


def _alike(left: Term, right: Term) -> Iterator[tuple[Term, Term]]:
    def applications(side: Term, other: Term) -> list[Term]:
        shared = set(subterms(other, under_binders=False))
        parts = subterms(side, under_binders=False)
        return [part for part in parts if is_application(part) and part not in shared and _has_binder(part)]

    for a, b in product(applications(left, right), applications(right, left)):
        if head(a) == head(b) and len(a.args) == len(b.args) and a.op not in ("lambda", "bigmax", "bigmin", "ite"):
            same_range = (
                a.op not in ("sum", "prod") or normal(eq(a.args[1], b.args[1]) & eq(a.args[0], b.args[0])) is TRUE
            )
            if same_range and normal(a) is not normal(b):
                yield a, b


@cache
def _quantified(formula: Term) -> frozenset[Term]:
    return frozenset(part for part in subterms(formula, under_binders=False) if part.op == "forall")


def _has_binder(*terms: Term) -> bool:
    return any(part.op in ("lambda", "sum", "prod") for part in subterms(*terms, under_binders=False))


def _is_ground(formula: Term) -> bool:
    return not any(part.op in ("forall", "exists", "all", "any") for part in subterms(formula, under_binders=False))
