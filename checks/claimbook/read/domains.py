"""What a variable ranges over in typed text, and the expressions that bind one."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from claimbook.errors import ClaimbookError
from claimbook.language.binders import Domain, Named, array_of
from claimbook.language.kinds import Arrays, Maps, Span, span
from claimbook.language.values import Array, Integers, Kind, Real, Reals, Truths, Value, number
from claimbook.read import operations, vocabulary
from claimbook.read.source import MAX_NESTING
from claimbook.read.syntax import Node
from claimbook.terms import INT, ZERO, subterms

if TYPE_CHECKING:
    from claimbook.read.reader import Reader, Scope

MAX_LOOPS = MAX_NESTING // 10
_KINDS: dict[str, Kind[Any]] = {
    **dict.fromkeys(["real", "Reals", "ℝ"], Reals),
    **dict.fromkeys(["integer", "Integers", "ℤ"], Integers),
    **dict.fromkeys(["boolean", "Truths"], Truths),
}
_KINDS_ADVICE = "a kind is `real`, `integer`, `real[n]`, `real[n, m]` or `KIND -> KIND`"


def kind(reader: "Reader", node: Node, scope: "Scope") -> Kind[Any]:
    match node:
        case Node("name") if node.name in _KINDS:
            return _KINDS[node.name]
        case Node("index" | "power", (entries, *sizes)) if node.form == "power" or not node.operators:
            inner, lengths = kind(reader, entries, scope), [_size(reader, size, scope) for size in sizes]
            for length in reversed(lengths):
                inner = Arrays(length, inner)
            return inner
        case Node("arrow", parts):
            return Maps(*[kind(reader, part, scope) for part in parts])
        case Node("call", (function, argument)) if not vocabulary.is_core(function.name):
            word = vocabulary.word(function.name)
            if word is not None and isinstance(made := word(kind(reader, argument, scope)), Kind):
                return made
    reader.fail(node, _KINDS_ADVICE)


def length(reader: "Reader", node: Node, scope: "Scope") -> Real:
    """Each new name in a length is an integer."""
    for name in node.names():
        if reader.known(name, scope) is None and name not in (*vocabulary.RESERVED, *vocabulary.INFINITIES):
            reader.draft.declared(name, Integers)
    size: Real = reader.value(node, scope, operations.scalar)
    if size.term.sort is not INT or (size.term.op == "num" and size.term.data < 1):
        reader.fail(node, "a length is a whole number from 1 up, such as `n`, `n + 1` or `3`, in integer variables")
    return size


def _size(reader: "Reader", node: Node, scope: "Scope") -> Real:
    """In a kind, each name is at least 1, and so is the size."""
    size = length(reader, node, scope)
    if names := set(node.names()) & set(scope):
        reader.fail(node, f"a size cannot depend on `{min(names)}`, which is bound; make that a variable instead")
    for name in node.names():
        if isinstance(variable := reader.draft.variables.get(name), Real):
            reader.draft.at_least_one(variable)
    if any(
        part.op not in ("var", "add", "mul", "num") or (part.op == "num" and part.data < 1)
        for part in subterms(size.term)
    ):
        reader.draft.at_least_one(size)
    return size


def infinity(reader: "Reader", node: Node, scope: "Scope") -> int:
    """1 for `inf`, -1 for `-inf`, and 0 for anything else."""
    if node.form in ("negative", "positive"):
        return infinity(reader, node.parts[0], scope) * (-1 if node.form == "negative" else 1)
    return int(node.name.lower() in vocabulary.INFINITIES and reader.known(node.name, scope) is None)


def _is_kind(reader: "Reader", node: Node, scope: "Scope") -> bool:
    name = node.token.text
    return name in _KINDS and not isinstance(reader.known(name, scope), Array)


def _range(reader: "Reader", node: Node, scope: "Scope") -> "Domain | None":
    match node:
        case Node("call", (function, *ends)) if function.name in ("range", "span"):
            if len(ends) not in (1, 2):
                reader.fail(node, "write `range(n)` or `range(low, high)`; for a step, multiply the index")
            *lows, high = ends
            low = reader.value(lows[0], scope, operations.integer) if lows else 0
            return span(
                low, inf if infinity(reader, high, scope) > 0 else reader.value(high, scope, operations.integer)
            )
    return kind(reader, node, scope) if _is_kind(reader, node, scope) else None


def domain_or_size(reader: "Reader", node: Node, scope: "Scope") -> Domain:
    stated = _range(reader, node, scope)
    return reader.value(node, scope, operations.integer) if stated is None else stated


def domain_of(reader: "Reader", loop: Node, scope: "Scope") -> tuple[Domain, Array | None]:
    """What a loop runs over. For the entries of an array, that is their indices, and the array is given too."""
    node = loop.parts[0]
    if node.form == "unstated":
        declared = reader.draft.variables.get(loop.token.text)
        return Reals if declared is None else declared.kind, None
    if (stated := _range(reader, node, scope)) is not None:
        return stated, None
    if node.form != "list" and isinstance(array := reader.value(node, scope), Array):
        return operations.length(array), array
    reader.fail(node, "a variable runs over `range(n)`, `range(low, high)`, a kind such as `real`, or a vector")


def bound(reader: "Reader", word: Callable[..., Any], body: Node, loops: Sequence[Node], scope: "Scope") -> Any:
    """`word(domain, body, *conditions)`, for each loop from the innermost out."""
    if not loops:
        return reader.value(body, scope)
    loop, *inner = loops
    if len(loops) > MAX_LOOPS:
        reader.fail(loop, f"there are more than {MAX_LOOPS} loops in a row, which is the limit")
    name, (domain, array) = loop.token.text, domain_of(reader, loop, scope)

    def function(read: Callable[["Scope"], Value]) -> Named:
        if array is None:
            return Named([name], lambda value: read({**scope, name: value}))
        return Named(["i"], lambda index: read({**scope, name: array[index]}))

    conditions = [function(partial(reader.formula, test)) for test in loop.parts[1:]]
    with reader.at(body):
        return word(domain, function(partial(bound, reader, word, body, inner)), *conditions)


def quantified(reader: "Reader", word: str, body: Node, loops: Sequence[Node], scope: "Scope") -> Any:
    """`forall x: ...`, which its writer may mean of the statement's own x, rather than of a new one."""
    sizes = {variable.data for bound in reader.draft.size_bounds for variable in bound.free}
    for loop in loops:
        if (name := loop.token.text) in reader.draft.constrained | sizes:
            reader.fail(loop, f"a hypothesis speaks of another `{name}`; leave out this quantifier, or rename one")
    return bound(reader, vocabulary.FOLDS[word], body, loops, scope)


def listed(reader: "Reader", node: Node, scope: "Scope") -> Any:
    """`[x[i]**2 for i in range(n)]`."""

    def array(domain: Domain, entry: Named, *conditions: Named) -> Array:
        if conditions or len(node.parts) > 2 or not isinstance(domain, Span | Real):
            raise ClaimbookError("a list takes one `for` over a finite range, and no `if`")
        if isinstance(domain, Real) or domain.low is ZERO:
            return array_of(domain if isinstance(domain, Real) else number(domain.high), entry)
        low = number(domain.low)
        return array_of(number(domain.high) - low, Named(entry.names, lambda k: entry(low + k)))

    return bound(reader, array, node.parts[0], node.parts[1:], scope)
