"""§11: Koopman operators in the operator norm, and in the strong topology."""

from claimbook import *
from claimbook.theory.compactness import S, distance, lipschitz_continuous, pick
from claimbook.theory.heine_borel import interval
from claimbook.theory.topology import *

from .mixing import take_interval
from .s11_1_koopman import Observables, Selfmaps, koopman, strong_convergence

Indices = Maps(Integers, Integers)


@definition
def unit_observable(d: Map, K: Map, φ: Map) -> Formula:
    """The observable φ is continuous on K, with supremum norm at most 1."""
    return continuous_on(d, real_distance(), φ, K) & every(d.domain, lambda x: implies(K(x), abs(φ(x)) <= 1))


@definition
def operators_within(d: Map, K: Map, f: Map, g: Map, c: Real) -> Formula:
    """The Koopman operators of f and g differ by at most c in the operator norm."""
    return every((Maps(d.domain, Reals), d.domain), lambda φ, x: implies(
        unit_observable(d, K, φ), K(x), abs(koopman(f, φ)(x) - koopman(g, φ)(x)) <= c
    ))


@claim("koopman-distance", title="Distinct Koopman operators are 2 apart", at="§11", expect="proved", rebuilt=True)
def koopman_distance() -> Formula:
    """If two maps of K differ at some point, their Koopman operators are exactly 2 apart in the operator norm."""
    d, K, (f, g), x, c = (
        distance("d", S),
        function("K", S, Truths),
        variables("f g", Selfmaps),
        variable("x", S),
        real("c"),
    )
    given(maps_into(f, K, K), maps_into(g, K, K), K(x), d(f(x), g(x)) > 0)
    return iff(operators_within(d, K, f, g, c), c >= 2)


@koopman_distance.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, x: Value, c: Real) -> None:
    proof.have(
        implies(c >= 2, operators_within(d, K, f, g, c)),
        by=unfold(operators_within, unit_observable, koopman, maps_into),
    )
    φ = proof.obtain(
        Observables,
        lambda φ: both(unit_observable(d, K, φ), φ(f(x)) == 1, φ(g(x)) == -1),
        by=separating_observable(d=d, K=K, a=f(x), b=g(x)),
    )
    proof.have(implies(operators_within(d, K, f, g, c), c >= 2), by=[unfold(operators_within, koopman), witness(φ, x)])


@koopman_distance.example
def _(proof: Proof) -> None:
    proof.take(d=real_distance(), K=lambda t: abs(t) <= 1, f=lambda t: t, g=lambda t: -t, x=1, c=2)


@lemma("separating-observable")
def separating_observable() -> Formula:
    """Some continuous observable of norm 1 is 1 and -1 at two given points."""
    d, K, (a, b) = distance("d", S), function("K", S, Truths), variables("a b", S)
    given(d(a, b) > 0)
    return some(Observables, lambda φ: both(unit_observable(d, K, φ), φ(a) == 1, φ(b) == -1))


@separating_observable.proof
def _(proof: Proof, d: Map, K: Map, a: Value, b: Value) -> None:
    φ = map_of(S, lambda y: (d(y, b) - d(y, a)) / d(a, b))
    reverse = proof.have(every(S, lambda y, z, p: abs(d(y, p) - d(z, p)) <= d(y, z)), by=unfold(is_pseudometric))
    proof.have(every(S, lambda y, z: (d(y, z) == d(z, y)) & (d(y, y) == 0)), by=unfold(is_pseudometric))
    with proof.block():
        y, z = variables("y z", S)
        proof.have(abs(d(y, b) - d(y, a)) <= d(a, b), by=reverse(a, b, y))
        proof.have(
            abs((d(y, b) - d(y, a)) - (d(z, b) - d(z, a))) <= 2 * d(y, z), by=[reverse(y, z, a), reverse(y, z, b)]
        )
        proof.have((abs(φ(y)) <= 1) & (abs(φ(y) - φ(z)) <= 2 / d(a, b) * d(y, z)))
    bounds = proof.last
    proof.have(lipschitz_on(d, real_distance(), φ, K, 2 / d(a, b)), by=unfold(lipschitz_on))
    proof.have(
        continuous_on(d, real_distance(), φ, K),
        by=lipschitz_continuous(d=d, e=real_distance(), K=K, f=φ, L=2 / d(a, b)),
    )
    with proof.block():
        y = variable("y", S)
        proof.have(abs(φ(y)) <= 1, by=bounds(y, y))
    proof.conclude(by=[witness(φ), unfold(unit_observable)])


@claim("koopman-distance.strongly-compact", title="Compact in the strong topology", at="§11", expect="proved")
def strongly_compact() -> Formula:
    """Each sequence from a uniformly compact set of maps has one subsequence whose Koopman operators converge, on every
    continuous observable, to that of a map in the set.

    Compactness is stated by sequences, here as elsewhere. The subsequence is given by indices σ(k) ≥ k.
    """
    d, K, F, f = (
        distance("d", S),
        function("K", S, Truths),
        function("F", Selfmaps, Truths),
        function("f", Integers, S, S),
    )
    given(compact(d, K), uniformly_compact(d, F, K), every(Selfmaps, lambda g: implies(F(g), maps_into(g, K, K))))
    given(every(Integers, lambda k: implies(k >= 0, F(f(k)))))
    return some((Selfmaps, Indices), lambda g, σ: both(
        F(g), every(Integers, lambda k: implies(k >= 0, σ(k) >= k)),
        every(Observables, lambda φ: implies(continuous_on(d, real_distance(), φ, K), converges_along(K, f, σ, g, φ))),
    ))


def converges_along(K: Map, f: Map, σ: Map, g: Map, φ: Map) -> Formula:
    return converges_uniformly(real_distance(), map_of(Integers, lambda k: koopman(f(σ(k)), φ)), koopman(g, φ), K)


@strongly_compact.proof
def _(proof: Proof, d: Map, K: Map, F: Map, f: Map) -> None:
    def returns(g: Map) -> Formula:
        return every((Reals, Integers), lambda ε, N: implies(
            ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & uniformly_within(d, f(k), g, K, ε))
        ))

    def suits(k: Real, j: Real) -> Formula:
        return (j >= k) & uniformly_within(d, f(j), g, K, 1 / (k + 1))

    g = proof.obtain(Selfmaps, lambda g: F(g) & returns(g), by=proof.have(uniformly_compact(d, F, K))(f))
    clusters = proof.have(returns(g))
    with proof.block():
        l = integer("l")
        given(l >= 0)
        proof.have(some(Integers, lambda j: suits(l, j)), by=clusters(1 / (l + 1), l))
    σ = pick(proof, Integers, suits)
    picked, subsequence = proof.last, map_of(Integers, lambda k: f(σ(k)))
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        N = proof.obtain(Integers, lambda N: (N >= 0) & (N * ε >= 1), by=witness(ceil(1 / ε)))
        with proof.block():
            k = integer("k")
            given(k >= N)
            proof.have(suits(k, σ(k)) & (1 / (k + 1) <= ε), by=picked(k))
            proof.have(uniformly_within(d, subsequence(k), g, K, ε), by=unfold(uniformly_within))
        proof.have(some(Integers, lambda N: (N >= 0) & every(
            Integers, lambda k: implies(k >= N, uniformly_within(d, subsequence(k), g, K, ε))
        )), by=witness(N))
    proof.have(converges_uniformly(d, subsequence, g, K), by=unfold(converges_uniformly))
    proof.have(maps_into(g, K, K) & every(Integers, lambda k: implies(k >= 0, maps_into(subsequence(k), K, K))))
    with proof.block():
        φ = variable("φ", Observables)
        given(continuous_on(d, real_distance(), φ, K))
        proof.have(converges_along(K, f, σ, g, φ), by=strong_convergence(d=d, K=K, f=subsequence, g=g, φ=φ))
    proof.conclude(by=witness(g, σ))


@strongly_compact.example
def _(proof: Proof) -> None:
    F = map_of(Maps(Reals, Reals), lambda g: every(Reals, lambda x: g(x) == -x))
    take_interval(proof, F=F, f=lambda k, x: -x)
    proof.have(uniformly_compact(real_distance(), F, interval(exact(1))), by=[
        unfold(uniformly_compact, uniformly_within), witness(map_of(Reals, lambda x: -x))
    ])


@lemma("koopman-separated")
def operators_separated() -> Formula:
    """Of two distinct maps, at most one has its Koopman operator within 1/2 of a given one."""
    d, K, (f, g, h), x = distance("d", S), function("K", S, Truths), variables("f g h", Selfmaps), variable("x", S)
    given(maps_into(f, K, K), maps_into(g, K, K), K(x), d(f(x), g(x)) > 0)
    return ~(operators_within(d, K, f, h, 0.5) & operators_within(d, K, g, h, 0.5))


@operators_separated.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, h: Map, x: Value) -> None:
    with proof.block(operators_within(d, K, f, h, 0.5), operators_within(d, K, g, h, 0.5)):
        proof.have(operators_within(d, K, f, g, 1), by=unfold(operators_within))
    proof.conclude(by=koopman_distance(d=d, K=K, f=f, g=g, x=x, c=1))


@claim(
    "koopman-distance.not-norm-compact",
    title="Not compact in the operator norm",
    at="§11",
    expect="proved",
    rests_on=["koopman-distance"],
)
def not_norm_compact() -> Formula:
    """The Koopman operators of a sequence of distinct maps end up more than 1/2 from that of any map h, so no
    subsequence converges to it in norm.

    Any infinite set of maps has such a sequence, so its image is not compact in the operator norm.
    """
    d, K, f, h = distance("d", S), function("K", S, Truths), function("f", Integers, S, S), variable("h", Selfmaps)
    given(every(Integers, lambda k: implies(k >= 0, maps_into(f(k), K, K))))
    given(every(Integers, lambda j, k: implies(0 <= j, j < k, some(S, lambda x: K(x) & (d(f(j, x), f(k, x)) > 0)))))
    return some(Integers, lambda N: stays_away(d, K, f, h, N))


def stays_away(d: Map, K: Map, f: Map, h: Map, N: Real) -> Formula:
    return every(Integers, lambda k: implies(k >= N, ~operators_within(d, K, f(k), h, 0.5)))


@not_norm_compact.proof
def _(proof: Proof, d: Map, K: Map, f: Map, h: Map) -> None:
    with proof.block(~stays_away(d, K, f, h, exact(0)), why="after one close operator there is no other"):
        j = proof.obtain(Integers, lambda j: (j >= 0) & operators_within(d, K, f(j), h, 0.5))
        with proof.block():
            k = integer("k")
            given(k >= j + 1)
            x = proof.obtain(S, lambda x: K(x) & (d(f(j, x), f(k, x)) > 0), by=witness(j, k))
            proof.have(
                ~operators_within(d, K, f(k), h, 0.5), by=operators_separated(d=d, K=K, f=f(j), g=f(k), h=h, x=x)
            )
        proof.have(some(Integers, lambda N: stays_away(d, K, f, h, N)), by=witness(j + 1))
    with proof.block(stays_away(d, K, f, h, exact(0))):
        proof.have(some(Integers, lambda N: stays_away(d, K, f, h, N)), by=witness(0))


@not_norm_compact.example
def _(proof: Proof) -> None:
    proof.take(d=real_distance(), K=lambda t: true, f=lambda k, t: t + k, h=lambda t: t)
