"""What a job's answer depends on: the engine, the libraries, and each file that the job read."""

import builtins
import io
import os
import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

from claimbook.installation import ENGINE, PYTHONS_OWN, SITE_PACKAGES
from claimbook.run.failures import authored
from claimbook.run.libraries import LIBRARIES
from claimbook.run.sources import label

Needs: TypeAlias = dict[str, str]  # a file's label, and the digest of what was read; "" if it was absent

_SOLVERS = ("z3_solver", "python_flint", "sympy", "mpmath", "scipy", "numpy", "hypothesis", "msgspec")
_PRESENTATION = {"bundled", "site", "cli", "report", "pytest_plugin.py"}

# The files that this process has read for the claim at hand. It is empty outside a worker.
needs: Needs = {}
_open = io.open


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def file_digest(path: str | Path) -> str:
    try:
        with _open(path, "rb") as file:
            return digest(file.read())
    except OSError:
        return ""


def engine_version() -> str:
    """Changes with any engine source that can bear on a verdict, with Python, and with each solver's version."""
    parts = sorted(path for path in ENGINE.iterdir() if path.name not in _PRESENTATION)
    files = [file for part in parts for file in (sorted(part.rglob("*.py")) if part.is_dir() else [part])]
    sources = [(str(file.relative_to(ENGINE)), file_digest(file)) for file in files if file.suffix == ".py"]
    return digest(repr((sys.version_info[:2], _installed_solvers(), sources)).encode())[:16]


def _installed_solvers() -> list[str]:
    """The names of their metadata folders, which hold the versions. `importlib.metadata` is ten times slower."""
    names = (name for folder in sys.path if os.path.isdir(folder) for name in sorted(os.listdir(folder)))
    return [name for name in names if name.endswith("-info") and name.partition("-")[0].lower() in _SOLVERS]


def may_be_helper(module: str) -> bool:
    """False for what `engine_version` covers, and for the script that launched the run."""
    top = module.partition(".")[0]
    return not (top in sys.stdlib_module_names or top in LIBRARIES or top in ("claimbook", "msgspec", "__main__"))


def note(path: str | Path, content: bytes | None = None) -> None:
    if (name := label(path)) not in needs:
        needs[name] = file_digest(path) if content is None else digest(content)


class Watch:
    """Follows, in a worker, the data files that a claim's code opens and the helpers that it imports by name."""

    def __init__(self) -> None:
        self._before = set(sys.modules)
        # An audit hook would also fire at each `id()`, which the term layer calls constantly.
        builtins.open = io.open = self._open

    def _open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if isinstance(file, str | Path) and not set(mode) & set("wax+") and self._is_data(os.path.abspath(file)):
            note(file)
        return _open(file, mode, *arguments, **options)

    def _is_data(self, path: str) -> bool:
        beside_a_claim = any(path.startswith(os.path.join(os.path.dirname(file), "")) for file in authored)
        foreign = (
            path.startswith((*SITE_PACKAGES, *PYTHONS_OWN, "/proc/", "/sys/", "/dev/")) or "/." in f"/{label(path)}"
        )
        return (beside_a_claim or not foreign) and not path.endswith((".py", ".pyc", ".entry"))

    def needs(self) -> Needs:
        for file in self._helpers():
            note(file)
        return dict(needs)

    def _helpers(self) -> Iterable[str]:
        for name, module in list(sys.modules.items()):
            if not may_be_helper(name):
                continue
            file = getattr(module, "__dict__", {}).get("__file__")
            if not isinstance(file, str):
                continue
            installed = file.startswith(SITE_PACKAGES)
            if (installed and name not in self._before) or not (installed or file.startswith(PYTHONS_OWN)):
                yield file
