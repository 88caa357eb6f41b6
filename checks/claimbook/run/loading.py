"""Import a claim module by its path, with its folders as packages so that relative imports work."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.installation import ENGINE, PYTHONS_OWN, SITE_PACKAGES, shipped
from claimbook.run import failures, inputs
from claimbook.run.watching import watched_builtins

_roots: dict[Path, str] = {}


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Runs the very bytes that the cache is keyed on. A `.pyc` can miss an edit made within one second."""
        source = super().get_data(self.path)
        inputs.note(self.path, source)
        if not self.is_package(fullname):
            inputs.note(Path(self.path).with_suffix("") / "__init__.py")  # a package of this name would come first
        failures.authored.add(self.path)
        try:
            code = _compiled(source, self.path)
            decode_source(source)  # `compile` does not decode comments
            return code
        except UnicodeDecodeError as error:
            line = source.count(b"\n", 0, error.start) + 1
            raise SyntaxError(f"{error}; save the file as UTF-8", (self.path, line, 1, "")) from None
        except (SyntaxError, ValueError) as error:
            if b"\0" in source or "unicode error" in str(error) or "UTF-8" in str(error):
                line = getattr(error, "lineno", None) or 1
                raise SyntaxError(f"{error.args[0]}; save the file as UTF-8", (self.path, line, 1, "")) from None
            raise

    def get_data(self, path: str) -> bytes:
        inputs.note_data(path)
        return super().get_data(path)

    def get_resource_reader(self, name: str | None = None) -> Any:
        inputs.lose_track()
        return super().get_resource_reader(name)

    def exec_module(self, module: ModuleType) -> None:
        from claimbook.language.python import floats, tracing

        vars(module)["__builtins__"] = watched_builtins() | {floats.TRACING: tracing}
        with floats.reading_exactly():
            super().exec_module(module)


@cache
def _compiled(source: bytes, path: str) -> CodeType:
    from claimbook.language.python.rewriting import rewritten

    return compile(rewritten(source, path), path, "exec", dont_inherit=True)


def precompile(files: Iterable[str]) -> None:
    """Once, for every worker to inherit. Whoever imports a file that does not compile reports why."""
    for file in files:
        with suppress(OSError, SyntaxError, ValueError):
            _compiled(Path(file).read_bytes(), file)


class _Finder:
    @staticmethod
    def find_spec(fullname: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Takes the modules of documents, and any helper that is not an installed library."""
        spec = PathFinder.find_spec(fullname, path) if inputs.may_be_helper(fullname) else None
        if spec is None or type(spec.loader) is not SourceFileLoader:
            return None
        file = spec.loader.path
        if file.startswith((*SITE_PACKAGES, *PYTHONS_OWN)) and fullname.partition(".")[0] not in _roots.values():
            return None
        spec.loader = _Loader(fullname, file)
        return spec


@cache
def in_library(file: Path) -> bool:
    return file.is_relative_to(ENGINE) and not file.is_relative_to(shipped("claims"))


def load(file: Path) -> ModuleType:
    if in_library(file):
        failures.authored.add(str(file))
        return import_module(".".join(file.relative_to(ENGINE.parent).with_suffix("").parts).removesuffix(".__init__"))
    if _Finder not in sys.meta_path:
        _forget_earlier_imports()
        sys.meta_path.insert(0, _Finder)
    try:
        if file.name == "__init__.py":
            return _package(file.parent)
        return _execute(f"{_package(file.parent).__name__}.{file.stem.replace('.', '·')}", file)
    except ModuleNotFoundError as error:
        if not error.name or not file.with_name(f"{error.name}.py").exists():
            raise
        hint = f"import a module of the same document relatively: `from .{error.name} import ...`"
        raise ClaimbookError(f"{error}; {hint}").with_traceback(error.__traceback__) from None


def _forget_earlier_imports() -> None:
    """What the launching program imported, such as a test, was neither rewritten nor watched. It runs again."""
    from claimbook.authoring.claims import declared

    for name in list(filter(inputs.may_be_helper, sys.modules)):
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if isinstance(file, str) and not file.startswith((*SITE_PACKAGES, *PYTHONS_OWN)):
            del sys.modules[name]
    declared[:] = [claim for claim in declared if claim.function.__module__.startswith("claimbook.theory.")]


def packages(file: Path) -> list[tuple[Path, ModuleType]]:
    """The folders that hold a module, innermost first, each with its package."""
    if in_library(file):
        return []
    folders = [file.parent]
    while _nested(folders[-1]):
        folders.append(folders[-1].parent)
    return [(folder, _package(folder)) for folder in folders]


def _nested(folder: Path) -> bool:
    if folder.parent in (folder, ENGINE):
        return False
    inputs.note(folder.parent / "__init__.py")
    return (folder.parent / "__init__.py").exists()


def _package(folder: Path) -> ModuleType:
    if _nested(folder):
        name = f"{_package(folder.parent).__name__}.{folder.name.replace('.', '·')}"
    else:
        name = _roots[folder] = _roots.get(folder) or _root_name(folder)
    return _execute(name, folder / "__init__.py")


def _root_name(folder: Path) -> str:
    """Its own name where that is free or already means this folder, so that absolute imports find the same module."""
    name = folder.name
    if name.isidentifier() and name not in sys.modules:
        spec = find_spec(name)
        if spec is None or any(folder.samefile(other) for other in spec.submodule_search_locations or ()):
            return name
    return f"claims_{inputs.digest(bytes(folder))[:12]}"


def _execute(name: str, file: Path) -> ModuleType:
    if name in sys.modules:
        return sys.modules[name]
    if file.name == "__init__.py" and not file.exists():
        inputs.note(file)
        module = sys.modules[name] = ModuleType(name)
        module.__path__ = [str(file.parent)]
        return module
    loader = _Loader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    parent, _, child = name.rpartition(".")
    if parent:
        vars(sys.modules[parent]).setdefault(child, module)
    return module
