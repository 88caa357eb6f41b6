"""A set of normal facts, with what they settle outright: conjuncts, detached implications and named witnesses."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.ring import monomials
from claimbook.prove.derived import (
    chain,
    conjoined,
    conjuncts,
    converted,
    evident,
    forget,
    normalised,
    witness_hypothesis,
)
from claimbook.prove.methods.logic.laws import denial_law, half_law
from claimbook.prove.methods.logic.quantifiers import Pool
from claimbook.prove.methods.logic.solving import quantities
from claimbook.prove.summing import summed
from claimbook.terms import BOOL, FOLDS, INT, TRUE, ZERO, Term, eq, subterms, var
from claimbook.terms.binding import abstraction, body_of, spine

MAX_SKOLEMS = 40
RECURSIONS = (*FOLDS, "recurse")
MAX_REWRITINGS = 6
MAX_LABELS = 1000


def steps_of(recursion: Term) -> Term:
    return recursion.args[2 if recursion.op == "recurse" else 1]


def has_offset(count: Term) -> bool:
    return monomials(count).get((), 0) > 0


class Clauses:
    def __init__(
        self,
        facts: Sequence[Theorem],
        denial: Term,
        lemmas: Collection[str],
        laws: Callable[[Term], Sequence[Theorem]],
        hinted: Sequence[Term],
    ) -> None:
        """The facts, with the `denial` of a goal assumed."""
        self.lemmas, self.laws, self.hinted = lemmas, laws, hinted
        self.clauses: dict[Term, Theorem] = {}
        self.pool = Pool()
        self.focus: list[Term] = []  # the clauses that come straight from the goal
        self._universals: dict[Term, Theorem | None] = {}  # None for one that only occurs inside a clause
        self._done: set[object] = set()
        self._visited = 0  # how many of the pool's terms have been explained
        self._sums: list[Theorem] = []
        self._skolems: list[tuple[Term, Term]] = []
        self._equations: dict[Term, Theorem | None] = {}
        self._folded: list[tuple[Term, bool]] = []
        known = [denial, *hinted, *(term for fact in facts for term in (fact.formula, *fact.hypotheses))]
        self._taken = {variable.data for term in known for variable in term.free}

        parts = [part for fact in facts for part in conjuncts(fact)]
        self._stated = {each.formula: each for part in parts for each in conjuncts(normalised(part))}
        self._whole = tuple(each for each in self._stated.values() if _is_about_integers(each.formula))
        self._conditional: list[Theorem] = []
        for term in (denial, *hinted):
            self.pool.add(term)
        self.pool.variables = sorted(denial.free, key=hash)
        ranged = {fact.formula.args[0] for fact in self._whole if fact.formula.op == "lt"}
        self.pool.guesses.update((v, None) for v in self.pool.variables if v in ranged)
        self.add(kernel.assume(denial))
        self.focus = list(self.clauses)
        for part in parts:
            self.add(part)
            if not any(map(quantities, self.focus)):  # as when the goal is a contradiction: look to the latest facts
                self.focus = list(self.clauses)

    def add(self, theorem: Theorem, *, given: Term | None = None) -> None:
        """`given` is a universal statement that the theorem has as its antecedent, and that is no goal of ours."""
        if not self._first_time(theorem.formula):
            return
        self.pool.add(theorem.formula)
        as_written = theorem.formula.op == "forall"  # lemmas match best as they are written
        if as_written:
            self._universals[theorem.formula] = theorem
        written_out = as_written and not any(part.op == "all" for part in subterms(theorem.formula))
        self._add_normal(self.simplified(theorem), given, instantiated=written_out)

    def _add_normal(self, theorem: Theorem, given: Term | None = None, *, instantiated: bool = False) -> None:
        for clause in conjuncts(theorem):
            formula = clause.formula
            if formula is TRUE or formula in self.clauses:
                continue
            if formula.op == "implies" and (antecedent := self._known(formula.args[0])):
                self._add_normal(chain(clause, antecedent))
                continue
            if formula.op == "not" and (denied := formula.args[0]).op in ("implies", "or"):
                law = denial_law(denied.op, len(denied.args))(*denied.args)
                self._add_normal(normalised(chain(law, clause)))
                continue
            self.clauses[formula] = clause
            self.pool.add(formula)
            if formula.op == "forall":
                if not instantiated:
                    self._universals[formula] = clause
                self._sums += summed(clause) if "sum-eq" in self.lemmas else []
                continue
            if formula.op == "implies":
                self._conditional.append(clause)
            elif _is_about_integers(formula) and clause not in self._whole:
                self._whole += (clause,)
            self._scan(formula.args[1] if formula.op == "implies" and formula.args[0] is given else formula, True)

    def _known(self, formula: Term) -> Theorem | None:
        if formula.op == "and":
            parts = [*takewhile(bool, map(self._known, formula.args))]
            return conjoined(parts) if len(parts) == len(formula.args) else None  # type: ignore[arg-type]
        known = self.clauses.get(formula) or self._stated.get(formula)
        return known or (_about_integers(formula, self._whole) if _is_about_integers(formula) else None)

    def _detach(self) -> None:
        """Use each implication whose antecedent has become known."""
        waiting, self._conditional = self._conditional, []
        for clause in waiting:
            if antecedent := self._known(clause.formula.args[0]):
                del self.clauses[clause.formula]
                self._add_normal(chain(clause, antecedent))
            else:
                self._conditional.append(clause)

    def _first_time(self, key: object) -> bool:
        before = len(self._done)
        self._done.add(key)
        return len(self._done) > before

    def simplified(self, theorem: Theorem) -> Theorem:
        """Normal, with what the facts on integers settle rewritten throughout, under binders too."""
        for _ in range(MAX_REWRITINGS):
            theorem = normalised(theorem)
            special = _depending_on_sizes(theorem.formula)
            if not (equations := [each for each in map(self._equation, special) if each is not None]):
                return theorem
            theorem = converted(theorem, kernel.rewrite(theorem.formula, *equations))
        return normalised(theorem)

    def _equation(self, term: Term) -> Theorem | None:
        if term not in self._equations:
            self._equations[term] = None
            with suppress(Rejected):
                if term.op == "max" and term.sort is INT and ZERO in term.args:
                    length = term.args[term.args[0] is ZERO]
                    self._equations[term] = evident(eq(term, length), *self._whole)
                elif term.op != "max" and has_offset(steps_of(term)):
                    recursion = kernel.peel(term)
                    is_start, _, stepped = recursion.formula.args[1].args
                    self._equations[term] = evident(eq(term, stepped), recursion, evident(~is_start, *self._whole))
        return self._equations[term]

    def _scan(self, formula: Term, positive: bool) -> None:
        """Find the quantifiers and folded predicates that a clause asserts or denies."""
        if not positive and (formula in self.clauses or formula in self._stated):
            return
        match formula.op:
            case "not":
                self._scan(formula.args[0], not positive)
            case "and" | "or" | "implies":
                for k, part in enumerate(formula.args):
                    self._scan(part, positive != (formula.op == "implies" and k == 0))
            case "forall" if positive:
                self._universals.setdefault(formula, None)
            case "forall":
                self._skolemise(formula)
            case "eq" if formula.args[0].sort.parts:
                if self._first_time(("pointwise", formula, positive)):
                    self._add_half(kernel.extensionality(*formula.args), forwards=not positive)
            case "call" | "apply" if spine(formula)[0].op == "call":
                if self._first_time(("folded", formula, positive)):
                    self._folded.append((formula, positive))
            case _:
                for part in _conditions(formula):
                    self._scan(part, True)
                    self._scan(part, False)

    def _add_half(self, equivalence: Theorem, *, forwards: bool) -> None:
        left, right = equivalence.formula.args
        self.add(chain(half_law(forwards)(left, right), equivalence), given=left if forwards else None)

    def _skolemise(self, universal: Term) -> None:
        if len(self._skolems) >= MAX_SKOLEMS or not self._first_time(("skolem", universal)):
            return
        predicate = universal.args[0]
        label = next(new for k in range(MAX_LABELS) if (new := f"k{k}") not in self._taken)
        self._taken.add(label)
        name, fails = var(label, predicate.sort.argument), abstraction(predicate.sort.argument, ~body_of(predicate))
        self._skolems.append((fails, name))
        self.pool.guesses[name] = None
        self.add(kernel.assume(witness_hypothesis(fails, name)), given=~universal)

    def without_skolems(self, theorem: Theorem) -> Theorem:
        for predicate, name in reversed(self._skolems):
            theorem = forget(theorem, predicate, name)
        return theorem


@lru_cache(maxsize=20_000)
def _about_integers(formula: Term, facts: tuple[Theorem, ...]) -> Theorem | None:
    """A guard on indices, from the facts that are linked to it."""
    linked = formula.free.union(*(fact.formula.free for fact in facts if fact.formula.free & formula.free))
    with suppress(Rejected):
        return evident(formula, *(fact for fact in facts if fact.formula.free & linked))
    return None


@cache
def _depending_on_sizes(formula: Term) -> Sequence[Term]:
    return [part for part in subterms(formula) if part.op in ("max", *RECURSIONS) and not part.loose]


@cache
def _is_about_integers(formula: Term) -> bool:
    return all(part.sort is INT or (part.sort is BOOL and part.op != "call") for part in subterms(formula))


@cache
def _conditions(formula: Term) -> Sequence[Term]:
    """The formulas inside an atom: the sides of an equivalence, and the conditions of its cases."""
    inside = ([arg] if arg.sort is BOOL else _conditions(arg) for arg in formula.args if arg.op != "lambda")
    return tuple(dict.fromkeys(part for parts in inside for part in parts))
