"""Clouds whose points hold whole vectors, so that a sum or an entry has the value that its variables give it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import nan
from random import Random
from typing import Any

import numpy as np

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.clouds.cloud import Column
from claimbook.numeric.clouds.floats import NOISE, FloatCloud
from claimbook.numeric.program import Program
from claimbook.numeric.source import Unevaluable
from claimbook.terms import Term

MAX_WORK = 200_000  # steps of loops, for one term at all points; long ranges get fewer points
TOLERANCE = 1e-6  # of a margin
_MAX_ROWS, _LONGEST_RANGE = 160, 1000
_TIE = 1e-14  # the relative difference at which two sides count as equal
_MOST = 0.9


class InstanceCloud(FloatCloud):
    def __init__(
        self, variables: Sequence[Term], rows: list[list[Any]], source: "tuple[InstanceCloud, list[int]] | None" = None
    ) -> None:
        """`source` gives the cloud that this one extends, and the row there that each row came from."""
        super().__init__({}, len(rows))
        self.variables, self._rows, self._source = tuple(variables), rows, source

    def _of_coordinate(self, term: Term) -> Column:
        if self._source and term.free.issubset(self._source[0].variables):
            return self._source[0][term][self._source[1]]
        program = program_of(term, self.variables)
        values, work = self._filled(nan), 0
        for row, point in enumerate(self._rows):
            if program and work < MAX_WORK:
                with suppress(TypeError, OverflowError):
                    values[row] = float(program.run(point)[0])
                work += program.steps
        return values

    def allows(self, formula: Term) -> bool:
        return not np.any(self.margin(formula) < -TOLERANCE)

    def confirm(self, formula: Term) -> bool:
        """Whether the formula is allowed, has a value at most points, and is never a tie if it is strict."""
        margin = self.margin(formula)
        if formula.op in ("lt", "gt", "ne") and formula.args[0].sort.numeric:
            left, right = formula.args
            if np.any(np.abs(self[left] - self[right]) <= _TIE * (self.summands(left) + self.summands(right))):
                return False
        return bool(self.size and not np.any(margin < -TOLERANCE) and np.isfinite(margin).mean() > _MOST)

    def where(self, *formulas: Term) -> "InstanceCloud":
        failing = [self.margin(each) < (-NOISE if each.op in ("eq", "le", "ge") else 0) for each in formulas]
        rows = [row for row in range(self.size) if not any(column[row] for column in failing)]
        return InstanceCloud(self.variables, [self._rows[row] for row in rows], (self, rows))

    def naming(self, names: Mapping[Term, Term]) -> "InstanceCloud":
        """With a new variable for the value of each of some terms."""
        columns = [self.listed(term) for term in names]
        rows = [[*point, *values] for point, *values in zip(self._rows, *columns, strict=True)]
        return InstanceCloud((*self.variables, *names.values()), rows, (self, list(range(self.size))))

    def over(self, index: Term, low: Term, high: Term, limit: int = _MAX_ROWS) -> "InstanceCloud":
        """Each point again for the values of a new index, or for some of them."""
        ends = enumerate(zip(self[low], self[high], strict=True))
        pairs = [(row, k) for row, (a, b) in ends if b - a < _LONGEST_RANGE for k in range(int(a), int(b))]
        pairs = Random(0).sample(pairs, limit) if len(pairs) > limit else pairs
        rows = [[*self._rows[row], k] for row, k in pairs]
        return InstanceCloud((*self.variables, index), rows, (self, [row for row, _ in pairs]))


def program_of(term: Term, variables: Sequence[Term]) -> Program | None:
    with suppress(Unevaluable):
        return Program([term], variables, FLOATS)
    return None
