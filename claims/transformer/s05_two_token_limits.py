"""The closure of the two-token family."""

from claimbook import *
from claimbook.theory.logistic import logistic_increasing, σ
from claimbook.theory.operators import row_norm_from_entries
from claimbook.theory.stochastic import identity, stochastic, stochastic_product
from claimbook.theory.stochastic_sets import at_most_in_the_limit, closed_stochastic_compact, stochastic_limit
from claimbook.theory.topology import *

from .s05_two_token_family import two_token_family
from .two_tokens import A, attained, two_token_entries

Square = Matrices(2, 2)


@definition
def in_triangle(M: Matrix) -> Formula:
    """M is stochastic, and its first column (p1, p2) has p2 ≤ p1."""
    return stochastic(M) & (M[1, 0] <= M[0, 0])


@definition
def is_attention(M: Matrix) -> Formula:
    """Some input has M as its attention matrix."""
    return some(Reals, lambda x1, x2: A(x1, x2) == M)


def from_column(p1: Real, p2: Real) -> Matrix:
    return matrix_of([[p1, 1 - p1], [p2, 1 - p2]])


FAMILY, TRIANGLE = map_of(Square, lambda M: is_attention(M)), map_of(Square, lambda M: in_triangle(M))


@lemma("triangle-entries")
def triangle_entries() -> Formula:
    """The triangle, entry by entry."""
    M = matrix("M", 2, 2)
    p1, p2 = M[0, 0], M[1, 0]
    return iff(in_triangle(M), both(0 <= p2, p2 <= p1, p1 <= 1, M[0, 1] == 1 - p1, M[1, 1] == 1 - p2))


@triangle_entries.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(in_triangle, stochastic))


@lemma("triangle-limit")
def triangle_limit() -> Formula:
    """A limit of points of the triangle is in the triangle."""
    K, M = function("K", Square, Truths), matrix("M", 2, 2)
    given(every(Square, lambda X: implies(K(X), in_triangle(X))), in_closure(row_distance(2, 2), K, M))
    return in_triangle(M)


@triangle_limit.proof
def _(proof: Proof, K: Map, M: Matrix) -> None:
    proof.have(every(Square, lambda X: implies(K(X), stochastic(X) & (X[1, 0] <= X[0, 0]))), by=unfold(in_triangle))
    at_most_in_the_limit(proof, K, M, M[1, 0] - M[0, 0], 2)
    proof.conclude(by=[stochastic_limit(K=K, A=M), unfold(in_triangle)])


@claim(
    "two-token-closure",
    title="The closure is the whole triangle",
    at="§5",
    expect="proved",
    rebuilt=True,
    rests_on=["two-token-family"],
)
def two_token_closure() -> Formula:
    """The closure of the attained matrices is the whole triangle 0 ≤ p2 ≤ p1 ≤ 1 of first columns.

    That this is a compact monoid is `two-token-closure.monoid`.
    """
    M = matrix("M", 2, 2)
    return iff(in_closure(row_distance(2, 2), FAMILY, M), in_triangle(M))


@two_token_closure.proof
def _(proof: Proof, M: Matrix) -> None:
    d, p1, p2 = row_distance(2, 2), M[0, 0], M[1, 0]
    with proof.block():
        X = matrix("X", 2, 2)
        given(is_attention(X))
        x1, x2 = proof.obtain(Reals, lambda x1, x2: A(x1, x2) == X)
        a, b = x1 * (x1 - x2), x2 * (x1 - x2)
        proof.have(X == from_column(σ(a), σ(b)), by=two_token_entries(x1=x1, x2=x2))
        proof.have(b <= a)
        proof.have(
            both(0 <= σ(b), σ(b) <= σ(a), σ(a) <= 1), by=[logistic_increasing(s=b, t=a), logistic_increasing(s=a, t=b)]
        )
        proof.have(in_triangle(X), by=triangle_entries(M=X))
    proof.have(implies(in_closure(d, FAMILY, M), in_triangle(M)), by=triangle_limit(K=FAMILY, M=M))
    with proof.block(in_triangle(M), why="the open triangle is dense"):
        proof.have(both(0 <= p2, p2 <= p1, p1 <= 1, M[0, 1] == 1 - p1, M[1, 1] == 1 - p2), by=triangle_entries(M=M))
        with proof.block():
            ε = real("ε")
            given(ε > 0)
            t = proof.obtain(Reals, lambda t: both(t > 0, t < 1, 2 * t < ε), by=witness(smaller(ε / 3, 0.5)))
            q1, q2 = proof.obtain(
                Reals, lambda q1, q2: both(0 < q2, q2 < q1, q1 < 1, abs(q1 - p1) <= t, abs(q2 - p2) <= t),
                by=witness((1 - t) * p1 + 2 * t / 3, (1 - t) * p2 + t / 3),
            )
            proof.have(attained(q1, q2), by=two_token_family(p1=q1, p2=q2))
            y1, y2 = proof.obtain(Reals, lambda y1, y2: (A(y1, y2)[0, 0] == q1) & (A(y1, y2)[1, 0] == q2))
            N = from_column(q1, q2)
            proof.have(A(y1, y2) == N, by=two_token_entries(x1=y1, x2=y2))
            proof.have(is_attention(N), by=witness(y1, y2))
            proof.chain(d(N, M), "<=", sqrt(2) * t, row_norm_from_entries(X=N - M, B=t), "<", ε)
            proof.have(some(Square, lambda X: is_attention(X) & (d(X, M) < ε)), by=witness(N))
        proof.have(in_closure(d, FAMILY, M), by=unfold(in_closure))


@claim("two-token-closure.monoid", title="The triangle is a compact monoid", at="§5", expect="proved", rebuilt=True)
def triangle_monoid() -> Formula:
    """The triangle is compact, and holds the identity and all products. If P and Q have first columns p and q, that of
    PQ is r_i = p_i q1 + (1 - p_i)q2, so r1 - r2 = (p1 - p2)(q1 - q2)."""
    P, Q = matrices("P Q", 2, 2)
    given(in_triangle(P), in_triangle(Q))
    p, q, r = P.T[0], Q.T[0], (P @ Q).T[0]
    return both(
        r == p * q[0] + (1 - p) * q[1], r[0] - r[1] == (p[0] - p[1]) * (q[0] - q[1]),
        in_triangle(P @ Q), in_triangle(identity(2)), compact(row_distance(2, 2), TRIANGLE),
    )


@triangle_monoid.proof
def _(proof: Proof, P: Matrix, Q: Matrix) -> None:
    p, q, r = P.T[0], Q.T[0], (P @ Q).T[0]
    with proof.block():
        M = matrix("M", 2, 2)
        given(in_closure(row_distance(2, 2), TRIANGLE, M))
        proof.have(in_triangle(M), by=triangle_limit(K=TRIANGLE, M=M))
    proof.have(closed(row_distance(2, 2), TRIANGLE), by=unfold(closed))
    proof.have(compact(row_distance(2, 2), TRIANGLE), by=closed_stochastic_compact(K=TRIANGLE))
    proof.have(
        both(r == p * q[0] + (1 - p) * q[1], r[0] - r[1] == (p[0] - p[1]) * (q[0] - q[1]), r[1] <= r[0]),
        by=[triangle_entries(M=P), triangle_entries(M=Q)],
    )
    proof.have(in_triangle(P @ Q), by=[stochastic_product(A=P, B=Q), unfold(in_triangle)])
    proof.have(in_triangle(identity(2)))
