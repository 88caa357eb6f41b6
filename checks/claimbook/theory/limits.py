"""Metrics, and limits of sequences."""

from claimbook import *


@definition
def is_metric(d: Map) -> Formula:
    """A distance is zero just between equal points, is symmetric, and obeys the triangle inequality."""
    S = d.domain
    return both(
        every(S, lambda x, y: both(d(x, y) >= 0, iff(d(x, y) == 0, x == y), d(x, y) == d(y, x))),
        every(S, lambda x, y, z: d(x, z) <= d(x, y) + d(y, z)),
    )


@definition
def tends_to(a: Map, limit: Real) -> Formula:
    """The real sequence a converges to the limit."""
    return every(
        Reals, lambda ε: implies(ε > 0, some(Integers, lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, abs(a(k) - limit) < ε))))
    )


@lemma("geometric-decay")
def geometric_decay() -> Formula:
    """Powers of a ratio below 1 take any constant below any positive bound, and keep it there."""
    r, C, ε = reals("r C ε")
    given(0 <= r, r < 1, ε > 0)
    return some(Integers, lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, r**k * C < ε)))


@geometric_decay.proof
def _(proof: Proof, r: Real, C: Real, ε: Real) -> None:
    bernoulli = proof.induct(lambda k: (r**k >= 0) & (r**k * (1 + k * (1 - r)) <= 1))
    N = proof.obtain(Integers, lambda N: (N >= 0) & (N * (1 - r) * ε >= C), by=witness(ceil(abs(C) / (ε * (1 - r)))))
    with proof.block():
        k = integer("k")
        given(k >= N)
        proof.have(C < ε * (1 + k * (1 - r)))
        proof.have(r**k * C < ε, by=bernoulli(k))
    proof.conclude(by=witness(N))
