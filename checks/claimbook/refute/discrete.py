"""Methods for integers and truth values, where no slope leads to a witness."""

from contextlib import suppress
from fractions import Fraction
from itertools import permutations, product
from math import inf
from typing import Any

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.balls import balls
from claimbook.numeric.maps import simple_values
from claimbook.numeric.program import Program
from claimbook.numeric.rounding import convergents
from claimbook.numeric.sampling.space import Leaf, Point, Slot
from claimbook.refute.hunt import Exhausted, Hunt
from claimbook.refute.sampling import by_rank
from claimbook.symbolic.solving import roots
from claimbook.terms import INT, REAL, conjunction

_DIGITS, _BITS = 150, 2048
_MAX_SWEPT = 10**6
_ROUNDING = 1e-12
_BATCH = 16  # points between two looks at the budget
_WORK_FOR_SOLVING = 20
_MAX_RATIO = 10**30
_STRUCTURE_SIZES = (1, 6)
_STRUCTURE_ENTRIES = (-2, 6)
_STRUCTURES = 300


def sweep(hunt: Hunt) -> None:
    """Every choice of integers in turn, nearest to 0 first, in floats for speed. An equation supplies the last one."""
    space = hunt.space
    if set(space.sorts) != {INT} or space.vectors:
        return
    program = Program([conjunction(*hunt.target)], space.terms, FLOATS)
    solving = len(space.terms) > 1 and not space.sizes and bool(hunt.repair.equations)
    side = round(min(hunt.work_left, _MAX_SWEPT) ** (1 / (len(space.terms) - solving))) + 1
    axes = [_outward(hunt.repair.box[position], side) for position in space.scalars]
    if solving:
        axes[-1] = axes[-1][3:4] or axes[-1]
    for count, ranks in enumerate(by_rank([len(axis) for axis in axes]), 1):
        point = [axis[rank] for axis, rank in zip(axes, ranks, strict=True)]
        if not program.run(hunt.repair(point) if solving else point)[0] < -_ROUNDING:
            hunt.rate(point)
        hunt.points += 1
        hunt.work_left -= program.steps // 4
        if count % _BATCH == 0:
            hunt.spend(_BATCH * (_WORK_FOR_SOLVING if solving else 1 + len(point)))


def _outward(ends: list[float], count: int) -> list[int]:
    low, high = ends
    centre = round(min(max(low, 0), high)) if low < inf and high > -inf else 0
    steps = dict.fromkeys(centre + sign * step for step in range(count) for sign in (1, -1))
    return [whole for whole in steps if low <= whole <= high][:count]


def best_fractions(hunt: Hunt) -> None:
    """Where a condition ties two integers to an irrational ratio, as Pell's equation does, try its best fractions."""
    space = hunt.space
    if space.sorts != [INT, INT] or space.sizes or space.vectors:
        return
    comparisons = [each for each in hunt.target if len(each.free) == 2 and each.args[0].sort.numeric]
    for comparison, (known, unknown) in product(comparisons, permutations((0, 1))):
        left, right = comparison.args[0], comparison.args[-1]
        left, right = (left.args[0], 0 * right) if left.op == "abs" else (left, right)
        for root in roots(left, right, space.terms[unknown]):
            [ratio] = Program([root / space.terms[known]], [space.terms[known]], balls(_BITS))([10**_DIGITS])
            if not isinstance(ratio, float) and 0 < abs(ratio) < _MAX_RATIO:
                mantissa, exponent = ratio.mid().man_exp()
                for top, bottom in convergents(int(mantissa) * Fraction(2) ** int(exponent)):
                    if bottom**2 > 10**_DIGITS:
                        break
                    hunt.rate([top, bottom] if known else [bottom, top])


def structures(hunt: Hunt) -> None:
    """Hypothesis's search for masks, graphs and index maps. It repeats and permutes entries, then shrinks a hit."""
    space = hunt.space
    if all(space.sorts[position] is REAL for position in space.vectors):
        return
    from hypothesis import HealthCheck, Verbosity, errors, find, settings, strategies

    def points(draw: Any) -> Any:
        def leaf(position: int, _: Slot = (), shape: Slot = ()) -> Leaf:
            if position in space.sizes:
                return int(draw(strategies.integers(*_STRUCTURE_SIZES)))
            if not (sort := space.sorts[position]).numeric:
                return draw(strategies.sampled_from(simple_values(sort)))  # type: ignore[no-any-return]
            whole: int = draw(strategies.integers(*_STRUCTURE_ENTRIES))
            return whole if sort is INT else whole / 2

        return hunt.repair.built(leaf, leaf)

    stopped: list[Exception] = []

    def is_hit(point: Point | None) -> bool:
        try:
            return not stopped and point is not None and hunt.rate(point, offer=False).hits_clearly
        except Exhausted as error:
            stopped.append(error)
            return False

    options = settings(
        max_examples=_STRUCTURES, database=None, verbosity=Verbosity.quiet, suppress_health_check=list(HealthCheck)
    )
    with suppress(errors.HypothesisException):
        hunt.rate(find(strategies.composite(points)(), is_hit, settings=options, random=hunt.random))
