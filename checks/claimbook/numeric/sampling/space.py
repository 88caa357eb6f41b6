"""Points: a value for each variable, with vectors as lists, and the slots in them that a search may move."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, TypeAlias

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.program import Program
from claimbook.terms import INT, RANGED, Sort, Statement, Term, Variable, apply, lam, make, num, subterms, unfolded, var

Leaf: TypeAlias = "float | int | Term"  # a term is closed and exact
Point: TypeAlias = list[Any]  # by the position of the variable: a leaf, or nested lists of them
Slot: TypeAlias = tuple[int, ...]  # that position, then the indices

MAX_ENTRIES = 5_120
_LEADING = 3  # entries along each axis of an array with more than that; the last goes on to the end, as in any list


def read(point: Point, slot: Slot) -> Any:
    for index in slot:
        point = point[index]
    return point


def write(point: Point, slot: Slot, value: Any) -> None:
    read(point, slot[:-1])[slot[-1]] = value


def copied(point: Point) -> Point:
    return [copied(value) if type(value) is list else value for value in point]


def leaves_of(value: Any) -> list[Leaf]:
    return [leaf for entry in value for leaf in leaves_of(entry)] if type(value) is list else [value]


def as_term(value: Any) -> Term:
    return make("list", *map(as_term, value)) if type(value) is list else num(value)


def _leaf_sort(variable: Variable) -> Sort:
    sort = variable.term.sort
    for _ in variable.shape:
        sort = sort.result
    return sort


def _counted(variables: Sequence[Variable], formulas: Sequence[Term]) -> set[Term]:
    loops = [part for part in subterms(*formulas) if part.op in (*RANGED, "recurse")]
    ends = [end for loop in loops for end in (loop.args[:2] if loop.op in RANGED else loop.args[2:])]
    lengths = [length for variable in variables for length in variable.shape]
    return {variable for term in (*lengths, *ends) for variable in term.free if variable.sort is INT}


def size_variables(statement: Statement) -> list[Term]:
    """The integers that set the length of a vector, a sum or a recursion."""
    counted = _counted(statement.variables, [unfolded(part) for part in (*statement.hypotheses, statement.conclusion)])
    return [variable.term for variable in statement.variables if variable.term in counted]


class Space:
    def __init__(self, variables: Sequence[Variable], conditions: Sequence[Term]) -> None:
        self.variables = variables
        self.terms = [variable.term for variable in variables]
        self.sorts = [_leaf_sort(variable) for variable in variables]
        self.vectors = [position for position, variable in enumerate(variables) if variable.shape]
        self.scalars = [position for position, variable in enumerate(variables) if not variable.shape]
        lengths = [unfolded(length) for variable in variables for length in variable.shape]
        self._lengths = Program(lengths, self.terms, FLOATS)
        counted = _counted(variables, conditions)
        # The cost of a point grows with these, so only the ladder of sizes makes them large.
        self.sizes = [position for position, term in enumerate(self.terms) if term in counted]

    def fill(self, point: Point, entry: Callable[[int, Slot, Slot], Leaf]) -> bool:
        """Give each vector its `entry(position, indices, shape)`, unless the scalars ask for an impossible shape."""
        for position, shape in self._shapes(point):
            if not all(type(length) is int and length >= 1 for length in shape):
                return False
            listed = _listed(shape)
            point[position] = _nested(lambda indices: entry(position, indices, shape), listed, ())  # noqa: B023
        return True

    def values(self, point: Point) -> dict[Term, Term]:
        """An exact point as terms. An array that is listed only in part becomes a formula for its entries."""
        values = dict(zip(self.terms, map(as_term, point), strict=True))
        for position, shape in self._shapes(point):
            if (listed := _listed(shape)) != shape:
                values[self.terms[position]] = _continued(values[self.terms[position]], listed)
        return values

    def _shapes(self, point: Point) -> list[tuple[int, Slot]]:
        lengths = iter(self._lengths(point) if self.vectors else ())
        return [(position, tuple(next(lengths) for _ in self.variables[position].shape)) for position in self.vectors]

    def window(self, point: Point, start: int, size: int) -> Point | None:
        """The point at a smaller size, with its vectors read from `start` on."""

        def entry(position: int, indices: Slot, _: Slot) -> Any:
            value = point[position]
            for index in indices:
                value = value[(start + index) % len(value)]
            return value

        part = [min(value, size) if position in self.sizes else value for position, value in enumerate(point)]
        return part if self.fill(part, entry) else None

    def slots(self, point: Point) -> list[Slot]:
        """Every leaf but the sizes."""
        movable = (position for position in range(len(point)) if position not in self.sizes)
        return [slot for position in movable for slot in _slots(point[position], (position,))]

    def real_slots(self, point: Point) -> list[Slot]:
        return [slot for slot in self.slots(point) if self.sorts[slot[0]].numeric and self.sorts[slot[0]] is not INT]

    def size(self, point: Point) -> int:
        return max((abs(point[position]) for position in self.sizes), default=0)


def _listed(shape: Slot) -> Slot:
    return shape if prod(shape) <= MAX_ENTRIES else tuple(min(length, _LEADING) for length in shape)


def _continued(array: Term, listed: Slot) -> Term:
    indices = [var(f"i{axis}", INT) for axis in range(len(listed))]
    array = apply(array, *(make("min", index, length - 1) for index, length in zip(indices, listed, strict=True)))
    for axis, index in reversed(list(enumerate(indices))):
        array = lam(index, array, "ijkl"[axis % 4])
    return array


def _nested(entry: Callable[[Slot], Leaf], shape: Slot, indices: Slot) -> Any:
    return [_nested(entry, shape[1:], (*indices, k)) for k in range(shape[0])] if shape else entry(indices)


def _slots(value: Any, slot: Slot) -> Iterator[Slot]:
    if type(value) is list:
        for index, entry in enumerate(value):
            yield from _slots(entry, (*slot, index))
    else:
        yield slot
