"""From a claim or a bare statement to its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace

from claimbook.authoring import Claim
from claimbook.authoring.computations import computed_values
from claimbook.authoring.library import library_for
from claimbook.authoring.proof import OpenStep
from claimbook.budget import Budget, clock_stops
from claimbook.errors import ClaimbookError
from claimbook.printing import formal, to_text
from claimbook.refute import UNCONFIRMED
from claimbook.results import Result
from claimbook.terms import INT, Statement, Term, num
from claimbook.verdict.automatic import Gathering
from claimbook.verdict.diagnosis import diagnosed
from claimbook.verdict.explaining import missing_value, outline
from claimbook.verdict.judge import Aim, Evidence, judge
from claimbook.verdict.ledger import Ledger
from claimbook.verdict.points import describe
from claimbook.verdict.written import proved_lemma, run_point, run_proof

MAX_FAILURES, LEMMA_EXTRAS_SECONDS = 4, 0.3
IMPROVE_SECONDS, LEMMA_IMPROVE_SECONDS = 0.15, 0.02  # for each point that is shown


@dataclass
class Decision:
    result: Result
    evidence: Evidence


def declared(claim: Claim) -> Result:
    """What the module says of a claim, before anything is checked."""
    return Result(
        claim.id,
        "open",
        expect=None if claim.is_lemma else claim.expect,
        at=claim.at,
        title=claim.title,
        words=claim.words,
        notes=claim.notes,
        rebuilt=claim.rebuilt,
        headline=claim.headline,
        ours=claim.ours,
        rests_on=claim.rests_on,
        place=claim.place,
        lemma=claim.is_lemma,
    )


def decide_statement(statement: Statement, ledger: Ledger, budget: Budget) -> Decision:
    stops, gathering = clock_stops(), Gathering(statement, budget)
    gathering.gather()
    return _flagged(_judged(Result("", "open"), gathering, ledger), stops)


def decide(claim: Claim, ledger: Ledger, budget: Budget) -> Decision:
    """A mistake in the module is raised, with its place in the traceback or in the error."""
    stops = clock_stops()
    return _flagged(_decided(claim, ledger, budget), stops)


def _flagged(decision: Decision, earlier_stops: int) -> Decision:
    """Mark a verdict that a search might have bettered, had the clock not stopped it."""
    if decision.result.verdict in ("open", "bounded") and clock_stops() > earlier_stops:
        reason = "; ".join(filter(None, [decision.result.reason, "the clock stopped a search, so this is not final"]))
        decision.result = replace(decision.result, reason=reason, timed_out=True)
    return decision


def _decided(claim: Claim, ledger: Ledger, budget: Budget) -> Decision:
    result = declared(claim)
    if claim.reason:
        return Decision(replace(result, verdict="unformalised", reason=claim.reason), Evidence())
    gathering = Gathering(claim.statement, budget, library=library_for(claim))
    if claim.is_lemma:
        return _decided_lemma(claim, gathering, result, ledger)
    failures = _run_scripts(claim, gathering, result, ledger)
    proof = gathering.evidence.proof
    gathering.is_certain = proof is not None and not ledger.debts(proof, claimed=claim.formula).assumes
    gathering.gather(proving=not (failures or claim.sizes))
    decision = _judged(result, gathering, ledger)
    if failures:
        decision.result = _with_failures(decision.result, failures, budget)
    return decision


def _decided_lemma(claim: Claim, gathering: Gathering, result: Result, ledger: Ledger) -> Decision:
    """A lemma must be proved. Little time goes on the rest of a verdict, since no claim depends on that."""
    gathering.evidence.proof, result.derivation = proved_lemma(claim, ledger, gathering.budget)
    debts = ledger.debts(gathering.evidence.proof)
    if "example" in claim.scripts and not (written := run_point(claim, "example", ledger, gathering.budget)).failures:
        gathering.evidence.example = written.point
    gathering.budget = gathering.budget.part(at_most=LEMMA_EXTRAS_SECONDS)
    if not gathering.look("counterexample", 1) and gathering.show_defined(gathering.budget.part(0.5)):
        gathering.look("example", 1, 1)
    decision = _judged(result, gathering, ledger)
    decision.result = replace(
        decision.result, uses=list(debts.uses), assumes=list(debts.assumes), trusts=list(debts.trusts)
    )
    return decision


def _run_scripts(claim: Claim, gathering: Gathering, result: Result, ledger: Ledger) -> list[OpenStep]:
    evidence, budget, failures = gathering.evidence, gathering.budget, list[OpenStep]()
    aims: tuple[Aim, ...] = ("example", "counterexample")
    for aim in aims:
        if aim in claim.scripts:
            written = run_point(claim, aim, ledger, budget)
            failures += written.failures
            setattr(evidence, aim, None if written.failures else written.point)
            result.derivation = written.steps if aim == "counterexample" else []
    for sizes in _cases(claim):
        written = run_proof(claim, ledger, budget, dict(sizes))
        failures, result.derivation = failures + written.failures, written.steps
        if written.failures:
            evidence.cases.clear()
            break
        case = Gathering(
            claim.statement.at(dict(sizes)), budget, Evidence(written.theorem), gathering.library, written.facts
        )
        case.gather()
        evidence.cases.append((sizes, case.evidence))
    if not claim.sizes and ("proof" in claim.scripts or computed_values(claim.formula)):
        written = run_proof(claim, ledger, budget)
        failures, result.derivation = failures + written.failures, written.steps
        if not written.failures:
            evidence.proof, gathering.facts = written.theorem, written.facts
    return failures


def _cases(claim: Claim) -> list[tuple[tuple[Term, Term], ...]]:
    for name in claim.sizes:
        if name not in claim.variables or claim.variables[name].term.sort is not INT:
            raise ClaimbookError(f"`sizes` names `{name}`, which is not an integer variable of `{claim.id}`")
    choices = [[(claim.variables[name].term, num(k)) for k in values] for name, values in claim.sizes.items()]
    return list(product(*choices)) if choices else []


def _judged(result: Result, gathering: Gathering, ledger: Ledger) -> Decision:
    gathering.improve_points(LEMMA_IMPROVE_SECONDS if result.lemma else IMPROVE_SECONDS)
    statement, evidence = gathering.statement, gathering.evidence
    judgement = judge(statement, evidence, ledger)
    verdict, reason, debts = judgement.denial or judgement.verdict, judgement.reason, judgement.debts
    if verdict == "open" and gathering.stuck is not None and not gathering.stuck_in_time:
        reason += "; time ran out while showing that it is defined"
    elif verdict == "open" and gathering.stuck is not None:
        reason += f"; it is defined only where {to_text(gathering.stuck)}, which was not proved"
    elif verdict == "open" and gathering.budget.spent:
        reason += " before time ran out"
    elif verdict == "undefined" and evidence.undefined:
        reason = missing_value(statement, evidence.undefined)
    elif verdict == "vacuous":
        reason = "nothing meets the hypotheses"
    if judgement.denial:
        reason = f"if its assumptions hold, {reason or 'the claim is false'}"
    # A proof explains what floats hinted at as rounding. A conditional one does not, since a citation may be false.
    searched = [line for line in gathering.searched if line != UNCONFIRMED or judgement.verdict != "proved"]
    point, settled = evidence.undefined or evidence.counterexample, evidence.vacuity or evidence.proof
    return Decision(
        replace(
            result,
            verdict=judgement.verdict,
            denial=judgement.denial,
            reason=reason,
            scope=_scope([sizes for sizes, _ in evidence.cases]) if verdict == "bounded" else "",
            witness=point and describe(statement, point),
            example=evidence.example and describe(statement, evidence.example),
            assumes=list(debts.assumes),
            uses=list(debts.uses),
            trusts=list(debts.trusts),
            formal=formal(statement),
            derivation=result.derivation or (outline(statement, settled) if settled else []),
            searched=searched,
        ),
        evidence,
    )


def _scope(cases: Sequence[tuple[tuple[Term, Term], ...]]) -> str:
    values: dict[str, list[int]] = {}
    for variable, size in dict.fromkeys(pair for case in cases for pair in case):
        values.setdefault(variable.data, []).append(int(size.data))
    return "; ".join(f"{name} = {', '.join(map(str, sizes))}" for name, sizes in values.items())


def _with_failures(result: Result, failures: list[OpenStep], budget: Budget) -> Result:
    if result.outcome in ("refuted", "undefined") and result.witness is not None:
        reason = f"the claim is {'false' if result.outcome == 'refuted' else 'undefined'} at the witness"
        reason += f", so this step fails: {failures[0].text(failures[0].written)}"
        return replace(result, reason=reason, fault=failures[0].place, derivation=[])
    found = [diagnosed(goal, budget) for goal in failures[:MAX_FAILURES]]
    reason = "\n".join([found[0].message, *(f"line {each.place.line}: {each.message}" for each in found[1:])])
    # A step that is merely undecided leaves the claim open; a wrong one is a broken module.
    undecided = result.verdict == "open" and all(each.kind == "undecided" for each in found)
    result = replace(result, reason=reason, fault=found[0].place)
    return result if undecided else replace(result, verdict="error", denial=None, blame="module")
