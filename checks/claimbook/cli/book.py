"""`claimbook book`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from claimbook.cli.selection import add_selection, verified
from claimbook.documents import CheckedDocument, failed, results_of
from claimbook.errors import ClaimbookError
from claimbook.installation import shipped
from claimbook.report.book.build import build
from claimbook.report.book.pages import Book
from claimbook.report.terminal import Rows, print_summary, printable
from claimbook.reviews import Review
from claimbook.run.cache import project_folder
from claimbook.verdict.referee import review


def configure(parser: ArgumentParser) -> None:
    add_selection(parser)
    default = Path("book/_build/html")
    parser.add_argument("--out", type=Path, default=default, metavar="DIR", help=f"where it goes (default: {default})")
    parser.add_argument("--title", help="default: `title` in book/_config.yml, or else the document's own")


def run(args: Namespace) -> int:
    from claimbook.verdict.referee.trusted import trusted_base

    if args.out.exists() and not args.out.is_dir():
        raise ClaimbookError(f"{args.out} is a file; --out names a folder")
    settings = shipped("book") if args.bundled else Path("book")
    title = args.title or _configured_title(settings / "_config.yml")
    with verified(args, Rows) as project:
        documents, library, reviews = project.documents, project.library(), project.analyse(review, Review)
    print_summary(results_of(documents))
    faults = [f"{id}: a figure could not be drawn. {fault}" for id in reviews for fault in reviews[id].faults]
    print("".join(f"{printable(fault)}\n" for fault in faults), end="", flush=True)

    book = Book(title or _own_title(documents), documents, trusted_base(), library, reviews)
    book.found_by = "path" if any(Path(each).exists() for each in args.targets) else "bundled" if args.bundled else "id"
    with TemporaryDirectory() as scratch:
        work = Path(scratch) if args.no_cache else project_folder() / "book"
        print(build(book, args.out, work, manual=settings.resolve() == shipped("book")).absolute())
    return int(bool(faults) or any(map(failed, results_of(documents))))


def _configured_title(config: Path) -> str:
    if not config.is_file():
        return ""
    try:
        settings = yaml.safe_load(config.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise ClaimbookError(f"{config} is not YAML: {error}") from None
    if not isinstance(settings, dict):
        raise ClaimbookError(f"{config} must hold settings, such as `title: My paper, checked`")
    return str(settings.get("title") or "")


def _own_title(documents: list[CheckedDocument]) -> str:
    return f"{documents[0].title}, checked" if len(documents) == 1 else "Checked claims"
