"""Bounds on the scores and the weights of one head."""

from claimbook import *
from claimbook.theory.attention import *
from claimbook.theory.norms import norm
from claimbook.theory.operators import affine, affine_rows, operator_bound, row_norm

from .head import Head, head, illustrate


@lemma("projected-rows")
def projected_rows() -> Formula:
    """On the ball of radius R, the queries, keys or values have norm at most r = Rw + ‖b‖, and are w-Lipschitz."""
    n, d, m = sizes("n d m")
    W, b, (X, Y), (w, R, r) = matrix("W", d, m), vector("b", m), matrices("X Y", n, d), reals("w R r")
    i = index("i", n)
    given(operator_bound(W, w), row_norm(X) <= R, row_norm(Y) <= R, r == R * w + norm(b))
    u, v = affine(X, W, b)[i], affine(Y, W, b)[i]
    return both(norm(u) <= r, norm(v) <= r, norm(u - v) <= w * row_norm(X - Y))


@projected_rows.proof
def _(proof: Proof, W: Matrix, b: Vector, X: Matrix, Y: Matrix, w: Real, R: Real) -> None:
    proof.have(both(w >= 0, w * row_norm(X) <= R * w, w * row_norm(Y) <= R * w))
    proof.conclude(by=[affine_rows(W=W, b=b, X=X, Y=Y, w=w), affine_rows(W=W, b=b, X=Y, Y=X, w=w)])


@claim("score-bound", title="The scores are bounded", at="§3a", expect="proved", rebuilt=True)
def score_bound() -> Formula:
    """On the row ball of radius R, each permitted score has magnitude at most S = q_R k_R/√d_k + max |b_ij|, where q_R
    = R‖W_Q‖ + ‖b_Q‖ and k_R = R‖W_K‖ + ‖b_K‖.

    Here and in the rest of §3, an operator norm is any w with ‖xW‖ ≤ w‖x‖ for all x, and the largest bias is any bound
    b on the permitted ones. That is equivalent, since the norm and the maximum are the least such numbers.
    """
    h = head()
    S, X, (i, j) = h.score_bound(), h.state("X"), indices("i j", h.n)
    given(h.E[i, j])
    return abs(h.scores(X)[i, j]) <= S


@score_bound.proof
def _(proof: Proof, h: Head, X: Matrix, i: Real, j: Real, b: Real) -> None:
    q, k = h.queries(X)[i], h.keys(X)[j]
    proof.have(norm(q) <= h.q_R, by=projected_rows(W=h.W_Q, b=h.b_Q, X=X, Y=X, w=h.w_Q, R=h.R, r=h.q_R, i=i))
    proof.have(norm(k) <= h.k_R, by=projected_rows(W=h.W_K, b=h.b_K, X=X, Y=X, w=h.w_K, R=h.R, r=h.k_R, i=j))
    proof.have(abs(q @ k) <= h.q_R * h.k_R, by=inner_product_radii(x=q, y=k, r=h.q_R, s=h.k_R))
    proof.have(abs(q @ k / sqrt(h.d_k)) <= h.q_R * h.k_R / sqrt(h.d_k))
    proof.have(abs(h.B[i, j]) <= b)
    proof.conclude(by=unfold(scores))


@claim(
    "attention-floor",
    title="A floor under the weights",
    at="§3a",
    expect="proved",
    rebuilt=True,
    rests_on=["score-bound"],
)
def attention_floor() -> Formula:
    """If row i permits m keys, each permitted weight is at least 1/(1 + (m - 1)exp(2S)). Forbidden weights are zero."""
    h = head()
    S, X, (i, j) = h.score_bound(), h.state("X"), indices("i j", h.n)
    weight, m = h.weights(X)[i, j], count(h.E[i])
    return implies(h.E[i, j], weight >= 1 / (1 + (m - 1) * exp(2 * S))) & implies(~h.E[i, j], weight == 0)


@attention_floor.proof
def _(proof: Proof, h: Head, X: Matrix, i: Real, j: Real, b: Real, S: Real) -> None:
    s, allowed = h.scores(X)[i], h.E[i]
    with proof.block():
        k = index("k", h.n)
        given(allowed[k])
        proof.have(abs(s[k]) <= S, by=score_bound(**vars(h), b=b, S=S, X=X, i=i, j=k))
    proof.have(h.weights(X)[i, j] == masked_softmax(s, allowed)[j], by=unfold(attention_weights))
    with proof.block(allowed[j]):
        floor = 1 / (1 + (count(allowed) - 1) * exp(2 * S))
        proof.have(
            (count(allowed) >= 1) & (h.weights(X)[i, j] >= floor),
            by=masked_softmax_floor(allowed=allowed, s=s, j=j, S=S),
        )
    proof.conclude(by=masked_softmax_distribution(allowed=allowed, s=s))


@claim("score-lipschitz", title="The scores are Lipschitz", at="§3a", expect="proved", rebuilt=True)
def score_lipschitz() -> Formula:
    """Between two states in the ball, no score moves by more than L_s = (‖W_Q‖k_R + q_R‖W_K‖)/√d_k times their
    distance."""
    h = head()
    L_s, X, Y, (i, j) = h.score_constant(), h.state("X"), h.state("Y"), indices("i j", h.n)
    return abs(h.scores(X)[i, j] - h.scores(Y)[i, j]) <= L_s * row_norm(X - Y)


@score_lipschitz.proof
def _(proof: Proof, h: Head, X: Matrix, Y: Matrix, i: Real, j: Real, L_s: Real) -> None:
    δ = row_norm(X - Y)
    q, k, p, l = h.queries(X)[i], h.keys(X)[j], h.queries(Y)[i], h.keys(Y)[j]
    proof.have(
        (norm(p) <= h.q_R) & (norm(q - p) <= h.w_Q * δ),
        by=projected_rows(W=h.W_Q, b=h.b_Q, X=X, Y=Y, w=h.w_Q, R=h.R, r=h.q_R, i=i),
    )
    proof.have(
        (norm(k) <= h.k_R) & (norm(k - l) <= h.w_K * δ),
        by=projected_rows(W=h.W_K, b=h.b_K, X=X, Y=Y, w=h.w_K, R=h.R, r=h.k_R, i=j),
    )
    proof.have(
        abs(q @ k - p @ l) <= (h.w_Q * h.k_R + h.q_R * h.w_K) * δ,
        by=[
            inner_product_radii(x=q - p, y=k, r=h.w_Q * δ, s=h.k_R),
            inner_product_radii(x=p, y=k - l, r=h.q_R, s=h.w_K * δ),
        ],
        why="change one factor at a time",
    )
    proof.chain(
        abs((q @ k - p @ l) / sqrt(h.d_k)), "<=", (h.w_Q * h.k_R + h.q_R * h.w_K) * δ / sqrt(h.d_k), "==", L_s * δ
    )
    proof.conclude(by=unfold(scores))


@claim(
    "weights-lipschitz", title="The weights are Lipschitz", at="§3a", expect="proved", rebuilt=True,
    rests_on=["score-lipschitz", "softmax-lipschitz"],
)
def weights_lipschitz() -> Formula:
    """Between two states in the ball, each row of weights moves by at most L_s times their distance, in the sum norm.

    This uses `softmax-lipschitz` on each fixed mask support, which the library proves by the same argument.
    """
    h = head()
    L_s, X, Y, i = h.score_constant(), h.state("X"), h.state("Y"), index("i", h.n)
    return norm(h.weights(X)[i] - h.weights(Y)[i], 1) <= L_s * row_norm(X - Y)


@weights_lipschitz.proof
def _(proof: Proof, h: Head, X: Matrix, Y: Matrix, i: Real, L_s: Real) -> None:
    s, t, M = h.scores(X)[i], h.scores(Y)[i], L_s * row_norm(X - Y)
    with proof.block():
        j = index("j", h.n)
        proof.have(abs(s[j] - t[j]) <= M, by=score_lipschitz(**vars(h), L_s=L_s, X=X, Y=Y, i=i, j=j))
    proof.conclude(by=[masked_softmax_lipschitz(allowed=h.E[i], x=s, y=t, M=M), unfold(attention_weights)])


illustrate(score_bound, attention_floor, score_lipschitz, weights_lipschitz)
