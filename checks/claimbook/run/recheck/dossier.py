"""All that a replay needs, as plain data: each current statement, and what each derivation borrowed."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from claimbook.authoring.assumptions import Citation, citations
from claimbook.authoring.computations import ComputedValue, computations
from claimbook.results import Assumption, Result
from claimbook.run.cache import Cache, Key, key_of
from claimbook.run.derivations import Row, tabulate
from claimbook.run.evidence import Loan, fingerprint
from claimbook.run.failures import Failure
from claimbook.run.loading import load
from claimbook.run.project import Project, Task
from claimbook.run.scanning import claim_at
from claimbook.run.workers import Limits

NO_EVIDENCE = ("open", "unformalised", "error")
_LIMITS = Limits(60)


@dataclass
class Case:
    result: Result
    evidence: Key | None = None  # None when its verdict rests on no evidence
    statement: list[Row] | Failure = field(default_factory=list)


@dataclass
class Dossier:
    damaged: set[Path]  # before verifying, which may write them anew
    cases: list[Case] = field(default_factory=list)
    borrowed: dict[Loan, set[Loan]] = field(default_factory=dict)  # for each loan, what its own proof borrowed
    granted: dict[Loan, tuple[str, Assumption]] = field(default_factory=dict)  # as the modules state them now

    def assumed(self) -> dict[Loan, frozenset[Assumption]]:
        """What each loan rests on. Lemmas whose stored proofs run in a circle are left out, so no one can use them."""
        assumed, sorter = dict[Loan, frozenset[Assumption]](), TopologicalSorter(self.borrowed)
        with suppress(CycleError):  # the sorter still gives out all that does not reach the cycle
            sorter.prepare()
        while ready := sorter.get_ready():
            for loan in ready:
                own = [self.granted[loan][1]] if loan in self.granted else []
                assumed[loan] = frozenset(own).union(*(assumed[other] for other in self.borrowed[loan]))
            sorter.done(*ready)
        return assumed


def compile_dossier(project: Project) -> Dossier:
    """Verifies first, which does nothing for a claim whose cached verdict is current."""
    cache = project.index.cache
    dossier = Dossier(damaged=cache.damaged("evidence", "proof"))
    project.verify()
    pending: list[tuple[Task, Case]] = []
    for task, result in project.decided:
        dossier.cases.append(case := Case(result))
        if task.file and result.verdict not in NO_EVIDENCE:
            case.evidence = key_of("evidence", task.file, result.id)
            pending.append((task, case))

    waiting = [loan for _, case in pending if case.evidence for loan in _loans(cache, case.evidence)]
    while waiting:
        if (loan := waiting.pop()) not in dossier.borrowed:
            dossier.borrowed[loan] = _loans(cache, loan.key("proof")) if loan.kind == "lemma" else set()
            waiting += dossier.borrowed[loan]
    assumptions: dict[Path, list[Loan]] = {}
    for loan in dossier.borrowed:
        if loan.kind != "lemma":
            assumptions.setdefault(loan.path, []).append(loan)

    import claimbook.run.jobs  # noqa: F401  (the engine, for the workers to inherit)

    for stated in project.each("reading statements", lambda item: _statement(item[0]), pending, _LIMITS):
        stated.item[1].statement = stated.value
    for granted in project.each("reading assumptions", _granted, list(assumptions.values()), _LIMITS):
        dossier.granted |= {} if isinstance(granted.value, Failure) else granted.value
    return dossier


def _loans(cache: Cache, key: Key) -> set[Loan]:
    entry = cache.get(key, list[Row])
    return {Loan.read(label) for kind, label, _ in entry.value if kind == "borrow"} if entry else set()


def _statement(task: Task) -> list[Row]:
    assert task.file is not None
    statement = claim_at(task.file, task.declared.id).statement
    variables = [(variable.term, variable.shape) for variable in statement.variables]
    return tabulate((variables, statement.hypotheses, statement.conclusion), str)


def _granted(loans: list[Loan]) -> dict[Loan, tuple[str, Assumption]]:
    """The formula that one module now gives for each of these citations and computed values."""
    home, granted = str(load(loans[0].path).__file__), {}
    for loan in loans:
        lender: Citation | ComputedValue | None = None
        if loan.kind == "cited":
            named = (each for each in citations if each.home == home and each.id == loan.id)
            lender = next((each for each in named if Loan.of(each) == loan), None)
        elif computation := computations.get((home, loan.id)):
            arguments, existence = json.loads(loan.detail)
            lender = ComputedValue(computation, tuple(arguments), existence)
        if lender:
            granted[loan] = fingerprint(lender.formula), lender.assumption
    return granted
