"""Normal terms as polynomials in their atoms, some of which are reciprocals and roots of further polynomials."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from claimbook.kernel import Rejected
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Monomial, Ring, atoms_of, factors, from_monomials, monomials, product_of
from claimbook.prove.facts import MAX_ROOT, applications
from claimbook.prove.laws.law import root
from claimbook.terms import INT, ONE, Term, subterms

Polynomial: TypeAlias = Any  # python-flint's fmpq_mpoly
MAX_PRODUCTS = 150_000


class Root(NamedTuple):
    radicand: Term
    degree: int

    @property
    def term(self) -> Term:
        return root(self.radicand, self.degree)


def root_of(atom: Term) -> Root | None:
    if atom.op == "sqrt":
        return Root(atom.args[0], 2)
    if atom.op == "pow" and (k := atom.args[1]).op == "num" and k.data.numerator == 1 < k.data.denominator:
        return Root(atom.args[0], k.data.denominator) if 2 < k.data.denominator <= MAX_ROOT else None
    return None


def inner_polynomial(atom: Term) -> Term | None:
    """The denominator of a reciprocal, or the radicand of a root."""
    if atom.op == "div" and atom.args[0] is ONE:
        return atom.args[1]
    return atom.args[0] if root_of(atom) else None


@cache
def nested_atoms(term: Term) -> tuple[Term, ...]:
    """The atoms, and those inside reciprocals and roots, each before any that it contains."""
    found = set(atoms_of(term))
    for atom in atoms_of(term):
        if (inner := inner_polynomial(atom)) is not None:
            found.update(nested_atoms(inner))
    return tuple(sorted(found, key=lambda atom: (-atom.size, atom.key)))


@cache
def root_groups(term: Term) -> dict[Term, Term]:
    """The coefficient of each product of roots, with 1 for the part that has none."""
    groups: dict[Term, dict[Monomial, Fraction]] = defaultdict(dict)
    for monomial, coefficient in monomials(term).items():
        rest = tuple(power for power in monomial if not root_of(power[0]))
        groups[product_of(power for power in monomial if root_of(power[0]))][rest] = coefficient
    return {part: from_monomials(group) for part, group in groups.items()}


def transcendental(term: Term) -> list[Term]:
    """The applications of functions other than roots, leaving out constants."""
    return [part for part in applications(term) if part.free and not root_of(part)]


def exact(value: int | Fraction) -> Any:
    return fmpq(value.numerator, value.denominator)


def coefficients(ring: Ring, polynomial: Polynomial, atom: Term) -> list[Polynomial]:
    """The coefficient of each power of the atom, from the constant up."""
    index = ring.atoms.index(atom)
    parts: dict[int, dict[tuple[int, ...], Any]] = defaultdict(dict)
    for powers, coefficient in polynomial.terms():
        parts[int(powers[index])][(*powers[:index], 0, *powers[index + 1 :])] = coefficient
    return [ring.context.from_dict(parts[k]) for k in range(max(parts, default=0) + 1)]


def homogeneous_parts(ring: Ring, polynomial: Polynomial) -> dict[int, Polynomial]:
    """The terms of each degree. Constants such as sqrt(2) have degree 0."""
    parts: dict[int, dict[tuple[int, ...], Any]] = defaultdict(dict)
    for powers, coefficient in polynomial.terms():
        parts[sum(int(k) for k, atom in zip(powers, ring.atoms, strict=False) if atom.free)][powers] = coefficient
    return {degree: ring.context.from_dict(parts[degree]) for degree in sorted(parts)}


@cache
def degrees(term: Term) -> tuple[int, ...]:
    ring = Ring(term)
    return tuple(homogeneous_parts(ring, ring.polynomial(term)))


def _is_field_operation(term: Term) -> bool:
    whole_power = term.op == "pow" and term.args[1].op == "num" and term.args[1].sort is INT
    return whole_power or term.op in ("add", "sub", "mul", "neg", "div")


def _check_size(products: int) -> None:
    if products > MAX_PRODUCTS:
        raise Rejected("the rational function is too large")


class Field:
    """Rational functions of the atoms of some terms, each a numerator and a denominator in lowest terms."""

    def __init__(self, *terms: Term) -> None:
        self.ring = Ring(
            *(
                part
                for part in subterms(*terms, under_binders=False)
                if part.sort.numeric and not _is_field_operation(part)
            )
        )
        self._known: dict[Term, tuple[Polynomial, Polynomial]] = {}

    def quotient(self, term: Term) -> tuple[Polynomial, Polynomial]:
        if term not in self._known:
            is_atom = not _is_field_operation(term)
            self._known[term] = (
                (self.ring.polynomial(term), self.ring.polynomial(ONE)) if is_atom else self._combined(term)
            )
        return self._known[term]

    def _combined(self, term: Term) -> tuple[Polynomial, Polynomial]:
        (p, q), *rest = map(self.quotient, term.args)
        if term.op == "pow":
            k = int(term.args[1].data)
            _check_size(max(len(p), len(q)) ** min(abs(k), 2) * abs(k))
            return (p**k, q**k) if k >= 0 else (q**-k, p**-k)
        for r, s in rest:
            _check_size((len(p) + len(q)) * (len(r) + len(s)))
            r, s = (s, r) if term.op == "div" else (-r, s) if term.op == "sub" else (r, s)
            p, q = p * r if term.op in ("mul", "div") else p * s + r * q, q * s
            if not q:
                raise Rejected("a denominator is 0")
            common = p.gcd(q)
            p, q = p / common, q / common
        return (p, q) if rest else (-p, q)

    def simplified(self, term: Term) -> Term:
        return normal(self.factored(term))

    def factored(self, term: Term) -> Term:
        (top, above), (bottom, below) = (factors(self.ring.term(side)) for side in self.quotient(term))
        numerator, denominator = (
            product_of(above, Fraction((top / bottom).numerator)),
            product_of(below, Fraction((top / bottom).denominator)),
        )
        return numerator if denominator is ONE else numerator / denominator
