"""Each page as data: all that it shows, so that a page is rendered again exactly when its data change."""

from typing import Literal, TypeAlias

from msgspec import Struct

from claimbook.documents import CheckedDocument
from claimbook.report.statuses import Counts, Status
from claimbook.results import Assumption, Formal, Math, Result
from claimbook.reviews import Review, TrustedBase


class Book(Struct):
    """All that a book is made from."""

    title: str
    documents: list[CheckedDocument]
    trusted: TrustedBase
    library: list[Result] = []  # the lemmas that the claims use
    reviews: dict[str, Review] = {}
    found_by: Literal["id", "bundled", "path"] = "id"  # how `claimbook verify` finds one of these claims again


class Link(Struct, frozen=True, omit_defaults=True):
    """A claim as other pages mention it."""

    id: str
    title: str
    href: str  # from the root of the book
    verdict: Status
    at: str = ""
    document: str = ""  # its title
    qualifier: str = ""  # the scope or the assumptions, which go wherever the verdict goes
    shaken: bool = False  # its document derives it from a refuted result
    unsupported: bool = False  # ... and nothing here settles it
    unexpected: bool = False
    ours: bool = False

    @property
    def heading(self) -> str:
        """Its title where only plain text can stand, as in search results and a browser's tab."""
        return f"{self.title} (ours)" if self.ours else self.title


class Family(Struct, omit_defaults=True):
    """The claims on one page: a claim, then its readings, steps and repairs."""

    links: list[Link]


class Entry(Struct, omit_defaults=True):
    link: Link
    result: Result
    review: Review
    command: str
    used_by: list[Link] = []
    shaken_by: list[Link] = []


class Source(Struct):
    file: str
    first_line: int
    code: str


class Finding(Struct, omit_defaults=True):
    link: Link
    words: str
    witness: list[Math] = []
    sides: list[tuple[Math, str]] = []
    others: list[Link] = []  # the rest of its page


class Shelf(Struct):
    title: str
    href: str
    authors: str
    counts: Counts


class Edge(Struct, frozen=True):
    source: Link
    target: Link
    by_document: bool  # the document's own argument, rather than the checked proof


class Users(Struct):
    count: int
    first: list[Link]


class _Page(Struct, tag=True, kw_only=True):
    title: str
    mentioned: dict[str, Link] = {}  # by id


class FrontPage(_Page):
    findings: list[Finding]
    headlines: list[Finding]
    shelves: list[Shelf]
    counts: Counts  # of the documents' own claims
    claims: list[Link]  # theirs, then ours


class DocumentPage(_Page):
    authors: str
    source: str
    assessment: str
    counts: Counts
    families: list[Family]
    edges: list[Edge]


class ClaimPage(_Page):
    parent: tuple[str, str]  # title and address
    entries: list[Entry]
    sources: list[Source]


class LibraryPage(_Page):
    lemmas: list[tuple[Link, Formal | None, int]]  # with how many use it


class TrustPage(_Page):
    base: TrustedBase
    assumptions: list[Assumption]
    users: dict[str, Users]  # by `Trusted.key`, or "assumes:" and an assumption's id


Page: TypeAlias = FrontPage | DocumentPage | ClaimPage | LibraryPage | TrustPage
