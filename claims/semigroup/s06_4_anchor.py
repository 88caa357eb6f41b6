"""Theorem 6.7: the anchor as the first principal component."""

from claimbook import *
from claimbook.theory.inequalities import cauchy_schwarz
from claimbook.theory.limits import geometric_limit, tends_to
from claimbook.theory.norms import norm, sum_norm


@definition
def variance_along(X: Matrix, v: Vector) -> Real:
    """The variance of the rows of X in the direction v."""
    return total(X.size, lambda i: (X[i] @ v) ** 2) / X.size - (total(X.size, lambda i: X[i] @ v) / X.size) ** 2


@definition
def is_first_component(v: Vector, X: Matrix) -> Formula:
    """v is a unit vector along which the rows of X vary most."""
    return (v @ v == 1) & every(
        Vectors(v.size), lambda u: implies(u @ u == 1, variance_along(X, u) <= variance_along(X, v))
    )


@claim(
    "prior-principal-component", title="The anchor is the first principal component", at="§6.4.2, Theorem 6.7",
    expect="refuted", rests_on=["yonglin", "principal-collapse"],
)
def prior_principal_component() -> Formula:
    """If every orbit converges to A, then A is a positive multiple of a first principal component of the states X.

    We grant convergence, A ≠ 0, and that the states are centred on A. The proof equates the place of an attractor with
    a direction of variance, and the two are independent. In the witness, Π is gradient descent on half the squared
    distance to A, so the gradients have the same covariance as the states; its leading axis is perpendicular to A.

    A version that holds is `prior-principal-component.repaired`.
    """
    d, N = sizes("d N")
    Π, A, X = function("Π", Vectors(d), Vectors(d)), vector("A", d), matrix("X", N, d)
    given(every(Vectors(d), lambda s: tends_to(map_of(Integers, lambda n: norm(iterate(Π, n)(s) - A, 1)), 0)))
    given(A @ A > 0, every(d, lambda j: total(N, lambda i: X[i, j]) == N * A[j]))
    return some((Reals, Vectors(d)), lambda α, v: both(α > 0, A == α * v, is_first_component(v, X)))


@prior_principal_component.counterexample
def _(proof: Proof) -> None:
    anchor = vector_of([3, 3])
    A, X, Π = proof.take(A=anchor, X=[[5, 1], [1, 5], [4, 4], [2, 2]], Π=lambda x: (x + anchor) / 2)
    with proof.block():
        s = vector("s", 2)
        error = map_of(Integers, lambda n: norm(iterate(Π, n)(s) - A, 1))
        proof.induct(lambda k: error(k) == 0.5**k * norm(s - A, 1), by=unfold(sum_norm))
        proof.have(tends_to(error, 0), by=geometric_limit(a=error, limit=0, r=0.5, C=norm(s - A, 1)))
    with proof.block():
        α, v = real("α"), vector("v", 2)
        given(α > 0, A == α * v, is_first_component(v, X))
        proof.have(variance_along(X, v) >= 3, by=witness(vector_of([0.6, -0.8])))
        proof.have((v[0] == v[1]) & (2 * v[1] ** 2 == 1))
        proof.have(false, by=unfold(variance_along), why="the variance along A is 1")


@definition
def mean_square_along(X: Matrix, v: Vector) -> Real:
    """The mean square of the rows of X in the direction v, measured from 0 and not from their mean."""
    return total(X.size, lambda i: (X[i] @ v) ** 2) / X.size


@claim(
    "prior-principal-component.repaired", title="The first component about the origin", at="§6.4.2, Theorem 6.7",
    expect="proved", ours=True,
)
def about_the_origin() -> Formula:
    """If the states X are centred on A ≠ 0 and vary equally in every direction, then A is a positive multiple of the
    direction in which their mean square is largest.

    So the theorem holds of uncentred principal components, when the scatter about the anchor favours no direction.
    """
    d, N = sizes("d N")
    A, X, scatter = vector("A", d), matrix("X", N, d), real("scatter")
    given(A @ A > 0, every(d, lambda j: total(N, lambda i: X[i, j]) == N * A[j]))
    given(every(Vectors(d), lambda u: variance_along(X, u) == scatter * (u @ u)))
    return some((Reals, Vectors(d)), lambda α, v: both(α > 0, A == α * v, v @ v == 1, leads(v, X)))


def leads(v: Vector, X: Matrix) -> Formula:
    return every(Vectors(v.size), lambda u: implies(u @ u == 1, mean_square_along(X, u) <= mean_square_along(X, v)))


@about_the_origin.proof
def _(proof: Proof, d: Real, N: Real, A: Vector, X: Matrix, scatter: Real) -> None:
    with proof.block():
        u = vector("u", d)
        proof.chain(
            total(N, lambda i: X[i] @ u),
            "==", total(d, lambda j: total(N, lambda i: X[i, j]) * u[j]),
            "==", total(d, lambda j: N * A[j] * u[j]),
        )
        proof.have(variance_along(X, u) == scatter * (u @ u), by=witness(u))
        proof.have(
            mean_square_along(X, u) == scatter * (u @ u) + (A @ u) ** 2, by=unfold(mean_square_along, variance_along)
        )
    along = proof.last
    α = proof.obtain(Reals, lambda α: (α > 0) & (α * α == A @ A), by=witness(sqrt(A @ A)))
    v = A / α
    proof.have((v @ v == 1) & (A @ v == α))
    with proof.block():
        u = vector("u", d)
        given(u @ u == 1)
        proof.have((A @ u) ** 2 <= (A @ A) * (u @ u), by=cauchy_schwarz(x=A, y=u))
        proof.chain(
            mean_square_along(X, u),
            "==", scatter + (A @ u) ** 2, along(u),
            "<=", scatter + α**2,
            "==", mean_square_along(X, v), along(v),
        )
    proof.have(A == α * v)
    proof.conclude(by=witness(α, v))


@about_the_origin.example
def _(proof: Proof) -> None:
    proof.take(A=[2, 3], X=[[1, 2], [1, 4], [3, 2], [3, 4]], scatter=1)
