"""Settling what a theorem borrowed: each lemma is proved, and each citation or computation is listed."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from claimbook.authoring.assumptions import Citation
from claimbook.authoring.computations import ComputedValue
from claimbook.authoring.stating import Stated
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.results import Assumption
from claimbook.terms import Term, subterms, unfolded

LEMMA_SECONDS = 60.0


class Debts(Struct, frozen=True):
    """What some theorems rest on."""

    assumes: tuple[Assumption, ...] = ()  # through every lemma
    trusts: tuple[str, ...] = ()  # rules and axioms, through every lemma
    uses: tuple[str, ...] = ()  # the lemmas used directly
    pinned: tuple[str, ...] = ()  # the spaces that a borrowed formula ties to a symbol, through every lemma

    @classmethod
    def merged(cls, each: Iterable["Debts"]) -> "Debts":
        parts = list(each)
        assumes = sorted(
            {a.identity: a for part in parts for a in part.assumes}.values(), key=lambda assumption: assumption.id
        )
        if len({assumption.id for assumption in assumes}) < len(assumes):
            raise ClaimbookError("two different citations or computations have one name; rename one of them")
        names = ({name for part in parts for name in getattr(part, key)} for key in ("trusts", "uses", "pinned"))
        return cls(tuple(assumes), *(tuple(sorted(each)) for each in names))


def _pinned_by(formula: Term) -> tuple[str, ...]:
    symbols = (part for part in subterms(unfolded(formula)) if part.op == "constant")
    return tuple(space.name for symbol in symbols for space in symbol.sort.spaces)


class Ledger:
    """Proves each lemma once. A lemma is anything with `id`, `formula` and `derive(ledger, budget)`."""

    def __init__(self) -> None:
        self.theorems: dict[Any, Theorem] = {}  # of the lemmas that were proved in this process
        self._settled: dict[tuple[Any, Term], Debts] = {}
        self._open: list[Any] = []

    def find(self, id: str) -> Stated:
        """The claim with this id."""
        raise ClaimbookError(f"there is no claim or lemma with the id {id!r}")

    def recall(self, lemma: Any) -> Debts | None:
        """What an earlier process found when it proved this very lemma."""
        return None

    def remember(self, lemma: Any, debts: Debts) -> None:
        """Keep what was just found, for `recall`."""

    def derive(self, lemma: Any) -> Theorem:
        return lemma.derive(self, Budget(LEMMA_SECONDS))  # type: ignore[no-any-return]

    def debts(self, *theorems: Theorem, claimed: Term | None = None) -> Debts:
        steps = [step for theorem in theorems for step in theorem.ancestry()]
        trusts = {f"rule:{step.rule}" for step in steps} | {
            f"axiom:{s.arguments[0]}" for s in steps if s.rule == "axiom"
        }
        parts = [Debts(trusts=tuple(trusts))]
        for lender, formula in sorted({loan for t in theorems for loan in t.borrowed}, key=lambda loan: loan[0].id):
            if type(lender) in (Citation, ComputedValue):
                if claimed is not None and type(lender) is Citation and normal(formula) is normal(claimed):
                    raise ClaimbookError(f"the citation `{lender.id}` is the claim itself")
                if type(lender) is Citation:
                    from claimbook.verdict.citations import definedness_of  # a replay loads no prover

                    self.debts(definedness_of(lender))  # settles the lemmas that show it
                parts.append(Debts(assumes=(lender.assumption,), pinned=_pinned_by(formula)))  # type: ignore[attr-defined]
            else:
                settled = self.settle(lender, formula)
                parts.append(Debts(settled.assumes, settled.trusts, (lender.id,), settled.pinned))
        for step in steps:
            if step.rule == "specialise_sort":
                self._refuse_pinned(*step.arguments[:2])
        return Debts.merged(parts)

    def _refuse_pinned(self, theorem: Any, space: Any) -> None:
        """The kernel sees the symbols in a lemma's statement, but not those in the citations behind its proof."""
        for lender, formula in theorem.borrowed:
            if type(lender) not in (Citation, ComputedValue) and space.name in self.settle(lender, formula).pinned:
                raise ClaimbookError(
                    f"`{lender.id}` rests on a citation about a symbol of the space {space.name[1:]}, "
                    "so it holds of that space only; use it with no other"
                )

    def settle(self, lemma: Any, formula: Term) -> Debts:
        if (lemma, formula) in self._settled:
            return self._settled[lemma, formula]
        if lemma in self._open:
            cycle = " uses ".join(f"`{each.id}`" for each in (*self._open[self._open.index(lemma) :], lemma))
            raise ClaimbookError(f"the reasoning is circular: {cycle}")
        if not hasattr(lemma, "derive") or lemma.formula is not formula:
            raise ClaimbookError(f"the proof rests on `{lemma.id}`, which is not a lemma that can be proved")
        self._open.append(lemma)
        try:
            debts = self.recall(lemma) or self._prove(lemma, formula)
        finally:
            self._open.pop()
        return self._settled.setdefault((lemma, formula), debts)

    def _prove(self, lemma: Any, formula: Term) -> Debts:
        theorem = self.derive(lemma)
        if type(theorem) is not Theorem or theorem.hypotheses or theorem.formula is not formula:
            raise ClaimbookError(f"the proof of `{lemma.id}` proves something else")
        self.theorems[lemma] = theorem
        debts = self.debts(theorem, claimed=formula)
        self.remember(lemma, debts)
        return debts
