"""Each axiom, evaluated by mpmath. The evaluator shares no code with the kernel."""

import operator
from itertools import product
from math import prod

import mpmath
import pytest
from mpmath import mpf

from claimbook.kernel import Rejected, axiom
from claimbook.kernel.axioms import axioms
from claimbook.terms import BOOL, INT, REAL, ZERO, arrow, substitute, transform

REALS = ["-4", "-3.1415", "-1.5708", "-1", "-0.3", "0", "0.001", "0.5", "1", "1.5707", "2", "3.1415", "3.1416", "7"]
UNARY = ["exp", "log", "sin", "cos", "tan", "asin", "atan", "sinh", "cosh", "tanh", "erf", "floor"]
FUNCTIONS = {name: getattr(mpmath, name) for name in UNARY} | {
    "add": lambda *terms: sum(terms),
    "mul": lambda *terms: prod(terms),
    "sub": operator.sub,
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": operator.pow,
    "abs": abs,
    "pi": lambda: +mpmath.pi,
    "apply": lambda function, argument: function(argument),
}
COMPARISONS = {name: getattr(operator, name) for name in ("le", "lt", "ge", "gt", "eq", "ne")}


def slope(function, x):
    return mpmath.diff(function, x)


DEFINITIONS = {"derivative": slope, "has_derivative": lambda f, x, d: abs(slope(f, x) - d) < 1e-20}


def samples(sort):
    """Quantifiers range over these. They are closed under the witnesses that the axioms ask for."""
    if sort is arrow(INT, BOOL):
        return [lambda n: n >= 0, lambda n: n != 2, lambda n: n % 2 == 0, lambda n: n < -1]
    if sort is arrow(REAL, BOOL):
        return [lambda x: x <= 1, lambda x: x > 9, lambda x: abs(x) <= 0.5]
    if sort is arrow(REAL, REAL):
        return [lambda x: 2 * x, lambda x: mpf(2), lambda x: x**2]
    return [mpf(value) for value in (range(-4, 6) if sort is INT else REALS)]


def value(term, bound=()):
    op, args = term.op, term.args
    parts = (value(arg, bound) for arg in args)
    if op == "num":
        return mpf(term.data.numerator) / term.data.denominator
    if op == "bound":
        return bound[term.data]
    if op == "lambda":
        return lambda x: value(args[0], (x, *bound))
    if op == "forall":
        return all(map(next(parts), samples(args[0].sort.argument)))
    if op == "exists":
        points = samples(REAL)
        return any(map(next(parts), [*points, *((a + b) / 2 for a, b in product(points, points))]))
    if op in ("and", "or"):
        return all(parts) if op == "and" else any(parts)
    if op == "implies":
        return not next(parts) or next(parts)
    if op == "ite":
        return value(args[1 if next(parts) else 2], bound)
    if op in COMPARISONS:
        gap = next(parts) - next(parts)
        assert mpmath.im(gap) == 0, "a function was used outside its domain"
        return COMPARISONS[op](0 if abs(gap) < 1e-40 else gap, 0)
    return (DEFINITIONS[term.data.name] if op == "call" else FUNCTIONS[op])(*parts)


@pytest.fixture(autouse=True)
def precision():
    with mpmath.workdps(60):
        yield


@pytest.mark.parametrize("name", axioms())
def test_the_axiom_holds_at_every_sample(name):
    assert value(axiom(name).formula)


@pytest.mark.parametrize("name", ["exp_tangent", "sin_arc", "erf_increasing", "erf_tail", "power_of_zero"])
def test_the_samples_expose_a_dropped_guard(name):
    unguarded = transform(axioms()[name], lambda term: term.args[1] if term.op == "implies" else term)
    try:
        assert not value(unguarded)
    except ZeroDivisionError:
        assert name == "power_of_zero"


def test_the_samples_expose_a_wrong_constant():
    assert not value(substitute(axioms()["exp_positive"], {ZERO: ZERO + 1}))


def test_an_unknown_name_is_rejected():
    with pytest.raises(Rejected):
        axiom("everything")
