"""What every method of proof is given."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.terms import INT, RANGED, Term, definitions_in, subterms
from claimbook.terms.sameness import RESPECTS

# Each has methods of its own: a derivative is found by the table, never by ε and δ.
SEALED = frozenset([HAS_DERIVATIVE.name, DERIVATIVE.name, RESPECTS])


@dataclass(frozen=True)
class Library:
    """The lemmas that a proof may use unasked."""

    laws: Callable[[Term], Sequence[Theorem]] = lambda _: ()  # those about the definition of a `call`
    tagged: Callable[[], Sequence[Theorem]] = tuple  # loaded only if need be
    withheld: Collection[str] = ()  # the ids of the provers' own lemmas that are not proved yet


@dataclass(frozen=True)
class Goal:
    """A plain formula to prove from some facts, the most relevant first."""

    formula: Term
    facts: Sequence[Theorem]
    budget: Budget
    library: Library = Library()
    named: Sequence[Theorem] = ()  # lemmas that the author gave; their hypotheses are proved first, where that is easy
    unfolding: Collection[str] = ()  # definitions to open from the start
    hinted: Sequence[Term] = ()  # values to try for quantified variables
    thorough: bool = True  # whether to go on to the costly methods
    is_step: bool = False  # of a written proof, and so likely to follow from the facts in a move or two

    def but(self, **changes: Any) -> "Goal":
        return replace(self, **changes)

    @cached_property
    def terms(self) -> list[Term]:
        """The formula, then those of the facts."""
        return [self.formula, *(fact.formula for fact in (*self.named, *self.facts))]

    @cached_property
    def own_facts(self) -> list[Theorem]:
        """Those that mention only the formula's variables, and no array or map unless the formula does."""
        own = [fact for fact in (*self.named, *self.facts) if fact.formula.free <= self.formula.free]
        return [fact for fact in own if is_scalar(fact.formula)] if is_scalar(self.formula) else own

    @cached_property
    def is_scalar(self) -> bool:
        return all(map(is_scalar, self.terms))


@cache
def is_scalar(formula: Term) -> bool:
    """Whether it speaks of numbers alone, with no array, map, quantifier or definition."""
    return not any(part.sort.parts or part.op == "call" for part in subterms(formula))


def fixed_lengths(*terms: Term) -> list[int]:
    """The numerals that end a range, or that give a definition its size."""
    ends = [part.args[1] for part in subterms(*terms) if part.op in RANGED]
    ends += [size for part in subterms(*terms) if part.op == "call" for size in part.args[: part.data.implicit]]
    return [int(end.data) for end in ends if end.op == "num" and end.sort is INT and end.data > 2]


def unsealed(*terms: Term) -> tuple[str, ...]:
    """The names of the definitions in the terms that a proof may open."""
    return tuple(sorted({definition.name for definition in definitions_in(*terms)} - SEALED))
