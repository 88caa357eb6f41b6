"""RMSNorm and LayerNorm."""

from claimbook import *
from claimbook.theory.norms import norm


@definition
def centred(z: Vector) -> Vector:
    """The projection onto the vectors whose entries sum to zero."""
    return z - total(z.size, lambda j: z[j]) / z.size


@definition
def rms_norm(z: Vector, ε: Real) -> Vector:
    """The vector over its root mean square, with the stabiliser ε."""
    return z / sqrt(norm(z) ** 2 / z.size + ε)


@notation
def normalised(z: Vector, ε: Real) -> Vector:
    """LayerNorm before its gains and bias."""
    return rms_norm(centred(z), ε)


@notation
def layer_norm(z: Vector, γ: Vector, β: Vector, ε: Real) -> Vector:
    """Centre, normalise, scale by the gains γ and shift by the bias β."""
    return β + γ * normalised(z, ε)


@notation
def zero_sum(z: Vector) -> Formula:
    """The entries sum to zero."""
    return total(z.size, lambda i: z[i]) == 0


@lemma("centring-projects")
def centring_projects() -> Formula:
    """A centred vector sums to zero, and is no longer than the original."""
    z = vector("z", size("d"))
    return zero_sum(centred(z)) & (norm(centred(z)) <= norm(z))


@centring_projects.proof
def _(proof: Proof, d: Real, z: Vector) -> None:
    proof.have(zero_sum(centred(z)), by=unfold(centred))
    proof.have(centred(z) @ centred(z) == z @ z - total(d, lambda i: z[i]) ** 2 / d, by=unfold(centred))
    proof.have(norm(centred(z)) ** 2 <= norm(z) ** 2)


@lemma("rms-norm-radius")
def rms_norm_radius() -> Formula:
    """RMSNorm takes a vector of length r to one of length r/√(r²/d + ε), and keeps a zero sum."""
    z, ε = vector("z", d := size("d")), real("ε")
    given(ε > 0)
    return (norm(rms_norm(z, ε)) == norm(z) / sqrt(norm(z) ** 2 / d + ε)) & implies(
        zero_sum(z), zero_sum(rms_norm(z, ε))
    )


@rms_norm_radius.proof
def _(proof: Proof, d: Real, z: Vector, ε: Real) -> None:
    scale = sqrt(norm(z) ** 2 / d + ε)
    proof.have(scale > 0)
    proof.have(norm(rms_norm(z, ε)) ** 2 == (norm(z) / scale) ** 2, by=unfold(rms_norm))
    proof.have(implies(zero_sum(z), zero_sum(rms_norm(z, ε))), by=unfold(rms_norm))


@lemma("normalised-multiple")
def normalised_multiple() -> Formula:
    """On the zero-sum subspace, normalisation is radial."""
    u, (c, ε) = vector("u", d := size("d")), reals("c ε")
    given(ε > 0, zero_sum(u))
    return normalised(c * u, ε) == c / sqrt(c**2 * norm(u) ** 2 / d + ε) * u


@normalised_multiple.proof
def _(proof: Proof, u: Vector, c: Real) -> None:
    proof.have(centred(c * u) == c * u, by=unfold(centred))
    proof.have(centred(c * u) @ centred(c * u) == c**2 * (u @ u))
    proof.have(norm(centred(c * u)) ** 2 == c**2 * norm(u) ** 2)
