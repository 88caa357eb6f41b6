"""Theorem 1, second half: the words have a compact topological monoid as their closure."""

from claimbook import *
from claimbook.theory.any_norm import apart, apart_triangle
from claimbook.theory.compactness import S as Points
from claimbook.theory.compactness import distance, heine_cantor
from claimbook.theory.heine_borel import compact_power
from claimbook.theory.norm_distances import norm_pseudometrics
from claimbook.theory.topology import *
from claimbook.theory.words import *

from .mixing import Setting, halved, mixing, rows_in, take_compact_averaging, take_interval
from .s06_2_word_lipschitz import word_decay, word_lipschitz


@claim(
    "compact-monoid-closure", title="A compact monoid as closure", at="§6, Theorem 1", expect="conditional",
    rebuilt=True, rests_on=["word-lipschitz"],
)
def compact_monoid_closure() -> Formula:
    """Under (M1) and (M2), on a compact convex C, the uniform closure of all words is a compact monoid of continuous
    maps of the states.

    That composition is jointly continuous, so that the monoid is topological, is
    `compact-monoid-closure.continuous`.
    """
    S = Setting.declared()
    S.steady()
    given(compact(S.vector_distance, S.C))
    return compact_monoid(S.distance, uniform_closure(S.distance, generated(mixing(S.A)), S.states), S.states)


@compact_monoid_closure.proof
def _(proof: Proof, S: Setting, L: Real) -> None:
    F, M = mixing(S.A), S.lipschitz_bound(L)
    proof.have(is_pseudometric(S.vector_distance) & is_pseudometric(S.distance), by=norm_pseudometrics(n=S.n, N=S.N))
    proof.have(
        compact(S.distance, S.states), by=[compact_power(n=S.n, d=S.vector_distance, K=S.C), unfold(apart, rows_in)]
    )
    with proof.block():
        w, m, (X, Y) = function("w", Integers, Labels), integer("m"), matrices("X Y", S.n, S.d)
        given(m >= 0, rows_in(S.C, X), rows_in(S.C, Y))
        proof.have(
            rows_in(S.C, S.after(w, m, X)) & (apart(S.N, S.after(w, m, X), S.after(w, m, Y)) <= M * apart(S.N, X, Y)),
            by=[
                word_decay(**S.values, w=w, m=m, X=X),
                word_lipschitz(**S.values, L=L, w=w, m=m, X=X, Y=Y),
                apart_triangle(N=S.N, X=X, Y=Y, Z=Y),
            ],
        )
    proof.have(
        common_modulus(S.distance, generated(F), S.states), by=lipschitz_words(d=S.distance, K=S.states, F=F, M=M)
    )
    proof.have(is_monoid(generated(F)), by=words_form_monoid(F=F))
    proof.conclude(by=closure_of_monoid(d=S.distance, K=S.states, F=generated(F)))


@compact_monoid_closure.example
def _(proof: Proof) -> None:
    take_compact_averaging(proof, L=0)


@claim(
    "compact-monoid-closure.composition",
    title="The error of a composite",
    at="§6, Theorem 1",
    expect="proved",
    rebuilt=True,
)
def composition_estimate() -> Formula:
    """If u is uniformly within a of f, v is within b of g, and f moves by at most ω between points at most b apart,
    then u∘v is within a + ω of f∘g."""
    d, K = distance("d", Points), function("K", Points, Truths)
    (f, g, u, v), (a, b, ω) = variables("f g u v", Maps(Points, Points)), reals("a b ω")
    given(maps_into(g, K, K), maps_into(v, K, K), uniformly_within(d, u, f, K, a), uniformly_within(d, v, g, K, b))
    given(every(Points, lambda x, y: implies(K(x), K(y), d(x, y) <= b, d(f(x), f(y)) <= ω)))
    return uniformly_within(d, compose(u, v), compose(f, g), K, a + ω)


@composition_estimate.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, u: Map, v: Map, a: Real, ω: Real) -> None:
    with proof.block():
        x = variable("x", Points)
        given(K(x))
        proof.have(
            d(u(v(x)), f(g(x))) <= a + ω,
            by=[triangle_through(d=d, x=u(v(x)), y=f(v(x)), z=f(g(x))), unfold(maps_into, uniformly_within)],
        )


def composites_within(d: Map, K: Map, f: Map, g: Map, δ: Real, ε: Real) -> Formula:
    return (δ > 0) & every(Maps(Points, Points), lambda u, v: implies(
        maps_into(v, K, K), uniformly_within(d, u, f, K, δ), uniformly_within(d, v, g, K, δ),
        uniformly_within(d, compose(u, v), compose(f, g), K, ε),
    ))


@claim(
    "compact-monoid-closure.continuous", title="Composition is continuous", at="§6, Theorem 1", expect="proved",
    rests_on=["compact-monoid-closure.composition"],
)
def composition_continuous() -> Formula:
    """On the continuous maps of a compact set, composition is jointly continuous in the uniform distance."""
    d, K = distance("d", Points), function("K", Points, Truths)
    (f, g), ε = variables("f g", Maps(Points, Points)), real("ε")
    given(compact(d, K), continuous_on(d, d, f, K), maps_into(g, K, K), ε > 0)
    return some(Reals, lambda δ: composites_within(d, K, f, g, δ, ε))


@composition_continuous.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, ε: Real) -> None:
    uniform = proof.have(uniformly_continuous(d, d, f, K), by=heine_cantor(d=d, e=d, K=K, f=f))
    r = proof.obtain(Reals, lambda r: (r > 0) & every(
        Points, lambda x, y: implies(K(x), K(y), d(x, y) < r, d(f(x), f(y)) < ε / 2)
    ), by=uniform(ε / 2))
    δ = proof.obtain(Reals, lambda δ: both(δ > 0, δ < r, δ <= ε / 2), by=witness(smaller(r, ε) / 2))
    with proof.block():
        u, v = variables("u v", Maps(Points, Points))
        given(maps_into(v, K, K), uniformly_within(d, u, f, K, δ), uniformly_within(d, v, g, K, δ))
        proof.have(
            uniformly_within(d, compose(u, v), compose(f, g), K, δ + ε / 2),
            by=composition_estimate(d=d, K=K, f=f, g=g, u=u, v=v, a=δ, b=δ, ω=ε / 2),
        )
        proof.have(uniformly_within(d, compose(u, v), compose(f, g), K, ε), by=unfold(uniformly_within))
    proof.conclude(by=witness(δ))


@composition_continuous.example
def _(proof: Proof) -> None:
    take_interval(proof, f=halved, g=lambda x: -x, ε=1)
