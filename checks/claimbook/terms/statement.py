"""A statement: for all values of the variables that meet the hypotheses, the conclusion holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from claimbook.errors import ClaimbookError
from claimbook.terms.binding import forall, substitute, substitute_sort
from claimbook.terms.sorts import BOOL, Sort
from claimbook.terms.term import Term, implies
from claimbook.terms.unfolding import plain


@dataclass(frozen=True)
class Variable:
    term: Term
    shape: tuple[Term, ...] = ()  # (n,) for a vector and (n, m) for a matrix, indexed from 0

    @property
    def name(self) -> str:
        return str(self.term.data)


@dataclass(frozen=True)
class Statement:
    """Holds the terms as written, with guards and notation. Make one with `Statement.of`."""

    variables: tuple[Variable, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term

    @classmethod
    def of(cls, variables: Iterable[Variable], hypotheses: Iterable[Term], conclusion: Term) -> "Statement":
        """The antecedents of a top-level implication become hypotheses."""
        given = list(hypotheses)
        while conclusion.op == "implies":
            antecedent, conclusion = conclusion.args
            given.extend(antecedent.args if antecedent.op == "and" else [antecedent])
        return cls(tuple(variables), tuple(given), conclusion)

    def __post_init__(self) -> None:
        parts = (*self.hypotheses, self.conclusion)
        if any(part.sort is not BOOL or part.loose for part in parts):
            raise ClaimbookError("a claim and its hypotheses must be formulas, such as `x <= y`, not numbers")
        if len({variable.name for variable in self.variables}) < len(self.variables):
            raise ClaimbookError("two variables have the same name; give each its own")
        if stray := {v for part in parts for v in part.free} - {variable.term for variable in self.variables}:
            names = ", ".join(sorted(variable.data for variable in stray))
            raise ClaimbookError(f"{names} is not declared in this statement; declare it inside the claim's function")

    @cached_property
    def written(self) -> Term:
        """The whole statement as one closed formula."""
        return forall((variable.term for variable in self.variables), implies(*self.hypotheses, self.conclusion))

    @property
    def formula(self) -> Term:
        """What a proof must reach."""
        return plain(self.written)

    def at(self, values: Mapping[Term, Term]) -> "Statement":
        """The special case in which some variables have these values."""
        rest = (variable for variable in self.variables if variable.term not in values)
        return Statement(
            tuple(Variable(v.term, tuple(substitute(size, values) for size in v.shape)) for v in rest),
            tuple(substitute(hypothesis, values) for hypothesis in self.hypotheses),
            substitute(self.conclusion, values),
        )

    def with_sort(self, old: Sort, new: Sort) -> "Statement":
        """The special case in which an opaque sort is another sort."""
        return Statement(
            tuple(Variable(substitute_sort(v.term, old, new), v.shape) for v in self.variables),
            tuple(substitute_sort(hypothesis, old, new) for hypothesis in self.hypotheses),
            substitute_sort(self.conclusion, old, new),
        )
