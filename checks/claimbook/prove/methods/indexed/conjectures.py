"""Facts that are stated first and proved only if a proof turns out to need them."""

from collections.abc import Callable
from dataclasses import dataclass

from claimbook.kernel import Theorem
from claimbook.terms import Term

# What a conjecture costs, beside 1 for a known fact.
SIGN_COST, BASIC_COST, SUMMED_COST, TERMWISE_COST = 1.2, 1.5, 2.5, 3.0


@dataclass(frozen=True, eq=False)
class Conjecture:
    formula: Term
    derive: Callable[[], Theorem | None]  # may also raise `Rejected`
    cost: float = 1.0  # a guess at the effort of proving it, and of using it
    reason: str = ""  # shown to the reader beside the formula
    routine: bool = False  # a hypothesis or a sign, worth passing on wherever its unknowns occur

    @property
    def method(self) -> tuple[str, float]:
        """What tells apart two conjectures of one formula, of which one may fail, or rest on the other."""
        return self.reason, self.cost

    @classmethod
    def known(cls, theorem: Theorem) -> "Conjecture":
        return cls(theorem.formula, lambda: theorem, routine=True)
