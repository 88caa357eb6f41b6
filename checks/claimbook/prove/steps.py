"""Small proof steps whose shape recurs, so that the solver sees each shape once."""

from collections.abc import Iterable
from functools import cache

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.prove.derived import backwards, chain, close, truth
from claimbook.terms import REAL, TRUE, Term, eq, implies, substitute, var


@cache
def _shape(formula: Term, count: int) -> Theorem:
    return close([_hole(k) for k in range(count)], [], kernel.smt("real", formula))


def _hole(k: int) -> Term:
    return var(f"hole {k}")


def step(goal: Term, *facts: Theorem, over: Iterable[Term]) -> Theorem:
    """A step of real arithmetic that does not look inside the terms in `over`."""
    if known := next((fact for fact in facts if fact.formula is goal), None):
        return known
    hidden = list(dict.fromkeys(term for term in over if term.op != "num" and term.sort is REAL))
    formula = substitute(implies(*(fact.formula for fact in facts), goal), {t: _hole(k) for k, t in enumerate(hidden)})
    try:
        return chain(kernel.specialise(_shape(formula, len(hidden)), *hidden), *facts)
    except Rejected:  # one hidden term happened to spell out the link between the others
        return kernel.smt("real", goal, *facts)


def by_ring(left: Term, right: Term) -> Theorem:
    """An equation that holds by the laws of a ring."""
    equation = kernel.normalise(eq(gap := left - right, 0))
    if equation.formula.args[1] is not TRUE:
        raise Rejected("the two sides have different normal forms")
    return chain(kernel.specialise(_from_gap(), *gap.args), backwards(equation, truth()))


@cache
def _from_gap() -> Theorem:
    a, b = _hole(0), _hole(1)
    return _shape(implies(eq(a - b, 0), eq(a, b)), 2)


def right_side(equation: Theorem) -> Term:
    return equation.formula.args[1]
