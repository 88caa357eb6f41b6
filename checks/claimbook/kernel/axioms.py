"""The axioms of analysis. Each is closed over its variables in the order listed, and guarded by its domain.

Those about one function are in its row of `functions`.
"""

from fractions import Fraction
from functools import cache

from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.kernel.functions import FUNCTIONS, cos, exp, log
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
    a, x, n = var("a"), var("x"), var("n", INT)
    even = eq(n, 2 * make("floor", n / 2))
    own = {name: formula for function in FUNCTIONS.values() for name, formula in function.axioms().items()}
    return own | {
        "power_successor": forall([a, n], implies(ne(a, 0) | (n >= 0), eq(a ** (n + 1), a * a**n))),
        "power_of_positive": forall([a, x], implies(a > 0, eq(a**x, exp(x * log(a))))),
        "power_of_zero": forall([a, x], implies(eq(a, 0) & (x > 0), eq(a**x, 0))),
        "power_of_negative": forall([a, n], implies(a < 0, eq(a**n, make("ite", even, (-a) ** n, -((-a) ** n))))),
        "pi": conjunction(eq(cos(PI / 2), 0), PI > Fraction("3.14159265"), PI < Fraction("3.14159266")),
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
