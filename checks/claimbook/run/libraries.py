"""The libraries that are slow to import. A job must behave the same whether or not an earlier one needed them."""

import builtins
from contextlib import suppress
from importlib import import_module
from sys import modules
from typing import Any

from claimbook.budget import excused

LIBRARIES = frozenset({"cvc5", "flint", "hypothesis", "mpmath", "numpy", "scipy", "sympy", "z3"})
_import = builtins.__import__


def preload(names: list[str]) -> None:
    """Import once, in the parent, what a job turned out to need, so that later jobs inherit it."""
    for name in names:
        with suppress(ImportError):
            import_module(name)


def excuse_imports() -> None:
    """In this worker, take the time that an `import` statement spends loading modules off every budget."""

    def timed(name: str, *arguments: Any, **options: Any) -> Any:
        if name in modules and name not in LIBRARIES:  # SymPy imports inside its hottest functions
            return _import(name, *arguments, **options)
        builtins.__import__ = _import  # nested imports are part of this one
        try:
            with excused():
                return _import(name, *arguments, **options)
        finally:
            builtins.__import__ = timed

    builtins.__import__ = timed
