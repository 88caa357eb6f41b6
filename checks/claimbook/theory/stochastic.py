"""Probability vectors and stochastic matrices."""

from claimbook import *


@definition(phrase="#1 is a distribution")
def distribution(p: Vector) -> Formula:
    """The entries are non-negative and sum to 1."""
    return (p >= 0) & (total(p.size, lambda i: p[i]) == 1)


@definition(phrase="#1 is stochastic")
def stochastic(A: Matrix) -> Formula:
    """The entries are non-negative, and each row sums to 1."""
    return (A >= 0) & every(A.size, lambda i: total(A.width, lambda j: A[i, j]) == 1)


@notation(latex="I_{#1}")
def identity(n: Integer) -> Matrix:
    """The identity matrix."""
    return matrix_of(n, n, lambda i, j: where(i == j, 1, 0))


@lemma("stochastic-product", automatic=True)
def stochastic_product() -> Formula:
    """A product of stochastic matrices is stochastic."""
    n, m, l = sizes("n m l")
    A, B = matrix("A", n, m), matrix("B", m, l)
    given(stochastic(A), stochastic(B))
    return stochastic(A @ B)


@lemma("term-below-sum")
def term_below_sum() -> Formula:
    """No term of a non-negative sum exceeds the sum."""
    x = vector("x", n := size("n"))
    j = index("j", n)
    given(x >= 0)
    return x[j] <= total(n, lambda k: x[k])


@lemma("bounded-covariance")
def covariance_bound() -> Formula:
    """If one random variable is bounded by 1 and another by M, their covariance is at most M."""
    p, s, h = vectors("p s h", n := size("n"))
    M = real("M")
    given(distribution(p), every(n, lambda i: (abs(s[i]) <= 1) & (abs(h[i]) <= M)))
    return p @ (s * h) - (p @ s) * (p @ h) <= M


@covariance_bound.proof
def _(proof: Proof, n: Real, p: Vector, s: Vector, h: Vector, M: Real) -> None:
    a, b = p @ s, p @ h
    proof.have(every(n, lambda i: p[i] * ((1 - s[i]) * (M + h[i])) >= 0))
    proof.have(every(n, lambda i: p[i] * ((1 + s[i]) * (M - h[i])) >= 0))
    proof.have((abs(a) <= 1) & (abs(b) <= M))
    proof.have(p @ (s * h) <= M - abs(M * a - b))


@lemma("stochastic-mixture", automatic=True)
def stochastic_mixture() -> Formula:
    """The stochastic matrices are convex."""
    (A, B), t = matrices("A B", *sizes("n m")), real("t")
    given(stochastic(A), stochastic(B), t >= 0, t <= 1)
    return stochastic(t * A + (1 - t) * B)


@definition
def covariance(p: Vector, u: Vector, v: Vector) -> Real:
    """The covariance of u and v under the weights p."""
    return p @ (u * v) - (p @ u) * (p @ v)


@lemma("variance-bound", automatic=True)
def variance_bound() -> Formula:
    """A variance is non-negative, and at most half the sum of the squared values."""
    p, v = vectors("p v", size("n"))
    given(distribution(p))
    return (covariance(p, v, v) >= 0) & (covariance(p, v, v) <= v @ v / 2)


@variance_bound.proof
def _(proof: Proof, n: Real, p: Vector, v: Vector) -> None:
    proof.have((p >= 0) & (total(n, lambda i: p[i]) == 1))
    proof.have(every(n, lambda i: p[i] * (v[i] - p @ v) ** 2 >= 0))
    with proof.block():
        i = index("i", n)
        proof.have(
            every(n, lambda j: p[j] * (v[i] - v[j]) ** 2 <= where(j == i, 0, 2 * p[j] * (v[i] ** 2 + v[j] ** 2)))
        )
        row = total(n, lambda j: p[j] * (v[i] - v[j]) ** 2)
        proof.have(row <= 2 * v[i] ** 2 + 2 * p @ (v * v) - 4 * p[i] * v[i] ** 2)
        proof.have(4 * p[i] * (1 - p[i]) * v[i] ** 2 <= v[i] ** 2)
        proof.have(p[i] * row <= v[i] ** 2 - 2 * p[i] * v[i] ** 2 + 2 * p[i] * (p @ (v * v)))
    proof.conclude(by=unfold(covariance))
