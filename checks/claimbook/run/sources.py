"""Which files hold claims: paths, installed plugins and the bundled documents. Nothing is imported here."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from claimbook.errors import ClaimbookError
from claimbook.installation import shipped
from claimbook.results import Result

ENTRY_POINTS = "claimbook.claims"
_SCRIPTS = {"conftest.py", "noxfile.py", "__main__.py"}


def absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(path))


def label(path: str | Path) -> str:
    """A path as it is shown and cached: relative when it can be, so that a cache moves with its project."""
    return os.path.abspath(path).removeprefix(os.path.join(os.getcwd(), ""))


def modules_in(path: Path) -> list[Path]:
    """The Python files at or under a path, in order of name."""
    if path.is_dir():
        folder = absolute(path)
        files = sorted(_walk(folder, set()))
        if any((folder / mark).exists() for mark in ("claims", "pyproject.toml", ".git")):
            # A whole project has scripts too, and importing one would run it.
            return [file for file in files if "claims" in file.parts[len(folder.parts) - 1 :] or _uses_claimbook(file)]
        return files
    if path.suffix != ".py":
        hint = "; `claimbook check --file` reads typed statements" if path.suffix == ".jsonl" else ""
        raise ClaimbookError(f"{path} is neither a Python module nor a folder{hint}")
    return [absolute(path)]


def _uses_claimbook(file: Path) -> bool:
    """By its own imports, or by those of its package."""
    sources = (path.read_bytes() for path in (file, file.with_name("__init__.py")) if path.is_file())
    return any(re.search(rb"(from|import) claimbook\b", source) for source in sources)


def _walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    if (real := os.path.realpath(folder)) in seen or (folder / "pyvenv.cfg").exists():
        return
    seen.add(real)
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in ("__pycache__", "_build"):
            continue
        if path.is_dir():
            yield from _walk(path, seen)
        elif path.suffix == ".py" and path.name not in _SCRIPTS:
            yield path


class Sources:
    """The places that a run takes claims from when it is given no path, and in which it looks up an id."""

    def __init__(self, bundled: bool = False) -> None:
        self.bundled = bundled

    @cached_property
    def plugins(self) -> list[Path | Result]:
        """Where each plugin lies, or the error for one that cannot be found."""
        from importlib.metadata import entry_points

        return [
            _locate(point.module)
            or Result(point.name, "error", reason=f"the plugin's module `{point.module}` is missing; reinstall it")
            for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
        ]

    def default(self) -> list[Path]:
        return self._modules([shipped("claims")] if self.bundled else [Path("claims"), *self.plugins])

    def everywhere(self) -> list[Path]:
        return list(dict.fromkeys(self.default() + self._modules([*self.plugins, shipped("claims")])))

    @staticmethod
    def _modules(places: list[Path | Result]) -> list[Path]:
        return [file for place in places if isinstance(place, Path) and place.exists() for file in modules_in(place)]


def _locate(module: str) -> Path | None:
    top, *rest = module.split(".")
    if (spec := find_spec(top)) is None:
        return None
    if not spec.submodule_search_locations:
        return Path(spec.origin) if spec.origin and not rest else None
    folders = [Path(folder, *rest) for folder in spec.submodule_search_locations]
    return next((path for folder in folders for path in (folder, folder.with_suffix(".py")) if path.exists()), None)
