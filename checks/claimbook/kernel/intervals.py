"""Interval arithmetic over a box. An interval is two exact ends, which may be infinite; the numbers in it are finite.

Every term has some real value, so where a domain is in doubt the answer is the whole line.
"""

from collections.abc import Collection, Mapping
from functools import cache, reduce
from typing import Any, TypeAlias

from flint import arb, ctx

from claimbook.budget import charge
from claimbook.kernel.evaluation import DEFAULT_SECONDS, Evaluator, Unknown
from claimbook.kernel.functions import FUNCTIONS, Shape
from claimbook.terms import INT, SPANS, Term, make
from claimbook.terms.primitives import POSITIVE, Span

Interval: TypeAlias = tuple[Any, Any]
NIL, UNIT, INFINITY = arb(0), arb(1), arb.pos_inf()
LINE = (-INFINITY, INFINITY)
_ENCLOSURE_COST = 5e-6


def hull(*balls: Any) -> Interval:
    if any(ball.is_nan() for ball in balls):
        return LINE
    return min([ball.lower() for ball in balls]), max([ball.upper() for ball in balls])  # exact, so min and max are too


def plus(a: Interval, b: Interval) -> Interval:
    return hull(a[0] + b[0], a[1] + b[1])


def minus(a: Interval, b: Interval) -> Interval:
    return hull(a[0] - b[1], a[1] - b[0])


def times(a: Interval, b: Interval) -> Interval:
    return hull(*[NIL if u.is_zero() or v.is_zero() else u * v for u in a for v in b])


def _clipped(a: Interval, low: Any, high: Any) -> Interval:
    return min(max(a[0], low), high), min(max(a[1], low), high)


def _magnitude(a: Interval) -> Interval:
    return hull(abs(a[0]), abs(a[1]), *([NIL] if a[0] < 0 < a[1] else []))


@cache
def _levels(op: str, precision: int) -> tuple[Interval, Interval]:
    """An enclosure of each end of a function's range."""
    low, high = FUNCTIONS[op].range if op in FUNCTIONS else (None, None)
    return (
        (-INFINITY, -INFINITY) if low is None else constant(low, precision),
        (INFINITY, INFINITY) if high is None else constant(high, precision),
    )


def _in_range(op: str, a: Interval) -> Interval:
    low, high = _levels(op, ctx.prec)
    return _clipped(a, low[0], high[1])


def _increasing(op: str, a: Interval) -> Interval:
    def value(u: Any) -> tuple[Any, ...]:
        is_open_end = not u.is_finite() or (u == 0 and SPANS.get(op) == POSITIVE)
        return _levels(op, ctx.prec)[u > 0] if is_open_end else (getattr(u, op)(),)

    return _in_range(op, hull(*value(a[0]), *value(a[1])))


@cache
def constant(term: Term, precision: int) -> Interval:
    try:
        return hull(arb(Evaluator(DEFAULT_SECONDS).value(term)))
    except Unknown:
        return LINE


class Box:
    """Encloses terms at those points of a box where each formula in `given` holds."""

    def __init__(self, ranges: Mapping[Term, Interval], given: Collection[Term] = ()) -> None:
        self.known = {id(variable): interval for variable, interval in ranges.items()}
        self.signs = {
            id(f.args[0]): f.op
            for f in given
            if f.op in ("lt", "gt", "ge") and f.args[1].data == 0 and f.args[1].op == "num"
        }
        self.given = given

    def enclose(self, term: Term) -> Interval:
        if (interval := self.known.get(id(term))) is None:
            charge(_ENCLOSURE_COST)
            interval = self._compute(term) if term.free else constant(term, ctx.prec)
            self.known[id(term)] = interval
        return interval

    def _argument(self, term: Term) -> tuple[Interval, bool]:
        """An enclosure, narrowed by the given sign, and whether the term is certainly not zero."""
        a, sign = self.enclose(term), self.signs.get(id(term))
        a = a if sign is None else _clipped(a, -INFINITY, NIL) if sign == "lt" else _clipped(a, NIL, INFINITY)
        return a, a[0] > 0 or a[1] < 0 or (sign in ("lt", "gt") and not a[0] == 0 == a[1])

    def _reciprocal(self, term: Term) -> Interval:
        a, nonzero = self._argument(term)
        pole = INFINITY if a[1] > 0 else -INFINITY
        return hull(*(pole if u == 0 else 1 / u if u.is_finite() else NIL for u in a)) if nonzero else LINE

    def _power(self, base: Term, exponent: Term) -> Interval:
        if exponent.op == "num" and exponent.sort is INT:
            k = abs(int(exponent.data))
            a = self.enclose(base) if exponent.data >= 0 else self._reciprocal(base)
            return hull(*(u**k if u.is_finite() else u for u in (a if k % 2 else _magnitude(a)))) if k else (UNIT, UNIT)
        (a, nonzero), b = self._argument(base), self.enclose(exponent)
        if a[0] >= 0 and a[1] > 0 and (nonzero or b[0] > 0):
            return _increasing("exp", times(b, _increasing("log", a)))
        return LINE

    def _compute(self, term: Term) -> Interval:
        op, args = term.op, term.args
        if op == "pow":
            return self._power(*args)
        if not args or not all(arg.sort.numeric for arg in args):
            return LINE
        a, *rest = map(self.enclose, args)
        match op:
            case "add" | "mul" | "sub":
                return reduce({"add": plus, "mul": times, "sub": minus}[op], rest, a)
            case "neg" | "abs":
                return hull(-a[0], -a[1]) if op == "neg" else _magnitude(a)
            case "div":
                return times(a, self._reciprocal(args[1]))
            case "min" | "max":
                return tuple(map(min if op == "min" else max, a, rest[0]))
            case "floor" | "ceil":
                return _increasing(op, a)
            case "sqrt":  # the root of a negative number is 0
                return _increasing(op, _clipped(a, NIL, INFINITY))
        return self._function(op, args[0]) if op in FUNCTIONS else LINE

    def _function(self, op: str, argument: Term) -> Interval:
        if (a := self._in_span(SPANS[op], argument)) is None:
            return LINE
        match FUNCTIONS[op].shape:
            case Shape.RISING | Shape.SIGMOID:
                return _increasing(op, a)
            case Shape.VALLEY:
                return _increasing(op, _magnitude(a))
        return _in_range(op, hull(getattr(a[0].union(a[1]), op)()))

    def _in_span(self, span: Span, argument: Term) -> Interval | None:
        """An enclosure of an argument that is certainly in the span."""
        if span == POSITIVE:
            a, nonzero = self._argument(argument)
            return a if nonzero and a[0] >= 0 else None
        a = self.enclose(argument)
        if all(span.between_ends(a[0]) + span.between_ends(a[1])):
            return a if not span.poles or getattr(a[0].union(a[1]), span.poles)() != 0 else None
        if span.closed and not span.poles and span.formula(make, argument) in self.given:
            low = -INFINITY if span.low is None else arb(span.low)
            return _clipped(a, low, INFINITY if span.high is None else arb(span.high))
        return None
