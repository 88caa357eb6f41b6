"""The points that a reader is shown."""

from fractions import Fraction

import pytest

from claimbook.budget import Budget
from claimbook.read.parse import read_statement
from claimbook.terms import REAL, Statement, Variable, apply, arrow, eq, exists, forall, lam, make, ne, var
from claimbook.verdict.decide import decide_statement
from claimbook.verdict.ledger import Ledger

SIMPLEX = ["all(p[i] >= 0 for i in range(n))", "sum(p) == 1"]
x, t, s = var("x"), var("t"), var("s")


def result_of(statement):
    return decide_statement(statement, Ledger(), Budget(10)).result


def is_varied(entries):
    numbers = [Fraction(entry) for entry in entries]
    return 0 not in numbers and len(set(numbers)) > 1


@pytest.mark.parametrize(
    ("claim", "given"), [("sum(p) > 0", []), ("p[0] < 0.9", SIMPLEX), ("p[0] != p[n - 1] + 1", [])]
)
def test_a_witness_has_several_entries_that_differ_and_are_not_zero(claim, given):
    witness = result_of(read_statement(claim, given, vectors={"p": "n"})).witness.values
    assert witness["n"] == "2"
    assert is_varied(witness["p"])


def test_so_has_the_instance_of_a_proved_claim():
    rows = ["all(sum(A[i, j] for j in range(m)) == 1 for i in range(n))"]
    result = result_of(read_statement("A[0, 0]**2 >= 0", rows, vectors={"A": "n,m"}))
    assert result.verdict == "proved"
    assert (result.example.values["n"], result.example.values["m"]) == ("2", "2")
    assert all(sum(map(Fraction, row)) == 1 and is_varied(row) for row in result.example.values["A"])


@pytest.mark.parametrize(
    ("claim", "vectors", "witness"),
    [
        ("exp(x) > 1 + x", {}, {"x": "0"}),
        ("sum(v[i]**2 for i in range(n)) > 0", {"v": "n"}, {"n": "2", "v": ["0", "0"]}),
        ("n*(v[0]**2 + 1) > v[0]**2 + 1", {"v": "n"}, {"n": "1", "v": ["1"]}),
    ],
)
def test_a_flaw_stays_only_where_the_claim_needs_it(claim, vectors, witness):
    assert result_of(read_statement(claim, vectors=vectors)).witness.values == witness


def test_a_map_in_a_witness_is_not_constant():
    f = var("f", arrow(REAL, REAL))
    statement = Statement((Variable(f), Variable(x)), (eq(apply(f, 1), apply(f, -1)),), apply(f, x) < 0)
    parameter, body = result_of(statement).witness.values["f"].removeprefix("lambda ").split(": ")
    assert parameter in body


@pytest.mark.parametrize(("claim", "verdict"), [("A[0, 0]**2 >= 0", "proved"), ("A[5, 100] <= A[0, 0]", "refuted")])
def test_a_large_array_is_a_formula_for_its_entries(claim, verdict):
    result = result_of(read_statement(claim, vectors={"A": "300,200"}))
    assert result.verdict == verdict
    assert (result.witness or result.example).values["A"].startswith("lambda")


@pytest.mark.parametrize(
    ("conclusion", "verdict"),
    [
        (eq(lam(t, t), lam(t, x * t)), "refuted"),
        (eq(lam(t, make("exp", t)), lam(t, make("cosh", t))), "refuted"),
        (ne(lam(t, t + t), lam(t, x * t)), "refuted"),
        (~exists([t], make("sin", t) > x), "refuted"),
        (eq(lam(t, t + t), lam(t, 2 * t)), "proved"),
    ],
)
def test_maps_and_quantifiers_are_settled_at_a_sample(conclusion, verdict):
    assert result_of(Statement((Variable(x),), (), conclusion)).verdict == verdict


def test_a_witness_whose_hypothesis_needs_a_real_proof():
    below_exp = forall([s], 1 + x * s <= make("exp", s))
    assert result_of(Statement((Variable(x),), (below_exp,), x < 1)).witness.values == {"x": "1"}
