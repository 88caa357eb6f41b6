"""Why a step failed: it is false, it lacks a side condition, or it is undecided."""

from dataclasses import dataclass
from textwrap import shorten
from typing import Literal

from claimbook import kernel, refute
from claimbook.authoring.library import library_for
from claimbook.authoring.proof import OpenStep
from claimbook.authoring.stating import as_variables
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import defined
from claimbook.numeric.enclosures import approximate
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.results import Place
from claimbook.terms import COMPARISONS, Statement, Term, plain, substitute
from claimbook.verdict.judge import Point
from claimbook.verdict.points import PointSearch, describe

MAX_WIDTH = 90  # of one side of a step, in characters
_SIGNS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "==", "ne": "!="}


@dataclass(frozen=True)
class Diagnosis:
    kind: Literal["false", "side condition", "undecided"]
    message: str
    place: Place


def diagnosed(goal: OpenStep, budget: Budget) -> Diagnosis:
    budget, text = Budget(max(0.5, budget.part(at_most=2).left)), _brief(goal, goal.written)
    text += f" (link {goal.link} of the chain)" if goal.link else ""
    if culprit := _falsified(goal, budget.part(0.4)):
        return Diagnosis("false", f"the step is false: {text}\n  it fails at {culprit}", goal.place)
    for condition in _side_conditions(goal):
        if not budget.spent and not _is_easy(condition, goal.facts, goal):
            message = f"a side condition is missing: {_brief(goal, condition)}\n  establish it before the step {text}"
            return Diagnosis("side condition", message, goal.place)
    if (stuck := _stuck_part(goal)) is not None:
        text += f"\n  in particular {_brief(goal, stuck)}"
    remedy = "split it into smaller steps, or give a lemma, `unfold(...)` or `witness(...)` with `by=`"
    return Diagnosis("undecided", f"the step is undecided: {text}\n  {remedy}", goal.place)


def _brief(step: OpenStep, term: Term) -> str:
    """In the author's names. Of a long comparison, the start of each side is kept."""
    if len(text := step.text(term)) <= 2 * MAX_WIDTH:
        return text
    if term.op not in COMPARISONS:
        return shorten(text, 2 * MAX_WIDTH, placeholder=" ...")
    left, right = (shorten(step.text(side), MAX_WIDTH, placeholder=" ...") for side in term.args)
    return f"{left} {_SIGNS[term.op]} {right}"


def _value_at(term: Term, statement: Statement, point: Point) -> str | None:
    values = {variable.term: value for variable, value in zip(statement.variables, point.values, strict=True)}
    return None if point.sorts else approximate(plain(substitute(term, values)))


def _falsified(goal: OpenStep, budget: Budget) -> str:
    # What was obtained is known to exist, so only its property is a hypothesis.
    hypotheses = [fact.formula for fact in reversed(goal.facts) if _is_supposed(fact)]
    statement = Statement(tuple(as_variables(goal.variables)), tuple(hypotheses), goal.written)
    points = PointSearch(statement, "counterexample", budget, library_for(None))
    points.advance(budget, min(2, refute.TIERS))
    if points.found is None:
        return ""
    instance = describe(statement, points.found)
    if goal.written.op in COMPARISONS:
        left, right = (_value_at(side, statement, points.found) for side in goal.written.args)
        sides = f", where the left side is {left} and the right {right}" if left and right else ""
    else:
        sides = "".join(f"; {shorten(side.term.text, MAX_WIDTH)} is {side.value}" for side in instance.sides)
    return (", ".join(value.text for value in instance.shown) or "every point") + sides


def _is_supposed(fact: Theorem) -> bool:
    return fact.rule == "assume" or (fact.rule == "modus_ponens" and fact.premises[0].rule == "assume")


def _side_conditions(goal: OpenStep) -> list[Term]:
    """The hypotheses of each fully instantiated hint, then what the step needs to be defined."""
    conditions = []
    for hint in goal.named:
        formula = hint.formula
        while formula.op == "implies":
            condition, formula = formula.args
            conditions.append(condition)
    needs = defined(goal.written)
    return conditions + [part for part in (needs.args if needs.op == "and" else [needs]) if part.op in COMPARISONS][:3]


def _stuck_part(goal: OpenStep) -> Term | None:
    if goal.written.op != "and":
        return None
    facts = [*goal.named, *goal.facts]
    for part in goal.written.args:
        if not _is_easy(plain(part), facts, goal):
            return part
        facts.insert(0, kernel.assume(plain(part)))
    return None


def _is_easy(formula: Term, facts: list[Theorem], step: OpenStep) -> bool:
    hints = Goal(formula, facts, Budget(0.5), library_for(None), unfolding=step.unfolding, hinted=step.hinted)
    return prove(hints.but(thorough=False)) is not None
