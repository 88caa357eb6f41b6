"""What hypotheses say about one unknown at a time."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose
from claimbook.symbolic.formulas import ORDERS, gap_of, is_strict
from claimbook.symbolic.solving import linear_parts
from claimbook.terms import Term, make

_SHAPES = {"ge": (1, False), "gt": (1, True), "le": (-1, False), "lt": (-1, True), "eq": (0, False)}
_OPERATORS = {shape: op for op, shape in _SHAPES.items()}


class Bound(NamedTuple):
    """An unknown lies above the value if `side` is 1, below it if `side` is -1, and on it if `side` is 0."""

    value: Term
    side: int
    strict: bool

    def on(self, x: Term) -> Term:
        return make(_OPERATORS[self.side, self.strict], x, self.value)


def written_bounds(formula: Term) -> list[tuple[Term, Bound]]:
    """Each side of an inequality or an equation between numbers, and the bound that the other side puts on it."""
    if formula.op not in _SHAPES or not formula.args[0].sort.numeric:
        return []
    (left, right), (side, strict) = formula.args, _SHAPES[formula.op]
    return [(left, Bound(right, side, strict)), (right, Bound(left, -side, strict))]


@cache
def as_bound(hypothesis: Term, x: Term) -> Bound | None:
    """An inequality that is linear in a variable or other atom, with a constant coefficient, solved for it."""
    if hypothesis.op not in ORDERS or not x.free <= hypothesis.free:
        return None
    if not (parts := linear_parts(normal(gap_of(hypothesis)), x)):
        return None
    rest, rate = parts
    if rate.free or (ball := enclose(rate)) is None or ball.contains(0):
        return None
    return Bound(normal(-rest / rate), 1 if ball > 0 else -1, is_strict(hypothesis))


def bounds_on(x: Term, hypotheses: Iterable[Term]) -> list[Bound]:
    """Of the constant bounds on each side, only the tightest is kept."""
    found = dict.fromkeys(bound for hypothesis in hypotheses if (bound := as_bound(hypothesis, x)))
    kept = [bound for bound in found if bound.value.free or enclose(bound.value) is None]
    for side in (1, -1):
        constant = [b for b in found if b.side == side and not b.value.free and enclose(b.value) is not None]
        kept += sorted(constant, key=lambda b: ((b.side * enclose(b.value)).mid(), b.strict))[-1:]
    return kept
