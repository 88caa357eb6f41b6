"""Answers on disk, one file each, so that two runs can share a cache and two caches merge by copying."""

import os
import re
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Generic, NamedTuple, TypeVar

from msgspec import MsgspecError, Struct, msgpack

from claimbook.run.inputs import THIS_RUN, Needs, digest, engine_version, start_run, state_of
from claimbook.run.sources import label

Value = TypeVar("Value")

_VERSION, _ENTRY = re.compile(r"[0-9a-f]{16}"), re.compile(r"[a-z]+-[0-9a-f]{32}(\.[0-9a-f]+)?\.entry")
_UNUSED_SECONDS = 7 * 24 * 3600


class Key(NamedTuple):
    kind: str  # what is stored: "module", "result", "lemma", "evidence", ...
    file: str  # the module's label; "" for the library, which the engine's version covers
    id: str = ""


class Entry(Struct, Generic[Value]):
    value: Value
    needs: Needs


def project_folder() -> Path:
    return Path(os.environ.get("CLAIMBOOK_CACHE") or ".claimbook")


def user_folder() -> Path:
    """For `check`, which belongs to no project."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.environ.get("CLAIMBOOK_CACHE") or Path(home, "claimbook"))


class Cache:
    """A missing, damaged or outdated entry is a miss, and an entry that cannot be written is skipped."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.version = engine_version()
        self._digests = {THIS_RUN: start_run()}

    def get(self, key: Key, kind: type[Value]) -> Entry[Value] | None:
        path = self.path(key)
        try:
            entry: Entry[Value] = msgpack.decode(_unsealed(path), type=Entry[kind])  # type: ignore[valid-type]
        except (OSError, MsgspecError):
            return None
        return entry if all(self._digest(file) == read for file, read in entry.needs.items()) else None

    def put(self, key: Key, value: object, needs: Needs) -> None:
        if THIS_RUN in needs:
            needs = needs | {THIS_RUN: self._digests[THIS_RUN]}
        path = self.path(key, needs.get(key.file))
        draft = path.with_suffix(f".{os.urandom(6).hex()}.entry")
        with suppress(OSError, UnicodeEncodeError):  # a file's name need not be text in this locale
            content = msgpack.encode(Entry(value, needs), enc_hook=str.__str__)  # a title may be of a subclass
            if not path.parent.is_dir():
                self._create()
            draft.write_bytes(_seal(path, content) + content)
            draft.replace(path)

    def write_error(self) -> OSError | None:
        """Why nothing can be stored, if that is so."""
        probe = self.folder / self.version / f"probe-{digest(b'')}.{os.urandom(6).hex()}.entry"
        try:
            self._create()
            probe.write_bytes(b"probe")
        except OSError as error:
            return error
        finally:
            with suppress(OSError):
                probe.unlink()
        return None

    def damaged(self, *kinds: str) -> set[Path]:
        paths = (path for kind in kinds for path in (self.folder / self.version).glob(f"{kind}-*.entry"))
        return {path for path in paths if "." not in path.stem and not _unsealed(path)}

    def path(self, key: Key, source: str | None = None) -> Path:
        """Named after the module's text too, so that an older cache merged in never hides a newer entry."""
        name = digest(repr((*key, source or self._digest(key.file))).encode())
        return self.folder / self.version / f"{key.kind}-{name}.entry"

    def _digest(self, file: str) -> str:
        if file not in self._digests:
            self._digests[file] = state_of(file)
        return self._digests[file]

    def _create(self) -> None:
        with suppress(FileExistsError):
            self.folder.mkdir(parents=True)
            (self.folder / ".gitignore").write_text("*\n")
        (self.folder / self.version).mkdir(exist_ok=True)
        for old in self.folder.iterdir():
            if _VERSION.fullmatch(old.name) and time() - old.stat().st_mtime > _UNUSED_SECONDS:
                with suppress(OSError):
                    _remove_entries(old)


def key_of(kind: str, file: str | Path, id: str = "") -> Key:
    return Key(kind, label(file), id)


def _seal(path: Path, content: bytes) -> bytes:
    """Covers the place too, so that an entry copied over another is damage."""
    return digest(f"{path.parent.name}/{path.name}".encode() + content).encode()


def _unsealed(path: Path) -> bytes:
    """An entry's content, or nothing if it is damaged."""
    stored = path.read_bytes()
    return stored[32:] if stored[:32] == _seal(path, stored[32:]) else b""


def _remove_entries(folder: Path) -> None:
    entries = [path for path in folder.iterdir() if _ENTRY.fullmatch(path.name)]
    for path in entries:
        path.unlink()
    if entries:
        folder.rmdir()  # refuses if anything else lies there
