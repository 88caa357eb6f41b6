"""What a claim module's own code takes from outside. A file that it reads is followed; anything else is not cached.

Such a module gets built-ins of its own, so the engine and the libraries pay nothing for this.
"""

import builtins
import os
import sys
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path, PurePath
from random import Random
from types import FunctionType, ModuleType
from typing import Any

from claimbook.run import inputs, reach
from claimbook.run.failures import authored

_READING = frozenset({"open", "read_text", "read_bytes"})
_HARMLESS = frozenset({"absolute", "mkdir", "write_text", "write_bytes"})


@cache
def watched_builtins() -> dict[str, Any]:
    _watch_paths()
    return vars(builtins) | {"__import__": _import, "open": _open}


def _open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    if options.get("opener"):
        inputs.lose_track()
    _note_opening(file, mode)
    return open(file, mode, *arguments, **options)


def _note_opening(file: Any, mode: str) -> None:
    if isinstance(file, int) or "x" in mode:
        inputs.lose_track()
    elif "r" in mode or ("a" in mode and "+" in mode):
        inputs.note_data(os.fsdecode(file))


def _resolved(resolve: Callable[..., Any], path: Any, *arguments: Any, **options: Any) -> Any:
    """A link may come to point elsewhere, while what it pointed to stays the same."""
    if os.fspath(real := resolve(path, *arguments, **options)) != os.path.abspath(path):
        inputs.lose_track()
    return real


def _watch_paths() -> None:
    for name in set(dir(Path)) - set(dir(PurePath)) - _HARMLESS:
        if not name.startswith("_") and isinstance(method := getattr(Path, name), FunctionType):
            setattr(Path, name, _watched_method(name, method))
    for name in ("cwd", "home"):
        setattr(Path, name, classmethod(_watched_method(name, getattr(Path, name).__func__)))


def _watched_method(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def watched(path: Any, *arguments: Any, **options: Any) -> Any:
        if sys._getframe(1).f_builtins.get("open") is _open:
            if name == "resolve":
                return _resolved(method, path, *arguments, **options)
            if name in _READING:
                _note_opening(path, (arguments or [options.get("mode", "r")])[0] if name == "open" else "r")
            else:
                inputs.lose_track()
        return method(path, *arguments, **options)

    return watched


class _SeededRandom(Random):
    def seed(self, a: Any = None, version: int = 2) -> None:
        if a is None:
            inputs.lose_track()
        super().seed(a, version)


_STAND_INS: dict[str, object] = {
    "io.open": _open,
    "os.path.realpath": lambda *arguments, **options: _resolved(os.path.realpath, *arguments, **options),
    "random.Random": _SeededRandom,
}


@cache
def _guarded(name: str, module: ModuleType) -> ModuleType:
    """A module of which only some parts are followed, seen through one that notices which are taken."""

    class Guarded(ModuleType):
        def __getattr__(self, attribute: str) -> Any:
            if attribute == "__all__":  # for `import *`
                return getattr(module, attribute, None) or [each for each in vars(module) if not each.startswith("_")]
            value, dotted = getattr(module, attribute), f"{name}.{attribute}"
            if not attribute.startswith("__") and not reach.is_followed(dotted):
                inputs.lose_track()
            if isinstance(value, ModuleType) and reach.is_mixed(dotted):
                return _guarded(dotted, value)
            return _STAND_INS.get(dotted, value)

        def __setattr__(self, attribute: str, value: object) -> None:
            setattr(module, attribute, value)

        def __dir__(self) -> list[str]:
            return dir(module)

    return Guarded(module.__name__, module.__doc__)


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    from claimbook.language.python.floats import reading_exactly

    if fromlist == []:  # compiled code is loading a part of its own library
        return builtins.__import__(name, globals, locals, fromlist, level)
    try:
        with reading_exactly(False):
            module = builtins.__import__(name, globals, locals, fromlist, level)
    except ImportError:
        inputs.lose_track()  # the module may cope, and the import succeed another time
        raise
    if any(each != "*" and not hasattr(module, each) for each in fromlist or ()):
        inputs.lose_track()
    if level:
        _check_authored(module, fromlist)
        return module
    top = name.partition(".")[0]
    if inputs.may_be_helper(top) and not reach.is_followed(top):
        inputs.note_import(top)
        _check_authored(sys.modules[name], fromlist)
    elif not reach.is_followed(name):
        inputs.lose_track()
    elif inputs.may_be_helper(top):
        inputs.note_package(top)
    given = name if fromlist else top
    return _guarded(given, module) if reach.is_mixed(given) else module


def _check_authored(module: ModuleType, fromlist: Any) -> None:
    """A helper that the loader did not run, such as an installed or a compiled one, is not watched."""
    parts = (vars(module).get(each) for each in fromlist or ())
    own = [part for part in parts if isinstance(part, ModuleType) and part.__name__.startswith(f"{module.__name__}.")]
    if any(vars(each).get("__file__") not in (None, *authored) for each in (module, *own)):
        inputs.lose_track()
