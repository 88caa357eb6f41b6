"""Sparsity and principal components."""

from claimbook import *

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

    The lemma and the definition of TopK are on pages that our copy lacks. We rank entries by magnitude, and the witness
    serves for ranking by value too. Read of a single vector, the bound on the rank is true but says nothing. Keeping
    the larger of two entries gives both (1, 0) and (0, 1). The outputs fill a union of coordinate subspaces: see
    `topk-rank.repaired`.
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
