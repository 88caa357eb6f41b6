"""`claimbook new`"""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from keyword import iskeyword
from pathlib import Path

from claimbook.errors import ClaimbookError
from claimbook.run.cache import project_folder
from claimbook.run.project import Project
from claimbook.run.scanning import mentions
from claimbook.run.sources import label, modules_in

_MODULE = '''\
"""Say here which result of the paper this module checks."""

from claimbook import Formula, Proof, Real, claim, given, reals


@claim("{id}", at="Lemma 1", expect="proved")
def {name}() -> Formula:
    """A positive ratio and its reciprocal add up to at least 2."""
    x, y = reals("x y")
    given(x > 0, y > 0)
    return x / y + y / x >= 2


# The proof is optional: without one, the automatic provers take the claim.
@{name}.proof
def _(proof: Proof, x: Real, y: Real) -> None:
    proof.have(x / y + y / x - 2 == (x - y) ** 2 / (x * y), why="over a common denominator")
'''

_DOCUMENT = '''\
"""The paper that the claims in this folder come from."""

from claimbook import Document

document = Document(
    title="My paper",
    authors="",
    source="",  # a link or a reference
    assessment="",  # what holds and what does not, in a few sentences
)
'''


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="lower-case words joined by - or ., such as softmax-bound")
    parser.add_argument(
        "--in", dest="folder", type=Path, default=Path("claims"), metavar="DIR", help="its document (default: claims)"
    )


def run(args: Namespace) -> int:
    from claimbook.authoring.claims import Claim

    Claim(args.id, lambda: NotImplemented, expect="proved")  # refuses a malformed id
    name = args.id.replace("-", "_").replace(".", "_")
    if not name.isidentifier() or iskeyword(name) or name in ("claim", "given", "reals", "document", "conftest"):
        name = f"claim_{name}"
    module, description = args.folder / f"{name}.py", args.folder / "__init__.py"
    if module.exists() or module.is_symlink():
        raise ClaimbookError(f"{module} exists already; choose another id")
    _refuse_taken(args.id, args.folder)

    texts = {module: _MODULE.format(id=args.id, name=name), description: _DOCUMENT}
    _write_all({file: text for file, text in texts.items() if not file.exists()})
    print(f"Put your statement in {module}, then run `claimbook verify {module}`.")
    return 0


def _write_all(texts: dict[Path, str]) -> None:
    """Or none of them, since half a module would block the next try."""
    with ExitStack() as undo:
        for file, text in texts.items():
            for folder in reversed(file.parents):
                if not folder.exists():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            with file.open("x", encoding="utf-8") as written:
                undo.callback(file.unlink)
                written.write(text)
        undo.pop_all()
    print(*(f"wrote {file}" for file in texts), sep="\n")


def _refuse_taken(id: str, folder: Path) -> None:
    index = Project(cache=project_folder()).index
    files = index.sources.default() + (modules_in(folder) if folder.is_dir() else [])
    for file, scan in index.scan([file for file in files if mentions(file, id)]).items():
        if any(claim.id == id for claim in scan.claims):
            raise ClaimbookError(f"`{id}` is already declared in {label(file)}; choose another id")
