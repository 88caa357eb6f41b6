"""Random instances of hypotheses about vectors and sums, at small sizes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import isfinite
from random import Random
from typing import Any

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.clouds.instances import MAX_WORK, InstanceCloud, program_of
from claimbook.numeric.program import Program, lowered
from claimbook.numeric.sampling.draws import Draw
from claimbook.numeric.sampling.repair import Repair
from claimbook.numeric.sampling.space import Slot, Space
from claimbook.terms import INT, TRUE, Sort, Term, Variable, num, subterms

POINTS, ATTEMPTS, LENGTH = 48, 400, 8
_CONSTANTS = {3: 0.0, 4: 0.0, 5: 1.0, 6: 0.5, 7: 1.0, 8: -1.0}  # by attempt: constant vectors make ties
_WHOLES, _LONGER = (1, 2, 2, 3, 3, 4, 5, 6, 0), (9, 14, 22)  # the second only where no vector limits them
_SCALES, _SHRINKINGS, _LEAST_SCALAR = (0.1, 0.5, 1, 1, 2, 4), (1, 1, 1, 0.1), 0.1  # a scalar often divides
_SHARES = (0.05, 0.97)  # of the way between two bounds
_EDGY_POINTS, _ON_A_BOUND, _ZERO_VECTORS = 0.3, 0.4, 0.04  # shares of the points, of their numbers, and of vectors
_PAST_THE_BOUND = 0.05  # from where the repair puts a number on a weak bound, or just inside a strict one
_EQUATION_TOLERANCE = 1e-11


def instances(hypotheses: Sequence[Term], *others: Term) -> InstanceCloud:
    """With a value for each variable of the other terms too."""
    variables = sorted({v for term in (*hypotheses, *others) for v in term.free}, key=lambda v: v.data)
    usable = [hypothesis for hypothesis in hypotheses if program_of(hypothesis, variables)]
    return InstanceCloud(variables, list(islice(_points(variables, usable), POINTS)))


def _dimensions(sort: Sort) -> int:
    return 1 + _dimensions(sort.result) if sort.parts and sort.argument is INT else 0


def _points(variables: Sequence[Term], hypotheses: Sequence[Term]) -> Iterator[list[Any]]:
    space = Space([Variable(v, (num(LENGTH),) * _dimensions(v.sort)) for v in variables], hypotheses)
    if not all(sort.numeric for sort in space.sorts) or any(_dimensions(v.sort) > 2 for v in variables):
        return
    repair, check, random = Repair(space, (*hypotheses, TRUE)), Program(hypotheses, variables, FLOATS), Random(0)
    tolerances = [_EQUATION_TOLERANCE * any(part.op == "eq" for part in subterms(each)) for each in hypotheses]
    work = 0
    for attempt in range(ATTEMPTS):
        if work + repair.work > MAX_WORK:
            return
        number = _Numbers(repair, random, _CONSTANTS.get(attempt))
        scalars = [number.at(position) for position in range(len(variables))]
        if (point := repair.built(scalars.__getitem__, number.at)) is None:
            continue
        values = [lowered(value, FLOATS) for value in point]
        if all(margin > -slack for margin, slack in zip(check.run(values), tolerances, strict=True)):
            yield values
        work += check.steps + sum(value**2 for value in point if type(value) is int) // 20


class _Numbers:
    """The numbers of one point. Each variable has a scale of its own, and some points favour the bounds."""

    def __init__(self, repair: Repair, random: Random, constant: float | None) -> None:
        self.space, self.box, self.random = repair.space, repair.box, random
        self.scales = [random.choice(_SCALES) for _ in self.box]
        self.edgy = random.random() < _EDGY_POINTS
        self.constants = [0.0 if constant is None and random.random() < _ZERO_VECTORS else constant for _ in self.box]

    def at(self, position: int, *entry: Slot) -> float:
        (low, high), random = self.box[position], self.random
        if self.space.sorts[position] is INT:
            whole = random.choice(_WHOLES if self.space.vectors else _WHOLES + _LONGER)
            return whole + (max(int(low) - 1, 0) if isfinite(low) else 0)
        if entry and (constant := self.constants[position]) is not None:
            return constant if low <= constant <= high else low if isfinite(low) else high
        if self.edgy and random.random() < _ON_A_BOUND:
            return random.choice(list(filter(isfinite, (low - _PAST_THE_BOUND, high + _PAST_THE_BOUND))) or [0.0])
        return float(self._moderate(position, is_entry=bool(entry)).within(low, high))

    def _moderate(self, position: int, *, is_entry: bool) -> Draw:
        """Narrower than `draw`: these samples must confirm equations in floats, and start the walkers."""
        random, bounds = self.random, sum(map(isfinite, self.box[position]))
        if bounds == 2:
            return Draw(0, random.uniform(*_SHARES) ** random.choice((1, 1, 2) if is_entry else (1,)), from_zero=False)
        size = abs(random.gauss(0, self.scales[position])) * random.choice(_SHRINKINGS)
        size += 0 if is_entry else _LEAST_SCALAR
        return Draw(size if bounds else random.choice((size, -size)), 0, from_zero=False)
