"""Normal terms as polynomials in their atoms, some of which are roots of further polynomials."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from math import gcd, lcm
from typing import Any, NamedTuple, TypeAlias

from flint import fmpz

from claimbook.kernel.ring import Ring, atoms_of, monomials, product_of
from claimbook.terms import Term, make

Polynomial: TypeAlias = Any  # python-flint's fmpq_mpoly
MAX_ROOT = 12  # a power with a larger denominator counts as transcendental
MAX_FACTORED = 10**18  # factoring has no time limit of its own


class Root(NamedTuple):
    radicand: Term
    degree: int

    @property
    def term(self) -> Term:
        return make("sqrt", self.radicand) if self.degree == 2 else self.radicand ** Fraction(1, self.degree)


def root_of(atom: Term) -> Root | None:
    if atom.op == "sqrt":
        return Root(atom.args[0], 2)
    if atom.op == "pow" and (k := atom.args[1]).op == "num" and k.data.numerator == 1:
        return Root(atom.args[0], k.data.denominator) if 2 < k.data.denominator <= MAX_ROOT else None
    return None


def by_degree(ring: Ring, polynomial: Polynomial, atom: Term) -> list[Polynomial]:
    """The coefficient of each power of the atom, from the constant up."""
    index = ring.atoms.index(atom)
    parts: dict[int, dict[tuple[int, ...], Any]] = defaultdict(dict)
    for powers, coefficient in polynomial.terms():
        parts[int(powers[index])][(*powers[:index], 0, *powers[index + 1 :])] = coefficient
    return [ring.context.from_dict(parts[k]) for k in range(max(parts, default=0) + 1)]


@cache
def coefficients(term: Term, atom: Term) -> tuple[Term, ...]:
    """`by_degree`, for a normal term."""
    if atom not in atoms_of(term):
        return (term,)
    ring = Ring(term)
    return tuple(map(ring.term, by_degree(ring, ring.polynomial(term), atom)))


def as_multiple(term: Term) -> tuple[Fraction, Term] | None:
    """The coefficient and the rest of a term that is one monomial."""
    if len(monomials(term)) != 1:
        return None
    ((monomial, coefficient),) = monomials(term).items()
    return coefficient, product_of(monomial)


def common_unit(values: Collection[Fraction]) -> Fraction:
    """The largest number of which each is a whole multiple."""
    return Fraction(gcd(*(value.numerator for value in values)), lcm(*(value.denominator for value in values)))


def prime_powers(value: Fraction) -> list[tuple[int, int]]:
    """Each prime in a positive rational, with its exponent; none if it is too large to factor."""
    if max(value.numerator, value.denominator) > MAX_FACTORED:
        return []
    ends = ((value.numerator, 1), (value.denominator, -1))
    return [(int(prime), k * direction) for end, direction in ends for prime, k in fmpz(end).factor()]
