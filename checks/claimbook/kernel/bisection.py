"""The Arb oracle for formulas over a box: halve the box until each part settles the formula."""

import operator
from collections.abc import Mapping
from functools import cache, reduce
from typing import Any

from flint import arb, arb_series, ctx

from claimbook.budget import Budget, charge
from claimbook.kernel.calculus import slope
from claimbook.kernel.evaluation import DEFAULT_SECONDS, Unknown, need, working_precision
from claimbook.kernel.intervals import INFINITY, NIL, Box, Interval, constant, hull, minus, plus, times
from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import ANALYTIC, INT, OPPOSITE, REAL, SPANS, Term, conjunction, implies

ORDER, MAX_HALVINGS, DEFAULT_BOXES = 8, 44, 1_000_000
_SERIES_COST = 1e-5


def _middle(low: Any, high: Any) -> Any:
    if low.is_finite() and high.is_finite():
        return min(max(((low + high) / 2).mid(), low), high)
    return NIL if low < 0 < high else (2 * low + 1).upper() if low.is_finite() else (2 * high - 1).lower()


def _series(term: Term, at: Any) -> Any:
    """The Taylor series of a term in one variable, which must be analytic throughout the ball."""

    @cache
    def of(part: Term) -> Any:
        if not part.free or part.op == "var":
            return arb_series([at, 1] if part.free else [arb.union(*constant(part, ctx.prec))], prec=ORDER + 1)
        charge(_SERIES_COST)
        need(part.op in (*ANALYTIC, "add", "sub", "mul", "div", "pow", "neg"))
        a, *rest = map(of, part.args)
        match part.op:
            case "add" | "sub" | "mul" | "div":
                need(part.op != "div" or rest[0][0] != 0)
                result = reduce(getattr(operator, part.op.replace("div", "truediv")), rest, a)
            case "pow" if (
                part.args[1].op == "num" and part.args[1].sort is INT and abs(k := int(part.args[1].data)) < 99
            ):
                need(k >= 0 or a[0] != 0)
                result = reduce(operator.mul, [a if k > 0 else a.inv() for _ in range(abs(k))], a * 0 + 1)
            case "sinh" | "cosh" | "tanh":
                up, down = a.exp(), (-a).exp()
                need(up[0] + down[0] > 0)
                result = (up + down) / 2 if part.op == "cosh" else (up - down) / (2 if part.op == "sinh" else up + down)
            case op:
                need(all(SPANS[op].interior.between_ends(a[0])) if op in SPANS else op == "neg" or a[0] > 0)
                result = -a if op == "neg" else (a.log() * rest[0]).exp() if op == "pow" else getattr(a, op)()
        need(result.prec > ORDER and all(coefficient.is_finite() for coefficient in result.coeffs()))
        return result

    return of(term)


def _taylor_floor(term: Term, low: Any, high: Any) -> Any:
    """A lower bound by Taylor's theorem, with Lagrange's remainder."""
    try:
        need((whole := low.union(high)).is_finite())
        near, far, step = _series(term, whole.mid()), _series(term, whole), arb(0, whole.rad())
    except Unknown:
        return -INFINITY
    return hull(reduce(lambda total, k: total * step + near[k], reversed(range(ORDER)), far[ORDER]))[0]


def _mean_value_floor(term: Term, ranges: Mapping[Term, Interval]) -> Any:
    """A lower bound by the mean value theorem, from the lowest side in each direction where the term is monotone."""
    whole, centre, change = Box(ranges), {}, (NIL, NIL)  # nothing is given here: the path may leave the hypotheses
    for x, (low, high) in ranges.items():
        derivative, conditions = slope(term, x)
        if not all(settled(condition, True, whole) for condition in conditions):
            return -INFINITY
        rate = whole.enclose(derivative)
        start = low if rate[0] >= 0 else high if rate[1] <= 0 else INFINITY
        centre[x] = (start if start.is_finite() else _middle(low, high),) * 2
        change = plus(change, times(rate, minus((low, high), centre[x])))
    return plus(Box(centre).enclose(term), change)[0]


def settled(formula: Term, truth: bool, box: Box, ranges: Mapping[Term, Interval] | None = None) -> bool:
    """Whether the formula certainly has this truth value. With `ranges`, the sharper forms are tried too."""
    op, args = formula.op, formula.args
    if op in ("and", "or", "not", "implies"):
        wanted = (truth != (op == "not" or (op == "implies" and place == 0)) for place in range(len(args)))
        parts = (settled(arg, value, box, ranges) for arg, value in zip(args, wanted, strict=True))
        return all(parts) if (op == "and") == truth else any(parts)
    if op not in OPPOSITE or not args[0].sort.numeric:
        return op == ("true" if truth else "false")
    op, (left, right) = op if truth else OPPOSITE[op], args
    if op in ("eq", "ne"):
        return settled((left <= right) & (left >= right), op == "eq", box, ranges)
    gap = left - right if op in ("ge", "gt") else right - left
    enough = operator.ge if op in ("le", "ge") else operator.gt
    low, high = box.enclose(gap)
    if ranges is None or enough(low, 0) or not enough(high, 0):
        return bool(enough(low, 0))
    if len(gap.free) == 1 and enough(_taylor_floor(gap, *ranges[next(iter(gap.free))]), 0):
        return True
    return bool(enough(_mean_value_floor(gap, ranges), 0))


@rule
def bisect(
    goal: Term,
    given: tuple[Term, ...],
    limits: tuple[tuple[Term, Term | None, Term | None], ...],
    precision: int,
    *,
    effort: int = DEFAULT_BOXES,
    seconds: float = DEFAULT_SECONDS,
) -> Term:
    """low <= x <= high for each of the limits → given → goal. An end is a closed number, or None for no end."""
    given, limits = tuple(given), tuple(limits)  # an iterator would be used, and then missing from the theorem
    variables, budget = [x for x, _, _ in limits], Budget(seconds)
    if not variables or any(x.op != "var" or x.sort is not REAL for x in variables) or not goal.free <= {*variables}:
        raise Rejected("the box must give a range to each variable, and all must be real")
    with working_precision(precision):
        start = {
            x: (
                -INFINITY if low is None else constant(low, precision)[0],
                INFINITY if high is None else constant(high, precision)[1],
            )
            for x, low, high in limits
        }
        waiting = [(start, 0)] if all(low <= high for low, high in start.values()) else []
        while waiting:
            (ranges, depth), effort = waiting.pop(), effort - 1
            box = Box(ranges, given)
            if any(settled(hypothesis, False, box) for hypothesis in given) or settled(goal, True, box, ranges):
                continue
            if effort <= 0 or depth > MAX_HALVINGS * len(variables) or budget.spent:
                raise Rejected("a part of the box is undecided")
            low, high = ranges[x := variables[depth % len(variables)]]
            waiting += [
                ({**ranges, x: half}, depth + 1) for half in ((low, _middle(low, high)), (_middle(low, high), high))
            ]
    ends = [(low, x) for x, low, _ in limits] + [(x, high) for x, _, high in limits]
    return implies(conjunction(*(a <= b for a, b in ends if a is not None and b is not None)), *given, goal)
