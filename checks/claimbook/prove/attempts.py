"""Trying one way to a proof after another."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.terms import SortError

Option = TypeVar("Option")


def first_proof(
    options: Iterable[Option], attempt: Callable[[Option], Theorem | None], budget: Budget
) -> Theorem | None:
    """An attempt may give up by raising: a step was not proved, or a polynomial is too large to expand."""
    for option in options:
        if budget.spent:
            break
        with suppress(Rejected, SortError):
            if proof := attempt(option):
                return proof
    return None


def needed(proof: Theorem | None) -> Theorem:
    """Give up the attempt unless this part of it was proved."""
    if proof is None:
        raise Rejected("a step is undecided")
    return proof
