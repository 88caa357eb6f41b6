"""Sorts: booleans, integers inside the reals, opaque sets, and functions between sorts."""

from dataclasses import dataclass
from functools import cache, cached_property

from claimbook.errors import ClaimbookError


class SortError(ClaimbookError):
    """A term was put where its sort does not fit."""


@dataclass(frozen=True, eq=False, repr=False)
class Sort:
    """Interned, so `is` compares. Make one with `opaque` or `arrow`."""

    name: str
    parts: tuple["Sort", ...] = ()  # a function's argument and result

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def argument(self) -> "Sort":
        return self.parts[0]

    @cached_property
    def result(self) -> "Sort":
        return self.parts[1]

    @property
    def is_opaque(self) -> bool:
        return self.name.startswith("'")

    @property
    def spaces(self) -> list["Sort"]:
        """The opaque sorts in it, from left to right."""
        return [self] if self.is_opaque else [space for part in self.parts for space in part.spaces]

    @cached_property
    def numeric(self) -> bool:
        return self is REAL or self is INT


BOOL, INT, REAL = Sort("bool"), Sort("int"), Sort("real")


@cache
def opaque(name: str) -> Sort:
    """A nonempty set about which nothing else is known."""
    return Sort(f"'{name}")


@cache
def arrow(argument: Sort, result: Sort) -> Sort:
    return Sort(f"({argument} -> {result})", (argument, result))


def fits(sort: Sort, wanted: Sort) -> bool:
    """Whether every value of `sort` is a value of `wanted`."""
    if sort is wanted or (sort is INT and wanted is REAL):
        return True
    return bool(sort.parts and wanted.parts) and sort.argument is wanted.argument and fits(sort.result, wanted.result)


@cache
def join(*sorts: Sort) -> Sort:
    """The one among these sorts that holds all the others."""
    for widest in sorts:
        if all(fits(sort, widest) for sort in sorts):
            return widest
    raise SortError(f"cannot mix values of sorts {', '.join(map(str, dict.fromkeys(sorts)))}")
