"""Claims, lemmas and documents, as a module declares them. Declaring proves nothing."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeAlias, TypeVar

from claimbook.authoring.stating import Stated, paragraphs
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.language.definitions import Defined
from claimbook.language.python.declared import as_declared
from claimbook.language.values import Formula
from claimbook.results import VERDICTS, Place, Verdict

Script: TypeAlias = Callable[..., None]
"""The steps of a proof: a function of a `Proof`, then of any of the statement's variables, by name."""

F = TypeVar("F", bound=Callable[..., Any])
declared: list["Claim"] = []
"""Every claim so far. Modules are read from here, so that one made in a loop or under a reused name is not lost."""


@dataclass(frozen=True, kw_only=True)
class Document:
    """The paper that a folder's claims come from. Assign one to `document` in the folder's `__init__.py`."""

    title: str
    authors: str = ""
    source: str = ""
    assessment: str = ""


class Claim(Stated):
    def __init__(
        self,
        id: str,
        function: Callable[[], Formula],
        *,
        expect: Verdict,
        at: str = "",
        title: str = "",
        rebuilt: bool = False,
        headline: bool = False,
        ours: bool = False,
        rests_on: Sequence[str] = (),
        sizes: Mapping[str, Iterable[int]] | None = None,
    ) -> None:
        if not isinstance(id, str) or not re.fullmatch(r"[a-z0-9]+([-.][a-z0-9]+)*", id) or len(id) > 100:
            raise ClaimbookError(f"{id!r} is not an id; use lower-case words joined by `-` or `.`, as in 'my-lemma'")
        if expect not in VERDICTS or expect == "error":
            raise ClaimbookError(f"`expect` is {expect!r}; use one of {', '.join(VERDICTS[:-1])}")
        super().__init__(id, function)
        self.expect, self.at, self.rebuilt, self.headline, self.ours = expect, at, rebuilt, headline, ours
        self.title = title or id.replace("-", " ").replace(".", ": ").capitalize()
        self.rests_on = [rests_on] if isinstance(rests_on, str) else list(rests_on)
        self.sizes = {name: list(values) for name, values in (sizes or {}).items()}
        self.is_lemma = self.automatic = False
        self.reason = ""  # why it has no formal statement
        self.scripts: dict[str, Script] = {}
        self.figures: list[Callable[..., Any]] = []
        self.serial = len(declared)
        declared.append(self)

    def proof(self, script: F) -> F:
        """Attach the steps that prove the claim."""
        return self._attach("proof", script)

    def counterexample(self, script: F) -> F:
        """Attach a witness against the claim: `proof.take` its values, then any steps that confirm it."""
        return self._attach("counterexample", script)

    def example(self, script: F) -> F:
        """Attach an instance of the hypotheses, where the search finds none: `proof.take` its values."""
        return self._attach("example", script)

    def figure(self, draw: F) -> F:
        """Attach a function that describes a plot for the claim's page."""
        self.figures.append(as_declared(draw, rounding=True))
        return draw

    def _attach(self, role: str, script: F) -> F:
        if role in self.scripts:
            raise ClaimbookError(f"`{self.id}` already has a {role}; check the name after the `@`")
        self.scripts[role] = as_declared(script)
        return script

    def derive(self, ledger: Any, budget: Budget) -> Theorem:
        """A proof of `formula`, for when the claim is used as a lemma."""
        written = import_module("claimbook.verdict.written")
        theorem: Theorem = written.proved_lemma(self, ledger, budget, narrated=False)[0]
        return theorem


def claim(
    id: str,
    *,
    expect: Verdict,
    at: str = "",
    title: str = "",
    rebuilt: bool = False,
    headline: bool = False,
    ours: bool = False,
    rests_on: Sequence[str] = (),
    sizes: Mapping[str, Iterable[int]] | None = None,
) -> Callable[[Callable[[], Formula]], Claim]:
    """Declare a claim. The function returns its conclusion; the docstring says it in words, then gives any notes.

    `at` is its place in the document. `rebuilt` marks a formula that was reconstructed from the text around it.
    `ours` marks a repair, a remark or a reading that the document does not assert, and keeps it out of the tallies.
    `rests_on` lists the claims that the document derives it from. `sizes` limits the proof to some values of integer
    variables, for a `bounded` verdict.
    """
    return lambda function: Claim(
        id,
        function,
        expect=expect,
        at=at,
        title=title,
        rebuilt=rebuilt,
        headline=headline,
        ours=ours,
        rests_on=rests_on,
        sizes=sizes,
    )


def lemma(
    id: str, *, automatic: bool = False, about: Defined[..., Any] | None = None
) -> Callable[[Callable[[], Formula]], Claim]:
    """Declare a result for proofs to use.

    An `automatic` one is found unasked, wherever its conclusion fits a goal. One that is `about` a definition is a fact
    in every step in which that occurs.
    """

    def declare(function: Callable[[], Formula]) -> Claim:
        made = Claim(id, function, expect="proved")
        made.is_lemma, made.automatic = True, automatic
        if about is not None:
            if about.function.__code__.co_filename != made.place.file:
                raise ClaimbookError(f"a lemma `about` {about.name} belongs in the file that defines it")
            about.laws.append(made)
        return made

    return declare


def unformalised(
    id: str,
    *,
    words: str,
    reason: str,
    needs: str,
    at: str = "",
    title: str = "",
    ours: bool = False,
    rests_on: Sequence[str] = (),
) -> Claim:
    """Record a claim that has no formal statement: the `reason`, and what it `needs` to become checkable."""

    def no_statement() -> Formula:
        raise ClaimbookError(f"`{id}` is not formalised, so no proof can use it")

    made = Claim(id, no_statement, expect="unformalised", at=at, title=title, ours=ours, rests_on=rests_on)
    caller = sys._getframe(1)
    made.place, made.words = Place(caller.f_code.co_filename, caller.f_lineno), " ".join(words.split())
    made.reason = " ".join([*paragraphs(reason), "To be checkable, it needs", *paragraphs(needs)])
    return made
