"""The exact Lipschitz constant of LayerNorm, and what it forgets."""

from claimbook import *
from claimbook.theory.normalisation import *
from claimbook.theory.normalisation_bounds import *
from claimbook.theory.norms import norm
from claimbook.theory.operators import norm_scaling

from .s03c_open_image import parameters


@claim(
    "layernorm-lipschitz", title="The exact Lipschitz constant of LayerNorm", at="§3c", expect="proved", rebuilt=True
)
def layernorm_lipschitz() -> Formula:
    """The least Lipschitz constant of LayerNorm is exactly ‖D_γP‖/√ε.

    It is stated as an equivalence: w/√ε is a Lipschitz bound just when w bounds the operator norm of D_γP.
    """
    d, γ, β, ε = parameters()
    w = real("w")
    given(w >= 0)
    return iff(stretches_at_most(γ, β, ε, w), every(Vectors(d), lambda z: norm(γ * centred(z)) <= w * norm(z)))


def stretches_at_most(γ: Vector, β: Vector, ε: Real, w: Real) -> Formula:
    return every(
        Vectors(γ.size), lambda x, y: norm(layer_norm(x, γ, β, ε) - layer_norm(y, γ, β, ε)) <= w / sqrt(ε) * norm(x - y)
    )


@lemma("slope-at-the-origin")
def slope_at_the_origin() -> Formula:
    """A bound on the slope of every chord from the origin of a radial map bounds its slope there."""
    g, b, k, ε = reals("g b k ε")
    given(ε > 0, k >= 0, b >= 0, every(Reals, lambda c: implies(c > 0, c / sqrt(c**2 * k + ε) * g <= b / sqrt(ε) * c)))
    return g <= b


@slope_at_the_origin.proof
def _(proof: Proof, g: Real, b: Real, k: Real, ε: Real) -> None:
    with proof.block(g > b):
        room = (g**2 - b**2) * ε
        proof.have(room > 0)
        c = proof.obtain(
            Reals, lambda c: both(c > 0, c <= 1, c * (b**2 * k) < room), by=witness(room / (room + b**2 * k))
        )
        proof.have(c / sqrt(c**2 * k + ε) * g <= b / sqrt(ε) * c, by=witness(c))
        proof.have(g * sqrt(ε) <= b * sqrt(c**2 * k + ε))
        proof.have(g**2 * ε <= b**2 * (c**2 * k + ε))
        proof.have(c**2 * (b**2 * k) <= c * (b**2 * k))
        proof.have(false)


@layernorm_lipschitz.proof
def _(proof: Proof, d: Real, γ: Vector, β: Vector, ε: Real, w: Real) -> None:
    operator = every(Vectors(d), lambda z: norm(γ * centred(z)) <= w * norm(z))
    with proof.block(operator, why="normalisation is 1/√ε-Lipschitz, and lands in the zero-sum subspace"):
        x, y = vectors("x y", d)
        h = normalised(x, ε) - normalised(y, ε)
        proof.have(zero_sum(h), by=[normalised_inside(z=x, ε=ε), normalised_inside(z=y, ε=ε)])
        proof.chain(
            norm(layer_norm(x, γ, β, ε) - layer_norm(y, γ, β, ε)),
            "==", norm(γ * centred(h)), centred_already(u=h, γ=γ),
            "<=", w * norm(h), witness(h),
            "<=", w / sqrt(ε) * norm(x - y), normalised_lipschitz(x=x, y=y, ε=ε),
        )
    with proof.block(stretches_at_most(γ, β, ε, w), why="compare the origin with points near it"):
        stretch, z = proof.have(stretches_at_most(γ, β, ε, w)), vector("z", d)
        u = centred(z)
        proof.have(zero_sum(u) & (norm(u) <= norm(z)), by=centring_projects(z=z))
        with proof.block():
            c = real("c")
            given(c > 0)
            factor, moved = (
                c / sqrt(c**2 * (norm(u) ** 2 / d) + ε),
                layer_norm(c * u, γ, β, ε) - layer_norm(0 * u, γ, β, ε),
            )
            proof.have(factor > 0)
            proof.have(
                moved == factor * (γ * u), by=[normalised_multiple(u=u, c=c, ε=ε), normalised_multiple(u=u, c=0, ε=ε)]
            )
            proof.chain(
                factor * norm(γ * u),
                "==", norm(factor * (γ * u)), norm_scaling(x=γ * u, c=factor),
                "==", norm(moved), equal_norms(x=moved, y=factor * (γ * u)),
                "<=", w / sqrt(ε) * norm(c * u), stretch(c * u, 0 * u),
                "==", w * norm(u) / sqrt(ε) * c, norm_scaling(x=u, c=c),
            )
        proof.chain(
            norm(γ * u),
            "<=", w * norm(u), slope_at_the_origin(g=norm(γ * u), b=w * norm(u), k=norm(u) ** 2 / d, ε=ε),
            "<=", w * norm(z),
        )


@claim("layernorm-injective", title="What LayerNorm forgets", at="§3c", expect="proved")
def layernorm_injective() -> Formula:
    """Adding a constant to every entry does not change LayerNorm. When no gain is zero, it is injective on the
    zero-sum subspace."""
    d, γ, β, ε = parameters()
    (z, u, v), c = vectors("z u v", d), real("c")
    same = layer_norm(u, γ, β, ε) == layer_norm(v, γ, β, ε)
    return both(
        layer_norm(z + c, γ, β, ε) == layer_norm(z, γ, β, ε),
        implies(every(d, lambda i: γ[i] != 0), zero_sum(u), zero_sum(v), same, u == v),
    )


@layernorm_injective.proof
def _(proof: Proof, d: Real, γ: Vector, β: Vector, ε: Real, z: Vector, u: Vector, v: Vector, c: Real) -> None:
    proof.have(centred(z + c) == centred(z), by=unfold(centred))
    proof.have(normalised(z + c, ε) == normalised(z, ε), by=rms_norm_injective(u=centred(z + c), v=centred(z), ε=ε))
    with proof.block(
        both(every(d, lambda i: γ[i] != 0), zero_sum(u), zero_sum(v), layer_norm(u, γ, β, ε) == layer_norm(v, γ, β, ε))
    ):
        proof.have(normalised(u, ε) == normalised(v, ε))
        proof.have(centred(u) == centred(v), by=rms_norm_injective(u=centred(u), v=centred(v), ε=ε))
        proof.have(u == v, by=unfold(centred))
