import pytest

from claimbook.prove.facts import applications
from claimbook.prove.functions import facts_of
from claimbook.prove.laws.estimates import estimate_law
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.terms import TRUE, var


@pytest.mark.parametrize(
    "text",
    [
        "exp(2*x + y) == exp(x)**2*exp(y)",
        "4**t == 2**t*2**t",
        "x > 0; y > 0; log(12*x**2/y) == 2*log(2*x) + log(3) - log(y)",
        "x > 0; exp(3*log(x)) == x**3",
        "log(1 + exp(-x)) == log(1 + exp(x)) - x",
        "sin(2*x + pi) == -2*sin(x)*cos(x)",
        "x >= 0; sqrt(8*x**2) == 2*x*sqrt(2)",
        "sqrt(exp(x)) == exp(x/2)",
        "x >= 0; x**(1/2) == (x**(1/6))**3",
    ],
)
def test_both_sides_expand_to_the_same_term(text, read):
    goal, facts = read(text)
    assert rewriter(Setting(facts), fully=True).applied(goal).formula.args == (goal, TRUE)


def test_a_step_outside_its_domain_is_left_out(read):
    goal, facts = read("x*y > 0; log(x*y) <= 0")
    (logarithm,) = applications(rewriter(Setting(facts), fully=True).applied(goal).formula.args[1])
    assert logarithm.free == goal.free


@pytest.mark.parametrize("op", ["exp", "log", "sin", "cos", "atan"])
def test_each_estimate_follows_from_the_axioms(op):
    laws = [estimate_law(estimate)(var("z")) for estimate in facts_of(op).estimates]
    assert laws
    assert not any(law.hypotheses for law in laws)
