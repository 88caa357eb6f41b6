"""Equal arrays give equal values."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.derived import backwards, introduce
from claimbook.prove.goal import Goal
from claimbook.prove.methods.congruence.comparison import Comparison
from claimbook.prove.portfolio import prove
from claimbook.terms import Term, subterms
from claimbook.terms.binding import spine
from claimbook.terms.sameness import is_respect

MAX_PAIRS = 12


def by_structure(goal: Goal) -> Theorem:
    """That a map which is written out respects equality."""
    if known := next((fact for fact in goal.facts if fact.formula is goal.formula), None):
        return known
    equation = kernel.unfold(goal.formula, None)
    return backwards(equation, Comparison.of(goal).holds(equation.formula.args[1]))


def by_equal_arguments(goal: Goal) -> Theorem | None:
    """Where a variable map is applied to two arrays that can be shown equal, its two values are."""
    conclusion, hypotheses, finish = introduce(goal.formula, goal.facts)
    goal = goal.but(formula=conclusion, facts=[*hypotheses, *goal.facts])
    comparison = Comparison.of(goal)
    for left, right in islice(_pairs(goal), MAX_PAIRS):
        with suppress(Rejected):
            found = comparison.at_equal_arguments(left, right)
            comparison.goal = goal.but(facts=[found, *comparison.goal.facts])
    theorem = None if comparison.goal is goal else prove(comparison.goal, "logic")
    return theorem and finish(theorem)


def _pairs(goal: Goal) -> Iterator[tuple[Term, Term]]:
    """Two applications of one map, of which one is in the formula. Inner ones come first."""
    maps = {part.args[-1] for fact in goal.facts for part in subterms(fact.formula) if is_respect(part)}
    uses = [part for part in subterms(*goal.terms) if part.op == "apply" and part.args[1].sort.parts and not part.loose]
    wanted = set(subterms(goal.formula))
    for left, right in combinations(sorted(uses, key=lambda use: use.size), 2):
        if (
            {left, right} & wanted
            and spine(left)[0] is spine(right)[0]
            and spine(left)[0] in maps
            and left.sort is right.sort
        ):
            yield left, right
