from claimbook.theory.heine_borel import heine_borel_line
from claimbook.verdict.ledger import Ledger


def test_heine_borel_on_the_line_needs_no_citation():
    assert Ledger().settle(heine_borel_line, heine_borel_line.formula).assumes == ()
