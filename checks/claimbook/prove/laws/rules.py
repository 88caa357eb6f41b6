"""Laws in the shape of rewriting rules: `guard → atom = value`."""

from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import cos, exp, log, sin, size, sqrt
from claimbook.prove.derived import chain, conjuncts
from claimbook.prove.general import Law
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import power as p
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import axiom, by, fact, law, root
from claimbook.terms import Term, conjunction, eq, implies, make, ne


def part(op: str, both: Law) -> Law:
    """The half about sin, or about cos, of a law that gives both."""

    def half(*values: Term) -> Theorem:
        instance = both(*values)
        guard = instance.formula.args[0]
        return kernel.discharge(guard, conjuncts(chain(instance, kernel.assume(guard)))[1 if op == "cos" else 0])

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


@fact("exp of opposite numbers")
def exp_of_opposite(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x + y, 0), eq(exp(y), 1 / exp(x))), e.exp_opposite(x, y))


@fact("exp of a multiple of log")
def exp_of_log(a: Term, x: Term, y: Term) -> Theorem:
    return by(implies((a > 0) & eq(y, x * log(a)), eq(exp(y), a**x)), p.power_as_exp(a, x, y))


@fact("log of a quotient")
def log_quotient(x: Term, y: Term, z: Term) -> Theorem:
    return by(implies(conjunction(y > 0, z > 0, eq(x, y * z)), eq(log(z), log(x) - log(y))), e.log_product(y, z, x))


@fact("log of a reciprocal")
def log_of_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, eq(log(1 / x), -log(x))), e.log_reciprocal(x, 1 / x))


@fact("exponents add")
def power_of_sum(a: Term, x: Term, y: Term, z: Term) -> Theorem:
    return by(implies((a > 0) & eq(z, x + y), eq(a**z, a**x * a**y)), p.exponent_sum(a, x, y, z), logic="linear")


@fact("exponents add")
def power_of_whole_sum(a: Term, m: Term, n: Term, z: Term) -> Theorem:
    guard = conjunction(m >= 0, n >= 0, eq(z, m + n))
    return by(implies(guard, eq(a**z, a**m * a**n)), p.whole_exponent_sum(a, m, n, z), logic="linear")


@fact("a negative exponent")
def power_of_opposite(a: Term, x: Term, y: Term) -> Theorem:
    return by(implies((a > 0) & eq(x + y, 0), eq(a**y, 1 / a**x)), p.exponent_sum(a, x, y, 0), p.power_values(a, 0))


@cache
def power_of_root(k: int) -> Law:
    """For a negative k, it is about the reciprocal of the root."""

    @law
    def power(x: Term) -> Theorem:
        unit, square = (sqrt(x), x) if k > 0 else (1 / sqrt(x), 1 / x)
        pairs, odd = divmod(abs(k), 2)
        return by(implies(x >= 0, eq(unit ** abs(k), square**pairs * unit**odd)))

    return power


@law
def root_of_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, eq(sqrt(1 / x), 1 / sqrt(x))))


@fact("a root of a product")
def root_of_product(x: Term, y: Term, z: Term) -> Theorem:
    return by(implies(conjunction(x >= 0, y >= 0, eq(z, x * y)), eq(sqrt(z), sqrt(x) * sqrt(y))))


@law
def magnitude(x: Term, y: Term) -> Theorem:
    return by(implies((y >= 0) & (eq(y, x) | eq(y, -x)), eq(size(x), y)))


@law
def cancellation(x: Term, y: Term, z: Term) -> Theorem:
    return by(implies(ne(x, 0) & eq(z, y * x * (1 / x)), eq(z, y)))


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
        if degree == 2:  # y needs no sign, since the square root of a negative number is 0
            return by(implies((x >= 0) & eq(z, x**2 * y), eq(sqrt(z), x * sqrt(y))))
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


@fact("the half-angle substitution")
def half_angle(x: Term, u: Term) -> Theorem:
    values = eq(sin(x), 2 * u / (1 + u**2)) & eq(cos(x), (1 - u**2) / (1 + u**2))
    return by(implies(ne(cos(x), -1), eq(u, sin(x) / (1 + cos(x))), values), axiom("pythagoras", x))


@law
def half_turn(x: Term) -> Theorem:
    return by(implies(eq(cos(x), -1), eq(sin(x), 0)), axiom("pythagoras", x))
