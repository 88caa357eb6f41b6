"""A ledger on disk: each lemma is proved once for each version of what it depends on."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from claimbook.authoring import Claim
from claimbook.budget import clock_stops
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.run import inputs
from claimbook.run.cache import Cache, Entry, user_folder
from claimbook.run.evidence import Loan, stored
from claimbook.run.failures import Failure, from_exception
from claimbook.run.libraries import excuse_imports
from claimbook.run.loading import in_library
from claimbook.run.process import ask
from claimbook.run.scanning import Index, claim_at, claims_in, labelled
from claimbook.run.sources import Sources
from claimbook.run.workers import Helper, Limits
from claimbook.verdict.ledger import LEMMA_SECONDS, Debts, Ledger

Chain = tuple[Loan, ...]  # lemmas, each wanted by the proof of the one before
Answer = Entry[Debts] | Failure | None
_LEMMA_LIMITS = Limits(LEMMA_SECONDS, nominal=True)


class DiskLedger(Ledger):
    """A missing lemma is proved in a fresh process, so neither its proof nor its time depends on who asked first."""

    def __init__(self, index: Index | None = None, chain: Chain = ()) -> None:
        """With no index, it keeps the library's lemmas in the user's cache."""
        super().__init__()
        self._given, self._chain = index, chain
        self.failure: Failure | None = None  # of a lemma or a look-up; no answer reached after one is cached

    @cached_property
    def index(self) -> Index:
        """Made on first use, since most typed statements need no lemma."""
        return self._given or Index(Cache(user_folder()), Sources())

    def find(self, id: str) -> Claim:
        try:
            return claim_at(self.index.locate(id), id)
        except ClaimbookError as error:
            self.failure = from_exception(error)
            raise

    def recall(self, lemma: Any) -> Debts | None:
        loan = Loan.of(lemma)
        if loan in self._chain[-1:]:
            return None
        if loan in self._chain:
            cycle = " uses ".join(f"`{each.id}`" for each in (*self._chain[self._chain.index(loan) :], loan))
            self.failure = Failure("exception", f"the reasoning is circular: {cycle}")
            raise ClaimbookError(self.failure.reason)
        entry: Answer = self.known(loan) or ask((*self._chain, loan))
        if isinstance(entry, Failure):
            self.failure = entry
            named = "the lemma `" in entry.reason
            error = ClaimbookError(entry.reason if named else f"in the lemma `{loan.id}`: {entry.reason}")
            error.place = labelled(entry.place or getattr(lemma, "place", None))
            error.blame = entry.blame
            raise error
        if entry is None:
            return None
        inputs.inherit(entry.needs)
        return entry.value

    def keep(self, lemma: Any, theorem: Theorem, needs: inputs.Needs) -> Entry[Debts]:
        """Store a lemma's proof, with those of the lemmas that had to be proved in this process."""
        loan, debts = Loan.of(lemma), self.debts(theorem, claimed=lemma.formula)
        if theorem.hypotheses or theorem.formula is not lemma.formula:
            raise ClaimbookError(f"the proof of `{lemma.id}` proves something else")
        needs = {} if in_library(loan.path) else needs
        self.index.cache.put(loan.key("proof"), stored(theorem, self.theorems), needs)
        self.index.cache.put(loan.key("lemma"), debts, needs)
        return Entry(debts, needs)

    def known(self, loan: Loan) -> Answer:
        if proved := self.index.cache.get(loan.key("lemma"), Debts):
            return proved
        unproved = self.index.cache.get(loan.key("unproved"), Failure)
        return unproved.value if unproved else None


def lemma_prover(index: Index | None = None) -> Helper:
    """For the jobs that have a `DiskLedger`. A lemma's topic is its id."""
    return Helper(lambda chain: _prove(index, chain), _LEMMA_LIMITS, lambda chain: chain[-1].id)


def _candidates(loan: Loan) -> Iterable[Any]:
    from claimbook.prove import folds  # not at the top, since `recheck` replays with no prover loaded

    if loan.path == Path(folds.__file__).resolve():
        return folds.fold_lemmas().values()
    return claims_in(loan.path) if loan.path.is_file() else []


def _prove(index: Index | None, chain: Chain) -> Answer:
    """None for a lemma that importing its module does not declare: whoever made it has to prove it."""
    loan, ledger = chain[-1], DiskLedger(index, chain)
    if known := ledger.known(loan):  # another job has just proved it
        return known
    excuse_imports()
    lemma = next((each for each in _candidates(loan) if each.id == loan.id and Loan.of(each) == loan), None)
    if lemma is None:
        return None
    try:
        ledger.settle(lemma, lemma.formula)
    except ClaimbookError as error:
        failure = from_exception(error)
    else:
        return ledger.keep(lemma, ledger.theorems.pop(lemma), inputs.gathered())
    if ledger.failure:
        return replace(failure, kind=ledger.failure.kind)
    if clock_stops():
        return replace(failure, kind="time", reason=f"{failure.reason}; the clock stopped a search for its proof")
    # Its own proof fails, and would fail again, as slowly, for each claim that uses it.
    needs = {} if in_library(loan.path) else inputs.gathered()
    ledger.index.cache.put(loan.key("unproved"), replace(failure, place=labelled(failure.place)), needs)
    return failure
