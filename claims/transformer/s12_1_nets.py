"""§12: finite nets, and their size."""

from claimbook import *
from claimbook.theory.flattening import flattened, flattened_norm, frobenius
from claimbook.theory.norms import norm
from claimbook.theory.operators import row_norm
from claimbook.theory.topology import vector_distance


@cited("disjoint-balls", source="Volume is additive and scales by r^p; W. Rudin, Real and Complex Analysis")
def disjoint_balls() -> Formula:
    """If m disjoint open balls of radius r lie in a ball of radius R in dimension p, then m r^p is at most R^p."""
    m, p = sizes("m p")
    X, c, (r, R) = matrix("X", m, p), vector("c", p), reals("r R")
    given(
        r > 0,
        every(m, lambda i: norm(X[i] - c) + r <= R),
        every(m, lambda i, j: implies(i < j, norm(X[i] - X[j]) >= 2 * r)),
    )
    return m * r**p <= R**p


@definition
def has_net(d: Map, K: Map, δ: Real, bound: Real) -> Formula:
    """At most this many points of K come within δ of every point of K, in the distance d."""
    return some(Integers, lambda m: both(m >= 0, m <= bound, some(Arrays(m, K.domain), lambda C: both(
        every(m, lambda i: K(C[i])), every(K.domain, lambda x: implies(K(x), some(m, lambda i: d(C[i], x) <= δ)))
    ))))


@claim("covering-number", title="A finite net, and its size", at="§12, Proposition 5", expect="conditional")
def covering_number() -> Formula:
    """A set inside a ball of radius R in dimension p has a δ-net of its own points, at most (1 + 2R/δ)^p of them.

    The affine subspace of the text is written here in its own orthonormal coordinates.
    """
    p, (R, δ) = size("p"), reals("R δ")
    K, c = function("K", Vectors(p), Truths), vector("c", p)
    given(R >= 0, δ > 0, every(Vectors(p), lambda x: implies(K(x), norm(x - c) <= R)))
    return has_net(vector_distance(p), K, δ, (1 + 2 * R / δ) ** p)


@covering_number.proof
def _(proof: Proof, p: Real, R: Real, δ: Real, K: Map, c: Vector) -> None:
    bound, Lists = (1 + 2 * R / δ) ** p, Maps(Integers, Vectors(p))

    def separated(m: Real, C: Map) -> Formula:
        return every(m, lambda i: K(C(i))) & every(m, lambda i, j: implies(i < j, norm(C(i) - C(j)) > δ))

    with proof.block(why="balls of radius δ/2 about separated points are disjoint"):
        m, C = integer("m"), variable("C", Lists)
        given(m >= 0, separated(m, C))
        with proof.block(m >= 1):
            proof.have(
                m * (δ / 2) ** p <= (R + δ / 2) ** p,
                by=disjoint_balls(X=matrix_of(m, lambda i: C(i)), c=c, r=δ / 2, R=R + δ / 2),
            )
        proof.have(m <= bound, by=packing_ratio(m=m, p=p, R=R, δ=δ))
    packing = proof.last
    with proof.block(~has_net(vector_distance(p), K, δ, bound), why="then points could be added for ever"):
        with proof.induction(
            lambda k: some(Lists, lambda C: separated(k, C)), by=witness(map_of(Integers, lambda i: c))
        ) as k:
            D = proof.obtain(Lists, lambda D: separated(k, D))
            proof.have(k <= bound, by=packing(k, D))
            with proof.block(every(Vectors(p), lambda x: implies(K(x), some(k, lambda i: norm(D(i) - x) <= δ)))):
                proof.have(has_net(vector_distance(p), K, δ, bound), by=[unfold(has_net), witness(k, D)])
            x = proof.obtain(Vectors(p), lambda x: K(x) & every(k, lambda i: norm(D(i) - x) > δ))
            longer = proof.let("longer", map_of(Integers, lambda i: where(i < k, D(i), x)))
            proof.have(every(k, lambda i: identical(longer(i), D(i))) & identical(longer(k), x), by=unfold(longer))
            proof.have(some(Lists, lambda C: separated(k + 1, C)), by=witness(longer))
        many = abs(ceil(bound)) + 1
        F = proof.obtain(Lists, lambda F: separated(many, F), by=proof.last(many))
        proof.have(false, by=packing(many, F))


@covering_number.example
def _(proof: Proof) -> None:
    proof.take(R=1, δ=0.5, c=[1, 2], K=lambda x: norm(x - vector_of([1, 2])) <= 1)


@lemma("packing-ratio")
def packing_ratio() -> Formula:
    """The ratio of the two volumes."""
    m, p, (R, δ) = integer("m"), size("p"), reals("R δ")
    given(R >= 0, δ > 0, implies(m >= 1, m * (δ / 2) ** p <= (R + δ / 2) ** p))
    return m <= (1 + 2 * R / δ) ** p


@packing_ratio.proof
def _(proof: Proof, p: Real, R: Real, δ: Real) -> None:
    ratio, half = 1 + 2 * R / δ, δ / 2
    proof.conclude(by=proof.induct(lambda k: both(half**k > 0, ratio**k > 0, (R + half) ** k == ratio**k * half**k))(p))


@claim("frobenius-radius", title="The Frobenius radius", at="§12", expect="proved")
def frobenius_radius() -> Formula:
    """A state whose n rows have norm at most R has Frobenius norm at most √n R.

    The size of a net for such states is `frobenius-radius.net`.
    """
    n, d = sizes("n d")
    X, R = matrix("X", n, d), real("R")
    given(row_norm(X) <= R)
    return frobenius(X) <= sqrt(n) * R


@frobenius_radius.proof
def _(proof: Proof, n: Real, X: Matrix, R: Real) -> None:
    proof.have((R >= 0) & every(n, lambda i: norm(X[i]) <= R))
    proof.have(every(n, lambda i: X[i] @ X[i] <= R**2))
    proof.have(total(n, lambda i: X[i] @ X[i]) <= n * R**2)


def frobenius_distance(n: Real, d: Real) -> Map:
    return map_of(Matrices(n, d), lambda X, Y: frobenius(X - Y))


@claim(
    "frobenius-radius.net", title="A net for the states", at="§12", expect="conditional",
    rests_on=["frobenius-radius", "covering-number"],
)
def frobenius_net() -> Formula:
    """A set of states whose rows have norm at most R has a δ-net of its own points in the Frobenius distance, at most
    (1 + 2√n R/δ)^(nd) of them."""
    (n, d), (R, δ) = sizes("n d"), reals("R δ")
    K = function("K", Matrices(n, d), Truths)
    given(R >= 0, δ > 0, every(Matrices(n, d), lambda X: implies(K(X), row_norm(X) <= R)))
    return has_net(frobenius_distance(n, d), K, δ, (1 + 2 * sqrt(n) * R / δ) ** (n * d))


@frobenius_net.proof
def _(proof: Proof, n: Real, d: Real, R: Real, δ: Real, K: Map) -> None:
    States, Flat, bound = Matrices(n, d), Vectors(n * d), (1 + 2 * sqrt(n) * R / δ) ** (n * d)

    def stands_for(x: Vector, X: Matrix) -> Formula:
        return K(X) & identical(x, flattened(X))

    def covers(m: Real, C: Array) -> Formula:
        return every(Flat, lambda x: implies(flat(x), some(m, lambda i: norm(C[i] - x) <= δ)))

    flat = map_of(Flat, lambda x: some(States, lambda X: stands_for(x, X)))
    proof.have((n * d >= 1) & (sqrt(n) * R >= 0))
    with proof.block():
        x = variable("x", Flat)
        given(flat(x))
        X = proof.obtain(States, lambda X: stands_for(x, X))
        proof.have(norm(x) <= sqrt(n) * R, by=[flattened_norm(X=X), frobenius_radius(X=X, R=R)])
    proof.have(
        has_net(vector_distance(n * d), flat, δ, bound),
        by=covering_number(p=n * d, R=sqrt(n) * R, δ=δ, K=flat, c=vector_of(n * d, lambda l: 0)),
    )
    m = proof.obtain(Integers, lambda m: both(
        m >= 0, m <= bound, some(Arrays(m, Flat), lambda C: every(m, lambda i: flat(C[i])) & covers(m, C))
    ), by=unfold(has_net))
    C = proof.obtain(Arrays(m, Flat), lambda C: every(m, lambda i: flat(C[i])) & covers(m, C))
    covering = proof.have(covers(m, C))
    net = proof.let("net", array_of(m, lambda i: choose(States, lambda X: stands_for(C[i], X))))
    chosen = proof.have(every(m, lambda i: stands_for(C[i], net[i])), by=unfold(net))
    with proof.block():
        Y = matrix("Y", n, d)
        given(K(Y))
        proof.have(flat(flattened(Y)), by=witness(Y))
        i = proof.obtain(m, lambda i: norm(C[i] - flattened(Y)) <= δ, by=covering(flattened(Y)))
        proof.chain(
            frobenius(net[i] - Y),
            "==", norm(flattened(net[i] - Y)), flattened_norm(X=net[i] - Y),
            "==", norm(flattened(net[i]) - flattened(Y)), unfold(flattened),
            "==", norm(C[i] - flattened(Y)), chosen(i),
        )
        proof.have(some(m, lambda j: frobenius(net[j] - Y) <= δ), by=witness(i))
    proof.conclude(by=[unfold(has_net), witness(m, net)])


@frobenius_net.example
def _(proof: Proof) -> None:
    proof.take(n=2, d=2, R=1, δ=0.5, K=lambda X: row_norm(X) <= 1)
