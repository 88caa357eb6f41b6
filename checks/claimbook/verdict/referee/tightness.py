"""Is the bound tight? Each sharper bound that the search refutes gives a point at which the two sides are closer."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from claimbook.budget import Budget
from claimbook.numeric.enclosures import enclose
from claimbook.printing import show
from claimbook.prove.goal import Library
from claimbook.reviews import Tightness
from claimbook.terms import FALSE, Statement, Term, Variable, eq, ne, num, opened, plain, substitute, within
from claimbook.verdict.judge import Point, specialised
from claimbook.verdict.points import PointSearch, describe

_MOST_BOUNDS, _MISSES, _CLOSE_ENOUGH = 2, 3, 1e-4


class _Bound(NamedTuple):
    statement: Statement  # whose conclusion is the one inequality
    smaller: Term
    larger: Term

    def breaking(self, sharper: Term, budget: Budget, *given: Term) -> Point | None:
        """A point at which the hypotheses hold and the sharper statement does not."""
        statement = Statement(self.statement.variables, (*self.statement.hypotheses, *given), sharper)
        return PointSearch(statement, "counterexample", budget, Library()).advance(budget, up_to=2)

    def value(self, term: Term, point: Point) -> float | None:
        holder = specialised(Statement(self.statement.variables, (), eq(term, 0)), point.sorts)
        values = {variable.term: value for variable, value in zip(holder.variables, point.values, strict=True)}
        ball = enclose(plain(substitute(holder.conclusion.args[0], values)), 256)
        return float(ball) if ball is not None and ball.rel_accuracy_bits() > 20 else None

    def found(self, point: Point, *, attained: bool = False, ratio: float | None = None, gap: float = 0.0) -> Tightness:
        at = describe(self.statement, point)
        return Tightness(show(self.smaller), show(self.larger), at, attained, ratio, gap)


def tightness(statement: Statement, budget: Budget) -> list[Tightness]:
    # At size 1 most inequalities are equalities, which says nothing of their constants.
    sizes = dict.fromkeys(size for variable in statement.variables for size in variable.shape if size.op == "var")
    wider = Statement(
        statement.variables, (*statement.hypotheses, *(size >= 2 for size in sizes)), statement.conclusion
    )
    bounds = [bound for bound in _bounds(wider) if bound.smaller.free or bound.larger.free][:_MOST_BOUNDS]
    found = (_closest(bound, budget.part(1 / (len(bounds) - done))) for done, bound in enumerate(bounds))
    return [each for each in found if each is not None]


def _bounds(statement: Statement) -> Iterator[_Bound]:
    variables, hypotheses, conclusion = statement.variables, statement.hypotheses, statement.conclusion
    match conclusion:
        case Term("le" | "lt", (smaller, larger)) | Term("ge" | "gt", (larger, smaller)):
            yield _Bound(statement, smaller, larger)
        case Term("and", parts):
            for part in parts:
                yield from _bounds(Statement.of(variables, hypotheses, part))
        case Term("all", (low, high, predicate)):
            index, body = opened(predicate, [variable.term for variable in variables])
            inside = (*hypotheses, within(low, index, high))
            yield from _bounds(Statement.of((*variables, Variable(index)), inside, body))


def _closest(bound: _Bound, budget: Budget) -> Tightness | None:
    _, smaller, larger = bound
    may_touch = bound.statement.conclusion.op in ("le", "ge")
    # Where both sides vanish, as at x = y, any constant would do.
    zero_counts = num(0) in (smaller, larger) or len(bound.statement.variables) == 1
    nonzero = [] if zero_counts else [ne(larger, 0)]
    if may_touch and (point := bound.breaking(smaller < larger, budget.part(0.3), *nonzero)):
        return bound.found(point, attained=True)
    if num(0) not in (smaller, larger) and (best := _least(bound, 1 - smaller / larger, budget, smaller > 0)):
        return bound.found(best[1], ratio=1 - best[0], gap=best[0])
    best = _least(bound, larger - smaller, budget)
    return bound.found(best[1], gap=best[0]) if best and best[0] > 0 else None


def _least(bound: _Bound, slack: Term, budget: Budget, *given: Term) -> tuple[float, Point] | None:
    """Aim at a fraction of the least slack so far, and at a larger fraction after each miss."""
    best, sharper, factor, misses = None, FALSE, 0.01, 0
    while misses < _MISSES and not budget.spent:
        point = bound.breaking(sharper, budget.part(0.5), *given)
        if point is not None and (value := bound.value(slack, point)) is not None:
            best = value, point
        else:
            misses, factor = misses + 1, factor**0.2
        if best is None or best[0] < _CLOSE_ENOUGH:
            break
        sharper = slack >= Fraction(f"{best[0] * factor:.3g}")
    return best
