"""The verdict that some evidence supports. Each theorem is compared with what the statement asks for."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import defined, well_defined
from claimbook.kernel.normal import normal
from claimbook.results import Denial, Verdict
from claimbook.terms import FALSE, INT, TRUE, Sort, Statement, Term, conjunction, implies, plain, substitute
from claimbook.verdict.ledger import Debts, Ledger

Aim: TypeAlias = Literal["example", "counterexample", "undefined"]


@dataclass(frozen=True)
class Point:
    """Values for all the variables, in order, and the theorem of what `required` asks there."""

    values: tuple[Term, ...]
    theorem: Theorem
    sorts: tuple[tuple[Sort, Sort], ...] = ()  # what each opaque sort is taken to be


@dataclass
class Evidence:
    proof: Theorem | None = None  # of `statement.formula`
    definedness: Theorem | None = None  # of `well_defined(statement)`
    vacuity: Theorem | None = None  # of `impossible(statement)`
    example: Point | None = None
    counterexample: Point | None = None
    undefined: Point | None = None
    cases: list[tuple[tuple[tuple[Term, Term], ...], "Evidence"]] = field(default_factory=list)  # sizes, and evidence


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str = ""
    debts: Debts = field(default_factory=Debts)
    denial: Denial | None = None  # what a `conditional` verdict would be without its assumptions, unless `proved`


def impossible(statement: Statement) -> Term:
    return Statement(statement.variables, statement.hypotheses, FALSE).formula


def specialised(statement: Statement, sorts: tuple[tuple[Sort, Sort], ...]) -> Statement:
    for old, new in sorts:
        if not old.is_opaque:
            raise ClaimbookError(f"{old} is not a space, so it cannot be replaced")
        statement = statement.with_sort(old, new)
    return statement


def required(statement: Statement, aim: Aim, values: tuple[Term, ...]) -> Term:
    """The closed formula that makes these values an example, a counterexample, or a point with no truth value."""
    if len(values) != len(statement.variables) or any(value.free for value in values):
        raise ClaimbookError("a point needs a value for each variable, and no variable in its values")
    point = {variable.term: value for variable, value in zip(statement.variables, values, strict=True)}
    there, sound = statement.at(point), [condition for condition in map(defined, values) if condition is not TRUE]
    # Read before the values go in: a constant map would swallow its argument, as in f(1/0).
    everywhere = defined(implies(*statement.hypotheses, TRUE if aim == "example" else statement.conclusion))
    has_value = plain(substitute(everywhere, point))
    if aim == "undefined":
        return conjunction(*sound, ~has_value)
    denial = [~plain(there.conclusion)] if aim == "counterexample" else []
    return conjunction(*sound, *map(plain, there.hypotheses), *denial, *([] if has_value is TRUE else [has_value]))


def _checked(theorem: Theorem, formula: Term) -> Theorem:
    if type(theorem) is not Theorem or theorem.hypotheses or theorem.formula is not formula:
        raise ClaimbookError("the evidence proves something other than what the statement asks for")
    return theorem


def _accepted(statement: Statement, evidence: Evidence) -> dict[str, Theorem]:
    accepted = {}
    for name, goal in (("proof", lambda s: s.formula), ("definedness", well_defined), ("vacuity", impossible)):
        if (theorem := getattr(evidence, name)) is not None:
            accepted[name] = _checked(theorem, goal(statement))
    aims: tuple[Aim, ...] = ("example", "counterexample", "undefined")
    for aim in aims:
        if (point := getattr(evidence, aim)) is not None:
            accepted[aim] = _checked(point.theorem, required(specialised(statement, point.sorts), aim, point.values))
    return accepted


def judge(statement: Statement, evidence: Evidence, ledger: Ledger) -> Judgement:
    have = _accepted(statement, evidence)
    for one, other in (
        ("proof", "counterexample"),
        ("definedness", "undefined"),
        ("vacuity", "example"),
        ("vacuity", "counterexample"),
    ):
        if one in have and other in have:
            return Judgement("error", f"the {one} and the {other} disagree; check each lemma and assumption they use")

    def supported(verdict: Denial | Literal["proved"], *names: str) -> Judgement:
        debts = ledger.debts(*(have[name] for name in names), claimed=statement.formula)
        if not debts.assumes:
            return Judgement(verdict, debts=debts)
        return Judgement("conditional", debts=debts, denial=None if verdict == "proved" else verdict)

    if "undefined" in have:
        return supported("undefined", "undefined")
    if "counterexample" in have:
        return supported("refuted", "counterexample")
    if {"vacuity", "definedness"} <= have.keys():
        return supported("vacuous", "vacuity", "definedness")
    if {"proof", "definedness", "example"} <= have.keys():
        return supported("proved", "proof", "definedness", "example")
    if evidence.cases and (bounded := _bounded(statement, evidence, ledger)):
        return bounded
    if "proof" in have and "definedness" in have:
        return Judgement("open", "it follows from its hypotheses, but no instance of them was found")
    if "proof" in have:
        return Judgement("open", "it holds where it is defined, but it was not shown to be defined everywhere")
    return Judgement("open", "no proof and no counterexample was found")


def _bounded(statement: Statement, evidence: Evidence, ledger: Ledger) -> Judgement | None:
    declared, judgements = {variable.term for variable in statement.variables}, []
    for sizes, case in evidence.cases:
        if not sizes or any(v not in declared or v.sort is not INT or normal(k).op != "num" for v, k in sizes):
            raise ClaimbookError("a case gives whole numbers to integer variables of the statement")
        judgements.append(judge(statement.at(dict(sizes)), case, ledger))
    verdicts = {judgement.denial or judgement.verdict for judgement in judgements}
    if verdicts <= {"proved", "conditional", "vacuous"} and verdicts != {"vacuous"}:
        return Judgement("bounded", debts=Debts.merged(judgement.debts for judgement in judgements))
    return None
