"""Laws of exp, log, the hyperbolic functions and erf."""

from fractions import Fraction
from functools import cache

from claimbook.kernel import Theorem
from claimbook.prove.laws.law import (
    Law,
    axiom,
    by,
    congruent,
    cosh,
    erf,
    exp,
    law,
    log,
    same_order,
    sinh,
    size,
    sqrt,
    tanh,
)
from claimbook.terms import Term, conjunction, eq, implies, ne, num


@law
def exp_sum(x: Term, y: Term, z: Term) -> Theorem:
    return by(implies(eq(z, x + y), eq(exp(z), exp(x) * exp(y))), axiom("exp_add", x, y), congruent(exp(z), z, x + y))


@law
def exp_basic(x: Term) -> Theorem:
    facts = axiom("exp_positive", x), axiom("exp_tangent", x), exp_sum(x, x, x)
    return by(conjunction(exp(x) > 0, exp(x) >= 1 + x, eq(eq(x, 0), eq(exp(x), 1 + x))), *facts)


@law
def exp_opposite(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x + y, 0), eq(exp(x) * exp(y), 1)), exp_sum(x, y, x + y), exp_basic(x + y))


@law
def exp_sign(x: Term) -> Theorem:
    return by(same_order(x, 0, exp(x), 1), exp_basic(x), exp_basic(-x), exp_opposite(x, -x))


@law
def exp_order(x: Term, y: Term) -> Theorem:
    return by(same_order(x, y, exp(x), exp(y)), exp_sum(x, y - x, y), exp_sign(y - x), axiom("exp_positive", x))


@law
def exp_tangent(a: Term, x: Term) -> Theorem:
    """The graph lies above its tangent at a."""
    line = exp(a) * (1 + x - a)
    facts = exp_sum(a, x - a, x), exp_basic(x - a), axiom("exp_positive", a)
    return by((exp(x) >= line) & implies(ne(x, a), exp(x) > line), *facts)


@cache
def exp_multiple(k: int) -> Law:
    """y = k x → exp y = (exp x)^k, for k >= 1"""

    @law
    def multiple(x: Term, y: Term) -> Theorem:
        if k == 1:
            return by(implies(eq(y, x), eq(exp(y), exp(x))), congruent(exp(y), y, x))
        low, high = k // 2, k - k // 2
        parts = exp_multiple(low)(x, low * x), exp_multiple(high)(x, high * x), exp_sum(low * x, high * x, y)
        return by(implies(eq(y, k * x), eq(exp(y), exp(x) ** k)), *parts)

    return multiple


@law
def exp_log_order(x: Term, y: Term) -> Theorem:
    """Each function undoes the other, and keeps the order."""
    return by(implies(y > 0, same_order(x, log(y), exp(x), y)), exp_order(x, log(y)), axiom("exp_log", y))


@law
def log_exp(x: Term) -> Theorem:
    return by(eq(log(exp(x)), x), exp_log_order(x, exp(x)), axiom("exp_positive", x))


@law
def log_basic(x: Term) -> Theorem:
    holds = conjunction(same_order(x, 1, log(x), 0), log(x) <= x - 1, implies(ne(x, 1), log(x) < x - 1))
    return by(implies(x > 0, holds), axiom("exp_log", x), exp_basic(log(x)), exp_sign(log(x)))


@law
def log_order(x: Term, y: Term) -> Theorem:
    facts = exp_log_order(log(x), y), axiom("exp_log", x)
    return by(implies((x > 0) & (y > 0), same_order(x, y, log(x), log(y))), *facts)


@law
def log_product(x: Term, y: Term, z: Term) -> Theorem:
    total = log(x) + log(y)
    facts = axiom("exp_log", x), axiom("exp_log", y), axiom("exp_add", log(x), log(y)), exp_log_order(total, z)
    return by(implies(conjunction(x > 0, y > 0, eq(z, x * y)), eq(log(z), total)), *facts)


@law
def log_reciprocal(x: Term, y: Term) -> Theorem:
    facts = log_product(x, y, x * y), log_basic(x * y)
    return by(implies((x > 0) & eq(x * y, 1), eq(log(x) + log(y), 0)), *facts)


@law
def log_root(x: Term) -> Theorem:
    return by(implies(x > 0, eq(log(sqrt(x)), log(x) / 2)), log_product(sqrt(x), sqrt(x), x))


@law
def log_tangent(a: Term, x: Term) -> Theorem:
    """The graph lies below its tangent at a."""
    gap = x - a - a * (log(x) - log(a))
    facts = exp_tangent(log(a), log(x)), axiom("exp_log", a), axiom("exp_log", x), log_order(a, x)
    return by(implies((a > 0) & (x > 0), (gap >= 0) & implies(ne(x, a), gap > 0)), *facts)


@law
def hyperbolic_definition(x: Term) -> Theorem:
    e = exp(x)
    holds = eq(sinh(x), (e - 1 / e) / 2), eq(cosh(x), (e + 1 / e) / 2), eq(tanh(x), (e**2 - 1) / (e**2 + 1))
    return by(conjunction(*holds), *(axiom(name, x) for name in ("sinh", "cosh", "tanh")), exp_opposite(x, -x))


def _defining(*points: Term) -> list[Theorem]:
    return [fact for x in points for fact in (hyperbolic_definition(x), axiom("exp_positive", x))]


@law
def sinh_basic(x: Term) -> Theorem:
    return by(same_order(x, 0, sinh(x), 0), *_defining(x), exp_sign(x))


@law
def cosh_basic(x: Term) -> Theorem:
    return by((cosh(x) >= 1) & eq(eq(x, 0), eq(cosh(x), 1)), *_defining(x), exp_sign(x))


@law
def tanh_basic(x: Term) -> Theorem:
    return by(conjunction(tanh(x) > -1, tanh(x) < 1, same_order(x, 0, tanh(x), 0)), *_defining(x), exp_sign(x))


@law
def hyperbolic_identity(x: Term) -> Theorem:
    return by(eq(cosh(x) ** 2 - sinh(x) ** 2, 1) & eq(tanh(x) * cosh(x), sinh(x)), *_defining(x))


@law
def sinh_order(x: Term, y: Term) -> Theorem:
    return by(
        same_order(x, y, sinh(x), sinh(y)), axiom("sinh", x), axiom("sinh", y), exp_order(x, y), exp_order(-x, -y)
    )


@law
def cosh_order(x: Term, y: Term) -> Theorem:
    facts = *_defining(x, y), exp_order(x, y), exp_sum(x, y, x + y), exp_sign(x + y)
    return by(same_order(size(x), size(y), cosh(x), cosh(y)), *facts)


@law
def tanh_order(x: Term, y: Term) -> Theorem:
    return by(same_order(x, y, tanh(x), tanh(y)), *_defining(x, y), exp_order(x, y))


@law
def hyperbolic_opposite(x: Term, y: Term) -> Theorem:
    holds = conjunction(eq(sinh(y), -sinh(x)), eq(cosh(y), cosh(x)), eq(tanh(y), -tanh(x)))
    return by(implies(eq(x + y, 0), holds), *_defining(x, y), exp_opposite(x, y))


@law
def erf_order(x: Term, y: Term) -> Theorem:
    facts = axiom("erf_increasing", x, y), axiom("erf_increasing", y, x), congruent(erf(x), x, y)
    return by(same_order(x, y, erf(x), erf(y)), *facts)


@law
def erf_opposite(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x + y, 0), eq(erf(y), -erf(x))), axiom("erf_odd", x), erf_order(-x, y))


@law
def erf_basic(x: Term) -> Theorem:
    facts = axiom("erf_odd", x), erf_order(x, -x), axiom("erf_tail", x), axiom("erf_tail", -x)
    return by(conjunction(erf(x) > -1, erf(x) < 1, same_order(x, 0, erf(x), 0)), *facts)


@law
def euler_bounds() -> Theorem:
    """Rough bounds on e, from the tangent at 0 and the 16th power."""
    x = num(Fraction(1, 16))
    facts = exp_multiple(16)(x, 1), exp_basic(x), exp_basic(-x), exp_opposite(x, -x)
    return by((10 * exp(1) > 26) & (100 * exp(1) < 281), *facts)
