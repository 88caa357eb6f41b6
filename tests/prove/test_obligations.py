import pytest

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.prove.goal import Library
from claimbook.prove.obligations import prove_obligations
from claimbook.read.parse import read_statement
from claimbook.terms import plain


def outcome(entry):
    goal = plain(read_statement(f"sum({entry} for i in range(n)) >= 0", vectors={"x": "n", "y": "n"}).conclusion)
    return goal, prove_obligations(goal, Budget(0.5), Library())


@pytest.mark.parametrize("entry", ["x[i]**2", "(x[i] - 3*y[i])**2", "sum(x[j]*y[i] for j in range(n))**2", "i**2"])
def test_a_sum_of_squares_needs_no_facts(entry):
    goal, theorem = outcome(entry)
    assert isinstance(theorem, Theorem)
    assert theorem.formula is goal
    assert not theorem.hypotheses


@pytest.mark.parametrize("entry", ["x[i]**3", "-x[i]**2"])
def test_other_sums_are_left_unproved(entry):
    goal, stuck = outcome(entry)
    assert stuck is goal
