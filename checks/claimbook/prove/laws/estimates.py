"""Taylor, Padé and other bounds of one variable, each proved by the mean value theorem on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import factorial

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import slope
from claimbook.prove.derived import chain, close, forget, witness_hypothesis
from claimbook.prove.facts import facts_about
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws.law import Law, axiom, by, congruent, exp, law, log, same_order, sqrt
from claimbook.terms import ONE, TRUE, ZERO, Term, add, apply, eq, implies, lam, make, substitute, var

Function = Callable[[Term], Term]


@dataclass(frozen=True)
class Estimate:
    """Within its domain, the function minus `value` has the sign of `direction * (x - anchor)^order`."""

    op: str
    value: Function
    direction: int
    order: int  # only its parity matters; the higher it is, the closer the estimate
    domain: Function = lambda x: TRUE
    previous: "Estimate | None" = None  # the one for the derivative
    lever: Callable[[Term], Term] | None = None  # a function with the same sign whose derivative is simpler

    @property
    def anchor(self) -> Term:
        return ONE if self.op == "log" else ZERO

    def side(self, x: Term) -> Term:
        return self.direction * (x - self.anchor) ** (2 - self.order % 2)

    @cached_property
    def law(self) -> Law:
        @law
        def estimate(x: Term) -> Theorem:
            gap = make(self.op, x) - self.value(x)
            moving = self.lever(x) if self.lever else gap
            start, c = substitute(moving, {x: self.anchor}), var("c")
            known = facts_about([moving, start, substitute(slope(moving, x)[0], {x: c})], pairs=False)
            if self.op == "sin" and not self.previous:  # its slope vanishes at times, but it is a basic fact
                return by(implies(TRUE, same_order(0, self.side(x), 0, gap)), *known)
            known += [self.previous.law(c)] if self.previous else []
            cases = [congruent(moving, x, self.anchor)]
            for low, high, rising in ((self.anchor, x, 1), (x, self.anchor, (-1) ** (self.order + 1))):
                cases.append(_monotone(moving * (rising * self.direction), x, low, high, self.domain(x), known))
            return by(implies(self.domain(x), same_order(0, self.side(x), 0, gap)), *cases, *known)

        return estimate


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


def _series(coefficient: Callable[[int], Fraction | int], order: int) -> Function:
    return lambda x: add(*(coefficient(k) * (x**k if k else ONE) for k in range(order) if coefficient(k)))


def _taylor(op: str, order: int) -> Estimate:
    """The polynomial of degree below `order`, whose next coefficient is not 0."""
    derivatives = {"exp": (1, 1, 1, 1), "sin": (0, 1, 0, -1), "cos": (1, 0, -1, 0)}[op]
    series = _series(lambda k: Fraction(derivatives[k % 4], factorial(k)), order)
    previous = _taylor({"exp": "exp", "sin": "cos", "cos": "sin"}[op], order - 1) if order > 2 else None
    return Estimate(op, series, derivatives[order % 4], order, previous=previous if op != "sin" or order > 3 else None)


def _log(value: Function, direction: int, order: int) -> Estimate:
    return Estimate("log", value, direction, order, lambda x: x > 0)


@cache
def estimates(op: str) -> list[Estimate]:
    """Roughly from the simplest to the closest."""
    match op:
        case "exp":
            return [
                Estimate(op, lambda x: ONE, 1, 1),
                _taylor(op, 2),
                Estimate(op, lambda x: 1 / (1 - x), -1, 2, lambda x: x < 1, lever=lambda x: (1 - x) * exp(x) - 1),
                *(_taylor(op, order) for order in (3, 4, 5, 6)),
            ]
        case "log":
            return [
                _log(lambda x: ZERO, 1, 1),
                _log(lambda x: x - 1, -1, 2),
                _log(lambda x: 1 - 1 / x, 1, 2),
                _log(lambda x: 2 * (x - 1) / (x + 1), 1, 3),
                _log(lambda x: (x - 1 / x) / 2, -1, 3),
                _log(lambda x: 2 * (sqrt(x) - 1), -1, 2),
                _log(lambda x: 2 * (1 - 1 / sqrt(x)), 1, 2),
                _log(lambda x: (x - 1) / sqrt(x), -1, 3),
                _log(lambda x: (x - 1) * (x + 5) / (4 * x + 2), -1, 4),
                _log(lambda x: (x - 1) * (5 * x + 1) / (2 * x * (x + 2)), 1, 4),
                _log(lambda x: 3 * (x**2 - 1) / (x**2 + 4 * x + 1), 1, 5),
            ]
        case "sin":
            return [_taylor(op, order) for order in (3, 5, 7)]
        case "cos":
            return [_taylor(op, order) for order in (4, 6)]
        case "atan":
            return [
                Estimate(op, lambda x: x, -1, 3),
                Estimate(op, lambda x: x / (1 + x**2), 1, 3),
                Estimate(op, lambda x: 3 * x / (3 + x**2), 1, 5),
            ]
    return []


@law
def exp_shift(a: Term, x: Term, y: Term) -> Theorem:
    """Moves an estimate from 0 to a."""
    return by(same_order(0, exp(x - a) - y, 0, exp(x) - exp(a) * y), e.exp_sum(a, x - a, x), axiom("exp_positive", a))


@law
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
