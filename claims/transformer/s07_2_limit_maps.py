"""§7: the limits of long words are retractions onto consensus, and form a right-zero semigroup."""

from claimbook import *
from claimbook.theory import compactness
from claimbook.theory.any_norm import *
from claimbook.theory.limits import geometric_decay
from claimbook.theory.norm_distances import norm_pseudometrics
from claimbook.theory.recurrences import geometric_squeeze
from claimbook.theory.topology import converges_uniformly, is_pseudometric, maps_into, uniform_closure, uniformly_within
from claimbook.theory.words import Labels, closure_of_convergent, generated, word

from .mixing import (
    AT_MEAN,
    HALVES,
    UNIT,
    Setting,
    averaging_settles,
    mixing,
    rows_in,
    take_averaging,
    take_settled_averaging,
)
from .s06_2_word_lipschitz import word_decay, word_lipschitz
from .s07_1_consensus_limit import is_limit, words_move_little


def long_limit(S: Setting, P: Map) -> Formula:
    """P is a map of the states that arbitrarily long words approximate uniformly."""
    return maps_into(P, S.states, S.states) & every(
        (Reals, Integers),
        lambda ε, l: implies(
            ε > 0,
            l >= 0,
            some(
                (Maps(Integers, Labels), Integers),
                lambda w, m: (
                    (m >= l)
                    & uniformly_within(S.distance, map_of(P.domain, lambda X: S.after(w, m, X)), P, S.states, ε)
                ),
            ),
        ),
    )


def state_map(S: Setting, name: str) -> Map:
    return function(name, Matrices(S.n, S.d), Matrices(S.n, S.d))


@lemma("long-limits-retract")
def long_limits_retract() -> Formula:
    """A limit of long words takes each state to a consensus, and moves it by at most the diameter of its rows."""
    S = Setting.declared()
    P, X = state_map(S, "P"), S.state("X")
    given(long_limit(S, P))
    return both(rows_in(S.C, P(X)), spread(S.N, P(X)) == 0, apart(S.N, P(X), X) <= spread(S.N, X))


@long_limits_retract.proof
def _(proof: Proof, S: Setting, P: Map, X: Matrix) -> None:
    proof.have(rows_in(S.C, P(X)), by=unfold(maps_into))
    proof.have(S.η <= 1, by=word_decay(**S.values, w=choose(Maps(Integers, Labels), lambda w: true), m=0, X=X))
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        l = proof.obtain(
            Integers,
            lambda l: (l >= 0) & every(Integers, lambda k: implies(k >= l, (1 - S.η) ** k * S.D < ε)),
            by=geometric_decay(r=1 - S.η, C=S.D, ε=ε),
        )
        w, m = proof.obtain(
            (Maps(Integers, Labels), Integers),
            lambda w, m: (
                (m >= l) & uniformly_within(S.distance, map_of(P.domain, lambda Y: S.after(w, m, Y)), P, S.states, ε)
            ),
            by=witness(ε, l),
        )
        G = S.after(w, m, X)
        proof.have(apart(S.N, G, P(X)) <= ε, by=unfold(uniformly_within))
        proof.have(spread(S.N, G) <= ε, by=word_decay(**S.values, w=w, m=m, X=X))
        proof.have(
            (spread(S.N, P(X)) <= 3 * ε) & (apart(S.N, P(X), X) <= spread(S.N, X) + ε),
            by=[
                spread_moves_little(N=S.N, X=G, Y=P(X)),
                words_move_little(**S.values, w=w, m=m, X=X),
                apart_triangle(N=S.N, X=P(X), Y=G, Z=X),
            ],
        )
    near = proof.last
    proof.conclude(
        by=[near(spread(S.N, P(X)) / 4), near((apart(S.N, P(X), X) - spread(S.N, X)) / 2), spread_bounds(N=S.N, X=P(X))]
    )


@claim(
    "right-zero-limits",
    title="Limits form a right-zero semigroup",
    at="§7",
    expect="proved",
    rests_on=["consensus-limit"],
)
def right_zero_limits() -> Formula:
    """Under (M1), let P and Q be uniform limits of ever longer words. Then Q lands on consensus states, P fixes those,
    and P∘Q = Q."""
    S = Setting.declared()
    P, Q, X = state_map(S, "P"), state_map(S, "Q"), S.state("X")
    given(long_limit(S, P), long_limit(S, Q))
    return both(
        spread(S.N, Q(X)) == 0, implies(spread(S.N, X) == 0, apart(S.N, P(X), X) == 0), apart(S.N, P(Q(X)), Q(X)) == 0
    )


@right_zero_limits.proof
def _(proof: Proof, S: Setting, P: Map, Q: Map, X: Matrix) -> None:
    proof.have(rows_in(S.C, Q(X)) & (spread(S.N, Q(X)) == 0), by=long_limits_retract(**S.values, P=Q, X=X))
    proof.have(
        implies(spread(S.N, X) == 0, apart(S.N, P(X), X) == 0),
        by=[long_limits_retract(**S.values, P=P, X=X), apart_bounds(N=S.N, X=P(X), Y=X)],
    )
    proof.conclude(by=[long_limits_retract(**S.values, P=P, X=Q(X)), apart_bounds(N=S.N, X=P(Q(X)), Y=Q(X))])


@right_zero_limits.example
def _(proof: Proof) -> None:
    take_averaging(proof, P=AT_MEAN, Q=AT_MEAN, X=[[0.25], [0.75]])
    w, states = map_of(Integers, lambda k: 0, Integers), map_of(Matrices(2, 1), lambda Z: rows_in(UNIT, Z))
    distance = map_of(Matrices(2, 1), lambda Y, Z: apart(absolute_value(), Y, Z))

    def near(v: Map, m: Real, ε: Real) -> Formula:
        after = map_of(Matrices(2, 1), lambda Z: word(mixing(HALVES), v, m, Z))
        return uniformly_within(distance, after, AT_MEAN, states, ε)

    proof.have(maps_into(AT_MEAN, states, states), by=unfold(maps_into, rows_in))
    with proof.block():
        ε, l = real("ε"), integer("l")
        given(ε > 0, l >= 0)
        proof.have(near(w, l + 1, ε), by=[averaging_settles(w=w, m=l + 1), unfold(uniformly_within, apart)])
        proof.have(some((w.kind, Integers), lambda v, m: (m >= l) & near(v, m, ε)), by=witness(w, l + 1))


@claim(
    "consensus-limit.retraction",
    title="The limit is a Lipschitz retraction",
    at="§7, Corollary 1",
    expect="proved",
    rebuilt=True,
    rests_on=["consensus-limit", "word-lipschitz"],
)
def consensus_retraction() -> Formula:
    """Under (M2) too, the limit P along an infinite word is M-Lipschitz, lies in the closure of the words, lands on
    consensus states, and fixes those.

    On a compact C there is such a P, by `consensus-limit.map`.
    """
    S = Setting.declared()
    L, w, P, X, Y = S.steady(), function("w", Integers, Labels), state_map(S, "P"), S.state("X"), S.state("Y")
    given(is_limit(S, w, P))
    return both(
        apart(S.N, P(X), P(Y)) <= S.lipschitz_bound(L) * apart(S.N, X, Y),
        uniform_closure(S.distance, generated(mixing(S.A)), S.states)(P),
        spread(S.N, P(X)) == 0,
        implies(spread(S.N, X) == 0, apart(S.N, P(X), X) == 0),
    )


@consensus_retraction.proof
def _(proof: Proof, S: Setting, L: Real, w: Map, P: Map, X: Matrix, Y: Matrix) -> None:
    r = 1 - S.η
    M = S.lipschitz_bound(L)

    def prefix(m: Real) -> Map:
        return map_of(P.domain, lambda Z: S.after(w, m, Z))

    proof.have(r >= 0, by=word_decay(**S.values, w=w, m=0, X=X))
    with proof.block():
        t = integer("t")
        given(t >= 0)
        U, V = S.after(w, t, X), S.after(w, t, Y)
        proof.have((apart(S.N, U, P(X)) <= S.D * r**t) & (apart(S.N, V, P(Y)) <= S.D * r**t))
        proof.have(
            apart(S.N, U, V) <= M * apart(S.N, X, Y),
            by=[word_lipschitz(**S.values, L=L, w=w, m=t, X=X, Y=Y), apart_triangle(N=S.N, X=X, Y=Y, Z=Y)],
        )
        proof.have(
            apart(S.N, P(X), P(Y)) <= M * apart(S.N, X, Y) + 2 * S.D * r**t,
            by=[apart_triangle(N=S.N, X=P(X), Y=U, Z=P(Y)), apart_triangle(N=S.N, X=U, Y=V, Z=P(Y))],
        )
    proof.have(
        apart(S.N, P(X), P(Y)) <= M * apart(S.N, X, Y),
        by=geometric_squeeze(a=apart(S.N, P(X), P(Y)), b=M * apart(S.N, X, Y), C=2 * S.D, r=r),
    )
    powers = map_of(Integers, lambda m: prefix(m))
    convergence = proof.have(
        converges_uniformly(S.distance, powers, P, S.states), by=prefixes_converge(**S.values, w=w, P=P, X=X)
    )
    with proof.block():
        ε, l = real("ε"), integer("l")
        given(ε > 0, l >= 0)
        k = proof.obtain(Integers, lambda k: (k >= 0) & every(
            Integers, lambda j: implies(j >= k, uniformly_within(S.distance, prefix(j), P, S.states, ε))
        ), by=convergence(ε))
        proof.have(
            some(Integers, lambda m: (m >= l) & uniformly_within(S.distance, prefix(m), P, S.states, ε)),
            by=witness(k + l),
        )
    prefixes = proof.last
    proof.have(maps_into(P, S.states, S.states), by=unfold(maps_into))
    proof.have(long_limit(S, P), by=witness(w))
    with proof.block():
        δ = real("δ")
        given(δ > 0)
        m = proof.obtain(
            Integers, lambda m: (m >= 0) & uniformly_within(S.distance, prefix(m), P, S.states, δ), by=prefixes(δ, 0)
        )
        proof.have(generated(mixing(S.A))(prefix(m)), by=[unfold(generated), witness(w, m)])
        proof.have(
            some(
                Maps(P.domain, P.domain),
                lambda f: generated(mixing(S.A))(f) & uniformly_within(S.distance, f, P, S.states, δ),
            ),
            by=witness(prefix(m)),
        )
    proof.conclude(
        by=[long_limits_retract(**S.values, P=P, X=X), apart_bounds(N=S.N, X=P(X), Y=X), unfold(uniform_closure)]
    )


@consensus_retraction.example
def _(proof: Proof) -> None:
    take_settled_averaging(proof, L=0, w=lambda k: 0, P=AT_MEAN, X=[[0.25], [0.75]], Y=[[1], [0.5]])


@lemma("listed-are-approximated")
def listed_are_approximated() -> Formula:
    """A uniformly convergent sequence of maps approximates each of its terms, and its limit."""
    Points = compactness.S
    d, K, G = compactness.distance("d", Points), function("K", Points, Truths), function("G", Integers, Points, Points)
    P, g = variables("P g", Maps(Points, Points))
    given(converges_uniformly(d, G, P, K))

    def near(ε: Number) -> Formula:
        return some(Integers, lambda m: (m >= 0) & uniformly_within(d, G(m), g, K, ε))

    return implies(uniformly_within(d, P, g, K, 0) | near(0), every(Reals, lambda ε: implies(ε > 0, near(ε))))


@listed_are_approximated.proof
def _(proof: Proof, d: Map, K: Map, G: Map, P: Map, g: Map) -> None:
    def near(ε: Number) -> Formula:
        return some(Integers, lambda m: (m >= 0) & uniformly_within(d, G(m), g, K, ε))

    with proof.block(near(0)):
        ε = real("ε")
        given(ε > 0)
        k = proof.obtain(Integers, lambda k: (k >= 0) & uniformly_within(d, G(k), g, K, 0))
        proof.have(near(ε), by=[witness(k), unfold(uniformly_within)])
    with proof.block(uniformly_within(d, P, g, K, 0)):
        ε = real("ε")
        given(ε > 0)
        k = proof.obtain(
            Integers,
            lambda k: (k >= 0) & every(Integers, lambda j: implies(j >= k, uniformly_within(d, G(j), P, K, ε))),
            by=[unfold(converges_uniformly), witness(ε)],
        )
        proof.have(uniformly_within(d, G(k), P, K, ε), by=witness(k))
        with proof.block():
            x = variable("x", K.domain)
            given(K(x))
            proof.chain(d(G(k, x), g(x)), "<=", d(G(k, x), P(x)) + d(P(x), g(x)), "<=", ε)
        proof.have(near(ε), by=[witness(k), unfold(uniformly_within)])


@claim(
    "right-zero-limits.one-generator",
    title="The closure of one generator",
    at="§7",
    expect="proved",
    rests_on=["consensus-limit"],
)
def one_generator() -> Formula:
    """If the powers of one generator F tend to P, then F∘P = P∘F = P, and the maps that the powers approximate
    uniformly are exactly the powers and P.

    P is the limit map of `consensus-limit.map`, along the word that repeats F.
    """
    S = Setting.declared()
    s, P, g, X = variable("s", Labels), state_map(S, "P"), state_map(S, "g"), S.state("X")
    w = map_of(Integers, lambda k: s)
    given(is_limit(S, w, P))

    def near(m: Real, ε: Number) -> Formula:
        return uniformly_within(S.distance, map_of(P.domain, lambda Z: S.after(w, m, Z)), g, S.states, ε)

    approximated = every(Reals, lambda ε: implies(ε > 0, some(Integers, lambda m: (m >= 0) & near(m, ε))))
    listed = uniformly_within(S.distance, P, g, S.states, 0) | some(Integers, lambda m: (m >= 0) & near(m, 0))
    return both(
        apart(S.N, S.after(w, 1, P(X)), P(X)) == 0,
        apart(S.N, P(S.after(w, 1, X)), P(X)) == 0,
        iff(approximated, listed),
    )


@one_generator.proof
def _(proof: Proof, S: Setting, s: Value, P: Map, g: Map, X: Matrix) -> None:
    r, w = 1 - S.η, map_of(Integers, lambda k: s)
    FX, powers = S.after(w, 1, X), map_of((Integers, P.domain), lambda m, Z: S.after(w, m, Z))
    proof.have(both(r >= 0, rows_in(S.C, FX), rows_in(S.C, P(X))), by=word_decay(**S.values, w=w, m=1, X=X))
    shifted = proof.induct(lambda t: identical(S.after(w, t, FX), S.after(w, t + 1, X)), by=unfold(word))
    with proof.block():
        t = integer("t")
        given(t >= 0)
        U, V = S.after(w, t, X), S.after(w, t, FX)
        proof.have(
            both(
                apart(S.N, U, P(X)) <= S.D * r**t,
                apart(S.N, V, P(FX)) <= S.D * r**t,
                apart(S.N, V, P(X)) <= S.D * r * r**t,
            ),
            by=shifted(t),
        )
        proof.have(
            (apart(S.N, P(FX), P(X)) <= S.D * (1 + r) * r**t) & (spread(S.N, P(X)) <= 3 * S.D * r**t),
            by=[
                apart_triangle(N=S.N, X=P(FX), Y=V, Z=P(X)),
                spread_moves_little(N=S.N, X=U, Y=P(X)),
                word_decay(**S.values, w=w, m=t, X=X),
            ],
        )
    proof.have(
        (apart(S.N, P(FX), P(X)) <= 0) & (spread(S.N, P(X)) <= 0),
        by=[
            geometric_squeeze(a=apart(S.N, P(FX), P(X)), b=0, C=S.D * (1 + r), r=r),
            geometric_squeeze(a=spread(S.N, P(X)), b=0, C=3 * S.D, r=r),
        ],
    )
    proof.have(converges_uniformly(S.distance, powers, P, S.states), by=prefixes_converge(**S.values, w=w, P=P, X=X))
    proof.have(is_pseudometric(S.distance), by=norm_pseudometrics(n=S.n, N=S.N))
    proof.conclude(by=[
        words_move_little(**S.values, w=w, m=1, X=P(X)),
        apart_bounds(N=S.N, X=S.after(w, 1, P(X)), Y=P(X)),
        apart_bounds(N=S.N, X=P(FX), Y=P(X)),
        closure_of_convergent(d=S.distance, K=S.states, G=powers, P=P, g=g),
        listed_are_approximated(d=S.distance, K=S.states, G=powers, P=P, g=g),
    ])


@one_generator.example
def _(proof: Proof) -> None:
    take_settled_averaging(proof, s=0, P=AT_MEAN, g=AT_MEAN, X=[[0.25], [0.75]])


@lemma("prefixes-converge")
def prefixes_converge() -> Formula:
    """The prefixes of an infinite word converge uniformly to its limit."""
    S = Setting.declared()
    w, P, _ = function("w", Integers, Labels), state_map(S, "P"), S.state("X")
    given(is_limit(S, w, P))
    return converges_uniformly(S.distance, map_of((Integers, P.domain), lambda m, Z: S.after(w, m, Z)), P, S.states)


@prefixes_converge.proof
def _(proof: Proof, S: Setting, w: Map, P: Map, X: Matrix) -> None:
    proof.have(S.η <= 1, by=word_decay(**S.values, w=w, m=0, X=X))
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        l = proof.obtain(
            Integers,
            lambda l: (l >= 0) & every(Integers, lambda k: implies(k >= l, (1 - S.η) ** k * S.D < ε)),
            by=geometric_decay(r=1 - S.η, C=S.D, ε=ε),
        )
        with proof.block():
            k, Z = integer("k"), matrix("Z", S.n, S.d)
            given(k >= l, rows_in(S.C, Z))
            proof.chain(apart(S.N, S.after(w, k, Z), P(Z)), "<=", S.D * (1 - S.η) ** k, "<=", ε)
        proof.have(some(Integers, lambda l: (l >= 0) & every(Integers, lambda k: implies(
            k >= l, uniformly_within(S.distance, map_of(P.domain, lambda Z: S.after(w, k, Z)), P, S.states, ε)
        ))), by=[witness(l), unfold(uniformly_within)])
