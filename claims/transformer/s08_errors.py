"""Theorem 2: which numerical errors stay bounded at every depth."""

from math import inf

from claimbook import *
from claimbook.theory.any_norm import apart, apart_triangle, spread, spread_bounds
from claimbook.theory.compactness import S as Points
from claimbook.theory.compactness import distance
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.recurrences import gronwall, growth, growth_bound
from claimbook.theory.stochastic import stochastic
from claimbook.theory.sums import geometric_bound
from claimbook.theory.topology import is_pseudometric, lipschitz_on, real_distance
from claimbook.theory.words import Labels, triangle_through, word

from .mixing import HALVES, Setting, any_word, mixes, mixing, rows_in, take_averaging
from .s06_2_word_lipschitz import generator_sensitivity, mixing_step, word_decay


@claim(
    "all-depth-error",
    title="An error bound for every depth",
    at="§8, Theorem 2",
    expect="proved",
    rebuilt=True,
    rests_on=["word-lipschitz", "zero-sum-lemma"],
)
def all_depth_error() -> Formula:
    """Approximate weights B that are stochastic, have overlap at least θ, and are within δ of the exact ones in each
    row's sum norm, give an error of at most (M δ D/2) times the sum of (1 - θ)^t over the steps, and so at most
    M δ D/(2θ) at any depth."""
    S = Setting.declared()
    L, B, (θ, δ) = S.steady(), variable("B", S.A.kind), reals("θ δ")
    given(θ > 0, mixes(B, S.C, θ))
    given(
        every(
            (Labels, Matrices(S.n, S.d), S.n),
            lambda s, Y, i: implies(rows_in(S.C, Y), norm(B(s, Y)[i] - S.A(s, Y)[i], 1) <= δ),
        )
    )
    (w, m), X = any_word(), S.state("X")
    scale = S.lipschitz_bound(L) * δ * S.D / 2
    bound = scale * total(m, lambda t: (1 - θ) ** t)
    return (apart(S.N, word(mixing(B), w, m, X), S.after(w, m, X)) <= bound) & (bound <= scale / θ)


@all_depth_error.proof
def _(
    proof: Proof,
    n: Real,
    d: Real,
    N: Map,
    C: Map,
    D: Real,
    A: Map,
    η: Real,
    L: Real,
    B: Map,
    θ: Real,
    δ: Real,
    w: Map,
    m: Real,
    X: Matrix,
) -> None:
    exactly, roughly = Setting(n, d, N, C, D, A, η), Setting(n, d, N, C, D, B, θ)
    c, r, series = L * D / 2, 1 - η, total(m, lambda t: (1 - θ) ** t)

    def e(t: Real | int) -> Real:
        return apart(N, roughly.after(w, t, X), exactly.after(w, t, X))

    proof.have(norm(B(w(0), X)[0] - A(w(0), X)[0], 1) <= δ)
    proof.have(δ >= 0, by=unfold(sum_norm))
    proof.have(
        both(D >= 0, r >= 0, θ <= 1),
        by=[
            word_decay(**exactly.values, w=w, m=0, X=X),
            word_decay(**roughly.values, w=w, m=0, X=X),
            spread_bounds(N=N, X=exactly.after(w, 0, X)),
        ],
    )
    with proof.block():
        t = integer("t")
        given(t >= 0)
        s, U, V, added = w(t), roughly.after(w, t, X), exactly.after(w, t, X), δ * D / 2 * (1 - θ) ** t
        proof.have(
            both(rows_in(C, U), rows_in(C, V), spread(N, U) <= D * (1 - θ) ** t, spread(N, V) <= D * r**t),
            by=[word_decay(**roughly.values, w=w, m=t, X=X), word_decay(**exactly.values, w=w, m=t, X=X)],
        )
        proof.have(stochastic(A(s, U)) & stochastic(B(s, U)), by=unfold(mixes))
        proof.have(
            apart(N, B(s, U) @ U, A(s, U) @ U) <= added,
            by=[mixing_step(N=N, A=B(s, U), B=A(s, U), X=U, Y=U, e=δ), apart_triangle(N=N, X=U, Y=U, Z=U)],
        )
        proof.chain(
            e(t + 1),
            "==", apart(N, B(s, U) @ U, A(s, V) @ V), unfold(word),
            "<=", added + apart(N, A(s, U) @ U, A(s, V) @ V),
            apart_triangle(N=N, X=B(s, U) @ U, Y=A(s, U) @ U, Z=A(s, V) @ V),
            "<=", added + (1 + c * r**t) * e(t),
            generator_sensitivity(**exactly.values, L=L, s=s, X=U, Y=V, Δ=D * r**t),
        )
        proof.have((added >= 0) & (e(t + 1) <= (1 + c * r**t) * e(t) + added))
    proof.have(e(0) == 0, by=[unfold(word), apart_triangle(N=N, X=X, Y=X, Z=X)])
    proof.have((series >= 0) & (series <= 1 / θ), by=geometric_bound(r=1 - θ, n=m))
    proof.chain(
        e(m),
        "<=", growth(c, r, m) * (δ * D / 2 * series),
        gronwall(e=e, b=lambda t: δ * D / 2 * (1 - θ) ** t, c=c, r=r, m=m),
        "<=", exactly.lipschitz_bound(L) * (δ * D / 2 * series), growth_bound(c=c, r=r, m=m),
    )


@all_depth_error.example
def _(proof: Proof) -> None:
    take_averaging(proof, L=0, B=HALVES, θ=1, δ=0, w=lambda k: 0, m=2, X=[[0], [1]])


@claim("additive-error", title="Additive errors add up", at="§8", expect="proved")
def additive_error() -> Formula:
    """If each computed state is within δ of the exact step from the one before, and every exact suffix of the word is
    M-Lipschitz, the error after m steps is at most m M δ.

    The computed states, and the exact steps from them, must stay in the set K on which the Lipschitz bounds hold. The
    text leaves that implicit. The other cases are `additive-error.one-map` and `additive-error.readout`.
    """
    d, K, F = distance("d", Points), function("K", Points, Truths), function("F", Integers, Points, Points)
    x, (M, δ), m = function("x", Integers, Points), reals("M δ"), integer("m")
    given(m >= 0, M >= 0, every(m, lambda t: both(K(x(t + 1)), K(F(t, x(t))), d(F(t, x(t)), x(t + 1)) <= δ)))
    given(every((m, Points, Points), lambda t, y, z: implies(
        K(y), K(z), d(steps(F, t + 1, m, y), steps(F, t + 1, m, z)) <= M * d(y, z)
    )))
    return d(steps(F, 0, m, x(0)), x(m)) <= m * M * δ


@definition
def steps(F: Map, first: Integer, last: Integer, x: Value) -> Value:
    """The state x after the exact steps F(first), ..., F(last - 1)."""
    return recurrence(x, lambda k, y: F(first + k, y), x.kind)(last - first)


@additive_error.proof
def _(proof: Proof, d: Map, F: Map, x: Map, M: Real, δ: Real, m: Real) -> None:
    def hybrid(t: Real | int) -> Value:
        return steps(F, t, m, x(t))

    proof.have(d(hybrid(0), hybrid(0)) == 0, by=unfold(is_pseudometric))
    with proof.induction(lambda t: implies(t <= m, d(hybrid(0), hybrid(t)) <= t * M * δ)) as t, proof.block(t < m):
        split = proof.induct(
            lambda j: steps(F, t, t + 1 + j, x(t)) == steps(F, t + 1, t + 1 + j, F(t, x(t))), by=unfold(steps)
        )
        proof.chain(
            d(hybrid(t), hybrid(t + 1)),
            "==", d(steps(F, t + 1, m, F(t, x(t))), hybrid(t + 1)), split(m - t - 1),
            "<=", M * d(F(t, x(t)), x(t + 1)),
            "<=", M * δ,
        )
        proof.have(
            d(hybrid(0), hybrid(t + 1)) <= (t + 1) * M * δ,
            by=triangle_through(d=d, x=hybrid(0), y=hybrid(t), z=hybrid(t + 1)),
        )
    proof.conclude(by=[proof.last(m), unfold(steps)])


@claim("additive-error.one-map", title="One Lipschitz map", at="§8", expect="proved")
def one_map_error() -> Formula:
    """If each computed state is within δ of the image of the one before under one L-Lipschitz map, the error after m
    steps is at most δ times the sum of L^t over t < m."""
    d, f = distance("d", Points), function("f", Points, Points)
    x, (L, δ), m = function("x", Integers, Points), reals("L δ"), integer("m")
    given(m >= 0, L >= 0, every(m, lambda t: d(f(x(t)), x(t + 1)) <= δ))
    given(every(Points, lambda y, z: d(f(y), f(z)) <= L * d(y, z)))
    return d(iterate(f, m)(x(0)), x(m)) <= δ * total(m, lambda t: L**t)


@one_map_error.proof
def _(proof: Proof, d: Map, f: Map, x: Map, L: Real, δ: Real, m: Real) -> None:
    def series(k: Real) -> Real:
        return total(k, lambda t: L**t)

    proof.have(d(x(0), x(0)) == 0, by=unfold(is_pseudometric))
    horner = proof.induct(lambda k: series(k + 1) == 1 + L * series(k))
    with (
        proof.induction(lambda k: implies(k <= m, d(iterate(f, k)(x(0)), x(k)) <= δ * series(k))) as k,
        proof.block(k < m),
    ):
        y = iterate(f, k)(x(0))
        proof.chain(
            d(f(y), x(k + 1)),
            "<=", L * d(y, x(k)) + δ, triangle_through(d=d, x=f(y), y=f(x(k)), z=x(k + 1)),
            "<=", δ * (1 + L * series(k)),
            "==", δ * series(k + 1), horner(k),
        )
    proof.conclude(by=proof.last(m))


@claim("additive-error.readout", title="A readout scales the error", at="§8", expect="proved")
def readout_error() -> Formula:
    """An L-Lipschitz readout h turns any bound e on the error of a state into the bound L e on its own error.

    The bound e may be that of `all-depth-error`, `additive-error` or `additive-error.one-map`.
    """
    d, K, h = distance("d", Points), function("K", Points, Truths), function("h", Points, Reals)
    (x, y), (L, e) = variables("x y", Points), reals("L e")
    given(L >= 0, lipschitz_on(d, real_distance(), h, K, L), K(x), K(y), d(x, y) <= e)
    return abs(h(x) - h(y)) <= L * e


@readout_error.proof
def _(proof: Proof, d: Map, h: Map, x: Value, y: Value, L: Real, e: Real) -> None:
    proof.chain(abs(h(x) - h(y)), "<=", L * d(x, y), unfold(lipschitz_on), "<=", L * e)


@readout_error.example
def _(proof: Proof) -> None:
    proof.take(d=real_distance(), K=lambda t: true, h=lambda t: 2 * t, x=0, y=1, L=2, e=1)


@claim("argmax-margin", title="A margin preserves the argmax", at="§8", expect="proved")
def argmax_margin() -> Formula:
    """If the winning logit leads by more than twice the error in the max norm, it still wins."""
    (z, y), k, e = vectors("z y", n := size("n")), index("k", n), real("e")
    given(norm(y - z, inf) <= e, every(n, lambda j: implies(j != k, z[k] - z[j] > 2 * e)))
    return every(n, lambda j: implies(j != k, y[k] > y[j]))
