"""Run each stored derivation through the kernel and the judge, with cvc5 in place of Z3."""

import re
from contextlib import suppress
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from claimbook.documents import Rechecked
from claimbook.errors import ClaimbookError
from claimbook.kernel import Rejected, Theorem, solver
from claimbook.results import Assumption
from claimbook.run.cache import Cache, Key
from claimbook.run.derivations import Row, replay
from claimbook.run.evidence import Loan, fingerprint, unflattened
from claimbook.run.failures import Failure
from claimbook.run.inputs import digest
from claimbook.run.project import Project
from claimbook.run.recheck.dossier import Case, Dossier
from claimbook.run.recheck.second_solver import opinion, smt_lib
from claimbook.run.sources import label
from claimbook.run.workers import Limits
from claimbook.terms import Statement, Term, Variable
from claimbook.verdict.judge import judge
from claimbook.verdict.ledger import Debts, Ledger

_LIMITS = Limits(300, wall_seconds=3600)


@dataclass(frozen=True)
class _Lender:
    loan: Loan
    formula: Term

    @property
    def id(self) -> str:
        return self.loan.id

    def derive(self, ledger: "_Replay", _: object) -> Theorem:
        return ledger.local[self.loan]


class _Replay(Ledger):
    """One stored table. Lemmas that have a table of their own are noted in `used`, and replayed separately."""

    def __init__(self, context: "_Context", report: Rechecked) -> None:
        super().__init__()
        self.context, self.report = context, report
        self.local: dict[Loan, Theorem] = {}
        self.used: set[Loan] = set()
        self._answers: dict[str, str] = {}

    def read(self, key: Key) -> Any:
        entry = self.context.cache.get(key, list[Row])
        if entry is None and (error := self.context.cache.write_error()):
            cause = f"its evidence could not be stored in {label(self.context.cache.folder)} ({error.strerror})"
            raise Rejected(f"{cause}; pass --no-cache, or set CLAIMBOOK_CACHE to a folder that can be written")
        if entry is None or self.context.cache.path(key) in self.context.dossier.damaged:
            raise Rejected("its stored evidence is missing or was altered; delete the cache to rebuild it")
        solver.second_solver = self._ask
        whole, lemmas = replay(entry.value, lambda text, formula: _Lender(Loan.read(text), formula))
        self.local = {Loan.read(text): theorem for text, theorem in lemmas.items()}
        return whole

    def recall(self, lemma: _Lender) -> Debts | None:
        loan, granted = lemma.loan, self.context.dossier.granted
        if loan in self.local:
            return None
        if loan not in self.context.assumed:
            raise Rejected(f"the stored proofs behind `{loan.id}` are circular")
        stated = loan.detail if loan.kind == "lemma" else granted.get(loan, ("",))[0]
        if fingerprint(lemma.formula) != stated:
            raise Rejected(f"the evidence borrows from `{loan.id}` a formula that its module does not state")
        if loan.kind == "lemma":
            self.used.add(loan)
        return Debts(assumes=tuple(self.context.assumed[loan]))

    def _ask(self, script: str, logic: str) -> str:
        file = smt_lib(script, logic)
        if file not in self._answers:
            answer = self._answers[file] = opinion(file)
            name = f"{re.sub(r'[^a-z0-9.-]', '_', self.report.id)}-{digest(file.encode())[:10]}.smt2"
            self.report.confirmed += answer == "unsat"
            self.report.undecided += [name] * (answer == "unknown")
            self.report.contradicted += [name] * (answer == "sat")
            if self.context.export:
                with suppress(FileExistsError), open(self.context.export / name, "x") as exported:
                    exported.write(file)
        return self._answers[file]


@dataclass
class _Context:
    cache: Cache
    dossier: Dossier
    assumed: dict[Loan, frozenset[Assumption]]
    export: Path | None


def _replay_claim(ledger: _Replay, case: Case) -> None:
    if isinstance(case.statement, Failure):
        raise Rejected(f"its statement could not be read: {case.statement.reason}")
    assert case.evidence is not None
    variables, hypotheses, conclusion = replay(case.statement, lambda text, formula: _Lender(Loan.read(text), formula))
    statement = Statement(tuple(Variable(*variable) for variable in variables), hypotheses, conclusion)
    judgement = judge(statement, unflattened(ledger.read(case.evidence)), ledger)
    if judgement.verdict != case.result.verdict:
        raise Rejected(f"the evidence supports {judgement.verdict}, not {case.result.verdict}")
    if judgement.denial != case.result.denial:
        raise Rejected(f"on its assumptions the claim is {judgement.denial or 'proved'}, not {case.result.outcome}")
    if {each.identity for each in judgement.debts.assumes} != {each.identity for each in case.result.assumes}:
        raise Rejected("the evidence rests on other assumptions than the verdict lists")


def _replay_lemma(ledger: _Replay, loan: Loan) -> None:
    theorem = ledger.read(loan.key("proof"))
    if type(theorem) is not Theorem or theorem.hypotheses or fingerprint(theorem.formula) != loan.detail:
        raise Rejected("the evidence proves something other than the lemma")
    ledger.debts(theorem)


def _replay(context: _Context, report: Rechecked, item: Case | Loan) -> tuple[Rechecked, set[Loan]]:
    ledger = _Replay(context, report)
    try:
        _replay_claim(ledger, item) if isinstance(item, Case) else _replay_lemma(ledger, item)
    except (Rejected, ClaimbookError) as error:
        disagreement = report.contradicted and f"cvc5 disagrees with Z3: it finds {report.contradicted[0]} satisfiable"
        report.fault = disagreement or str(error)
    return report, ledger.used


def recheck(project: Project, dossier: Dossier, export: Path | None = None) -> list[Rechecked]:
    """A report for each claim, then one for each lemma that they rest on."""
    context = _Context(project.index.cache, dossier, dossier.assumed(), export)
    items: list[Case | Loan] = list(dossier.cases)
    reports = [Rechecked.of(case.result, replayed=bool(case.evidence)) for case in dossier.cases]
    uses: dict[int, set[Loan]] = {}
    for report, case in zip(reports, dossier.cases, strict=True):
        report.fault = case.result.reason if report.verdict == "error" else ""
    batch = [k for k, report in enumerate(reports) if report.replayed]
    numbers: dict[Loan, int] = {}

    def work(k: int) -> tuple[Rechecked, set[Loan]]:
        return _replay(context, reports[k], items[k])

    while batch:
        for outcome in project.each("replaying", work, batch, _LIMITS):
            if isinstance(outcome.value, Failure):
                reports[outcome.item].fault = f"the replay failed: {outcome.value.reason}"
            else:
                reports[outcome.item], uses[outcome.item] = outcome.value
            reports[outcome.item].seconds = outcome.seconds
        wanted = sorted({loan for k in batch for loan in uses.get(k, ())} - numbers.keys())
        batch = list(range(len(items), len(items) + len(wanted)))
        numbers |= zip(wanted, batch, strict=True)
        items.extend(wanted)
        reports.extend(Rechecked(loan.id, "proved", lemma=True) for loan in wanted)
    _spread_faults(reports, {k: [numbers[loan] for loan in sorted(loans)] for k, loans in uses.items()})
    return reports


def _spread_faults(reports: list[Rechecked], uses: dict[int, list[int]]) -> None:
    for k in TopologicalSorter(uses).static_order():
        if not reports[k].fault and (broken := [reports[used].id for used in uses.get(k, ()) if reports[used].fault]):
            reports[k].fault = f"it rests on `{broken[0]}`, which does not replay"
