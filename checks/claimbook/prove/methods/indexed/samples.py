"""Random instances of the hypotheses. They sort likely facts from false ones before any proof is tried."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from math import isfinite, nan
from random import Random
from typing import Any, TypeAlias

import numpy as np

from claimbook.numeric import Unevaluable
from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.arrays import ARRAYS
from claimbook.numeric.program import Program, lowered
from claimbook.prove.unknowns import unknowns
from claimbook.refute.repair import Repair
from claimbook.refute.space import Space
from claimbook.terms import BOOL, COMPARISONS, INT, OPPOSITE, TRUE, Sort, Term, Variable, num, subterms

Column: TypeAlias = Any  # a NumPy array, with a number for each point

POINTS, ATTEMPTS, MAX_ROWS, LENGTH = 48, 400, 160, 8
MAX_WORK = 200_000  # steps of loops, for one term at all points; long ranges get fewer points
TOLERANCE = 1e-6
_STRICTNESS, _FLOOR = 1e-300, 1e-3
_CONSTANTS = {
    3: 0.0,
    4: 0.0,
    5: 1.0,
    6: 0.5,
    7: 1.0,
    8: -1.0,
}  # constant vectors at these attempts, since they make ties
_ARITHMETIC: dict[str, Callable[..., Column]] = {
    "add": lambda *terms: reduce(np.add, terms),
    "mul": lambda *factors: reduce(np.multiply, factors),
    "sub": np.subtract,
    "neg": np.negative,
    "abs": np.abs,
}


class Table:
    """Values of terms at some points, from the values of their unknowns."""

    def __init__(self, rows: int, of_unknown: Callable[[Term], Column]) -> None:
        self.rows, self._of_unknown = rows, of_unknown
        self._values: dict[Term, Column] = {}

    def __getitem__(self, term: Term) -> Column:
        if (value := self._values.get(term)) is None:
            value = self._values[term] = self._computed(term)
        return value

    def _computed(self, term: Term) -> Column:
        if term.op in ("num", "pi"):
            return np.full(self.rows, np.pi if term.op == "pi" else FLOATS.real(term.data))
        if unknowns(term) == (term,):
            return self._of_unknown(term)
        if term.op == "ite":
            return np.where(self.slack(term.args[0]) >= 0, self[term.args[1]], self[term.args[2]])
        operation = _ARITHMETIC.get(term.op) or ARRAYS.operations[term.op]
        return operation(*(self[arg] for arg in term.args))

    def tame(self) -> Column:
        """Where no value so far is so large or so small that rounding may have decided a comparison."""
        sizes = [np.abs(value) for term, value in self._values.items() if term.op in ("exp", "pow", "div")]
        tiny = [np.abs(value) < 1e-9 for term, value in self._values.items() if term.op == "exp" or _is_growth(term)]
        return ~reduce(np.logical_or, [*(value > 1e9 for value in sizes), *tiny], np.zeros(self.rows, dtype=bool))

    def _scale(self, term: Term) -> Column:
        return sum(map(self._scale, term.args)) if term.op in ("add", "sub", "neg") else np.abs(self[term])

    def slack(self, formula: Term, truth: bool = True) -> Column:
        """At least 0 just where the formula has this truth value, and relative to the size of its summands."""
        op, parts = formula.op, formula.args
        if op in ("true", "false"):
            return np.full(self.rows, 1.0 if (op == "true") == truth else -1.0)
        if op == "not":
            return self.slack(parts[0], not truth)
        if op in ("and", "or", "implies"):
            each = [self.slack(part, truth != (op == "implies" and k == 0)) for k, part in enumerate(parts)]
            return reduce(np.minimum if (op == "and") == truth else np.fmax, each)
        if op not in COMPARISONS or not parts[0].sort.numeric:
            return self._of_unknown(formula) * (1 if truth else -1)
        op, gap = op if truth else OPPOSITE[op], self[parts[1]] - self[parts[0]]
        if not _is_whole(formula):
            gap = gap / (self._scale(parts[0]) + self._scale(parts[1]) + _FLOOR)
        slack = gap if op[0] == "l" else -gap if op[0] == "g" else np.abs(gap) * (1 if op == "ne" else -1)
        if op in ("lt", "gt", "ne"):
            return slack - (1 if _is_whole(formula) else _STRICTNESS)
        return slack


class Samples(Table):
    def __init__(
        self, variables: Sequence[Term], points: list[list[Any]], source: "tuple[Samples, list[int]] | None" = None
    ) -> None:
        """`source` gives the samples that these extend, and the row that each point came from."""
        super().__init__(len(points), self._evaluated)
        self.variables, self.points, self._source = tuple(variables), points, source

    @classmethod
    def meeting(cls, hypotheses: Sequence[Term], *others: Term) -> "Samples":
        variables = sorted({v for term in (*hypotheses, *others) for v in term.free}, key=lambda v: v.data)
        usable = [hypothesis for hypothesis in hypotheses if _program([hypothesis], variables)]
        return cls(variables, list(islice(_points(variables, usable), POINTS)))

    def _evaluated(self, term: Term) -> Column:
        if self._source and term.free.issubset(self._source[0].variables):
            return self._source[0]._values_of(term)[self._source[1]]
        program = _program([term], self.variables)
        values, work = np.full(self.rows, nan), 0
        for row, point in enumerate(self.points):
            if program and work < MAX_WORK:
                values[row] = _as_float(program.run(point)[0])
                work += program.steps
        return values

    def _values_of(self, term: Term) -> Column:
        return self._evaluated(term) if term.sort is BOOL else self[term]

    def allow(self, formula: Term) -> bool:
        """Whether no sample clearly refutes the formula."""
        return not np.any(self.slack(formula) < -TOLERANCE)

    def confirm(self, formula: Term) -> bool:
        """Whether the formula is allowed, has a value at most samples, and is never a tie if it is strict."""
        slack = self.slack(formula)
        if formula.op in ("lt", "gt", "ne") and formula.args[0].sort.numeric:
            left, right = formula.args
            if np.any(np.abs(self[left] - self[right]) <= 1e-14 * (self._scale(left) + self._scale(right))):
                return False
        return bool(self.rows and not np.any(slack < -TOLERANCE) and np.isfinite(slack).mean() > 0.9)

    def where(self, formula: Term) -> "Samples":
        rows = np.flatnonzero(~(self.slack(formula) < (-1e-12 if formula.op in ("eq", "le", "ge") else 0))).tolist()
        return Samples(self.variables, [self.points[row] for row in rows], (self, rows))

    def naming(self, names: Mapping[Term, Term]) -> "Samples":
        """With a new variable for the value of each of some terms."""
        columns = [self[term].tolist() for term in names]
        points = [[*point, *values] for point, *values in zip(self.points, *columns, strict=True)]
        return Samples((*self.variables, *names.values()), points, (self, list(range(self.rows))))

    def over(self, index: Term, low: Term, high: Term, limit: int = MAX_ROWS) -> "Samples":
        """Each point again for the values of a new index, or for some of them."""
        ends = enumerate(zip(self[low], self[high], strict=True))
        pairs = [(row, k) for row, (a, b) in ends if b - a < 1000 for k in range(int(a), int(b))]
        pairs = Random(0).sample(pairs, limit) if len(pairs) > limit else pairs
        points = [[*self.points[row], k] for row, k in pairs]
        return Samples((*self.variables, index), points, (self, [row for row, _ in pairs]))


def _is_growth(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op != "num"


def _is_whole(comparison: Term) -> bool:
    return all(side.sort is INT for side in comparison.args)


def _as_float(value: Any) -> float:
    with suppress(TypeError, OverflowError):
        return float(value)
    return nan


def _program(terms: Sequence[Term], variables: Sequence[Term]) -> Program | None:
    with suppress(Unevaluable):
        return Program(terms, variables, FLOATS)
    return None


def _dimensions(sort: Sort) -> int:
    return 1 + _dimensions(sort.result) if sort.parts and sort.argument is INT else 0


def _points(variables: Sequence[Term], hypotheses: Sequence[Term]) -> Iterator[list[Any]]:
    space = Space([Variable(v, (num(LENGTH),) * _dimensions(v.sort)) for v in variables], hypotheses)
    if not all(sort.numeric for sort in space.sorts) or any(_dimensions(v.sort) > 2 for v in variables):
        return
    repair, check, random = Repair(space, (*hypotheses, TRUE)), Program(hypotheses, variables, FLOATS), Random(0)
    tolerances = [1e-11 * any(part.op == "eq" for part in subterms(each)) for each in hypotheses]
    wholes = (1, 2, 2, 3, 3, 4, 5, 6, 0, *(() if space.vectors else (9, 14, 22)))
    work = 0
    for attempt in range(ATTEMPTS):
        if work + repair.work > MAX_WORK:
            return
        draw = _Draw(space, repair, random, wholes, _CONSTANTS.get(attempt))
        point = [draw(position) for position in range(len(variables))]
        repair.sizes(point)
        space.fill(point, draw)
        values = [lowered(value, FLOATS) for value in repair(point)]
        if all(margin > -slack for margin, slack in zip(check.run(values), tolerances, strict=True)):
            yield values
        work += check.steps + sum(value**2 for value in point if type(value) is int) // 20


class _Draw:
    """The numbers of one point. Each variable has a scale of its own, and some points favour the bounds."""

    def __init__(
        self, space: Space, repair: Repair, random: Random, wholes: Sequence[int], constant: float | None
    ) -> None:
        self.sorts, self.box, self.random, self.wholes = space.sorts, repair.box, random, wholes
        self.scales = [random.choice((0.1, 0.5, 1, 1, 2, 4)) for _ in space.sorts]
        self.edgy = random.random() < 0.3
        self.constants = [0.0 if constant is None and random.random() < 0.04 else constant for _ in space.sorts]

    def __call__(self, position: int, *at: object) -> float:
        """`at` is given for the entries of a vector. Other numbers stay away from 0, since they often divide."""
        (low, high), random = self.box[position], self.random
        if self.sorts[position] is INT:
            return random.choice(self.wholes) + (max(int(low) - 1, 0) if isfinite(low) else 0)
        if at and (constant := self.constants[position]) is not None:
            return constant if low <= constant <= high else low if isfinite(low) else high
        if self.edgy and random.random() < 0.4:  # the repair moves it to the bound
            return random.choice([end for end in (low - 0.05, high + 0.05) if isfinite(end)] or [0.0])
        if isfinite(low) and isfinite(high):
            return low + (high - low) * random.uniform(0.05, 0.97) ** random.choice((1, 1, 2) if at else (1,))
        distance = abs(random.gauss(0, self.scales[position])) * random.choice((1, 1, 1, 0.1)) + (0 if at else 0.1)
        if isfinite(low) or isfinite(high):
            return low + distance if isfinite(low) else high - distance
        return random.choice((distance, -distance))
