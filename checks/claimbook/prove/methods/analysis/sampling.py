"""Values of terms at sample points. They choose methods and drop false subgoals, and prove nothing."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from random import Random
from typing import Any, TypeAlias

from flint import arb, ctx

from claimbook.kernel.evaluation import compare, connect
from claimbook.numeric.enclosures import enclose
from claimbook.prove.methods.analysis.bounds import Bound, bounds_on
from claimbook.terms import ANALYTIC, BOOL, COMPARISONS, INT, Term

Column: TypeAlias = list[Any]
BITS, POINTS = 256, 120
_NAN = arb.nan()
_FOLDED: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": operator.pow,
    "min": arb.min,
    "max": arb.max,
}
_UNARY = {
    op: getattr(operator if op in ("neg", "abs") else arb, op) for op in (*ANALYTIC, "floor", "ceil", "neg", "abs")
}
_NEAR = [2.0**-k for k in (40, 24, 16, 12, 10, 8, 7, 6)]
_BETWEEN = [*_NEAR, *((k + 0.618) / 41 for k in range(40)), *(1 - u for u in reversed(_NEAR))]
_BEYOND = [*_NEAR, *(0.0309 * 1.17**k for k in range(42)), *(1.03 * 2.0**k for k in (5, 6, 7, 8, 10, 12, 16, 24, 36))]


class Cloud:
    """Some points, held as a column of balls for each variable."""

    def __init__(self, columns: Mapping[Term, Column], size: int) -> None:
        self.columns, self.size = columns, size
        self._known = {id(variable): column for variable, column in columns.items()}

    def values(self, term: Term) -> Column:
        with ctx.workprec(BITS):
            return self._values(term)

    def _values(self, term: Term) -> Column:
        if (column := self._known.get(id(term))) is None:
            column = self._known[id(term)] = self._compute(term)
        return column

    def _compute(self, term: Term) -> Column:
        op = term.op
        if not term.free and term.sort.numeric:
            return [_NAN if (ball := enclose(term, BITS)) is None else ball] * self.size
        if not term.args or any(arg.sort.parts for arg in term.args):
            return [{"true": True, "false": False}.get(op) if term.sort is BOOL else _NAN] * self.size
        columns = [self._values(arg) for arg in term.args]
        if op == "pow" and term.args[1].op == "num" and term.args[1].sort is INT:
            k = int(term.args[1].data)
            return [u * u if k == 2 else u**k for u in columns[0]]
        if op in _FOLDED:
            return reduce(lambda left, right: list(map(_FOLDED[op], left, right)), columns)
        if op in _UNARY:
            return list(map(_UNARY[op], columns[0]))
        if op in COMPARISONS:
            return [compare(op, *pair) for pair in zip(*columns, strict=True)]
        if op == "ite":
            return [then if condition else otherwise for condition, then, otherwise in zip(*columns, strict=True)]
        return [connect(op, iter(row)) for row in zip(*columns, strict=True)]

    def signs(self, term: Term) -> list[int]:
        """1 or -1 at each point, or 0 where the value is too small to tell."""
        return [(value > 0) - (value < 0) for value in self.values(term)]

    def sign(self, term: Term) -> int | None:
        """The one sign that the term has, 0 if it seems to vanish, or None if it has both."""
        return common_sign(self.signs(term))

    def allows(self, formula: Term) -> bool:
        return False not in self.values(formula)

    def where(self, *formulas: Term) -> "Cloud":
        truths = [self.values(formula) for formula in formulas]
        truths = [column for column in truths if True in column or False in column]  # the others seem to be identities
        kept = [k for k in range(self.size) if all(column[k] for column in truths)]
        if len(kept) == self.size:
            return self
        return Cloud({x: [column[k] for k in kept[:POINTS]] for x, column in self.columns.items()}, len(kept[:POINTS]))


def common_sign(signs: Sequence[int]) -> int | None:
    return None if 1 in signs and -1 in signs else 1 if 1 in signs else -1 if -1 in signs else 0


def value_at(term: Term, x: Term, point: Any) -> Any:
    return Cloud({x: [point]}, 1).values(term)[0]


def sample(variables: Sequence[Term], hypotheses: Sequence[Term]) -> Cloud:
    """Points that meet the hypotheses, at many scales. In one variable they are in increasing order."""
    with ctx.workprec(BITS):
        if len(variables) == 1:
            return _grid(variables[0], hypotheses).where(*hypotheses)
        cloud = _scattered(variables, hypotheses, POINTS).where(*hypotheses)
        return cloud if cloud.size > POINTS // 3 else _scattered(variables, hypotheses, 8 * POINTS).where(*hypotheses)


def _ends(bounds: Sequence[Bound], cloud: Cloud) -> list[Column]:
    """The tightest lower bound at each point, and the tightest upper bound."""
    usable = [bound for bound in bounds if bound.value.free <= cloud.columns.keys()]
    sides = [[cloud.values(bound.value) for bound in usable if bound.side == side] for side in (1, -1)]
    return [
        [reduce(tightest, row) for row in zip(*columns, strict=True)] if columns else [None] * cloud.size
        for columns, tightest in zip(sides, (arb.max, arb.min), strict=True)
    ]


def _placed(low: Any, high: Any, share: float, distance: float) -> Any:
    if low is None or high is None:
        return (arb(distance) if low is high else high - abs(distance) if low is None else low + abs(distance)).mid()
    return (low + (high - low) * share).mid()


def _grid(x: Term, hypotheses: Sequence[Term]) -> Cloud:
    (low,), (high,) = _ends(bounds_on(x, hypotheses), Cloud({}, 1))
    distances = [sign * distance for sign in (1, -1) for distance in _BEYOND]
    around_zero = [arb(d) for d in distances if (low is None or d > low) and (high is None or d < high)]
    if low is None or high is None:
        points = [_placed(low, high, 0, distance) for distance in _BEYOND] if low is not high else []
        spans_zero = not (low is not None and low > -1) and not (high is not None and high < 1)
    else:
        points, spans_zero = [_placed(low, high, share, 0) for share in _BETWEEN], high - low > 10
    points = sorted([*points, *(around_zero[:: 1 + (low is not high)] if spans_zero else [])])
    return Cloud({x: (points := points[::2] if len(points) > POINTS else points)}, len(points))


def _scattered(variables: Sequence[Term], hypotheses: Sequence[Term], count: int) -> Cloud:
    random, cloud = Random(0), Cloud({}, count)
    for x in variables:
        column = []
        for low, high in zip(*_ends(bounds_on(x, hypotheses), cloud), strict=True):
            share, spread = random.random(), random.choice((1.5, 1.5, 3, 3, 6, 14))
            share = random.choice((share, share, share, share**8, 1 - share**8))
            column.append(_placed(low, high, share, random.choice((1, -1)) * 2 ** random.uniform(-spread, spread)))
        cloud = Cloud({**cloud.columns, x: column}, count)
    return cloud
