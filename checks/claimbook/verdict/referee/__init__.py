"""What a referee asks next: are the hypotheses needed, is the bound tight, and what does it look like."""

from typing import TYPE_CHECKING

from claimbook.budget import Budget
from claimbook.results import Result
from claimbook.reviews import Review

if TYPE_CHECKING:
    from claimbook.authoring import Claim
    from claimbook.verdict.ledger import Ledger


def review(claim: "Claim", result: Result, ledger: "Ledger", budget: Budget) -> Review:
    from claimbook.verdict.referee.reviewing import reviewed  # a run that finds every review cached loads no solver

    return reviewed(claim, result, ledger, budget)
