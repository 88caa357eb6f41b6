"""Laws of exp, log, the hyperbolic functions and erf."""

from fractions import Fraction
from functools import cache

from claimbook.kernel import Theorem
from claimbook.kernel.functions import cosh, erf, exp, log, sinh, size, sqrt, tanh
from claimbook.prove.general import Law
from claimbook.prove.laws.law import axiom, by, congruent, fact, same_order
from claimbook.terms import Term, conjunction, eq, implies, ne, num


@fact("exp of a sum")
def exp_sum(x: Term, y: Term, z: Term) -> Theorem:
    return by(implies(eq(z, x + y), eq(exp(z), exp(x) * exp(y))), axiom("exp_add", x, y), congruent(exp(z), z, x + y))


@fact("exp is positive", "exp lies above its tangent at 0", "exp meets its tangent only at 0")
def exp_basic(x: Term) -> Theorem:
    facts = axiom("exp_positive", x), axiom("exp_tangent", x), exp_sum(x, x, x)
    return by(conjunction(exp(x) > 0, exp(x) >= 1 + x, eq(eq(x, 0), eq(exp(x), 1 + x))), *facts)


@fact("exp of opposite numbers")
def exp_opposite(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x + y, 0), eq(exp(x) * exp(y), 1)), exp_sum(x, y, x + y), exp_basic(x + y))


@fact("exp passes 1 at 0")
def exp_sign(x: Term) -> Theorem:
    return by(same_order(x, 0, exp(x), 1), exp_basic(x), exp_basic(-x), exp_opposite(x, -x))


@fact("exp is increasing")
def exp_order(x: Term, y: Term) -> Theorem:
    return by(same_order(x, y, exp(x), exp(y)), exp_sum(x, y - x, y), exp_sign(y - x), axiom("exp_positive", x))


@fact("exp lies above its tangents")
def exp_tangent(a: Term, x: Term) -> Theorem:
    """The graph lies above its tangent at a."""
    line = exp(a) * (1 + x - a)
    facts = exp_sum(a, x - a, x), exp_basic(x - a), axiom("exp_positive", a)
    return by((exp(x) >= line) & implies(ne(x, a), exp(x) > line), *facts)


@cache
def exp_multiple(k: int) -> Law:
    """y = k x → exp y = (exp x)^k, for k >= 1"""

    @fact("exp of a multiple")
    def multiple(x: Term, y: Term) -> Theorem:
        if k == 1:
            return by(implies(eq(y, x), eq(exp(y), exp(x))), congruent(exp(y), y, x))
        low, high = k // 2, k - k // 2
        parts = exp_multiple(low)(x, low * x), exp_multiple(high)(x, high * x), exp_sum(low * x, high * x, y)
        return by(implies(eq(y, k * x), eq(exp(y), exp(x) ** k)), *parts)

    return multiple


@fact("exp and log are increasing inverses")
def exp_log_order(x: Term, y: Term) -> Theorem:
    """Each function undoes the other, and keeps the order."""
    return by(implies(y > 0, same_order(x, log(y), exp(x), y)), exp_order(x, log(y)), axiom("exp_log", y))


@fact("log undoes exp")
def log_exp(x: Term) -> Theorem:
    return by(eq(log(exp(x)), x), exp_log_order(x, exp(x)), axiom("exp_positive", x))


@fact("log changes sign at 1", "log lies below its tangent at 1", "log meets its tangent only at 1")
def log_basic(x: Term) -> Theorem:
    holds = conjunction(same_order(x, 1, log(x), 0), log(x) <= x - 1, implies(ne(x, 1), log(x) < x - 1))
    return by(implies(x > 0, holds), axiom("exp_log", x), exp_basic(log(x)), exp_sign(log(x)))


@fact("log is increasing")
def log_order(x: Term, y: Term) -> Theorem:
    facts = exp_log_order(log(x), y), axiom("exp_log", x)
    return by(implies((x > 0) & (y > 0), same_order(x, y, log(x), log(y))), *facts)


@fact("log of a product")
def log_product(x: Term, y: Term, z: Term) -> Theorem:
    total = log(x) + log(y)
    facts = axiom("exp_log", x), axiom("exp_log", y), axiom("exp_add", log(x), log(y)), exp_log_order(total, z)
    return by(implies(conjunction(x > 0, y > 0, eq(z, x * y)), eq(log(z), total)), *facts)


@fact("log of a reciprocal")
def log_reciprocal(x: Term, y: Term) -> Theorem:
    facts = log_product(x, y, x * y), log_basic(x * y)
    return by(implies((x > 0) & eq(x * y, 1), eq(log(x) + log(y), 0)), *facts)


@fact("log of a root")
def log_root(x: Term) -> Theorem:
    return by(implies(x > 0, eq(log(sqrt(x)), log(x) / 2)), log_product(sqrt(x), sqrt(x), x))


@fact("log lies below its tangents")
def log_tangent(a: Term, x: Term) -> Theorem:
    """The graph lies below its tangent at a."""
    gap = x - a - a * (log(x) - log(a))
    facts = exp_tangent(log(a), log(x)), axiom("exp_log", a), axiom("exp_log", x), log_order(a, x)
    return by(implies((a > 0) & (x > 0), (gap >= 0) & implies(ne(x, a), gap > 0)), *facts)


@fact("the hyperbolic functions in terms of exp")
def hyperbolic_definition(x: Term) -> Theorem:
    e = exp(x)
    holds = eq(sinh(x), (e - 1 / e) / 2), eq(cosh(x), (e + 1 / e) / 2), eq(tanh(x), (e**2 - 1) / (e**2 + 1))
    return by(conjunction(*holds), *(axiom(name, x) for name in ("sinh", "cosh", "tanh")), exp_opposite(x, -x))


def _defining(*points: Term) -> list[Theorem]:
    return [fact for x in points for fact in (hyperbolic_definition(x), axiom("exp_positive", x))]


@fact("sinh has the sign of its argument")
def sinh_basic(x: Term) -> Theorem:
    return by(same_order(x, 0, sinh(x), 0), *_defining(x), exp_sign(x))


@fact("cosh is at least 1", "cosh is 1 only at 0")
def cosh_basic(x: Term) -> Theorem:
    return by((cosh(x) >= 1) & eq(eq(x, 0), eq(cosh(x), 1)), *_defining(x), exp_sign(x))


@fact("tanh is above -1", "tanh is below 1", "tanh has the sign of its argument")
def tanh_basic(x: Term) -> Theorem:
    return by(conjunction(tanh(x) > -1, tanh(x) < 1, same_order(x, 0, tanh(x), 0)), *_defining(x), exp_sign(x))


@fact("cosh² - sinh² = 1", "tanh is sinh over cosh")
def hyperbolic_identity(x: Term) -> Theorem:
    return by(eq(cosh(x) ** 2 - sinh(x) ** 2, 1) & eq(tanh(x) * cosh(x), sinh(x)), *_defining(x))


@fact("sinh is increasing")
def sinh_order(x: Term, y: Term) -> Theorem:
    return by(
        same_order(x, y, sinh(x), sinh(y)), axiom("sinh", x), axiom("sinh", y), exp_order(x, y), exp_order(-x, -y)
    )


@fact("cosh grows with the size of its argument")
def cosh_order(x: Term, y: Term) -> Theorem:
    facts = *_defining(x, y), exp_order(x, y), exp_sum(x, y, x + y), exp_sign(x + y)
    return by(same_order(size(x), size(y), cosh(x), cosh(y)), *facts)


@fact("tanh is increasing")
def tanh_order(x: Term, y: Term) -> Theorem:
    return by(same_order(x, y, tanh(x), tanh(y)), *_defining(x, y), exp_order(x, y))


@fact("sinh is odd", "cosh is even", "tanh is odd")
def hyperbolic_opposite(x: Term, y: Term) -> Theorem:
    holds = conjunction(eq(sinh(y), -sinh(x)), eq(cosh(y), cosh(x)), eq(tanh(y), -tanh(x)))
    return by(implies(eq(x + y, 0), holds), *_defining(x, y), exp_opposite(x, y))


@fact("erf is increasing")
def erf_order(x: Term, y: Term) -> Theorem:
    facts = axiom("erf_increasing", x, y), axiom("erf_increasing", y, x), congruent(erf(x), x, y)
    return by(same_order(x, y, erf(x), erf(y)), *facts)


@fact("erf is odd")
def erf_opposite(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x + y, 0), eq(erf(y), -erf(x))), axiom("erf_odd", x), erf_order(-x, y))


@fact("erf is above -1", "erf is below 1", "erf has the sign of its argument")
def erf_basic(x: Term) -> Theorem:
    facts = axiom("erf_odd", x), erf_order(x, -x), axiom("erf_tail", x), axiom("erf_tail", -x)
    return by(conjunction(erf(x) > -1, erf(x) < 1, same_order(x, 0, erf(x), 0)), *facts)


@fact("bounds on e")
def euler_bounds() -> Theorem:
    """Rough bounds on e, from the tangent at 0 and the 16th power."""
    x = num(Fraction(1, 16))
    facts = exp_multiple(16)(x, 1), exp_basic(x), exp_basic(-x), exp_opposite(x, -x)
    return by((10 * exp(1) > 26) & (100 * exp(1) < 281), *facts)
