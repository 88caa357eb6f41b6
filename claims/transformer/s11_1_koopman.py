"""§11: Koopman operators, which act on observables by composition."""

from claimbook import *
from claimbook.theory.compactness import ORIGIN, S, compact_point, distance, heine_cantor, lipschitz_continuous
from claimbook.theory.topology import *

Observables, Selfmaps = Maps(S, Reals), Maps(S, S)


@definition
def koopman(f: Map, φ: Map) -> Map:
    """The Koopman operator of f, applied to the observable φ."""
    return compose(φ, f)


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


@claim("koopman-composition", title="Koopman operators compose in reverse", at="§11", expect="proved", rebuilt=True)
def koopman_composition() -> Formula:
    """The Koopman operator of a map of K is linear, has norm 1, and reverses the order of composition.

    Norm 1 is stated as two facts: no bound on an observable grows, and the constant 1 is fixed.
    """
    K, (f, g), (φ, ψ) = function("K", S, Truths), variables("f g", Selfmaps), variables("φ ψ", Observables)
    (a, B), x = reals("a B"), variable("x", S)
    given(maps_into(f, K, K), K(x))
    return both(
        koopman(f, map_of(S, lambda y: a * φ(y) + ψ(y)))(x) == a * koopman(f, φ)(x) + koopman(f, ψ)(x),
        implies(every(S, lambda y: implies(K(y), abs(φ(y)) <= B)), abs(koopman(f, φ)(x)) <= B),
        koopman(f, map_of(S, lambda y: 1))(x) == 1,
        koopman(f, koopman(g, φ))(x) == koopman(compose(g, f), φ)(x),
    )


@koopman_composition.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(koopman, maps_into))


@lemma("observable-follows")
def observable_follows() -> Formula:
    """On a compact set, maps that are uniformly close give close values of a continuous observable."""
    d, K, φ, ε = distance("d", S), function("K", S, Truths), variable("φ", Observables), real("ε")
    given(compact(d, K), continuous_on(d, real_distance(), φ, K), ε > 0)
    return some(Reals, lambda δ: follows_within(d, K, φ, δ, ε))


def follows_within(d: Map, K: Map, φ: Map, δ: Real, ε: Real) -> Formula:
    return (δ > 0) & every(Selfmaps, lambda f, g: implies(
        maps_into(f, K, K), maps_into(g, K, K), uniformly_within(d, f, g, K, δ),
        uniformly_within(real_distance(), koopman(f, φ), koopman(g, φ), K, ε),
    ))


@observable_follows.proof
def _(proof: Proof, d: Map, K: Map, φ: Map, ε: Real) -> None:
    proof.have(is_pseudometric(real_distance()), by=unfold(is_pseudometric))
    uniform = proof.have(
        uniformly_continuous(d, real_distance(), φ, K), by=heine_cantor(d=d, e=real_distance(), K=K, f=φ)
    )
    δ = proof.obtain(Reals, lambda δ: (δ > 0) & every(
        S, lambda x, y: implies(K(x), K(y), d(x, y) < δ, abs(φ(x) - φ(y)) < ε)
    ), by=uniform(ε))
    proof.conclude(by=[witness(δ / 2), unfold(koopman, maps_into, uniformly_within)])


@claim("koopman-composition.strong", title="Uniform convergence gives strong convergence", at="§11", expect="proved")
def strong_convergence() -> Formula:
    """If maps of a compact set converge uniformly, their Koopman operators converge on each continuous observable."""
    d, K, f, g = distance("d", S), function("K", S, Truths), function("f", Integers, S, S), variable("g", Selfmaps)
    φ = variable("φ", Observables)
    given(compact(d, K), continuous_on(d, real_distance(), φ, K), converges_uniformly(d, f, g, K))
    given(maps_into(g, K, K), every(Integers, lambda k: implies(k >= 0, maps_into(f(k), K, K))))
    return converges_uniformly(real_distance(), map_of(Integers, lambda k: koopman(f(k), φ)), koopman(g, φ), K)


@strong_convergence.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, φ: Map) -> None:
    convergence = proof.have(converges_uniformly(d, f, g, K))
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        δ = proof.obtain(Reals, lambda δ: follows_within(d, K, φ, δ, ε), by=observable_follows(d=d, K=K, φ=φ, ε=ε))
        N = proof.obtain(Integers, lambda N: (N >= 0) & every(
            Integers, lambda k: implies(k >= N, uniformly_within(d, f(k), g, K, δ))
        ), by=convergence(δ))
        proof.have(some(Integers, lambda N: (N >= 0) & every(Integers, lambda k: implies(
            k >= N, uniformly_within(real_distance(), koopman(f(k), φ), koopman(g, φ), K, ε)
        ))), by=witness(N))


def take_origin(proof: Proof, **others: object) -> None:
    """Give an example on the compact set {0}."""
    proof.take(d=real_distance(), K=ORIGIN, **others)
    proof.have(compact(real_distance(), ORIGIN), by=compact_point(d=real_distance(), K=ORIGIN))
    proof.conclude(by=witness(1))


@strong_convergence.example
def _(proof: Proof) -> None:
    take_origin(proof, f=lambda k, x: x, g=lambda x: x, φ=lambda x: x)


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
    """Each sequence from a uniformly compact set of maps has one map of the set whose Koopman operator it keeps
    approaching, on every continuous observable."""
    d, K, F, f = (
        distance("d", S),
        function("K", S, Truths),
        function("F", Selfmaps, Truths),
        function("f", Integers, S, S),
    )
    given(compact(d, K), uniformly_compact(d, F, K), every(Selfmaps, lambda g: implies(F(g), maps_into(g, K, K))))
    given(every(Integers, lambda k: implies(k >= 0, F(f(k)))))
    return some(Selfmaps, lambda g: F(g) & every((Observables, Reals, Integers), lambda φ, ε, N: implies(
        continuous_on(d, real_distance(), φ, K), ε > 0, N >= 0, comes_within(K, f, g, φ, ε, N)
    )))


def comes_within(K: Map, f: Map, g: Map, φ: Map, ε: Real, N: Real) -> Formula:
    return some(Integers, lambda k: (k >= N) & uniformly_within(real_distance(), koopman(f(k), φ), koopman(g, φ), K, ε))


@strongly_compact.proof
def _(proof: Proof, d: Map, K: Map, F: Map, f: Map) -> None:
    def returns(g: Map) -> Formula:
        return every((Reals, Integers), lambda ε, N: implies(
            ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & uniformly_within(d, f(k), g, K, ε))
        ))

    g = proof.obtain(Selfmaps, lambda g: F(g) & returns(g), by=proof.have(uniformly_compact(d, F, K))(f))
    clusters = proof.have(returns(g))
    with proof.block():
        φ, ε, N = variable("φ", Observables), real("ε"), integer("N")
        given(continuous_on(d, real_distance(), φ, K), ε > 0, N >= 0)
        δ = proof.obtain(Reals, lambda δ: follows_within(d, K, φ, δ, ε), by=observable_follows(d=d, K=K, φ=φ, ε=ε))
        k = proof.obtain(Integers, lambda k: (k >= N) & uniformly_within(d, f(k), g, K, δ), by=clusters(δ, N))
        proof.have(comes_within(K, f, g, φ, ε, N), by=witness(k))
    proof.conclude(by=witness(g))


@strongly_compact.example
def _(proof: Proof) -> None:
    F = map_of(Maps(Reals, Reals), lambda g: g(0) == 0)
    take_origin(proof, F=F, f=lambda k, x: x)
    proof.have(uniformly_compact(real_distance(), F, ORIGIN), by=[
        unfold(uniformly_compact, uniformly_within), witness(map_of(Reals, lambda x: x))
    ])


@claim(
    "koopman-distance.not-norm-compact",
    title="Not compact in the operator norm",
    at="§11",
    expect="proved",
    rests_on=["koopman-distance"],
)
def not_norm_compact() -> Formula:
    """Of two distinct maps, at most one has its Koopman operator within 1/2 of a given one. So a sequence of distinct
    maps has no subsequence whose operators converge in norm to that of any map."""
    d, K, (f, g, h), x = distance("d", S), function("K", S, Truths), variables("f g h", Selfmaps), variable("x", S)
    given(maps_into(f, K, K), maps_into(g, K, K), K(x), d(f(x), g(x)) > 0)
    return ~(operators_within(d, K, f, h, 0.5) & operators_within(d, K, g, h, 0.5))


@not_norm_compact.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, h: Map, x: Value) -> None:
    with proof.block(operators_within(d, K, f, h, 0.5), operators_within(d, K, g, h, 0.5)):
        proof.have(operators_within(d, K, f, g, 1), by=unfold(operators_within))
    proof.conclude(by=koopman_distance(d=d, K=K, f=f, g=g, x=x, c=1))


@not_norm_compact.example
def _(proof: Proof) -> None:
    proof.take(d=real_distance(), K=lambda t: abs(t) <= 1, f=lambda t: t, g=lambda t: -t, h=lambda t: t, x=1)
