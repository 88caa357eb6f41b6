"""Clouds of NumPy's floats, with a running estimate of the rounding error. A formula's column holds booleans."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, reduce
from typing import Any, TypeAlias

import numpy as np

from claimbook.numeric.arrays import ARRAYS
from claimbook.numeric.clouds.cloud import Cloud, Column, is_coordinate
from claimbook.terms import ANALYTIC, BOOL, COMPARISONS, INT, OPPOSITE, Term

_Comparer: TypeAlias = Callable[[str, Term, Term], Column]  # from an operator and its sides to a margin

NOISE = 1e-12  # a slack smaller than this may be rounding error
CLEARLY = 100 * NOISE
_NUDGE = 1e-14  # the relative change of an argument by which a function's sensitivity is measured
_LEAST_SIZE, _LEAST_SUMMANDS = 1e-200, 1e-3  # added to a divisor that may vanish
_STRICTNESS = 1e-300  # by which a tie fails a strict comparison
_MODERATE = 20  # where a coordinate is larger, a 0 may be underflow
_STRICT = ("lt", "gt", "ne")


class FloatCloud(Cloud):
    arithmetic = ARRAYS

    def __init__(self, columns: Mapping[Term, Column], size: int) -> None:
        super().__init__(columns, size)
        self._magnitudes: dict[int, Column] = {}

    @classmethod
    def of(cls, unknowns: Iterable[Term], points: Column) -> "FloatCloud":
        """From an array with a row for each coordinate, and a column for each point."""
        return FloatCloud(dict(zip(unknowns, points, strict=True)), points.shape[1])

    @classmethod
    def at_point(cls, values: Mapping[Term, Any]) -> "FloatCloud":
        return FloatCloud({term: np.array([float(value)]) for term, value in values.items()}, 1)

    @property
    def unknowns(self) -> list[Term]:
        return list(self.columns)

    @cached_property
    def points(self) -> Column:
        return np.array(list(self.columns.values())).reshape(len(self.columns), self.size)

    def at(self, points: Column) -> "FloatCloud":
        return FloatCloud.of(self.columns, points)

    def listed(self, term: Term) -> list[Any]:
        return list(self[term].tolist())

    def with_column(self, coordinate: Term, numbers: list[Any]) -> "FloatCloud":
        return FloatCloud({**self.columns, coordinate: np.array(numbers, float)}, self.size)

    def allows(self, formula: Term) -> bool:
        return not self[~formula].any()

    def where(self, *formulas: Term) -> "FloatCloud":
        kept = reduce(np.logical_and, (self[formula] > 0 for formula in formulas), np.full(self.size, True))
        return FloatCloud({term: column[kept] for term, column in self.columns.items()}, int(kept.sum()))

    def nonnegative(self, term: Term) -> bool:
        return not (self.slack(term) < -CLEARLY).any()

    def positive(self, term: Term) -> bool:
        moderate = (abs(self.points) < _MODERATE).all(axis=0)
        return self.nonnegative(term) and not (moderate & (self[term] == 0)).any()

    def direction(self, term: Term) -> int:
        """1 if the term is never negative, -1 if it is never positive, and otherwise 0."""
        return 1 if self.nonnegative(term) else -1 if self.nonnegative(-term) else 0

    def slack(self, term: Term) -> Column:
        """The value relative to its `magnitude`; NaN where there is none."""
        with self.arithmetic.setting():
            magnitude = self._magnitude(term)
            return np.where(np.isfinite(magnitude), self._column(term) / (magnitude + _LEAST_SIZE), np.nan)

    def magnitude(self, term: Term) -> Column:
        """The size of the parts that cancel in the term, to which its rounding error is relative."""
        with self.arithmetic.setting():
            return self._magnitude(term)

    def margin(self, formula: Term) -> Column:
        """At least 0 just where the formula holds, and relative to its summands. It is cheap, and ignores rounding."""
        with self.arithmetic.setting():
            return self._margin(formula, True, self._by_summands)

    def summands(self, term: Term) -> Column:
        """The total size of a term's summands."""
        return sum(map(self.summands, term.args)) if term.op in ("add", "sub", "neg") else np.abs(self._column(term))

    def _filled(self, value: Any) -> Column:
        return np.full(self.size, value, float)

    def _each(self, operation: Callable[..., Any], *columns: Column) -> Column:
        return operation(*columns)

    def _truths(self, formula: Term) -> Column:
        return self._margin(formula, True, self._beyond_noise) >= 0

    def _chosen(self, condition: Term, then: Term, otherwise: Term) -> Column:
        holds = self._margin(condition, True, self._by_summands) >= 0
        return np.where(holds, self._column(then), self._column(otherwise))

    def _margin(self, formula: Term, truth: bool, compare: _Comparer) -> Column:
        op, parts = formula.op, formula.args
        if is_coordinate(formula):
            return self._column(formula) * (1 if truth else -1)
        if op in ("true", "false"):
            return self._filled(1 if (op == "true") == truth else -1)
        if op == "not":
            return self._margin(parts[0], not truth, compare)
        if op == "implies":
            return self._margin(~parts[0] | parts[1], truth, compare)
        if op in ("and", "or"):
            margins = (self._margin(part, truth, compare) for part in parts)
            return reduce(np.minimum if (op == "and") == truth else np.fmax, margins)
        if op in COMPARISONS and parts[0].sort is not BOOL:
            return compare(op if truth else OPPOSITE[op], *parts)
        condition, then, otherwise = parts if op == "ite" else (*parts, ~parts[1])
        return self._margin((condition & then) | (~condition & otherwise), truth != (op == "ne"), compare)

    def _beyond_noise(self, op: str, left: Term, right: Term) -> Column:
        margin = _oriented(op, self.slack(right - left))
        return margin + NOISE if op == "eq" else margin - NOISE if op in _STRICT else margin

    def _by_summands(self, op: str, left: Term, right: Term) -> Column:
        margin = _oriented(op, self._column(right) - self._column(left))
        if left.sort is right.sort is INT:
            return margin - 1 if op in _STRICT else margin
        margin = margin / (self.summands(left) + self.summands(right) + _LEAST_SUMMANDS)
        return margin - _STRICTNESS if op in _STRICT else margin

    def _magnitude(self, term: Term) -> Column:
        if (magnitude := self._magnitudes.get(id(term))) is None:
            magnitude = self._magnitudes[id(term)] = self._propagated(term)
        return magnitude

    def _propagated(self, term: Term) -> Column:
        op, value = term.op, self._column(term)
        if is_coordinate(term) or not term.args or term in self.columns:
            return abs(value)
        if op == "ite":
            return np.where(self.margin(term.args[0]) >= 0, *map(self._magnitude, term.args[1:]))
        (a, of_a), *rest = ((self._column(arg), self._magnitude(arg)) for arg in term.args)
        if op in ANALYTIC or op == "abs":
            function, step = self.arithmetic.operations[op], _NUDGE * of_a
            return abs(value) + np.fmax(abs(function(a + step) - value), abs(function(a - step) - value)) / _NUDGE
        match op, rest:
            case "add" | "sub", _:
                return sum((of_b for _, of_b in rest), of_a)
            case "mul", _:
                for b, of_b in rest:
                    a, of_a = a * b, abs(a) * of_b + abs(b) * of_a
            case "div", [(b, of_b)]:
                return (of_a + abs(value) * of_b) / abs(b)
            case "pow", [(b, of_b)]:
                spread = abs(b) * of_a / abs(a) + (abs(np.log(abs(a))) * of_b if term.args[1].free else 0)
                return abs(value) * (1 + np.where(a == 0, 0, spread))
            case "min" | "max", [(_, of_b)]:
                return np.maximum(of_a, of_b)
        return of_a


def _oriented(op: str, rise: Column) -> Column:
    """The margin of a comparison, from the amount by which its right side exceeds its left."""
    if op in ("eq", "ne"):
        return abs(rise) if op == "ne" else -abs(rise)
    return rise if op in ("le", "lt") else -rise
