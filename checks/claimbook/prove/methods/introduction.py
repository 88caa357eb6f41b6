"""A whole statement: its variables become arbitrary, and its hypotheses facts."""

from claimbook.kernel import Theorem
from claimbook.prove.derived import introduce
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import Hopeless, prove


def by_introduction(goal: Goal) -> Theorem:
    conclusion, hypotheses, finish = introduce(goal.formula, goal.facts)
    if theorem := prove(goal.but(formula=conclusion, facts=[*hypotheses, *goal.facts])):
        return finish(theorem)
    raise Hopeless
