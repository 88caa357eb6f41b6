"""§11: Koopman operators, which act on observables by composition."""

from claimbook import *
from claimbook.theory.compactness import S, distance, heine_cantor
from claimbook.theory.topology import *

from .mixing import halved, take_interval

Observables, Selfmaps = Maps(S, Reals), Maps(S, S)


@definition
def koopman(f: Map, φ: Map) -> Map:
    """The Koopman operator of f, applied to the observable φ."""
    return compose(φ, f)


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


@strong_convergence.example
def _(proof: Proof) -> None:
    take_interval(proof, f=lambda k, x: -x, g=lambda x: -x, φ=halved)
