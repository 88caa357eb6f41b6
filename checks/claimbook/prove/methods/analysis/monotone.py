"""A function that grows away from an end of its range is at least its limit there."""

from functools import cache
from typing import NamedTuple

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import HAS_DERIVATIVE, slope
from claimbook.kernel.limits import limit_of
from claimbook.numeric.clouds.balls import BallCloud
from claimbook.numeric.sampling.bounds import Bound, as_bound
from claimbook.prove.attempts import needed
from claimbook.prove.derived import chain, close, evident, truth
from claimbook.prove.general import general
from claimbook.prove.methods.analysis.bounds import eliminate
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.region import Region, Subproof
from claimbook.prove.methods.analysis.wording import noted
from claimbook.prove.steps import step
from claimbook.symbolic.quotients import quotient
from claimbook.terms import (
    REAL,
    ZERO,
    Term,
    apply,
    arrow,
    call,
    conjunction,
    forall,
    implies,
    lam,
    make,
    substitute,
    var,
)

_FAR_ALONG = 40  # a time on the path at which it is close to its end


class End(NamedTuple):
    """The variable lies above the point if `side` is 1, and below it if -1. No point stands for an infinite end."""

    x: Term
    point: Term | None
    side: int

    @property
    def inside(self) -> list[Term]:
        return [] if self.point is None else [Bound(self.point, self.side, True).on(self.x)]

    def path(self, t: Term) -> Term:
        """Approaches the end as t grows."""
        return -self.side * t if self.point is None else self.point + self.side / t

    def between(self, c: Term) -> list[Term]:
        """c is past the end, and not past x."""
        return [*self._replace(x=c).inside, Bound(self.x, -self.side, False).on(c)]

    @property
    def halfway(self) -> Term:
        return self.x - self.side if self.point is None else (self.x + self.point) / 2

    @property
    def start(self) -> Term:
        """From this t on, the path is nearer to the end than `halfway` is."""
        return 1 - self.side * self.x if self.point is None else 2 * self.side / (self.x - self.point)

    def limit(self, f: Term) -> tuple[Term, list[Term]]:
        """The limit of f, and what the other variables must meet for it to be that."""
        t = var("limit parameter")
        value, conditions = limit_of(substitute(f, {self.x: self.path(t)}), t)
        return value, [condition for condition in conditions if t not in condition.free]


def _growing(rate: Term, side: int, strict: bool) -> Term:
    return Bound(ZERO, side, strict).on(rate)


@general(arrow(REAL, REAL), arrow(REAL, REAL), REAL, REAL)
def _mean_value(f: Term, g: Term, a: Term, b: Term) -> Theorem:
    """The mean value theorem, with a name for the point."""
    instance = kernel.specialise(kernel.axiom("mean_value"), f, g, a, b)
    ordered, (smooth, found) = instance.formula.args[0], instance.formula.args[1].args
    named = chain(kernel.choice(found.args[0]), chain(instance, kernel.assume(ordered), kernel.assume(smooth)))
    return close([], [ordered, smooth], named)


@cache
def _approach(finite: bool, side: int, strict: bool) -> Theorem:
    """If f grows all the way from the end to x, it is lower on the path than halfway, and lower there than at x."""
    f, g = var("f", arrow(REAL, REAL)), var("g", arrow(REAL, REAL))
    a, x, t, c = map(var, "axtc")
    end = End(x, a if finite else None, side)
    grows = call(HAS_DERIVATIVE, f, c, apply(g, c)) & _growing(apply(g, c), side, strict)
    premise = kernel.assume(forall([c], implies(*end.between(c), grows)))
    given = [kernel.assume(hypothesis) for hypothesis in (*end.inside, t > end.start)]

    def rises(near: Term, far: Term, *facts: Theorem) -> Theorem:
        low, high = (near, far)[::side]
        places = kernel.smt("real", conjunction(low < high, *end.between(low), *end.between(high)), *facts)
        covered = (low <= c) & (c <= high)
        smooth = close([c], [], evident(implies(covered, grows.args[0]), places, kernel.specialise(premise, c)))
        mean = chain(_mean_value(f, g, low, high), evident(low < high, places), smooth)
        point, values = mean.formula.args[0].args[1], [apply(f, far), apply(f, near)]
        rate = evident(_growing(apply(g, point), side, strict), mean, places, kernel.specialise(premise, point))
        return step(
            make("gt" if strict else "ge", *values), mean, rate, over=[low, high, point, apply(g, point), *values]
        )

    outer, inner = rises(end.halfway, x, *given[:-1]), rises(end.path(t), end.halfway, *given)
    both = evident(outer.formula & implies(t > end.start, inner.formula), outer, kernel.discharge(t > end.start, inner))
    return close([f, g, a, x, t], [*end.inside, premise.formula], both)


def swept(end: End, region: Region) -> Region:
    """A region that holds the way from the end to each point of this one."""
    x, cloud = end.x, region.cloud(end.x, *end.inside)
    ways = [
        BallCloud({**cloud.columns, x: cloud[c]}, cloud.size)
        for c in (end.halfway, end.path(_FAR_ALONG * make("abs", end.start)))
    ]
    kept = [
        h
        for h in region.hypotheses
        if x in h.free
        and (
            ((b := as_bound(h, x)) and b.side != end.side)
            or (not (b and b.value is end.point) and all(way.allows(h) for way in ways))
        )
    ]
    return region.given([*eliminate(x, region.hypotheses), *kept, *end.inside])


def _rate_sign(rate: Term, end: End, strict: bool, region: Region) -> Theorem:
    factored = quotient(rate).term
    sign = noted(region.need(_growing(factored, end.side, strict)), f"the derivative in {end.x.data}")
    return step(_growing(rate, end.side, strict), sign, by_field(rate, factored, region), over=[rate, factored])


def above_limit(f: Term, end: End, strict: bool, region: Region, prove_rate: Subproof | None = None) -> Theorem:
    """f >= its limit at the end, or f > it, in a region that lies strictly inside the end."""
    x, way = end.x, swept(end, region)
    rate, conditions = slope(f, x)
    growing = prove_rate(way) if prove_rate else _rate_sign(rate, end, strict, way)
    met = evident(conjunction(*conditions), *map(way.need, conditions)) if conditions else truth()
    derivative = chain(kernel.specialise(kernel.differentiate(f, x), x), met)
    c = region.fresh("c", f, *end.inside)
    t = region.fresh("t", f, c, *end.inside)
    at_c = region.plus(*end.between(c)).adopt(
        evident(derivative.formula & growing.formula, derivative, growing), {x: c}
    )
    lemma = _approach(end.point is not None, end.side, strict)
    lemma = kernel.specialise(lemma, lam(x, f), lam(x, rate), ZERO if end.point is None else end.point, x, t)
    lower = chain(lemma, *map(region.need, end.inside), close([c], end.between(c), at_c))

    middle, travelling = substitute(f, {x: end.halfway}), substitute(f, {x: end.path(t)})
    rule = kernel.limit(travelling, t, end.start, middle)
    value, conditions = limit_of(travelling, t)
    late = region.plus(t > end.start)
    met_late = [needed(late.quick(need)) if t in need.free else region.need(need) for need in conditions]
    always = evident(conjunction(*conditions, travelling <= middle), lower, kernel.assume(t > end.start), *met_late)
    bounded = chain(rule, close([t], [t > end.start], always))
    return evident(make("gt" if strict else "ge", f, value), bounded, lower)
