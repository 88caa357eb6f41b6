"""The axioms of analysis. Each is closed over its variables in the order listed, and guarded by its domain."""

from fractions import Fraction
from functools import cache, partial

from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import (
    BOOL,
    INT,
    PI,
    REAL,
    Term,
    apply,
    arrow,
    call,
    conjunction,
    eq,
    exists,
    forall,
    implies,
    make,
    ne,
    var,
)


@cache
def _structure_axioms() -> dict[str, Term]:
    a, b, c, x, y = map(var, "abcxy")
    m, n = var("m", INT), var("n", INT)
    f, g = var("f", arrow(REAL, REAL)), var("g", arrow(REAL, REAL))
    P, S = var("P", arrow(INT, BOOL)), var("S", arrow(REAL, BOOL))

    def bounds(u: Term) -> Term:
        return forall([x], implies(apply(S, x), x <= u))

    step = forall([n], implies(n >= m, apply(P, n), apply(P, n + 1)))
    smooth = forall([x], implies((a <= x) & (x <= b), call(HAS_DERIVATIVE, f, x, apply(g, x))))
    mean_slope = eq(apply(f, b) - apply(f, a), apply(g, c) * (b - a))
    least_bound = bounds(c) & forall([y], implies(bounds(y), c <= y))
    return {
        "induction": forall([P, m], implies(apply(P, m), step, forall([n], implies(n >= m, apply(P, n))))),
        "supremum": forall([S, a, b], implies(apply(S, a), bounds(b), exists([c], least_bound))),
        "derivative_unique": forall([f, x, a], implies(call(HAS_DERIVATIVE, f, x, a), eq(call(DERIVATIVE, f, x), a))),
        "mean_value": forall([f, g, a, b], implies(a < b, smooth, exists([c], conjunction(a < c, c < b, mean_slope)))),
    }


@cache
def _function_axioms() -> dict[str, Term]:
    a, x, y, n = var("a"), var("x"), var("y"), var("n", INT)
    names = ("exp", "log", "sin", "cos", "tan", "asin", "atan", "sinh", "cosh", "tanh", "erf", "abs", "floor")
    exp, log, sin, cos, tan, asin, atan, sinh, cosh, tanh, erf, size, floor = (partial(make, name) for name in names)
    even = eq(n, 2 * floor(n / 2))
    return {
        "exp_positive": forall([x], exp(x) > 0),
        "exp_add": forall([x, y], eq(exp(x + y), exp(x) * exp(y))),
        "exp_tangent": forall([x], implies(ne(x, 0), 1 + x < exp(x))),
        "exp_log": forall([x], implies(x > 0, eq(exp(log(x)), x))),
        "power_successor": forall([a, n], implies(ne(a, 0) | (n >= 0), eq(a ** (n + 1), a * a**n))),
        "power_of_positive": forall([a, x], implies(a > 0, eq(a**x, exp(x * log(a))))),
        "power_of_zero": forall([a, x], implies(eq(a, 0) & (x > 0), eq(a**x, 0))),
        "power_of_negative": forall([a, n], implies(a < 0, eq(a**n, make("ite", even, (-a) ** n, -((-a) ** n))))),
        "sin_add": forall([x, y], eq(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y))),
        "cos_add": forall([x, y], eq(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y))),
        "pythagoras": forall([x], eq(sin(x) ** 2 + cos(x) ** 2, 1)),
        "sin_arc": forall([x], implies((x > 0) & (x < PI), conjunction(sin(x) > 0, x * cos(x) < sin(x), sin(x) < x))),
        "pi": conjunction(eq(cos(PI / 2), 0), PI > Fraction("3.14159265"), PI < Fraction("3.14159266")),
        "tan": forall([x], implies(ne(cos(x), 0), eq(tan(x) * cos(x), sin(x)))),
        "asin": forall([x], implies(size(x) <= 1, eq(sin(asin(x)), x) & (size(asin(x)) <= PI / 2))),
        "atan": forall([x], eq(tan(atan(x)), x) & (size(atan(x)) < PI / 2)),
        "sinh": forall([x], eq(sinh(x), (exp(x) - exp(-x)) / 2)),
        "cosh": forall([x], eq(cosh(x), (exp(x) + exp(-x)) / 2)),
        "tanh": forall([x], eq(tanh(x) * cosh(x), sinh(x))),
        "erf_odd": forall([x], eq(erf(-x), -erf(x))),
        "erf_increasing": forall([x, y], implies(x < y, erf(x) < erf(y))),
        "erf_tail": forall([x], implies(x >= 0, (erf(x) < 1) & (1 - erf(x) <= exp(-(x**2))))),
    }


def axioms() -> dict[str, Term]:
    return _structure_axioms() | _function_axioms()


@rule
def axiom(name: str) -> Term:
    """One of the axioms of analysis."""
    for group in (_function_axioms, _structure_axioms):
        if name in group():
            return group()[name]
    raise Rejected(f"there is no axiom {name!r}")
