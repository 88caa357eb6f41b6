"""Normal terms as polynomials in their atoms, some of which are reciprocals and roots of further polynomials."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import Any

from flint import fmpq

from claimbook.kernel.ring import Monomial, Ring, atoms_of, from_monomials, monomials, product_of
from claimbook.prove.facts import applications
from claimbook.symbolic.polynomials import Polynomial, root_of
from claimbook.terms import ONE, Term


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
