"""A statement as it is being read: its variables and hypotheses so far. Every reader writes to one."""

from collections.abc import Iterable
from typing import Any, ClassVar

from claimbook.errors import ClaimbookError
from claimbook.language.declarations import inside, variable
from claimbook.language.functions import larger
from claimbook.language.kinds import Arrays, Maps
from claimbook.language.values import Formula, Kind, Real, Reals, Value, formula, number
from claimbook.read.source import InputError
from claimbook.terms import Sort, Statement, Term, Variable, conjunction, plain

MAX_HYPOTHESES = MAX_VARIABLES = 100
MAX_TERM_SIZE = 200_000


def within_limit(value: Value) -> Value:
    """`%` and chains repeat their operands, so a short text can be a term that is too long to print."""
    if value.term.size > MAX_TERM_SIZE:
        raise ClaimbookError(
            f"written out, this has more than {MAX_TERM_SIZE:,} parts, which is the limit; "
            "name a repeated part with a variable and an equation in `given`"
        )
    return value


class Draft:
    is_proof: ClassVar[bool] = False

    def __init__(self) -> None:
        self.variables: dict[str, Value] = {}
        self.undeclared: set[str] = set()  # real only because nothing else was said
        self.hypotheses: list[Term] = []
        self.size_bounds: list[Term] = []
        self.mentioned: set[str] = set()  # by any formula so far
        self.constrained: set[str] = set()  # by the hypotheses so far

    @classmethod
    def of(cls, variables: Iterable[Variable]) -> "Draft":
        draft = cls()
        draft.variables = {each.name: _kind(each.term.sort, each.shape).wrap(each.term) for each in variables}
        return draft

    def declare(self, variable: Value) -> None:
        if len(self.variables) == MAX_VARIABLES:
            raise InputError(f"there are more than {MAX_VARIABLES} variables, which is the limit; use a vector")
        self.variables[variable.term.data] = variable

    def suppose(self, *hypotheses: Formula) -> None:
        self.hypotheses += [hypothesis.term for hypothesis in hypotheses]

    def declared(self, name: str, kind: Kind[Any]) -> Any:
        """It may be declared again, with the same kind."""
        if name not in self.variables:
            with inside(self):
                variable(name, kind)
        elif (known := self.variables[name].kind) != kind:
            other = "of another size or kind" if str(known) == str(kind) else f"as {kind}"
            raise ClaimbookError(f"`{name}` is declared twice, as {known} and {other}; keep one")
        self.undeclared.discard(name)
        return self.variables[name]

    def named(self, name: str) -> Value:
        """A name that has not been met is a real variable."""
        if name not in self.variables:
            self.declared(name, Reals)
            self.undeclared.add(name)
        return self.variables[name]

    def at_least_one(self, size: Real) -> None:
        if size.term.op != "num" and (bound := (size >= 1).term) not in self.size_bounds:
            self.size_bounds.append(bound)

    def counted(self, size: Real) -> Real:
        """A list over `range(k)` has the size k, and no entries when that is negative."""
        term = plain(size.term)
        is_declared = any(term in value.kind.sizes for value in self.variables.values())
        if is_declared or (term >= 1) in self.size_bounds or (term.op == "num" and term.data >= 0):
            return size
        return larger(size, 0)

    def statement(self, conclusion: Formula) -> Statement:
        """The sizes come before the other hypotheses, since they guard them."""
        hypotheses = [*self.size_bounds, *(each for each in self.hypotheses if each not in self.size_bounds)]
        try:
            within_limit(formula(conjunction(*hypotheses, conclusion.term)))
        except ClaimbookError as error:
            raise InputError(str(error)) from None
        variables = [Variable(value.term, value.kind.shape) for value in self.variables.values()]
        return Statement.of(variables, hypotheses, conclusion.term)


def _kind(sort: Sort, shape: tuple[Term, ...]) -> Kind[Any]:
    if not sort.parts:
        return Kind(sort)
    result = _kind(sort.result, shape[1:])
    return Arrays(number(shape[0]), result) if shape else Maps(_kind(sort.argument, ()), result)
