"""Corollary 1: long words end in consensus."""

from claimbook import *
from claimbook.theory.any_norm import *
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.stochastic import stochastic
from claimbook.theory.topology import clusters_at, compact
from claimbook.theory.words import Labels, word

from .mixing import Setting, any_word, mixes, rows_in, take_compact_averaging
from .s06_2_word_lipschitz import word_decay


@lemma("hulls-are-nested")
def nested_hulls() -> Formula:
    """Once every row is within B of a point, it stays so."""
    S = Setting.declared()
    (w, m), X, t, c, B = any_word(), S.state("X"), integer("t"), vector("c", S.d), real("B")
    given(t >= m, every(S.n, lambda i: S.N(S.after(w, m, X)[i] - c) <= B))
    return every(S.n, lambda i: S.N(S.after(w, t, X)[i] - c) <= B)


@nested_hulls.proof
def _(proof: Proof, S: Setting, w: Map, m: Real, X: Matrix, t: Real, c: Vector, B: Real) -> None:
    with proof.induction(lambda k: every(S.n, lambda i: S.N(S.after(w, k, X)[i] - c) <= B), start=m) as k:
        Y = S.after(w, k, X)
        proof.have(stochastic(S.A(w(k), Y)), by=[word_decay(**S.values, w=w, m=k, X=X), unfold(mixes)])
        proof.have(
            every(S.n, lambda i: S.N((S.A(w(k), Y) @ Y)[i] - c) <= B),
            by=mixed_rows_stay_near(N=S.N, A=S.A(w(k), Y), X=Y, c=c, B=B),
        )
        proof.have(every(S.n, lambda i: S.N(S.after(w, k + 1, X)[i] - c) <= B), by=unfold(word))
    proof.conclude(by=proof.last(t))


@lemma("mixed-rows-stay-near")
def mixed_rows_stay_near() -> Formula:
    """A stochastic matrix keeps the rows in a ball."""
    n, d = sizes("n d")
    N, A, X, c, B = any_norm(d), matrix("A", n, n), matrix("X", n, d), vector("c", d), real("B")
    given(stochastic(A), every(n, lambda i: N(X[i] - c) <= B))
    return every(n, lambda i: N((A @ X)[i] - c) <= B)


@mixed_rows_stay_near.proof
def _(proof: Proof, n: Real, N: Map, A: Matrix, X: Matrix, c: Vector, B: Real) -> None:
    with proof.block():
        i = index("i", n)
        proof.have(norm(A[i], 1) == 1, by=unfold(sum_norm))
        proof.have(N((A @ X)[i] - c) <= B, by=norm_of_combination(N=N, c=A[i], Y=X - c, v=(A @ X)[i] - c, B=B))


def ends_at(S: Setting, w: Map, X: Matrix, P: Matrix) -> Formula:
    return every(Integers, lambda t: implies(t >= 0, apart(S.N, S.after(w, t, X), P) <= S.D * (1 - S.η) ** t))


@claim(
    "consensus-limit",
    title="Long words end in consensus",
    at="§7, Corollary 1",
    expect="proved",
    rebuilt=True,
    rests_on=["disagreement-shrinks"],
)
def consensus_limit() -> Formula:
    """Under (M1), along any infinite word, each state has a point c of the compact set C from which every row at time t
    is at most D(1 - η)^t away."""
    S = Setting.declared()
    w, X = function("w", Integers, Labels), S.state("X")
    given(compact(S.vector_distance, S.C))
    return some(Vectors(S.d), lambda c: S.C(c) & ends_at(S, w, X, matrix_of(S.n, lambda i: c)))


@consensus_limit.proof
def _(proof: Proof, S: Setting, w: Map, X: Matrix) -> None:
    first_row = map_of(Integers, lambda k: S.after(w, k, X)[0])
    with proof.block():
        s = integer("s")
        given(s >= 0)
        proof.have(S.C(first_row(s)), by=word_decay(**S.values, w=w, m=s, X=X))
    c = proof.obtain(
        Vectors(S.d),
        lambda c: S.C(c) & clusters_at(S.vector_distance, first_row, c),
        by=[unfold(compact), witness(first_row)],
    )
    returns = proof.have(every((Reals, Integers), lambda ε, l: implies(
        ε > 0, l >= 0, some(Integers, lambda k: (k >= l) & (S.N(first_row(k) - c) < ε))
    )), by=unfold(clusters_at))
    with proof.block():
        t, i = integer("t"), index("i", S.n)
        given(t >= 0)
        Y, B = S.after(w, t, X), S.D * (1 - S.η) ** t
        proof.have(
            every(S.n, lambda j: S.N(Y[j] - Y[i]) <= B),
            by=[word_decay(**S.values, w=w, m=t, X=X), spread_bounds(N=S.N, X=Y)],
        )
        with proof.block(
            S.N(Y[i] - c) > B, why="later rows stay within B of this one, and come arbitrarily close to c"
        ):
            gap = S.N(Y[i] - c) - B
            k = proof.obtain(Integers, lambda k: (k >= t) & (S.N(first_row(k) - c) < gap), by=returns(gap, t))
            proof.have(S.N(first_row(k) - Y[i]) <= B, by=nested_hulls(**S.values, w=w, m=t, X=X, t=k, c=Y[i], B=B))
            proof.have(false, by=norm_triangle(N=S.N, x=Y[i], y=first_row(k), z=c))
        proof.have(S.N(Y[i] - c) <= B)
    proof.conclude(by=[witness(c), unfold(apart)])


@consensus_limit.example
def _(proof: Proof) -> None:
    take_compact_averaging(proof, w=lambda k: 0, X=[[0.25], [0.75]])


def is_limit(S: Setting, w: Map, P: Map) -> Formula:
    """P takes each state to the state at which the word w ends."""
    return every(P.domain, lambda Z: implies(rows_in(S.C, Z), rows_in(S.C, P(Z)) & ends_at(S, w, Z, P(Z))))


@claim(
    "consensus-limit.map", title="The limit map exists", at="§7, Corollary 1", expect="proved", rebuilt=True,
    rests_on=["consensus-limit"],
)
def limit_map() -> Formula:
    """Under (M1), on a compact C, the prefixes of any infinite word approach one map P of the states, uniformly and at
    the rate D(1 - η)^t."""
    S = Setting.declared()
    w, States = function("w", Integers, Labels), Matrices(S.n, S.d)
    given(compact(S.vector_distance, S.C))
    return some(Maps(States, States), lambda P: is_limit(S, w, P))


@limit_map.proof
def _(proof: Proof, S: Setting, w: Map) -> None:
    States = Matrices(S.n, S.d)

    def reached(Z: Matrix, Y: Matrix) -> Formula:
        return implies(rows_in(S.C, Z), rows_in(S.C, Y) & ends_at(S, w, Z, Y))

    P = map_of(States, lambda Z: choose(States, lambda Y: reached(Z, Y)))
    with proof.block():
        X = matrix("X", S.n, S.d)
        with proof.block(rows_in(S.C, X)):
            c = proof.obtain(
                Vectors(S.d), lambda c: S.C(c) & ends_at(S, w, X, matrix_of(S.n, lambda i: c)),
                by=consensus_limit(**S.values, w=w, X=X),
            )
            proof.have(rows_in(S.C, matrix_of(S.n, lambda i: c)), by=unfold(rows_in))
            proof.have(some(States, lambda Y: reached(X, Y)), by=witness(matrix_of(S.n, lambda i: c)))
        proof.have(some(States, lambda Y: reached(X, Y)))
        proof.have(reached(X, P(X)))
    proof.conclude(by=witness(P))


@limit_map.example
def _(proof: Proof) -> None:
    take_compact_averaging(proof, w=lambda k: 0)


@lemma("words-move-little")
def words_move_little() -> Formula:
    """No word moves a state by more than the diameter of its rows."""
    S = Setting.declared()
    (w, m), X = any_word(), S.state("X")
    return apart(S.N, S.after(w, m, X), X) <= spread(S.N, X)


@words_move_little.proof
def _(proof: Proof, S: Setting, w: Map, m: Real, X: Matrix) -> None:
    with proof.block():
        i = index("i", S.n)
        proof.have(
            every(S.n, lambda j: S.N(S.after(w, 0, X)[j] - X[i]) <= spread(S.N, X)),
            by=[spread_bounds(N=S.N, X=X), unfold(word)],
        )
        proof.have(
            S.N(S.after(w, m, X)[i] - X[i]) <= spread(S.N, X),
            by=nested_hulls(**S.values, w=w, m=0, X=X, t=m, c=X[i], B=spread(S.N, X)),
        )
    proof.conclude(by=unfold(apart))
