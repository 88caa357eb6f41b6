"""The sets that variables range over."""

from dataclasses import dataclass
from math import inf
from typing import Any, TypeAlias

from claimbook.errors import ClaimbookError
from claimbook.language.values import Array, Integers, Kind, Map, Matrix, Real, Reals, Value, Vector, lift
from claimbook.terms import INT, ZERO, Term, arrow, opaque

Size: TypeAlias = Real | int


@dataclass(frozen=True)
class Span:
    low: Term
    high: Term


@dataclass(frozen=True)
class Tail:
    low: Term


Range: TypeAlias = Span | Tail | Size
"""A size n stands for the indices 0, ..., n - 1."""


def span(low: Size, high: Size | float) -> Span | Tail:
    """The integers low, ..., high - 1, as in Python's `range`. For `every` and `some`, `high` may be `inf`."""
    if isinstance(high, float) and high == inf:
        return Tail(lift(low, Integers).term)
    return Span(lift(low, Integers).term, lift(high, Integers).term)


def as_span(indices: Range) -> Span:
    if isinstance(indices, Tail):
        raise ClaimbookError("only a quantifier runs up to `inf`; state this for every finite end `n` instead")
    return indices if isinstance(indices, Span) else Span(ZERO, lift(indices, Integers).term)


def Arrays(size: Size, entries: Kind[Any]) -> Kind[Array]:
    """Arrays of any kind of entry: `Arrays(n, Arrays(n, Truths))` holds masks, and `Arrays(m, Integers)` words."""
    return Kind(arrow(INT, entries.sort), lift(size, Integers).term, None, entries)


def Vectors(size: Size) -> Kind[Vector]:
    return Arrays(size, Reals)  # type: ignore[return-value]


def Matrices(rows: Size, columns: Size) -> Kind[Matrix]:
    return Arrays(rows, Vectors(columns))  # type: ignore[return-value]


def Maps(first: Kind[Any], second: Kind[Any], *rest: Kind[Any]) -> Kind[Map]:
    """Functions from the leading kinds to the last. A sequence is a map from `Integers`, and a set one to `Truths`."""
    result = Maps(second, *rest) if rest else second
    return Kind(arrow(first.sort, result.sort), None, first, result)


def space(name: str) -> Kind[Value]:
    """Any nonempty set. What is proved of it holds of every kind."""
    return Kind(opaque(name))
