"""Growing a set of clauses, by instances of its universal statements and of the laws of its subterms."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.kernel.normal import normal
from claimbook.prove.derived import evident
from claimbook.prove.facts import facts_about
from claimbook.prove.folds import fold_lemma
from claimbook.prove.goal import SEALED, Goal, unsealed
from claimbook.prove.methods.logic.clauses import RECURSIONS, Clauses, has_offset, steps_of
from claimbook.prove.methods.logic.laws import reciprocal_law
from claimbook.prove.methods.logic.quantifiers import candidates
from claimbook.prove.methods.logic.rewriting import left_sides, rewritten
from claimbook.prove.portfolio import prove
from claimbook.prove.schemes import at
from claimbook.prove.summing import sums_in, swapped
from claimbook.terms import BOOL, ZERO, Term, apply, eq, implies, make, subterms, unfolded, var
from claimbook.terms.binding import spine
from claimbook.terms.sameness import is_respect

MAX_CLAUSES, INSTANCES_PER_ROUND, MAX_REWRITTEN = 700, 20, 8
RESPECT_SHARE = 0.5


def _peeled(recursion: Term) -> Theorem:
    """The recursion's equation, with its two cases apart."""
    equation = kernel.peel(recursion)
    is_start, start, stepped = equation.formula.args[1].args
    return evident(implies(is_start, eq(recursion, start)) & (is_start | eq(recursion, stepped)), equation)


@lru_cache(maxsize=20_000)
def _instance(universal: Term, theorem: Theorem | None, values: tuple[Term, ...]) -> Theorem:
    """With no theorem of the universal statement, the instance has it as an antecedent."""
    return at(theorem, values) if theorem else kernel.discharge(universal, at(kernel.assume(universal), values))


class Ground(Clauses):
    budget: Budget

    def grow(self, *, unfolding: bool, guessing: bool) -> bool:
        """One round of instances. False when nothing was new."""
        before = len(self._done)
        self._detach()
        self._explain_terms()
        if unfolding:
            self._unfold_values()
        self._unfold_predicates(fully=unfolding)
        self._rewrite_folds()
        self._add_sums()
        for universal, theorem in list(self._universals.items()):
            self._instantiate(universal, theorem, guessing)
        self._detach()
        self._unfold_predicates(fully=unfolding)
        self._add_sums()
        for fact in facts_about([formula for formula in self.clauses if formula.op != "forall"]):
            self.add(fact)
        return len(self._done) > before

    def _instantiate(self, universal: Term, theorem: Theorem | None, guessing: bool) -> None:
        fresh: dict[tuple[Term, ...], None] = {}
        if len(self.clauses) > MAX_CLAUSES:
            return
        for values in candidates(universal, self.pool, self.hinted, guessing=guessing):
            if self._first_time((universal, *map(normal, values))):
                fresh[values] = None
                if len(fresh) >= INSTANCES_PER_ROUND:
                    break
        for values in fresh:
            with suppress(Rejected):  # an instance that is too large to expand
                self.add(_instance(universal, theorem, values), given=None if theorem else universal)

    def _rewrite_folds(self) -> None:
        """Put equations that hold at every index into the goal's sums and products, and into what comes of those."""
        equations = [each for each in self.clauses.values() if each.formula.op == "forall" and left_sides(each.formula)]
        folds = self.atoms("sum", "prod") if equations and "prod-eq" in self.lemmas else []
        for fold in folds[:MAX_REWRITTEN]:
            if self._first_time(("rewritten", fold, len(equations))):
                for fact in rewritten(fold, equations, self._known, self.clauses):
                    self.add(fact)

    def _add_sums(self) -> None:
        """Add each summed fact once it speaks of a sum that is in play."""
        waiting, self._sums = self._sums, []
        for fact in waiting:
            sums = sums_in(fact.formula)
            if any(total in self.pool.terms for total in sums) or (fact.formula.op == "forall" and self.has_sums()):
                self.add(fact)
            else:
                self._sums.append(fact)

    @property
    def progress(self) -> int:
        """Grows whenever anything is added."""
        return len(self._done)

    def has_sums(self) -> bool:
        return ("sum", None, 0) in self.pool.by_head

    def atoms(self, *ops: str) -> list[Term]:
        """The closed normal terms in play with these operators."""
        return [term for op in ops for term in self.pool.by_head.get((op, None, 0), []) if normal(term) is term]

    def _unfold_predicates(self, *, fully: bool) -> None:
        for formula, positive in self._folded:  # grows as definitions open
            definition = spine(formula)[0].data
            if is_respect(formula):
                if not positive and self._first_time(("respect", formula)):
                    self._show_respect(formula)
            elif definition is HAS_DERIVATIVE:
                if not positive:
                    self._differentiate(formula)
                else:
                    self.add(kernel.specialise(kernel.axiom("derivative_unique"), *formula.args))
            elif (fully or (positive and _is_finitary(definition.value))) and self._first_time(
                ("unfolded", formula, positive)
            ):
                self._add_half(kernel.unfold(formula, (definition.name,)), forwards=positive)

    def _show_respect(self, formula: Term) -> None:
        if theorem := prove(Goal(formula, list(self.clauses.values()), self.budget.part(RESPECT_SHARE)), "respect"):
            self.add(theorem)

    def _unfold_values(self) -> None:
        for term in list(self.pool.terms):
            function, _ = spine(term)
            is_value = not term.loose and term.sort is not BOOL and not term.sort.parts
            if function.op == "call" and is_value and function.data.name not in SEALED and normal(term) is term:
                self.add(kernel.unfold(term, (function.data.name,)))

    def _differentiate(self, atom: Term) -> None:
        if not self._first_time(("differentiate", atom)):
            return
        function, point = atom.args[:2]
        names, x = unsealed(function), var("x#")
        if unfolded(atom, names) is not atom:
            self.add(kernel.unfold(atom, names))
            return
        table = kernel.specialise(kernel.differentiate(apply(function, x), x), point)
        if table.formula.args[1].args[2].op != "call" or table.formula.args[1].args[2].args[0] is not function:
            self.add(table)

    def _explain_terms(self) -> None:
        """Add the laws of each new subterm."""
        terms = list(self.pool.terms)[self._visited :]
        self._visited += len(terms)
        for term in terms:
            if term.op == "call":
                for law in self.laws(term):
                    self.add(law)
            if not term.loose and term.args and normal(term) is term:
                for fact in self._explanations(term):
                    self.add(fact)

    def _explanations(self, term: Term) -> Iterator[Theorem]:
        match term.op:
            case "bigmax" | "bigmin":
                for name in ("max-upper", "max-attained") if term.op == "bigmax" else ("min-lower", "min-attained"):
                    if name in self.lemmas:
                        yield fold_lemma(name, *term.args)
            case "sum" if "sum-swap" in self.lemmas:
                yield from swapped(term)
            case "choose":
                yield kernel.choice(term.args[0])
            case "div":
                yield reciprocal_law(term.args[1])
            case "call" if term.data is DERIVATIVE:
                self._differentiate(term)
        if term.op in RECURSIONS and self._worth_peeling(term):
            yield _peeled(term)

    def _worth_peeling(self, term: Term) -> bool:
        position, count = 2 if term.op == "recurse" else 1, steps_of(term)
        if has_offset(count) or self._is_at_most(count, ZERO if term.op == "recurse" else term.args[0]):
            return True
        shorter = make(term.op, *term.args[:position], count - 1, *term.args[position + 1 :])
        return normal(shorter) in self.pool.terms

    def _is_at_most(self, left: Term, right: Term) -> bool:
        return any(normal(relation) in self.clauses for relation in (left <= right, left < right, eq(left, right)))

    def peel_all(self) -> None:
        """Take every recursion one step, which also settles those that are empty."""
        for term in self.atoms(*RECURSIONS):
            self.add(_peeled(term))


@cache
def _is_finitary(value: Term) -> bool:
    """Whether a definition quantifies over indices alone. The others breed instances, so they are opened late."""
    return not any(part.op in ("forall", "exists") for part in subterms(unfolded(value)))
