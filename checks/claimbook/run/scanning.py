"""What each module declares, and which module declares an id. A module is imported only in a worker."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from importlib import import_module
from importlib.util import decode_source
from inspect import cleandoc
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from claimbook.documents import CheckedDocument
from claimbook.errors import ClaimbookError
from claimbook.installation import ENGINE
from claimbook.results import Place, Result
from claimbook.run import inputs, loading
from claimbook.run.cache import Cache, key_of
from claimbook.run.failures import Failure, authored
from claimbook.run.slips import refuse_slips
from claimbook.run.sources import Sources, label, modules_in
from claimbook.run.workers import Limits, run_each

if TYPE_CHECKING:
    from claimbook.authoring import Claim

IMPORT_LIMITS = Limits(20)


class Scan(Struct):
    folder: str  # the label of its document's folder
    document: CheckedDocument
    source: str = ""
    description: str = ""
    claims: list[Result] = []  # what each one declares, with no verdict yet
    failure: Failure | None = None
    automatic: list[str] = []  # the ids of the claims that leave all to the search and the provers
    imports: list[str] = []  # the labels of the authored modules that importing it runs


def claims_in(file: Path) -> list["Claim"]:
    """Each claim that importing this module declares, whether or not it keeps a Python name."""
    from claimbook.authoring.claims import declared

    home = loading.load(file).__file__
    return [claim for claim in declared if claim.home == home]


def claim_at(file: Path, id: str) -> "Claim":
    for claim in claims_in(file):
        if claim.id == id:
            return claim
    raise ClaimbookError(f"the module no longer declares `{id}`; it changed during the run, so run again")


def labelled(place: Place | None) -> Place | None:
    return place and Place(label(place.file), place.line)


def _untitled(folder: Path) -> CheckedDocument:
    return CheckedDocument(folder.name, folder.name.replace("_", " ").replace("-", " ").capitalize())


def _scan(file: Path) -> Scan:
    from claimbook.authoring import Document
    from claimbook.verdict.decide import declared

    refuse_slips(file)
    claims, module = claims_in(file), loading.load(file)
    folder, document = file.parent, _untitled(file.parent)
    for holder, package in loading.packages(file):
        if isinstance(paper := vars(package).get("document"), Document):
            folder = holder
            document = CheckedDocument(
                holder.name, paper.title, paper.authors, paper.source, cleandoc(paper.assessment)
            )
            break
    blanks = [replace(declared(claim), place=labelled(claim.place)) for claim in claims]
    source, description = decode_source(file.read_bytes()), cleandoc(module.__doc__ or "")
    imports = [label(each) for each in authored if not loading.in_library(Path(each))]
    automatic = [each.id for each in claims if not (each.is_lemma or each.sizes or each.scripts.keys() - {"example"})]
    return Scan(label(folder), document, source, description, blanks, automatic=automatic, imports=imports)


class Index:
    def __init__(self, cache: Cache, sources: Sources, jobs: int | None = None) -> None:
        self.cache, self.sources, self.jobs = cache, sources, jobs
        self.chosen: list[Path] = []  # looked in first
        self._scans: dict[Path, Scan] = {}
        self._homes: dict[str, Path] = {}

    def scan(self, files: Sequence[Path], advance: Callable[[int, int], None] = lambda *_: None) -> dict[Path, Scan]:
        for file in files:
            if file not in self._scans and (entry := self.cache.get(key_of("module", file), Scan)):
                self._scans[file] = entry.value
        if missing := [file for file in files if file not in self._scans]:
            import_module("claimbook.run.jobs")  # the engine, for the workers to inherit
            for done, outcome in enumerate(run_each(self._scan_and_keep, missing, IMPORT_LIMITS, self.jobs), 1):
                file, scan = outcome.item, outcome.value
                if isinstance(scan, Failure):
                    scan = Scan(label(file.parent), _untitled(file.parent), failure=scan)
                self._scans[file] = scan
                advance(done, len(missing))
        for file in files:
            for claim in self._scans[file].claims:
                self._homes.setdefault(claim.id, file)
        return {file: self._scans[file] for file in files}

    def _scan_and_keep(self, file: Path) -> Scan:
        scan = _scan(file)
        self.cache.put(key_of("module", file), scan, inputs.gathered())
        return scan

    def locate(self, id: str) -> Path:
        """The module that declares an id."""
        if id not in self._homes:
            file = self.homes(id)[0]
            if id not in self._homes and (failure := self._scans[file].failure):
                error = ClaimbookError(f"`{id}` is in a module that does not import: {failure.reason}")
                error.place = failure.place
                raise error
        return self._homes[id]

    def homes(self, id: str) -> list[Path]:
        """The modules that declare an id in the nearest place that has it, or else the broken ones that name it.

        Modules that spell the id out are tried first, so that the others are seldom imported.
        """
        places = [[*self.chosen, *self.sources.default()], self.sources.everywhere(), modules_in(ENGINE / "theory")]
        for narrow in (True, False):
            for files in places:
                scans = self.scan([file for file in files if not narrow or mentions(file, id)])
                declaring = [file for file, scan in scans.items() if any(claim.id == id for claim in scan.claims)]
                if found := declaring or [file for file, scan in scans.items() if narrow and scan.failure]:
                    return found
        raise ClaimbookError(f"no claim or lemma has the id `{id}`{_suggestion(id, self._homes)}")


def mentions(file: Path, id: str) -> bool:
    content = file.read_bytes() if file.exists() else b""
    return any(f"{quote}{id}{quote}".encode(errors="replace") in content for quote in "\"'")


def _suggestion(id: str, known: Iterable[str]) -> str:
    close = get_close_matches(id, list(known), 3)
    return f"; did you mean {' or '.join(f'`{each}`' for each in close)}?" if close else ""
