"""Steps that keep the sign of a polynomial: clearing denominators, reducing powers of roots, removing factors."""

from functools import cache
from typing import Protocol

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring, factors
from claimbook.prove.derived import chain
from claimbook.prove.general import Law
from claimbook.prove.laws.law import by, law
from claimbook.prove.laws.power import rational_power
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.polynomials import inner_polynomial, nested_atoms
from claimbook.symbolic.polynomials import Polynomial, Root, by_degree, root_of
from claimbook.terms import ZERO, Term, eq, implies, mul, ne


class KnownSigns(Protocol):
    def sign(self, term: Term) -> Theorem | None: ...
    def either_sign(self, term: Term) -> Theorem | None: ...
    def nonzero(self, term: Term) -> Theorem | None: ...


@law
def _reciprocal(x: Term) -> Theorem:
    return by(implies(ne(x, 0), eq(x * (1 / x) - 1, 0)))


@cache
def _root(degree: int) -> Law:
    @law
    def root(x: Term) -> Theorem:
        value = Root(x, degree).term
        facts = [rational_power(value.args[1].data)(x)] if degree > 2 else []
        return by(implies(x >= 0, eq(value**degree - x, 0)), *facts)

    return root


def root_equation(root: Root, known: KnownSigns) -> Theorem | None:
    """root^degree - radicand = 0"""
    sign = signs.as_asked(known.sign(root.radicand), strict=False)
    return sign and chain(_root(root.degree)(root.radicand), sign)


class Reduction:
    """A positive multiple of `start` equals `polynomial`, up to terms that vanish."""

    def __init__(self, start: Term, *others: Term) -> None:
        self.start, self.ring = start, Ring(*others, *nested_atoms(start))
        self.polynomial: Polynomial = self.ring.polynomial(start)
        self._steps: list[tuple[Theorem, Polynomial, Theorem]] = []

    @property
    def term(self) -> Term:
        return self.ring.term(self.polynomial) if self._steps else self.start

    @property
    def multiplier(self) -> Term:
        return normal(mul(*(signs.subject(step[0]) for step in self._steps)))

    def replace(self, polynomial: Polynomial, multiplier: Theorem, zero: Theorem) -> None:
        excess = self.ring.polynomial(signs.subject(multiplier)) * self.polynomial - polynomial
        self._steps.append((multiplier, excess / self.ring.polynomial(signs.subject(zero)), zero))
        self.polynomial = polynomial

    def simplify(self, known: KnownSigns, *, clear: bool = True) -> "Reduction":
        """Reduce each root, and unless told otherwise clear each denominator, as far as their signs are known."""
        for atom in nested_atoms(self.start):
            inner = inner_polynomial(atom)
            degree = self.polynomial.degrees()[self.ring.atoms.index(atom)]
            if (root := root_of(atom)) and degree >= root.degree:
                self._reduce(atom, root, known)
            elif inner is not None and not root and degree > 0 and clear:
                self._clear(atom, inner, known)
        return self

    def _reduce(self, atom: Term, root: Root, known: KnownSigns) -> None:
        if zero := root_equation(root, known):
            value, radicand = self.ring.polynomial(atom), self.ring.polynomial(root.radicand)
            parts = enumerate(by_degree(self.ring, self.polynomial, atom))
            reduced = sum(c * value ** (k % root.degree) * radicand ** (k // root.degree) for k, c in parts)
            self.replace(reduced, signs.number(1), zero)

    def _clear(self, atom: Term, denominator: Term, known: KnownSigns) -> None:
        if not (nonzero := known.nonzero(denominator)):
            return
        parts = by_degree(self.ring, self.polynomial, atom)
        degree, base, sign = len(parts) - 1, self.ring.polynomial(denominator), known.either_sign(denominator)
        if sign and signs.is_strict(sign):
            multiplier = signs.power(sign, degree)
        else:
            multiplier = signs.power(chain(signs.nonzero_square(denominator), nonzero), (degree + 1) // 2)
        scale = self.ring.polynomial(signs.subject(multiplier))
        cleared = sum(c * (scale / base**k) for k, c in enumerate(parts))
        self.replace(cleared, multiplier, chain(_reciprocal(denominator), nonzero))

    def _account(self, direction: int) -> tuple[Theorem, list[Theorem]]:
        multiplier, vanishing = signs.number(1), []
        for factor, cofactor, zero in reversed(self._steps):
            vanishing.append(signs.multiple(mul(direction, signs.subject(multiplier), self.ring.term(cofactor)), zero))
            multiplier = signs.product(multiplier, factor)
        return multiplier, vanishing

    def difference(self) -> Theorem:
        """`term - start = 0`, if no denominator was cleared."""
        return signs.conclude(self.term - self.start, signs.total(*self._account(-1)[1]))

    def backward(self, proof: Theorem) -> Theorem:
        """From the sign of `term`, the sign of `start`."""
        return signs.conclude(self.start, proof, *self._account(1))

    def forward(self, fact: Theorem) -> Theorem:
        """From the sign of `start`, the sign of `term`."""
        multiplier, vanishing = self._account(-1)
        return signs.conclude(self.term, signs.product(multiplier, fact), None, vanishing)


def split_factors(term: Term, known: KnownSigns, strict: bool) -> tuple[Theorem, Term] | None:
    """A factor of known sign, and the rest, if the term has several factors."""
    content, powers = factors(term) if term is not ZERO else (0, ())
    if sum(k for _, k in powers) < 2:
        return None
    settled, rest = [], []
    for factor, k in powers:
        sign = known.either_sign(factor)
        if sign and (signs.is_strict(sign) or not strict):
            content *= 1 if signs.subject(sign) is factor else (-1) ** k
            settled.append(signs.power(sign, k))
        elif k > 1 and (square := _square(factor, known, strict)):
            settled.append(signs.power(square, k // 2))
            rest.append(factor ** (k % 2))
        else:
            rest.append(factor**k)
    return (signs.product(*settled), normal(mul(content, *rest))) if settled else None


def _square(term: Term, known: KnownSigns, strict: bool) -> Theorem | None:
    if not strict:
        return signs.square(term)
    return (nonzero := known.nonzero(term)) and chain(signs.nonzero_square(term), nonzero)
