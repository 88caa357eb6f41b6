import pytest

from claimbook.budget import Budget
from claimbook.prove.derived import follows
from claimbook.prove.facts import facts_about
from claimbook.read.parse import read_statement


def settled(goal, facts):
    about = facts_about([goal, *(fact.formula for fact in facts)])
    assert not any(fact.hypotheses for fact in about)
    return follows(goal, [*facts, *about], Budget(5)) is not None


@pytest.mark.parametrize(
    "text",
    [
        "x < y; exp(x) < exp(y)",
        "exp(x) == exp(y); x == y",
        "exp(x - y)*exp(y) == exp(x)",
        "x > 0; y > 0; log(x/y) == log(x) - log(y)",
        "x > 0; log(1/x) == -log(x)",
        "log(E) == 1",
        "a > 0; a < 1; m < n; a**n < a**m",
        "n >= 0; a**(n + 2) == a*a*a**n",
        "n >= 0; (a*b)**n == a**n*b**n",
        "a != 0; a**(m + n) == a**m*a**n",
        "a != 0; a**(-m)*a**m == 1",
        "abs(a) <= 1; n >= 0; a**n <= 1",
        "x >= 0; (x**(1/3))**3 == x",
        "x != 0; x**-2*x**2 == 1",
        "sin(pi/6) + cos(-7*pi/3) + tan(5*pi/4) == 2",
        "sin(x + 2*pi*n) == sin(x)",
        "cos(pi/2 - x) == sin(x)",
        "atan(1) + asin(-1/2) + asin(1) == 7*pi/12",
        "x > 0; atan(x) + atan(1/x) == pi/2",
        "atan(1/2) + atan(1/3) == pi/4",
        "abs(tanh(x)) + abs(erf(x)) < 2",
        "cosh(x)**2 - sinh(x)**2 == 1",
    ],
)
def test_the_facts_settle_a_routine_step(text, read):
    assert settled(*read(text))


@pytest.mark.parametrize(
    "text", ["exp(log(x)) == x", "x*y > 0; log(x*y) == log(x) + log(y)", "asin(sin(x)) == x", "a**(m + n) == a**m*a**n"]
)
def test_the_facts_respect_domains(text, read):
    assert not settled(*read(text))


def test_a_polynomial_needs_no_facts():
    assert facts_about([read_statement("sqrt(x**2 + 1)/y > abs(x)").conclusion]) == []
