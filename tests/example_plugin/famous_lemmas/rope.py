from claimbook import *


@definition
def rotated(v: Vector, angle: Real) -> Vector:
    """A pair of coordinates, turned by the angle."""
    return vector_of([v[0] * cos(angle) - v[1] * sin(angle), v[0] * sin(angle) + v[1] * cos(angle)])


@claim("rope-relative", title="Rotary embeddings see relative positions", expect="proved")
def rope_relative() -> Formula:
    """Turning the pairs of a query by s θ and those of a key by t θ gives a score that depends only on t - s."""
    q, k = matrices("q k", d := size("d"), 2)
    θ, (s, t) = vector("θ", d), reals("s t")
    score = total(d, lambda j: rotated(q[j], s * θ[j]) @ rotated(k[j], t * θ[j]))
    return score == total(d, lambda j: q[j] @ rotated(k[j], (t - s) * θ[j]))
