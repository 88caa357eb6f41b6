"""Why a step failed: it is false, it lacks a side condition, or it is undecided."""

from dataclasses import dataclass
from typing import Literal

from claimbook import kernel, refute
from claimbook.authoring.library import library_for
from claimbook.authoring.proof import OpenStep
from claimbook.authoring.stating import as_variables
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import defined
from claimbook.printing import to_text
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.results import Place
from claimbook.terms import COMPARISONS, Statement, Term, plain
from claimbook.verdict.points import PointSearch, describe


@dataclass(frozen=True)
class Diagnosis:
    kind: Literal["false", "side condition", "undecided"]
    message: str
    place: Place


def diagnosed(goal: OpenStep, budget: Budget) -> Diagnosis:
    budget, text = Budget(max(0.5, budget.part(at_most=2).left)), to_text(goal.written)
    if culprit := _falsified(goal, budget.part(0.4)):
        return Diagnosis("false", f"the step is false: {text}\n  it fails at {culprit}", goal.place)
    for condition in _side_conditions(goal):
        if not budget.spent and not _is_easy(condition, goal.facts, goal):
            message = f"a side condition is missing: {to_text(condition)}\n  establish it before the step {text}"
            return Diagnosis("side condition", message, goal.place)
    if (stuck := _stuck_part(goal)) is not None:
        text += f"\n  in particular {to_text(stuck)}"
    remedy = "split it into smaller steps, or give a lemma, `unfold(...)` or `witness(...)` with `by=`"
    return Diagnosis("undecided", f"the step is undecided: {text}\n  {remedy}", goal.place)


def _falsified(goal: OpenStep, budget: Budget) -> str:
    # What was obtained is known to exist, so only its property is a hypothesis.
    hypotheses = [fact.formula for fact in reversed(goal.facts) if _is_supposed(fact)]
    statement = Statement(tuple(as_variables(goal.variables)), tuple(hypotheses), goal.written)
    points = PointSearch(statement, "counterexample", budget, library_for(None))
    points.advance(budget, min(2, refute.TIERS))
    if points.found is None:
        return ""
    instance = describe(statement, points.found)
    sides = "".join(f"; {side.term.text} is {side.value}" for side in instance.sides)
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
