"""Laws of powers: any exponent on a base that is not negative, and integer exponents on any base."""

from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import exp, log, size
from claimbook.prove.general import Law
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws.law import axiom, by, congruent, even, fact, law, parity, same_order
from claimbook.symbolic.formulas import above
from claimbook.terms import Term, conjunction, eq, implies, make, ne


def _definition(a: Term, x: Term) -> Theorem:
    return axiom("power_of_positive", a, x)


def _exists(a: Term, *exponents: Term) -> Term:
    return (a > 0) | conjunction(eq(a, 0), *(x >= 0 for x in exponents))


@fact(
    "a power of a positive number is positive",
    "a positive power of 0 is 0",
    "a power of 1, or with exponent 0, is 1",
    "a first power is its base",
)
def power_values(a: Term, x: Term) -> Theorem:
    holds = conjunction(
        implies(a > 0, a**x > 0),
        implies(eq(a, 0) & (x > 0), eq(a**x, 0)),
        implies(eq(x, 0) | eq(a, 1), eq(a**x, 1)),
        implies(eq(x, 1), eq(a**x, a)),
    )
    small = congruent(a**x, x, 0), congruent(a**x, x, 1), axiom("power_of_zero", a, x)
    return by(holds, *small, _definition(a, x), e.exp_basic(x * log(a)), e.log_basic(a))


@fact("how a power compares with 1")
def power_against_one(a: Term, x: Term) -> Theorem:
    holds = implies(a > 1, same_order(x, 0, a**x, 1)) & implies((a > 0) & (a < 1), same_order(x, 0, 1, a**x))
    return by(holds, _definition(a, x), e.exp_sign(x * log(a)), e.log_basic(a))


@fact("a power is monotone in its exponent")
def exponent_order(a: Term, x: Term, y: Term) -> Theorem:
    holds = implies(a > 1, same_order(x, y, a**x, a**y)) & implies((a > 0) & (a < 1), same_order(x, y, a**y, a**x))
    return by(holds, _definition(a, x), _definition(a, y), e.exp_order(x * log(a), y * log(a)), e.log_basic(a))


@fact("a power is monotone in its base")
def base_order(a: Term, b: Term, x: Term) -> Theorem:
    rising = implies(conjunction(a >= 0, b >= 0, x > 0), same_order(a, b, a**x, b**x))
    falling = implies(conjunction(a > 0, b > 0, x < 0), same_order(a, b, b**x, a**x))
    facts = _definition(a, x), _definition(b, x), e.exp_order(x * log(a), x * log(b)), e.log_order(a, b)
    return by(rising & falling, *facts, power_values(a, x), power_values(b, x))


@fact("exponents add")
def exponent_sum(a: Term, x: Term, y: Term, z: Term) -> Theorem:
    facts = [fact for u in (x, y, z) for fact in (_definition(a, u), power_values(a, u))]
    product = e.exp_sum(x * log(a), y * log(a), z * log(a))
    return by(implies(_exists(a, x, y) & eq(z, x + y), eq(a**z, a**x * a**y)), *facts, product)


@fact("a power of a product")
def base_product(a: Term, b: Term, c: Term, x: Term) -> Theorem:
    claim = eq(c**x, a**x * b**x)
    facts = *(_definition(u, x) for u in (a, b, c)), e.log_product(a, b, c)
    product = e.exp_sum(x * log(a), x * log(b), x * log(c))
    positive = by(implies(conjunction(a > 0, b > 0, eq(c, a * b)), claim), *facts, product)
    guard = conjunction(_exists(a, x), _exists(b, x), eq(c, a * b))
    return by(implies(guard, claim), positive, *(power_values(u, x) for u in (a, b, c)))


@fact("log of a power")
def log_power(a: Term, x: Term) -> Theorem:
    facts = _definition(a, x), e.exp_log_order(x * log(a), a**x), power_values(a, x)
    return by(implies(a > 0, eq(log(a**x), x * log(a))), *facts)


@fact("a power as an exponential")
def power_as_exp(a: Term, x: Term, y: Term) -> Theorem:
    facts = _definition(a, x), e.exp_order(x * log(a), y)
    return by(implies((a > 0) & eq(y, x * log(a)), eq(a**x, exp(y))), *facts)


@fact("a power of a power")
def power_of_power(a: Term, x: Term, y: Term, z: Term) -> Theorem:
    claim = eq((a**x) ** y, a**z)
    facts = power_as_exp(a**x, y, z * log(a)), _definition(a, z), log_power(a, x), power_values(a, x)
    positive = by(implies((a > 0) & eq(z, x * y), claim), *facts)
    values = power_values(a, x), power_values(a**x, y), power_values(a, z)
    return by(implies(_exists(a, x, y) & eq(z, x * y), claim), positive, *values)


@cache
def rational_power(exponent: Fraction) -> Law:
    """(a^(p/q))^q = a^p"""
    p, q = exponent.numerator, exponent.denominator

    @fact("a rational power is a root")
    def root(a: Term) -> Theorem:
        value = a**exponent
        nested = power_of_power(a, exponent, q, p), power_values(a, exponent), kernel.normalise(a**p)
        if p > 0:
            return by(implies(a >= 0, (value >= 0) & eq(value**q, a**p)), *nested)
        return by(implies(a > 0, (value > 0) & eq(value**q * a**-p, 1)), *nested)

    return root


@cache
def by_their_powers(degree: int, strict: bool) -> Law:
    """x >= 0 → x^degree - y^degree >= 0 → x - y >= 0, or the same with > in the last two"""

    @law
    def compared(x: Term, y: Term) -> Theorem:
        return by(implies(x >= 0, above(x**degree - y**degree, 0, strict), above(x - y, 0, strict)))

    return compared


@fact("the sign of a whole power")
def whole_power_size(a: Term, n: Term) -> Theorem:
    facts = axiom("power_of_negative", a, n), power_values(size(a), n), power_values(a, n)
    signed = eq(a**n, make("ite", (a >= 0) | even(n), size(a) ** n, -(size(a) ** n)))
    return by(signed, *facts, logic="linear")


@fact("exponents add")
def whole_exponent_sum(a: Term, m: Term, n: Term, z: Term) -> Theorem:
    guard = ne(a, 0) | ((m >= 0) & (n >= 0))
    facts = *(whole_power_size(a, k) for k in (m, n, m + n)), exponent_sum(size(a), m, n, m + n)
    cases = by(implies(guard, eq(a ** (m + n), a**m * a**n)), *facts, parity(m, n))
    return by(implies(guard & eq(z, m + n), eq(a**z, a**m * a**n)), cases, congruent(a**z, z, m + n))


@fact("a power of a product")
def whole_base_product(a: Term, b: Term, c: Term, n: Term) -> Theorem:
    guard = ((ne(a, 0) & ne(b, 0)) | (n >= 0)) & eq(c, a * b)
    facts = *(whole_power_size(u, n) for u in (a, b, c)), base_product(size(a), size(b), size(c), n)
    at_zero = by(implies(eq(n, 0), even(n)), logic="linear"), power_values(size(c), n)
    return by(implies(guard, eq(c**n, a**n * b**n)), *facts, *at_zero)
