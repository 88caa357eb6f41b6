"""Theorems on compact sets: all proved but that of Arzelà and Ascoli. `heine_borel` shows which sets are compact."""

from collections.abc import Callable
from typing import Any

from claimbook import *
from claimbook.theory.topology import (
    closed,
    clusters_at,
    compact,
    continuous_on,
    equicontinuous,
    image,
    in_closure,
    is_pseudometric,
    lipschitz_on,
    maps_into,
    uniform_closure,
    uniformly_compact,
    uniformly_continuous,
)

S, T = space("S"), space("T")
ORIGIN = map_of(Reals, lambda t: t == 0)


def distance(name: str, points: Kind[Value]) -> Map:
    """Declare a pseudometric."""
    d = function(name, points, points, Reals)
    given(is_pseudometric(d))
    return d


@cited("arzela-ascoli", source="The Arzelà-Ascoli theorem; J. Munkres, Topology")
def arzela_ascoli() -> Formula:
    """An equicontinuous set of self-maps of a compact set has a compact uniform closure, of continuous maps."""
    d, K, F = distance("d", S), function("K", S, Truths), function("F", Maps(S, S), Truths)
    given(compact(d, K), every(Maps(S, S), lambda f: implies(F(f), maps_into(f, K, K))), equicontinuous(d, d, F, K))
    closure = uniform_closure(d, F, K)
    continuous = every(Maps(S, S), lambda g: implies(closure(g), continuous_on(d, d, g, K)))
    return uniformly_compact(d, closure, K) & continuous


@lemma("sequence-choice")
def sequence_choice() -> Formula:
    """If each index has a suitable point, some sequence picks one for each."""
    suits = function("suits", Integers, S, Truths)
    given(every(Integers, lambda k: implies(k >= 0, some(S, lambda p: suits(k, p)))))
    return some(Maps(Integers, S), lambda x: every(Integers, lambda k: implies(k >= 0, suits(k, x(k)))))


@sequence_choice.proof
def _(proof: Proof, suits: Map) -> None:
    chosen = map_of(Integers, lambda k: choose(S, lambda p: suits(k, p)))
    proof.have(every(Integers, lambda k: implies(k >= 0, suits(k, chosen(k)))))
    proof.conclude(by=witness(chosen))


def pick(proof: Proof, points: Kind[Value], suits: Callable[[Real, Any], Formula], *hints: Any) -> Map:
    """Steps that name a sequence x with `suits(k, x(k))` for each k >= 0. The hints show that there are such points."""
    proof.have(every(Integers, lambda k: implies(k >= 0, some(points, lambda p: suits(k, p)))), by=hints)
    choice = sequence_choice(suits=map_of((Integers, points), suits))
    sequence: Map = proof.obtain(
        Maps(Integers, points), lambda x: every(Integers, lambda k: implies(k >= 0, suits(k, x(k)))), by=choice
    )
    return sequence


@lemma("late-and-close")
def late_and_close() -> Formula:
    """Near a cluster point, the index may be taken so late that its reciprocal is small too."""
    d, x, a = function("d", S, S, Reals), function("x", Integers, S), variable("a", S)
    ε, N = real("ε"), integer("N")
    given(clusters_at(d, x, a), ε > 0, N >= 0)
    return some(Integers, lambda k: both(k >= N, 1 / (k + 1) < ε, d(x(k), a) < ε))


@late_and_close.proof
def _(proof: Proof, d: Map, x: Map, a: Value, ε: Real, N: Real) -> None:
    M = proof.obtain(Integers, lambda M: (M >= N) & (M * ε >= 1), by=witness(N + ceil(1 / ε)))
    k = proof.obtain(Integers, lambda k: (k >= M) & (d(x(k), a) < ε), by=witness(ε, M))
    proof.have(1 / (k + 1) < ε)
    proof.conclude(by=witness(k))


def late(proof: Proof, d: Map, x: Map, a: Value, ε: Real, N: Real | int) -> Real:
    """A step that names an index k >= N with 1/(k + 1) < ε, at which x is within ε of its cluster point a."""
    found: Real = proof.obtain(
        Integers, lambda k: both(k >= N, 1 / (k + 1) < ε, d(x(k), a) < ε), by=late_and_close(d=d, x=x, a=a, ε=ε, N=N)
    )
    return found


@lemma("lipschitz-continuous")
def lipschitz_continuous() -> Formula:
    """A Lipschitz map is continuous."""
    d, e = function("d", S, S, Reals), function("e", T, T, Reals)
    K, f, L = function("K", S, Truths), function("f", S, T), real("L")
    given(L >= 0, lipschitz_on(d, e, f, K, L))
    return continuous_on(d, e, f, K)


@lipschitz_continuous.proof
def _(proof: Proof, d: Map, e: Map, K: Map, f: Map, L: Real) -> None:
    with proof.block():
        x, ε = variable("x", S), real("ε")
        given(K(x), ε > 0)
        δ = proof.obtain(Reals, lambda δ: (δ > 0) & (L * δ < ε), by=witness(ε / (L + 1)))
        proof.have(every(S, lambda y: implies(K(y), d(y, x) < δ, e(f(y), f(x)) < ε)))
        proof.have(some(Reals, lambda r: (r > 0) & every(S, lambda y: implies(K(y), d(y, x) < r, e(f(y), f(x)) < ε))),
                   by=witness(δ))


@lemma("compact-image")
def compact_image() -> Formula:
    """A continuous image of a compact set is compact."""
    d, e, K, f = function("d", S, S, Reals), distance("e", T), function("K", S, Truths), function("f", S, T)
    given(compact(d, K), continuous_on(d, e, f, K))
    return compact(e, image(e, f, K))


@compact_image.proof
def _(proof: Proof, d: Map, e: Map, K: Map, f: Map) -> None:
    with proof.block():
        y = function("y", Integers, T)
        given(every(Integers, lambda k: implies(k >= 0, image(e, f, K)(y(k)))))
        x = pick(proof, S, lambda k, p: K(p) & (e(f(p), y(k)) == 0), unfold(image))
        a = proof.obtain(S, lambda a: K(a) & clusters_at(d, x, a), by=witness(x))
        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            δ = proof.obtain(
                Reals,
                lambda δ: (δ > 0) & every(S, lambda p: implies(K(p), d(p, a) < δ, e(f(p), f(a)) < ε)),
                by=witness(a, ε),
            )
            k = late(proof, d, x, a, δ, N)
            proof.chain(e(y(k), f(a)), "<=", e(y(k), f(x(k))) + e(f(x(k)), f(a)), "<", ε)
            proof.have(some(Integers, lambda j: (j >= N) & (e(y(j), f(a)) < ε)))
        proof.have(clusters_at(e, y, f(a)), by=unfold(clusters_at))
        proof.have(image(e, f, K)(f(a)), by=witness(a))
        proof.have(some(T, lambda b: image(e, f, K)(b) & clusters_at(e, y, b)), by=witness(f(a)))


@lemma("compact-bounded")
def compact_bounded() -> Formula:
    """A compact set lies in a ball about any point."""
    d, K, c = distance("d", S), function("K", S, Truths), variable("c", S)
    given(compact(d, K))
    return some(Reals, lambda B: every(S, lambda x: implies(K(x), d(x, c) <= B)))


@compact_bounded.proof
def _(proof: Proof, d: Map, K: Map, c: Value) -> None:
    with proof.block(every(Reals, lambda B: some(S, lambda x: K(x) & (d(x, c) > B)))):
        with proof.block():
            j = integer("j")
            given(j >= 0)
            proof.have(some(S, lambda p: K(p) & (d(p, c) > j)), by=witness(j))
        x = pick(proof, S, lambda k, p: K(p) & (d(p, c) > k))
        a = proof.obtain(S, lambda a: clusters_at(d, x, a), by=witness(x))
        k = late(proof, d, x, a, exact(1), ceil(abs(d(a, c))) + 1)
        proof.have(d(x(k), c) <= d(x(k), a) + d(a, c))
        proof.have(false)


@lemma("compact-closed")
def compact_closed() -> Formula:
    """Each point in the closure of a compact set is at distance zero from a point of the set."""
    d, K, c = distance("d", S), function("K", S, Truths), variable("c", S)
    given(compact(d, K), in_closure(d, K, c))
    return some(S, lambda a: K(a) & (d(a, c) == 0))


@compact_closed.proof
def _(proof: Proof, d: Map, K: Map, c: Value) -> None:
    with proof.block():
        j = integer("j")
        given(j >= 0)
        proof.have(some(S, lambda p: K(p) & (d(p, c) < 1 / (j + 1))), by=witness(1 / (j + 1)))
    x = pick(proof, S, lambda k, p: K(p) & (d(p, c) < 1 / (k + 1)))
    a = proof.obtain(S, lambda a: K(a) & clusters_at(d, x, a), by=witness(x))
    with proof.block(d(a, c) > 0):
        k = late(proof, d, x, a, d(a, c) / 2, 0)
        proof.have(d(a, c) <= d(a, x(k)) + d(x(k), c))
        proof.have(false)


@lemma("compact-point")
def compact_point() -> Formula:
    """A set whose points are all at distance zero from each other is compact."""
    d, K = function("d", S, S, Reals), function("K", S, Truths)
    given(every(S, lambda x, y: implies(K(x), K(y), d(x, y) == 0)))
    return compact(d, K)


@compact_point.proof
def _(proof: Proof, d: Map, K: Map) -> None:
    with proof.block():
        x = function("x", Integers, S)
        given(every(Integers, lambda k: implies(k >= 0, K(x(k)))))
        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            proof.have(d(x(N), x(0)) == 0)
            proof.have(some(Integers, lambda k: (k >= N) & (d(x(k), x(0)) < ε)), by=witness(N))
        proof.have(clusters_at(d, x, x(0)), by=unfold(clusters_at))
        proof.have(some(S, lambda a: K(a) & clusters_at(d, x, a)), by=witness(x(0)))


@lemma("compact-frequently")
def compact_frequently() -> Formula:
    """A sequence that keeps returning to a compact set clusters at a point of it."""
    d, K, y = function("d", S, S, Reals), function("K", S, Truths), function("y", Integers, S)
    given(compact(d, K), every(Integers, lambda N: implies(N >= 0, some(Integers, lambda k: (k >= N) & K(y(k))))))
    return some(S, lambda a: K(a) & clusters_at(d, y, a))


@compact_frequently.proof
def _(proof: Proof, d: Map, K: Map, y: Map) -> None:
    x = pick(proof, Integers, lambda k, j: (j >= k) & K(y(j)))
    returns = map_of(Integers, lambda k: y(x(k)))
    a = proof.obtain(S, lambda a: K(a) & clusters_at(d, returns, a), by=witness(returns))
    with proof.block():
        ε, N = real("ε"), integer("N")
        given((ε > 0) & (N >= 0))
        k = proof.obtain(Integers, lambda k: (k >= N) & (d(y(x(k)), a) < ε), by=witness(ε, N))
        proof.have(some(Integers, lambda j: (j >= N) & (d(y(j), a) < ε)), by=witness(x(k)))
    proof.have(clusters_at(d, y, a), by=unfold(clusters_at))


@lemma("compact-union")
def compact_union() -> Formula:
    """The union of two compact sets is compact."""
    d = function("d", S, S, Reals)
    K, L, U = variables("K L U", Maps(S, Truths))
    given(compact(d, K), compact(d, L), every(S, lambda p: iff(U(p), K(p) | L(p))))
    return compact(d, U)


@compact_union.proof
def _(proof: Proof, d: Map, K: Map, L: Map, U: Map) -> None:
    with proof.block():
        x = function("x", Integers, S)
        given(every(Integers, lambda k: implies(k >= 0, U(x(k)))))
        clusters = some(S, lambda a: U(a) & clusters_at(d, x, a))
        with proof.block():
            M = integer("M")
            given(M >= 0, every(Integers, lambda k: implies(k >= M, ~K(x(k)))))
            with proof.block():
                N = integer("N")
                given(N >= 0)
                proof.have(L(x(M + N)))
                proof.have(some(Integers, lambda k: (k >= N) & L(x(k))), by=witness(M + N))
            proof.have(some(S, lambda a: L(a) & clusters_at(d, x, a)), by=compact_frequently(d=d, K=L, y=x))
            proof.have(clusters)
        proof.have(clusters, by=compact_frequently(d=d, K=K, y=x))


@lemma("compact-same")
def compact_same() -> Formula:
    """Compactness depends on a set's points alone."""
    d, (K, L) = function("d", S, S, Reals), variables("K L", Maps(S, Truths))
    given(compact(d, K), every(S, lambda p: iff(L(p), K(p))))
    return compact(d, L)


@compact_same.proof
def _(proof: Proof, d: Map, K: Map, L: Map) -> None:
    proof.conclude(by=compact_union(d=d, K=K, L=K, U=L))


@lemma("compact-closed-subset")
def compact_closed_subset() -> Formula:
    """A closed subset of a compact set is compact."""
    d = function("d", S, S, Reals)
    K, L = variables("K L", Maps(S, Truths))
    given(compact(d, K), closed(d, L), every(S, lambda p: implies(L(p), K(p))))
    return compact(d, L)


@compact_closed_subset.proof
def _(proof: Proof, d: Map, K: Map, L: Map) -> None:
    with proof.block():
        x = function("x", Integers, S)
        given(every(Integers, lambda k: implies(k >= 0, L(x(k)))))
        a = proof.obtain(S, lambda a: clusters_at(d, x, a), by=witness(x))
        with proof.block():
            ε = real("ε")
            given(ε > 0)
            k = proof.obtain(Integers, lambda k: (k >= 0) & (d(x(k), a) < ε), by=witness(ε, 0))
            proof.have(some(S, lambda p: L(p) & (d(p, a) < ε)), by=witness(x(k)))
        proof.have(in_closure(d, L, a), by=unfold(in_closure))
        proof.have(some(S, lambda b: L(b) & clusters_at(d, x, b)), by=witness(a))


@lemma("heine-cantor")
def heine_cantor() -> Formula:
    """A continuous map on a compact set is uniformly continuous."""
    d, e, K, f = distance("d", S), distance("e", T), function("K", S, Truths), function("f", S, T)
    given(compact(d, K), continuous_on(d, e, f, K))
    return uniformly_continuous(d, e, f, K)


@heine_cantor.proof
def _(proof: Proof, d: Map, e: Map, K: Map, f: Map) -> None:
    with proof.block():
        ε = real("ε")
        given(ε > 0)

        def serves(δ: Real) -> Formula:
            return (δ > 0) & every(S, lambda p, q: implies(K(p), K(q), d(p, q) < δ, e(f(p), f(q)) < ε))

        def torn(k: Real, p: Value, q: Value) -> Formula:
            return both(K(p), K(q), d(p, q) < 1 / (k + 1), e(f(p), f(q)) >= ε)

        with proof.block(every(Reals, lambda δ: ~serves(δ))):
            fails = proof.have(every(Reals, lambda δ: ~serves(δ)))
            with proof.block():
                j = integer("j")
                given(j >= 0)
                proof.have(some(S, lambda p, q: torn(j, p, q)), by=fails(1 / (j + 1)))
            x = pick(proof, S, lambda k, p: K(p) & some(S, lambda q: torn(k, p, q)))
            a = proof.obtain(S, lambda a: K(a) & clusters_at(d, x, a), by=witness(x))
            r = proof.obtain(
                Reals,
                lambda r: (r > 0) & every(S, lambda p: implies(K(p), d(p, a) < r, e(f(p), f(a)) < ε / 2)),
                by=witness(a, ε / 2),
            )
            k = late(proof, d, x, a, r / 2, 0)
            y = proof.obtain(S, lambda y: torn(k, x(k), y))
            proof.chain(d(y, a), "<=", d(x(k), y) + d(x(k), a), "<", r)
            proof.chain(e(f(x(k)), f(y)), "<=", e(f(x(k)), f(a)) + e(f(y), f(a)), "<", ε)
            proof.have(false)
        proof.have(some(Reals, serves))
    proof.conclude(by=unfold(uniformly_continuous))
