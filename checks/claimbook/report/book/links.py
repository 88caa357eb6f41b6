"""Where each claim lives in the book, and what it owes to other claims."""

import re
from collections import defaultdict
from collections.abc import Iterable
from zlib import crc32

from claimbook.documents import failed, results_of
from claimbook.report.book.pages import Book, Link
from claimbook.report.statuses import status_of
from claimbook.results import Result

FALLEN = ("refuted", "undefined")
STANDING = ("proved", "conditional")
_SETTLED = (*FALLEN, *STANDING)
MENTION = re.compile(r"`([^`\s]+)`")


def slug(name: str) -> str:
    """A file name or an anchor that no other name shares, even where case is ignored."""
    safe = re.sub(r"[^a-z0-9_.-]+|^\.", "-", name.lower())[:80]
    return name if safe == name else f"{safe}-{crc32(name.encode()):08x}"


def assumption_anchor(id: str) -> str:
    return f"assumed-{slug(id)}"


class Links:
    def __init__(self, book: Book) -> None:
        self.claims = results_of(book.documents)
        self.results = {result.id: result for result in (*book.library, *self.claims)}
        self.library = {lemma.id for lemma in book.library if self.results[lemma.id] is lemma}
        self.titles = {document.id: document.title for document in book.documents}
        self.used = {id for result in self.results.values() for id in result.uses}
        self.shaken_by = _shaken(self.results)
        self.by_id = {id: self.link(result) for id, result in self.results.items()}
        self.used_by: dict[str, list[Link]] = defaultdict(list)
        for result in self.results.values():
            for id in result.uses:
                self.used_by[id].append(self.by_id[result.id])

    def page(self, result: Result) -> str:
        folder = "library" if result.id in self.library else "claims"
        return f"{folder}/{slug(result.id.partition('.')[0] or result.id)}"

    def link(self, result: Result) -> Link:
        shaken = result.id in self.shaken_by
        # A lemma that a proof used was proved. It is `open` only for want of an instance, which nobody asks of it.
        holds = status_of(result) in STANDING or (result.verdict == "open" and result.id in self.used)
        is_step = result.lemma and result.id in self.library and holds
        return Link(
            id=result.id,
            title=result.title or result.id,
            href=f"{self.page(result)}.html" + f"#{slug(result.id)}" * ("." in result.id),
            verdict="lemma" if is_step else status_of(result),
            at=result.at,
            document=self.titles.get(result.document, ""),
            qualifier=result.qualifier,
            shaken=shaken,
            unsupported=shaken and status_of(result) not in _SETTLED,
            unexpected=failed(result),
            ours=result.ours,
        )

    def claims_used(self, result: Result) -> list[str]:
        """Directly, or through lemmas."""
        reached, seen = list(result.uses), set(result.uses)
        for id in reached:
            further = [used for used in self.results[id].uses if used not in seen] if id in self.library else []
            reached += further
            seen.update(further)
        return [id for id in reached if id not in self.library]

    def named(self, ids: Iterable[str]) -> dict[str, Link]:
        return {id: self.by_id[id] for id in ids if id in self.by_id}

    def mentioned(self, *texts: str) -> dict[str, Link]:
        """The claims whose ids stand in backticks."""
        return self.named(id for text in texts for id in MENTION.findall(text))


def _shaken(results: dict[str, Result]) -> dict[str, list[str]]:
    """For each claim that its document derives from a fallen one, the premises through which it does.

    A claim that is proved here needs no support from its document, so the damage stops at it.
    """
    derived = defaultdict(list)
    for result in results.values():
        for premise in result.rests_on:
            derived[premise].append(result.id)
    shaken: dict[str, list[str]] = {}
    unsound = [id for id, result in results.items() if result.verdict in FALLEN and not result.ours]
    for premise in unsound:
        for id in derived[premise]:
            if id not in shaken and status_of(results[id]) not in _SETTLED:
                unsound.append(id)
            shaken.setdefault(id, []).append(premise)
    return shaken
