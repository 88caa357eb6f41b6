"""The radius and the Lipschitz constant of one head."""

from claimbook import *
from claimbook.theory.attention import attention_weights, masked_softmax_distribution
from claimbook.theory.inequalities import minkowski
from claimbook.theory.norms import norm
from claimbook.theory.operators import *
from claimbook.theory.stochastic import distribution

from .head import Head, head, illustrate
from .s03a_scores import projected_rows, weights_lipschitz


@lemma("mixture-difference")
def mixture_difference() -> Formula:
    """Two mixtures differ by at most the change in their rows, plus the effect of the change in their weights."""
    n, d = sizes("n d")
    (p, q), (V, U), r = vectors("p q", n), matrices("V U", n, d), real("r")
    given(distribution(p), every(n, lambda j: norm(V[j] - U[j]) <= r))
    return norm(p @ V - q @ U) <= r + norm((p - q) @ U)


@mixture_difference.proof
def _(proof: Proof, p: Vector, q: Vector, V: Matrix, U: Matrix, r: Real) -> None:
    proof.conclude(by=[minkowski(x=p @ (V - U), y=(p - q) @ U), norm_of_average(p=p, V=V - U, r=r)])


def value_projection(h: Head) -> tuple[Matrix, Vector, Real, Real]:
    """Declare the values' weights and bias, a bound on the weights' operator norm, and v_R."""
    d_v = size("d_v")
    W_V, b_V, (w_V, v_R) = matrix("W_V", h.d, d_v), vector("b_V", d_v), reals("w_V v_R")
    given(operator_bound(W_V, w_V), v_R == h.R * w_V + norm(b_V))
    return W_V, b_V, w_V, v_R


@lemma("head-rows")
def head_rows() -> Formula:
    """What both bounds on a head need to know of its weights and its values."""
    h = head()
    (W_V, b_V, w_V, v_R), X, Y, i = value_projection(h), h.state("X"), h.state("Y"), index("i", h.n)
    p, q, V, U = h.weights(X)[i], h.weights(Y)[i], affine(X, W_V, b_V), affine(Y, W_V, b_V)
    return both(
        total(h.n, lambda j: p[j] - q[j]) == 0,
        every(h.n, lambda j: norm(U[j]) <= v_R),
        norm(p @ V) <= v_R,
        norm(p @ V - q @ U) <= w_V * row_norm(X - Y) + norm((p - q) @ U),
    )


@head_rows.proof
def _(proof: Proof, h: Head, W_V: Matrix, b_V: Vector, w_V: Real, v_R: Real, X: Matrix, Y: Matrix, i: Real) -> None:
    r = w_V * row_norm(X - Y)
    p, q, V, U = h.weights(X)[i], h.weights(Y)[i], affine(X, W_V, b_V), affine(Y, W_V, b_V)
    for Z in (X, Y):
        softmax = masked_softmax_distribution(allowed=h.E[i], s=h.scores(Z)[i])
        proof.have(distribution(h.weights(Z)[i]), by=[softmax, unfold(attention_weights)])
    proof.have(total(h.n, lambda j: p[j] - q[j]) == 0)
    with proof.block():
        j = index("j", h.n)
        proof.have(
            both(norm(V[j]) <= v_R, norm(U[j]) <= v_R, norm(V[j] - U[j]) <= r),
            by=projected_rows(W=W_V, b=b_V, X=X, Y=Y, w=w_V, R=h.R, r=v_R, i=j),
        )
    proof.have(norm(p @ V) <= v_R, by=norm_of_average(p=p, V=V, r=v_R))
    proof.have(norm(p @ V - q @ U) <= r + norm((p - q) @ U), by=mixture_difference(p=p, q=q, V=V, U=U, r=r))


@claim("head-bounds", title="The radius and Lipschitz constant of a head", at="§3a", expect="proved", rebuilt=True,
       rests_on=["weights-lipschitz"])
def head_bounds() -> Formula:
    """On the ball, a head H(X) = A(X)V(X) has row norm at most v_R = R‖W_V‖ + ‖b_V‖, and Lipschitz constant at most
    ‖W_V‖ + v_R L_s."""
    h = head()
    (W_V, b_V, w_V, v_R), L_s, X, Y = value_projection(h), h.score_constant(), h.state("X"), h.state("Y")
    H_X, H_Y = (h.weights(Z) @ affine(Z, W_V, b_V) for Z in (X, Y))
    return (row_norm(H_X) <= v_R) & (row_norm(H_X - H_Y) <= (w_V + v_R * L_s) * row_norm(X - Y))


@head_bounds.proof
def _(proof: Proof, h: Head, W_V: Matrix, b_V: Vector, w_V: Real, v_R: Real, L_s: Real, X: Matrix, Y: Matrix) -> None:
    δ, V, U = row_norm(X - Y), affine(X, W_V, b_V), affine(Y, W_V, b_V)
    with proof.block():
        i = index("i", h.n)
        p, q = h.weights(X)[i], h.weights(Y)[i]
        rows = head_rows(**vars(h), W_V=W_V, b_V=b_V, w_V=w_V, v_R=v_R, X=X, Y=Y, i=i)
        proof.have((norm(p @ V) <= v_R) & (norm(p @ V - q @ U) <= w_V * δ + norm((p - q) @ U)), by=rows)
        proof.have(every(h.n, lambda j: norm(U[j]) <= v_R), by=rows)
        proof.have(norm(p - q, 1) <= L_s * δ, by=weights_lipschitz(**vars(h), L_s=L_s, X=X, Y=Y, i=i))
        proof.chain(
            norm((p - q) @ U), "<=", norm(p - q, 1) * v_R, norm_of_mixture(c=p - q, Y=U, B=v_R), "<=", L_s * δ * v_R
        )
        proof.have((norm(p @ V) <= v_R) & (norm(p @ V - q @ U) <= (w_V + v_R * L_s) * δ))


@claim("head-bounds.diameter", title="Half the diameter may stand for v_R", at="§3a", expect="proved", rebuilt=True,
       rests_on=["weights-lipschitz", "zero-sum-lemma"])
def head_bounds_diameter() -> Formula:
    """In the Lipschitz bound, v_R may be replaced by half the diameter of the value rows at Y.

    The diameter is stated as any bound D on the distances between those rows, which is equivalent.
    """
    h = head()
    (W_V, b_V, w_V, _), L_s, X, Y = value_projection(h), h.score_constant(), h.state("X"), h.state("Y")
    D, V, U = real("D"), affine(X, W_V, b_V), affine(Y, W_V, b_V)
    given(every(h.n, lambda j, k: norm(U[j] - U[k]) <= D))
    return row_norm(h.weights(X) @ V - h.weights(Y) @ U) <= (w_V + D / 2 * L_s) * row_norm(X - Y)


@head_bounds_diameter.proof
def _(
    proof: Proof, h: Head, W_V: Matrix, b_V: Vector, w_V: Real, v_R: Real, L_s: Real, X: Matrix, Y: Matrix, D: Real
) -> None:
    δ, V, U = row_norm(X - Y), affine(X, W_V, b_V), affine(Y, W_V, b_V)
    proof.have((norm(U[0] - U[0]) <= D) & (D >= 0))
    with proof.block():
        i = index("i", h.n)
        p, q = h.weights(X)[i], h.weights(Y)[i]
        proof.have(
            (total(h.n, lambda j: p[j] - q[j]) == 0) & (norm(p @ V - q @ U) <= w_V * δ + norm((p - q) @ U)),
            by=head_rows(**vars(h), W_V=W_V, b_V=b_V, w_V=w_V, v_R=v_R, X=X, Y=Y, i=i),
        )
        proof.have(norm(p - q, 1) <= L_s * δ, by=weights_lipschitz(**vars(h), L_s=L_s, X=X, Y=Y, i=i))
        proof.chain(
            norm((p - q) @ U),
            "<=", norm(p - q, 1) * D / 2, norm_of_zero_sum_mixture(c=p - q, Y=U, D=D),
            "<=", L_s * δ * D / 2,
        )
        proof.have(norm(p @ V - q @ U) <= (w_V + D / 2 * L_s) * δ)


illustrate(head_bounds, head_bounds_diameter)
