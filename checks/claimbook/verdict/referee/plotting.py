"""From the description of a figure to its points. Floats are enough: no verdict rests on a picture."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from math import isfinite

from claimbook.authoring.computations import evaluated
from claimbook.authoring.figures import Cobweb, Curve, Figure, Guide, Interval, Label, Layer, Points, Region, Series
from claimbook.errors import ClaimbookError
from claimbook.numeric import float_function
from claimbook.printing import show
from claimbook.results import Math
from claimbook.reviews import Plot, Point, Trace
from claimbook.terms import Term, eq, num, substitute

_SAMPLES, _COLUMNS, _ROWS = 400, 120, 60


def plot(figure: Figure) -> Plot:
    traces = [trace for layer in figure.layers for trace in _traces(layer, log_x=figure.log_x)]
    drawn = [point for trace in traces for path in trace.paths for point in path]
    if not drawn:
        raise ClaimbookError("nothing in it has a value within its window")
    xs, ys = zip(*drawn, strict=True)
    for guide in (layer for layer in figure.layers if isinstance(layer, Guide)):
        at = value_of(guide.position)
        ends = [(at, min(ys)), (at, max(ys))] if guide.vertical else [(min(xs), at), (max(xs), at)]
        traces.append(Trace("guide", runs(ends), _printed(guide.label)))
    x, y = next(filter(None, map(_axes, figure.layers)), ("", ""))
    return Plot(figure.caption, traces, figure.x or _printed(x), figure.y or _printed(y), figure.log_x, figure.log_y)


def value_of(term: Term) -> float:
    """Of a closed number, which may apply `computed` functions to numerals."""
    return float(float_function(evaluated(term)[0], [])())


def evenly(low: float, high: float, count: int = _SAMPLES) -> list[float]:
    return [low + (high - low) * k / count for k in range(count + 1)]


def runs(points: list[Point]) -> list[list[Point]]:
    """The points, split wherever there is no value."""
    groups = groupby(points, lambda point: isfinite(point[0]) and isfinite(point[1]))
    return [[(float(f"{x:.7g}"), float(f"{y:.7g}")) for x, y in run] for finite, run in groups if finite]


def _printed(label: Label) -> Math | str:
    return label if isinstance(label, str) else show(label)


def _axes(layer: Layer) -> tuple[Label, Label] | None:
    match layer:
        case Curve(variable) | Series(variable) | Cobweb(Curve(variable)):
            return variable, ""
        case Region(variables):
            return variables
    return None


def _ends(interval: Interval) -> tuple[float, float]:
    low, high = map(value_of, interval)
    if not low < high:
        raise ClaimbookError(f"a window runs from a lower number to a higher one, not from {low:g} to {high:g}")
    return low, high


def _traces(layer: Layer, *, log_x: bool) -> Iterator[Trace]:
    match layer:
        case Curve(variable, values, interval):
            low, high = _ends(interval)
            xs = [low * (high / low) ** t for t in evenly(0, 1)] if log_x and low > 0 else evenly(low, high)
            for value, label in values:
                function = float_function(value, [variable])
                yield Trace("line", runs([(x, function(x)) for x in xs]), _printed(label))
        case Cobweb(curve, start, steps):
            yield from _traces(curve, log_x=log_x)
            yield Trace("guide", [[(end, end) for end in _ends(curve.interval)]])
            function, x = float_function(curve.values[0][0], [curve.variable]), value_of(start)
            orbit = [(x, x)]
            for _ in range(steps):
                orbit += [(x, x := function(x)), (x, x)]
            yield Trace(
                "cobweb", runs(orbit), Math("orbit", rf"\text{{orbit of }} {show(eq(curve.variable, start)).latex}")
            )
        case Series(variable, value, indices, label):
            terms = [(n, value_of(substitute(value, {variable: num(n)}))) for n in indices]
            yield Trace("series", runs(list(terms)), _printed(label))
        case Points(coordinates, label, joined):
            marked = runs([(value_of(x), value_of(y)) for x, y in coordinates])
            yield Trace("series" if joined else "points", marked, _printed(label))
        case Region(variables, formula, (across, up), label):
            margin = float_function(formula, variables)
            yield Trace("region", _outlines(margin, _ends(across), _ends(up)), _printed(label))


def _outlines(margin: Callable[..., float], across: Point, up: Point) -> list[list[Point]]:
    """Cut the region into columns, and join the cuts of neighbouring columns that have equally many."""
    columns = [(x, _cuts(margin, x, *up)) for x in evenly(*across, _COLUMNS)]
    outlines = []
    for count, group in groupby(columns, lambda column: len(column[1])):
        alike = list(group)
        for piece in range(count):
            below = [(x, cuts[piece][0]) for x, cuts in alike]
            above = [(x, cuts[piece][1]) for x, cuts in reversed(alike)]
            outlines += runs(below + above)
    return outlines


def _cuts(margin: Callable[..., float], x: float, low: float, high: float) -> list[Point]:
    """The intervals of y in which the formula holds."""
    inset = (high - low) * 1e-6  # so that a strict inequality along the window's edge does not hide a thin strip
    samples = [(y, margin(x, y) > 0) for y in evenly(low + inset, high - inset, _ROWS)]
    edges = [low] * samples[0][1]
    for (before, inside), (after, later) in pairwise(samples):
        if inside != later:
            for _ in range(10):
                middle = (before + after) / 2
                before, after = (middle, after) if (margin(x, middle) > 0) == inside else (before, middle)
            edges.append(before)
    edges += [high] * samples[-1][1]
    return list(zip(edges[::2], edges[1::2], strict=True))
