"""The facts at hand, in normal form, and the signs that follow from them at little cost."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.functions import sqrt
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, is_ring_operation
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.prove.derived import (
    chain,
    conjuncts,
    converted,
    evident,
    follows,
    normalised,
)
from claimbook.prove.facts import applications, facts_about
from claimbook.prove.laws.law import axiom, by, law
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.polynomials import degrees
from claimbook.prove.methods.algebra.reduction import Reduction, split_factors
from claimbook.symbolic.formulas import bounded_parts
from claimbook.terms import INT, TRUE, ZERO, Term, conjunction, implies, ne

SIGN_EFFORT, SIGN_SECONDS, MAX_SIGN_SIZE = 30_000, 0.05, 400


@law
def _positive_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, 1 / x > 0))


@law
def _positive_root(x: Term) -> Theorem:
    return by(implies(x > 0, sqrt(x) > 0))


@law
def _nonzero(x: Term) -> Theorem:
    return by(implies(x > 0, ne(x, 0)))


def is_linear(term: Term) -> bool:
    return all(not atom.args or atom.op == "apply" for atom in atoms_of(term)) and max(degrees(term), default=0) <= 1


def background(terms: list[Term], *, pairs: bool = True) -> list[Theorem]:
    """What the solver should know about the functions and constants in normal terms."""
    constants = [part for term in terms for part in applications(term) if not part.free]
    return [*map(normalised, facts_about(terms, pairs=pairs)), *numeric_bounds(constants)]


def _parts(fact: Theorem) -> Iterator[Theorem]:
    """The fact in pieces, each a comparison where that is possible."""
    for part in conjuncts(normalised(fact)):
        match part.formula:
            case Term("not", (Term("le" | "lt" as op, (left, right)),)):
                yield from _parts(evident(right < left if op == "le" else right <= left, part))
            case Term("not", (Term("or", options),)):
                yield from (piece for option in options for piece in _parts(evident(~option, part)))
            case Term("lt", (left, right)) if left.sort is INT and right.sort is INT:
                yield normalised(evident(left + 1 <= right, part))
            case formula if bounds := bounded_parts(formula):
                yield from _parts(evident(conjunction(*bounds), part))
            case formula if formula is not TRUE:
                yield part


class Setting:
    def __init__(self, facts: Iterable[Theorem]) -> None:
        self.facts = list({part.formula: part for fact in facts for part in _parts(fact)}.values())
        self._signs: dict[Term, Theorem | None] = {}
        self._nonzero: dict[Term, Theorem | None] = {}

    def given(self, *facts: Theorem) -> "Setting":
        return Setting([*self.facts, *facts])

    @cached_property
    def formulas(self) -> tuple[Term, ...]:
        return tuple(fact.formula for fact in self.facts)

    @cached_property
    def hypotheses(self) -> frozenset[Term]:
        return frozenset[Term]().union(*(fact.hypotheses for fact in self.facts))

    @cached_property
    def comparisons(self) -> dict[Theorem, Theorem]:
        """Each fact that compares numbers, as the sign of a normal term."""
        found = {}
        for fact in self.facts:
            if fact.formula.op in ("le", "lt", "eq") and fact.formula.args[0].sort.numeric:
                sign = converted(fact, signs.as_sign(fact.formula))
                found[fact] = signs.conclude(normal(signs.subject(sign)), sign)
        return found

    @cached_property
    def polynomial_forms(self) -> dict[Theorem, Theorem]:
        """The comparisons with no denominators, and no factors of known sign."""
        found = {}
        for fact, sign in self.comparisons.items():
            sign = Reduction(signs.subject(sign)).simplify(self).forward(sign)
            if split := split_factors(signs.subject(sign), self._linear, strict=True):
                sign = signs.conclude(split[1], sign, split[0])
            if atoms_of(signs.subject(sign)):
                found[fact] = sign
        return found

    @cached_property
    def _linear(self) -> "Setting":
        linear = [fact for fact, sign in self.comparisons.items() if is_linear(signs.subject(sign))]
        return self if len(linear) == len(self.facts) else Setting(linear)

    @cached_property
    def constraints(self) -> list[Theorem]:
        return list(self.polynomial_forms.values())

    def about(self, term: Term) -> list[Theorem]:
        """The facts that a chain of shared variables links to the term."""
        reached, count = set(term.free), -1
        while count < len(reached):
            count = len(reached)
            reached.update(*(formula.free for formula in self.formulas if formula.free & reached))
        return [fact for fact in self.facts if fact.formula.free <= reached]

    def sign(self, term: Term) -> Theorem | None:
        """`term > 0` if that is easy to see, or else `term >= 0`."""
        if term not in self._signs:
            weak = self.by_form(term) if is_ring_operation(term) or term.op == "num" else self._of_atom(term)
            if weak and (signs.is_strict(weak) or not term.free):
                self._signs[term] = weak
            else:
                weak = self._by_factors(term) or weak or self.check(term >= 0)
                self._signs[term] = (weak and not signs.is_strict(weak) and self.check(term > 0)) or weak
        return self._signs[term]

    def _by_factors(self, term: Term) -> Theorem | None:
        split = split_factors(term, self, strict=False) if term.op == "add" else None
        rest = split and split[1].op == "num" and self.by_form(split[1])
        return signs.conclude(term, signs.product(split[0], rest)) if split and rest else None

    def positive(self, term: Term) -> Theorem | None:
        return signs.as_asked(self.sign(term), strict=True)

    def either_sign(self, term: Term) -> Theorem | None:
        """The sign of the term, or else of its opposite."""
        return self.sign(term) or self.sign(normal(-term))

    def nonzero(self, term: Term) -> Theorem | None:
        if term not in self._nonzero:
            sign = self.positive(term)
            self._nonzero[term] = chain(_nonzero(term), sign) if sign else self.check(ne(term, 0))
        return self._nonzero[term]

    def by_form(self, term: Term) -> Theorem | None:
        """The sign of a sum of products of terms that are not negative."""
        if known := self._stated.get(term):
            return known
        if term.op == "num":
            return signs.number(term.data) if term.data >= 0 else None
        if not is_ring_operation(term):
            return self.sign(term)
        if term.op == "pow":
            base, k = term.args[0], int(term.args[1].data)
            sign = self.sign(base)
            whole = signs.power(sign, k) if sign else None if k % 2 else signs.power(signs.square(base), k // 2)
            return whole and signs.conclude(term, whole)
        if term.op not in ("add", "mul") or any(map(_has_negative_coefficient, term.args)):
            return None
        parts = []
        for arg in term.args:
            if not (part := self.by_form(arg)):
                return None
            parts.append(part)
        return signs.conclude(term, (signs.total if term.op == "add" else signs.product)(*parts))

    @cached_property
    def _stated(self) -> dict[Term, Theorem]:
        inequalities = (sign for sign in self.comparisons.values() if sign.formula.op != "eq")
        return {signs.subject(sign): sign for sign in sorted(inequalities, key=signs.is_strict)}

    def _of_atom(self, atom: Term) -> Theorem | None:
        if atom.op == "exp":
            return axiom("exp_positive", *atom.args)
        if atom.op in ("div", "sqrt") and (inner := self.positive(atom.args[-1])):
            rule = _positive_reciprocal if atom.op == "div" else _positive_root
            return signs.conclude(atom, chain(rule(atom.args[-1]), inner))
        return self._stated.get(atom)

    def holds(self, condition: Term) -> Theorem | None:
        """A proof of a law's condition, if it is easy to see."""
        if condition.op in ("gt", "ge") and condition.args[1] is ZERO:
            sign = signs.as_asked(self.sign(normal(condition.args[0])), condition.op == "gt")
            return sign and signs.conclude(condition.args[0], sign)
        return self.check(condition)

    def check(self, formula: Term) -> Theorem | None:
        """A brief attempt by the solver, first from the linear facts alone."""
        if formula.size > MAX_SIGN_SIZE:
            return None
        facts = self.about(formula)
        plain = self._linear.about(formula)
        for known in [plain, facts] if len(plain) < len(facts) else [facts]:
            laws = background([formula, *(fact.formula for fact in known)], pairs=known is facts)
            if proof := follows(formula, [*known, *laws], Budget(SIGN_SECONDS), effort=SIGN_EFFORT):
                return proof
        return None


def _has_negative_coefficient(term: Term) -> bool:
    first = term.args[0] if term.op == "mul" else term
    return first.op == "num" and bool(first.data < 0)
