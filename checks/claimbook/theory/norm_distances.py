"""The distances that any norm gives."""

from claimbook import *
from claimbook.theory.any_norm import any_norm, apart, apart_triangle, norm_triangle
from claimbook.theory.compactness import S
from claimbook.theory.topology import is_pseudometric


@lemma("pseudometric-from-triples")
def pseudometric_from_triples() -> Formula:
    """It is enough to check the laws of a pseudometric on each triple of points."""
    d = function("d", S, S, Reals)
    given(
        every(
            S, lambda x, y, z: both(d(x, x) == 0, d(x, y) >= 0, d(x, y) == d(y, x), d(x, z) <= d(x, y) + d(y, z))
        )
    )
    return is_pseudometric(d)


@lemma("norm-pseudometrics")
def norm_pseudometrics() -> Formula:
    """A norm gives a pseudometric on vectors, and one on lists of rows."""
    n, d = sizes("n d")
    N = any_norm(d)
    return is_pseudometric(map_of(Vectors(d), lambda u, v: N(u - v))) & is_pseudometric(
        map_of(Matrices(n, d), lambda X, Y: apart(N, X, Y))
    )


@norm_pseudometrics.proof
def _(proof: Proof, n: Real, d: Real, N: Map) -> None:
    def laws(e: Map, x: Value, y: Value, z: Value) -> Formula:
        return both(e(x, x) == 0, e(x, y) >= 0, e(x, y) == e(y, x), e(x, z) <= e(x, y) + e(y, z))

    between_vectors, between_states = (
        map_of(Vectors(d), lambda u, v: N(u - v)),
        map_of(Matrices(n, d), lambda X, Y: apart(N, X, Y)),
    )
    with proof.block():
        x, y, z = vectors("x y z", d)
        proof.have(
            laws(between_vectors, x, y, z), by=[norm_triangle(N=N, x=x, y=y, z=z), norm_triangle(N=N, x=x, y=y, z=y)]
        )
    proof.have(is_pseudometric(between_vectors), by=pseudometric_from_triples(d=between_vectors))
    with proof.block():
        X, Y, Z = matrices("X Y Z", n, d)
        proof.have(
            laws(between_states, X, Y, Z), by=[apart_triangle(N=N, X=X, Y=Y, Z=Z), apart_triangle(N=N, X=X, Y=Y, Z=Y)]
        )
    proof.conclude(by=pseudometric_from_triples(d=between_states))
