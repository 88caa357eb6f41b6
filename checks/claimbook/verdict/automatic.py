"""The schedule of searches and automatic proofs for one statement."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import inf

from claimbook import refute
from claimbook.authoring.computations import computed_values, has_computations, where_computed
from claimbook.authoring.library import library_for
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import well_defined
from claimbook.prove.goal import Library
from claimbook.prove.obligations import prove_obligations
from claimbook.prove.statements import prove_about, prove_defined
from claimbook.terms import Statement, Term, num
from claimbook.verdict.judge import Aim, Evidence, impossible
from claimbook.verdict.points import PointSearch

AMPLE_SECONDS, SMALL_SIZES = 8.0, 4
FIRST_PROOF_SECONDS = 1.5  # before the longer searches for a counterexample
SECONDS_ONCE_REFUTED = 1.0  # to settle whether a false claim is also undefined somewhere
EASY_SIZES_SECONDS = 0.1
LEAST_FOR_DEFINEDNESS = 0.2  # seconds; with less, a failure says nothing of the condition


@dataclass
class Gathering:
    """Completes the evidence that an author's scripts began."""

    statement: Statement
    budget: Budget
    evidence: Evidence = field(default_factory=Evidence)
    library: Library = field(default_factory=lambda: library_for(None))
    facts: Sequence[Theorem] = ()  # from a written proof; they may help with definedness
    is_certain: bool = False  # whether a written proof rests on no assumption, so that no counterexample exists
    stuck: Term | None = None  # a condition for definedness that was not proved
    stuck_in_time: bool = False  # whether the provers ever had the time to try it
    _searches: dict[Aim, PointSearch] = field(default_factory=dict)

    @property
    def searched(self) -> list[str]:
        return self._searches["counterexample"].searched if "counterexample" in self._searches else []

    def look(self, aim: Aim, up_to: int, share: float = 0.5, *, at_most: float = inf) -> bool:
        if getattr(self.evidence, aim) is None and not (aim == "undefined" and self._only_code_may_fail):
            if aim not in self._searches:
                self._searches[aim] = PointSearch(self.statement, aim, self.budget, self.library)
            setattr(self.evidence, aim, self._searches[aim].advance(self.budget.part(share, at_most=at_most), up_to))
        return getattr(self.evidence, aim) is not None

    def improve_points(self, seconds: float) -> None:
        """For the reader: each point that a search found gives way to a less degenerate one."""
        for aim, search in self._searches.items():
            if point := search.improved(self.budget.part(at_most=seconds)):
                setattr(self.evidence, aim, point)

    @cached_property
    def _only_code_may_fail(self) -> bool:
        """No search can tell where a computation fails."""
        if not has_computations(self.statement.written):
            return False
        condition = where_computed(well_defined(self.statement))
        return isinstance(prove_obligations(condition, self.budget.part(0.1), self.library, self.facts), Theorem)

    def show_defined(self, budget: Budget) -> bool:
        if self.evidence.definedness is None:
            condition, had_time = well_defined(self.statement), budget.left >= LEAST_FOR_DEFINEDNESS
            facts = [*self.facts, *computed_values(condition)]
            outcome = prove_defined(self.statement, condition, budget, self.library, facts)
            self.evidence.definedness, self.stuck = (outcome, None) if isinstance(outcome, Theorem) else (None, outcome)
            self.stuck_in_time |= had_time
        return self.evidence.definedness is not None

    def gather(self, *, proving: bool = True) -> None:
        """Cheap methods first. Each stage takes a share of the time left, so the last ends within the budget."""
        if proving and self._fails_when_computed():
            return
        first_try = 0.05 if self.evidence.proof is None else 2.0  # what has a written proof is seldom undefined
        if not self.show_defined(self.budget.part(0.1, at_most=first_try)) and self.look("undefined", 1, 0.25):
            return
        glance = inf if self.evidence.proof is None else 0.1
        refuted = not self.is_certain and self.look("counterexample", 1, 0.25, at_most=glance)
        if self._is_undefined(0.8 if refuted else 0.3) or self.evidence.counterexample:
            return
        if self._has_example():
            self._prove_or_refute(proving)
        elif self.evidence.vacuity is None and proving:
            self._prove(0.5)  # only to tell the reader that an instance is all that is missing
        if self.evidence.proof or self.evidence.vacuity or self.evidence.counterexample:
            self._is_undefined(1)
        elif proving:
            self._prove_small_sizes(self.budget)

    def _fails_when_computed(self) -> bool:
        aims: tuple[Aim, ...] = ("undefined", "counterexample")
        if has_computations(self.statement.written) and not self.show_defined(self.budget.part(0.1)):
            for aim in aims:
                search = PointSearch(self.statement, aim, self.budget, self.library)
                if point := search.among_small_integers(self.budget.part(0.2)):
                    setattr(self.evidence, aim, point)
                    return True
        return False

    def _is_undefined(self, share: float) -> bool:
        """Settle definedness either way, if it can be done."""
        budget = self.budget.part(share)

        def found(tiers: int, at_most: float = inf) -> bool:
            return self.look("undefined", tiers, 0.5 * budget.left / (self.budget.left or 1), at_most=at_most)

        if self.show_defined(budget.part(0.5, at_most=0.3)):
            return False
        if found(2):
            return True
        # A counterexample is defined where it stands, so a long proof that the rest is too would change nothing.
        refuted = self.evidence.counterexample or (not self.evidence.proof and self.look("counterexample", 3, 0.1))
        proving, searching = (SECONDS_ONCE_REFUTED, SECONDS_ONCE_REFUTED) if refuted else (5.0, inf)
        return not self.show_defined(budget.part(0.5, at_most=proving)) and found(refute.TIERS, searching)

    def _has_example(self) -> bool:
        for tiers, share, seconds in ((1, 0.1, 0.2), (2, 0.3, 10.0), (refute.TIERS, 0.6, 10.0)):
            if self.look("example", tiers, 0.35):
                return True
            if tiers == 1 and self.evidence.proof is not None:
                continue  # an author who wrote a proof has an instance in mind
            budget = self.budget.part(share, at_most=seconds)
            self.evidence.vacuity = self._attempt(impossible(self.statement), budget)
            if self.evidence.vacuity is not None:
                return False
        return False

    def _attempt(self, formula: Term, budget: Budget) -> Theorem | None:
        return prove_about(self.statement, formula, budget, self.library)

    def _prove(self, share: float, at_most: float = inf) -> bool:
        if self.evidence.proof is None:
            self.evidence.proof = self._attempt(self.statement.formula, self.budget.part(share, at_most=at_most))
        return self.evidence.proof is not None

    def _prove_or_refute(self, proving: bool) -> None:
        if self.evidence.proof is not None or self.look("counterexample", 2, 0.2):
            return
        sized = bool(refute.size_variables(self.statement))
        # A false scalar claim seldom survives two tiers, so when time is short the provers get it all in one piece.
        in_turns = proving and (sized or self.budget.left > AMPLE_SECONDS)
        if in_turns and (self._prove(0.15, FIRST_PROOF_SECONDS) or self.look("counterexample", 3, 0.25)):
            return
        if not (proving and self._prove(0.65 if sized else 0.85)) and not self.evidence.cases:
            if proving:  # the last search may overrun, and leave no time even for easy sizes
                self._prove_small_sizes(self.budget.part(0.2, at_most=EASY_SIZES_SECONDS))
            self.look("counterexample", refute.TIERS, 0.7 if sized and proving else 1)

    def _prove_small_sizes(self, budget: Budget) -> None:
        """From the example's sizes up. With several sizes, the scope is a whole box or nothing."""
        if (example := self.evidence.example) is None:
            return
        known = dict(zip((variable.term for variable in self.statement.variables), example.values, strict=True))
        sizes = [size for size in refute.size_variables(self.statement) if known[size].op == "num"]
        steps = range(SMALL_SIZES if len(sizes) == 1 else 2)
        choices = list(product(*([(size, num(known[size].data + step)) for step in steps] for size in sizes)))
        cases = list(self.evidence.cases)
        if 0 < len(sizes) <= 3:
            for choice in choices[len(cases) :]:
                case = Gathering(self.statement.at(dict(choice)), budget.part(0.7), library=self.library)
                if not (case._prove(0.7) and case.show_defined(case.budget) and case.look("example", 2, 1)):
                    break
                cases.append((choice, case.evidence))
        if len(cases) >= (2 if len(sizes) == 1 else len(choices)):
            self.evidence.cases = cases
