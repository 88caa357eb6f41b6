"""One claim for each method, and beside it a near miss that must stay unproved."""

import pytest

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.printing import to_text
from claimbook.prove.goal import Goal
from claimbook.prove.methods.arithmetic import relevant
from claimbook.prove.portfolio import prove
from claimbook.read.parse import read_statement
from claimbook.terms import FALSE, INT, REAL, apply, arrow, make, plain, var


def attempt(claim, given, seconds, integers=()):
    statement = read_statement(claim, [part for part in given.split(";") if part], integers)
    goal, facts = plain(statement.conclusion), [kernel.assume(plain(h)) for h in statement.hypotheses]
    proof = prove(Goal(goal, facts, Budget(seconds)), "analysis")
    assert proof is None or (proof.formula is goal and proof.hypotheses <= {fact.formula for fact in facts})
    return proof


CLAIMS = {
    "intervals": ("x/(1 + exp(-x)) >= -{}", "", "0.2785", "0.2784"),
    "boxes": ("2*(cos(a) - sin(a))**2 <= (cos(a + t) + sin(a + t))**2 + {}", "0.1 < a < 1.4;0 < t < 1.4", "2.05", "1"),
    "zero-inside": ("cosh(x) <= exp(x**2/{})", "", "2", "2.001"),
    "strict": ("tanh(x) < x", "x {} 0", ">", ">="),
    "both-ends": ("{}*x/pi <= sin(x)", "0 <= x <= pi/2", "2", "2.0001"),
    "irrational-zero": ("x**x >= exp(-{}/E)", "x > 0", "1", "0.9999"),
    "removable": ("sin(x)/x < (2 + cos(x))/{}", "0 < x < pi/2", "3", "3.0001"),
    "open-end": ("-p*log(p) - (1 - p)*log(1 - p) >= {}*log(2)*p*(1 - p)", "0 < p < 1", "4", "4.0001"),
    "singular-edge": ("{}*x/(2 + sqrt(1 - x**2)) <= asin(x)", "0 <= x <= 1", "3", "3.0001"),
    "limit": ("1 - erf(x) < {}*exp(-x**2)/(x*sqrt(pi))", "x > 0", "1", "0.999"),
    "joined-logarithms": ("log(x + 1) - log(x) > 2/(2*x + {})", "x > 0", "1", "0.99"),
    "logarithms": ("E < (1 + 1/x)**(x + {})", "x > 0", "1/2", "0.49"),
    "exponentials": ("abs(x) - {}*log(2) <= log(cosh(x))", "", "1", "0.9999"),
    "period": ("sin(cos(x)) + {} < cos(sin(x))", "", "0.1", "0.11"),
    "amplitude": ("sin(x)/x >= -{}", "x != 0", "0.2173", "0.2172"),
    "lipschitz": ("abs(x/(1 + exp(-x)) - y/(1 + exp(-y))) <= {}*abs(x - y)", "", "1.1", "1.09"),
    "anchor": ("{}*(p - q)**2 <= p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))", "0 < p < 1;0 < q < 1", "2", "2.01"),
    "naming": ("exp({}*x*y/(x + y)) < (1 + x/y)**y", "x > 0;y > 0", "1", "1.01"),
    "concavity": ("q*(1 - q)*t*log(t) <= {}*(q*t + 1 - q)**2*t", "0 <= q <= 1;t > 0", "1", "0.01"),
    "hypothesis": ("x >= a*log(x)", "a > 0;x > 0;x >= {}*a*log(a)", "2", "1"),
    "equation": ("exp(a) + exp(b) >= {}", "a + b == 0", "2", "2.0001"),
    "identity": ("atan(x) + atan(1/x) == pi/2", "x {} 0", ">", "!="),
}


@pytest.mark.parametrize("method", CLAIMS)
def test_proves_the_claim_and_not_its_near_miss(method):
    claim, given, right, wrong = CLAIMS[method]
    assert attempt(claim.format(right), given.format(right), 20)
    assert not attempt(claim.format(wrong), given.format(wrong), 0.25)


def test_integers_are_taken_one_at_a_time_where_reals_fail():
    assert attempt("3**n >= 2*n + 1", "n > -1", 20, ["n"])
    assert not attempt("3**n >= 2*n + 1", "n >= 0", 0.25)


def test_the_derivation_shows_the_factored_derivative():
    proof = attempt("log(1 + x) >= 2*x/(2 + x)", "x >= 0", 20)
    lines = [to_text(step.formula) for step in proof.ancestry() if step.rule == "remark"]
    assert any(line.startswith("x**2/") for line in lines), lines


def test_unknown_terms_and_irrelevant_facts():
    entry = apply(var("x", arrow(INT, REAL)), var("i", INT))
    useful = kernel.assume(entry >= 0)
    clutter = [kernel.assume(make("exp", var(f"y{k}")) * var(f"y{k + 1}") > k) for k in range(60)]
    goal = make("log", 1 + entry) >= 2 * entry / (2 + entry)
    assert relevant(goal, [*clutter, useful]) == [useful]
    proof = prove(Goal(goal, [*clutter, useful], Budget(20)), "arithmetic")
    assert proof.formula is goal
    assert proof.hypotheses == {useful.formula}
    assert prove(Goal(goal, clutter, Budget(1)), "arithmetic") is None


def test_contradictory_facts():
    x = var("x")
    facts = [kernel.assume(x > 0), kernel.assume(make("atan", x) < x - x**3 / 3)]
    assert prove(Goal(FALSE, facts, Budget(20)), "arithmetic").formula is FALSE
    assert prove(Goal(FALSE, facts[1:], Budget(0.3)), "arithmetic") is None
