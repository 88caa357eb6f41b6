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


unformalised(
    "topk-rank", title="TopK has rank at most k", at="Lemma 6.4, as cited in §6.5 and §6.8",
    words="TopK forces activations into a subspace of rank at most k.",
    reason="The lemma is on pages that our copy lacks, and its citations do not say whether one subspace serves for "
    "all inputs. See `topk-rank.one-subspace` and `topk-rank.repaired`.",
    needs="the lemma's wording.",
)


@claim("topk-rank.one-subspace", title="One subspace for all outputs", at="Lemma 6.4", expect="refuted", ours=True)
def topk_rank() -> Formula:
    """The outputs of TopK all lie in one subspace of dimension at most k, the span of the rows of some matrix B.

    The paper need not mean this: its equation 47 lets the outputs span more than k dimensions early in training. We
    rank entries by magnitude, and the witness serves for ranking by value too. Keeping the two largest of three entries
    gives (3, 2, 0), (0, 3, 2) and (2, 0, 3), which lie in no one plane through 0. The outputs fill a union of
    coordinate subspaces: see `topk-rank.repaired`.
    """
    d, k = sizes("d k")
    given(k <= d)
    return some(Matrices(k, d), lambda B: every(
        (Vectors(d), Vectors(d), Arrays(d, Truths)),
        lambda y, x, kept: implies(is_top_k(y, x, kept, k), some(Vectors(k), lambda c: y == c @ B)),
    ))


def determinant(a: Vector, b: Vector, c: Vector) -> Real:
    return exact(sum(a[i] * (b[j] * c[k] - b[k] * c[j]) for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1))))


@topk_rank.counterexample
def _(proof: Proof) -> None:
    proof.take(d=3, k=2)
    with proof.block():
        B = matrix("B", 2, 3)
        given(every(
            (Vectors(3), Vectors(3), Arrays(3, Truths)),
            lambda y, x, kept: implies(is_top_k(y, x, kept, 2), some(Vectors(2), lambda c: y == c @ B)),
        ))
        spanned, outputs = proof.last, [[3, 2, 0], [0, 3, 2], [2, 0, 3]]
        for y in outputs:
            x, kept = [entry or 1 for entry in y], [true if entry else false for entry in y]
            proof.have(some(Vectors(2), lambda c, y=y: c @ B == y), by=spanned(y, x, kept))
        weights = proof.obtain(
            Vectors(2), lambda a, b, c: both(a @ B == outputs[0], b @ B == outputs[1], c @ B == outputs[2])
        )
        rows = [c @ B for c in weights]
        proof.have(both(*(row[i] == y[i] for row, y in zip(rows, outputs, strict=True) for i in range(3))))
        proof.have(determinant(*rows) == 35)
        proof.have(false, why="three combinations of two rows have determinant 0")


@claim("topk-rank.repaired", title="TopK has at most k nonzero entries", at="Lemma 6.4", expect="proved", ours=True)
def topk_sparse() -> Formula:
    """Each output of TopK has at most k nonzero entries."""
    d, k = sizes("d k")
    (y, x), kept = vectors("y x", d), variable("kept", Arrays(d, Truths))
    given(is_top_k(y, x, kept, k))
    return total(d, lambda i: where(y[i] != 0, 1, 0)) <= k


@topk_sparse.proof
def _(proof: Proof, d: Real, y: Vector, kept: Array) -> None:
    proof.have(total(d, lambda i: where(y[i] != 0, 1, 0)) <= total(d, lambda i: where(kept[i], 1, 0)))


@topk_sparse.example
def _(proof: Proof) -> None:
    proof.take(k=2, y=[3, 2, 0], x=[3, 2, 1], kept=[true, true, false])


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
