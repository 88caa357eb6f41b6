"""Move a point onto the hypotheses: inside the bounds on each slot, then onto each equation, such as the simplex."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, inf, isfinite
from typing import Any

from claimbook.kernel import Rejected
from claimbook.numeric.arithmetic import FLOATS, Arithmetic
from claimbook.numeric.program import Entries, Program, as_float, lowered
from claimbook.numeric.rounding import readable
from claimbook.numeric.sampling.bounds import Bound, as_bound, written_bounds
from claimbook.numeric.sampling.space import MAX_ENTRIES, Leaf, Point, Slot, Space, read, write
from claimbook.symbolic.folding import folded
from claimbook.terms import INT, REAL, Term, make, opened
from claimbook.terms.binding import spine

_ROUNDS, _LARGEST_SOLVED, _SINGLE_MOVES = 8, 20, 3
_LAST_BIT, _FIRST_GAP, _CLEARANCE = 4e-16, 1e-3, 1e-9  # how far inside a weak bound, a strict one, and the box
_SOLVED, _LARGE, _COLLAPSED = 1e-13, 1e3, 1e-6  # a residual; a slot that is scaled down first; a factor
_SECANT_STEPS, _FIRST_SECANT, _ROOT, _STALLED, _STALLED_ROOT = 24, 0.01, 1e-14, 1e-15, 1e-6


@dataclass(frozen=True)
class Constraint:
    """A comparison that must hold for all values of some indices, each in its range."""

    formula: Term
    ranges: tuple[tuple[Term, Term, Term], ...]  # index, low, high
    variables: tuple[Term, ...]

    def program(self, *terms: Term, arithmetic: Arithmetic = FLOATS) -> Program:
        return Program(terms, [*self.variables, *(index for index, _, _ in self.ranges)], arithmetic)

    @cached_property
    def _ends(self) -> list[Program]:
        return [self.program(low, high) for _, low, high in self.ranges]

    @cached_property
    def residual(self) -> Program:
        return self.program(self.difference)

    @property
    def difference(self) -> Term:
        return self.formula.args[0] - self.formula.args[1]

    def instances(self, numbers: Point, chosen: Slot = ()) -> Iterator[Slot]:
        if len(chosen) == len(self.ranges):
            yield chosen
            return
        low, high = self._ends[len(chosen)].run([*numbers, *chosen, *[0] * (len(self.ranges) - len(chosen))])
        if type(low) is type(high) is int and high - low <= MAX_ENTRIES:
            for index in range(low, high):
                yield from self.instances(numbers, (*chosen, index))


@dataclass(frozen=True)
class SlotBound:
    constraint: Constraint
    position: int
    limit: Term
    side: int  # as in a `Bound`
    strict: bool
    program: Program  # the limit, then the slot's indices


def constraints(formula: Term, variables: tuple[Term, ...], ranges: tuple[Any, ...] = ()) -> Iterator[Constraint]:
    if formula.op == "and":
        for part in formula.args:
            yield from constraints(part, variables, ranges)
    elif formula.op == "all":
        index, body = opened(formula.args[2], [*variables, *(index for index, _, _ in ranges)])
        yield from constraints(body, variables, (*ranges, (index, *formula.args[:2])))
    elif formula.op in ("le", "lt") and formula.args[0].op == "abs":
        (inner,), limit = formula.args[0].args, formula.args[1]
        yield from constraints(make(formula.op, inner, limit) & make(formula.op, -limit, inner), variables, ranges)
    elif written_bounds(formula):
        yield Constraint(formula, ranges, variables)


class Repair:
    def __init__(self, space: Space, target: Sequence[Term]) -> None:
        self.space = space
        found = [constraint for condition in target[:-1] for constraint in constraints(condition, tuple(space.terms))]
        found += [
            constraint for constraint in constraints(target[-1], tuple(space.terms)) if constraint.formula.op == "eq"
        ]
        self.constraints, self.work = found, 0
        bounds = {constraint: bound for constraint in found if (bound := self._as_bound(constraint))}
        self.equations = [constraint for constraint in found if constraint.formula.op == "eq"]
        self._implicit = [constraint for constraint in self.equations if constraint not in bounds]
        ordered = sorted(bounds.values(), key=lambda bound: (not bound.side, bool(bound.limit.free)))
        sizes = {space.terms[position] for position in space.sizes}
        self._on_sizes = [bound for bound in ordered if bound.position in space.sizes and bound.limit.free <= sizes]
        self._on_others = [bound for bound in ordered if bound.position not in space.sizes]
        self.limits: list[list[Term]] = [[] for _ in space.terms]
        self.excluded: list[set[Term]] = [set() for _ in space.terms]  # the limits of strict bounds
        self.in_box: set[Constraint] = set()
        self.box = [[-inf, inf] for _ in space.terms]
        for bound in ordered:
            if not bound.limit.free:
                self.limits[bound.position].append(bound.limit)
                if bound.side and (bound.constraint.ranges or bound.position in space.scalars):
                    self.excluded[bound.position] |= {folded(bound.limit)} if bound.strict else set()
                    self.in_box.add(bound.constraint)
                    ends, upper = self.box[bound.position], bound.side < 0
                    ends[upper] = (min if upper else max)(ends[upper], as_float(bound.limit))

    def _as_bound(self, constraint: Constraint) -> SlotBound | None:
        """A limit keeps the form in which it was written, if it can, since it may become part of a witness."""
        space, formula = self.space, constraint.formula
        options = [
            found for side, bound in written_bounds(formula) if (found := self._on_slot(constraint, side, bound))
        ]
        if not options and len(formula.free) == 1 and formula.size <= _LARGEST_SOLVED and not constraint.ranges:
            (x,) = formula.free
            with suppress(Rejected):
                return (bound := as_bound(formula, x)) and self._on_slot(constraint, x, bound)
        return min(options, key=lambda bound: bound.position in space.sizes, default=None)

    def _on_slot(self, constraint: Constraint, term: Term, bound: Bound) -> SlotBound | None:
        head, indices = spine(term)
        if head not in self.space.terms or (not indices and head in bound.value.free):
            return None
        position = self.space.terms.index(head)
        if len(indices) != len(self.space.variables[position].shape):
            return None
        return SlotBound(constraint, position, *bound, constraint.program(bound.value, *indices))

    def built(self, scalar: Callable[[int], Leaf], entry: Callable[[int, Slot, Slot], Leaf]) -> Point | None:
        """A point from each `scalar(position)` and `entry(position, indices, shape)`, moved onto the hypotheses."""
        space = self.space
        point = [0 if position in space.vectors else scalar(position) for position in range(len(space.terms))]
        if space.sizes:
            self.sizes(point)
        return self(point) if space.fill(point, entry) else None

    def sizes(self, point: Point) -> None:
        self._clamp(self._on_sizes, point, [lowered(value, FLOATS) for value in point])

    def __call__(self, point: Point) -> Point:
        """Changes the point in place. It may still miss the hypotheses."""
        if self._on_others or self._implicit:
            numbers = [lowered(value, FLOATS) for value in point]
            try:
                self._clamp(self._on_others, point, numbers)
                for _ in range(_ROUNDS):
                    each = ((constraint, at) for constraint in self._implicit for at in constraint.instances(numbers))
                    if not sum(self._solve(constraint, at, point, numbers) for constraint, at in each):
                        break
                    self._clamp(self._on_others, point, numbers)
            except OverflowError:
                pass  # a leaf beyond the floats stays where it is
        return point

    def round_inside(self, point: Point, tolerance: float) -> None:
        """For an exact point: give a short exact value to each slot that rounding took past a bound set by others."""
        if bounds := [bound for bound in self._on_others if bound.limit.free and bound.side]:
            self._clamp(bounds, point, [lowered(value, FLOATS) for value in point], tolerance)

    def _clamp(self, bounds: Sequence[SlotBound], point: Point, numbers: Point, tolerance: float = 0) -> None:
        for bound in bounds:
            for at in bound.constraint.instances(numbers):
                limit, *indices = bound.program.run([*numbers, *at])
                self.work += 2 + bound.program.steps // 4
                slot = (bound.position, *indices)
                if _has(numbers, slot) and (new := self._inside(bound, read(numbers, slot), limit)) is not None:
                    if tolerance and isinstance(new, float):
                        error = tolerance * abs(new)
                        new = readable(new + bound.side * error, error)
                    write(point, slot, new)
                    write(numbers, slot, lowered(new, FLOATS))

    def _inside(self, bound: SlotBound, value: float, limit: float) -> "Leaf | None":
        """A value that meets the bound, or None to keep this one."""
        sign, strict = bound.side or 1, bound.strict
        if not abs(limit) < inf or (bound.side and (value > limit if sign > 0 else value < limit)):
            return None
        if self.space.sorts[bound.position] is INT:
            return sign * (floor(sign * limit) + 1 if strict else ceil(sign * limit))
        if not strict:
            if value == limit:
                return None
            return limit * (1 + sign * (limit > 0 or -1) * _LAST_BIT) if bound.limit.free else bound.limit
        if value == limit and limit:
            return None  # an exact leaf may differ from the limit by less than a float shows
        room = abs(self.box[bound.position][1 if sign > 0 else 0] - limit) / 2
        return limit + sign * min(abs(value - limit) or _FIRST_GAP, room)

    def slots_in(self, constraint: Constraint, at: Slot, numbers: Point) -> list[Slot]:
        """The numeric slots that one instance of a constraint reads."""
        space, seen = self.space, dict[Slot, None]()

        def watched(value: Any, slot: Slot) -> Any:
            if type(value) is not Entries:
                seen[slot] = None
                return value
            return lambda k: watched(value(k), (*slot, min(max(k, 0), len(value) - 1)))

        used = [term in constraint.formula.free and k not in space.sizes for k, term in enumerate(space.terms)]
        constraint.residual.run([*(watched(value, (k,)) if used[k] else value for k, value in enumerate(numbers)), *at])
        return [slot for slot in seen if space.sorts[slot[0]].numeric]

    def _solve(self, constraint: Constraint, at: Slot, point: Point, numbers: Point) -> bool:
        """Whether the point moved. Scaling keeps signs and shapes, so it is tried first."""

        def residual() -> float:
            self.work += 2 + constraint.residual.steps // 2
            return float(constraint.residual.run([*numbers, *at])[0])

        if not abs(residual()) > _SOLVED:
            return False
        every = self.slots_in(constraint, at, numbers)
        reals = [slot for slot in every if self.space.sorts[slot[0]] is REAL]
        groups = [[slot for slot in reals if slot[0] == k] for k in self.space.vectors] + [reals]
        moves: list[tuple[list[Slot], bool]] = [(g, scale) for g in groups if len(g) > 1 for scale in (True, False)]
        for slots, scale in moves + [([slot], False) for slot in (reals or every)[::-1][:_SINGLE_MOVES]]:
            original = [read(numbers, slot) for slot in slots]
            largest = max(map(abs, original))
            start = [value / largest for value in original] if scale and largest > _LARGE else original

            def move(t: float, slots: list[Slot] = slots, start: list[float] = start, scale: bool = scale) -> float:
                for slot, value in zip(slots, start, strict=True):
                    write(numbers, slot, value * (1 + t) if scale else value + t)
                return residual()

            root = _root(move)
            if root is not None and (self._stays_inside(slots, numbers) if not scale else root > -1 + _COLLAPSED):
                for slot in slots:
                    write(numbers, slot, read(numbers, slot) if reals else round(read(numbers, slot)))
                    write(point, slot, read(numbers, slot))
                return bool(reals)
            move(0, start=original)
        return False

    def _stays_inside(self, slots: list[Slot], numbers: Point) -> bool:
        """A shift of several slots is no use if a bound would undo it, or if it leaves only noise."""
        values = [(read(numbers, slot), *self.box[slot[0]]) for slot in slots]
        inside = all(low + _CLEARANCE < value < high - _CLEARANCE for value, low, high in values)
        return len(slots) == 1 or (inside and any(abs(value) > _CLEARANCE for value, _, _ in values))


def _has(numbers: Any, slot: Slot) -> bool:
    for index in slot:
        if type(index) is not int or not 0 <= index < len(numbers):
            return False
        numbers = numbers[index]
    return True


def _root(function: Callable[[float], float]) -> float | None:
    """By secants from 0. The function was last called at the root."""
    old, new = 0.0, _FIRST_SECANT
    old_value = function(old)
    for _ in range(_SECANT_STEPS):
        value = function(new)
        if abs(value) <= _ROOT or (abs(new - old) <= _STALLED * abs(new) and abs(value) < _STALLED_ROOT):
            return new
        if not isfinite(value):
            new = (old + new) / 2
        elif value == old_value:
            return None
        else:
            old, old_value, new = new, value, new - value * (new - old) / (value - old_value)
    return None
