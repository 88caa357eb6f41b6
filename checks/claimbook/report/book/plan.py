"""From results to pages and their order."""

import shlex
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from claimbook.documents import CheckedDocument, failed, results_of
from claimbook.report.book.links import FALLEN, Links, slug
from claimbook.report.book.pages import (
    Book,
    ClaimPage,
    DocumentPage,
    Edge,
    Entry,
    Family,
    Finding,
    FrontPage,
    LibraryPage,
    Link,
    Page,
    Shelf,
    Source,
    TrustPage,
    Users,
)
from claimbook.report.statuses import Counts, counts_of
from claimbook.results import Result, Step
from claimbook.reviews import Review

_WHOLE_MODULE = 400  # lines; of a longer module, a page shows only its own claims
_USERS_LISTED = 200


class Plan:
    """`pages` by name; `chapters` maps each top-level page to the pages beneath it."""

    def __init__(self, book: Book) -> None:
        self.book = book = _lemmas_shelved(book)
        self.links = Links(book)
        self.families: dict[str, list[Result]] = defaultdict(list)
        lemmas = sorted((self.links.results[id] for id in self.links.library), key=lambda lemma: lemma.id)
        for result in (*self.links.claims, *lemmas):
            self.families[self.links.page(result)].append(result)
        for family in self.families.values():
            family.sort(key=lambda result: ("." in result.id, result.ours))
        self.modules = {
            module.file: (module.source.split("\n"), sorted(r.place.line for r in module.results if r.place))
            for document in book.documents
            for module in document.modules
        }

        self.pages: dict[str, Page] = {"index": self._front()}
        self.chapters: dict[str, list[str]] = {}
        for document in book.documents:
            self._chapter(_name(document), self._document(document), results_of([document]))
        if lemmas:
            self._chapter("library", self._library(lemmas), lemmas)
        self._chapter("trust", self._trust(), [])

    def _chapter(self, name: str, page: Page, results: list[Result]) -> None:
        self.pages[name], self.chapters[name] = page, []
        for child in self._pages_of(results):
            if child not in self.pages:
                self.pages[child] = self._claim(self.families[child], (page.title, f"{name}.html"))
                self.chapters[name].append(child)

    def _pages_of(self, results: list[Result]) -> list[str]:
        """In the order of the main claims, wherever their readings are written."""
        main = [self.links.page(result) for result in results if self.families[self.links.page(result)][0] is result]
        return list(dict.fromkeys([*main, *map(self.links.page, results)]))

    def _front(self) -> FrontPage:
        fallen = [next((r for r in family if _is_finding(r)), None) for family in self.families.values()]
        built_on = Counter(premise for result in self.links.claims for premise in result.rests_on)
        findings = sorted(filter(None, fallen), key=lambda r: (not r.headline, "." in r.id, -built_on[r.id]))
        headlines = [result for result in self.links.claims if result.headline]
        shelves = [Shelf(d.title, f"{_name(d)}.html", d.authors, _counts(results_of([d]))) for d in self.book.documents]
        return FrontPage(
            title=self.book.title,
            mentioned=self.links.mentioned(*(result.words for result in (*findings, *headlines))),
            findings=[self._finding(result) for result in findings],
            headlines=[self._finding(result) for result in headlines],
            shelves=shelves,
            counts=_counts(self.links.claims),
            claims=sorted(map(self.links.link, self.links.claims), key=lambda link: link.ours),
        )

    def _finding(self, result: Result) -> Finding:
        witness, family = result.witness, self.families[self.links.page(result)]
        return Finding(
            self.links.link(result),
            result.words.partition("\n\n")[0],
            witness.shown if witness else [],
            [(side.term, side.value) for side in witness.sides] if witness else [],
            [self.links.link(other) for other in family if other is not result],
        )

    def _document(self, document: CheckedDocument) -> DocumentPage:
        results = results_of([document])
        families = ([r for r in self.families[page] if r.document == document.id] for page in self._pages_of(results))
        theirs_first = sorted(filter(None, families), key=lambda family: family[0].ours)
        edges = []
        for result in results:
            premises = dict.fromkeys(result.rests_on, True) | dict.fromkeys(self.links.claims_used(result), False)
            target = self.links.by_id[result.id]
            edges += [Edge(source, target, premises[id]) for id, source in self.links.named(premises).items()]
        return DocumentPage(
            title=document.title,
            mentioned=self.links.mentioned(document.assessment),
            authors=document.authors,
            source=document.source,
            assessment=document.assessment,
            counts=_counts(results),
            families=[Family([self.links.link(result) for result in family]) for family in theirs_first],
            edges=edges,
        )

    def _claim(self, family: list[Result], parent: tuple[str, str]) -> ClaimPage:
        mentioned: dict[str, Link] = {}
        for result in family:
            steps = list(_steps(result.derivation))
            mentioned |= self.links.named([*result.uses, *result.rests_on, *(id for step in steps for id in step.by)])
            mentioned |= self.links.mentioned(result.words, result.reason, *result.notes, *(s.note for s in steps))
        entries = [self._entry(result) for result in family]
        return ClaimPage(
            title=entries[0].link.heading,
            mentioned=mentioned,
            parent=parent,
            entries=entries,
            sources=self._sources(family),
        )

    def _entry(self, result: Result) -> Entry:
        target = result.place.file if result.place and self.book.found_by == "path" else result.id
        command = shlex.join(["claimbook", "verify", target, *["--bundled"] * (self.book.found_by == "bundled")])
        return Entry(
            self.links.link(result),
            replace(result, seconds=0.0, cached=False),  # or each run would change every page
            self.book.reviews.get(result.id, Review()),
            "" if result.id in self.links.library else command,
            self.links.used_by.get(result.id, [])[:_USERS_LISTED],
            list(self.links.named(self.links.shaken_by.get(result.id, [])).values()),
        )

    def _sources(self, family: list[Result]) -> list[Source]:
        sources: dict[tuple[str, int], Source] = {}
        for place in (result.place for result in family):
            if place is not None and place.file in self.modules:
                lines, starts = self.modules[place.file]
                first, last = 1, len(lines)
                if len(lines) > _WHOLE_MODULE:
                    later = bisect_right(starts, place.line)
                    first, last = max(place.line, 1), starts[later] - 1 if later < len(starts) else last
                sources[place.file, first] = Source(place.file, first, "\n".join(lines[first - 1 : last]))
        return list(sources.values())

    def _library(self, lemmas: list[Result]) -> LibraryPage:
        rows = [(self.links.by_id[each.id], each.formal, len(self.links.used_by[each.id])) for each in lemmas]
        return LibraryPage(title="The lemma library", lemmas=rows)

    def _trust(self) -> TrustPage:
        users: dict[str, list[Link]] = defaultdict(list)
        for result in self.links.claims:
            for key in (*result.trusts, *(f"assumes:{assumption.id}" for assumption in result.assumes)):
                users[key].append(self.links.by_id[result.id])
        assumptions = {assumed.id: assumed for result in self.links.results.values() for assumed in result.assumes}
        return TrustPage(
            title="What you are trusting",
            base=self.book.trusted,
            assumptions=list(assumptions.values()),
            users={key: Users(len(links), links[:_USERS_LISTED]) for key, links in users.items()},
        )


def _lemmas_shelved(book: Book) -> Book:
    """A document's helper lemmas are not its claims, so they join the library, unless they are all it has."""
    documents, library = [], list(book.library)
    for document in book.documents:
        helpers = [result for result in results_of([document]) if result.lemma and not failed(result)]
        if len(helpers) < len(results_of([document])):
            library += helpers
            kept = [replace(m, results=[r for r in m.results if not r.lemma or failed(r)]) for m in document.modules]
            document = replace(document, modules=kept)
        documents.append(document)
    return replace(book, documents=documents, library=library)


def _name(document: CheckedDocument) -> str:
    return f"documents/{slug(document.id.replace('.', '·'))}"


def _is_finding(result: Result) -> bool:
    return (result.verdict in FALLEN or result.denial in FALLEN) and not result.ours


def _counts(results: Iterable[Result]) -> Counts:
    return counts_of(result for result in results if not result.ours)


def _steps(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from _steps(step.steps)
