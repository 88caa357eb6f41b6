"""Clouds of Arb's balls. A formula's column holds True, False, or None where the balls are too wide to tell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from flint import arb

from claimbook.kernel.evaluation import compare, connect
from claimbook.numeric.balls import balls
from claimbook.numeric.clouds.cloud import Cloud, Column
from claimbook.numeric.enclosures import enclose
from claimbook.terms import BOOL, COMPARISONS, Term

BITS = 256
_BALLS = balls(BITS)


class BallCloud(Cloud):
    # No value here is an index, so a floor stays a ball.
    arithmetic = replace(_BALLS, operations=_BALLS.operations | {"floor": arb.floor, "ceil": arb.ceil})
    point_cost = 1e-6

    def signs(self, term: Term) -> list[int]:
        """1 or -1 at each point, or 0 where the value is too small to tell."""
        return [(value > 0) - (value < 0) for value in self[term]]

    def sign(self, term: Term) -> int | None:
        """The one sign that the term has, 0 if it seems to vanish, or None if it has both."""
        return common_sign(self.signs(term))

    def listed(self, term: Term) -> list[Any]:
        return list(self[term])

    def with_column(self, coordinate: Term, numbers: list[Any]) -> "BallCloud":
        return BallCloud({**self.columns, coordinate: [arb(number).mid() for number in numbers]}, self.size)

    def allows(self, formula: Term) -> bool:
        return False not in self[formula]

    def where(self, *formulas: Term) -> "BallCloud":
        # A formula that is decided nowhere seems to be an identity.
        truths = [column for formula in formulas if True in (column := self[formula]) or False in column]
        return self.only([row for row in range(self.size) if all(column[row] for column in truths)])

    def only(self, rows: Sequence[int]) -> "BallCloud":
        if len(rows) == self.size:
            return self
        return BallCloud({x: [column[row] for row in rows] for x, column in self.columns.items()}, len(rows))

    def _computed(self, term: Term) -> Column:
        if not term.free and term.sort.numeric:
            return self._filled(arb.nan() if (ball := enclose(term, BITS)) is None else ball)
        return super()._computed(term)

    def _of_coordinate(self, term: Term) -> Column:
        return self._filled(None) if term.sort is BOOL else super()._of_coordinate(term)

    def _filled(self, value: Any) -> Column:
        return [value] * self.size

    def _each(self, operation: Callable[..., Any], *columns: Column) -> Column:
        return list(map(operation, *columns))

    def _truths(self, formula: Term) -> Column:
        op, rows = formula.op, zip(*map(self._column, formula.args), strict=True)
        if op in ("true", "false"):
            return self._filled(op == "true")
        if op == "ite":
            return self._chosen(*formula.args)
        return [compare(op, *row) for row in rows] if op in COMPARISONS else [connect(op, iter(row)) for row in rows]

    def _chosen(self, condition: Term, then: Term, otherwise: Term) -> Column:
        return self._each(lambda holds, a, b: a if holds else b, *map(self._column, (condition, then, otherwise)))


def common_sign(signs: Sequence[int]) -> int | None:
    return None if 1 in signs and -1 in signs else 1 if 1 in signs else -1 if -1 in signs else 0


def value_at(term: Term, x: Term, point: Any) -> Any:
    return BallCloud({x: [point]}, 1)[term][0]
