"""The schedule of searches and automatic proofs for one statement."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from claimbook import refute
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import well_defined
from claimbook.prove.automatic import prove_automatically
from claimbook.prove.obligations import prove_obligations
from claimbook.terms import Statement, Term
from claimbook.verdict.judge import Aim, Evidence, impossible
from claimbook.verdict.points import PointSearch


@dataclass
class Gathering:
    """Completes the evidence that an author's scripts began."""

    statement: Statement
    budget: Budget
    evidence: Evidence = field(default_factory=Evidence)
    laws: Callable[[Term], Sequence[Theorem]] = lambda _: ()
    facts: Sequence[Theorem] = ()  # from a written proof; they may help with definedness
    stuck: Term | None = None  # a condition for definedness that was not proved
    _searches: dict[Aim, PointSearch] = field(default_factory=dict)

    @property
    def searched(self) -> list[str]:
        return self._searches["counterexample"].searched if "counterexample" in self._searches else []

    def look(self, aim: Aim, up_to: int, share: float = 0.5) -> bool:
        if getattr(self.evidence, aim) is None:
            if aim not in self._searches:
                self._searches[aim] = PointSearch(self.statement, aim, self.budget, self.laws)
            setattr(self.evidence, aim, self._searches[aim].advance(self.budget.part(share), up_to))
        return getattr(self.evidence, aim) is not None

    def show_defined(self, budget: Budget) -> bool:
        if self.evidence.definedness is None:
            outcome = prove_obligations(well_defined(self.statement), budget, self.laws, self.facts)
            self.evidence.definedness, self.stuck = (outcome, None) if isinstance(outcome, Theorem) else (None, outcome)
        return self.evidence.definedness is not None

    def _prove(self, formula: Term, share: float) -> Theorem | None:
        return prove_automatically(formula, self.budget.part(share), self.laws)

    def gather(self, *, proving: bool = True) -> None:
        evidence = self.evidence
        if self.look("undefined", 1):
            return
        if evidence.counterexample is not None or self.look("counterexample", 1):
            if not self.show_defined(self.budget.part(0.3, at_most=1)):
                self.look("undefined", 3)
            return
        if not self.show_defined(self.budget.part(0.3, at_most=5)) and self.look("undefined", 3, 0.3):
            return
        if not self.look("example", 2, 0.3):
            evidence.vacuity = self._prove(impossible(self.statement), 0.2)
            if evidence.vacuity is not None or not self.look("example", refute.TIERS, 0.3):
                return
        if evidence.proof is None and not self.look("counterexample", 2, 0.2):
            evidence.proof = self._prove(self.statement.formula, 0.7) if proving else None
            if evidence.proof is None and not evidence.cases:
                self.look("counterexample", refute.TIERS, 1)
