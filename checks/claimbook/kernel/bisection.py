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
                need(op not in SPANS or hasattr(a, op))  # Arb has no series for some functions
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


def _rates(term: Term, whole: Box, ranges: Mapping[Term, Interval]) -> dict[Term, Interval] | None:
    """The derivative in each direction in which the box has width, if the term has them all throughout."""
    slopes = {x: slope(term, x) for x in _moving(ranges)}
    if all(settled(condition, True, whole) for _, conditions in slopes.values() for condition in conditions):
        return {x: whole.enclose(derivative) for x, (derivative, _) in slopes.items()}
    return None


def _moving(ranges: Mapping[Term, Interval]) -> list[Term]:
    return [x for x, (low, high) in ranges.items() if low < high]


def _lowest_face(rates: Mapping[Term, Interval], ranges: Mapping[Term, Interval]) -> dict[Term, Interval]:
    """For each direction in which a term is monotone, the end at which it is least, if that is finite."""
    ends = {x: ranges[x][0 if rate[0] >= 0 else 1] for x, rate in rates.items() if rate[0] >= 0 or rate[1] <= 0}
    return {x: (end, end) for x, end in ends.items() if end.is_finite()}


def _mean_value_floor(term: Term, box: Box, ranges: Mapping[Term, Interval]) -> Any:
    """A lower bound by the mean value theorem, from the lowest side in each direction where the term is monotone."""
    whole = Box(ranges) if box.given else box  # nothing may be given: the path may leave the hypotheses
    if (rates := _rates(term, whole, ranges)) is None:
        return -INFINITY
    centre = {**ranges, **{x: (_middle(*ranges[x]),) * 2 for x in rates}, **_lowest_face(rates, ranges)}
    changes = (times(rate, minus(ranges[x], centre[x])) for x, rate in rates.items())
    return reduce(plus, changes, Box(centre).enclose(term))[0]


def _gap(op: str, left: Term, right: Term) -> Term:
    return left - right if op in ("ge", "gt") else right - left


def _successors(goal: Term, box: Box, ranges: dict[Term, Interval], depth: int) -> list[dict[Term, Interval]]:
    """Boxes on which the goal is enough. A face will do only with nothing given, since it may miss the hypotheses."""
    if not (moving := _moving(ranges)):
        raise Rejected("a point of the box is undecided")
    x = moving[depth % len(moving)]
    if (
        not box.given
        and goal.op in ("le", "lt", "ge", "gt")
        and (rates := _rates(_gap(goal.op, *goal.args), box, ranges))
    ):
        if face := _lowest_face(rates, ranges):
            return [ranges | face]
        spreads = {y: times(minus(rate, rate), minus(ranges[y], ranges[y]))[1] for y, rate in rates.items()}
        x = max(spreads, key=spreads.__getitem__) if all(spread.is_finite() for spread in spreads.values()) else x
    low, high = ranges[x]
    return [ranges | {x: half} for half in ((low, _middle(low, high)), (_middle(low, high), high))]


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
    gap = _gap(op, left, right)
    enough = operator.ge if op in ("le", "ge") else operator.gt
    low, high = box.enclose(gap)
    if ranges is None or enough(low, 0) or not enough(high, 0):
        return bool(enough(low, 0))
    if len(gap.free) == 1 and enough(_taylor_floor(gap, *ranges[next(iter(gap.free))]), 0):
        return True
    return bool(enough(_mean_value_floor(gap, box, ranges), 0))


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
            waiting += [(part, depth + 1) for part in _successors(goal, box, ranges, depth)]
    ends = [(low, x) for x, low, _ in limits] + [(x, high) for x, _, high in limits]
    return implies(conjunction(*(a <= b for a, b in ends if a is not None and b is not None)), *given, goal)
