"""The walk that computes a term at every point of a cloud, whatever the kind of number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache, partial, reduce
from math import nan
from typing import Any, ClassVar, TypeAlias

from claimbook.budget import charge
from claimbook.numeric.arithmetic import Arithmetic
from claimbook.terms import ANALYTIC, BOOL, COMPARISONS, INT, Term

Column: TypeAlias = Any  # a list or an array, with a value for each point

_COLUMN_COST = 1e-5
_ARITHMETIC = {"num", "pi", "add", "sub", "mul", "div", "pow", "neg", "abs", "min", "max", "floor", "ceil", "ite"}
_COMPUTED = {*_ARITHMETIC, *ANALYTIC, *COMPARISONS, "and", "or", "not", "implies", "true", "false"}


@cache
def is_coordinate(term: Term) -> bool:
    """Whether the term is neither arithmetic nor logic, so that its arguments do not give its value."""
    return term.op not in _COMPUTED or not all(arg.sort.numeric or arg.sort is BOOL for arg in term.args)


@cache
def coordinates(term: Term, also: tuple[str, ...] = ()) -> tuple[Term, ...]:
    """The largest subterms that are coordinates, or whose operator is among `also`."""
    if is_coordinate(term) or term.op in also:
        return (term,)
    return tuple(dict.fromkeys(found for arg in term.args for found in coordinates(arg, also)))


class Cloud(ABC):
    """Some points, as a column for each coordinate. `cloud[term]` is a term's column: NaN where it has no value."""

    arithmetic: ClassVar[Arithmetic]
    point_cost: ClassVar[float] = 1e-8  # of one operation at one point

    def __init__(self, columns: Mapping[Term, Column], size: int) -> None:
        self.columns, self.size = columns, size
        self._known = {id(term): column for term, column in columns.items()}  # hashing a term costs a Python call

    def __getitem__(self, term: Term) -> Column:
        if (column := self._known.get(id(term))) is not None:
            return column
        with self.arithmetic.setting():
            return self._column(term)

    def _column(self, term: Term) -> Column:
        if (column := self._known.get(id(term))) is None:
            charge(_COLUMN_COST + self.point_cost * self.size)
            column = self._known[id(term)] = self._computed(term)
        return column

    def _computed(self, term: Term) -> Column:
        op, args = term.op, term.args
        if is_coordinate(term):
            return self._of_coordinate(term)
        if term.sort is BOOL:
            return self._truths(term)
        if not args:
            return self._filled(self.arithmetic.real(term.data) if op == "num" else self.arithmetic.operations[op])
        if op == "ite":
            return self._chosen(*args)
        if op == "pow" and args[1].op == "num" and args[1].sort is INT and (exponent := int(args[1].data)) >= 0:
            return self._each(lambda base: base * base if exponent == 2 else base**exponent, self._column(args[0]))
        operation, columns = partial(self._each, self.arithmetic.operations[op]), map(self._column, args)
        return reduce(operation, columns) if len(args) > 1 else operation(*columns)

    def _of_coordinate(self, term: Term) -> Column:
        """For one that has no column."""
        return self._filled(self.arithmetic.real(nan))

    @abstractmethod
    def listed(self, term: Term) -> list[Any]:
        """A term's column, for a loop in Python."""

    @abstractmethod
    def with_column(self, coordinate: Term, numbers: list[Any]) -> "Cloud": ...

    @abstractmethod
    def allows(self, formula: Term) -> bool:
        """Whether no point clearly refutes the formula."""

    @abstractmethod
    def where(self, *formulas: Term) -> "Cloud":
        """The points that meet the formulas."""

    @abstractmethod
    def _filled(self, value: Any) -> Column: ...

    @abstractmethod
    def _each(self, operation: Callable[..., Any], *columns: Column) -> Column: ...

    @abstractmethod
    def _truths(self, formula: Term) -> Column: ...

    @abstractmethod
    def _chosen(self, condition: Term, then: Term, otherwise: Term) -> Column: ...
