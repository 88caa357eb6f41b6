from fractions import Fraction

import pytest
import sympy

from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose
from claimbook.read.parse import read_statement
from claimbook.symbolic.quotients import quotient, reduced
from claimbook.symbolic.solving import only_zero, principal_root, roots
from claimbook.symbolic.sympy_bridge import to_sympy
from claimbook.terms import ANALYTIC, ZERO, make, num, plain, substitute, var

x, y = var("x"), var("y")


def sides(equation):
    return plain(read_statement(equation, []).conclusion).args


@pytest.mark.parametrize(
    "identity",
    [
        "(x**2 - 1)/(x - 1) == x + 1",
        "1/(1 + 1/x) == x/(x + 1)",
        "1/x - 1/y == (y - x)/(x*y)",
        "abs(x)*abs(x)/x == x",
        "exp(x + y)/exp(y + x) == 1",
        "x/(1/x - 1/x) == 0",
    ],
)
def test_equal_rational_functions_have_one_form(identity):
    left, right = sides(identity)
    assert reduced(left) is reduced(right)


def test_a_quotient_is_factored():
    assert quotient((2 * x**2 + 4 * x + 2) / (3 * y)) == (Fraction(2, 3), {normal(x + 1): 2, y: -1})


@pytest.mark.parametrize(
    ("equation", "count"),
    [
        ("x**2 + x == 1", 2),
        ("x + 1/x == pi", 2),
        ("x**3 + x == 1", 1),
        ("x**3 - 2*x**2 + 1 == 0", 3),
        ("x**4 - 5*x**2 + 5 == 0", 4),
        ("tanh(2*x + 1) == 1/2", 1),
        ("cos(x) == 1/3", 4),
        ("sin(x) == 1/3", 4),
        ("x*exp(x) == 1", 0),
    ],
)
def test_each_root_meets_its_equation(equation, count):
    left, right = sides(equation)
    found = set(roots(left, right, x))
    assert len(found) == count
    assert all(enclose(substitute(left - right, {x: root})).contains(0) for root in found)


def test_a_principal_root_is_given_only_where_there_is_no_choice():
    assert normal(principal_root(*sides("log(x**2) == y"), x)) is make("sqrt", make("exp", y))
    assert reduced(principal_root(*sides("x*y == x + 1"), x)) is reduced(1 / (y - 1))
    assert principal_root(*sides("abs(x) == y"), x) is None
    assert principal_root(*sides("x**2 + x == y"), x) is None


def test_the_only_zero_ignores_the_denominator():
    assert only_zero((x - 2 * y) / (x + 1), x) is normal(2 * y)
    assert only_zero(x * (x - 1), x) is None
    assert only_zero(x + make("exp", x), x) is None


@pytest.mark.parametrize("op", ANALYTIC)
def test_sympy_is_given_the_same_function(op):
    term = 1 - make(op, num(Fraction(1, 3))) / 2
    assert float(to_sympy(term, {})) == pytest.approx(float(enclose(term)))


def test_sympy_is_not_given_what_it_would_misread():
    with pytest.raises(NotImplementedError):
        to_sympy(make("ite", x > 0, x, ZERO), {x: sympy.Symbol("x")})
