"""Laws in the shape of rewriting rules: `guard → atom = value`."""

from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import chain, close, conjuncts
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import power as p
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import Law, axiom, by, cos, exp, law, log, root, sin, size, sqrt
from claimbook.terms import BOOL, REAL, Sort, Term, conjunction, eq, implies, make, ne, var


@cache
def _transitivity(sort: Sort) -> Theorem:
    x, y, z = (var(name, sort) for name in "xyz")
    return close([x, y, z], [], by(implies(eq(x, y), eq(y, z), eq(x, z))))


def continued(equation: Theorem, *steps: Theorem) -> Theorem:
    """From a = b, conclude a = (b, rewritten by the steps and normalised)."""
    start, middle = equation.formula.args
    rewriting = kernel.rewrite(middle, *steps)
    if (end := rewriting.formula.args[1]) is middle:
        return equation
    general = _transitivity(BOOL if start.sort is BOOL else REAL)
    for step in (rewriting, kernel.normalise(end)):
        equation = chain(kernel.specialise(general, start, *step.formula.args), equation, step)
    return equation


def part(op: str, both: Law) -> Law:
    """The half about sin, or about cos, of a law that gives both."""

    def half(*values: Term) -> Theorem:
        instance = both(*values)
        guard = instance.formula.args[0]
        return kernel.discharge(guard, conjuncts(chain(instance, kernel.assume(guard)))[op == "cos"])

    return half


@cache
def of_inverse(op: str, inverse: str) -> Law:
    @law
    def value(x: Term) -> Theorem:
        atom = make(op, make(inverse, x))
        if inverse == "asin":
            return by(implies(size(x) <= 1, eq(atom, x if op == "sin" else sqrt(1 - x**2))), t.asin_angle(x))
        return by(eq(atom, (x if op == "sin" else 1) / sqrt(1 + x**2)), t.atan_angle(x))

    return value


@law
def exp_of_opposite(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x + y, 0), eq(exp(y), 1 / exp(x))), e.exp_opposite(x, y))


@law
def exp_of_log(a: Term, x: Term, y: Term) -> Theorem:
    return by(implies((a > 0) & eq(y, x * log(a)), eq(exp(y), a**x)), p.power_as_exp(a, x, y))


@law
def log_quotient(x: Term, y: Term, z: Term) -> Theorem:
    return by(implies(conjunction(y > 0, z > 0, eq(x, y * z)), eq(log(z), log(x) - log(y))), e.log_product(y, z, x))


def _root_laws(degree: int, *radicands: Term) -> list[Theorem]:
    return [p.rational_power(Fraction(1, degree))(x) for x in radicands]


@cache
def unique_root(degree: int) -> Law:
    @law
    def unique(x: Term, y: Term) -> Theorem:
        return by(implies((x >= 0) & eq(y, x**degree), eq(root(y, degree), x)), *_root_laws(degree, y))

    return unique


@cache
def root_of_exp(degree: int) -> Law:
    @law
    def value(x: Term, y: Term) -> Theorem:
        part = x / degree
        facts = unique_root(degree)(exp(part), y), e.exp_multiple(degree)(part, x), axiom("exp_positive", part)
        return by(implies(eq(y, exp(x)), eq(root(y, degree), exp(part))), *facts)

    return value


@cache
def root_factor(degree: int) -> Law:
    @law
    def factored(x: Term, y: Term, z: Term) -> Theorem:
        guard, value = conjunction(x >= 0, y >= 0, eq(z, x**degree * y)), x * root(y, degree)
        return by(implies(guard, eq(root(z, degree), value)), unique_root(degree)(value, z), *_root_laws(degree, y))

    return factored


@cache
def as_root_power(exponent: Fraction, degree: int) -> Law:
    """a^exponent as a whole power of the root of this degree."""

    @law
    def power(a: Term) -> Theorem:
        k, unit = exponent * degree, a ** Fraction(1, degree)
        same = by(implies(a >= 0, eq(unit, root(a, degree))), *_root_laws(degree, a))
        facts = p.power_of_power(a, Fraction(1, degree), abs(k), abs(exponent)), same
        if k > 0:
            return by(implies(a >= 0, eq(a**exponent, root(a, degree) ** k)), *facts)
        opposite = p.exponent_sum(a, exponent, -exponent, 0)
        return by(implies(a > 0, eq(a**exponent, 1 / root(a, degree) ** -k)), *facts, opposite)

    return power


@cache
def finer_root(degree: int, finer: int) -> Law:
    @law
    def power(a: Term) -> Theorem:
        value = root(a, finer) ** (finer // degree)
        return by(implies(a >= 0, eq(root(a, degree), value)), unique_root(degree)(value, a), *_root_laws(finer, a))

    return power


@law
def half_angle(x: Term, u: Term) -> Theorem:
    values = eq(sin(x), 2 * u / (1 + u**2)) & eq(cos(x), (1 - u**2) / (1 + u**2))
    return by(implies(ne(cos(x), -1), eq(u, sin(x) / (1 + cos(x))), values), axiom("pythagoras", x))


@law
def half_turn(x: Term) -> Theorem:
    return by(implies(eq(cos(x), -1), eq(sin(x), 0)), axiom("pythagoras", x))
