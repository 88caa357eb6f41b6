"""The pieces of a module's state that can change, each of which can be read now and put back later."""

import pickle
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from inspect import getgeneratorlocals, getgeneratorstate, isgenerator
from itertools import repeat
from operator import is_
from random import Random
from types import CellType
from typing import Any

UNBOUND = object()


class Piece(ABC):
    def __init__(self, holder: Any) -> None:
        self.holder = holder

    @abstractmethod
    def read(self) -> Any: ...

    @abstractmethod
    def write(self, state: Any) -> None: ...

    def same(self, one: Any, other: Any) -> bool:
        """By identity, since `==` on symbolic values builds a formula."""
        return len(one) == len(other) and all(map(is_, one, other))

    def inside(self, state: Any) -> Iterable[object]:
        """The objects that may have pieces of their own."""
        return state  # type: ignore[no-any-return]


class Names(Piece):
    """Some of a module's globals."""

    def __init__(self, namespace: dict[str, Any], names: Iterable[str]) -> None:
        super().__init__(namespace)
        self.names = tuple(names)

    def read(self) -> tuple[object, ...]:
        return tuple(map(self.holder.get, self.names, repeat(UNBOUND)))

    def write(self, state: tuple[object, ...]) -> None:
        for name, value in zip(self.names, state, strict=True):
            if value is UNBOUND:
                self.holder.pop(name, None)
            else:
                self.holder[name] = value


class Attributes(Piece):
    """Those that no dictionary of the holder's own keeps: slots, and the content of a closure's cell."""

    def __init__(self, holder: object, names: Iterable[str]) -> None:
        super().__init__(holder)
        self.names = tuple(names)

    def read(self) -> tuple[object, ...]:
        return tuple(map(self._value, self.names))

    def _value(self, name: str) -> object:
        try:
            return getattr(self.holder, name)
        except (AttributeError, ValueError):  # an empty cell raises the second
            return UNBOUND

    def write(self, state: tuple[object, ...]) -> None:
        for name, value in zip(self.names, state, strict=True):
            if value is not UNBOUND:
                object.__setattr__(self.holder, name, value)
            elif self._value(name) is not UNBOUND:
                object.__delattr__(self.holder, name)


def content_of(cell: CellType) -> Attributes:
    return Attributes(cell, ["cell_contents"])


class Items(Piece):
    holder: list[object] | deque[object] | set[object]

    def read(self) -> tuple[object, ...]:
        return tuple(self.holder)

    def write(self, state: tuple[object, ...]) -> None:
        self.holder.clear()
        (self.holder.update if isinstance(self.holder, set) else self.holder.extend)(state)


class Entries(Piece):
    """The state is the keys, then the values."""

    holder: MutableMapping[Any, object]

    def read(self) -> tuple[object, ...]:
        return (*self.holder, *self.holder.values())

    def write(self, state: tuple[object, ...]) -> None:
        self.holder.clear()
        for key, value in _paired(state).items():
            self.holder[key] = value


class ClassAttributes(Piece):
    def read(self) -> tuple[object, ...]:
        return Entries(vars(self.holder)).read()

    def write(self, state: tuple[object, ...]) -> None:
        wanted, present = _paired(state), dict(vars(self.holder))
        for name in present.keys() - wanted.keys():
            delattr(self.holder, name)
        for name, value in wanted.items():
            if present.get(name, UNBOUND) is not value:
                setattr(self.holder, name, value)


def _paired(state: tuple[Any, ...]) -> dict[Any, object]:
    half = len(state) // 2
    return dict(zip(state[:half], state[half:], strict=True))


class Copied(Piece):
    """Its state is plain data that holds no other object of the module."""

    def same(self, one: Any, other: Any) -> bool:
        return bool(one == other)

    def inside(self, state: Any) -> Iterable[object]:
        return ()


class Environment(Copied):
    def read(self) -> Any:
        return dict(self.holder)

    def write(self, state: Any) -> None:
        self.holder.clear()
        self.holder.update(state)


class RandomState(Copied):
    holder: Random

    def read(self) -> Any:
        return self.holder.getstate()

    def write(self, state: Any) -> None:
        self.holder.setstate(state)


class NumpyArray(Copied):
    def read(self) -> Any:
        return self.holder.copy()

    def same(self, one: Any, other: Any) -> bool:
        return bool(one.shape == other.shape and one.tobytes() == other.tobytes())

    def write(self, state: Any) -> None:
        self.holder.shape = state.shape
        self.holder[...] = state


class Opaque:
    """An object that cannot be put back, such as an iterator or a data frame. It only shows whether it changed."""

    def __init__(self, holder: object) -> None:
        self.holder = holder
        self._first = self._state()

    @property
    def changed(self) -> bool:
        return self._state() != self._first

    def _state(self) -> object:
        summary = self._summary()
        return _reached_from.get((id(self.holder), summary), summary)

    def _summary(self) -> object:
        if isgenerator(self.holder):
            return getgeneratorstate(self.holder), repr(getgeneratorlocals(self.holder))
        with suppress(Exception):  # pickling runs the object's own code
            return pickle.dumps(self.holder)
        return repr(self.holder)

    @contextmanager
    def excused(self) -> Iterator[None]:
        """What declared code itself does to the object is no change."""
        before = self._state()
        try:
            yield
        finally:
            _reached_from[id(self.holder), self._summary()] = before


_reached_from: dict[tuple[int, object], object] = {}
