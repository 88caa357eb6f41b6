"""Proving that a statement is defined: many small conditions, under nested guards."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove import portfolio
from claimbook.prove.derived import conjoined, evident, follows, instance, introduce, restated, truth
from claimbook.prove.general import general
from claimbook.prove.goal import Goal, Library, is_scalar
from claimbook.prove.schemes import as_quantifier
from claimbook.terms import INT, ONE, REAL, ZERO, Term, apply, arrow, lam, make, num, opened, var

QUICK_SECONDS = 0.1  # most conditions are an instance of a hypothesis
GLANCE_EFFORT = 10_000
LAW_SECONDS = 10
QUICK_SHARE = 0.5


class _Stuck(Exception):
    pass


@general(INT, INT, arrow(INT, REAL))
def _squares_law(low: Term, high: Term, f: Term) -> Theorem:
    i = var("i", INT)
    law = make("sum", low, high, lam(i, apply(f, i) ** 2)) >= 0
    return portfolio.demand(Goal(law, (), Budget(LAW_SECONDS)), "logic")


def _sum_of_squares(goal: Term) -> Theorem | None:
    """What every Euclidean norm asks for. It needs none of the facts, which only slow the prover down."""
    match goal:
        case Term("ge", (Term("sum", (low, high, function)), bound)) if bound is ZERO:
            i, entry = opened(function, [goal])
            if entry.op == "pow" and entry.args[1] is num(2):
                with suppress(Rejected):
                    return restated(_squares_law(low, high, lam(i, entry.args[0])), goal)
    return None


def _interval(target: Term) -> tuple[Term, Term] | None:
    """If a normal goal asks for an interval about a point, as a derivative does: its denial, and the point's size."""
    match target:
        case Term("not", (Term("forall", (radii,)) as denial,)) if radii.sort.argument is REAL:
            match apply(radii, radius := var("radius#")):
                case Term("not", (Term("and", (_, Term("forall", (points,)))),)):
                    match apply(points, ZERO) if points.sort.argument is REAL else points:
                        case Term("implies", (Term("lt", (distance, end)), _)) if end is radius:
                            return None if radius in distance.free else (denial, distance)
    return None


def prove_obligations(formula: Term, budget: Budget, library: Library, extra: Sequence[Theorem] = ()) -> Theorem | Term:
    """The theorem, or the condition that was not proved. An `extra` fact serves where its hypotheses are in force."""
    proved: dict[Term, list[Theorem]] = {}

    def prove(goal: Term, facts: list[Theorem]) -> Theorem:
        in_force = {fact.formula for fact in facts}
        for earlier in proved.get(goal, []):
            if earlier.hypotheses <= in_force:
                return earlier
        theorem = by_parts(goal, facts) or leaf(goal, facts, in_force)
        if theorem is None:
            raise _Stuck(goal)
        proved.setdefault(goal, []).append(theorem)
        return theorem

    def by_parts(goal: Term, facts: list[Theorem]) -> Theorem | None:
        target = normal(goal)
        if same := next((fact for fact in (truth(), *facts) if normal(fact.formula) is target), None):
            return restated(same, goal)
        match goal.op:
            case "and":
                return conjoined([prove(part, facts) for part in goal.args])
            case "forall" | "implies":
                rest, assumed, finish = introduce(goal, facts)
                return finish(prove(rest, [*assumed, *facts]))
            case "all":
                return restated(
                    prove(as_quantifier(goal) if normal(as_quantifier(goal)) is target else target, facts), goal
                )
            case "exists" | "not" if interval := _interval(target):
                denial, distance = interval
                radius = distance / 2 if follows(distance > 0, facts, budget, "linear") else ONE
                inside = prove(apply(denial.args[0], radius).args[0], facts)
                return restated(evident(target, instance(denial, radius), inside), goal)
        return None

    def leaf(goal: Term, facts: list[Theorem], in_force: set[Term]) -> Theorem | None:
        if theorem := _sum_of_squares(goal):
            return theorem
        simple = [fact for fact in facts if is_scalar(fact.formula)]
        if theorem := follows(goal, simple, budget, "linear"):
            return theorem
        wanted = Goal(goal, facts, budget, library)
        if wanted.is_scalar:
            return portfolio.prove(wanted)
        if theorem := follows(goal, simple, budget.part(at_most=QUICK_SECONDS), "real", GLANCE_EFFORT):
            return theorem
        helpful = [fact for fact in extra if fact.hypotheses <= in_force and fact.formula not in in_force]
        quickly = budget.part(QUICK_SHARE, at_most=inf if helpful else QUICK_SECONDS)
        if theorem := portfolio.prove(wanted.but(budget=quickly, thorough=False)):
            return theorem
        return portfolio.prove(wanted.but(facts=[*helpful, *facts]))

    try:
        return prove(formula, [])
    except _Stuck as stuck:
        return stuck.args[0]  # type: ignore[no-any-return]
