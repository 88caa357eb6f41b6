"""Minimise the slack from the best samples, without derivatives: Nelder-Mead, and random steps at every scale."""

from collections.abc import Iterator
from itertools import zip_longest

from claimbook.numeric.program import as_float
from claimbook.numeric.sampling.space import Point, copied, read, write
from claimbook.refute.hunt import INSIDE, MEASURES, Hunt, Rated, Score
from claimbook.refute.sampling import random_leaf
from claimbook.terms import INT, REAL

_MAX_SIMPLEX = 10


def starts(hunt: Hunt) -> Iterator[tuple[Rated, int]]:
    """The leaders by each measure in turn, and between them ordinary samples, which lie in other valleys."""
    usable = [rated for rated in hunt.rated if all(abs(as_float(read(rated.point, slot))) < 1e150
                                                   for slot in hunt.space.real_slots(rated.point)[:20])]  # fmt: skip
    hunt.rated = list(usable)
    leaders = [[(rated, measure) for rated in hunt.best(measure, 200)] for measure in (1, 0, 2)]
    inside = [rated for rated in usable if rated.scores[0][0] == INSIDE] or usable
    for turn, row in enumerate(zip_longest(*(column[:1] + column[1 :: 1 + len(column) // 30] for column in leaders))):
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
        if reals != len(hunt.space.slots(start.point)) or reals > 3:
            best = _wander(hunt, best, measure, 40 + 10 * min(reals, 20))
        if 0 < reals <= _MAX_SIMPLEX:
            best = _nelder_mead(hunt, best, measure, 20 + 45 * reals)
        if (
            best.scores[measure][0] == INSIDE
            and best.scores[measure][1] > -1e-6
            and hunt.target[-1].op in ("le", "ge", "eq")
        ):
            hunt.offer(best.point, identify=True)
        hunt.spend(10)


def polished(hunt: Hunt, point: Point) -> Point:
    """A point further inside the region that the search is after, where short numbers will do."""
    if hunt.target[-1].op == "eq" or len(hunt.space.slots(point)) > _MAX_SIMPLEX:
        return point
    work, hunt.work_left = hunt.work_left, 10**6
    try:
        return _wander(hunt, hunt.rate(point, offer=False), 0, 60, offer=False).point
    finally:
        hunt.work_left = work - 30 * hunt.cost


def _wander(hunt: Hunt, best: Rated, measure: int, steps: int, *, offer: bool = True) -> Rated:
    random, slots = hunt.random, hunt.space.slots(best.point)
    for _ in range(steps if slots else 0):
        point, spread = copied(best.point), 10 ** random.uniform(-2.5, 0.5)
        first, kind, factor = random.choice(slots), random.random(), 2 ** random.gauss(0, spread)
        for slot in [first] if kind < 0.6 else [slot for slot in slots if slot[0] == first[0] or kind > 0.85]:
            sort = hunt.space.sorts[slot[0]]
            if not sort.numeric or kind < 0.1:
                write(point, slot, random_leaf(hunt, slot[0], 1))
            elif sort is INT:
                step = random.choice((-1, 1)) * (1 + abs(read(point, slot)) // random.choice((1, 4, 30, 1000)))
                write(point, slot, read(point, slot) + step)
            elif kind < 0.2 and hunt.space.sorts[(other := random.choice(slots))[0]] is REAL:
                write(point, slot, read(point, other))
            else:
                value = as_float(read(point, slot))
                noise = random.gauss(0, spread) * random.choice((abs(value), abs(value), 1))
                write(point, slot, value * factor if 0.6 < kind < 0.7 or kind > 0.95 else value + noise)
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
        step = hunt.random.choice((-0.2, 0.2)) * (abs(value) or 0.5)
        simplex.append(vertex([*origin[:k], value + step, *origin[k + 1 :]]))
    for _ in range(steps):
        simplex.sort(key=lambda corner: corner[0], reverse=True)
        (best, leader, _), (worst, laggard, _) = simplex[0], simplex[-1]
        if all(abs(a - b) <= 1e-9 * abs(a) for a, b in zip(leader, laggard, strict=True)):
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
