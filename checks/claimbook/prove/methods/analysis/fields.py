"""Equations between quotients, proved by clearing one denominator at a time."""

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.steps import by_ring, step
from claimbook.symbolic.polynomials import coefficients
from claimbook.symbolic.quotients import outermost_reciprocal
from claimbook.terms import ONE, ZERO, Term, add, eq, ne


def by_field(left: Term, right: Term, region: Region) -> Theorem:
    if (gap := normal(left - right)) is ZERO:
        return by_ring(left, right)
    return step(eq(left, right), by_ring(left, right + gap), _vanishes(gap, region), over=[left, right, gap])


def _vanishes(term: Term, region: Region) -> Theorem:
    if (reciprocal := outermost_reciprocal(term)) is None:
        return by_ring(term, ZERO)
    if region.budget.spent:
        raise Rejected("out of time")
    parts, d = coefficients(term, reciprocal), reciprocal.args[1]
    degree, unit = len(parts) - 1, d * reciprocal
    simpler = normal(add(*(part * d ** (degree - k) for k, part in enumerate(parts))))
    excess = add(*(part * d ** (degree - j) * unit**i for j, part in enumerate(parts) for i in range(j)), ZERO)
    identity = by_ring(d**degree * term, simpler + excess * (d * (ONE / d) - 1))
    facts = region.need(ne(d, 0)), _vanishes(simpler, region), identity
    return step(eq(term, 0), *facts, over=[term, d, simpler, excess])
