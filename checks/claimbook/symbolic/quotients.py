"""The one form of rational function: a quotient of polynomials in normal atoms, in lowest terms.

As in the kernel, a quotient by 0 is 0.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from claimbook.kernel import Rejected
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import MAX_DEGREE, Ring, atoms_of, factors, product_of
from claimbook.symbolic.polynomials import Polynomial
from claimbook.terms import INT, ONE, ZERO, Term, mul, num

MAX_PRODUCTS = 150_000  # of two monomials, in one operation


class Quotient(NamedTuple):
    """A rational times powers of irreducible polynomials."""

    content: Fraction
    powers: Mapping[Term, int]  # negative in the denominator

    @property
    def term(self) -> Term:
        above = [factor if k == 1 else factor**k for factor, k in self.powers.items() if k > 0]
        below = [ONE / factor if k == -1 else (ONE / factor) ** -k for factor, k in self.powers.items() if k < 0]
        return mul(*([num(self.content)] if self.content != 1 else []), *above, *below)

    def times(self, other: "Quotient", k: int = 1) -> "Quotient":
        """Multiplied by the other, k times."""
        powers = dict(self.powers)
        for factor, j in other.powers.items():
            powers[factor] = powers.get(factor, 0) + j * k
        return Quotient(self.content * other.content**k, {factor: j for factor, j in powers.items() if j})

    @property
    def fraction(self) -> Term:
        """As a reader would write it, with one fraction bar."""
        top = product_of(((factor, k) for factor, k in self.powers.items() if k > 0), Fraction(self.content.numerator))
        below = ((factor, -k) for factor, k in self.powers.items() if k < 0)
        return top if (bottom := product_of(below, Fraction(self.content.denominator))) is ONE else top / bottom

    @property
    def degrees(self) -> tuple[int, int]:
        """The total degrees of the numerator and the denominator."""
        each = [k * int(Ring(factor).polynomial(factor).total_degree()) for factor, k in self.powers.items()]
        return sum(degree for degree in each if degree > 0), -sum(degree for degree in each if degree < 0)


UNITY = Quotient(Fraction(1), {})


def factored(term: Term) -> Quotient:
    """The factors of a normal term, in which a reciprocal counts as an atom."""
    content, powers = factors(term)
    return Quotient(content, dict(powers))


def _is_field_operation(term: Term) -> bool:
    if term.op == "pow":
        return term.args[1].op == "num" and term.args[1].sort is INT and bool(abs(term.args[1].data) <= MAX_DEGREE)
    return term.op in ("add", "sub", "mul", "neg", "div")


@cache
def _field_atoms(term: Term) -> frozenset[Term]:
    if _is_field_operation(term):
        return frozenset[Term]().union(*map(_field_atoms, term.args))
    return atoms_of(term) if normal(term) is term else _field_atoms(normal(term))


def _check_size(products: int) -> None:
    if products > MAX_PRODUCTS:
        raise Rejected("the rational function is too large")


def lowest_terms(term: Term) -> tuple[Ring, Polynomial, Polynomial]:
    """The numerator and the denominator, not yet factored, and the ring that they are in."""
    ring = Ring(*_field_atoms(term))
    zero, one = ring.polynomial(ZERO), ring.polynomial(ONE)

    @cache
    def of(part: Term) -> tuple[Polynomial, Polynomial]:
        if not _is_field_operation(part):
            return (ring.polynomial(part), one) if normal(part) is part else of(normal(part))
        (p, q), *rest = map(of, part.args)
        if part.op == "pow":
            k = int(part.args[1].data)
            _check_size(max(len(p), len(q)) ** min(abs(k), 2) * abs(k))
            return (p**k, q**k) if k >= 0 else (q**-k, p**-k) if p else (zero, one)
        for r, s in rest:
            _check_size((len(p) + len(q)) * (len(r) + len(s)))
            if part.op in ("mul", "div"):
                p, q = (p * r, q * s) if part.op == "mul" else (p * s, q * r)
            else:  # over the least common denominator, so that the large gcd is taken only once
                shared = q.gcd(s)
                p, q = p * (s / shared) + (r if part.op == "add" else -r) * (q / shared), q * (s / shared)
        if not q:
            return zero, one
        common = p.gcd(q)
        return (p if rest else -p) / common, q / common

    return ring, *of(term)


@cache
def quotient(term: Term) -> Quotient:
    """The factors of the denominator come first."""
    ring, numerator, denominator = lowest_terms(term)
    top, bottom = (factored(normal(ring.term(side))) for side in (numerator, denominator))
    return UNITY.times(bottom, -1).times(top) if top.content and bottom.content else factored(ZERO)


def reduced(term: Term) -> Term:
    """The normal term over one denominator, in lowest terms."""
    return normal(quotient(term).term)


def outermost_reciprocal(term: Term) -> Term | None:
    reciprocals = (atom for atom in atoms_of(term) if atom.op == "div" and atom.args[1] is not ZERO)
    return max(reciprocals, key=lambda atom: (atom.size, atom.key), default=None)
