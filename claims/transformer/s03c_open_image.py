"""The image of the whole space under LayerNorm."""

from claimbook import *
from claimbook.theory.compactness import compact_closed, compact_point
from claimbook.theory.inequalities import inner_product_bound
from claimbook.theory.normalisation import *
from claimbook.theory.normalisation_bounds import *
from claimbook.theory.norms import norm
from claimbook.theory.operators import entry_below_norm, norm_from_entries, norm_scaling
from claimbook.theory.topology import compact, in_closure, vector_distance, vector_pseudometric


def parameters() -> tuple[Real, Vector, Vector, Real]:
    """Declare the width, the gains, the bias and a positive stabiliser."""
    d = size("d")
    (γ, β), ε = vectors("γ β", d), real("ε")
    given(ε > 0)
    return d, γ, β, ε


@claim("layernorm-image.derivative", title="The radial derivative", at="§3c", expect="proved")
def radial_derivative() -> Formula:
    """The radius map r/√(r²/d + ε) has the positive derivative ε/(r²/d + ε)^(3/2)."""
    d, (r, ε) = size("d"), reals("r ε")
    given(ε > 0)
    slope = ε / sqrt(r**2 / d + ε) ** 3
    return has_derivative(lambda s: s / sqrt(s**2 / d + ε), r, slope) & (slope > 0)


@radial_derivative.proof
def _(proof: Proof, d: Real, r: Real, ε: Real) -> None:
    proof.have(r**2 / d + ε > 0)


@claim(
    "layernorm-open-image",
    title="The image of the whole space",
    at="§3c",
    expect="proved",
    rests_on=["layernorm-image"],
)
def layernorm_open_image() -> Formula:
    """Over all inputs, normalisation attains exactly the open ball of radius √d in the zero-sum subspace."""
    y, ε = vector("y", d := size("d")), real("ε")
    given(ε > 0)
    return iff(some(Vectors(d), lambda z: y == normalised(z, ε)), zero_sum(y) & (norm(y) < sqrt(d)))


@layernorm_open_image.proof
def _(proof: Proof, d: Real, y: Vector, ε: Real) -> None:
    with proof.block(some(Vectors(d), lambda z: y == normalised(z, ε))):
        z = proof.obtain(Vectors(d), lambda z: y == normalised(z, ε))
        u = normalised(z, ε)
        proof.have(zero_sum(u) & (norm(u) < sqrt(d)), by=normalised_inside(z=z, ε=ε))
        proof.have(y @ y == u @ u)
        proof.have(zero_sum(y) & (norm(y) < sqrt(d)))
    with proof.block(zero_sum(y) & (norm(y) < sqrt(d))):
        s = norm(y)
        proof.have(s**2 < d)
        c = proof.obtain(Reals, lambda c: (c > 0) & (c**2 * (d - s**2) == ε * d), by=witness(sqrt(ε * d / (d - s**2))))
        proof.have(c**2 * s**2 / d + ε == c**2)
        proof.have(c / sqrt(c**2 * s**2 / d + ε) == 1)
        proof.have(
            some(Vectors(d), lambda z: y == normalised(z, ε)), by=[witness(c * y), normalised_multiple(u=y, c=c, ε=ε)]
        )


def outputs(γ: Vector, β: Vector, ε: Real) -> Map:
    return map_of(Vectors(γ.size), lambda y: some(Vectors(γ.size), lambda z: y == layer_norm(z, γ, β, ε)))


@lemma("layernorm-rim-approached")
def rim_approached() -> Formula:
    """The image of a zero-sum vector of length √d is a limit of outputs."""
    d, γ, β, ε = parameters()
    u = vector("u", d)
    given(zero_sum(u), norm(u) == sqrt(d))
    return in_closure(vector_distance(d), outputs(γ, β, ε), β + γ * u)


@rim_approached.proof
def _(proof: Proof, d: Real, γ: Vector, β: Vector, ε: Real, u: Vector) -> None:
    K, g = outputs(γ, β, ε), norm(γ * u)
    with proof.block():
        δ = real("δ")
        given(δ > 0)
        t = proof.obtain(Reals, lambda t: both(t > 0, t <= 1, t * g < δ), by=witness(δ / (δ + g)))
        v = (1 - t) * u
        proof.have(norm(v) < sqrt(d), by=norm_scaling(x=u, c=1 - t))
        z = proof.obtain(Vectors(d), lambda z: v == normalised(z, ε), by=layernorm_open_image(y=v, ε=ε))
        proof.have(K(β + γ * v), by=witness(z))
        proof.have(norm(β + γ * v - (β + γ * u)) == t * g, by=norm_scaling(x=γ * u, c=-t))
        proof.have(some(Vectors(d), lambda y: K(y) & (norm(y - (β + γ * u)) < δ)), by=witness(β + γ * v))
    proof.conclude(by=unfold(in_closure))


@lemma("layernorm-rim-missed")
def rim_missed() -> Formula:
    """Unless the gains annihilate the zero-sum subspace, some limit of outputs is no output."""
    d, γ, β, ε = parameters()
    x = vector("x", d)
    given(norm(γ * centred(x)) > 0)
    return ~compact(vector_distance(d), outputs(γ, β, ε))


@rim_missed.proof
def _(proof: Proof, d: Real, γ: Vector, β: Vector, ε: Real, x: Vector) -> None:
    K, a = outputs(γ, β, ε), γ * centred(x)
    g = proof.obtain(
        Vectors(d), lambda g: zero_sum(g) & every(Vectors(d), lambda v: implies(zero_sum(v), a @ (γ * v) == g @ v)),
        by=zero_sum_functional(a=γ * a), why="on the subspace, the functional y ↦ ⟨a, γy⟩ has a representative",
    )
    represents = proof.have(every(Vectors(d), lambda v: implies(zero_sum(v), a @ (γ * v) == g @ v)))
    proof.chain(g @ centred(x), "==", a @ a, represents(centred(x)), centring_projects(z=x), ">", 0)
    proof.have(norm(g) > 0, by=inner_product_bound(x=g, y=centred(x)))
    c = proof.obtain(Reals, lambda c: (c > 0) & (c * norm(g) == sqrt(d)), by=witness(sqrt(d) / norm(g)))
    u, rim = c * g, β + γ * (c * g)
    proof.have(zero_sum(u) & (norm(u) == sqrt(d)), by=norm_scaling(x=g, c=c))
    proof.chain(a @ (γ * u), "==", c * (g @ g), represents(u), "==", c * norm(g) ** 2, "==", norm(g) * sqrt(d))
    with proof.block(compact(vector_distance(d), K), why="the functional does not attain its supremum"):
        y = proof.obtain(
            Vectors(d),
            lambda y: K(y) & (norm(y - rim) == 0),
            by=[
                vector_pseudometric(n=d),
                rim_approached(γ=γ, β=β, ε=ε, u=u),
                compact_closed(d=vector_distance(d), K=K, c=rim),
            ],
        )
        z = proof.obtain(Vectors(d), lambda z: y == layer_norm(z, γ, β, ε))
        v = normalised(z, ε)
        proof.have(zero_sum(v) & (norm(v) < sqrt(d)), by=normalised_inside(z=z, ε=ε))
        proof.have(γ * u == γ * v, by=entry_below_norm(x=y - rim))
        proof.have(every(d, lambda i: a[i] * (γ[i] * u[i]) == a[i] * (γ[i] * v[i])))
        proof.chain(
            a @ (γ * u), "==", a @ (γ * v), "==", g @ v, represents(v),
            "<=", norm(g) * norm(v), inner_product_bound(x=g, y=v), "<", norm(g) * sqrt(d),
        )
        proof.have(false)


@claim("layernorm-open-image.compact", title="The whole image is seldom compact", at="§3c", expect="proved",
       rests_on=["layernorm-open-image"])
def layernorm_image_compact() -> Formula:
    """The set of all outputs of LayerNorm is compact exactly when D_γP = 0.

    At width 1 that is always so. That the image is bounded is `postnorm-radius`.
    """
    d, γ, β, ε = parameters()
    return iff(compact(vector_distance(d), outputs(γ, β, ε)), every(Vectors(d), lambda x: norm(γ * centred(x)) == 0))


@layernorm_image_compact.proof
def _(proof: Proof, d: Real, γ: Vector, β: Vector, ε: Real) -> None:
    K = outputs(γ, β, ε)
    with proof.block(compact(vector_distance(d), K)):
        x = vector("x", d)
        proof.have(norm(γ * centred(x)) == 0, by=rim_missed(γ=γ, β=β, ε=ε, x=x))
    with proof.block(every(Vectors(d), lambda x: norm(γ * centred(x)) == 0), why="every output is the bias"):
        with proof.block():
            y = vector("y", d)
            given(K(y))
            z = proof.obtain(Vectors(d), lambda z: y == layer_norm(z, γ, β, ε))
            proof.have(norm(γ * centred(z)) == 0, by=witness(z))
            proof.have(γ * centred(z) == 0, by=entry_below_norm(x=γ * centred(z)))
            proof.have(y == β, by=unfold(rms_norm))
        constant = proof.last
        with proof.block():
            p, q = vectors("p q", d)
            given(K(p) & K(q))
            proof.have((p == β) & (q == β), by=[constant(p), constant(q)])
            proof.have(norm(p - q) == 0, by=norm_from_entries(x=p - q, B=0))
        proof.have(compact(vector_distance(d), K), by=compact_point(d=vector_distance(d), K=K))
