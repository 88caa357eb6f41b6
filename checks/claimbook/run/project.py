"""A run: choose the claims, take what the cache holds, and give the rest to workers."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from claimbook.documents import CheckedDocument, CheckedModule, results_of
from claimbook.errors import ClaimbookError
from claimbook.results import Place, Result
from claimbook.run.cache import Cache, key_of
from claimbook.run.failures import Failure
from claimbook.run.inputs import digest
from claimbook.run.loading import precompile
from claimbook.run.scanning import Index, Scan, labelled
from claimbook.run.sources import Sources, absolute, label, modules_in
from claimbook.run.verdicts import is_final, kept_verdict
from claimbook.run.workers import Item, Limits, Outcome, Value, run_each

Answer = TypeVar("Answer")
Wanted: TypeAlias = dict[Path, set[str] | None]  # each module, with the ids wanted from it, or None for all
Report: TypeAlias = Callable[[Sequence[Result]], Callable[[CheckedDocument, Result], None]]
"""Given what the chosen claims declare, returns what to call with each verdict."""

CLAIM_SECONDS = 30.0  # of work, for proof and search
BRIEF_SECONDS, _LOADING_SECONDS = 4.0, 3.0
_PLUGINS = Scan("", CheckedDocument("plugins", "Plugins"))  # holds those that cannot be found


class Listener(Protocol):
    def advance(self, activity: str, done: int, total: int) -> None: ...
    def printed(self, name: str, text: str) -> None: ...
    def clear(self) -> None: ...


class Task(NamedTuple):
    """A claim to decide or, when `declared` is an error, a fault that was found while choosing."""

    file: Path | None
    declared: Result


class Project:
    """`targets` are paths and ids. With no `cache`, lemmas are shared through a temporary one."""

    def __init__(
        self,
        targets: Sequence[str | Path] = (),
        *,
        bundled: bool = False,
        jobs: int | None = None,
        cache: Path | None = None,
        progress: Listener | None = None,
        seconds: float = CLAIM_SECONDS,
    ) -> None:
        self.targets, self.jobs, self.progress, self.seconds = targets, jobs, progress, seconds
        self._cleanup = ExitStack()
        if cache is None:
            from tempfile import TemporaryDirectory

            cache = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="claimbook-")))
        self.index = Index(Cache(cache), Sources(bundled), jobs)
        self.piecemeal = False  # whether claims will come one call at a time, as under pytest
        self._first: dict[str, Result] = {}  # of each id
        self.documents: list[CheckedDocument] = []
        self.decided: list[tuple[Task, Result]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def verify(self, shard: tuple[int, int] | None = None, report: Report | None = None) -> list[CheckedDocument]:
        plugins = [] if self.targets or self.index.sources.bundled else self.index.sources.plugins
        tasks = self.tasks(self._chosen()) + [Task(None, plugin) for plugin in plugins if isinstance(plugin, Result)]
        if not tasks:
            where = ", ".join(map(str, self.targets)) or "./claims or any installed plugin"
            raise ClaimbookError(
                f"no claim was found in {where}. Write one with `claimbook new my-lemma`, "
                "or pass --bundled for the documents that come with claimbook"
            )
        if shard:
            tasks = tasks[shard[0] - 1 :: shard[1]]
        homes = _homes(tasks, scans := self.index.scan([task.file for task in tasks if task.file]))
        show = report([task.declared for task in tasks]) if report else None

        def arrived(task: Task, result: Result) -> None:
            if show:
                self._advance("", 0, 0)  # clears the progress line
                show(homes[task.file], replace(result, document=homes[task.file].id))

        self.decided = list(zip(tasks, self.decide(tasks, arrived), strict=True))
        self.documents = _filled(homes, self.decided, scans)
        return self.documents

    def tasks(self, wanted: Wanted) -> list[Task]:
        """In the order of the modules, then of their lines."""
        scans = self.index.scan(list(wanted), lambda done, total: self._advance("reading modules", done, total))
        tasks, only_lemmas = [], all(claim.lemma for scan in scans.values() for claim in scan.claims)
        for file, scan in scans.items():
            if scan.failure:
                here, reason = Place(label(file), 1), f"the module does not import: {scan.failure.reason}"
                fault = labelled(scan.failure.place) or here
                tasks.append(
                    Task(
                        file,
                        Result(here.file, "error", reason=reason, fault=fault, place=here, blame=scan.failure.blame),
                    )
                )
            for claim in scan.claims:
                if (earlier := self._first.setdefault(claim.id, claim)) is not claim:
                    reason = f"duplicate id: `{claim.id}` is already declared at {earlier.place}; rename one of them"
                    claim = replace(claim, verdict="error", reason=reason, fault=claim.place, blame="module")
                # A lemma among claims is proved when one of them uses it, and has no row of its own.
                listed = not claim.lemma or claim.verdict == "error" or only_lemmas
                if listed if (ids := wanted[file]) is None else claim.id in ids:
                    tasks.append(Task(file, claim))
        return tasks

    def _chosen(self) -> Wanted:
        sources = self.index.sources
        paths = [Path(target) for target in self.targets if _is_path(target)]
        for path in paths:
            if not path.exists():
                raise ClaimbookError(f"{path}: no such file or folder")
        files = [file for path in paths for file in modules_in(path)] if self.targets else sources.default()
        self.index.chosen = files
        wanted: Wanted = dict.fromkeys(files)
        for id in (str(target) for target in self.targets if not _is_path(target)):
            for file in self.index.homes(id):
                if (ids := wanted.setdefault(file, set())) is not None:
                    ids.add(id)
        return wanted

    def decide(self, tasks: Sequence[Task], arrived: Callable[[Task, Result], None] = lambda *_: None) -> list[Result]:
        """In the tasks' order. `arrived` hears of each verdict as soon as there is one."""
        results: dict[int, Result] = {}
        for k, result in self._verdicts(tasks):
            results[k] = result
            arrived(tasks[k], result)
        return [results[k] for k in range(len(tasks))]

    def _verdicts(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Result]]:
        """A claim with no written proof gets a brief try, and a long one only after all the others had their turn."""
        missing: dict[int, Path] = {}
        for k, (file, declared) in enumerate(tasks):
            if file is None or declared.verdict == "error":
                yield k, declared
            elif result := kept_verdict(self.index.cache, file, declared.id, self.seconds):
                yield k, result
            else:
                missing[k] = file
        if not missing:
            return
        from claimbook.run.jobs import verify_claim

        scans = self.index.scan(list(missing.values()))
        precompile({str(absolute(file)) for scan in scans.values() for file in scan.imports})
        automatic = [k for k, file in missing.items() if tasks[k].declared.id in scans[file].automatic]
        allowed = dict.fromkeys(automatic, min(BRIEF_SECONDS, self.seconds))
        allowed |= {k: self.seconds for k in missing if k not in allowed}

        def work(k: int) -> Result:
            return verify_claim(self.index, missing[k], tasks[k].declared.id, allowed[k])

        limits = Limits(self.seconds, nominal=True)
        for activity in ("verifying", "trying harder"):
            for outcome in self.each(activity, work, list(allowed), limits, lambda k: tasks[k].declared.id):
                k, answer, declared = outcome.item, outcome.value, tasks[outcome.item].declared
                if isinstance(answer, Failure) or is_final(answer) or allowed[k] == self.seconds:
                    del allowed[k]
                    if outcome.printed.strip() and self.progress:
                        self.progress.printed(declared.id, outcome.printed)
                    yield k, _stopped(declared, answer, outcome.seconds) if isinstance(answer, Failure) else answer
            allowed = dict.fromkeys(sorted(allowed), self.seconds)

    def library(self) -> list[Result]:
        """The results of the lemmas that the verified claims use, directly or not, and that lie in no document."""
        results, found = results_of(self.documents), list[Result]()
        seen = {result.id for result in results}
        while ids := sorted({id for result in results for id in result.uses} - seen):
            seen.update(ids)
            results = self.decide([task for id in ids for task in self._task_for(id)])
            found += results
        return sorted(found, key=lambda result: result.id)

    def _task_for(self, id: str) -> list[Task]:
        try:
            file = self.index.locate(id)
        except ClaimbookError:  # a lemma that a proof made for itself
            return []
        return [Task(file, claim) for claim in self.index.scan([file])[file].claims if claim.id == id][:1]

    def analyse(
        self, job: Callable[..., Answer], kind: type[Answer], ids: Collection[str] | None = None, seconds: float = 3.0
    ) -> dict[str, Answer]:
        """`job(claim, result, ledger, budget)` for each verified claim, cached. A job that fails is left out."""
        answers, missing = dict[str, Answer](), []
        for (file, _), result in self.decided:
            if file and result.verdict != "error" and not result.timed_out and (ids is None or result.id in ids):
                found = digest(repr(replace(result, seconds=0.0, cached=False, document="")).encode())
                key = key_of("analysis", file, f"{result.id} {job.__module__}.{job.__qualname__} {seconds} {found}")
                if entry := self.index.cache.get(key, kind):
                    answers[result.id] = entry.value
                else:
                    missing.append((file, result, job, key))
        if missing:
            from claimbook.run.jobs import analyse_claim

            def work(item: Any) -> Any:
                return analyse_claim(self.index, *item, seconds)  # type: ignore[call-arg]

            for outcome in self.each("reviewing", work, missing, Limits(seconds + _LOADING_SECONDS, nominal=True)):
                if not isinstance(outcome.value, Failure):
                    answers[outcome.item[1].id] = outcome.value
                elif self.progress:
                    self.progress.printed(f"the review of {outcome.item[1].id}", outcome.value.reason)
        return answers

    def each(
        self,
        activity: str,
        work: Callable[[Item], Value],
        items: Sequence[Item],
        limits: Limits,
        id_of: Callable[[Item], str | None] = lambda _: None,
    ) -> Iterator[Outcome[Item, Value]]:
        """Run jobs in the workers, showing progress. One that needs a claim as a lemma waits for a job with its id."""
        from claimbook.run.ledger import lemma_prover

        self._advance(activity, 0, len(items))
        outcomes = run_each(
            work, items, limits, self.jobs, more_to_come=self.piecemeal, helper=lemma_prover(self.index), topic=id_of
        )
        for done, outcome in enumerate(outcomes, 1):
            yield outcome
            self._advance(activity, done, len(items))

    def _advance(self, activity: str, done: int, total: int) -> None:
        if self.progress and done < total:
            self.progress.advance(activity, done, total)
        elif self.progress:
            self.progress.clear()


def _is_path(target: str | Path) -> bool:
    return isinstance(target, Path) or "/" in target or target.endswith(".py") or Path(target).exists()


def _stopped(declared: Result, failure: Failure, seconds: float) -> Result:
    result = failure.result(declared.id, seconds)
    found = {name: getattr(result, name) for name in ("verdict", "seconds", "reason", "timed_out", "blame")}
    return replace(declared, fault=labelled(failure.place) or declared.place, **found)


def _homes(tasks: Sequence[Task], scans: dict[Path, Scan]) -> dict[Path | None, CheckedDocument]:
    """Each module's document, with an id of its own and no modules yet."""
    described = {scan.folder: scan.document for scan in scans.values() if not scan.failure}
    documents: dict[str, CheckedDocument] = {}
    homes: dict[Path | None, CheckedDocument] = {}
    for file in dict.fromkeys(task.file for task in tasks):
        scan = scans[file] if file else _PLUGINS
        if scan.folder not in documents:
            document, taken = described.get(scan.folder, scan.document), {each.id for each in documents.values()}
            names = chain([document.id], (f"{document.id}-{k}" for k in count(2)))
            documents[scan.folder] = replace(document, id=next(n for n in names if n not in taken), modules=[])
        homes[file] = documents[scan.folder]
    return homes


def _filled(
    homes: dict[Path | None, CheckedDocument], decided: Sequence[tuple[Task, Result]], scans: dict[Path, Scan]
) -> list[CheckedDocument]:
    modules: dict[Path | None, CheckedModule] = {}
    for file, document in homes.items():
        scan = scans[file] if file else _PLUGINS
        modules[file] = CheckedModule(label(file) if file else "", scan.source, scan.description, [])
        document.modules.append(modules[file])
    for (file, _), result in decided:
        modules[file].results.append(replace(result, document=homes[file].id))
    return list({document.id: document for document in homes.values()}.values())
