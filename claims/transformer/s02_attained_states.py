"""Proposition 1: the relaxed inputs, and what each node of a finite graph attains from them."""

from claimbook import *
from claimbook.theory.compactness import S, compact_image, compact_same, lipschitz_continuous
from claimbook.theory.continuity import continuous_at, near, near_for_all
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.operators import *
from claimbook.theory.stochastic import stochastic, stochastic_mixture
from claimbook.theory.stochastic_sets import stochastic_compact
from claimbook.theory.topology import *


@definition
def relaxed(P: Matrix, E: Matrix) -> Map:
    """The states whose row i is the positional row P[i] plus a convex combination of the embeddings, the rows of E."""
    return map_of(
        Matrices(P.size, P.width), lambda X: some(Matrices(P.size, E.size), lambda Λ: stochastic(Λ) & (X == P + Λ @ E))
    )


def embedding() -> tuple[Real, Real, Matrix, Matrix]:
    """Declare n positional rows and M embeddings, of width d."""
    n, d, M = sizes("n d M")
    return n, d, matrix("P", n, d), matrix("E", M, d)


@lemma("row-distance-zero")
def row_distance_zero() -> Formula:
    """Matrices are at distance zero just when they are equal."""
    X, Y = matrices("X Y", *sizes("n d"))
    return iff(row_norm(X - Y) == 0, Y == X)


@row_distance_zero.proof
def _(proof: Proof, X: Matrix, Y: Matrix) -> None:
    proof.have(implies(row_norm(X - Y) == 0, Y == X), by=entry_below_row_norm(X=X - Y))
    with proof.block(Y == X):
        proof.have(row_norm(X - Y) == 0, by=row_norm_from_entries(X=X - Y, B=0))


@lemma("embedding-lipschitz")
def embedding_lipschitz() -> Formula:
    """The state is Lipschitz in the coefficients."""
    n, _, P, E = embedding()
    Λ, Γ = matrices("Λ Γ", n, E.size)
    return row_norm(P + Λ @ E - (P + Γ @ E)) <= E.size * row_norm(E) * row_norm(Λ - Γ)


@embedding_lipschitz.proof
def _(proof: Proof, n: Real, M: Real, E: Matrix, Λ: Matrix, Γ: Matrix) -> None:
    with proof.block():
        i = index("i", n)
        c = Λ[i] - Γ[i]
        proof.have(every(M, lambda a: abs(c[a]) <= row_norm(Λ - Γ)), by=entry_below_row_norm(X=Λ - Γ))
        proof.have(norm(c, 1) <= M * row_norm(Λ - Γ), by=unfold(sum_norm))
        proof.chain(
            norm(c @ E),
            "<=", norm(c, 1) * row_norm(E), norm_of_mixture(c=c, Y=E, B=row_norm(E)),
            "<=", M * row_norm(E) * row_norm(Λ - Γ),
        )


@claim(
    "attained-states-compact",
    title="The relaxed inputs are compact and convex",
    at="§2, Proposition 1",
    expect="proved",
    rebuilt=True,
)
def relaxed_compact() -> Formula:
    """The set K₀ of inputs, with each token relaxed to a convex combination of the embeddings, is compact and convex.

    What each node attains from it is `attained-states-compact.nodes`.
    """
    n, d, P, E = embedding()
    K = relaxed(P, E)
    convex = every(
        (Matrices(n, d), Matrices(n, d), Reals),
        lambda X, Y, t: implies(K(X), K(Y), 0 <= t, t <= 1, K(t * X + (1 - t) * Y)),
    )
    return compact(row_distance(n, d), K) & convex


@relaxed_compact.proof
def _(proof: Proof, n: Real, d: Real, M: Real, P: Matrix, E: Matrix) -> None:
    K, Weights, L = relaxed(P, E), Matrices(n, M), M * row_norm(E)
    simplices, f = map_of(Weights, lambda Λ: stochastic(Λ)), map_of(Weights, lambda Λ: P + Λ @ E)
    before, after = row_distance(n, M), row_distance(n, d)
    attained = image(after, f, simplices)
    with proof.block(why="the coefficients mix as the states do"):
        (X, Y), t = matrices("X Y", n, d), real("t")
        given(both(K(X), K(Y), 0 <= t, t <= 1))
        Λ = proof.obtain(Weights, lambda Λ: stochastic(Λ) & (X == f(Λ)))
        Γ = proof.obtain(Weights, lambda Γ: stochastic(Γ) & (Y == f(Γ)))
        proof.have(stochastic(t * Λ + (1 - t) * Γ), by=stochastic_mixture(A=Λ, B=Γ, t=t))
        proof.have(t * X + (1 - t) * Y == f(t * Λ + (1 - t) * Γ))
        proof.have(K(t * X + (1 - t) * Y), by=[unfold(relaxed), witness(t * Λ + (1 - t) * Γ)])
    with proof.block():
        Λ, Γ = matrices("Λ Γ", n, M)
        proof.have(after(f(Λ), f(Γ)) <= L * before(Λ, Γ), by=embedding_lipschitz(P=P, E=E, Λ=Λ, Γ=Γ))
    proof.have(lipschitz_on(before, after, f, simplices, L), by=unfold(lipschitz_on))
    proof.have(
        continuous_on(before, after, f, simplices), by=lipschitz_continuous(d=before, e=after, f=f, K=simplices, L=L)
    )
    proof.have(is_pseudometric(after), by=row_pseudometric(n=n, m=d))
    proof.have(compact(before, simplices), by=stochastic_compact(n=n, m=M))
    proof.have(compact(after, attained), by=compact_image(d=before, e=after, f=f, K=simplices))
    with proof.block():
        Z = matrix("Z", n, d)
        with proof.block(K(Z)):
            Λ = proof.obtain(Weights, lambda Λ: stochastic(Λ) & (Z == f(Λ)))
            proof.have(after(f(Λ), Z) == 0, by=row_distance_zero(X=f(Λ), Y=Z))
            proof.have(attained(Z), by=[unfold(image), witness(Λ)])
        with proof.block(attained(Z)):
            Λ = proof.obtain(Weights, lambda Λ: stochastic(Λ) & (after(f(Λ), Z) == 0), by=unfold(image))
            proof.have(Z == f(Λ), by=row_distance_zero(X=f(Λ), Y=Z))
            proof.have(K(Z), by=[unfold(relaxed), witness(Λ)])
        proof.have(iff(K(Z), attained(Z)))
    proof.have(compact(after, K), by=compact_same(d=after, K=attained, L=K))


def continuous_up_to(d: Map, e: Map, operation: Map, v: Real) -> Formula:
    """The operation of each node up to v is jointly continuous in the input and the values of the nodes before it."""
    States, Values = d.domain, Maps(Integers, S)

    def within(k: Real, X: Value, z: Map, ε: Real, r: Real) -> Formula:
        return every((States, Values), lambda Y, w: implies(
            d(Y, X) < r, every(k, lambda u: e(w(u), z(u)) < r), e(operation(k, Y, w), operation(k, X, z)) < ε
        ))

    return every((Integers, States, Values, Reals), lambda k, X, z, ε: implies(
        0 <= k, k <= v, ε > 0, some(Reals, lambda r: (r > 0) & within(k, X, z, ε, r))
    ))


def at_input(value: Map, X: Value) -> Map:
    return map_of(Integers, lambda u: value(u, X))


@claim(
    "attained-states-compact.nodes",
    title="Each node attains a compact set",
    at="§2, Proposition 1",
    expect="proved",
    rests_on=["attained-states-compact"],
)
def nodes_compact() -> Formula:
    """In a finite graph of continuous operations, the values that node v attains from K₀ form a compact set.

    The nodes are numbered in a topological order, and each applies an operation that is jointly continuous in the input
    and the earlier nodes' values. The values lie in any space with a distance e, so nodes may differ in shape. A
    "continuous node" must have continuous ancestors too, as the document's next paragraph stipulates.
    """
    n, d, P, E = embedding()
    States, v, e = Matrices(n, d), integer("v"), function("e", S, S, Reals)
    operation, value = (
        function("operation", Integers, States, Maps(Integers, S), S),
        function("value", Integers, States, S),
    )
    given(v >= 0, is_pseudometric(e), continuous_up_to(row_distance(n, d), e, operation, v))
    given(every((v + 1, States), lambda k, X: value(k, X) == operation(k, X, at_input(value, X))))
    return compact(e, image(e, value(v), relaxed(P, E)))


@lemma("graph-continuous")
def graph_continuous() -> Formula:
    """Each node of a graph of continuous operations is a continuous function of the input."""
    States, v = space("Inputs"), integer("v")
    d, e, K = function("d", States, States, Reals), function("e", S, S, Reals), function("K", States, Truths)
    operation, value = (
        function("operation", Integers, States, Maps(Integers, S), S),
        function("value", Integers, States, S),
    )
    given(v >= 0, continuous_up_to(d, e, operation, v))
    given(every((v + 1, States), lambda k, X: value(k, X) == operation(k, X, at_input(value, X))))
    return continuous_on(d, e, value(v), K)


@graph_continuous.proof
def _(proof: Proof, v: Real, d: Map, e: Map, K: Map, operation: Map, value: Map) -> None:
    States, Values = d.domain, Maps(Integers, S)
    joint = proof.have(continuous_up_to(d, e, operation, v))
    computes = proof.have(every((v + 1, States), lambda k, X: value(k, X) == operation(k, X, at_input(value, X))))
    with (
        proof.induction(lambda c: implies(c <= v + 1, every(c, lambda u: continuous_on(d, e, value(u), K)))) as c,
        proof.block(c <= v),
    ):
        with proof.block():
            X, ε = variable("X", States), real("ε")
            given(K(X) & (ε > 0))
            z = at_input(value, X)

            def tolerates(r: Real) -> Formula:
                return every((States, Values), lambda Y, w: implies(
                    d(Y, X) < r, every(c, lambda u: e(w(u), z(u)) < r), e(operation(c, Y, w), operation(c, X, z)) < ε
                ))

            r = proof.obtain(Reals, lambda r: (r > 0) & tolerates(r), by=joint(c, X, z, ε))
            tolerant, close = (
                proof.have(tolerates(r)),
                map_of((Integers, States), lambda u, Y: e(value(u, Y), z(u)) < r),
            )
            with proof.block():
                u = index("u", c)
                proof.have(near(d, K, X, lambda Y: close(u, Y)), by=continuous_at(d=d, K=K, e=e, f=value(u), x=X, ε=r))
            s = proof.obtain(
                Reals,
                lambda s: (
                    (s > 0) & every(States, lambda Y: implies(K(Y), d(Y, X) < s, every(c, lambda u: close(u, Y))))
                ),
                by=near_for_all(d=d, K=K, x=X, n=c, P=close),
            )
            with proof.block():
                Y = variable("Y", States)
                given(K(Y) & (d(Y, X) < smaller(r, s)))
                proof.have(every(c, lambda u: close(u, Y)))
                proof.have(
                    e(value(c, Y), value(c, X)) < ε,
                    by=[tolerant(Y, at_input(value, Y)), computes(c, X), computes(c, Y)],
                )
            proof.have(near(d, K, X, lambda Y: e(value(c, Y), value(c, X)) < ε), by=witness(smaller(r, s)))
        proof.have(continuous_on(d, e, value(c), K), by=unfold(continuous_on))
        proof.have(every(c + 1, lambda u: continuous_on(d, e, value(u), K)))
    proof.conclude(by=[proof.last(v + 1), witness(v)])


@nodes_compact.proof
def _(proof: Proof, n: Real, d: Real, P: Matrix, E: Matrix, v: Real, e: Map, operation: Map, value: Map) -> None:
    K, apart = relaxed(P, E), row_distance(n, d)
    proof.have(compact(apart, K), by=relaxed_compact(P=P, E=E))
    proof.have(
        continuous_on(apart, e, value(v), K),
        by=graph_continuous(v=v, d=apart, e=e, K=K, operation=operation, value=value),
    )
    proof.conclude(by=compact_image(d=apart, e=e, f=value(v), K=K))


@nodes_compact.example
def _(proof: Proof) -> None:
    proof.take(
        S=Reals, P=[[1, 2], [2, 1]], E=[[1, -1], [3, 2]], v=1, e=real_distance(),
        operation=lambda k, X, z: 1, value=lambda k, X: 1,
    )
    proof.conclude(by=witness(1))
