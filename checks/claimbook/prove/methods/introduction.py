"""Goals that only need restating. A statement's variables become arbitrary, and its hypotheses facts."""

from claimbook.kernel import Theorem
from claimbook.prove.derived import evident, introduce
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import Hopeless, prove
from claimbook.symbolic.formulas import without_negations


def by_introduction(goal: Goal) -> Theorem:
    conclusion, hypotheses, finish = introduce(goal.formula, goal.facts)
    if theorem := prove(goal.but(formula=conclusion, facts=[*hypotheses, *goal.facts])):
        return finish(theorem)
    raise Hopeless


def by_opposite(goal: Goal) -> Theorem:
    """`not a > b` is `a <= b`."""
    if theorem := prove(goal.but(formula=without_negations(goal.formula))):
        return evident(goal.formula, theorem)
    raise Hopeless
