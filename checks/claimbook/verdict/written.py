"""Running the steps that an author wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from inspect import signature
from typing import Any, ClassVar

from claimbook.authoring import Claim
from claimbook.authoring.claims import Script
from claimbook.authoring.computations import computed_values
from claimbook.authoring.library import library_for
from claimbook.authoring.proof import OpenStep, Proof
from claimbook.authoring.stating import place_of
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.language.declarations import inside
from claimbook.language.values import Formula, Value, formula
from claimbook.prove.derived import evident
from claimbook.prove.goal import Goal
from claimbook.prove.obligations import prove_obligations
from claimbook.prove.portfolio import prove
from claimbook.prove.statements import prove_about
from claimbook.results import Step
from claimbook.terms import Statement, Term, conjunction, plain, substitute, subterms
from claimbook.verdict.diagnosis import diagnosed
from claimbook.verdict.judge import Aim, Point, required, specialised
from claimbook.verdict.ledger import Ledger

STEP_SECONDS = 5.0


@dataclass
class Written:
    """What came of a script. With `failures`, the theorem rests on gaps and is no evidence."""

    theorem: Theorem
    steps: list[Step]
    failures: list[OpenStep]
    facts: Sequence[Theorem] = ()  # what the steps established, under the statement's hypotheses
    point: Point | None = None


class _OutsideBlocks:
    is_proof: ClassVar[bool] = True

    def declare(self, variable: Value) -> None:
        raise ClaimbookError("in a proof, declare variables inside `with proof.block():`, or use `proof.obtain`")

    def suppose(self, *hypotheses: Formula) -> None:
        raise ClaimbookError("a proof cannot add a hypothesis; to suppose something, use `with proof.block(...):`")


def _started(claim: Claim, script: Script | None, ledger: Ledger, budget: Budget) -> Proof:
    library = library_for(claim)

    def close_goal(goal: OpenStep) -> Theorem | None:
        target = plain(goal.written)
        facts = [*computed_values(target), *(fact for fact in goal.facts if fact not in goal.named)]
        step = budget.part(at_most=STEP_SECONDS)
        return prove(Goal(target, facts, step, library, goal.named, goal.unfolding, goal.hinted, is_step=True))

    return Proof(claim, close_goal, ledger.find, place_of(script) if script else claim.place)


def _run(script: Script, proof: Proof, variables: Mapping[str, Value]) -> None:
    parameters = signature(script).parameters
    first, *names = parameters or [""]
    if not first or (first in variables and first != "proof"):
        raise _mistake(script, "the first parameter is the proof, and variables follow it, as in `def _(proof, x):`")
    groups = {name: kind for name in names if is_dataclass(kind := parameters[name].annotation)}
    wanted = [each for name in names for each in ([f.name for f in fields(groups[name])] if name in groups else [name])]
    if unknown := [name for name in wanted if name not in variables]:
        raise _mistake(script, f"`{unknown[0]}` is not a variable here; there are: {', '.join(variables) or 'none'}")

    def argument(name: str) -> object:
        kind: Any = groups.get(name)
        return kind(**{each.name: variables[each.name] for each in fields(kind)}) if kind else variables[name]

    try:
        with inside(_OutsideBlocks()):
            script(proof, *map(argument, names))
    except NameError as error:
        if error.name in variables and error.name not in names:
            raise _mistake(script, f"the proof uses `{error.name}`; add it to this function's parameters") from None
        raise


def _mistake(script: Script, message: str) -> ClaimbookError:
    error = ClaimbookError(message)
    error.place = place_of(script)
    return error


def _concluded(proof: Proof, goal: Term) -> Theorem:
    hints, place = proof.closing
    theorem = proof.establish(goal, hints, place=place)
    proof.root.steps.append(proof.annotate(Step("conclude", proof.shown(goal), line=place.line), theorem))
    return theorem


def run_proof(
    claim: Claim, ledger: Ledger, budget: Budget, sizes: Mapping[Term, Term] | None = None, *, narrated: bool = True
) -> Written:
    """Prove the claim, or its case at some sizes, by its script if it has one."""
    script, fixed = claim.scripts.get("proof"), sizes or {}
    statement, proof = claim.statement.at(fixed), _started(claim, claim.scripts.get("proof"), ledger, budget)
    variables = {
        name: value.kind.resized(lambda size: substitute(size, fixed)).wrap(fixed.get(value.term, value.term))
        for name, value in claim.variables.items()
    }
    proof.root.narrated = narrated
    for variable in statement.variables:
        proof.root.declare(variables[variable.name])
    for hypothesis in statement.hypotheses:
        proof.root.suppose(formula(hypothesis))
    proof.root.steps.clear()  # the page states them already
    if script:
        _run(script, proof, variables)
    theorem, _ = proof.root.exported(_concluded(proof, statement.conclusion), statement.conclusion)
    hypotheses = set(map(plain, statement.hypotheses))
    facts = [fact for fact in proof.root.visible_facts() if fact.hypotheses <= hypotheses]
    return Written(theorem, proof.root.steps, proof.failures, facts)


def run_point(claim: Claim, aim: Aim, ledger: Ledger, budget: Budget) -> Written:
    """Confirm the counterexample or the example that the claim's script takes."""
    script = claim.scripts[aim]
    proof = _started(claim, script, ledger, budget)
    _run(script, proof, {})
    if proof.assignment is None and claim.variables:
        raise _mistake(script, f"this {aim} never calls `proof.take` to give the variables their values")
    taken = proof.assignment
    sorts = tuple((old, new.sort) for old, new in taken.sorts.items()) if taken else ()
    values = tuple(taken.values[name].term for name in claim.variables) if taken else ()
    statement = specialised(claim.statement, sorts)
    goal, parts = required(statement, aim, values), list[Theorem]()
    hints, place = proof.closing
    stated = {plain(substitute(each, _assigned(statement, values))) for each in statement.hypotheses}
    for part in goal.args if goal.op == "and" else [goal]:
        quick = None
        # Other parts say that the statement is defined there. Nested guards have a prover of their own.
        if part not in stated and part.op != "not" and any(each.op == "forall" for each in subterms(part)):
            quick = prove_obligations(part, budget.part(0.2, at_most=1), library_for(claim))
        parts.append(quick if isinstance(quick, Theorem) else proof.establish(part, hints, known=parts, place=place))
    whole = evident(goal, *parts)
    proof.root.steps.append(proof.annotate(Step("conclude", proof.shown(_outcome(statement, aim, values))), whole))
    theorem, _ = proof.root.exported(whole, goal)
    return Written(theorem, proof.root.steps, proof.failures, point=Point(values, theorem, sorts))


def _assigned(statement: Statement, values: tuple[Term, ...]) -> dict[Term, Term]:
    return {variable.term: value for variable, value in zip(statement.variables, values, strict=True)}


def _outcome(statement: Statement, aim: Aim, values: tuple[Term, ...]) -> Term:
    there = statement.at(_assigned(statement, values))
    return ~there.conclusion if aim == "counterexample" else conjunction(*there.hypotheses)


def proved_lemma(claim: Claim, ledger: Ledger, budget: Budget, *, narrated: bool = True) -> tuple[Theorem, list[Step]]:
    """The proof of a claim that another uses as a lemma."""
    library = library_for(claim)
    if "proof" not in claim.scripts and (theorem := prove_about(claim.statement, claim.formula, budget, library)):
        return theorem, []
    written = run_proof(claim, ledger, budget, narrated=narrated)
    if written.failures:
        failure = diagnosed(written.failures[0], budget)
        error = ClaimbookError(f"the lemma `{claim.id}` is not proved: {failure.message}")
        error.place = failure.place
        raise error
    return written.theorem, written.steps
