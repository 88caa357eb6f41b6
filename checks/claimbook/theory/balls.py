"""Closed balls are compact."""

from claimbook import *
from claimbook.theory.heine_borel import compact_power, heine_borel_vectors
from claimbook.theory.inequalities import minkowski
from claimbook.theory.norms import euclidean_norm, norm
from claimbook.theory.operators import row_norm
from claimbook.theory.topology import bounded, closed, compact, in_closure, row_distance, vector_distance


def ball(p: Real, R: Real) -> Map:
    """The vectors of length p with norm at most R."""
    return map_of(Vectors(p), lambda x: norm(x) <= R)


def row_ball(n: Real, d: Real, R: Real) -> Map:
    """The matrices whose rows all have norm at most R."""
    return map_of(Matrices(n, d), lambda X: every(n, lambda i: norm(X[i]) <= R))


@lemma("compact-ball")
def compact_ball() -> Formula:
    """A closed ball of vectors is compact."""
    p, R = size("p"), real("R")
    return compact(vector_distance(p), ball(p, R))


@compact_ball.proof
def _(proof: Proof, p: Real, R: Real) -> None:
    d, K = vector_distance(p), ball(p, R)
    with proof.block():
        x, y = vectors("x y", p)
        proof.have(norm(y - x) == norm(x - y), by=unfold(euclidean_norm))
        proof.have(norm(-y) == norm(y), by=unfold(euclidean_norm))
        proof.have(
            (norm(x - y) <= norm(x) + norm(y)) & (norm(y) <= norm(x) + norm(x - y)),
            by=[minkowski(x=x, y=-y), minkowski(x=x, y=y - x)],
        )
    triangle = proof.last
    proof.have(bounded(d, K), by=[unfold(bounded), witness(2 * R)])
    with proof.block():
        a = vector("a", p)
        given(in_closure(d, K, a))
        approached = proof.last
        with proof.block(norm(a) > R):
            z = proof.obtain(Vectors(p), lambda z: K(z) & (norm(z - a) < norm(a) - R), by=approached(norm(a) - R))
            proof.have(false, by=triangle(z, a))
        proof.have(K(a))
    proof.have(closed(d, K), by=unfold(closed))
    proof.conclude(by=heine_borel_vectors(n=p, K=K))


@lemma("compact-row-ball")
def compact_row_ball() -> Formula:
    """A product of closed balls, one for each row, is compact."""
    (n, d), R = sizes("n d"), real("R")
    return compact(row_distance(n, d), row_ball(n, d, R))


@compact_row_ball.proof
def _(proof: Proof, n: Real, d: Real, R: Real) -> None:
    proof.have(compact(vector_distance(d), ball(d, R)), by=compact_ball(p=d, R=R))
    proof.conclude(by=[compact_power(n=n, d=vector_distance(d), K=ball(d, R)), unfold(row_norm)])
