"""Plots for a claim's page, described with the claim's own terms. Nothing is evaluated until the book is built."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from claimbook.errors import ClaimbookError
from claimbook.language.binders import Body, parameters
from claimbook.language.values import Integers, Kind, Map, Number, Reals, Truths, lift
from claimbook.terms import Term, eq, var

Label: TypeAlias = str | Term
Interval: TypeAlias = tuple[Term, Term]


@dataclass(frozen=True)
class Curve:
    variable: Term
    values: tuple[tuple[Term, Label], ...]
    interval: Interval


@dataclass(frozen=True)
class Cobweb:
    curve: Curve
    start: Term
    steps: int


@dataclass(frozen=True)
class Series:
    variable: Term
    value: Term
    indices: tuple[int, ...]
    label: Label


@dataclass(frozen=True)
class Region:
    variables: tuple[Term, Term]
    formula: Term
    window: tuple[Interval, Interval]
    label: Label


@dataclass(frozen=True)
class Points:
    coordinates: tuple[tuple[Term, Term], ...]
    label: Label
    joined: bool


@dataclass(frozen=True)
class Guide:
    vertical: bool
    position: Term
    label: Label


Layer: TypeAlias = Curve | Cobweb | Series | Region | Points | Guide


class Figure:
    """What a function under `@some_claim.figure` returns. An axis with no name takes that of its variable."""

    def __init__(
        self, caption: str, *layers: Layer, x: str = "", y: str = "", log_x: bool = False, log_y: bool = False
    ) -> None:
        if not isinstance(caption, str) or not layers or not all(isinstance(layer, Layer) for layer in layers):
            raise ClaimbookError('a figure takes a caption, then what to draw: `Figure("...", curve(f, 0, 1))`')
        self.caption, self.layers, self.x, self.y, self.log_x, self.log_y = caption, layers, x, y, log_x, log_y


def _number(value: Number) -> Term:
    """Unlike a statement, a picture may round."""
    term: Term = lift(float(f"{value:.10g}") if isinstance(value, float) else value, Reals).term
    return term


def _interval(low: Number, high: Number) -> Interval:
    return _number(low), _number(high)


def _variables(function: Body, *kinds: Kind[Any]) -> list[Any]:
    names = ["x", "y"][: len(kinds)] if isinstance(function, Map) else parameters(function)
    if len(names) != len(kinds):
        raise ClaimbookError(f"this takes a function of {len(kinds)} variable(s), not of {len(names)}")
    return [kind.wrap(var(name, kind.sort)) for name, kind in zip(names, kinds, strict=True)]


def curve(function: Body, low: Number, high: Number, *, label: str = "") -> Curve:
    """The graph of a real function: `curve(lambda x: log(x), 0, 3)`. Its label is its formula, unless one is given."""
    (x,) = _variables(function, Reals)
    value = _number(function(x))
    return Curve(x.term, ((value, label or value),), _interval(low, high))


def curves(function: Body, low: Number, high: Number, *, each: Iterable[Number]) -> Curve:
    """One graph for each value of the second variable: `curves(lambda t, m: t**m, 0, 1, each=[1, 2, 4])`."""
    x, parameter = _variables(function, Reals, Reals)
    values = [lift(value, Reals) for value in each]
    members = tuple((_number(function(x, value)), eq(parameter.term, value.term)) for value in values)
    return Curve(x.term, members, _interval(low, high))


def cobweb(function: Body, low: Number, high: Number, *, start: Number, steps: int = 12) -> Cobweb:
    """The graph of a map, the diagonal, and the path of an orbit between them."""
    return Cobweb(curve(function, low, high), _number(start), steps)


def series(function: Body, indices: Iterable[int], *, label: str = "") -> Series:
    """A function of an integer, which may use `computed` ones: `series(lambda n: depth(n), range(1, 9))`."""
    (n,) = _variables(function, Integers)
    value = _number(function(n))
    return Series(n.term, value, tuple(indices), label or value)


def region(holds: Body, *, x: tuple[Number, Number], y: tuple[Number, Number], label: str = "") -> Region:
    """Where a formula holds, within a window: `region(lambda p, q: q < p, x=(0, 1), y=(0, 1))`."""
    across, up = _variables(holds, Reals, Reals)
    formula = lift(holds(across, up), Truths).term
    return Region((across.term, up.term), formula, (_interval(*x), _interval(*y)), label or formula)


def points(coordinates: Iterable[tuple[Number, Number]], *, label: str = "", joined: bool = False) -> Points:
    """Marked points, such as a witness or the rows of a table."""
    return Points(tuple((_number(x), _number(y)) for x, y in coordinates), label, joined)


def guide(*, x: "Number | None" = None, y: "Number | None" = None, label: str = "") -> Guide:
    """A vertical line at `x`, or a horizontal one at `y`, such as a threshold or a limit."""
    given = [_number(position) for position in (x, y) if position is not None]
    if len(given) != 1:
        raise ClaimbookError("a guide takes either `x=` or `y=`")
    return Guide(x is not None, given[0], label or given[0])
