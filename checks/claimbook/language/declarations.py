"""Variables and hypotheses. They belong to the statement, or the block of a proof, that is being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, Protocol

from claimbook.errors import ClaimbookError
from claimbook.language.kinds import Maps, Matrices, Range, Size, Vectors, as_span
from claimbook.language.sameness import respect
from claimbook.language.values import (
    Formula,
    Integers,
    Kind,
    Map,
    Matrix,
    Real,
    Reals,
    Truths,
    V,
    Value,
    Vector,
    formula,
    lift,
    size_checks,
)
from claimbook.terms import var, within


class Scope(Protocol):
    is_proof: ClassVar[bool]

    def declare(self, variable: Value) -> None: ...

    def suppose(self, *hypotheses: Formula) -> None: ...


_current: ContextVar[Scope] = ContextVar("scope")


@contextmanager
def inside(scope: Scope) -> Iterator[None]:
    token = _current.set(scope)
    try:
        yield
    finally:
        _current.reset(token)


def is_writing() -> bool:
    """Whether a statement or a proof is being built."""
    return _current.get(None) is not None


def _scope() -> Scope:
    if (scope := _current.get(None)) is None:
        raise ClaimbookError("variables and hypotheses belong inside a claim's function; move this line there")
    return scope


def in_proof() -> bool:
    """Whether the steps of a proof are being written, rather than a statement or a definition."""
    return (scope := _current.get(None)) is not None and scope.is_proof and not size_checks


def given(*hypotheses: Formula) -> None:
    """Add hypotheses. Each may rely on the earlier ones to be defined."""
    _scope().suppose(*(lift(hypothesis, Truths) for hypothesis in hypotheses))


def variable(name: str, kind: Kind[V]) -> V:
    """A variable that ranges over any kind."""
    if not isinstance(name, str) or len(name.split()) != 1 or "#" in name or "," in name:
        raise ClaimbookError(f'{name!r} is not one name; for several, use the plural, as in `reals("x y")`')
    declared = kind.wrap(var(name, kind.sort))
    _scope().declare(declared)
    _scope().suppose(*map(formula, respect(kind, declared.term)))
    return declared


def variables(names: str, kind: Kind[V]) -> tuple[V, ...]:
    """Several variables of one kind, named with spaces between them."""
    return tuple(variable(name, kind) for name in _split(names))


def _split(names: str) -> list[str]:
    return names.replace(",", " ").split()


def real(name: str) -> Real:
    return variable(name, Reals)


def reals(names: str) -> tuple[Real, ...]:
    return variables(names, Reals)


def integer(name: str) -> Real:
    return variable(name, Integers)


def integers(names: str) -> tuple[Real, ...]:
    return variables(names, Integers)


def size(name: str) -> Real:
    """An integer that is at least 1."""
    n = integer(name)
    given(n >= 1)
    return n


def sizes(names: str) -> tuple[Real, ...]:
    return tuple(map(size, _split(names)))


def index(name: str, among: Range) -> Real:
    """One of the indices 0, ..., n - 1, or of a `span`."""
    i, limits = integer(name), as_span(among)
    given(formula(within(limits.low, i.term, limits.high)))
    return i


def indices(names: str, among: Range) -> tuple[Real, ...]:
    return tuple(index(name, among) for name in _split(names))


def vector(name: str, length: Size) -> Vector:
    return variable(name, Vectors(length))


def vectors(names: str, length: Size) -> tuple[Vector, ...]:
    return variables(names, Vectors(length))


def matrix(name: str, rows: Size, columns: Size) -> Matrix:
    return variable(name, Matrices(rows, columns))


def matrices(names: str, rows: Size, columns: Size) -> tuple[Matrix, ...]:
    return variables(names, Matrices(rows, columns))


def function(name: str, first: Kind[Any], second: Kind[Any], *rest: Kind[Any]) -> Map:
    """A variable map from the leading kinds to the last: `function("d", S, S, Reals)`."""
    return variable(name, Maps(first, second, *rest))
