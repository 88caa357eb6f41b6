"""Sparsity, principal components and the anchor."""

from claimbook import *
from claimbook.theory.limits import geometric_limit, kept_from_limit, tends_to
from claimbook.theory.norms import euclidean_norm, norm, sum_norm

unformalised(
    "reasoning-semigroup", title="The reasoning semigroup", at="Theorem 5.4, as cited in §6.8 and §7.2",
    words="The reasoning operators form a semigroup with an identity.",
    reason="The theorem is on pages that our copy lacks. Any set of maps on one space generates a monoid, as "
    "`circuit-isomorphism.repaired` shows.",
    needs="pages 10–15.",
)


@definition
def is_top_k(y: Vector, x: Vector, kept: Array, k: Integer) -> Formula:
    """y keeps k entries of x, none smaller in magnitude than one that it drops, and is zero elsewhere."""
    d = x.size
    return both(
        total(d, lambda i: where(kept[i], 1, 0)) == k,
        every(d, lambda i, j: implies(kept[i], ~kept[j], abs(x[j]) <= abs(x[i]))),
        every(d, lambda i: y[i] == where(kept[i], x[i], 0)),
    )


@claim("topk-rank", title="TopK has rank at most k", at="Lemma 6.4, as cited in §6.5 and §6.8", expect="refuted")
def topk_rank() -> Formula:
    """The outputs of TopK all lie in one subspace of dimension at most k, the span of the rows of some matrix B.

    The lemma's own wording is on a page that our copy lacks. Keeping the larger of two entries gives both (1, 0) and
    (0, 1). The outputs fill a union of coordinate subspaces: see `topk-rank.repaired`.
    """
    d, k = sizes("d k")
    given(k <= d)
    return some(Matrices(k, d), lambda B: every(
        (Vectors(d), Vectors(d), Arrays(d, Truths)),
        lambda y, x, kept: implies(is_top_k(y, x, kept, k), some(Vectors(k), lambda c: y == c @ B)),
    ))


@topk_rank.counterexample
def _(proof: Proof) -> None:
    proof.take(d=2, k=1)
    with proof.block():
        B = matrix("B", 1, 2)
        given(every(
            (Vectors(2), Vectors(2), Arrays(2, Truths)),
            lambda y, x, kept: implies(is_top_k(y, x, kept, 1), some(Vectors(1), lambda c: y == c @ B)),
        ))
        spanned, first, second = proof.last, vector_of([1, 0]), vector_of([0, 1])
        a = proof.obtain(Vectors(1), lambda a: first == a @ B, by=spanned(first, first, [true, false]))
        b = proof.obtain(Vectors(1), lambda b: second == b @ B, by=spanned(second, second, [false, true]))
        proof.have(both(a[0] * B[0, 0] == 1, a[0] * B[0, 1] == 0, b[0] * B[0, 1] == 1))
        proof.have(false)


@claim("topk-rank.repaired", title="TopK has at most k nonzero entries", at="Lemma 6.4", expect="proved")
def topk_sparse() -> Formula:
    """Each output of TopK has at most k nonzero entries. The repair is ours."""
    d, k = sizes("d k")
    (y, x), kept = vectors("y x", d), variable("kept", Arrays(d, Truths))
    given(is_top_k(y, x, kept, k))
    return total(d, lambda i: where(y[i] != 0, 1, 0)) <= k


@topk_sparse.proof
def _(proof: Proof, d: Real, y: Vector, kept: Array) -> None:
    proof.have(total(d, lambda i: where(y[i] != 0, 1, 0)) <= total(d, lambda i: where(kept[i], 1, 0)))


@topk_sparse.example
def _(proof: Proof) -> None:
    proof.take(k=1, y=[2, 0], x=[2, 1], kept=[true, false])


unformalised(
    "principal-collapse", title="Collapse to principal components", at="Theorem 6.5, equations 47–48",
    rests_on=["topk-rank"],
    words="In training, activations collapse to the span of the top k eigenvectors of the gradient covariance.",
    reason="The hypotheses are on pages that our copy lacks, and the appeal to concentration of measure names no "
    "bound. Some hypothesis is needed: outputs of Top-1 lie on the axes, and a leading eigenvector may be (1, "
    "1).",
    needs="the theorem's hypotheses, and a model of training.",
)
unformalised(
    "generator-directions", title="Generators act along principal axes", at="§6.4.1, Corollary 6.6",
    rests_on=["principal-collapse"],
    words="Each generator is the projection onto one principal axis, up to a nonlinear correction.",
    reason="With no bound on the correction, every map has this form. With no correction, any two different generators "
    "compose to zero.",
    needs="a bound on the correction.",
)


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


unformalised(
    "prior-jump-span", title="Jumps lie along secondary components", at="§6.6.1, Proposition 6.9",
    words="The perturbation of a prior jump is a combination of the principal components 2 to k.",
    reason="Definition 6.8 says so already, so there is nothing to check.",
    needs="a definition of a jump that does not mention the components.",
)


def any_jumps() -> tuple[Formula, Formula]:
    """Declare a process of Definition 6.8. Returns that the states tend to A, and that the jumps tend to 0."""
    d = size("d")
    A, (s, Δ) = vector("A", d), variables("s Δ", Maps(Integers, Vectors(d)))
    given(every(Integers, lambda t: s(t + 1) == A + Δ(t)))
    returns = tends_to(map_of(Integers, lambda t: norm(s(t + 1) - A)), 0)
    return returns, tends_to(map_of(Integers, lambda t: norm(Δ(t))), 0)


@claim(
    "prior-jump-limit", title="Jumps return to the anchor", at="§6.6.1, Interpretation",
    expect="proved", rests_on=["yonglin"],
)
def prior_jump_limit() -> Formula:
    """The process s(t + 1) = A + Δ(t) tends to A exactly when the jumps Δ(t) tend to 0.

    The condition on the jumps is ours. The text has none: see `prior-jump-limit.as-printed`.
    """
    return iff(*any_jumps())


@prior_jump_limit.proof
def _(proof: Proof, A: Vector, s: Map, Δ: Map) -> None:
    proof.have(every(Integers, lambda t: norm(s(t + 1) - A) == norm(Δ(t))), by=unfold(euclidean_norm))
    proof.have(map_of(Integers, lambda t: norm(s(t + 1) - A)) == map_of(Integers, lambda t: norm(Δ(t))))


@prior_jump_limit.example
def _(proof: Proof) -> None:
    proof.take(A=[1, 0], s=lambda t: [1, 0], Δ=lambda t: [0, 0])


@claim(
    "prior-jump-limit.as-printed", title="Any jumps return", at="§6.6.1, Interpretation",
    expect="refuted", rests_on=["yonglin"],
)
def prior_jump_as_printed() -> Formula:
    """The process s(t + 1) = A + Δ(t) tends to A, whatever the jumps. The witness repeats one jump along v₂."""
    return any_jumps()[0]


@prior_jump_as_printed.counterexample
def _(proof: Proof) -> None:
    A, s, _ = proof.take(A=[1, 0], s=lambda t: [1, 1], Δ=lambda t: [0, 1])
    proof.conclude(by=kept_from_limit(a=lambda t: norm(s(t + 1) - A), limit=0, gap=1))
