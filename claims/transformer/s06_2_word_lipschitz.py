"""Theorem 1: one Lipschitz bound for every word of mixing steps."""

from claimbook import *
from claimbook.theory.any_norm import *
from claimbook.theory.norms import norm
from claimbook.theory.recurrences import gronwall, growth, growth_bound
from claimbook.theory.stochastic import distribution, stochastic
from claimbook.theory.words import *

from .mixing import Setting, any_word, convex, mixes, overlap, rows_in, steady, take_averaging
from .s06_1_two_lemmas import disagreement_shrinks, zero_sum_lemma


@lemma("overlap-at-most-one")
def overlap_at_most_one() -> Formula:
    """The overlap of a stochastic matrix is at most 1."""
    A = matrix("A", n := size("n"), n)
    given(stochastic(A))
    return overlap(A) <= 1


@overlap_at_most_one.proof
def _(proof: Proof, n: Real, A: Matrix) -> None:
    least = proof.have(
        every(n, lambda i, k: overlap(A) <= total(n, lambda j: smaller(A[i, j], A[k, j]))), by=unfold(overlap)
    )
    proof.have(total(n, lambda j: smaller(A[0, j], A[0, j])) == 1)
    proof.conclude(by=least(0, 0))


@lemma("mixing-step")
def mixing_step() -> Formula:
    """Mixing by two stochastic matrices moves two states apart by no more than the weights' difference times half a
    diameter."""
    n, d = sizes("n d")
    N, (A, B), (X, Y), e = any_norm(d), matrices("A B", n, n), matrices("X Y", n, d), real("e")
    given(stochastic(A), stochastic(B), every(n, lambda i: norm(A[i] - B[i], 1) <= e))
    return apart(N, A @ X, B @ Y) <= apart(N, X, Y) + e / 2 * spread(N, Y)


@mixing_step.proof
def _(proof: Proof, n: Real, N: Map, A: Matrix, B: Matrix, X: Matrix, Y: Matrix, e: Real) -> None:
    proof.have(spread(N, Y) >= 0, by=spread_bounds(N=N, X=Y))
    proof.have(every(n, lambda j: N(X[j] - Y[j]) <= apart(N, X, Y)), by=apart_bounds(N=N, X=X, Y=Y))
    with proof.block():
        i = index("i", n)
        moved, reweighted = A[i] @ (X - Y), (A[i] - B[i]) @ Y
        proof.have(norm(A[i], 1) == 1)
        proof.have(N(moved) <= apart(N, X, Y), by=norm_of_combination(N=N, c=A[i], Y=X - Y, v=moved, B=apart(N, X, Y)))
        proof.have(N(reweighted) <= e / 2 * spread(N, Y), by=zero_sum_lemma(N=N, c=A[i] - B[i], Y=Y))
        proof.have(
            N((A @ X)[i] - (B @ Y)[i]) <= apart(N, X, Y) + e / 2 * spread(N, Y),
            by=norm_laws(N=N, u=moved, v=reweighted, w=(A @ X)[i] - (B @ Y)[i]),
        )


@lemma("generator-decay")
def generator_decay() -> Formula:
    """One generator keeps the rows in C, and multiplies a bound Δ on their diameter by 1 - η."""
    S = Setting.declared()
    s, X, Δ = variable("s", Labels), S.state("X"), real("Δ")
    given(spread(S.N, X) <= Δ)
    return both(S.η <= 1, rows_in(S.C, S.A(s, X) @ X), spread(S.N, S.A(s, X) @ X) <= (1 - S.η) * Δ)


@generator_decay.proof
def _(proof: Proof, N: Map, C: Map, A: Map, η: Real, s: Value, X: Matrix, Δ: Real) -> None:
    B = A(s, X)
    proof.have(stochastic(B) & (overlap(B) >= η), by=unfold(mixes))
    proof.have(η <= 1, by=overlap_at_most_one(A=B))
    proof.have(rows_in(C, B @ X), by=mixed_rows_stay(C=C, A=B, X=X))
    proof.chain(
        spread(N, B @ X),
        "<=", (1 - overlap(B)) * spread(N, X), disagreement_shrinks(N=N, A=B, X=X),
        "<=", (1 - η) * spread(N, X), spread_bounds(N=N, X=X),
        "<=", (1 - η) * Δ,
    )


@claim(
    "word-lipschitz.decay",
    title="Invariance and decay",
    at="§6, Theorem 1",
    expect="proved",
    rebuilt=True,
    rests_on=["disagreement-shrinks"],
)
def word_decay() -> Formula:
    """Under (M1), a word of length m keeps the rows in C, and leaves their diameter at most D(1 - η)^m.

    (M1) is rebuilt: at every state, any two rows of each generator's matrix have a mass of at least η > 0 in common.
    """
    S = Setting.declared()
    (w, m), X = any_word(), S.state("X")
    G, r = S.after(w, m, X), 1 - S.η
    return both(rows_in(S.C, G), r >= 0, spread(S.N, G) <= S.D * r**m)


@word_decay.proof
def _(proof: Proof, S: Setting, w: Map, m: Real, X: Matrix) -> None:
    def G(k: Real) -> Matrix:
        return S.after(w, k, X)

    proof.have(spread(S.N, X) <= S.D, by=unfold(spread, rows_in))
    proof.have(S.η <= 1, by=generator_decay(**S.values, s=w(0), X=X, Δ=S.D))
    with proof.induction(
        lambda k: rows_in(S.C, G(k)) & (spread(S.N, G(k)) <= S.D * (1 - S.η) ** k), by=unfold(word)
    ) as k:
        mixed = S.A(w(k), G(k)) @ G(k)
        proof.have(
            rows_in(S.C, mixed) & (spread(S.N, mixed) <= S.D * (1 - S.η) ** (k + 1)),
            by=generator_decay(**S.values, s=w(k), X=G(k), Δ=S.D * (1 - S.η) ** k),
        )
    proof.conclude(by=proof.last(m))


@word_decay.example
def _(proof: Proof) -> None:
    take_averaging(proof, w=lambda k: 0, m=2, X=[[0], [1]])


@lemma("mixed-rows-stay")
def mixed_rows_stay() -> Formula:
    """A stochastic matrix keeps the rows in a convex set."""
    n, d = sizes("n d")
    C, A, X = function("C", Vectors(d), Truths), matrix("A", n, n), matrix("X", n, d)
    given(convex(C), stochastic(A), rows_in(C, X))
    return rows_in(C, A @ X)


@mixed_rows_stay.proof
def _(proof: Proof, n: Real, C: Map, A: Matrix, X: Matrix) -> None:
    with proof.block():
        i = index("i", n)
        proof.have(distribution(A[i]))
        proof.have(C(A[i] @ X), by=[unfold(convex, rows_in), witness(n, A[i], X)])


@claim(
    "word-lipschitz", title="One Lipschitz bound for every word", at="§6, Theorem 1", expect="proved", rebuilt=True,
    rests_on=["disagreement-shrinks", "zero-sum-lemma"],
)
def word_lipschitz() -> Formula:
    """Under (M1) and (M2), a word of length m is Lipschitz with the product of the factors 1 + L D r^t/2, where
    r = 1 - η, and that product is at most M = exp(L D/(2η)) at every length.

    Both hypotheses are rebuilt. By (M1), any two rows of weights have a mass of at least η > 0 in common. By (M2), each
    row of weights is L-Lipschitz in the state, in the sum norm.

    D may be any bound on the diameter of C, and C need not be compact for this part. The decay of the diameter is
    `word-lipschitz.decay`.
    """
    S = Setting.declared()
    L, (w, m), X, Y = S.steady(), any_word(), S.state("X"), S.state("Y")
    bound = growth(L * S.D / 2, 1 - S.η, m)
    return both(
        apart(S.N, S.after(w, m, X), S.after(w, m, Y)) <= bound * apart(S.N, X, Y),
        1 <= bound,
        bound <= S.lipschitz_bound(L),
    )


@word_lipschitz.proof
def _(proof: Proof, S: Setting, L: Real, w: Map, m: Real, X: Matrix, Y: Matrix) -> None:
    c, r = L * S.D / 2, 1 - S.η

    def e(t: Real | int) -> Real:
        return apart(S.N, S.after(w, t, X), S.after(w, t, Y))

    proof.have(
        (c >= 0) & (r >= 0), by=[word_decay(**S.values, w=w, m=0, X=X), spread_bounds(N=S.N, X=S.after(w, 0, X))]
    )
    with proof.block():
        t = integer("t")
        given(t >= 0)
        U, V = S.after(w, t, X), S.after(w, t, Y)
        proof.have(
            both(rows_in(S.C, U), rows_in(S.C, V), spread(S.N, V) <= S.D * r**t),
            by=[word_decay(**S.values, w=w, m=t, X=X), word_decay(**S.values, w=w, m=t, X=Y)],
        )
        proof.chain(
            e(t + 1),
            "==", apart(S.N, S.A(w(t), U) @ U, S.A(w(t), V) @ V), unfold(word),
            "<=", (1 + c * r**t) * e(t), generator_sensitivity(**S.values, L=L, s=w(t), X=U, Y=V, Δ=S.D * r**t),
        )
    proof.have(e(m) <= growth(c, r, m) * e(0), by=gronwall(e=e, b=lambda t: 0, c=c, r=r, m=m))
    proof.have(e(0) == apart(S.N, X, Y), by=unfold(word))
    proof.conclude(by=growth_bound(c=c, r=r, m=m))


@word_lipschitz.example
def _(proof: Proof) -> None:
    take_averaging(proof, L=0, w=lambda k: 0, m=2, X=[[0], [1]], Y=[[1], [1]])


@lemma("generator-sensitivity")
def generator_sensitivity() -> Formula:
    """One generator stretches the distance between two states by at most 1 + L Δ/2, if Δ bounds the diameter of one."""
    S = Setting.declared()
    L, s, X, Y, Δ = S.steady(), variable("s", Labels), S.state("X"), S.state("Y"), real("Δ")
    given(spread(S.N, Y) <= Δ)
    return apart(S.N, S.A(s, X) @ X, S.A(s, Y) @ Y) <= (1 + L * Δ / 2) * apart(S.N, X, Y)


@generator_sensitivity.proof
def _(proof: Proof, n: Real, N: Map, A: Map, L: Real, s: Value, X: Matrix, Y: Matrix) -> None:
    e = L * apart(N, X, Y)
    proof.have(stochastic(A(s, X)) & stochastic(A(s, Y)), by=unfold(mixes))
    proof.have(every(n, lambda i: norm(A(s, X)[i] - A(s, Y)[i], 1) <= e), by=unfold(steady))
    proof.have(e >= 0, by=apart_bounds(N=N, X=X, Y=Y))
    proof.conclude(by=mixing_step(N=N, A=A(s, X), B=A(s, Y), X=X, Y=Y, e=e))
