import pytest

from claimbook import Claim
from claimbook.theory import binomials, entropy, inequalities, sums
from claimbook.verdict.ledger import Ledger

LEMMAS = [
    value
    for module in (sums, inequalities, entropy, binomials)
    for value in vars(module).values()
    if isinstance(value, Claim) and value.place.file == module.__file__
]
LEDGER = Ledger()


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.id)
def test_lemma_is_proved_with_no_assumption(lemma):
    assert LEDGER.settle(lemma, lemma.formula).assumes == ()
