import pytest

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.read.parse import read_statement
from claimbook.terms import plain


@pytest.fixture
def read():
    """`read("x > 0; claim")` gives the goal and the facts. The variables m and n are integers."""

    def goal_and_facts(text):
        *given, claim = (part.strip() for part in text.split(";"))
        names = {variable.name for variable in read_statement(claim, given).variables}
        statement = read_statement(claim, given, sorted(names & {"m", "n"}))
        return plain(statement.conclusion), [kernel.assume(plain(h)) for h in statement.hypotheses]

    return goal_and_facts


@pytest.fixture
def proves(read):
    def attempt(text, seconds=20):
        goal, facts = read(text)
        proof = prove(Goal(goal, facts, Budget(seconds)), "algebra")
        if proof:
            assert proof.formula is goal
            assert proof.hypotheses <= {fact.formula for fact in facts}
        return proof is not None

    return attempt
