"""Copies the built book into a folder that may hold anything, touching only files that claimbook wrote there."""

import os
from hashlib import sha256
from pathlib import Path

import msgspec

from claimbook.errors import ClaimbookError

MANIFEST = ".claimbook-files.json"
_PARTIAL = ".claimbook-partial"


class _Manifest(msgspec.Struct):
    written_by_claimbook: dict[str, list[str]]  # by path: the digests that our file there may have


def publish(built: Path, out: Path) -> None:
    files = {path.relative_to(built).as_posix(): path for path in built.rglob("*") if path.is_file()}
    wanted = {name: _digest(path) for name, path in files.items()}
    out.mkdir(parents=True, exist_ok=True)
    ours = _recorded(out)
    present = {name: _state(out, name) for name in wanted.keys() | ours.keys()}
    foreign = {name for name, state in present.items() if state is not None and state not in ours.get(name, ())}
    if blocked := sorted(foreign & wanted.keys()):
        others = f" (and {len(blocked) - 1} more)" if blocked[1:] else ""
        raise ClaimbookError(
            f"{out / blocked[0]}{others} is in the book's way, and claimbook did not write it, or it was edited since."
            " Nothing was changed. Move it, or choose another folder with --out."
        )

    # A run that is killed midway leaves old and new files, so record both first.
    _record(out, ours | {name: [*ours.get(name, ()), digest] for name, digest in wanted.items()})
    for name in ours.keys() - wanted.keys() - foreign:
        (out / name).unlink(missing_ok=True)
    for name, digest in wanted.items():
        if present[name] != digest:
            _write(out, name, files[name].read_bytes())
    _record(out, {name: [digest] for name, digest in wanted.items()})


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _state(out: Path, name: str) -> str | None:
    """The digest of the plain file there; None if the place is free, and "" if something else has it."""
    path = out
    for part in Path(name).parts:
        if path.is_file() or part == ".." or Path(part).is_absolute() or (path := path / part).is_symlink():
            return ""
    return _digest(path) if path.is_file() else "" if path.exists() else None


def _recorded(out: Path) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode((out / MANIFEST).read_bytes(), type=_Manifest).written_by_claimbook
    except FileNotFoundError:
        return {}
    except msgspec.DecodeError:
        raise ClaimbookError(
            f"{out / MANIFEST} is damaged, so claimbook cannot tell which files there are its own."
            " Remove the old book, or choose another folder with --out."
        ) from None


def _record(out: Path, files: dict[str, list[str]]) -> None:
    _write(out, MANIFEST, msgspec.json.encode(_Manifest(files), order="sorted"))


def _write(out: Path, name: str, content: bytes) -> None:
    partial = out / f"{_PARTIAL}-{os.getpid()}"
    partial.write_bytes(content)
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    partial.replace(out / name)
