"""Metrics, and limits of sequences."""

from typing import Annotated

from claimbook import *


@definition(phrase="#1 is a metric")
def is_metric(d: Map) -> Formula:
    """A distance is zero just between equal points, is symmetric, and obeys the triangle inequality."""
    S = d.domain
    return both(
        every(S, lambda x, y: both(d(x, y) >= 0, iff(d(x, y) == 0, x == y), d(x, y) == d(y, x))),
        every(S, lambda x, y, z: d(x, z) <= d(x, y) + d(y, z)),
    )


@definition(latex=r"#1 \to #2 \text{ as } @1 \to \infty ")
def tends_to(a: Annotated[Map, Maps(Integers, Reals)], limit: Real) -> Formula:
    """The real sequence a converges to the limit."""

    def settles_within(ε: Real) -> Formula:
        return some(Integers, lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, abs(a(k) - limit) < ε)))

    return every(Reals, lambda ε: implies(ε > 0, settles_within(ε)))


@lemma("real-line-metric", automatic=True)
def real_line_metric() -> Formula:
    """The magnitude of the difference is a metric on the reals."""
    return is_metric(lambda x, y: abs(x - y))


@lemma("geometric-decay", automatic=True)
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


@lemma("geometric-limit", automatic=True)
def geometric_limit() -> Formula:
    """A sequence whose error is at most a decaying geometric one converges."""
    a = function("a", Integers, Reals)
    limit, r, C = reals("limit r C")
    given(0 <= r, r < 1, every(Integers, lambda k: implies(k >= 0, abs(a(k) - limit) <= r**k * C)))
    return tends_to(a, limit)


@geometric_limit.proof
def _(proof: Proof, a: Map, limit: Real, r: Real, C: Real) -> None:
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        N = proof.obtain(
            Integers,
            lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, r**k * C < ε)),
            by=geometric_decay(r=r, C=C, ε=ε),
        )
        proof.have(every(Integers, lambda k: implies(k >= N, abs(a(k) - limit) < ε)))
        proof.have(
            some(Integers, lambda M: (M >= 0) & every(Integers, lambda k: implies(k >= M, abs(a(k) - limit) < ε))),
            by=witness(N),
        )


@lemma("reciprocal-limit", automatic=True)
def reciprocal_limit() -> Formula:
    """A sequence whose error is at most C/k converges."""
    a, (limit, C) = function("a", Integers, Reals), reals("limit C")
    given(every(Integers, lambda k: implies(k >= 1, abs(a(k) - limit) <= C / k)))
    return tends_to(a, limit)


@reciprocal_limit.proof
def _(proof: Proof, a: Map, limit: Real, C: Real) -> None:
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        N = proof.obtain(Integers, lambda N: (N >= 1) & (N * ε > C), by=witness(ceil(abs(C) / ε) + 1))
        proof.have(every(Integers, lambda k: implies(k >= N, (C / k < ε) & (abs(a(k) - limit) < ε))))
        proof.have(
            some(Integers, lambda M: (M >= 0) & every(Integers, lambda k: implies(k >= M, abs(a(k) - limit) < ε))),
            by=witness(N),
        )


@lemma("kept-from-limit", automatic=True)
def kept_from_limit() -> Formula:
    """A sequence that keeps its distance from a number does not converge to it."""
    a = function("a", Integers, Reals)
    limit, gap = reals("limit gap")
    given(gap > 0, every(Integers, lambda k: implies(k >= 1, abs(a(k) - limit) >= gap)))
    return ~tends_to(a, limit)


@kept_from_limit.proof
def _(proof: Proof, a: Map, limit: Real, gap: Real) -> None:
    with proof.block(tends_to(a, limit)):
        N = proof.obtain(
            Integers,
            lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, abs(a(k) - limit) < gap)),
            by=witness(gap),
        )
        proof.have(abs(a(N + 1) - limit) < gap)
        proof.have(false)
