"""SymPy's symbols as variables. All that a symbol assumes becomes a kind and hypotheses, or the symbol is refused."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from math import ceil, floor
from typing import Any

import sympy

from claimbook.language.binders import every
from claimbook.language.elementary import floor as floor_of
from claimbook.language.functions import both, exact
from claimbook.language.kinds import Arrays
from claimbook.language.values import Array, Formula, Integers, Kind, Map, Real, Reals, Value
from claimbook.read import operations, vocabulary
from claimbook.read.draft import Draft
from claimbook.read.names import normal_name
from claimbook.read.source import InputError
from claimbook.terms import INT, Term

# From the strongest down: only the first that holds is stated.
_SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}
_OTHER_FACTS: dict[str, Callable[[Real], Formula]] = {
    "even": lambda x: x % 2 == 0,
    "odd": lambda x: x % 2 == 1,
    "noninteger": lambda x: floor_of(x) != x,
}


class Symbols:
    def __init__(self, draft: Draft, read: Callable[[Any], Any]) -> None:
        self._draft, self._read = draft, read
        self._names: dict[Any, str] = {}
        self._values: dict[Any, Value] = {}

    def declare_all(self, expression: Any) -> None:
        """Arrays first, since they make integers of the symbols in their sizes."""
        for entry in sorted(expression.atoms(sympy.Indexed), key=sympy.default_sort_key):
            self.array(entry)
        for symbol in _free_symbols(expression, frozenset()):
            self.variable(symbol)

    def variable(self, symbol: Any) -> Value:
        if symbol not in self._values:
            label = symbol.label if isinstance(symbol, sympy.Idx) else symbol
            if not isinstance(label, sympy.Symbol):
                raise InputError(f"the index `{symbol}` is not a name; write it without `Idx`")
            name, facts = self._name(symbol, label), _facts(label, label.assumptions0)
            known = self._draft.variables.get(name)
            if known is not None and not isinstance(known, Real):
                raise InputError(f"`{name}` is {known.kind}, so it cannot also be a SymPy symbol")
            whole = "integer" in facts or symbol is not label or (known is not None and known.term.sort is INT)
            self._values[symbol] = value = self._draft.declared(name, Integers if whole else Reals)
            self._draft.suppose(*_stated(facts, value), *self._index_range(symbol, value))
        self._draft.mentioned.add(self._names[symbol])
        return self._values[symbol]

    def array(self, entry: Any) -> Value:
        base = entry.base
        if not isinstance(base, sympy.IndexedBase) or not isinstance(base.label, sympy.Symbol):
            raise InputError(f"`{base}` is not a name, so it cannot be a vector")
        if base not in self._values:
            name, facts = self._name(base, base.label), _facts(base, base.assumptions0 | base.label.assumptions0)
            kind = self._array_kind(name, base.shape, Integers if "integer" in facts else Reals)
            self._values[base] = value = self._draft.declared(name, kind)
            if set(facts) - {"integer"}:
                self._draft.suppose(_in_every_entry(facts, value))
        return self._values[base]

    def function(self, call: Any) -> Value:
        name = call.func.__name__
        if not isinstance(declared := self._draft.variables.get(name), Map):
            raise InputError(f'`{call}` is not in the language; declare it: `variables={{"{name}": "real -> real"}}`')
        if set(call.func._kwargs) - {"real"}:
            raise InputError(f"the function `{name}` has assumptions; state them in `given` instead")
        return declared

    def is_nonnegative(self, difference: Any, ends: Mapping[Any, tuple[Any, Any]]) -> bool:
        """Whether that is evident from the hypotheses so far, with the bound indices all at one of their `ends`."""
        floors = dict(self._floors())
        for side, direction in ((0, 1), (1, -1)):
            rest = difference
            for index, pair in reversed([*ends.items()]):
                step = sympy.Dummy(integer=True, nonnegative=True)
                rest = rest.xreplace({index: sympy.Dummy() if pair[side] is None else pair[side] + direction * step})
            raised = {symbol: low + sympy.Dummy(integer=True, nonnegative=True) for symbol, low in floors.items()}
            if rest.xreplace(raised).is_nonnegative:
                return True
        return False

    def _floors(self) -> Iterator[tuple[Any, int]]:
        """For each integer symbol, the greatest lower bound that a hypothesis states as a number."""
        stated = [*self._draft.size_bounds, *self._draft.hypotheses]
        links = [link for each in stated for link in (each.args if each.op == "and" else [each])]
        for symbol, value in self._values.items():
            lows = [low for link in links if (low := _floor_in(link, value.term)) is not None]
            if lows and value.term.sort is INT:
                yield symbol, max(lows)

    def _name(self, symbol: Any, label: Any) -> str:
        name = label.name
        if not name.isidentifier() or normal_name(name) in vocabulary.RESERVED:
            raise InputError(f"a variable cannot be called `{name}`; use another name")
        name = normal_name(name)
        if isinstance(label, sympy.Dummy):
            taken = {*self._names.values(), *self._draft.variables}
            name = next(new for k in count(1) if (new := f"_{name}{k if k > 1 else ''}") not in taken)
        if name in self._names.values():
            raise InputError(f"two different symbols are called `{name}`; give each its own name")
        self._names[symbol] = name
        return str(name)

    def _index_range(self, symbol: Any, value: Real) -> Iterator[Formula]:
        if not isinstance(symbol, sympy.Idx):
            return
        for end, relation in ((symbol.lower, ">="), (symbol.upper, "<=")):
            if end is not None and not end.is_infinite:
                yield operations.compared(value, relation, self._read(end))

    def _array_kind(self, name: str, shape: Any, entries: Kind[Any]) -> Kind[Any]:
        if shape is None:
            if not isinstance(declared := self._draft.variables.get(name), Array | Map):
                raise InputError(f"`{name}` has no length; give it one, as in `IndexedBase('{name}', shape=(n,))`")
            if entries is Integers and declared.kind == declared.kind.widened():
                raise InputError(f'`{name}` has integer entries; declare it so: `variables={{"{name}": "integer[n]"}}`')
            return declared.kind
        for size in reversed(shape):
            for symbol in sorted(size.free_symbols, key=sympy.default_sort_key):
                if symbol not in self._values and not isinstance(symbol, sympy.Dummy):
                    self._draft.declared(normal_name(symbol.name), Integers)
            length = self._read(size)
            if length.term.sort is not INT or size.is_positive is False:
                raise InputError(f"the length of `{name}` is `{size}`, which is not a whole number from 1 up")
            if size.is_positive or not size.is_nonnegative:
                self._draft.at_least_one(length)
            entries = Arrays(length, entries)
        return entries


def _free_symbols(expression: Any, bound: frozenset[Any]) -> Iterator[Any]:
    """From left to right, with an `Idx` as one symbol."""
    if isinstance(expression, sympy.Symbol | sympy.Idx):
        if getattr(expression, "label", expression) not in bound:
            yield expression
    elif isinstance(expression, sympy.Sum | sympy.Product):
        for index, *limits in reversed(expression.limits):
            yield from _free_symbols(sympy.Tuple(*limits), bound)
            bound |= {getattr(index, "label", index)}
        yield from _free_symbols(expression.function, bound)
    else:
        for part in expression.indices if isinstance(expression, sympy.Indexed) else expression.args:
            yield from _free_symbols(part, bound)


def _facts(symbol: Any, assumptions: Mapping[str, bool]) -> list[str]:
    """Those that can be stated. A symbol that says nothing of being complex or infinite is real."""
    wider = [key for key, holds in assumptions.items() if holds and (key == "complex" or key.startswith("extended_"))]
    if wider and not assumptions.get("real"):
        raise InputError(f"`{symbol}` assumes {wider[0]}=True, but every variable is a real number; add `real=True`")
    try:
        full = sympy.Dummy(**{"real": True, **assumptions}).assumptions0
    except ValueError:
        full = {}
    if not (full.get("real") and full.get("commutative")):
        raise InputError(f"`{symbol}` assumes that it is not a real number, but every variable is one")
    facts = [key for key in _SIGNS if full.get(key)][:1] + [key for key in ("integer", *_OTHER_FACTS) if full.get(key)]
    kept = sympy.Dummy(real=True, **dict.fromkeys(facts, True)).assumptions0
    if lost := full.items() - kept.items():
        stated = ", ".join(f"{key}={holds}" for key, holds in sorted(lost))
        raise InputError(f"`{symbol}` assumes {stated}; state that in `given` instead")
    return [key for key in facts if key != "even" or "zero" not in facts]


def _stated(facts: list[str], value: Real) -> list[Formula]:
    signs = [operations.compared(value, _SIGNS[key], exact(0)) for key in facts if key in _SIGNS]
    return signs + [_OTHER_FACTS[key](value) for key in facts if key in _OTHER_FACTS]


def _in_every_entry(facts: list[str], value: Any) -> Formula:
    if isinstance(value, Real):
        return both(*_stated(facts, value))
    if isinstance(value, Map):
        return every(value.domain, lambda i: _in_every_entry(facts, value(i)))
    return every(value.size, lambda i: _in_every_entry(facts, value[i]))


def _floor_in(comparison: Term, variable: Term) -> int | None:
    match comparison:
        case Term("ge" | "gt", (above, Term("num") as low)) | Term("le" | "lt", (Term("num") as low, above)):
            if above is variable:
                return int(ceil(low.data) if comparison.op in ("ge", "le") else floor(low.data) + 1)
    return None
