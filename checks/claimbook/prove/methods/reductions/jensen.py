"""Jensen's inequality for a few named numbers: a function of their mean, against the mean of its values."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.rounding import simplest
from claimbook.prove.derived import chain, close
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import need, rearranged, sides_of, summands
from claimbook.prove.steps import step
from claimbook.terms import ANALYTIC, ONE, PI, REAL, ZERO, Term, add, fresh, substitute, subterms

TANGENT_SHARE, MODERATE, FIT = 0.7, 1e3, 1e-8
CEILINGS = (ONE, PI / 2, PI)  # where the usual functions stop being convex or concave


def by_jensen(goal: Goal) -> Theorem | None:
    sides, (u, v) = sides_of(goal.formula), (fresh(name, REAL, goal.terms) for name in "uv")
    if sides.strict:
        return None
    for mean, points in _means(sides.gap):
        function = add(*(term for term in summands(sides.gap) if mean in subterms(term)))
        convex = substitute(-function, {mean: u})
        if convex.free == {u} and (weights := _weights(sides.cloud(goal.facts), mean, points)):
            weighted = [*zip(weights, points, strict=True)]
            spread = add(*(weight * substitute(convex, {u: point}) for weight, point in weighted))
            average = add(*(weight * point for weight, point in weighted))
            if normal(spread + function - sides.gap) is normal(average - mean) is ZERO:
                return _by_tangents(goal, convex, u, v, mean, weighted)
    return None


def _means(gap: Term) -> Iterator[tuple[Term, list[Term]]]:
    """For each function that is applied three times or more, its longest argument and the others."""
    arguments: dict[object, list[Term]] = defaultdict(list)
    for part in subterms(gap, under_binders=False):
        if part.free and (part.op in ANALYTIC or (part.op == "pow" and not is_ring_operation(part))):
            arguments[part.op, part.args[1:]].append(part.args[0])
    for found in arguments.values():
        *points, mean = sorted(found, key=lambda argument: argument.size)
        if len(points) > 1 and mean.sort is REAL:
            yield mean, points


def _weights(cloud: FloatCloud, mean: Term, points: Sequence[Term]) -> list[Fraction]:
    """Positive weights that add up to 1 and seem to give the mean, if there are any."""
    values = np.array([cloud[term] for term in (mean, *points)])
    values = values[:, (abs(values) < MODERATE).all(axis=0)]
    weights = [simplest(weight, FIT) for weight in np.linalg.lstsq(values[1:].T, values[0])[0]]
    return weights if min(weights) > 0 and sum(weights) == 1 else []


def _by_tangents(
    goal: Goal, convex: Term, u: Term, v: Term, mean: Term, weighted: list[tuple[Fraction, Term]]
) -> Theorem | None:
    """The function lies above its tangent at the mean, and the tangent's values average to its value there."""
    rate, cloud = slope(convex, u)[0], sides_of(goal.formula).cloud(goal.facts)
    tangent = substitute(convex, {u: v}) - convex - rate * (v - u)
    points = [point for _, point in weighted]
    floors = [u > 0] if all(map(cloud.positive, points)) else []
    ceilings = [u < end for end in CEILINGS if all(cloud.positive(end - point) for point in points)]
    ends = [*floors, *ceilings[:1]]
    domain = [*ends, *(substitute(end, {u: v}) for end in ends)]
    lemma = need(goal.but(facts=[*map(kernel.assume, domain)]), tangent >= 0, TANGENT_SHARE)
    general = close([u, v], domain, kernel.remark(lemma, "the function lies on one side of its tangents"))
    inside = {x: [need(goal, substitute(end, {u: x})) for end in ends] for x in (mean, *points)}
    bounds = [chain(kernel.specialise(general, mean, point), *inside[mean], *inside[point]) for point in points]
    gaps = [bound.formula.args[0] for bound in bounds]
    total = step(add(*(weight * gap for (weight, _), gap in zip(weighted, gaps, strict=True))) >= 0, *bounds, over=gaps)
    return kernel.remark(rearranged(total, goal.formula), "Jensen's inequality")
