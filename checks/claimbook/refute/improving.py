"""From a degenerate point to one that an author would accept: sizes above 1, no zeros, and arrays that vary."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from claimbook.numeric.program import as_float
from claimbook.numeric.sampling.space import Leaf, Point, Slot, Space, copied, leaves_of, read, write
from claimbook.refute.exact import SHORT_TOLERANCES
from claimbook.refute.hunt import Exhausted, Hunt
from claimbook.refute.sampling import simple_leaves
from claimbook.terms import REAL, Term

_SIZES = (2, 3)
_FRESH_TURNS, _MAX_OPTIONS = 4, 7
_NUDGES = (0.25, -0.25, 0.01, -0.01)
_MAX_NUDGED = 16  # entries; a long array with a pattern reads better than one without
_WORK_FOR_A_LEAF = 10


class _Flaws(NamedTuple):
    """Fewer is better, and sizes matter most."""

    small_sizes: int
    plain_values: int


def _plainness(space: Space, point: Point, position: int) -> int:
    """One each for a zero or a constant map, for entries that are all equal, and for repeating an earlier array."""
    sort, leaves = space.sorts[position], _comparable(space, point, position)
    if sort.parts:
        vanishing = any(map(_is_constant, leaves))
    else:  # an array of integers may hold indices, which start at 0
        vanishing = 0 in leaves and (sort is REAL or position in space.scalars)
    earlier = (_comparable(space, point, other) for other in space.vectors if other < position)
    return vanishing + (len(leaves) > 1 and len(set(leaves)) == 1) + (len(leaves) > 1 and leaves in earlier)


def _comparable(space: Space, point: Point, position: int) -> list[Leaf]:
    leaves = leaves_of(point[position])
    return [as_float(leaf) for leaf in leaves] if space.sorts[position] is REAL else leaves


def _is_constant(function: Leaf) -> bool:
    while isinstance(function, Term) and function.op == "lambda":
        function = function.args[0]
    return isinstance(function, Term) and not function.loose


def improved(hunt: Hunt, point: Point, sizes: Sequence[Term]) -> Point | None:
    """An exact point with fewer flaws that still meets the target, if a few simple changes lead to one."""
    improver = _Improver(hunt, point, sizes)
    with suppress(Exhausted, OverflowError):
        if any(improver.flaws):
            improver.run()
    return None if improver.best is point else improver.best


class _Improver:
    def __init__(self, hunt: Hunt, point: Point, sizes: Sequence[Term]) -> None:
        self.hunt, self.space = hunt, hunt.space
        self._sizes = [position for position, term in enumerate(self.space.terms) if term in sizes]
        self._others = [position for position in range(len(point)) if position not in self._sizes]
        self.best, self.flaws = point, self._flaws_of(point)
        self._tried: list[Point] = []

    def run(self) -> None:
        for candidate in self._candidates():
            self._try(candidate)
            if not any(self.flaws):
                return

    def _flaws_of(self, point: Point) -> _Flaws:
        small = sum(point[position] < min(_SIZES) for position in self._sizes)
        return _Flaws(small, sum(_plainness(self.space, point, position) for position in self._others))

    def _candidates(self) -> Iterator[Point | None]:
        """Each comes from the best point so far: first with everything changed at once, then a little at a time."""
        space = self.space
        small = [position for position in self._sizes if self.best[position] < min(_SIZES)]
        free = self._others
        for turn in range(_FRESH_TURNS):
            plain = [k for k in free if k in space.vectors or _plainness(space, self.best, k)]
            yield self._refreshed(self._grown(small, min(_SIZES), repeat=True), free if turn % 2 else plain, turn)
        for group, size in product([small, *([position] for position in small)], _SIZES):
            for repeat in (True, False):
                if any(self.best[position] < min(_SIZES) for position in group):
                    yield (grown := self._grown(group, size, repeat=repeat))
                    yield self._refreshed(grown, space.vectors, size + repeat)
        for position in free:
            for turn, step in enumerate(_NUDGES):
                if _plainness(space, self.best, position):
                    yield self._refreshed(self.best, [position], turn)
                if _plainness(space, self.best, position):
                    yield self._nudged(position, step)
                if _plainness(space, self.best, position) > 1:
                    yield self._refreshed(self.best, [position], turn, at_most=1)

    def _grown(self, positions: Sequence[int], size: int, *, repeat: bool) -> Point | None:
        """With larger sizes. New entries repeat the old ones, or else are 0 but on a matrix's diagonal."""
        space, old = self.space, self.best

        def entry(position: int, indices: Slot, _: Slot) -> Leaf:
            value, is_new = old[position], False
            for index in indices:
                value, is_new = value[index % len(value)], is_new or index >= len(value)
            on_diagonal = len(indices) > 1 and len(set(indices)) == 1
            return value if repeat or on_diagonal or not (is_new and space.sorts[position].numeric) else 0

        point = [max(value, size) if position in positions else value for position, value in enumerate(old)]
        self.hunt.repair.sizes(point)
        return point if space.fill(point, entry) else None

    def _refreshed(
        self, point: Point | None, positions: Sequence[int], turn: int, at_most: int | None = None
    ) -> Point | None:
        """With simple values in turn for the leaves of some variables."""
        if point is None:
            return None
        point, options = copied(point), {position: self._ordinary_leaves(position) for position in positions}
        slots = [slot for slot in self.space.slots(point) if slot[0] in options]
        for count, slot in enumerate(slots[:at_most], turn):
            write(point, slot, options[slot[0]][count % len(options[slot[0]])])
        return point

    def _ordinary_leaves(self, position: int) -> Sequence[Leaf]:
        leaves, (low, high) = simple_leaves(self.hunt, position), self.hunt.repair.box[position]
        if self.space.sorts[position] is not REAL:
            return [leaf for leaf in leaves if leaf != 0 and not _is_constant(leaf)] or leaves
        fractions = (leaf for leaf in leaves if isinstance(leaf, Term) and leaf.op == "num" and leaf.data)
        return [leaf for leaf in fractions if low < as_float(leaf) < high][:_MAX_OPTIONS] or leaves

    def _nudged(self, position: int, step: float) -> Point | None:
        """With each entry that is 0, or repeats another, moved a little."""
        slots = [slot for slot in self.space.real_slots(self.best) if slot[0] == position]
        if len(slots) > _MAX_NUDGED:
            return None
        point, taken = copied(self.best), {0.0}
        for slot in slots:
            value = as_float(read(point, slot))
            if value in taken:
                write(point, slot, value := value + step * len(taken) * (abs(value) or 1))
            taken.add(value)
        return point

    def _try(self, candidate: Point | None) -> None:
        hunt = self.hunt
        if candidate is None or candidate in self._tried:
            return
        self._tried.append(copied(candidate))
        hunt.spend(_WORK_FOR_A_LEAF * len(leaves_of(candidate)))
        candidate = hunt.repair(copied(candidate))
        if (found := self._flaws_of(candidate)) < self.flaws and hunt.rate(candidate, offer=False).hits:
            exact = hunt.exact.near(candidate, SHORT_TOLERANCES, partial(self._has_at_most, found))
            if exact is not None:
                self.best, self.flaws = exact, self._flaws_of(exact)

    def _has_at_most(self, most: _Flaws, point: Point) -> bool:
        return self._flaws_of(point) <= most
