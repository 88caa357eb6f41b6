"""Simple values for one variable after another, for hypotheses that are too many for chance to meet at once."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.program import Program
from claimbook.numeric.sampling.space import Leaf, Point, Slot, copied
from claimbook.refute.hunt import Hunt
from claimbook.refute.sampling import simple_leaves
from claimbook.terms import REAL, num

_CHOICES = 14  # for each variable
_WORK_FOR_A_TEST = 5


def backtrack(hunt: Hunt) -> None:
    """Each condition is tested once its variables have values. A dead end returns to the last variable at fault."""
    if hunt.inside:
        return
    space = hunt.space
    involved = [{k for k, term in enumerate(space.terms) if term in condition.free} for condition in hunt.target]
    order = list(
        dict.fromkeys([*space.sizes, *(k for used in involved for k in sorted(used)), *range(len(space.terms))])
    )
    tests: list[list[tuple[Program, set[int]]]] = [[] for _ in order]
    for condition, used in zip(hunt.target, involved, strict=True):
        if used:
            tests[max(map(order.index, used))].append((Program([condition], space.terms, FLOATS), used))
    point: Point = [0] * len(order)

    def failure(depth: int) -> set[int] | None:
        for program, used in tests[depth]:
            holds = program(point)[0] > 0
            hunt.spend(_WORK_FOR_A_TEST + program.steps // 2)
            if not holds:
                return used
        return None

    def assign(depth: int) -> set[int]:
        """The variables whose values made this a dead end."""
        if depth == len(order):
            hunt.sample(copied(point))
            return set(order)
        position, faults = order[depth], set(space.sizes if order[depth] in space.vectors else ())
        for value in _choices(hunt, position, point):
            point[position] = value
            blamed = failure(depth) or assign(depth + 1)
            if position not in blamed:
                return blamed
            faults |= blamed
        return faults - {position}

    assign(0)


def _choices(hunt: Hunt, position: int, point: Point) -> Iterator[Any]:
    leaves = simple_leaves(hunt, position)[:_CHOICES]
    if position not in hunt.space.vectors:
        yield from leaves
        return

    def entry(kind: int, other: int, indices: Slot, shape: Slot) -> Leaf:
        if other != position:
            return 0
        if kind < len(leaves):
            return leaves[kind]
        if kind == len(leaves):
            return num(Fraction(1, shape[-1])) if hunt.space.sorts[position] is REAL else leaves[0]
        # One-hot vectors and the identity matrix, then their complements.
        marked = indices[-1] == sum(indices[:-1])
        return leaves[(marked == (kind == len(leaves) + 1)) % len(leaves)]

    for kind in dict.fromkeys([*range(min(len(leaves), 2)), *range(len(leaves), len(leaves) + 3), *range(len(leaves))]):
        if hunt.space.fill(filled := list(point), partial(entry, kind)):
            yield filled[position]
