"""When two values of one kind are the same."""

from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any

from claimbook.terms import (
    INT,
    ZERO,
    Definition,
    Term,
    apply,
    call,
    eq,
    forall,
    fresh,
    implies,
    lam,
    make,
    var,
    within,
)
from claimbook.terms.sameness import RESPECTS

if TYPE_CHECKING:
    from claimbook.language.values import Kind


def equal(kind: "Kind[Any]", left: Term, right: Term) -> Term:
    """Arrays are equal when their entries are, and maps when their values are."""
    if not kind.sizes or kind.result is None:
        return eq(left, right)
    point = fresh("x" if kind.argument else "i", kind.sort.argument, [left, right, *kind.sizes])
    values = equal(kind.result, apply(left, point), apply(right, point))
    if kind.size is not None:
        return make("all", ZERO, kind.size, lam(point, values))
    return forall([point], implies(*respect(kind.domain, point), values))


def respect(kind: "Kind[Any]", value: Term) -> list[Term]:
    """That the value takes equal arrays to equal values, if its kind is one that takes arrays."""
    return [call(_respects(kind.resized(lambda _: ZERO)), *kind.sizes, value)] if _takes_arrays(kind) else []


def _takes_arrays(kind: "Kind[Any]") -> bool:
    return kind.result is not None and (bool(kind.argument and kind.argument.sizes) or _takes_arrays(kind.result))


@cache
def _respects(shape: "Kind[Any]") -> Definition:
    serials = count()
    kind = shape.resized(lambda _: var(f"n{next(serials)}", INT))
    f = var("f", kind.sort)
    value = lam(f, _related(kind, f, f))
    for size in reversed(kind.sizes):
        value = lam(size, value)
    return Definition(RESPECTS, value, len(kind.sizes), description="The map takes equal arrays to equal values.")


def _related(kind: "Kind[Any]", left: Term, right: Term) -> Term:
    """Related arguments give related values. Indices are related when they are equal and in range."""
    if kind.result is None:
        return eq(left, right)
    x = fresh("x", kind.sort.argument, [left, right])
    y = fresh("y", kind.sort.argument, [left, right])
    arguments = _related(kind.domain, x, y) if kind.size is None else within(0, x, kind.size) & eq(x, y)
    return forall([x, y], implies(arguments, _related(kind.result, apply(left, x), apply(right, y))))
