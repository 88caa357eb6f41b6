"""Building continuous maps from others."""

from collections.abc import Callable
from operator import add, mul
from typing import Any

from claimbook import *
from claimbook.theory.compactness import S, T
from claimbook.theory.operators import norm_from_entries
from claimbook.theory.topology import continuous_on, real_distance, vector_distance

U, V = space("U"), space("V")


@lemma("product-bound")
def product_bound() -> Formula:
    """Bounds on two magnitudes multiply."""
    a, b, p, q = reals("a b p q")
    given(abs(a) <= p, abs(b) <= q)
    return abs(a * b) <= p * q


def near(d: Map, K: Map, x: Value, holds: Callable[[Any], Formula]) -> Formula:
    """The property holds at all points of K that are close enough to x."""
    return some(Reals, lambda δ: (δ > 0) & every(d.domain, lambda y: implies(K(y), d(y, x) < δ, holds(y))))


def domain() -> tuple[Map, Map]:
    return function("d", S, S, Reals), function("K", S, Truths)


@lemma("continuous-at")
def continuous_at() -> Formula:
    """Continuity, at one point and for one ε."""
    (d, K), e, f, x, ε = domain(), function("e", T, T, Reals), function("f", S, T), variable("x", S), real("ε")
    given(continuous_on(d, e, f, K), K(x), ε > 0)
    return near(d, K, x, lambda y: e(f(y), f(x)) < ε)


@continuous_at.proof
def _(proof: Proof, d: Map, K: Map, e: Map, f: Map, x: Value, ε: Real) -> None:
    everywhere = proof.have(
        every((S, Reals), lambda p, r: implies(K(p), r > 0, near(d, K, p, lambda y: e(f(y), f(p)) < r))),
        by=unfold(continuous_on),
    )
    proof.conclude(by=everywhere(x, ε))


@lemma("near-for-all")
def near_for_all() -> Formula:
    """Finitely many properties that each hold near a point hold together near it."""
    (d, K), x, n, P = domain(), variable("x", S), integer("n"), function("P", Integers, S, Truths)
    given(n >= 0, every(n, lambda i: near(d, K, x, lambda y: P(i, y))))
    return near(d, K, x, lambda y: every(n, lambda i: P(i, y)))


@near_for_all.proof
def _(proof: Proof, d: Map, K: Map, x: Value, n: Real, P: Map) -> None:
    def first(c: Real) -> Formula:
        return near(d, K, x, lambda y: every(c, lambda i: P(i, y)))

    each = proof.have(every(n, lambda i: near(d, K, x, lambda y: P(i, y))))
    proof.have(first(exact(0)), by=witness(1))
    with proof.induction(lambda c: implies(c <= n, first(c))) as c, proof.block(c < n):
        r = proof.obtain(
            Reals, lambda r: (r > 0) & every(S, lambda y: implies(K(y), d(y, x) < r, every(c, lambda i: P(i, y))))
        )
        s = proof.obtain(Reals, lambda s: (s > 0) & every(S, lambda y: implies(K(y), d(y, x) < s, P(c, y))), by=each(c))
        proof.have(first(c + 1), by=witness(smaller(r, s)))
    proof.conclude(by=proof.last(n))


@lemma("continuous-composition")
def continuous_composition() -> Formula:
    """A continuous map of a continuous map is continuous."""
    (d, K), e, h = domain(), function("e", V, V, Reals), function("h", U, U, Reals)
    f, g = function("f", S, V), function("g", V, U)
    given(continuous_on(d, e, f, K), continuous_on(e, h, g, map_of(V, lambda t: true)))
    return continuous_on(d, h, compose(g, f), K)


@continuous_composition.proof
def _(proof: Proof, d: Map, K: Map, e: Map, h: Map, f: Map, g: Map) -> None:
    with proof.block():
        x, ε = variable("x", S), real("ε")
        given(K(x) & (ε > 0))
        outer = continuous_at(d=e, K=map_of(V, lambda t: true), e=h, f=g, x=f(x), ε=ε)
        r = proof.obtain(
            Reals, lambda r: (r > 0) & every(V, lambda t: implies(e(t, f(x)) < r, h(g(t), g(f(x))) < ε)), by=outer
        )
        inner = continuous_at(d=d, K=K, e=e, f=f, x=x, ε=r)
        s = proof.obtain(
            Reals, lambda s: (s > 0) & every(S, lambda y: implies(K(y), d(y, x) < s, e(f(y), f(x)) < r)), by=inner
        )
        proof.have(near(d, K, x, lambda y: h(g(f(y)), g(f(x))) < ε), by=witness(s))
    proof.conclude(by=unfold(continuous_on))


@lemma("continuous-coordinates")
def continuous_coordinates() -> Formula:
    """A map into vectors is continuous if each coordinate is."""
    (d, K), n = domain(), size("n")
    f = function("f", S, Vectors(n))
    given(every(n, lambda i: continuous_on(d, real_distance(), map_of(S, lambda p: f(p)[i]), K)))
    return continuous_on(d, vector_distance(n), f, K)


@continuous_coordinates.proof
def _(proof: Proof, d: Map, K: Map, n: Real, f: Map) -> None:
    with proof.block():
        x, ε = variable("x", S), real("ε")
        given(K(x) & (ε > 0))
        r = proof.obtain(Reals, lambda r: (r > 0) & (sqrt(n) * r < ε), by=witness(ε / (sqrt(n) + 1)))
        close = map_of((Integers, S), lambda i, y: abs(f(y)[i] - f(x)[i]) < r)
        with proof.block():
            i = index("i", n)
            entry = map_of(S, lambda p: f(p)[i])
            proof.have(
                near(d, K, x, lambda y: close(i, y)), by=continuous_at(d=d, K=K, e=real_distance(), f=entry, x=x, ε=r)
            )
        s = proof.obtain(
            Reals, lambda s: (s > 0) & every(S, lambda y: implies(K(y), d(y, x) < s, every(n, lambda i: close(i, y)))),
            by=near_for_all(d=d, K=K, x=x, n=n, P=close),
        )
        with proof.block():
            y = variable("y", S)
            given(K(y) & (d(y, x) < s))
            proof.have(vector_distance(n)(f(y), f(x)) < ε, by=norm_from_entries(x=f(y) - f(x), B=r))
        proof.have(near(d, K, x, lambda y: vector_distance(n)(f(y), f(x)) < ε), by=witness(s))
    proof.conclude(by=unfold(continuous_on))


@lemma("arithmetic-tolerance")
def arithmetic_tolerance() -> Formula:
    """Small enough changes in two numbers change their sum and their product by little."""
    a, b, ε = reals("a b ε")
    given(ε > 0)
    return some(Reals, lambda r: (r > 0) & every(Reals, lambda s, t: implies(
        abs(s - a) < r, abs(t - b) < r, (abs(s + t - (a + b)) < ε) & (abs(s * t - a * b) < ε)
    )))


@arithmetic_tolerance.proof
def _(proof: Proof, a: Real, b: Real, ε: Real) -> None:
    scale = abs(a) + abs(b) + 2
    r = proof.obtain(Reals, lambda r: both(r > 0, r <= 1, r * scale <= ε), by=witness(ε / (scale + ε)))
    proof.have((r * abs(a) >= 0) & (r * abs(b) >= 0))
    with proof.block():
        s, t = reals("s t")
        given((abs(s - a) < r) & (abs(t - b) < r))
        proof.have(
            (abs(s + t - (a + b)) < ε) & (abs(s * t - a * b) < ε),
            by=[product_bound(a=s - a, b=t, p=r, q=abs(b) + 1), product_bound(a=a, b=t - b, p=abs(a), q=r)],
        )
    proof.conclude(by=witness(r))


@lemma("continuous-arithmetic")
def continuous_arithmetic() -> Formula:
    """Sums and products of continuous real functions are continuous."""
    (d, K), (f, g), e = domain(), variables("f g", Maps(S, Reals)), real_distance()
    given(continuous_on(d, e, f, K), continuous_on(d, e, g, K))
    return continuous_on(d, e, map_of(S, lambda p: f(p) + g(p)), K) & continuous_on(
        d, e, map_of(S, lambda p: f(p) * g(p)), K
    )


@continuous_arithmetic.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map) -> None:
    for combine in (add, mul):
        with proof.block():
            x, ε = variable("x", S), real("ε")
            given(K(x) & (ε > 0))
            _combined_near(proof, d, K, (f, g), x, ε, combine)
        proof.have(continuous_on(d, real_distance(), _pointwise(combine, f, g), K), by=unfold(continuous_on))


def _pointwise(combine: Callable[[Real, Real], Real], f: Map, g: Map) -> Map:
    return map_of(S, lambda p: combine(f(p), g(p)))


def _combined_near(
    proof: Proof, d: Map, K: Map, maps: tuple[Map, Map], x: Value, ε: Real, combine: Callable[[Real, Real], Real]
) -> None:
    (f, g), e, h = maps, real_distance(), _pointwise(combine, *maps)
    r = proof.obtain(
        Reals,
        lambda r: (r > 0) & every(Reals, lambda s, t: implies(
            abs(s - f(x)) < r, abs(t - g(x)) < r, (abs(s + t - (f(x) + g(x))) < ε) & (abs(s * t - f(x) * g(x)) < ε)
        )),
        by=arithmetic_tolerance(a=f(x), b=g(x), ε=ε),
    )
    tolerates = proof.have(
        every(Reals, lambda s, t: implies(abs(s - f(x)) < r, abs(t - g(x)) < r, abs(combine(s, t) - h(x)) < ε))
    )
    u = proof.obtain(
        Reals, lambda u: (u > 0) & every(S, lambda y: implies(K(y), d(y, x) < u, e(f(y), f(x)) < r)),
        by=continuous_at(d=d, K=K, e=e, f=f, x=x, ε=r),
    )
    v = proof.obtain(
        Reals, lambda v: (v > 0) & every(S, lambda y: implies(K(y), d(y, x) < v, e(g(y), g(x)) < r)),
        by=continuous_at(d=d, K=K, e=e, f=g, x=x, ε=r),
    )
    with proof.block():
        y = variable("y", S)
        given(K(y) & (d(y, x) < smaller(u, v)))
        proof.have(e(h(y), h(x)) < ε, by=tolerates(f(y), g(y)))
    proof.have(near(d, K, x, lambda y: e(h(y), h(x)) < ε), by=witness(smaller(u, v)))
