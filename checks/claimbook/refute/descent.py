"""Minimise the slack from the best samples, without derivatives: Nelder-Mead, and random steps at every scale."""

from collections.abc import Iterator
from itertools import zip_longest

from claimbook.numeric.program import as_float
from claimbook.numeric.sampling.space import Point, copied, read, write
from claimbook.refute.hunt import INSIDE, MEASURES, PLAIN, TO_SIDES, TO_SUMMANDS, Hunt, Rated, Score
from claimbook.refute.sampling import random_leaf
from claimbook.terms import INT, REAL

_MAX_SIMPLEX = 10
# One uniform draw picks the kind of a random step. Each number ends the interval of its kind; the rest scale all slots.
_REDRAW, _COPY, _ONE_SLOT, _SCALE_ARRAY, _ONE_ARRAY, _SHIFT_ALL = 0.1, 0.2, 0.6, 0.7, 0.85, 0.95
_LARGEST = 1e150  # its square is still a float
_SLOTS_READ = 20
_LEADERS = 200
_STARTS = 30  # of the leaders by one measure
_SIMPLEX_ALONE = 3  # with more reals, random steps come first
_WANDER_STEPS = 40
_WANDER_STEPS_FOR_A_REAL = 10
_REALS_COUNTED = 20
_SIMPLEX_STEPS = 20
_SIMPLEX_STEPS_FOR_A_REAL = 45
_NEAR_TIE = 1e-6
_WORK_FOR_A_START = 10
_AMPLE_WORK = 10**6
_POLISH_STEPS = 60
_POLISH_CHARGE = 30  # in points
_SPREAD_DECADES = (-2.5, 0.5)
_WHOLE_STEP_DIVISORS = (1, 4, 30, 1000)
_EDGE = 0.2  # of the first simplex, as a share of each coordinate
_SCALE_AT_ZERO = 0.5
_CONVERGED = 1e-9


def _is_moderate(hunt: Hunt, point: Point) -> bool:
    return all(abs(as_float(read(point, slot))) < _LARGEST for slot in hunt.space.real_slots(point)[:_SLOTS_READ])


def starts(hunt: Hunt) -> Iterator[tuple[Rated, int]]:
    """The leaders by each measure in turn, and between them ordinary samples, which lie in other valleys."""
    usable = [rated for rated in hunt.rated if _is_moderate(hunt, rated.point)]
    hunt.rated = list(usable)
    leaders = [
        [(rated, measure) for rated in hunt.best(measure, _LEADERS)] for measure in (TO_SIDES, PLAIN, TO_SUMMANDS)
    ]
    inside = [rated for rated in usable if rated.scores[PLAIN][0] == INSIDE] or usable
    thinned = [column[:1] + column[1 :: 1 + len(column) // _STARTS] for column in leaders]
    for turn, row in enumerate(zip_longest(*thinned)):
        for start in filter(None, row):
            if start[0] in hunt.rated:
                hunt.rated.remove(start[0])
            yield start
        yield hunt.random.choice(inside), (turn + 1) % len(MEASURES)


def descend(hunt: Hunt) -> None:
    if not hunt.space.terms:
        return
    for start, measure in starts(hunt):
        reals = len(hunt.space.real_slots(start.point))
        best = start
        if reals != len(hunt.space.slots(start.point)) or reals > _SIMPLEX_ALONE:
            best = _wander(hunt, best, measure, _WANDER_STEPS + _WANDER_STEPS_FOR_A_REAL * min(reals, _REALS_COUNTED))
        if 0 < reals <= _MAX_SIMPLEX:
            best = _nelder_mead(hunt, best, measure, _SIMPLEX_STEPS + _SIMPLEX_STEPS_FOR_A_REAL * reals)
        if (
            best.scores[measure][0] == INSIDE
            and best.scores[measure][1] > -_NEAR_TIE
            and hunt.target[-1].op in ("le", "ge", "eq")
        ):
            hunt.offer(best.point, identify=True)
        hunt.spend(_WORK_FOR_A_START)


def polished(hunt: Hunt, point: Point) -> Point:
    """A point further inside the region that the search is after, where short numbers will do."""
    if hunt.target[-1].op == "eq" or len(hunt.space.slots(point)) > _MAX_SIMPLEX:
        return point
    work, hunt.work_left = hunt.work_left, _AMPLE_WORK
    try:
        return _wander(hunt, hunt.rate(point, offer=False), PLAIN, _POLISH_STEPS, offer=False).point
    finally:
        hunt.work_left = work - _POLISH_CHARGE * hunt.cost


def _wander(hunt: Hunt, best: Rated, measure: int, steps: int, *, offer: bool = True) -> Rated:
    random, slots = hunt.random, hunt.space.slots(best.point)
    for _ in range(steps if slots else 0):
        point, spread = copied(best.point), 10 ** random.uniform(*_SPREAD_DECADES)
        first, kind, factor = random.choice(slots), random.random(), 2 ** random.gauss(0, spread)
        for slot in (
            [first] if kind < _ONE_SLOT else [slot for slot in slots if slot[0] == first[0] or kind > _ONE_ARRAY]
        ):
            sort = hunt.space.sorts[slot[0]]
            if not sort.numeric or kind < _REDRAW:
                write(point, slot, random_leaf(hunt, slot[0], 1))
            elif sort is INT:
                step = random.choice((-1, 1)) * (1 + abs(read(point, slot)) // random.choice(_WHOLE_STEP_DIVISORS))
                write(point, slot, read(point, slot) + step)
            elif kind < _COPY and hunt.space.sorts[(other := random.choice(slots))[0]] is REAL:
                write(point, slot, read(point, other))
            else:
                value = as_float(read(point, slot))
                noise = random.gauss(0, spread) * random.choice((abs(value), abs(value), 1))
                write(
                    point,
                    slot,
                    value * factor if _ONE_SLOT < kind < _SCALE_ARRAY or kind > _SHIFT_ALL else value + noise,
                )
        if (new := hunt.rate(hunt.repair(point), offer=offer)).scores[measure] >= best.scores[measure]:
            best = new
    return best


def _nelder_mead(hunt: Hunt, start: Rated, measure: int, steps: int) -> Rated:
    slots = hunt.space.real_slots(start.point)

    def vertex(coordinates: list[float]) -> tuple[Score, list[float], Rated]:
        point = copied(start.point)
        for slot, value in zip(slots, coordinates, strict=True):
            write(point, slot, value)
        rated = hunt.rate(hunt.repair(point))
        return rated.scores[measure], coordinates, rated

    def between(origin: list[float], other: list[float], share: float) -> tuple[Score, list[float], Rated]:
        return vertex([a + share * (b - a) for a, b in zip(origin, other, strict=True)])

    origin = [as_float(read(start.point, slot)) for slot in slots]
    simplex = [(start.scores[measure], origin, start)]
    for k, value in enumerate(origin):
        step = hunt.random.choice((-_EDGE, _EDGE)) * (abs(value) or _SCALE_AT_ZERO)
        simplex.append(vertex([*origin[:k], value + step, *origin[k + 1 :]]))
    for _ in range(steps):
        simplex.sort(key=lambda corner: corner[0], reverse=True)
        (best, leader, _), (worst, laggard, _) = simplex[0], simplex[-1]
        if all(abs(a - b) <= _CONVERGED * abs(a) for a, b in zip(leader, laggard, strict=True)):
            break
        centre = [sum(column) / len(slots) for column in zip(*(corner[1] for corner in simplex[:-1]), strict=True)]
        reflected = between(centre, laggard, -1)
        if reflected[0] > best:
            simplex[-1] = max(reflected, between(centre, laggard, -2), key=lambda corner: corner[0])
        elif reflected[0] > simplex[-2][0]:
            simplex[-1] = reflected
        elif (contracted := between(centre, laggard, -0.5 if reflected[0] > worst else 0.5))[0] > worst:
            simplex[-1] = contracted
        else:
            simplex[1:] = [between(leader, corner[1], 0.5) for corner in simplex[1:]]
    return max(simplex, key=lambda corner: corner[0])[2]
