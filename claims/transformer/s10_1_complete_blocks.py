"""§10: what residual additions and normalisation do to the mixing theorem."""

from math import inf

from claimbook import *
from claimbook.theory.balls import compact_row_ball, row_ball
from claimbook.theory.calculus import bounded_slope
from claimbook.theory.compactness import S as Points
from claimbook.theory.compactness import compact_bounded, distance
from claimbook.theory.inequalities import minkowski
from claimbook.theory.normalisation import centred, layer_norm, normalised, rms_norm_radius
from claimbook.theory.norms import norm
from claimbook.theory.operators import entry_below_norm
from claimbook.theory.topology import *
from claimbook.theory.words import *

from .s09_3_not_equicontinuous import not_equicontinuous
from .width_two import INTERVAL, g, powers


@claim("prenorm-unbounded", title="PreNorm bounds nothing", at="§10, PreNorm", expect="proved")
def prenorm_unbounded() -> Formula:
    """A residual step that adds a nonzero constant b leaves no nonempty compact set invariant."""
    d = size("d")
    (b, x), K = vectors("b x", d), function("K", Vectors(d), Truths)
    given(b != 0, K(x), maps_into(map_of(Vectors(d), lambda y: y + b), K, K))
    return ~compact(vector_distance(d), K)


@prenorm_unbounded.proof
def _(proof: Proof, d: Real, b: Vector, x: Vector, K: Map) -> None:
    orbit = proof.induct(lambda m: K(x + m * b), by=unfold(maps_into), why="the orbit is x + m b")
    i = proof.obtain(d, lambda i: b[i] != 0)
    with proof.block(compact(vector_distance(d), K)):
        B = proof.obtain(
            Reals,
            lambda B: every(Vectors(d), lambda y: implies(K(y), norm(y - x) <= B)),
            by=[compact_bounded(d=vector_distance(d), K=K, c=x), vector_pseudometric(n=d)],
        )
        m = proof.obtain(Integers, lambda m: (m >= 0) & (abs(m * b[i]) > B), by=witness(ceil(abs(B / b[i])) + 1))
        proof.have(norm(m * b) <= B, by=[orbit(m), witness(x + m * b)])
        proof.have(abs(m * b[i]) <= norm(m * b), by=entry_below_norm(x=m * b))
        proof.have(false)


@prenorm_unbounded.example
def _(proof: Proof) -> None:
    proof.take(b=[1, 2], x=[3, 1], K=lambda y: y[0] >= 0)


@claim("postnorm-radius", title="PostNorm bounds the rows", at="§10, PostNorm", expect="proved")
def postnorm_radius() -> Formula:
    """Whatever its input, LayerNorm gives a row of norm at most √d times the largest gain, plus the norm of the bias.

    The invariant domain that this gives is `postnorm-radius.invariant`.
    """
    (z, γ, β), ε = vectors("z γ β", d := size("d")), real("ε")
    given(ε > 0)
    return norm(layer_norm(z, γ, β, ε)) <= norm(γ, inf) * sqrt(d) + norm(β)


@postnorm_radius.proof
def _(proof: Proof, d: Real, z: Vector, γ: Vector, β: Vector, ε: Real) -> None:
    u, top = normalised(z, ε), norm(γ, inf)
    proof.have(norm(u) ** 2 <= d, by=rms_norm_radius(z=centred(z), ε=ε))
    proof.have(every(d, lambda i: γ[i] ** 2 <= top**2))
    proof.have(every(d, lambda i: (γ[i] * u[i]) ** 2 <= top**2 * u[i] ** 2))
    proof.chain(norm(γ * u) ** 2, "<=", top**2 * norm(u) ** 2, "<=", (top * sqrt(d)) ** 2)
    proof.have(norm(γ * u) <= top * sqrt(d))
    proof.conclude(by=minkowski(x=β, y=γ * u))


@claim(
    "postnorm-radius.invariant", title="PostNorm has a compact invariant domain", at="§10, PostNorm", expect="proved",
    rests_on=["postnorm-radius"],
)
def postnorm_invariant() -> Formula:
    """Let each of finitely many blocks be any map H of the states, followed by its own LayerNorm on each row. With R
    the largest of their radii, the states whose rows have norm at most R form a compact set that every block preserves.
    """
    n, d, m = sizes("n d m")
    H, (γ, β), ε = function("H", Integers, Matrices(n, d), Matrices(n, d)), matrices("γ β", m, d), vector("ε", m)
    given(ε > 0)
    K = row_ball(n, d, common_radius(γ, β))
    return compact(row_distance(n, d), K) & every(m, lambda s: maps_into(postnorm(H(s), γ[s], β[s], ε[s]), K, K))


def common_radius(γ: Matrix, β: Matrix) -> Real:
    return maximum(γ.size, lambda s: norm(γ[s], inf) * sqrt(γ.width) + norm(β[s]))


def postnorm(H: Map, γ: Vector, β: Vector, ε: Real) -> Map:
    return map_of(H.domain, lambda X: matrix_of(X.size, lambda i: layer_norm(H(X)[i], γ, β, ε)))


@postnorm_invariant.proof
def _(proof: Proof, n: Real, d: Real, m: Real, H: Map, γ: Matrix, β: Matrix, ε: Vector) -> None:
    R = common_radius(γ, β)
    with proof.block():
        s, X, i = index("s", m), matrix("X", n, d), index("i", n)
        proof.chain(
            norm(layer_norm(H(s, X)[i], γ[s], β[s], ε[s])),
            "<=", norm(γ[s], inf) * sqrt(d) + norm(β[s]), postnorm_radius(z=H(s, X)[i], γ=γ[s], β=β[s], ε=ε[s]),
            "<=", R,
        )
    proof.conclude(by=[compact_row_ball(n=n, d=d, R=R), unfold(maps_into)])


@postnorm_invariant.example
def _(proof: Proof) -> None:
    proof.take(n=2, d=2, m=2, H=lambda s, X: 2 * X, γ=[[1, 2], [2, 1]], β=[[3, 4], [4, 3]], ε=[1, 0.5])


@claim("nonexpansive-closure", title="Nonexpansive blocks compose safely", at="§10", expect="conditional")
def nonexpansive_closure() -> Formula:
    """If every block preserves a compact set and is nonexpansive on it, the words have a compact monoid as closure."""
    d, K, F = distance("d", Points), function("K", Points, Truths), function("F", Labels, Points, Points)
    given(compact(d, K), every(Labels, lambda s: maps_into(F(s), K, K) & lipschitz_on(d, d, F(s), K, 1)))
    return compact_monoid(d, uniform_closure(d, generated(F), K), K)


@nonexpansive_closure.proof
def _(proof: Proof, d: Map, K: Map, F: Map) -> None:
    with proof.block(why="every word is nonexpansive"):
        w, m, (x, y) = function("w", Integers, Labels), integer("m"), variables("x y", Points)
        given(m >= 0, K(x), K(y))
        proof.induct(
            lambda k: both(K(word(F, w, k, x)), K(word(F, w, k, y)), d(word(F, w, k, x), word(F, w, k, y)) <= d(x, y)),
            by=unfold(word, maps_into, lipschitz_on),
        )
        proof.have(K(word(F, w, m, x)) & (d(word(F, w, m, x), word(F, w, m, y)) <= d(x, y)), by=proof.last(m))
    proof.have(common_modulus(d, generated(F), K), by=lipschitz_words(d=d, K=K, F=F, M=1))
    proof.conclude(by=any_modulus(d=d, K=K, F=F))


@claim("nonexpansive-closure.modulus", title="Any common modulus will do", at="§10", expect="conditional")
def any_modulus() -> Formula:
    """It is enough that all words share a modulus of continuity."""
    d, K, F = distance("d", Points), function("K", Points, Truths), function("F", Labels, Points, Points)
    given(compact(d, K), common_modulus(d, generated(F), K))
    return compact_monoid(d, uniform_closure(d, generated(F), K), K)


@any_modulus.proof
def _(proof: Proof, d: Map, K: Map, F: Map) -> None:
    proof.have(is_monoid(generated(F)), by=words_form_monoid(F=F))
    proof.conclude(by=closure_of_monoid(d=d, K=K, F=generated(F)))


@claim(
    "nonexpansive-closure.expanding",
    title="A constant above 1 will not",
    at="§10",
    expect="proved",
    rests_on=["iterates-not-equicontinuous"],
)
def expanding_layers() -> Formula:
    """The map g of §9 is 2-Lipschitz, yet its iterates share no modulus of continuity."""
    d = real_distance()
    return lipschitz_on(d, d, g, INTERVAL, 2) & ~equicontinuous(d, d, powers(g), INTERVAL)


@expanding_layers.proof
def _(proof: Proof) -> None:
    with proof.block():
        s, t = reals("s t")
        proof.have(abs(g(s) - g(t)) <= 2 * abs(s - t), by=[bounded_slope(f=g, L=2, s=s, t=t), unfold(g)])
    proof.conclude(by=not_equicontinuous())
