"""A plot's geometry. The page draws it as SVG and the style sheet colours it, so it suits light and dark."""

from math import ceil, floor, log10
from typing import NamedTuple

from claimbook.reviews import Plot, Point

WIDTH, HEIGHT = 520, 320
LEFT, RIGHT, TOP, BOTTOM = 52, WIDTH - 14, 10, HEIGHT - 26
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis:
    def __init__(self, values: list[float], start: float, end: float, *, log: bool) -> None:
        self.log, self.start, self.end = log, start, end
        self.whole = all(float(value).is_integer() for value in values)
        scaled = [self._scaled(value) for value in values] or [0.0]
        low, high = min(scaled), max(scaled)
        margin = 0.04 * (high - low) if high - low > 1e-9 * abs(high) else max(1.0, abs(high) / 10)
        self.low, self.high = low - margin, high + margin

    def _scaled(self, value: float) -> float:
        return log10(value) if self.log else value

    def place(self, value: float) -> float:
        share = (self._scaled(value) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        """Round values, each with its position."""
        if self.log:
            powers = range(floor(self.low), ceil(self.high) + 1, ceil((self.high - self.low) / 7))
            leading = (1, 2, 5) if self.high - self.low < 2.5 else (1,)
            values = [digit * 10.0**power for power in powers for digit in leading]
        else:
            least = max((self.high - self.low) / 7, self.whole)
            step = next(size for digit in (1, 2, 5, 10) if (size := digit * 10.0 ** floor(log10(least))) >= least)
            values = [k * step for k in range(ceil(self.low / step), floor(self.high / step) + 1)]
        return [(self.place(v), _label(v)) for v in values if self.low <= self._scaled(v) <= self.high]


class Drawing(NamedTuple):
    x: Axis
    y: Axis
    traces: list[list[list[Point]]]  # as `Plot.traces`, in the picture's coordinates


def drawing(plot: Plot) -> Drawing:
    def drawable(point: Point) -> bool:
        return (point[0] > 0 or not plot.log_x) and (point[1] > 0 or not plot.log_y)

    traces = [[kept for path in trace.paths if (kept := list(filter(drawable, path)))] for trace in plot.traces]
    points = [point for paths in traces for path in paths for point in path]
    x = Axis([point[0] for point in points], LEFT, RIGHT, log=plot.log_x)
    y = Axis([point[1] for point in points], BOTTOM, TOP, log=plot.log_y)
    return Drawing(x, y, [[[(x.place(u), y.place(v)) for u, v in path] for path in paths] for paths in traces])


def through(points: list[Point]) -> str:
    return " ".join([f"{x},{y}" for x, y in points])


def _label(value: float) -> str:
    if value and not 1e-3 <= abs(value) < 1e5:
        digits, power = f"{value:.4e}".split("e")
        scale = f"{float(digits):g}·".removeprefix("1·")
        return f"{scale}10{str(int(power)).translate(_SUPERSCRIPTS)}".replace("-", "−")
    return f"{value:.10g}".replace("-", "−")
