"""That a number with some property exists, by naming one: where a comparison is tight, beside that, or a round one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice

from claimbook.kernel import Rejected, Theorem
from claimbook.numeric.sampling.instances import instances
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.prove.schemes import exhibited
from claimbook.symbolic.solving import roots
from claimbook.terms import COMPARISONS, INT, Term, apply, make, num, opened, subterms

MAX_ROOTS, MAX_TRIED, SHARE = 6, 10, 0.4
_ROUND = (0, 1, -1, 2, 10, 100, -100, 10**6)


def by_witness(goal: Goal) -> Theorem | None:
    (predicate,) = goal.formula.args
    variable, body = opened(predicate, goal.terms)
    if not any(part.op in COMPARISONS and variable in part.free for part in subterms(body)):
        return None  # a defined property, such as being a derivative, says nothing of where to look
    values: Iterable[Term] = dict.fromkeys(_candidates(variable, body))
    if all(part.op != "exists" for part in subterms(body)):  # samples would miss the inner witness
        samples = instances(goal.terms[1:], goal.formula)
        values = (value for value in values if samples.allows(apply(predicate, value)))
    for value in islice(values, MAX_TRIED):
        if theorem := prove(goal.but(formula=apply(predicate, value), budget=goal.budget.part(SHARE))):
            return exhibited(predicate, value, theorem)
    return None


def _candidates(variable: Term, body: Term) -> Iterator[Term]:
    edges = list(islice(_edges(variable, body), MAX_ROOTS))
    if variable.sort is INT:
        wholes = [edge if edge.sort is INT else make("floor", edge) for edge in edges]
        yield from (near for whole in wholes for near in (whole, whole + 1, whole - 1))
    else:
        yield from edges
        yield from ((low + high) / 2 for low, high in combinations(edges, 2))
        yield from (near for edge in edges for near in (edge + 1, edge - 1))
    yield from map(num, _ROUND)


def _edges(variable: Term, body: Term) -> Iterator[Term]:
    for part in subterms(body, under_binders=False):
        if part.op in COMPARISONS and part.args[0].sort.numeric and variable in part.free:
            with suppress(Rejected):
                yield from roots(part.args[0], part.args[1], variable)
