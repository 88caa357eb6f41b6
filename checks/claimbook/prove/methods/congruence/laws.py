"""The steps of a comparison that need no search."""

from collections.abc import Sequence
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import chain, close, converted, evident
from claimbook.prove.general import Law, general
from claimbook.terms import BOOL, ZERO, Sort, Term, apply, eq, make, rebuild, var
from claimbook.terms.sorts import join


def congruent(term: Term, equations: Sequence[Theorem]) -> Theorem:
    """From an equation for each argument of the term, the one for the term."""
    sides = [equation.formula.args for equation in equations]
    sorts = tuple(join(left.sort, right.sort) for left, right in sides)
    pattern = rebuild(term, [var(f"a{k}", sort) for k, sort in enumerate(sorts)])
    return chain(kernel.specialise(_congruence_law(pattern), *(side for pair in sides for side in pair)), *equations)


@cache
def _congruence_law(pattern: Term) -> Theorem:
    equations = [eq(arg, var(f"b{k}", arg.sort)) for k, arg in enumerate(pattern.args)]
    theorem = kernel.rewrite(pattern, *map(kernel.assume, equations))
    return close([side for equation in equations for side in equation.args], equations, theorem)


@cache
def case_law(sort: Sort, count: int) -> Law:
    """Arguments go inside a case distinction between functions."""
    argument_sorts, value = list[Sort](), sort
    for _ in range(count):
        argument_sorts.append(value.argument)
        value = value.result

    @general(BOOL, sort, sort, *argument_sorts)
    def inside(condition: Term, then: Term, otherwise: Term, *arguments: Term) -> Theorem:
        return kernel.normalise(apply(make("ite", condition, then, otherwise), *arguments))

    return inside


def unrolled(state: Term, value: Term, guard: Term) -> Theorem:
    """A recursion at 0 or at k + 1 is this value."""
    equation = kernel.peel(state)
    steps = state.args[2]
    if steps is ZERO:
        return evident(eq(state, value), equation)
    previous = kernel.rewrite(equation.formula, evident(eq(steps - 1, steps.args[0])))
    return evident(eq(state, value), converted(equation, previous), kernel.assume(guard))
