"""All the state of a module that a function can reach, as it is at one moment."""

import gc
import os
import sys
from argparse import Namespace
from collections import ChainMap, UserDict, UserList, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial, partialmethod
from inspect import unwrap
from random import Random, SystemRandom, getstate
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from claimbook.installation import SITE_PACKAGES
from claimbook.language.python import state
from claimbook.language.python.later import LaterNames
from claimbook.language.python.state import UNBOUND, Piece

_VIEWS: tuple[type, ...] = (MappingProxyType, type({}.keys()), type({}.values()), type({}.items()))
_WRAPPERS = (partial, partialmethod, MethodType, property, cached_property, staticmethod, classmethod, *_VIEWS)
_RECORDS = (SimpleNamespace, Namespace, ChainMap, UserDict, UserList)
_MEMO = type(cache(abs))
_SETTINGS = {"os": os.environ, "random": getstate}  # what a module can set in a library, and read back later
_BY_TEXT = frozenset({"globals", "eval", "exec"})
_CONSTANT_TYPES: set[type] = {type(None), object, bool, int, float, str, bytes, range}

# The last state of each object, so that a large table that does not change is held once.
_latest: dict[tuple[int, type], tuple[object, Any]] = {}


class Snapshot:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._home: str = getattr(unwrap(function), "__globals__", {}).get("__name__", "")
        self.kept: list[tuple[Piece, Any]] = []
        self.memos: list[tuple[Any, int]] = []  # of `functools.cache`, with the misses so far
        self.opaque: list[state.Opaque] = []
        self.later = LaterNames()
        seen: dict[int, object] = {}
        waiting: list[object] = [function]
        while waiting:
            if type(value := waiting.pop()) not in _CONSTANT_TYPES and id(value) not in seen:
                seen[id(value)] = value
                waiting += self._visit(value)

    def _keep(self, piece: Piece) -> Iterable[object]:
        found = piece.read()
        if not isinstance(piece, state.Names):
            _, earlier = _latest.get(key := (id(piece.holder), type(piece)), (None, None))
            found = earlier if earlier is not None and piece.same(earlier, found) else found
            _latest[key] = piece.holder, found
        self.kept.append((piece, found))
        inside = piece.inside(found)
        return () if _CONSTANT_TYPES.issuperset(map(type, inside)) else inside

    def _is_authored(self, module: str | None) -> bool:
        """As opposed to a library, whose own state is no part of what the module says."""
        top = (module or "").partition(".")[0]
        if module == self._home or top == "claimbook" or top in sys.stdlib_module_names:
            return module == self._home
        file = getattr(sys.modules.get(top), "__file__", None) or ""
        return top == self._home.partition(".")[0] or not file.startswith(SITE_PACKAGES)

    def _visit(self, value: Any) -> Iterator[object]:
        if isinstance(value, FunctionType):
            yield from self._visit_function(value)
        elif isinstance(value, ModuleType):
            if self._is_authored(value.__name__):
                yield from self._all_names(vars(value))
            else:
                yield _SETTINGS.get(value.__name__)
        elif isinstance(value, type):
            if self._is_authored(value.__module__):
                yield from (*value.__bases__, *self._keep(state.ClassAttributes(value)))
        elif self._is_authored(module := type(value).__module__):
            yield from (type(value), *self._visit_container(value), *self._visit_attributes(value))
        elif module.startswith("claimbook.") and not isinstance(value, Random):  # the loader has one of its own
            _CONSTANT_TYPES.add(type(value))  # values are immutable, and a declaration has a snapshot of its own
        else:
            yield from self._visit_foreign(value)

    def _visit_container(self, value: object) -> Iterable[object]:
        if isinstance(value, tuple | frozenset):
            return value
        if isinstance(value, list | deque | set):
            return self._keep(state.Items(value))
        return self._keep(state.Entries(value)) if isinstance(value, dict) else ()

    def _visit_attributes(self, value: object) -> Iterator[object]:
        if isinstance(attributes := getattr(value, "__dict__", None), dict):
            yield attributes
        if slots := _slots(type(value)):  # type: ignore[arg-type]
            yield from self._keep(state.Attributes(value, slots))

    def _visit_foreign(self, value: Any) -> Iterable[object]:
        if isinstance(value, tuple | frozenset | list | deque | set | dict):
            return self._visit_container(value)
        if value is os.environ:
            return self._keep(state.Environment(value))
        if isinstance(value, _RECORDS):
            return [vars(value)]
        if isinstance(value, _WRAPPERS):
            return gc.get_referents(value)
        if isinstance(value, BuiltinMethodType):
            return [value.__self__]
        if isinstance(value, _MEMO):
            self.memos.append((value, value.cache_info().misses))
            return [value.__wrapped__]
        if isinstance(value, Random) and not isinstance(value, SystemRandom):
            return self._keep(state.RandomState(value))
        if isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ())):
            return self._keep(state.NumpyArray(value))
        if type(value).__hash__ in (None, object.__hash__):  # what is hashed by its content does not change
            self.opaque.append(state.Opaque(value))
        return ()

    def _visit_function(self, function: FunctionType) -> Iterator[object]:
        namespace, code = function.__globals__, function.__code__
        if self._is_authored(namespace.get("__name__")):
            yield from self._visit_globals(namespace, _names_in(code))
        elif namespace.get("__name__", "").startswith("claimbook."):
            return
        # A library's decorator holds the author's function in a closure.
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if (content := state.content_of(cell)).read()[0] is UNBOUND:
                self.later.expect_cell(name, content)
            else:
                yield from self._keep(content)
        yield from (function.__defaults__, function.__kwdefaults__, vars(function) or None)

    def _visit_globals(self, namespace: dict[str, Any], names: frozenset[str]) -> Iterable[object]:
        # A helper that is yet to come, or code in a string, may use any of the module's names.
        if self.later.expect_globals(namespace, names) or names & _BY_TEXT:
            return self._all_names(namespace)
        return self._keep(state.Names(namespace, namespace.keys() & names))

    def _all_names(self, namespace: dict[str, Any]) -> Iterable[object]:
        return self._keep(state.Names(namespace, [name for name in namespace if not name.startswith("__")]))


@cache
def _names_in(code: CodeType) -> frozenset[str]:
    """Its globals, among its attributes and imports."""
    return frozenset(code.co_names).union(*(_names_in(inner) for inner in code.co_consts if type(inner) is CodeType))


@cache
def _slots(kind: type) -> list[str]:
    members = (member for base in kind.__mro__ if "__slots__" in vars(base) for member in vars(base).items())
    return [name for name, member in members if type(member) is MemberDescriptorType]
