import pytest

from claimbook.budget import Budget
from claimbook.verdict.decide import decide
from claimbook.verdict.ledger import Ledger


@pytest.fixture(scope="session")
def verdict_of():
    ledger = Ledger()
    return lambda claim, seconds=10: decide(claim, ledger, Budget(seconds)).result
