"""§7: causal mixing ends at the first row, and invertible steps can have a limit that is not."""

from claimbook import *
from claimbook.theory.any_norm import *
from claimbook.theory.limits import geometric_limit, tends_to
from claimbook.theory.stochastic import stochastic
from claimbook.theory.words import Labels, word

from .mixing import UNIT, Setting, averaging_mixes, convex, mixes, overlap, rows_in
from .s06_2_word_lipschitz import word_decay
from .s07_1_consensus_limit import ends_at


@claim(
    "causal-consensus",
    title="Causal mixing ends at the first row",
    at="§7",
    expect="proved",
    rebuilt=True,
    rests_on=["consensus-limit", "shared-column-overlap"],
)
def causal_consensus() -> Formula:
    """Under (M1), if the first token attends only to itself, as a causal mask makes it, every row at time t is within
    D(1 - η)^t of the original first row.

    A shared first column gives (M1), by `shared-column-overlap`.
    """
    S = Setting.declared()
    w, X = function("w", Integers, Labels), S.state("X")
    given(every((Labels, X.kind, S.n), lambda s, Y, j: implies(rows_in(S.C, Y), j > 0, S.A(s, Y)[0, j] == 0)))
    return ends_at(S, w, X, matrix_of(S.n, lambda i: X[0]))


@causal_consensus.proof
def _(proof: Proof, S: Setting, w: Map, X: Matrix) -> None:
    with proof.induction(lambda k: S.after(w, k, X)[0] == X[0], by=unfold(word)) as k:
        B = S.A(w(k), S.after(w, k, X))
        proof.have(rows_in(S.C, S.after(w, k, X)), by=word_decay(**S.values, w=w, m=k, X=X))
        proof.have(stochastic(B) & every(S.n, lambda j: implies(j > 0, B[0, j] == 0)), by=unfold(mixes))
        proof.have(B[0] @ S.after(w, k, X) == S.after(w, k, X)[0], by=first_row_kept(A=B, X=S.after(w, k, X)))
    kept = proof.last
    with proof.block():
        t, i = integer("t"), index("i", S.n)
        given(t >= 0)
        Y = S.after(w, t, X)
        proof.have(
            S.N(Y[i] - Y[0]) <= S.D * (1 - S.η) ** t,
            by=[word_decay(**S.values, w=w, m=t, X=X), spread_bounds(N=S.N, X=Y)],
        )
        proof.have(
            S.N(Y[i] - X[0]) <= S.D * (1 - S.η) ** t,
            by=[kept(t), norm_laws(N=S.N, u=Y[i] - Y[0], v=0 * X[0], w=Y[i] - X[0])],
        )
    proof.conclude(by=unfold(apart))


@causal_consensus.example
def _(proof: Proof) -> None:
    N, A = absolute_value(), map_of((Integers, Matrices(2, 1)), lambda s, X: matrix_of([[1, 0], [0.5, 0.5]]))
    proof.take(n=2, d=1, N=N, C=UNIT, D=1, Labels=Integers, A=A, η=0.5, w=lambda k: 0, X=[[0.25], [0.75]])
    proof.have(is_norm(N) & convex(UNIT), by=averaging_mixes())
    proof.have(mixes(A, UNIT, 0.5), by=unfold(mixes, stochastic, overlap))


@lemma("first-row-kept")
def first_row_kept() -> Formula:
    """A token that attends only to itself keeps its row."""
    n, d = sizes("n d")
    A, X = matrix("A", n, n), matrix("X", n, d)
    given(stochastic(A), every(n, lambda j: implies(j > 0, A[0, j] == 0)))
    return A[0] @ X == X[0]


@first_row_kept.proof
def _(proof: Proof, n: Real, A: Matrix) -> None:
    proof.have(every(n, lambda j: A[0, j] == where(j == 0, 1, 0) * A[0, 0]))
    proof.have(total(n, lambda j: A[0, j]) == A[0, 0])
    proof.have(every(n, lambda j: A[0, j] == where(j == 0, 1, 0)))


@claim("causal-consensus.invertible", title="Invertible steps, collapsing limit", at="§7", expect="proved")
def invertible_steps() -> Formula:
    """Averaging the second token with the first is injective, yet its iterates forget the second token.

    We chose the example; the text refers to one in another chapter.
    """
    x, y = vectors("x y", 2)
    A = matrix_of([[1, 0], [0.5, 0.5]])
    second = recurrence(x[1], lambda k, s: (A @ vector_of([x[0], s]))[1])
    return both(implies(A @ x == A @ y, x == y), (A @ x)[0] == x[0], tends_to(second, x[0]))


@invertible_steps.proof
def _(proof: Proof, x: Vector) -> None:
    second = recurrence(x[1], lambda k, s: (x[0] + s) / 2)
    proof.induct(lambda k: abs(second(k) - x[0]) <= exact(0.5) ** k * abs(x[1] - x[0]))
    proof.conclude(by=geometric_limit(a=second, limit=x[0], r=0.5, C=abs(x[1] - x[0])))
