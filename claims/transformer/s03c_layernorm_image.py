"""The exact image of a ball under LayerNorm."""

from claimbook import *
from claimbook.theory.normalisation import *
from claimbook.theory.norms import norm


@definition
def radius(R: Real, d: Real, ε: Real) -> Real:
    """Where normalisation at width d sends the radius R."""
    return R / sqrt(R**2 / d + ε)


@lemma("radius-increases")
def radius_increases() -> Formula:
    """The radius map is increasing."""
    r, R, d, ε = reals("r R d ε")
    given(0 <= r, r <= R, d >= 1, ε > 0)
    return radius(r, d, ε) <= radius(R, d, ε)


@lemma("radius-attained")
def radius_attained() -> Formula:
    """Each smaller radius s is the image of a multiple of s that is at most R."""
    s, R, d, ε = reals("s R d ε")
    given(R >= 0, d >= 1, ε > 0, 0 <= s, s <= radius(R, d, ε))
    return some(Reals, lambda c: both(c > 0, c * s <= R, c / sqrt(c**2 * s**2 / d + ε) == 1))


@radius_attained.proof
def _(proof: Proof, s: Real, R: Real, d: Real, ε: Real) -> None:
    proof.have(s**2 * (R**2 / d + ε) <= R**2, by=unfold(radius))
    proof.have(s**2 < d)
    c = proof.obtain(Reals, lambda c: (c > 0) & (c**2 * (d - s**2) == ε * d), by=witness(sqrt(ε * d / (d - s**2))))
    proof.have((c * s <= R) & (c / sqrt(c**2 * s**2 / d + ε) == 1))
    proof.conclude(by=witness(c))


@claim(
    "layernorm-image",
    title="The image of a ball under LayerNorm",
    at="§3c",
    expect="proved",
    rebuilt=True,
    headline=True,
)
def layernorm_image() -> Formula:
    """LayerNorm maps the ball of radius R onto exactly the ball of radius R/√(R²/d + ε) in the zero-sum subspace,
    scaled by the gains and shifted by the bias."""
    d, (R, ε) = size("d"), reals("R ε")
    γ, β, y = vectors("γ β y", d)
    given(R >= 0, ε > 0)
    return iff(
        some(Vectors(d), lambda z: (norm(z) <= R) & (y == layer_norm(z, γ, β, ε))),
        some(Vectors(d), lambda u: both(zero_sum(u), norm(u) <= radius(R, d, ε), y == β + γ * u)),
    )


@layernorm_image.proof
def _(proof: Proof, d: Real, R: Real, ε: Real, γ: Vector, β: Vector, y: Vector) -> None:
    def attained_from(z: Vector) -> Formula:
        return (norm(z) <= R) & (y == layer_norm(z, γ, β, ε))

    def stands_for(u: Vector) -> Formula:
        return both(zero_sum(u), norm(u) <= radius(R, d, ε), y == β + γ * u)

    with proof.block(some(Vectors(d), attained_from), why="the image lies in the ball"):
        z = proof.obtain(Vectors(d), attained_from)
        proof.have(zero_sum(centred(z)) & (norm(centred(z)) <= R), by=centring_projects(z=z))
        proof.chain(
            norm(normalised(z, ε)),
            "==", radius(norm(centred(z)), d, ε), rms_norm_radius(z=centred(z), ε=ε),
            "<=", radius(R, d, ε), radius_increases(r=norm(centred(z)), R=R, d=d, ε=ε),
        )
        proof.have(some(Vectors(d), stands_for), by=[witness(normalised(z, ε)), rms_norm_radius(z=centred(z), ε=ε)])
    with proof.block(some(Vectors(d), stands_for), why="each point of the ball is attained"):
        u = proof.obtain(Vectors(d), stands_for)
        c = proof.obtain(
            Reals,
            lambda c: both(c > 0, c * norm(u) <= R, c / sqrt(c**2 * norm(u) ** 2 / d + ε) == 1),
            by=radius_attained(s=norm(u), R=R, d=d, ε=ε),
        )
        proof.have(normalised(c * u, ε) == u, by=normalised_multiple(u=u, c=c, ε=ε))
        proof.have(norm(c * u) == c * norm(u))
        proof.have(some(Vectors(d), attained_from), by=witness(c * u))


@layernorm_image.figure
def _() -> Figure:
    return Figure(
        "The image's radius against R at ε = 1, for three widths d. It approaches √d and never reaches it.",
        curves(lambda R, d: radius(R, d, 1), 0, 12, each=[2, 4, 16]),
        x="R",
    )


@claim("layernorm-image.sharp", title="The radius cannot be lowered", at="§3c", expect="proved", rebuilt=True)
def layernorm_image_sharp() -> Formula:
    """From width 2 on, some input of length at most R is normalised to exactly the stated radius."""
    d, (R, ε) = size("d"), reals("R ε")
    given(d >= 2, R >= 0, ε > 0)
    return some(Vectors(d), lambda z: (norm(z) <= R) & (norm(normalised(z, ε)) == radius(R, d, ε)))


@layernorm_image_sharp.proof
def _(proof: Proof, d: Real, R: Real, ε: Real) -> None:
    z = R / sqrt(2) * vector_of(d, lambda i: where(i == 0, 1, 0) - where(i == 1, 1, 0))
    proof.have(zero_sum(z) & (z @ z == R**2))
    proof.have(centred(z) == z, by=unfold(centred))
    proof.have(centred(z) @ centred(z) == z @ z)
    proof.have((norm(z) == R) & (norm(centred(z)) == R))
    proof.have(norm(normalised(z, ε)) == radius(R, d, ε), by=rms_norm_radius(z=centred(z), ε=ε))
    proof.conclude(by=witness(z))
