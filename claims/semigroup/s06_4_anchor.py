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

    The step that fails is `prior-principal-component.gradient`, and `prior-principal-component.repaired` holds.
    """
    d, N = sizes("d N")
    Π, A, X = function("Π", Vectors(d), Vectors(d)), vector("A", d), matrix("X", N, d)
    given(every(Vectors(d), lambda s: tends_to(map_of(Integers, lambda n: norm(iterate(Π, n)(s) - A, 1)), 0)))
    given(A @ A > 0, every(d, lambda j: total(N, lambda i: X[i, j]) == N * A[j]))
    return some((Reals, Vectors(d)), lambda α, v: both(α > 0, A == α * v, is_first_component(v, X)))


@prior_principal_component.counterexample
def _(proof: Proof) -> None:
    anchor = vector_of([0, 1])
    A, X, Π = proof.take(A=anchor, X=[[2, 1], [-2, 1], [0, 2], [0, 0]], Π=lambda x: (x + anchor) / 2)
    with proof.block():
        s = vector("s", 2)
        error = map_of(Integers, lambda n: norm(iterate(Π, n)(s) - A, 1))
        proof.induct(lambda k: error(k) == 0.5**k * norm(s - A, 1), by=unfold(sum_norm))
        proof.have(tends_to(error, 0), by=geometric_limit(a=error, limit=0, r=0.5, C=norm(s - A, 1)))
    with proof.block():
        α, v = real("α"), vector("v", 2)
        given(α > 0, A == α * v, is_first_component(v, X))
        proof.have(variance_along(X, v) >= 2, by=witness(vector_of([1, 0])))
        proof.have((v[0] == 0) & (v[1] ** 2 == 1))
        proof.have(false, by=unfold(variance_along), why="the variance along A is 1/2")


@claim(
    "prior-principal-component.gradient", title="The anchor has the most gradient", at="§6.4.2, proof of Theorem 6.7",
    expect="refuted",
)
def most_gradient() -> Formula:
    """If gradient descent on a loss converges to A from everywhere, the gradient is at least as large at A as
    elsewhere.

    This reading of the proof's first criterion is ours, and takes Π to be the gradient flow that §6.4.2 goes on to
    name. Descent comes to rest where the gradient is zero, as it does for the loss x²/4.
    """
    loss, slope = variables("loss slope", Maps(Reals, Reals))
    A, s = reals("A s")
    given(every(Reals, lambda x: has_derivative(loss, x, slope(x))))
    given(every(Reals, lambda x: tends_to(map_of(Integers, lambda n: iterate(lambda y: y - slope(y), n)(x)), A)))
    return abs(slope(A)) >= abs(slope(s))


@most_gradient.counterexample
def _(proof: Proof) -> None:
    slope, *_ = proof.take(slope=lambda x: x / 2, loss=lambda x: x**2 / 4, A=0, s=1)
    with proof.block():
        x = real("x")
        orbit = map_of(Integers, lambda n: iterate(lambda y: y - slope(y), n)(x))
        proof.induct(lambda k: abs(orbit(k)) == 0.5**k * abs(x))
        proof.have(tends_to(orbit, 0), by=geometric_limit(a=orbit, limit=0, r=0.5, C=abs(x)))


@claim(
    "prior-principal-component.repaired", title="States along the anchor's line", at="§6.4.2, Theorem 6.7",
    expect="proved",
)
def along_the_anchor() -> Formula:
    """If the states X all lie on the line through 0 and A ≠ 0, then A is a positive multiple of a first principal
    component.

    The repair is ours. It puts a condition on the spread of the states in place of convergence.
    """
    d, N = sizes("d N")
    A, c = vector("A", d), vector("c", N)
    given(A @ A > 0)
    X = matrix_of(N, d, lambda i, j: c[i] * A[j])
    return some((Reals, Vectors(d)), lambda α, v: both(α > 0, A == α * v, is_first_component(v, X)))


@along_the_anchor.proof
def _(proof: Proof, d: Real, N: Real, A: Vector, c: Vector) -> None:
    X = matrix_of(N, d, lambda i, j: c[i] * A[j])
    α = proof.obtain(Reals, lambda α: (α > 0) & (α * α == A @ A), by=witness(sqrt(A @ A)))
    v, spread = A / α, proof.let("spread", (c @ c) / N - (total(N, lambda i: c[i]) / N) ** 2)
    proof.have(total(N, lambda i: c[i]) ** 2 <= N * (c @ c), by=cauchy_schwarz(x=c, y=vector_of(N, lambda i: 1)))
    proof.have(spread >= 0, by=unfold(spread))
    along = proof.have(
        every(Vectors(d), lambda u: variance_along(X, u) == (A @ u) ** 2 * spread), by=unfold(variance_along, spread)
    )
    proof.have((v @ v == 1) & (A @ v == α))
    with proof.block():
        u = vector("u", d)
        given(u @ u == 1)
        proof.have((A @ u) ** 2 <= (A @ A) * (u @ u), by=cauchy_schwarz(x=A, y=u))
        proof.chain(
            variance_along(X, u),
            "==", (A @ u) ** 2 * spread, along(u),
            "<=", (A @ v) ** 2 * spread,
            "==", variance_along(X, v), along(v),
        )
    proof.have(is_first_component(v, X), by=unfold(is_first_component))
    proof.have(A == α * v)
    proof.conclude(by=witness(α, v))
