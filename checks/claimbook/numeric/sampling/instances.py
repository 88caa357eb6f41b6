"""Random instances of hypotheses about vectors and sums, at small sizes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import isfinite
from random import Random
from typing import Any

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.clouds.instances import MAX_WORK, InstanceCloud, program_of
from claimbook.numeric.program import Program, lowered
from claimbook.numeric.sampling.repair import Repair
from claimbook.numeric.sampling.space import Space
from claimbook.terms import INT, TRUE, Sort, Term, Variable, num, subterms

POINTS, ATTEMPTS, LENGTH = 48, 400, 8
# Constant vectors at these attempts, since they make ties.
_CONSTANTS = {3: 0.0, 4: 0.0, 5: 1.0, 6: 0.5, 7: 1.0, 8: -1.0}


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
