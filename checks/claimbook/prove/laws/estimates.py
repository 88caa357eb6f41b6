"""Taylor, Padé and other bounds of one variable, each proved by the mean value theorem on first use."""

from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.functions import exp, log
from claimbook.prove.derived import chain, close, forget, witness_hypothesis
from claimbook.prove.facts import facts_about
from claimbook.prove.functions import Estimate
from claimbook.prove.general import Law
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws.law import axiom, by, congruent, fact, law, same_order
from claimbook.terms import Term, apply, eq, implies, lam, make, substitute, var


@cache
def estimate_law(estimate: Estimate) -> Law:
    op, anchor, previous = estimate.op, estimate.anchor, estimate.previous

    @fact(estimate.name)
    def bound(x: Term) -> Theorem:
        gap, domain = make(op, x) - estimate.value(x), estimate.domain(x)
        claim = implies(domain, same_order(0, estimate.side(x), 0, gap))
        moving = estimate.lever(x) if estimate.lever else gap
        start, c = substitute(moving, {x: anchor}), var("c")
        known = facts_about([moving, start, substitute(slope(moving, x)[0], {x: c})], pairs=False)
        if op == "sin" and not previous:  # its slope vanishes at times, but it is a basic fact
            return by(claim, *known)
        known += [estimate_law(previous)(c)] if previous else []
        cases = [congruent(moving, x, anchor)]
        for low, high, rising in ((anchor, x, 1), (x, anchor, (-1) ** (estimate.order + 1))):
            cases.append(_monotone(moving * (rising * estimate.direction), x, low, high, domain, known))
        return by(claim, *cases, *known)

    return bound


def _monotone(term: Term, x: Term, low: Term, high: Term, domain: Term, known: list[Theorem]) -> Theorem:
    """domain → low < high → term(low) < term(high), where `known` makes the slope at the point c positive."""
    c, function = var("c"), lam(x, term)
    derivative = kernel.specialise(kernel.differentiate(term, x), c)
    mean_value = axiom("mean_value", function, lam(x, slope(term, x)[0]), low, high)
    smooth = apply(mean_value.formula.args[1].args[0].args[0], c)
    given = kernel.assume(domain), kernel.assume(low < high)
    exists = chain(mean_value, given[1], kernel.generalise(c, by(smooth, derivative, *given)))
    point = chain(kernel.assume(witness_hypothesis(exists.formula.args[0], c)), exists)
    rises = by(apply(function, low) < apply(function, high), point, *given, *known)
    return close([], [domain, low < high], forget(rises, exists.formula.args[0], c))


@law
def exp_shift(a: Term, x: Term, y: Term) -> Theorem:
    """Moves an estimate from 0 to a."""
    return by(same_order(0, exp(x - a) - y, 0, exp(x) - exp(a) * y), e.exp_sum(a, x - a, x), axiom("exp_positive", a))


@fact("exp is convex")
def exp_chord(a: Term, w: Term, d: Term, x: Term) -> Theorem:
    """Between a and a + d the graph lies below its chord, and beyond them above: Bernoulli's inequality."""
    gap = exp(a) * (1 - w + w * exp(d)) - exp(x)
    between = implies(w * (1 - w) >= 0, gap >= 0) & implies(w * (1 - w) <= 0, gap <= 0)
    near, far = exp(a) - exp(x) * (1 - w * d), exp(a) * exp(d) - exp(x) * (1 + d - w * d)
    on_line = kernel.assume(eq(x, a + w * d))
    inside = (
        by(near >= 0, on_line, e.exp_tangent(x, a)),
        by(far >= 0, on_line, e.exp_tangent(x, a + d), e.exp_sum(a, d, a + d)),
    )
    before = by(exp(x) >= exp(a) * (1 + w * d), on_line, e.exp_tangent(a, x)), e.exp_basic(d), axiom("exp_positive", a)
    after = by(exp(x) >= exp(a) * exp(d) * (1 + w * d - d), on_line, e.exp_tangent(a + d, x), e.exp_sum(a, d, a + d))
    cases = (
        by(implies(w >= 0, w <= 1, gap >= 0), *inside),
        by(implies(w <= 0, gap <= 0), *before),
        by(
            implies(w >= 1, gap <= 0),
            after,
            by(exp(d) * (1 - d) <= 1, e.exp_basic(-d), e.exp_opposite(d, -d), before[1]),
            before[2],
        ),
    )
    return kernel.discharge(on_line.formula, by(between, *cases))


@law
def log_shift(a: Term, x: Term, y: Term) -> Theorem:
    """Moves an estimate from 1 to a."""
    holds = (x / a > 0) & same_order(0, log(x / a) - y, 0, log(x) - (log(a) + y))
    return by(implies((a > 0) & (x > 0), holds), e.log_product(a, x / a, x))
