"""The uvw method: a symmetric polynomial in three variables is one of lower degree in their sum p, their sum of
products q and their product r. That the variables are real says that the discriminant of their cubic is not negative.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring, rational
from claimbook.prove.derived import chain, close
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.terms import REAL, Term, add, fresh, make, substitute

LEAST_DEGREE = 4  # below it, the solver needs no help


def _images(term: Term, variables: Sequence[Term]) -> list[Term]:
    renamings = (dict(zip(variables, order, strict=True)) for order in permutations(variables))
    return [*dict.fromkeys(normal(substitute(term, renaming)) for renaming in renamings)]


def _in_names(term: Term, variables: Sequence[Term], names: dict[Term, Term]) -> Term:
    """Gauss's algorithm: take away the product of p, q and r that has the same leading monomial."""
    ring, found = Ring(*variables), []
    rest, (p, q, r) = ring.polynomial(term), names
    while rest:
        i, j, k = map(int, rest.monomial(0))
        found.append(rational(rest.leading_coefficient()) * p ** (i - j) * q ** (j - k) * r**k)
        rest -= ring.polynomial(substitute(found[-1], names))
    return normal(add(*found))


def _symmetric_signs(constraints: Sequence[Theorem], variables: Sequence[Term]) -> Iterator[Theorem]:
    """The symmetric constraints, and for three that are alike, their sum, sum of products and product."""
    inequalities = {signs.subject(sign): sign for sign in constraints if sign.formula.op != "eq"}
    for sign in constraints:
        images = _images(signs.subject(sign), variables)
        if len(images) == 1:
            yield sign
        elif len(images) == 3 and all(image in inequalities for image in images):
            a, b, c = (inequalities[image] for image in sorted(images, key=hash))
            pairs = signs.product(a, b), signs.product(b, c), signs.product(c, a)
            yield from (signs.total(a, b, c), signs.total(*pairs), signs.product(a, b, c))
    x, y, z = variables
    yield signs.square((x - y) * (y - z) * (z - x))


def by_symmetric_sums(
    problem: Problem, constraints: Sequence[Theorem], solver: Callable[[Problem, Mapping[Term, int]], Theorem | None]
) -> Theorem | None:
    """The solver is given the problem in p, q and r, with the degree that each of them has."""
    ring = Ring(problem.gap, *map(signs.subject, constraints))
    variables = sorted(ring.atoms, key=repr)
    if len(variables) != 3 or any(x.op != "var" or x.sort is not REAL for x in variables):
        return None
    if ring.polynomial(problem.gap).total_degree() < LEAST_DEGREE or len(_images(problem.gap, variables)) > 1:
        return None
    a, b, c = variables
    taken = [problem.gap, *problem.setting.formulas]
    names = dict(
        zip((fresh(name, REAL, taken) for name in "pqr"), (a + b + c, a * b + b * c + c * a, a * b * c), strict=True)
    )
    known = {
        make(sign.formula.op, _in_names(signs.subject(sign), variables, names), 0): sign
        for sign in _symmetric_signs(constraints, variables)
    }
    gap, setting = _in_names(problem.gap, variables, names), Setting(map(kernel.assume, known))
    degrees = {name: degree for degree, name in enumerate(names, 1)}
    if not (proof := problem.using(lambda inner: solver(inner, degrees)).solved(gap, setting=setting)):
        return None
    general = kernel.specialise(close([*names], [*known], proof), *names.values())
    premises = (signs.conclude(substitute(formula.args[0], names), sign) for formula, sign in known.items())
    line = kernel.remark(chain(general, *premises), "by the uvw method")
    return signs.conclude(problem.gap, line)
