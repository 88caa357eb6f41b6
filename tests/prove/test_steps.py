import pytest

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.prove.derived import introduce
from claimbook.prove.folds import fold_lemmas
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.read.parse import read_statement
from claimbook.terms import INT, REAL, apply, arrow, eq, exists, forall, lam, make, num, var


def closes(claim, *given):
    statement = read_statement(claim, given, ["n", "k"], {"p": "n", "x": "n", "y": "n", "A": "n,n"})
    goal, facts, finish = introduce(statement.formula, [])
    theorem = prove(Goal(goal, facts, Budget(5), thorough=False))
    return theorem is not None and finish(theorem).formula is statement.formula and not finish(theorem).hypotheses


def each(body):
    return f"all({body} for i in range(n))"


def total(body, index="i"):
    return f"sum({body} for {index} in range(n))"


@pytest.mark.parametrize("name", fold_lemmas())
def test_each_fold_lemma_follows_from_those_before_it(name):
    lemma, names = fold_lemmas()[name], list(fold_lemmas())
    theorem = lemma.derive(None, Budget(20))
    assert theorem.formula is lemma.formula
    assert not theorem.hypotheses
    assert {lender.id for lender, _ in theorem.borrowed} <= set(names[: names.index(name)])


@pytest.mark.parametrize(
    ("claim", "given", "needed"),
    [
        (f"{total('x[i]')} <= {total('y[i]')}", [], each("x[i] <= y[i]")),
        (f"{total('p[i]*x[i]')} <= 1", [each("p[i] >= 0"), each("x[i] <= 1")], f"{total('p[i]')} == 1"),
        (f"{total('x[i]**2')} == 4*{total('y[i]**2')}", [], each("x[i] == 2*y[i]")),
        (f"x[k] <= {total('x[i]')}", ["0 <= k < n"], each("x[i] >= 0")),
        ("max(x[i] for i in range(n)) <= 3", [], each("x[i] <= 3")),
        ("prod(x[i] for i in range(n)) > 0", [], each("x[i] > 0")),
        (f"{total(total('A[i][j]'), 'j')} == n", [], each(f"{total('A[i][j]', 'j')} == 1")),
    ],
)
def test_a_step_on_sums_closes_only_with_the_fact_that_it_needs(claim, given, needed):
    assert closes(claim, *given, needed)
    assert not closes(claim, *given)


def test_a_hinted_value_is_the_witness():
    x = var("x")
    goal = exists([x], eq(x**3 + x, 130))
    assert prove(Goal(goal, [], Budget(5), hinted=[num(5)], thorough=False)).formula is goal
    assert prove(Goal(goal, [], Budget(5), hinted=[num(3)], thorough=False)) is None


def test_a_named_witness_leaves_no_hypothesis_behind():
    i, f = var("i", INT), var("f", arrow(INT, REAL))
    fact = kernel.assume(make("any", 0, var("n", INT), lam(i, apply(f, i) > 1)))
    theorem = prove(Goal(~forall([i], apply(f, i) <= 0), [fact], Budget(5)))
    assert theorem.hypotheses == {fact.formula}
