"""Terms evaluated in floating point at many points at once, with a running estimate of the rounding error."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from claimbook.terms import BOOL, COMPARISONS, Term

Array: TypeAlias = Any
Estimate: TypeAlias = tuple[Array, Array]  # values, and the size that their rounding errors are relative to

TOLERANCE = 1e-12
_NAMES = {"asin": "arcsin", "atan": "arctan"}
_SMOOTH = ("exp", "log", "sqrt", "sin", "cos", "tan", "asin", "atan", "sinh", "cosh", "tanh", "abs")
_FUNCTIONS: dict[str, Callable[[Array], Array]] = {op: getattr(np, _NAMES.get(op, op)) for op in _SMOOTH}
_FUNCTIONS["erf"] = np.vectorize(math.erf, otypes=[float])
_ARITHMETIC = ("add", "sub", "mul", "neg", "div", "pow", "min", "max", "floor", "ceil", "ite", "num", "pi")
_LOGIC = ("and", "or", "not", "implies", "true", "false")


def is_unknown(term: Term) -> bool:
    """Whether the term is a coordinate of its own, not a function of its arguments."""
    if term.op in COMPARISONS:
        return not (term.args[0].sort.numeric or term.args[0].sort is BOOL)
    return term.op not in (*_FUNCTIONS, *_ARITHMETIC, *_LOGIC)


class Cloud:
    def __init__(self, unknowns: list[Term], points: Array) -> None:
        self.unknowns, self.points = unknowns, points  # a row for each unknown, a column for each point
        self._known: dict[Term, Estimate] = {u: (row, abs(row)) for u, row in zip(unknowns, points, strict=True)}

    def __len__(self) -> int:
        return int(self.points.shape[1])

    def at(self, points: Array) -> "Cloud":
        return Cloud(self.unknowns, points)

    def value(self, term: Term) -> Array:
        return self.estimate(term)[0] + np.zeros(len(self))

    def slack(self, term: Term) -> Array:
        """The value relative to the size of the parts that cancel in it; NaN where there is none."""
        value, size = self.estimate(term)
        with np.errstate(all="ignore"):
            return np.where(np.isfinite(size), value / (size + 1e-200), np.nan) + np.zeros(len(self))

    def nonnegative(self, term: Term) -> bool:
        return not (self.slack(term) < -100 * TOLERANCE).any()

    def positive(self, term: Term) -> bool:
        moderate = (abs(self.points) < 20).all(axis=0)  # elsewhere, a 0 may be underflow
        return self.nonnegative(term) and not (moderate & (self.value(term) == 0)).any()

    def sign(self, term: Term) -> int:
        """1 if the term is never negative, -1 if it is never positive, and otherwise 0."""
        return 1 if self.nonnegative(term) else -1 if self.nonnegative(-term) else 0

    def holds(self, formula: Term) -> Array:
        op, args = formula.op, formula.args
        if is_unknown(formula):
            return self.value(formula) > 0
        if op in COMPARISONS and args[0].sort.numeric:
            slack = self.slack(args[1] - args[0] if op in ("le", "lt") else args[0] - args[1])
            if op in ("eq", "ne"):
                return abs(slack) <= TOLERANCE if op == "eq" else abs(slack) > TOLERANCE
            return slack > TOLERANCE if op in ("lt", "gt") else slack >= 0
        parts = [self.holds(arg) for arg in args]
        match op:
            case "not":
                return ~parts[0]
            case "implies":
                return ~parts[0] | parts[1]
            case "eq" | "ne":
                return (parts[0] == parts[1]) == (op == "eq")
            case "ite":
                return np.where(*parts)
        every = op in ("and", "true")
        return reduce(np.logical_and if every else np.logical_or, parts, np.full(len(self), every))

    def estimate(self, term: Term) -> Estimate:
        if term not in self._known:
            with np.errstate(all="ignore"):
                self._known[term] = self._compute(term)
        return self._known[term]

    def _compute(self, term: Term) -> Estimate:
        op = term.op
        if op in ("num", "pi") or is_unknown(term):
            huge = op != "pi" and (op != "num" or abs(term.data) > 1e300)
            value = np.float64(np.nan if huge else np.pi if op == "pi" else float(term.data))
            return value, abs(value)
        if op == "ite":
            chosen, (a, size_a), (b, size_b) = self.holds(term.args[0]), *map(self.estimate, term.args[1:])
            return np.where(chosen, a, b), np.where(chosen, size_a, size_b)
        (a, size_a), *rest = map(self.estimate, term.args)
        if op in ("add", "mul"):
            for b, size_b in rest:
                a, size_a = (a + b, size_a + size_b) if op == "add" else (a * b, abs(a) * size_b + abs(b) * size_a)
            return a, size_a
        if op in _FUNCTIONS:
            value, step = _FUNCTIONS[op](a), 1e-14 * size_a
            above, below = (abs(_FUNCTIONS[op](a + shift) - value) for shift in (step, -step))
            return value, abs(value) + 1e14 * np.fmax(above, below)
        if not rest:
            return (-a, size_a) if op == "neg" else (getattr(np, op)(a), size_a)
        b, size_b = rest[0]
        match op:
            case "sub":
                return a - b, size_a + size_b
            case "div":
                return a / b, (size_a + abs(a / b) * size_b) / abs(b)
            case "pow":
                spread = np.where(
                    a == 0, 0, abs(b) * size_a / abs(a) + abs(np.log(abs(a))) * size_b * bool(term.args[1].free)
                )
                return a**b, abs(a**b) * (1 + spread)
        return (np.minimum if op == "min" else np.maximum)(a, b), np.maximum(size_a, size_b)
