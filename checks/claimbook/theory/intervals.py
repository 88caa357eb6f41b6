"""Continuity on a closed interval."""

from claimbook import *
from claimbook.theory.compactness import lipschitz_continuous
from claimbook.theory.topology import continuous_on, real_distance


def on(a: Number, b: Number, x: Real) -> Formula:
    return (a <= x) & (x <= b)


@definition(phrase="#1 is continuous from #2 to #3")
def continuous_between(f: Map, a: Real, b: Real) -> Formula:
    """The real function f is continuous on the interval from a to b."""
    return continuous_on(real_distance(), real_distance(), f, lambda x: on(a, b, x))


@lemma("lipschitz-on-interval")
def lipschitz_on_interval() -> Formula:
    """A function that is Lipschitz on an interval is continuous there."""
    f, (a, b, L) = function("f", Reals, Reals), reals("a b L")
    given(L >= 0, every(Reals, lambda x, y: implies(on(a, b, x), on(a, b, y), abs(f(x) - f(y)) <= L * abs(x - y))))
    return continuous_between(f, a, b)


@lipschitz_on_interval.proof
def _(proof: Proof, f: Map, a: Real, b: Real, L: Real) -> None:
    d = real_distance()
    proof.conclude(by=lipschitz_continuous(d=d, e=d, f=f, K=lambda x: on(a, b, x), L=L))
