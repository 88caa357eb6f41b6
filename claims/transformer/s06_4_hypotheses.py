"""What mixing leaves fixed, and what supplies its hypotheses."""

from claimbook import *
from claimbook.theory.any_norm import *
from claimbook.theory.attention import attention_weights, count, masked_softmax_distribution
from claimbook.theory.norms import norm
from claimbook.theory.operators import row_norm
from claimbook.theory.stochastic import distribution, stochastic
from claimbook.theory.words import Labels

from .head import Head, head, illustrate
from .mixing import *
from .s03a_scores import attention_floor, weights_lipschitz
from .s06_2_word_lipschitz import word_lipschitz


@claim("consensus-fixed", title="Consensus states are fixed", at="§6", expect="proved")
def consensus_fixed() -> Formula:
    """A stochastic matrix fixes each state whose rows are all equal. So mixing leaves two such states exactly as far
    apart as they were, in any norm, even when each has its own weights."""
    n, d = sizes("n d")
    N, (A, B), (c, e) = any_norm(d), matrices("A B", n, n), vectors("c e", d)
    given(stochastic(A), stochastic(B))
    X, Y = matrix_of(n, lambda i: c), matrix_of(n, lambda i: e)
    return both(A @ X == X, B @ Y == Y, apart(N, A @ X, B @ Y) == apart(N, X, Y))


@consensus_fixed.proof
def _(proof: Proof, n: Real, N: Map, A: Matrix, B: Matrix, c: Vector, e: Vector) -> None:
    X, Y = matrix_of(n, lambda i: c), matrix_of(n, lambda i: e)
    proof.have((A @ X == X) & (B @ Y == Y))
    with proof.block():
        i = index("i", n)
        mixed = (A @ X)[i] - (B @ Y)[i]
        proof.have(mixed == c - e)
        proof.have(N(mixed) == N(c - e), by=[
            norm_laws(N=N, u=c - e, v=0 * (c - e), w=mixed), norm_laws(N=N, u=mixed, v=0 * mixed, w=c - e)
        ])
    proof.conclude(by=unfold(apart))


@consensus_fixed.example
def _(proof: Proof) -> None:
    proof.take(N=absolute_value(), A=[[0.5, 0.5], [0.5, 0.5]], B=[[1, 0], [0.5, 0.5]], c=[0], e=[1])


@claim(
    "softmax-overlap", title="A floor gives overlap", at="§6, softmax", expect="proved", rests_on=["attention-floor"]
)
def softmax_overlap() -> Formula:
    """A matrix whose entries are all at least α has overlap at least nα.

    The resulting bound on words is `softmax-overlap.bound`. That a head has such a floor is `softmax-overlap.head`.
    """
    A, α = matrix("A", n := size("n"), n), real("α")
    given(A >= α)
    return overlap(A) >= n * α


@softmax_overlap.proof
def _(proof: Proof, n: Real, A: Matrix, α: Real) -> None:
    proof.have(every(n, lambda i, k: total(n, lambda j: smaller(A[i, j], A[k, j])) >= n * α))


@claim(
    "softmax-overlap.bound", title="The bound that a floor gives", at="§6, softmax", expect="proved",
    rests_on=["softmax-overlap", "word-lipschitz"],
)
def floor_bound() -> Formula:
    """If the generators obey (M2) and no weight is below α > 0, then (M1) holds with η = nα, and every word is
    Lipschitz with the constant exp(L D/(2nα))."""
    n, d, N, C, D = convex_domain()
    A, α = function("A", Labels, Matrices(n, d), Matrices(n, n)), real("α")
    given(α > 0, every(
        (Labels, Matrices(n, d)), lambda s, Z: implies(rows_in(C, Z), stochastic(A(s, Z)) & (A(s, Z) >= α))
    ))
    S = Setting(n, d, N, C, D, A, n * α)
    L, (w, m), X, Y = S.steady(), any_word(), S.state("X"), S.state("Y")
    M = exp(L * D / (2 * n * α))
    return mixes(A, C, n * α) & (apart(N, S.after(w, m, X), S.after(w, m, Y)) <= M * apart(N, X, Y))


@floor_bound.proof
def _(
    proof: Proof, n: Real, d: Real, N: Map, C: Map, D: Real, A: Map, α: Real, L: Real, w: Map, m: Real, X: Matrix,
    Y: Matrix,
) -> None:
    with proof.block():
        s, Z = variable("s", Labels), matrix("Z", n, d)
        given(rows_in(C, Z))
        proof.have(stochastic(A(s, Z)) & (A(s, Z) >= α))
        proof.have(stochastic(A(s, Z)) & (overlap(A(s, Z)) >= n * α), by=softmax_overlap(A=A(s, Z), α=α))
    proof.have(mixes(A, C, n * α) & (n * α > 0), by=unfold(mixes))
    S = Setting(n, d, N, C, D, A, n * α)
    proof.conclude(by=[word_lipschitz(**S.values, L=L, w=w, m=m, X=X, Y=Y), apart_triangle(N=N, X=X, Y=Y, Z=Y)])


@floor_bound.example
def _(proof: Proof) -> None:
    N = absolute_value()
    proof.take(
        n=2, d=1, N=N, C=UNIT, D=1, Labels=Integers, A=HALVES, α=0.5, L=0,
        w=lambda k: 0, m=2, X=[[0], [1]], Y=[[1], [1]]
    )
    proof.have(both(is_norm(N), convex(UNIT), steady(HALVES, UNIT, N, 0)), by=averaging_mixes())


@claim(
    "softmax-overlap.head", title="An unmasked head meets both hypotheses", at="§6, softmax", expect="proved",
    rebuilt=True, rests_on=["attention-floor", "weights-lipschitz"],
)
def head_hypotheses() -> Formula:
    """On the row ball of radius R, the weights of an unmasked head are stochastic, have overlap at least nα for the
    positive floor α = 1/(1 + (n - 1)exp(2S)), and obey (M2) with the constant L_s.

    The constants are those of §3a, so the norm here is Euclidean.
    """
    h = head()
    S, L_s, X, Y = h.score_bound(), h.score_constant(), h.state("X"), h.state("Y")
    given(every(h.n, lambda i, j: h.E[i, j]))
    A, B, α = h.weights(X), h.weights(Y), 1 / (1 + (h.n - 1) * exp(2 * S))
    return both(
        stochastic(A), α > 0, overlap(A) >= h.n * α, every(h.n, lambda i: norm(A[i] - B[i], 1) <= L_s * row_norm(X - Y))
    )


@head_hypotheses.proof
def _(proof: Proof, h: Head, n: Real, b: Real, S: Real, L_s: Real, X: Matrix, Y: Matrix) -> None:
    A, B, α = h.weights(X), h.weights(Y), 1 / (1 + (n - 1) * exp(2 * S))
    proof.have(α > 0)
    with proof.block():
        i, j = indices("i j", n)
        proof.have(count(h.E[i]) == n, by=unfold(count))
        proof.have(A[i, j] >= α, by=attention_floor(**vars(h), b=b, S=S, X=X, i=i, j=j))
    proof.have(overlap(A) >= n * α, by=softmax_overlap(A=A, α=α))
    with proof.block():
        i = index("i", n)
        softmax_row = masked_softmax_distribution(allowed=h.E[i], s=h.scores(X)[i])
        proof.have(distribution(A[i]), by=[softmax_row, unfold(attention_weights)])
    proof.have(stochastic(A), by=unfold(stochastic, distribution))
    with proof.block():
        i = index("i", n)
        proof.have(
            norm(A[i] - B[i], 1) <= L_s * row_norm(X - Y), by=weights_lipschitz(**vars(h), L_s=L_s, X=X, Y=Y, i=i)
        )


illustrate(head_hypotheses, masked=False)


@claim("shared-column-overlap", title="A shared column gives overlap", at="§6, masks", expect="proved")
def shared_column_overlap() -> Formula:
    """If every row of a stochastic matrix gives at least η to one key, its overlap is at least η."""
    A, j, η = matrix("A", n := size("n"), n), index("j", n), real("η")
    given(stochastic(A), every(n, lambda i: A[i, j] >= η))
    return overlap(A) >= η


@shared_column_overlap.proof
def _(proof: Proof, n: Real, A: Matrix, j: Real, η: Real) -> None:
    with proof.block():
        i, k = indices("i k", n)
        proof.chain(total(n, lambda l: smaller(A[i, l], A[k, l])), ">=", smaller(A[i, j], A[k, j]), ">=", η)


@claim("shared-column-overlap.connected", title="Connected support is not enough", at="§6, masks", expect="proved")
def connected_support() -> Formula:
    """A stochastic matrix can link each token to the one before it, so that its support is connected, and have no
    overlap."""
    return some(Matrices(3, 3), lambda A: both(stochastic(A), A[1, 0] > 0, A[2, 1] > 0, overlap(A) == 0))


@connected_support.proof
def _(proof: Proof) -> None:
    proof.conclude(by=[witness([[1, 0, 0], [0.5, 0.5, 0], [0, 0.5, 0.5]]), unfold(stochastic, overlap)])
