"""One problem for each method, and for each a false neighbour that the method must not reach."""

import json
from pathlib import Path

import pytest

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.numeric.sampling.instances import instances
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.read.parse import read_statement
from claimbook.terms import plain

PROBLEMS = {
    problem["id"]: problem
    for path in (Path(__file__).parents[1] / "bench" / "problems").glob("*vectors*.jsonl")
    for problem in map(json.loads, path.read_text(encoding="utf-8").splitlines())
}

# The problem, a phrase from the reasons in its proof, and an edit that makes it false.
CASES = [
    ("cauchy-schwarz", "Cauchy-Schwarz", ("<= ", "<= 0.99*")),
    ("samuelson", "Cauchy-Schwarz", ("(n - 1)", "(n - 1.01)")),
    ("gibbs", "at each index", (">= 0", "> 0")),
    ("jensen-exp", "at each index", ("<=", "<")),
    ("chebyshev-sum", "each pair", (">=", ">")),
    ("softmax-shift", "", ("x[m] + c", "x[m]")),
    ("max-nonexpansive", "", ("<=", "<")),
    ("pigeonhole", "", (">=", ">")),
    ("telescope", "", ("- x[0]", "")),
    ("adagrad-sum", "by induction", ("2*sqrt", "1.99*sqrt")),
    ("fibonacci-growth", "by induction", ("2**n", "1.6**n")),
    ("ogd-regret", "stronger claim", ("(2*eta)", "(3*eta)")),
    ("weighted-geometric", "closed form", ("r/(1", "0.999*r/(1")),
    ("weighted-am-gm", "at each index", ("<=", "<")),
    ("zero-sum-l1", "at each index", ("/2", "/2.01")),
    ("markov-kernel-contracts", "at each index", ("<=", "<")),
]


def formula_of(name, old="", new=""):
    problem = PROBLEMS[name]
    assert old in problem["claim"]
    claim = problem["claim"].replace(old, new, 1)
    return read_statement(claim, problem["given"], problem["integers"], problem["vectors"]).formula


@pytest.mark.parametrize(("name", "reason"), [case[:2] for case in CASES])
def test_proves(name, reason):
    theorem = prove(Goal(formula_of(name), [], Budget(20)), "sums")
    assert theorem.formula is formula_of(name)
    assert not theorem.hypotheses
    assert reason in " ".join(step.arguments[1] for step in theorem.ancestry() if step.rule == "remark")


@pytest.mark.parametrize(("name", "edit"), [(name, edit) for name, _, edit in CASES])
def test_leaves_a_false_neighbour_unproved(name, edit):
    assert prove(Goal(formula_of(name, *edit), [], Budget(0.4)), "sums") is None


def test_a_proof_from_facts_rests_on_those_alone():
    statement = read_statement(
        "max(x[i] for i in range(n)) >= 1/n", ["sum(x[i] for i in range(n)) == 1"], [], {"x": "n"}
    )
    facts = [kernel.assume(plain(hypothesis)) for hypothesis in statement.hypotheses]
    theorem = prove(Goal(plain(statement.conclusion), facts, Budget(20)), "sums")
    assert theorem.hypotheses <= {fact.formula for fact in facts}


def test_samples_meet_the_hypotheses_and_reach_their_bounds():
    problem = PROBLEMS["mixture-below-max"]
    statement = read_statement("min(p[i] for i in range(n)) > 0", problem["given"], [], {"p": "n"})
    hypotheses = [*map(plain, statement.hypotheses)]
    samples = instances(hypotheses)
    assert all(map(samples.confirm, hypotheses))
    assert not samples.confirm(plain(statement.conclusion))


def test_gives_up_on_contradictory_hypotheses():
    given = ["all(x[i] < 0 for i in range(n))", "sum(x[i] for i in range(n)) == 1"]
    assert prove(Goal(read_statement("x[0] > 5", given, [], {"x": "n"}).formula, [], Budget(20)), "sums") is None
