"""What a job's answer depends on: the engine, the libraries, and each file that the job read."""

import os
import sys
from hashlib import sha256
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TypeAlias

from claimbook.installation import ENGINE
from claimbook.run.libraries import LIBRARIES
from claimbook.run.sources import label

Needs: TypeAlias = dict[str, str]  # a file's label, and the digest of what was read; "" if it was absent
THIS_RUN, _IMPORT = "\0run", "\0import "  # needs that are not files

_SOLVERS = ("z3_solver", "python_flint", "sympy", "mpmath", "scipy", "numpy", "hypothesis", "msgspec")
_PRESENTATION = {"bundled", "site", "cli", "report", "pytest_plugin.py"}

# The files that this process has read for the claim at hand. It is empty outside a worker.
needs: Needs = {}
_search_path: list[str] = []


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def file_digest(path: str | Path) -> str:
    try:
        with open(path, "rb") as file:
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


def note_data(path: str) -> None:
    """Only a plain file gives the same content when it is read again."""
    if os.path.realpath(path).startswith(("/proc/", "/sys/")) or (os.path.exists(path) and not os.path.isfile(path)):
        lose_track()
    else:
        note(path)


def note_import(module: str) -> None:
    """Another `PYTHONPATH`, or a new file, may give this name to another helper."""
    needs.setdefault(_IMPORT + module, state_of(_IMPORT + module))


def note_package(name: str) -> None:
    """An installed library that the engine's version does not cover."""
    for module in [module for each, module in sys.modules.items() if each.partition(".")[0] == name]:
        if file := getattr(module, "__file__", None):
            note(file)


def lose_track() -> None:
    """The job took something that cannot be followed, so its answer is good for this run only."""
    needs[THIS_RUN] = ""


def inherit(others: Needs) -> None:
    """Take on what a lemma's proof needed."""
    for name, read in others.items():
        if needs.setdefault(name, read) != read and name != THIS_RUN:
            lose_track()


def gathered() -> Needs:
    """All that this process needed. If a file changed meanwhile, which content it saw is not known."""
    if any(state_of(name) != read for name, read in needs.items() if name != THIS_RUN):
        lose_track()
    return dict(needs)


def state_of(need: str) -> str:
    if not need.startswith(_IMPORT):
        return file_digest(need)
    spec = PathFinder.find_spec(need.removeprefix(_IMPORT), _search_path)
    return label(spec.origin) if spec and spec.origin else ""


def start_run() -> str:
    """Returns the run's name. Modules may change `sys.path`, so imports are compared on the path as it is now."""
    _search_path[:] = sys.path
    return os.urandom(16).hex()
