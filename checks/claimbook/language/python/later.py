"""Names that get their value below the declaration that uses them. That has a meaning only if they get just one."""

import builtins
import dis
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from inspect import isfunction, unwrap
from traceback import walk_stack
from types import CodeType
from typing import Any, NoReturn

from claimbook.errors import ClaimbookError
from claimbook.language.python.state import UNBOUND, Attributes, Names, Piece

_STORES = ("STORE_NAME", "STORE_GLOBAL", "STORE_DEREF")


def importing() -> str:
    """The file of the module that is running, which may be calling another's helper."""
    frames = (frame for frame, _ in walk_stack(sys._getframe()))
    return next((frame.f_code.co_filename for frame in frames if frame.f_code.co_name == "<module>"), "")


class LaterNames:
    """Make one while the declaration runs: the code that is running then is what may bind more names."""

    def __init__(self) -> None:
        frames = [frame for frame, _ in walk_stack(sys._getframe())]
        self._running = [frame.f_code for frame in frames]
        self._modules = {id(frame.f_globals): frame.f_code for frame in frames if frame.f_code.co_name == "<module>"}
        self._globals: list[tuple[dict[str, Any], CodeType, dict[str, object]]] = []
        self._cells: list[tuple[str, Attributes]] = []

    def expect_globals(self, namespace: dict[str, Any], used: frozenset[str]) -> bool:
        """Whether some of these names have no value yet, and may get one."""
        if (module := self._modules.get(id(namespace))) is None:
            return False
        shared = used.intersection(module.co_names)
        missing = any(name not in namespace and name not in vars(builtins) for name in shared)
        watched = module.co_names if missing else shared
        self._globals.append((namespace, module, {name: namespace.get(name, UNBOUND) for name in watched}))
        return missing

    def expect_cell(self, name: str, content: Attributes) -> None:
        self._cells.append((name, content))

    def withheld(self) -> Iterator[tuple[Piece, tuple[object, ...]]]:
        """The state that keeps each doubtful name from the declared function."""
        for namespace, module, earlier in self._globals:
            for name, then in earlier.items():
                if (now := namespace.get(name, UNBOUND)) is then:
                    continue
                if _is_provided(name, then):
                    helper = isfunction(function := unwrap(now)) and function.__globals__ is namespace
                    yield Names(namespace, [name]), (_shadowed(name) if helper else then,)
                elif then is UNBOUND and name in _rebound(module):
                    yield Names(namespace, [name]), (UNBOUND,)
        for name, content in self._cells:
            # A helper that is yet to come may use any variable that the enclosing function shares.
            if any(name in code.co_cellvars and _rebound(code) & set(code.co_cellvars) for code in self._running):
                yield content, (UNBOUND,)


def _is_provided(name: str, value: object) -> bool:
    """By Python or by claimbook, as opposed to the module."""
    if value is UNBOUND:
        return name in vars(builtins)
    return callable(value) and vars(sys.modules.get("claimbook.api", builtins)).get(name) is value


def _shadowed(name: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise ClaimbookError(
            f"`{name}` is built in here, but the module defines its own further down; "
            "move that above this declaration, or rename it"
        )

    return refuse


@cache
def _rebound(code: CodeType) -> frozenset[str]:
    """The names that it assigns in two places, or in a loop."""
    steps = list(dis.get_instructions(code))
    lines = {step.offset: (step.positions and step.positions.lineno) or 0 for step in steps}
    # An exception's handler jumps back too, but to a later line.
    loops = [
        range(step.argval, step.offset)
        for step in steps
        if "JUMP_BACKWARD" in step.opname and lines[step.argval] <= lines[step.offset]
    ]
    stores = [step for step in steps if step.opname in _STORES]
    counts = Counter(step.argval for step in stores)
    return frozenset(s.argval for s in stores if counts[s.argval] > 1 or any(s.offset in loop for loop in loops))
