"""Laws that split exponentials, logarithms, roots and powers, so that factors with no index can leave a sum."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeAlias

from claimbook.kernel import Theorem
from claimbook.kernel.ring import factors, monomials, product_of
from claimbook.prove.laws import exponential, power
from claimbook.prove.laws.law import axiom, by, exp, law, log, size, sqrt
from claimbook.terms import (
    INT,
    Term,
    conjunction,
    eq,
    implies,
    ne,
)

Rewriting: TypeAlias = tuple[Term, list[Term], Callable[[], Theorem]]


def rewritings(term: Term) -> Iterator[Rewriting]:
    """Each other value of a normal term, the conditions for it, and the law that says so."""
    match term:
        case Term("exp", (x,)):
            yield from _exponentials(x)
        case Term("log", (Term("exp", (x,)),)):
            yield x, [], lambda: exponential.log_exp(x)
        case Term("log", (Term("sqrt", (x,)),)):
            yield log(x) / 2, [x > 0], lambda: exponential.log_root(x)
        case Term("log", (Term("pow", (a, x)),)):
            yield x * log(a), [a > 0], lambda: power.log_power(a, x)
        case Term("log", (Term("div", (_, x)),)):
            yield -log(x), [x > 0], lambda: _log_reciprocal(x)
        case Term("log", (x,)) if halves := _two_factors(x):
            a, b = halves
            yield log(a) + log(b), [a > 0, b > 0], lambda: exponential.log_product(a, b, x)
        case Term("sqrt", (Term("pow", (x, two)),)) if two.data == 2:
            yield size(x), [], lambda: _root_of_square(x)
        case Term("sqrt", (Term("div", (_, x)),)):
            yield 1 / sqrt(x), [x > 0], lambda: _root_of_reciprocal(x)
        case Term("sqrt", (x,)) if halves := _two_factors(x):
            a, b = halves
            yield sqrt(a) * sqrt(b), [a >= 0, b >= 0], lambda: _root_of_product(a, b)
        case Term("abs", (x,)):
            yield x, [x >= 0], lambda: _magnitude(x)
            yield -x, [-x >= 0], lambda: _magnitude(-x)
        case Term("pow", (a, x)) if x.op != "num":
            yield from _powers(a, x)
        case Term("mul" | "pow", _):
            yield from _cancellations(term)


def _two_factors(x: Term) -> tuple[Term, Term] | None:
    content, powers = factors(x)
    if not powers or (len(powers) == 1 and abs(content) == 1):
        return None
    first = product_of(powers[:1])
    return first, product_of(powers[1:], content)


def _exponentials(x: Term) -> Iterator[Rewriting]:
    if not monomials(x):
        return
    (monomial, c), *others = monomials(x).items()
    a = product_of(monomial, c)
    if others:
        yield exp(a) * exp(x - a), [], lambda: axiom("exp_add", a, x - a)
    elif c < 0:
        yield 1 / exp(-x), [], lambda: _exp_opposite(x)
    elif monomial and 1 < c.numerator <= 8:
        k, unit = c.numerator, product_of(monomial, Fraction(1, c.denominator))
        yield exp(unit) ** k, [], lambda: exponential.exp_multiple(k)(unit, x)
    elif x.op == "log":
        yield x.args[0], [x.args[0] > 0], lambda: axiom("exp_log", x.args[0])


def _powers(a: Term, x: Term) -> Iterator[Rewriting]:
    (monomial, c), *others = monomials(x).items()
    first = product_of(monomial, c)
    if others:
        yield a**first * a ** (x - first), [a > 0], lambda: power.exponent_sum(a, first, x - first, x)
        if x.sort is INT:
            guards = [first >= 0, x - first >= 0]
            yield a**first * a ** (x - first), guards, lambda: power.whole_exponent_sum(a, first, x - first, x)
    elif c < 0:
        yield 1 / a ** (-x), [a > 0], lambda: _power_opposite(a, x)


def _cancellations(term: Term) -> Iterator[Rewriting]:
    if len(monomials(term)) != 1:
        return
    ((monomial, c),) = monomials(term).items()
    powers = dict(monomial)

    def without(*atoms: Term) -> Term:
        return product_of(((a, k - atoms.count(a)) for a, k in monomial if k > atoms.count(a)), c)

    for atom, k in monomial:
        inner = atom.args[-1] if atom.args else atom
        if atom.op == "div" and inner in powers:
            rest = without(atom, inner)
            yield rest, [ne(inner, 0)], lambda x=inner, y=rest: _cancel(x, y)  # type: ignore[misc]
        elif atom.op == "sqrt" and k > 1:
            rest = without(atom, atom)
            yield rest * inner, [inner >= 0], lambda x=inner, y=rest: _square_of_root(x, y)  # type: ignore[misc]
        elif atom.op == "div" and inner.op == "sqrt" and k > 1:
            x, rest = inner.args[0], without(atom, atom)
            yield rest / x, [x >= 0], lambda x=x, y=rest: _over_square_of_root(x, y)  # type: ignore[misc]


@law
def _cancel(x: Term, y: Term) -> Theorem:
    return by(implies(ne(x, 0), eq(y * x * (1 / x), y)))


@law
def _square_of_root(x: Term, y: Term) -> Theorem:
    return by(implies(x >= 0, eq(y * sqrt(x) ** 2, y * x)))


@law
def _over_square_of_root(x: Term, y: Term) -> Theorem:
    return by(implies(x >= 0, eq(y * (1 / sqrt(x)) ** 2, y / x)))


@law
def _root_of_square(x: Term) -> Theorem:
    return by(eq(sqrt(x**2), size(x)))


@law
def _root_of_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, eq(sqrt(1 / x), 1 / sqrt(x))))


@law
def _root_of_product(x: Term, y: Term) -> Theorem:
    return by(implies(conjunction(x >= 0, y >= 0), eq(sqrt(x * y), sqrt(x) * sqrt(y))))


@law
def _magnitude(x: Term) -> Theorem:
    return by(implies(x >= 0, eq(size(x), x)))


@law
def _log_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, eq(log(1 / x), -log(x))), exponential.log_reciprocal(x, 1 / x))


@law
def _exp_opposite(x: Term) -> Theorem:
    return by(eq(exp(x), 1 / exp(-x)), exponential.exp_opposite(x, -x))


@law
def _power_opposite(a: Term, x: Term) -> Theorem:
    return by(implies(a > 0, eq(a**x, 1 / a ** (-x))), power.exponent_sum(a, x, -x, 0), power.power_values(a, 0))
