"""The options that choose claims, shared by the commands."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from claimbook.report.progress import Progress
from claimbook.run.cache import project_folder
from claimbook.run.project import CLAIM_SECONDS, Project, Report

MAX_SECONDS = 10_000


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) <= MAX_SECONDS:
            return seconds
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0 and at most {MAX_SECONDS:,}")


def add_selection(parser: ArgumentParser, *, one: bool = False, cache: bool = True) -> None:
    if one:
        parser.add_argument(
            "targets", nargs=1, metavar="ID", help="a claim's id, a library lemma's, or a module's path"
        )
    else:
        about = "modules, folders or ids (default: ./claims and the installed plugins)"
        parser.add_argument("targets", nargs="*", metavar="PATH|ID", help=about)
    parser.add_argument("--bundled", action="store_true", help="take the documents that come with claimbook instead")
    parser.add_argument("--jobs", "-j", type=count, metavar="N", help="worker processes (default: one for each core)")
    about = f"seconds of work for each claim's proof and search (default: {CLAIM_SECONDS:g})"
    parser.add_argument("--timeout", type=_seconds, default=CLAIM_SECONDS, metavar="S", help=about)
    if cache:
        parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


@contextmanager
def selected(args: Namespace) -> Iterator[Project]:
    progress = Progress()
    cache = None if getattr(args, "no_cache", False) else project_folder()
    try:
        with Project(
            args.targets, bundled=args.bundled, jobs=args.jobs, cache=cache, progress=progress, seconds=args.timeout
        ) as project:
            yield project
    finally:
        progress.clear()


@contextmanager
def verified(args: Namespace, report: Report | None = None) -> Iterator[Project]:
    """The chosen claims, with their verdicts in `.documents`."""
    with selected(args) as project:
        project.verify(getattr(args, "shard", None), report)
        yield project
