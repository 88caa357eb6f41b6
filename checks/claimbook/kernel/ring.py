"""Polynomials over atoms, where an atom is any term that is not a numeral, a sum, a product or a small power."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from math import comb
from operator import add as plus
from operator import mul as times
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

from claimbook.budget import charge
from claimbook.kernel.theorem import Rejected
from claimbook.terms import INT, Term, add, mul, num

Monomial: TypeAlias = tuple[tuple[Term, int], ...]
MAX_DEGREE, MAX_MONOMIALS = 128, 50_000
_PRODUCT_COST, _EXPONENT_COST, _FACTORING_COST = 2e-8, 5e-7, 2e-5  # for each monomial, or each pair


def is_ring_operation(term: Term) -> bool:
    if term.op == "pow":
        exponent = term.args[1]
        return exponent.op == "num" and exponent.sort is INT and bool(0 <= exponent.data <= MAX_DEGREE)
    return term.op in ("add", "sub", "mul", "neg")


@cache
def atoms_of(term: Term) -> frozenset[Term]:
    if is_ring_operation(term):
        return frozenset[Term]().union(*map(atoms_of, term.args))
    return frozenset() if term.op == "num" else frozenset([term])


@cache
def _context(count: int) -> tuple[Any, Sequence[Any]]:
    context = fmpq_mpoly_ctx.get(("a", count), "lex")
    return context, context.gens()


class Ring:
    """python-flint's polynomials in the atoms of some terms, in an order that depends on the atoms alone."""

    def __init__(self, *terms: Term) -> None:
        self.atoms: Sequence[Term] = sorted(frozenset[Term]().union(*map(atoms_of, terms)), key=hash)
        self.context, generators = _context(max(1, len(self.atoms)))
        self._known: dict[Term, Any] = dict(zip(self.atoms, generators, strict=False))

    def polynomial(self, term: Term) -> Any:
        if term not in self._known:
            self._known[term] = self._expand(term)
        return self._known[term]

    def _expand(self, term: Term) -> Any:
        if term.op == "num":
            return self.context.constant(fmpq(term.data.numerator, term.data.denominator))
        if not is_ring_operation(term):
            raise Rejected("the term has an atom from outside this ring")
        first, *rest = map(self.polynomial, term.args)
        match term.op:
            case "add":
                return reduce(plus, rest, first)
            case "sub":
                return first - rest[0]
            case "neg":
                return -first
            case "mul":
                return reduce(self._product, rest, first)
        exponent = int(term.args[1].data)
        self._check_size(comb(len(first) + exponent, exponent), first.total_degree() * exponent)
        return first**exponent

    def _product(self, left: Any, right: Any) -> Any:
        self._check_size(len(left) * len(right), left.total_degree() + right.total_degree())
        charge(_PRODUCT_COST * len(left) * len(right))
        return times(left, right)

    def _check_size(self, count: int, degree: int) -> None:
        degree = max(0, int(degree))
        if degree > 8 * MAX_DEGREE or min(count, comb(len(self.atoms) + degree, degree)) > MAX_MONOMIALS:
            raise Rejected("the polynomial is too large to expand")

    def monomials(self, polynomial: Any) -> dict[Monomial, Fraction]:
        charge(_EXPONENT_COST * len(polynomial) * len(self.atoms))
        return {
            tuple((atom, int(k)) for atom, k in zip(self.atoms, powers, strict=False) if k): rational(coefficient)
            for powers, coefficient in polynomial.terms()
        }

    def term(self, polynomial: Any) -> Term:
        return from_monomials(self.monomials(polynomial))


def rational(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))


@cache
def monomials(term: Term) -> Mapping[Monomial, Fraction]:
    """The term expanded, as each monomial's coefficient."""
    ring = Ring(term)
    return ring.monomials(ring.polynomial(term))


def product_of(powers: Iterable[tuple[Term, int]], coefficient: Fraction = Fraction(1)) -> Term:
    factors = [atom if k == 1 else atom**k for atom, k in powers]
    return mul(*([num(coefficient)] if coefficient != 1 else []), *factors)


def from_monomials(coefficients: Mapping[Monomial, Fraction]) -> Term:
    return add(*(product_of(monomial, coefficient) for monomial, coefficient in coefficients.items()))


@cache
def factors(term: Term) -> tuple[Fraction, Monomial]:
    """A rational and powers of irreducible polynomials, whose product is the term."""
    ring = Ring(term)
    polynomial = ring.polynomial(term)
    if len(polynomial) > 200:  # factoring has no time limit of its own
        return Fraction(1), ((term, 1),)
    charge(_FACTORING_COST * len(polynomial))
    content, powers = polynomial.factor()
    return rational(content), tuple((ring.term(factor), int(k)) for factor, k in powers)
