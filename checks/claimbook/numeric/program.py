"""Compiled terms, and the loops that they run, which count their steps."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import inf, nan
from typing import Any

from claimbook.budget import charge
from claimbook.numeric.arithmetic import FLOATS, Arithmetic
from claimbook.numeric.source import Source
from claimbook.terms import Term

MAX_STEPS = 300_000  # of all the loops in one evaluation
_RUN_COST, _STEP_COST, _CHARACTER_COST = 5e-6, 1.5e-6, 5e-7
_FAILURES = (ArithmeticError, TypeError, ValueError, RecursionError)  # TypeError: an undefined size or index


class Entries(list[Any]):
    """A vector as a function of its index, constant beyond each end."""

    def __call__(self, index: int) -> Any:
        return self[index] if 0 <= index < len(self) else self[0 if index < 0 else -1]


class Program:
    def __init__(self, terms: Sequence[Term], parameters: Sequence[Term], arithmetic: Arithmetic) -> None:
        self.arithmetic, self.steps, self._undefined = arithmetic, 0, [nan] * len(terms)
        source, code = _compiled(tuple(terms), tuple(parameters))
        operations, both = arithmetic.operations, arithmetic.operations["both"]
        self._folds: dict[str, tuple[Callable[[Any, Any], Any], float]] = {
            "sum": (operator.add, 0),
            "prod": (operator.mul, 1),
            "bigmax": (operations["max"], nan),
            "bigmin": (operations["min"], nan),
            "all": (both, 1.0),
            "any": (lambda first, second: -both(-first, -second), -1.0),
        }
        with arithmetic.setting():
            numerals = {f"k{k}": self._numeral(value) for k, value in enumerate(source.numerals)}
        loops = {"ranged": self._ranged, "running": self._running, "sampled": self._sampled, "recurse": self._recurse}
        namespace = {**operations, **numerals, **loops, "Entries": Entries, "reduce": reduce}
        exec(code, namespace)
        self._function = namespace["program"]

    def __call__(self, values: Sequence[Any]) -> list[Any]:
        with self.arithmetic.setting():
            return self.run([lowered(value, self.arithmetic) for value in values])

    def run(self, values: Sequence[Any]) -> list[Any]:
        """For values that are already `lowered`."""
        self.steps = 0
        try:
            return self._function(*values)  # type: ignore[no-any-return]
        except _FAILURES:
            return self._undefined
        finally:
            charge(_RUN_COST + _STEP_COST * self.steps)

    def _numeral(self, value: Fraction) -> Any:
        return value.numerator if value.denominator == 1 else self.arithmetic.real(value)

    def _indices(self, low: int, high: int) -> range:
        self.steps += max(high - low, 0)
        if self.steps > MAX_STEPS:
            self.steps = MAX_STEPS
            raise OverflowError
        return range(low, high)

    def _ranged(self, op: str, low: int, high: int, body: Callable[[int], Any]) -> Any:
        combine, empty = self._folds[op]
        return reduce(combine, map(body, indices)) if (indices := self._indices(low, high)) else empty

    def _running(self, op: str, low: int, body: Callable[[int], Any]) -> Callable[[int], Any]:
        combine, empty = self._folds[op]
        partial: list[Any] = []

        def up_to(high: int) -> Any:
            for index in self._indices(low + len(partial), high):
                partial.append(combine(partial[-1], body(index)) if partial else body(index))
            return partial[high - low - 1] if high > low else empty

        return up_to

    def _sampled(self, op: str, samples: Sequence[Any], body: Callable[[Any], Any]) -> Any:
        """Stops at a sample that settles the quantifier, since nested ones are costly."""
        combine, margin = self._folds[op]
        for sample in samples:
            self._indices(0, 1)
            margin = combine(margin, body(sample))
            if (margin < 0 if op == "all" else margin > 0) is True:
                break
        return margin

    def _recurse(self, step: Callable[[int], Callable[[Any], Any]], state: Any, count: int) -> Any:
        for index in self._indices(0, count):
            state = _remembered(step(index)(state))
        return state


def _remembered(value: Any) -> Any:
    """A vector state reads the one before it many times, which would take exponential time."""
    if not callable(value):
        return value
    known: dict[int, Any] = {}

    def entry(index: Any) -> Any:
        if type(index) is not int:
            return value(index)
        if index not in known:
            known[index] = _remembered(value(index))
        return known[index]

    return entry


@lru_cache(maxsize=4096)
def _compiled(terms: tuple[Term, ...], parameters: tuple[Term, ...]) -> tuple[Source, Any]:
    source = Source(terms, parameters)
    charge(_CHARACTER_COST * len(source.text))
    return source, compile(source.text, "<term>", "exec")


def lowered(value: Any, arithmetic: Arithmetic) -> Any:
    """A number, closed term or list of them, as compiled code takes it."""
    kind = type(value)
    if kind is Term:
        return _constant(value, arithmetic)
    if kind is list or kind is tuple:
        return Entries([lowered(entry, arithmetic) for entry in value])
    return value if kind is int or callable(value) else arithmetic.real(value)


def as_float(number: "float | Term") -> float:
    try:
        return float(lowered(number, FLOATS))
    except OverflowError:
        return inf if lowered(number, FLOATS) > 0 else -inf


def _constant(term: Term, arithmetic: Arithmetic) -> Any:
    if term.op == "num":
        return term.data.numerator if term.data.denominator == 1 else arithmetic.real(term.data)
    if term.op == "list":
        return lowered(term.args, arithmetic)
    return _computed(term, arithmetic)


@cache
def _computed(term: Term, arithmetic: Arithmetic) -> Any:
    return Program([term], [], arithmetic)([])[0]
