import subprocess
import sys

import pytest

from claimbook import refute
from claimbook.budget import Budget
from claimbook.printing import to_text
from claimbook.prove.methods.closed import prove_closed
from claimbook.read.parse import read_statement
from claimbook.refute import gradient
from claimbook.refute.discrete import structures
from claimbook.refute.hunt import Found, Hunt
from claimbook.refute.targets import targets
from claimbook.terms import BOOL, INT, REAL, Statement, Variable, apply, arrow, exists, forall, implies, lam, make, var
from claimbook.verdict.judge import required

SIMPLEX = ["all(p[i] > 0 for i in range(n))", "sum(p) == 1"]


def by_kernel(statement, aim="counterexample"):
    def confirm(values):
        point = tuple(values[variable.term] for variable in statement.variables)
        return prove_closed(required(statement, aim, point), Budget(5)) is not None

    return confirm


def found(statement, aim="counterexample", confirm=None):
    values = refute.Searcher(statement, aim, confirm or by_kernel(statement, aim)).advance(Budget(60))
    return values and {variable.data: to_text(value) for variable, value in values.items()}


@pytest.mark.parametrize(
    ("claim", "given", "witness"),
    [
        ("log(x) < x - 1", ["x > 0"], {"x": "1"}),
        ("-x - x**2 <= log(1 - x)", ["0 <= x <= 0.684"], {"x": "0.684"}),
        ("sin(x) > 2*x/pi", ["0 < x <= pi/2"], {"x": "pi/2"}),
        ("exp(x) - 3*x > 3 - 3*log(3)", [], {"x": "log(3)"}),
        ("exp(-10**40*(3*x - 7)**2) < 1/2", [], {"x": "7/3"}),
        ("log(log(x)) <= 7", ["x >= 3"], {"x": "10**500"}),
        ("a*b*c < 1/27", ["a > 0", "b > 0", "c > 0", "a + b + c == 1"], dict.fromkeys("abc", "1/3")),
    ],
)
def test_the_witness_is_exact_and_simple(claim, given, witness):
    assert found(read_statement(claim, given)) == witness


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("(2**t - 3*t)*t/4**t <= 0.083333", []),
        ("abs(x/(1 + exp(-x)) - y/(1 + exp(-y))) <= 1.0998*abs(x - y)", []),
        ("a**3 + b**3 + c**3 <= 0.408", ["a + b + c == 0", "a**2 + b**2 + c**2 == 1"]),
        ("x*y <= 0.47", ["x**2 + y**2 <= 1", "(x - 1.2)**2 + (y - 1.5999)**2 <= 1"]),
        ("-p*log(p) - (1 - p)*log(1 - p) <= 100*p*(1 - p)", ["0 < p < 1"]),
    ],
)
def test_near_misses(claim, given):
    assert found(read_statement(claim, given))


def test_a_huge_exponent_is_not_a_whole_number():
    assert found(read_statement("2**-t >= 1", ["t >= 10**20"]))["t"].endswith("+ 0.5")


def test_the_smallest_failing_size_is_found():
    assert found(read_statement("sum(1/sqrt(i + 1) for i in range(n)) <= 1.9*sqrt(n)", ["n > 0"], "n")) == {"n": "204"}


def test_a_scalar_that_must_shrink_as_the_size_grows():
    gibbs = read_statement("sum(sin((2*i + 1)*t)/(2*i + 1) for i in range(n)) <= 0.9 + 1/n", ["n >= 1", "t > 0"], "n")
    assert refute.Searcher(gibbs, "counterexample", by_kernel(gibbs)).advance(Budget(60), 2) is not None


def test_a_large_witness_lies_exactly_on_the_simplex():
    entropy = read_statement("-sum(p[i]*log(p[i]) for i in range(n)) <= 4", SIMPLEX, vectors={"p": "n"})
    assert found(entropy)["n"] == "55"


def test_a_pole_far_from_the_origin():
    assert found(read_statement("tan(x)**2 >= 0", ["100 < x < 103"]), "undefined") == {"x": "65*pi/2"}


def test_an_example_may_be_irrational():
    assert found(read_statement("x > 1", ["x**2 == 2", "x > 0"]), "example") == {"x": "sqrt(2)"}


def test_an_example_for_more_hypotheses_than_chance_meets():
    given = [f"floor(x{k}**3) == {(8, -1, 0)[k % 3]}" for k in range(15)]
    searcher = refute.Searcher(statement := read_statement("x0 > 0", given), "example", by_kernel(statement, "example"))
    assert searcher.advance(Budget(60), 2) is not None


def test_matrices():
    commute = "sum(A[0, k]*B[k, 0] for k in range(n)) == sum(B[0, k]*A[k, 0] for k in range(n))"
    assert found(read_statement(commute, vectors={"A": "n,n", "B": "n,n"}))["n"] == "2"


def test_maps():
    f, x = var("f", arrow(REAL, REAL)), var("x")
    idempotent = Statement((Variable(f), Variable(x)), (), make("eq", apply(f, apply(f, x)), apply(f, x)))
    assert found(idempotent)["f"].startswith("lambda")


def test_an_example_is_proposed_where_a_hypothesis_cannot_be_computed():
    x, y, z = map(var, "xyz")
    statement = Statement((Variable(x),), (x > 2, forall([y], exists([z], z > x * y))), x > 0)
    assert found(statement, "example", lambda _: True) == {"x": "3"}
    searcher = refute.Searcher(statement, "counterexample", lambda _: True)
    assert searcher.advance(Budget(60)) is None
    assert "quantifiers" in searcher.searched[0]


def test_nothing_is_returned_that_was_not_confirmed():
    assert refute.Searcher(read_statement("x > 0"), "counterexample", lambda _: False).advance(Budget(60), 1) is None


@pytest.mark.parametrize("claim", ["sin(x)**2 + cos(x)**2 == 1", "tanh(x) < 1", "sqrt(x**2 + 1) - x > 0"])
def test_rounding_noise_is_not_offered_as_a_witness(claim):
    offered = []
    refute.Searcher(read_statement(claim), "counterexample", offered.append).advance(Budget(60), 1)
    assert offered == []


def test_a_search_repeats_and_says_what_it_tried():
    searchers = [refute.Searcher(read_statement("x**2 + 2 > 0"), "counterexample", bool) for _ in range(2)]
    assert [searcher.advance(Budget(60), 2) for searcher in searchers] == [None, None]
    assert searchers[0].searched == searchers[1].searched
    assert searchers[0].searched[-1] == "The smallest slack seen was 2."


def hunt_for(statement):
    [target] = targets(statement, "counterexample")
    hunt = Hunt(statement.variables, target, by_kernel(statement))
    hunt.allow(10**7, Budget(60))
    return hunt


def test_slsqp_finds_a_shape_that_no_pattern_has():
    claim = "sum(p[i]*sin(i) for i in range(n)) - sum(p[i]*log(p[i]) for i in range(n)) <= 3.22"
    hunt = hunt_for(read_statement(claim, SIMPLEX, vectors={"p": "n"}))
    hunt.sample([20, [0.05] * 20])
    with pytest.raises(Found):
        gradient.optimise(hunt)


def test_hypothesis_shrinks_a_relation_that_is_not_symmetric():
    n, i, j, edge = var("n", INT), var("i", INT), var("j", INT), var("edge", arrow(INT, arrow(INT, BOOL)))
    symmetric = make("all", 0, n, lam(i, make("all", 0, n, lam(j, implies(apply(edge, i, j), apply(edge, j, i))))))
    with pytest.raises(Found) as caught:
        structures(hunt_for(Statement((Variable(n), Variable(edge, (n, n))), (), symmetric)))
    assert to_text(caught.value.values[n]) == "2"


def test_the_first_tiers_load_no_heavy_library():
    script = """
import sys
from claimbook import budget, refute
from claimbook.read.parse import read_statement
refute.Searcher(read_statement("exp(x) >= 1 + x"), "counterexample", bool).advance(budget.Budget(60), 3)
print(sorted({"numpy", "scipy", "sympy", "hypothesis"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
