"""Quantifiers, sums, and the arrays and maps that a Python lambda describes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from inspect import Parameter, signature
from itertools import count
from typing import Any, TypeAlias, TypeVar, cast, overload

from claimbook.errors import ClaimbookError
from claimbook.language.kinds import Arrays, Maps, Range, Size, Tail, as_span
from claimbook.language.sameness import respect
from claimbook.language.strictness import always_reads, needing
from claimbook.language.values import (
    Array,
    Formula,
    Integers,
    Kind,
    Map,
    Matrix,
    Number,
    Real,
    Reals,
    Truths,
    Value,
    Vector,
    formula,
    lift,
    number,
)
from claimbook.terms import Term, conjunction, implies, lam, make, var, within

Domain: TypeAlias = "Kind[Any] | Range"
Domains: TypeAlias = "Domain | tuple[Domain, ...]"
Body: TypeAlias = Callable[..., Any]

_A = TypeVar("_A", bound=Array)
_serials = count()
_OVER_INDICES = "this runs over indices; give a size such as `n`, or `span(low, high)`"


@dataclass(frozen=True)
class Named:
    """A function whose parameters have these names, for a reader that has no Python lambda to pass."""

    names: Sequence[str]
    function: Body

    def __call__(self, *values: Any) -> Any:
        return self.function(*values)


def parameters(function: Body) -> list[str]:
    """The names of the parameters that have no default."""
    if isinstance(function, Named):
        return list(function.names)
    if not callable(function) or isinstance(function, Value):
        raise ClaimbookError("expected a Python function here, as in `lambda i: x[i]`")
    return [name for name, each in signature(function).parameters.items() if each.default is Parameter.empty]


def placeholder(name: str, kind: Kind[Any]) -> Any:
    """A variable that is about to be bound, so its name can clash with no other."""
    return kind.wrap(var(f"{name}#{next(_serials)}", kind.sort))


def each_domain(domains: Domains, function: Body) -> list[tuple[str, Domain]]:
    """Pair a function's parameters with their domains. A single domain serves them all."""
    names = parameters(function)
    listed = domains if isinstance(domains, tuple) else (domains,) * len(names)
    if not names or len(listed) != len(names):
        raise ClaimbookError(f"the function takes {len(names)} variable(s), but {len(listed) or 1} are bound here")
    return list(zip(names, listed, strict=True))


def _over_all_integers(pairs: list[tuple[str, Domain]], holds: Body, quantifier: str) -> tuple[Domains, Body]:
    """A range with no end is the integers, under a condition."""

    def restricted(*variables: Value) -> Formula:
        ends = zip(variables, (domain for _, domain in pairs), strict=True)
        starts = [variable.term >= domain.low for variable, domain in ends if isinstance(domain, Tail)]
        join = implies if quantifier == "forall" else conjunction
        return formula(join(*starts, lift(holds(*variables), Truths).term))

    domains = tuple(Integers if isinstance(domain, Tail) else domain for _, domain in pairs)
    return domains, Named([name for name, _ in pairs], restricted)


def _bound(domains: Domains, function: Body, wanted: Kind[Any], over_range: str, over_kind: str = "") -> Term:
    pairs = each_domain(domains, function)
    if over_kind and any(isinstance(domain, Tail) for _, domain in pairs):
        return _bound(*_over_all_integers(pairs, function, over_kind), wanted, over_range, over_kind)
    if not over_kind and any(isinstance(domain, Kind) for _, domain in pairs):
        raise ClaimbookError(_OVER_INDICES)
    variables = [placeholder(name, domain if isinstance(domain, Kind) else Integers) for name, domain in pairs]
    term: Term = lift(function(*variables), wanted).term
    for (name, domain), variable in reversed(list(zip(pairs, variables, strict=True))):
        if isinstance(domain, Kind):
            join = implies if over_kind == "forall" else conjunction
            term = make(over_kind, lam(variable.term, join(*respect(domain, variable.term), term), name))
        else:
            term = make(over_range, as_span(domain).low, as_span(domain).high, lam(variable.term, term, name))
    return term


def every(domains: Domains, holds: Body) -> Formula:
    """For all: `every(n, lambda i: ...)`, `every(Reals, lambda s, t: ...)`, `every((n, Reals), lambda i, t: ...)`."""
    return formula(_bound(domains, holds, Truths, "all", "forall"))


def some(domains: Domains, holds: Body) -> Formula:
    """There exists, over the same domains as `every`."""
    return formula(_bound(domains, holds, Truths, "any", "exists"))


@overload
def total(indices: "Range | tuple[Range, ...]", entry: Callable[..., Number]) -> Real: ...
@overload
def total(indices: "Range | tuple[Range, ...]", entry: Callable[..., _A]) -> _A: ...
def total(indices: "Range | tuple[Range, ...]", entry: Body) -> Any:
    """A sum of numbers or of arrays: `total(n, lambda i: x[i]**2)`."""
    pairs = each_domain(indices, entry)
    variables = [placeholder(name, Integers) for name, _ in pairs]
    value = lift(entry(*variables))
    for (name, domain), variable in reversed(list(zip(pairs, variables, strict=True))):
        if isinstance(domain, Kind):
            raise ClaimbookError(_OVER_INDICES)
        ends = as_span(domain)
        if not isinstance(value, Array):
            value = number(make("sum", ends.low, ends.high, lam(variable.term, lift(value, Reals).term, name)))
            continue
        if any(variable.term in size.free for size in value.kind.sizes):
            raise ClaimbookError("the arrays in a sum must all have one size")
        terms = Maps(Integers, value.kind).wrap(lam(variable.term, value.term, name))
        value = import_module("claimbook.language.arrays").array_sum(number(ends.low), number(ends.high), terms)
    return value


def product(indices: "Range | tuple[Range, ...]", entry: Body) -> Real:
    """A product, which is 1 over no indices."""
    return number(_bound(indices, entry, Reals, "prod"))


def maximum(indices: "Range | tuple[Range, ...]", entry: Body) -> Real:
    """The largest entry, which is undefined over no indices."""
    return number(_bound(indices, entry, Reals, "bigmax"))


def minimum(indices: "Range | tuple[Range, ...]", entry: Body) -> Real:
    """The smallest entry, which is undefined over no indices."""
    return number(_bound(indices, entry, Reals, "bigmin"))


def choose(domain: Domain, holds: Body) -> Any:
    """Some fixed value with the property. It is defined where there is one."""
    (name,) = parameters(holds)
    kind = domain if isinstance(domain, Kind) else Integers
    variable = placeholder(name, kind)
    wanted = conjunction(*respect(kind, variable.term), lift(holds(variable), Truths).term)
    if not isinstance(domain, Kind):
        wanted = within(as_span(domain).low, variable.term, as_span(domain).high) & wanted
    return kind.wrap(make("choose", lam(variable.term, wanted, name)))


def _array(size: Size, name: str, entry: Body) -> Array:
    index = placeholder(name, Integers)
    value = lift(entry(index))
    if any(index.term in inner.free for inner in value.kind.sizes):
        raise ClaimbookError("the entries of an array must all have one size")
    kind = Arrays(size, value.kind)
    return kind.wrap(lam(index.term, make("domain", within(0, index.term, kind.shape[0]), value.term), name))


def array_of(size: Size | Sequence[object], entry: Body | None = None) -> Array:
    """An array from a list, or from its size and its entry at each index. Two indices give an array of arrays."""
    if entry is None:
        return cast(Array, lift(size))
    first, *rest = parameters(entry)
    length = cast(Size, size)
    return _array(length, first, lambda i: _array(length, rest[0], lambda j: entry(i, j)) if rest else entry(i))


def vector_of(size: Size | Sequence[Number], entry: Body | None = None) -> Vector:
    """`vector_of([1, 0])`, or `vector_of(n, lambda i: 1 / (i + 1))`."""
    return _checked(array_of(size, entry), Vector)  # type: ignore[no-any-return]


def matrix_of(rows: Size | Sequence[object], columns: "Size | Body | None" = None, entry: Body | None = None) -> Matrix:
    """`matrix_of([[1, 0], [0, 1]])`, `matrix_of(n, m, lambda i, j: ...)`, or `matrix_of(n, lambda i: row)`."""
    if entry is None:
        return _checked(array_of(rows, cast("Body | None", columns)), Matrix)  # type: ignore[no-any-return]
    row, column = parameters(entry)
    built = _array(cast(Size, rows), row, lambda i: _array(cast(Size, columns), column, lambda j: entry(i, j)))
    return _checked(built, Matrix)  # type: ignore[no-any-return]


def _checked(array: Value, shape: type[Value]) -> Any:
    if not isinstance(array, shape):
        raise ClaimbookError(f"expected a {shape.__name__.lower()}, but `{array}` is {array.kind}")
    return array.kind.widened().wrap(array.term)


def map_of(domains: "Kind[Any] | tuple[Kind[Any], ...]", value: Body, into: Kind[Any] | None = None) -> Map:
    """A map: `map_of(Reals, lambda x: -x**3)`. Its numbers are reals, unless `into` says that they are integers."""
    pairs = cast("list[tuple[str, Kind[Any]]]", each_domain(domains, value))
    variables = [placeholder(name, kind) for name, kind in pairs]
    result = lift(value(*variables), into)
    term, kind = result.term, into or result.kind.widened()
    for variable in variables:
        if not isinstance(variable, Map) and not always_reads(term, variable.term):
            term = needing(variable.term, term)
    for (name, domain), variable in reversed(list(zip(pairs, variables, strict=True))):
        if any(variable.term in size.free for size in kind.sizes):
            raise ClaimbookError("the values of a map must all have one size")
        term, kind = lam(variable.term, term, name), Maps(domain, kind)
    return cast(Map, kind.wrap(term))


def map_from(function: Body, kind: Kind[Any] | None) -> Value:
    """A bare Python function, read as the kind that is wanted, or else as a map on the reals."""
    if kind is None:
        return map_of(Reals, function)
    if kind.size is not None:
        (name, *rest), entries = parameters(function), kind.result
        if rest and len(kind.shape) > 1:
            return _array(number(kind.size), name, lambda i: lift(lambda j: function(i, j), entries))
        return _array(number(kind.size), name, lambda i: lift(function(i), entries))
    domains: list[Kind[Any]] = []
    for _ in parameters(function):
        if kind.argument is None or kind.result is None:
            raise ClaimbookError(f"expected {kind}, but got a Python function with too many parameters for it")
        domains.append(kind.argument)
        kind = kind.result
    return map_of(tuple(domains), function, kind)
