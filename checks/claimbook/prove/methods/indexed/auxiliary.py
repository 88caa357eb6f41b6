"""Further sums that a goal does not mention, but that a bound on it may pass through."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from claimbook.kernel.calculus import times
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.shapes import Limits, entry, factors_of, has_vectors, tidy
from claimbook.prove.methods.indexed.simplifying import simpler_outside
from claimbook.prove.methods.indexed.totals import Total, sums_by_range
from claimbook.terms import ONE, Term, make

MAX_AUXILIARY = 6


def weight_sums(terms: Sequence[Term], context: Context) -> Iterator[Term]:
    """For a sum of weighted entries, the sum of the weights alone."""
    for limits, sums in sums_by_range(terms).items():
        index = context.over(limits).index
        for total in filter(has_vectors, sums):
            if weights := [f for f in factors_of(entry(total, index)) if not has_vectors(f) and index in f.free]:
                yield Total.summing(times(*weights), limits, context).value


def auxiliary_sums(terms: Sequence[Term], context: Context) -> list[Term]:
    by_range = sums_by_range(terms)
    found = [*_on_other_ranges(by_range, context)]
    for limits, sums in by_range.items():
        inner = context.over(limits)
        bodies = (simpler_outside(body, inner) for total in sums for body in _squares(entry(total, inner.index), inner))
        found += [tidy(Total.summing(body, limits, context).value) for body in bodies if inner.index in body.free]
    known = {total for sums in by_range.values() for total in sums}
    return list(islice((total for total in dict.fromkeys(found) if total not in known), MAX_AUXILIARY))


def _on_other_ranges(by_range: dict[Limits, list[Term]], context: Context) -> Iterator[Term]:
    for (low, high), wider in permutations(by_range, 2):
        if context.samples.confirm((wider[0] <= low) & (high <= wider[1])):
            yield from (make("sum", low, high, total.args[2]) for total in by_range[wider])


def _squares(body: Term, inner: Context) -> Iterator[Term]:
    """The entries on the other side of Cauchy-Schwarz, for a product of two factors and a weight."""
    factors = [factor for factor in factors_of(body) if inner.index in factor.free]
    if len(factors) == 2:
        yield from (factor**2 for factor in factors)
    if len(factors) not in (2, 3):
        return
    for k, weight in enumerate(factors):
        if inner.samples.confirm(weight >= 0):
            rest = [*factors[:k], *factors[k + 1 :], ONE][:2]
            yield from (times(weight, factor**2) for factor in rest)
