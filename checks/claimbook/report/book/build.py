"""Runs Jupyter Book in a disposable folder, on the pages that changed."""

import fcntl
import io
import json
import shutil
from contextlib import redirect_stderr
from hashlib import sha256
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

import msgspec
import yaml

from claimbook.documents import results_of
from claimbook.errors import ClaimbookError
from claimbook.installation import shipped
from claimbook.report.book.pages import Book, ClaimPage, Link
from claimbook.report.book.plan import Plan
from claimbook.report.book.publish import publish
from claimbook.report.book.verdicts import WORDING
from claimbook.report.jsonl import json_line
from claimbook.report.statuses import status_name

_TOOLS = ("jupyter-book", "sphinx", "sphinx-book-theme", "pydata-sphinx-theme", "math-core", "pygraphviz", "ziamath")
_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"


def build(book: Book, out: Path, work: Path, *, manual: bool = False) -> Path:
    """Returns the front page. `work` is claimbook's own folder, and keeps what makes the next build fast."""
    plan = Plan(book)
    written = _manual() if manual else {}
    frame = _frame(book, plan, written)
    pages = {f"{name}.page": msgspec.json.encode(page) for name, page in plan.pages.items()}
    pages |= {f"{name}.md": text for name, text in written.items()}

    # Every page shows its neighbours' titles, and the manual's pages link to each other's headings.
    headings = [line for text in written.values() for line in text.splitlines() if line.startswith(b"#")]
    outline = [frame, [page.title for page in plan.pages.values()], headings, _renderer()]
    signature = sha256(msgspec.msgpack.encode(outline)).hexdigest()

    work.mkdir(parents=True, exist_ok=True)
    with (work / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        site, stamp = work / "site", work / "stamp"
        if not stamp.is_file() or stamp.read_bytes() != _stamp(signature, site):
            shutil.rmtree(site, ignore_errors=True)
        stamp.unlink(missing_ok=True)  # until this build has finished
        if _update(site / "source", frame | pages):
            _run_jupyter_book(site)
        _update(site / "html", _downloads(book, plan))
        stamp.write_bytes(_stamp(signature, site))
        publish(site / "html", out)
    return out / "index.html"


def _stamp(signature: str, site: Path) -> bytes:
    """Changes with the outline, and when anything but a finished build has touched the folder."""
    files = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in site.rglob("*.*"))
    return sha256(msgspec.msgpack.encode([signature, files])).digest()


def _manual() -> dict[str, bytes]:
    """The pages in the order of the table of contents, then any that it does not list."""
    folder = shipped("book")
    listed = [entry["file"] for entry in yaml.safe_load((folder / "_toc.yml").read_bytes())["chapters"]]
    found = {f"manual/{path.stem}": path.read_bytes() for path in sorted(folder.glob("manual/*.md"))}
    return {name: found[name] for name in (*listed, *found) if name in found}


def _frame(book: Book, plan: Plan, manual: dict[str, bytes]) -> dict[str, bytes]:
    """The settings, the table of contents and the styles."""
    folder = shipped("book")
    config: dict[str, Any] = yaml.safe_load((folder / "_config.yml").read_bytes())
    config["title"] = book.title
    config["sphinx"]["config"]["html_context"] = {
        "chapters": [*plan.chapters],
        "manual": [*manual],
        "default_mode": "auto",
    }
    chapters = [
        {"file": name} | ({"sections": [{"file": child} for child in children]} if children else {})
        for name, children in (plan.chapters | {name: list[str]() for name in manual}).items()
    ]
    toc = {"format": "jb-book", "root": "index", "chapters": chapters}
    assets = (path for name in ("_static", "_templates") for path in sorted((folder / name).iterdir()))
    return {
        "_config.yml": json.dumps(config, ensure_ascii=False).encode(),
        "_toc.yml": json.dumps(toc).encode(),
        **{path.relative_to(folder).as_posix(): path.read_bytes() for path in assets},
    }


def _renderer() -> list[object]:
    code = sorted(path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".html"))
    return [[path.read_bytes() for path in code], [version(tool) for tool in _TOOLS]]


def _downloads(book: Book, plan: Plan) -> dict[str, bytes]:
    """Files that no page has to be rebuilt for. The sidebar's list of claims is one, so that pages stay small."""
    contents: dict[str, list[list[str]]] = {chapter: [] for chapter in plan.chapters}
    for chapter, children in plan.chapters.items():
        for child in children:
            if isinstance(page := plan.pages[child], ClaimPage):
                contents[chapter].append([child, page.title, *_mark(page.entries[0].link)])
    results = results_of(book.documents)
    claims = sorted(map(plan.links.link, results), key=lambda link: (link.ours, "." in link.id))
    places = [[link.href, link.heading, *_mark(link), link.at, link.document, link.ours] for link in claims]
    everything = {"results": results, "library": book.library, "reviews": book.reviews, "trusted": book.trusted}
    return {
        "contents.js": f"const CLAIMBOOK_CONTENTS = {json.dumps(contents)};\n".encode(),
        "places.js": f"const CLAIMBOOK_PLACES = {json.dumps(places)};\n".encode(),
        "results.json": msgspec.json.encode(everything),
        "verdicts.jsonl": "".join(f"{json_line(result)}\n" for result in results).encode(),
        "_static/maths.ttf": Path(str(distribution("ziamath").locate_file(_FONT))).read_bytes(),
        ".nojekyll": b"",
    }


def _mark(link: Link) -> list[str]:
    return [link.verdict, status_name(link.verdict), WORDING[link.verdict].sign]


def _update(folder: Path, files: dict[str, bytes]) -> bool:
    """Write the files that differ, and say whether any did."""
    changed = False
    for name, content in files.items():
        if not (path := folder / name).is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            changed = True
    return changed


def _run_jupyter_book(site: Path) -> None:
    from jupyter_book.sphinx import build_sphinx
    from sphinx.util.console import strip_colors

    source = site.resolve() / "source"
    with redirect_stderr(io.StringIO()) as messages:
        outcome = build_sphinx(
            source,
            source.parent / "html",
            noconfig=True,
            path_config=str(source / "_config.yml"),
            confoverrides={"external_toc_path": str(source / "_toc.yml"), "latex_individualpages": False},
            quiet=True,
            warningiserror=True,
            keep_going=True,
        )
    if isinstance(outcome, KeyboardInterrupt):
        raise outcome
    if outcome:
        details = strip_colors(messages.getvalue()).replace(f"{source}/", "book/").strip()
        raise ClaimbookError(f"the book did not build, and the last one was left as it was:\n{details}")
