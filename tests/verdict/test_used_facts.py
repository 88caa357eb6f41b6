import pytest

from claimbook.budget import Budget
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.laws.law import NAMES
from claimbook.prove.portfolio import demand
from claimbook.read.parse import read_statement
from claimbook.terms import ANALYTIC, PI, make, plain, var
from claimbook.verdict.explaining import outline
from claimbook.verdict.used_facts import _facts_in, used_facts


def proved(claim, *given):
    statement = read_statement(claim, list(given))
    return statement, demand(Goal(plain(statement.formula), (), Budget(5)))


@pytest.mark.parametrize(
    ("claim", "given", "names"),
    [
        ("log(x) <= x - 1", ["x > 0"], {"log lies below its tangent at 1"}),
        ("exp(x) <= exp(y)", ["x <= y"], {"exp is increasing"}),
        ("x**2*exp(x) >= 0", [], {"exp is positive"}),
        ("sin(x) - cos(y) <= 2", [], {"sin is at most 1", "cos is at least -1"}),
        ("sin(x) + x**2 >= sin(x)", [], set()),
    ],
)
def test_only_the_facts_that_were_needed_are_named(claim, given, names):
    assert {fact.name for fact in used_facts(proved(claim, *given)[1])} == names


def test_a_fact_is_stated_without_its_evident_guards():
    steps = outline(*proved("log(x*y) <= x + y - 2", "x > 0", "y > 0"))
    (product,) = (step.formula.text for step in steps if step.note == "log of a product")
    assert product.count("==") == 1


def test_every_part_of_every_fact_given_to_the_solver_has_a_name():
    x, y = var("x"), var("y")
    terms = [make(op, u) for op in ANALYTIC for u in (x, y, -x, x + y, x * y, 1 / x, PI / 3)]
    laws = [law for law in facts_about([*terms, x**y, x ** (y + 1), y**y]) if law in NAMES]
    assert len(laws) > len(terms)
    assert all(map(_facts_in, laws))
