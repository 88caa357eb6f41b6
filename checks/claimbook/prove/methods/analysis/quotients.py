"""A term as a quotient of products of irreducible polynomials in its atoms. Nothing here is proved."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Monomial, atoms_of, factors, from_monomials, monomials
from claimbook.terms import ONE, ZERO, Term, add, mul, num


class Quotient(NamedTuple):
    content: Fraction
    powers: Mapping[Term, int]  # negative in the denominator

    @property
    def term(self) -> Term:
        above = [factor if k == 1 else factor**k for factor, k in self.powers.items() if k > 0]
        below = [ONE / factor if k == -1 else (ONE / factor) ** -k for factor, k in self.powers.items() if k < 0]
        return mul(*([num(self.content)] if self.content != 1 else []), *above, *below)

    @property
    def numerator(self) -> Term:
        return normal(mul(self.content, *(factor**k for factor, k in self.powers.items() if k > 0)))


@cache
def coefficients(term: Term, atom: Term) -> tuple[Term, ...]:
    """The coefficients of the powers of an atom in a normal term, from the 0th up."""
    grouped: dict[int, dict[Monomial, Fraction]] = defaultdict(dict)
    for monomial, coefficient in monomials(term).items():
        grouped[dict(monomial).get(atom, 0)][tuple(power for power in monomial if power[0] is not atom)] = coefficient
    return tuple(from_monomials(grouped[k]) for k in range(max(grouped, default=0) + 1))


def outermost_reciprocal(term: Term) -> Term | None:
    reciprocals = (atom for atom in atoms_of(term) if atom.op == "div" and atom.args[1] is not ZERO)
    return max(reciprocals, key=lambda atom: (atom.size, atom.key), default=None)


def cleared(term: Term, reciprocal: Term) -> Term:
    """The normal term times the least power of the denominator that takes the reciprocal out of it."""
    parts, denominator = coefficients(term, reciprocal), reciprocal.args[1]
    return normal(add(*(part * denominator ** (len(parts) - 1 - k) for k, part in enumerate(parts))))


@cache
def quotient(term: Term) -> Quotient:
    term, content, powers = normal(term), Fraction(1), Counter[Term]()
    while (reciprocal := outermost_reciprocal(term)) is not None:
        degree, below = len(coefficients(term, reciprocal)) - 1, quotient(reciprocal.args[1])
        content *= below.content and below.content**-degree
        powers.subtract({factor: k * degree for factor, k in below.powers.items()})
        term = cleared(term, reciprocal)
    rest, irreducible = factors(term)
    powers.update(dict(irreducible))
    return Quotient(content * rest, {factor: k for factor, k in powers.items() if k and rest})


def reduced(term: Term) -> Term:
    """The normal term over one denominator, in lowest terms."""
    return normal(quotient(term).term)


def root(term: Term, x: Term) -> Term | None:
    """The value of x at which the term vanishes, if its numerator is linear in x."""
    moving = [factor for factor, k in quotient(term).powers.items() if k > 0 and x in factor.free]
    parts = coefficients(moving[0], x) if len(moving) == 1 else ()
    if len(parts) != 2 or any(x in part.free for part in parts):
        return None
    return reduced(-parts[0] / parts[1])
