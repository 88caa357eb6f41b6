"""The plot that any inequality in one variable gets: each side, where the hypotheses hold."""

from itertools import pairwise
from math import ceil, floor, isfinite, nan

from claimbook.numeric import float_function
from claimbook.printing import show
from claimbook.reviews import Plot, Trace
from claimbook.symbolic.formulas import ORDERS
from claimbook.terms import INT, Statement, conjunction, subterms
from claimbook.verdict.referee.plotting import evenly, runs, value_of

_REACH, _INTEGERS = 3.0, 16  # how much of an unbounded domain to show


def both_sides(statement: Statement, witness: float | None) -> Plot | None:
    conclusion = statement.conclusion
    comparisons = conclusion.args if conclusion.op == "and" else (conclusion,)
    if len(statement.variables) != 1 or len(comparisons) > 3 or any(part.op not in ORDERS for part in comparisons):
        return None
    x = statement.variables[0].term
    if not x.sort.numeric or (window := _window(statement, witness)) is None:
        return None
    whole, allowed = x.sort is INT, float_function(conjunction(*statement.hypotheses), [x])
    low, high = window
    xs: list[float] = [*range(ceil(low), floor(high) + 1, ceil((high - low) / 60))] if whole else evenly(low, high)
    inside = [allowed(at) > 0 for at in xs]
    sides = {side: float_function(side, [x]) for part in comparisons for side in part.args}
    values = [[float(f(at)) if met else nan for at, met in zip(xs, inside, strict=True)] for f in sides.values()]
    if len(finite := sorted(y for column in values for y in column if isfinite(y))) < 4:
        return None
    # A pole would flatten all the rest.
    bottom, top = finite[len(finite) // 20], finite[-1 - len(finite) // 20]
    bottom, top = 2 * bottom - top, 2 * top - bottom
    traces = []
    for side, column in zip(sides, values, strict=True):
        shown = [(at, y if bottom <= y <= top else nan) for at, y in zip(xs, column, strict=True)]
        traces.append(Trace("series" if whole else "line", runs(shown), show(side)))
    if witness is not None:
        marks = runs([(witness, float(f(int(witness) if whole else witness))) for f in sides.values()])
        traces += [Trace("points", marks, "the witness")] if marks else []
    return Plot("Each side of the inequality, where the hypotheses hold.", traces, show(x))


def _window(statement: Statement, witness: float | None) -> tuple[float, float] | None:
    """The domain's ends are among the hypotheses' constants."""
    x = statement.variables[0].term
    constants = (part for part in subterms(*statement.hypotheses, under_binders=False) if not part.free)
    values = (value_of(part) for part in constants if part.sort.numeric)
    ends = sorted({0.0, *(sign * value for value in values for sign in (1, -1) if abs(value) < 1e12)})
    near = 2.5 * abs(witness) if witness and abs(witness) < 1 else _REACH  # a small failure shows only close up
    reach = max(_INTEGERS if x.sort is INT else near, ends[-1])
    ends = [ends[0] - reach, *ends, ends[-1] + reach]
    allowed = float_function(conjunction(*statement.hypotheses), [x])
    met = [
        end
        for low, high in pairwise(ends)
        if any(allowed(round(at) if x.sort is INT else at) > 0 for at in evenly(low, high, 8)[1:-1])
        for end in (low, high)
    ]
    if witness is not None and abs(witness) < 1e12 and not (met and min(met) <= witness <= max(met)):
        met += [witness - abs(witness) / 4, witness + abs(witness) / 4]
    return (min(met), max(met)) if met and min(met) < max(met) else None
