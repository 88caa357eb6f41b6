"""Proposition 2, and the stochastic matrices with a floor under their entries."""

from claimbook import *
from claimbook.theory.compactness import compact_point, compact_union
from claimbook.theory.operators import *
from claimbook.theory.stochastic import identity, stochastic, stochastic_product, term_below_sum
from claimbook.theory.stochastic_sets import stochastic_box_compact, stochastic_compact, stochastic_entries
from claimbook.theory.topology import closed, compact, in_closure, row_distance


@definition
def floored(A: Matrix, α: Real) -> Formula:
    """A is stochastic, and no entry is below α."""
    return stochastic(A) & (A >= α)


@notation
def lazy(n: Integer, α: Real) -> Matrix:
    """The identity, mixed with a weight of α on each entry."""
    return (1 - n * α) * identity(n) + α


@lemma("product-lipschitz")
def product_lipschitz() -> Formula:
    """On stochastic matrices, the product is Lipschitz in both factors together."""
    n = size("n")
    A, B, C, D = matrices("A B C D", n, n)
    given(stochastic(B), stochastic(C))
    return row_norm(A @ B - C @ D) <= sqrt(n) * (n * row_norm(A - C) + row_norm(B - D))


@product_lipschitz.proof
def _(proof: Proof, n: Real, A: Matrix, B: Matrix, C: Matrix, D: Matrix) -> None:
    s, t = row_norm(A - C), row_norm(B - D)
    proof.have((B >= 0) & (B <= 1), by=stochastic_entries(A=B))
    with proof.block():
        i, j = indices("i j", n)
        with proof.block():
            k = index("k", n)
            proof.have(abs(A[i, k] - C[i, k]) <= s, by=entry_below_row_norm(X=A - C))
            proof.have(abs(B[k, j] - D[k, j]) <= t, by=entry_below_row_norm(X=B - D))
            proof.have(both(B[k, j] >= 0, B[k, j] <= 1, C[i, k] >= 0))
            proof.have(abs((A[i, k] - C[i, k]) * B[k, j]) <= s)
            proof.have(abs(C[i, k] * (B[k, j] - D[k, j])) <= C[i, k] * t)
            proof.have(abs(A[i, k] * B[k, j] - C[i, k] * D[k, j]) <= s + C[i, k] * t)
        proof.chain(abs((A @ B - C @ D)[i, j]), "<=", total(n, lambda k: s + C[i, k] * t), "==", n * s + t)
    proof.conclude(by=row_norm_from_entries(X=A @ B - C @ D, B=n * s + t))


@claim(
    "stochastic-monoid", title="The stochastic matrices are a compact monoid", at="§4, Proposition 2", expect="proved"
)
def stochastic_monoid() -> Formula:
    """The n-by-n stochastic matrices form a compact topological monoid: the set is compact and holds the identity,
    and multiplication stays in it, is associative and is jointly continuous.

    Continuity is stated as a Lipschitz bound, which is stronger. The row norm gives the usual topology.
    """
    n = size("n")
    A, B, C, D = matrices("A B C D", n, n)
    given(stochastic(A), stochastic(B), stochastic(C), stochastic(D))
    return both(
        compact(row_distance(n, n), map_of(Matrices(n, n), lambda X: stochastic(X))),
        stochastic(A @ B), stochastic(identity(n)),
        identity(n) @ A == A, A @ identity(n) == A, (A @ B) @ C == A @ (B @ C),
        row_norm(A @ B - C @ D) <= sqrt(n) * (n * row_norm(A - C) + row_norm(B - D)),
    )


@stochastic_monoid.proof
def _(proof: Proof, n: Real, A: Matrix, B: Matrix, C: Matrix, D: Matrix) -> None:
    proof.have(stochastic(identity(n)))
    proof.have((identity(n) @ A == A) & (A @ identity(n) == A))
    proof.have((A @ B) @ C == A @ (B @ C))
    proof.conclude(
        by=[stochastic_compact(n=n, m=n), stochastic_product(A=A, B=B), product_lipschitz(A=A, B=B, C=C, D=D)]
    )


@claim(
    "floored-semigroup",
    title="A floor survives products",
    at="§4",
    expect="proved",
    rebuilt=True,
    rests_on=["stochastic-monoid"],
)
def floored_semigroup() -> Formula:
    """For 0 < α ≤ 1/n, the stochastic matrices with every entry at least α form a compact semigroup. For n > 1 it
    excludes the identity matrix."""
    n, α = size("n"), real("α")
    given(α > 0, α <= 1 / n)
    return both(
        compact(row_distance(n, n), map_of(Matrices(n, n), lambda A: floored(A, α))),
        every(Matrices(n, n), lambda A, B: implies(floored(A, α), floored(B, α), floored(A @ B, α))),
        implies(n > 1, ~floored(identity(n), α)),
    )


@floored_semigroup.proof
def _(proof: Proof, n: Real, α: Real) -> None:
    K, low, high = (
        map_of(Matrices(n, n), lambda A: floored(A, α)),
        matrix_of(n, n, lambda i, j: α),
        matrix_of(n, n, lambda i, j: 1),
    )
    with proof.block():
        X = matrix("X", n, n)
        proof.have(
            iff(floored(X, α), both(stochastic(X), X >= low, X <= high)), by=[stochastic_entries(A=X), unfold(floored)]
        )
    proof.have(compact(row_distance(n, n), K), by=stochastic_box_compact(K=K, low=low, high=high))
    with proof.block():
        A, B = matrices("A B", n, n)
        given(floored(A, α) & floored(B, α))
        with proof.block():
            i, j = indices("i j", n)
            with proof.block():
                k = index("k", n)
                proof.have((A[i, k] >= 0) & (B[k, j] >= α))
                proof.have(A[i, k] * B[k, j] >= α * A[i, k])
            proof.chain((A @ B)[i, j], ">=", α * total(n, lambda k: A[i, k]), "==", α)
        proof.have(floored(A @ B, α), by=[stochastic_product(A=A, B=B), unfold(floored)])
    proof.have(implies(n > 1, ~floored(identity(n), α)), by=[witness(0, 1), unfold(floored)])


@lemma("lazy-floored")
def lazy_floored() -> Formula:
    """The identity mixed with the floor is in the floored family."""
    n, α = size("n"), real("α")
    given(α > 0, n * α <= 1)
    return floored(lazy(n, α), α)


@claim(
    "floored-not-monoid",
    title="The floored semigroup has no identity",
    at="§4",
    expect="proved",
    rests_on=["floored-semigroup"],
)
def floored_not_monoid() -> Formula:
    """If 0 < α < 1/n, the floored family contains the invertible matrix (1 - nα)I + α11ᵀ, and none of its members is
    an identity for it.

    This needs n ≥ 2, which the text says one sentence earlier. At n = 1 the family is {[1]}, a monoid.
    """
    n, α = size("n"), real("α")
    given(n >= 2, α > 0, α < 1 / n)
    M, Square = lazy(n, α), Matrices(n, n)
    return both(
        floored(M, α),
        some(Square, lambda N: (M @ N == identity(n)) & (N @ M == identity(n))),
        ~some(
            Square,
            lambda U: floored(U, α) & every(Square, lambda A: implies(floored(A, α), (U @ A == A) & (A @ U == A))),
        ),
    )


@floored_not_monoid.proof
def _(proof: Proof, n: Real, α: Real) -> None:
    M, Square = lazy(n, α), Matrices(n, n)
    proof.have(n * α < 1)
    proof.have(floored(M, α), by=lazy_floored(n=n, α=α))
    β = proof.obtain(Reals, lambda β: α + β == n * α * β, by=witness(α / (n * α - 1)))
    proof.have(some(Square, lambda N: (M @ N == identity(n)) & (N @ M == identity(n))), by=witness(lazy(n, β)))
    with proof.block(why="an identity would have a zero entry"):
        U = matrix("U", n, n)
        given(floored(U, α))
        proof.have((U[0, 1] >= α) & (total(n, lambda k: U[0, k]) == 1))
        proof.chain((U @ M)[0, 1], "==", (1 - n * α) * U[0, 1] + α, ">", M[0, 1])
        proof.have(~every(Square, lambda A: implies(floored(A, α), (U @ A == A) & (A @ U == A))), by=witness(M, 0, 1))


@claim("uniform-floor-singleton", title="The highest floor leaves one matrix", at="§4", expect="proved")
def uniform_floor_singleton() -> Formula:
    """At α = 1/n the floored family is {J}, where every entry of J is 1/n, and J is its own identity."""
    n = size("n")
    A, J = matrix("A", n, n), matrix_of(n, n, lambda i, j: 1 / n)
    return iff(floored(A, 1 / n), A == J) & (J @ J == J)


@uniform_floor_singleton.proof
def _(proof: Proof, n: Real, A: Matrix) -> None:
    with proof.block(floored(A, 1 / n)):
        i, j = indices("i j", n)
        proof.have((A[i] >= 1 / n) & (total(n, lambda k: A[i, k]) == 1))
        proof.have(A[i, j] == 1 / n, by=term_below_sum(x=A[i] - 1 / n, j=j))
    proof.have(implies(A == matrix_of(n, n, lambda i, j: 1 / n), floored(A, 1 / n)), by=unfold(floored, stochastic))


def with_identity(n: Real, α: Real) -> Map:
    return map_of(Matrices(n, n), lambda A: floored(A, α) | (A == identity(n)))


@claim(
    "uniform-floor-singleton.adjoined",
    title="Adjoining the identity",
    at="§4",
    expect="proved",
    rests_on=["floored-semigroup"],
)
def identity_adjoined() -> Formula:
    """For every 0 < α ≤ 1/n, the floored family with the identity matrix adjoined is a compact monoid."""
    n, α = size("n"), real("α")
    given(α > 0, α <= 1 / n)
    K = with_identity(n, α)
    return compact(row_distance(n, n), K) & every(Matrices(n, n), lambda A, B: implies(K(A), K(B), K(A @ B)))


@lemma("adjoined-respects-equality")
def same_member() -> Formula:
    """Membership depends on the entries alone."""
    n, α = size("n"), real("α")
    A, B = matrices("A B", n, n)
    given(with_identity(n, α)(A), A == B)
    return with_identity(n, α)(B)


@same_member.proof
def _(proof: Proof, n: Real, α: Real, A: Matrix, B: Matrix) -> None:
    proof.have(implies(floored(A, α), floored(B, α)), by=unfold(floored, stochastic))
    proof.have(implies(A == identity(n), B == identity(n)))


@identity_adjoined.proof
def _(proof: Proof, n: Real, α: Real) -> None:
    d, K, I = row_distance(n, n), with_identity(n, α), identity(n)
    family, point = map_of(Matrices(n, n), lambda A: floored(A, α)), map_of(Matrices(n, n), lambda A: A == I)
    with proof.block():
        A, B = matrices("A B", n, n)
        given((A == I) & (B == I))
        proof.have(d(A, B) == 0, by=row_norm_from_entries(X=A - B, B=0))
    proof.have(compact(d, point), by=compact_point(d=d, K=point))
    proof.have(compact(d, family), by=floored_semigroup(n=n, α=α))
    proof.have(compact(d, K), by=compact_union(d=d, K=family, L=point, U=K))
    with proof.block():
        A, B = matrices("A B", n, n)
        given(K(A) & K(B))
        proof.have(implies(floored(A, α), floored(B, α), floored(A @ B, α)), by=floored_semigroup(n=n, α=α))
        for unit, other in ((A, B), (B, A)):
            with proof.block(unit == I):
                proof.chain(other, "==", I @ B if unit is A else A @ I, "==", A @ B)
                proof.have(K(A @ B), by=same_member(A=other, B=A @ B, α=α))
        proof.have(K(A @ B))


def positive(n: Real) -> Map:
    return map_of(Matrices(n, n), lambda A: stochastic(A) & (A > 0))


@claim("positive-not-closed", title="Positivity alone is not a closed condition", at="§4", expect="proved")
def positive_not_closed() -> Formula:
    """The stochastic matrices with positive entries do not form a closed set: the identity matrix is a limit of them.

    This needs n ≥ 2, which the text says earlier in the paragraph. At n = 1 the family is {[1]}.
    """
    n = size("n")
    given(n >= 2)
    return in_closure(row_distance(n, n), positive(n), identity(n)) & ~closed(row_distance(n, n), positive(n))


@positive_not_closed.proof
def _(proof: Proof, n: Real) -> None:
    d, I = row_distance(n, n), identity(n)
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        t = proof.obtain(Reals, lambda t: both(t > 0, t <= 1, sqrt(n) * t < ε), by=witness(ε / (sqrt(n) + ε)))
        α = proof.obtain(Reals, lambda α: both(α > 0, α <= t, n * α == t), by=witness(t / n))
        proof.have(positive(n)(lazy(n, α)), by=[lazy_floored(n=n, α=α), unfold(floored)])
        proof.have(d(lazy(n, α), I) < ε, by=row_norm_from_entries(X=lazy(n, α) - I, B=t))
        proof.have(some(Matrices(n, n), lambda A: positive(n)(A) & (d(A, I) < ε)), by=witness(lazy(n, α)))
    proof.have(in_closure(d, positive(n), I), by=unfold(in_closure))
    proof.have(~(I > 0), by=witness(0, 1))
    proof.conclude(by=[unfold(closed), witness(I)])
