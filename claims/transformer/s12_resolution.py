"""§12: finite nets, and the error of computing on them."""

from claimbook import *
from claimbook.theory.compactness import S, distance
from claimbook.theory.norms import norm
from claimbook.theory.operators import row_norm
from claimbook.theory.topology import is_pseudometric, lipschitz_on, maps_into, real_distance
from claimbook.theory.words import triangle_through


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
def has_net(K: Map, δ: Real, bound: Real) -> Formula:
    """At most this many points of K come within δ of every point of K."""
    return some(Integers, lambda m: both(m >= 0, m <= bound, some(Arrays(m, K.domain), lambda C: both(
        every(m, lambda i: K(C[i])), every(K.domain, lambda x: implies(K(x), some(m, lambda i: norm(C[i] - x) <= δ)))
    ))))


@claim("covering-number", title="A finite net, and its size", at="§12, Proposition 5", expect="conditional")
def covering_number() -> Formula:
    """A set inside a ball of radius R in dimension p has a δ-net of its own points, at most (1 + 2R/δ)^p of them.

    The affine subspace of the text is written here in its own orthonormal coordinates.
    """
    p, (R, δ) = size("p"), reals("R δ")
    K, c = function("K", Vectors(p), Truths), vector("c", p)
    given(R >= 0, δ > 0, every(Vectors(p), lambda x: implies(K(x), norm(x - c) <= R)))
    return has_net(K, δ, (1 + 2 * R / δ) ** p)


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
    with proof.block(~has_net(K, δ, bound), why="then points could be added for ever"):
        with proof.induction(
            lambda k: some(Lists, lambda C: separated(k, C)), by=witness(map_of(Integers, lambda i: c))
        ) as k:
            D = proof.obtain(Lists, lambda D: separated(k, D))
            proof.have(k <= bound, by=packing(k, D))
            with proof.block(every(Vectors(p), lambda x: implies(K(x), some(k, lambda i: norm(D(i) - x) <= δ)))):
                proof.have(has_net(K, δ, bound), by=[unfold(has_net), witness(k, D)])
            x = proof.obtain(Vectors(p), lambda x: K(x) & every(k, lambda i: norm(D(i) - x) > δ))
            longer = proof.let("longer", map_of(Integers, lambda i: where(i < k, D(i), x)))
            proof.have(every(k, lambda i: identical(longer(i), D(i))) & identical(longer(k), x), by=unfold(longer))
            proof.have(some(Lists, lambda C: separated(k + 1, C)), by=witness(longer))
        many = abs(ceil(bound)) + 1
        F = proof.obtain(Lists, lambda F: separated(many, F), by=proof.last(many))
        proof.have(false, by=packing(many, F))


@covering_number.example
def _(proof: Proof) -> None:
    proof.take(R=1, δ=0.5, c=[0], K=lambda x: norm(x) <= 1)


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


@definition
def frobenius_norm(X: Matrix) -> Real:
    """The Euclidean norm of all the entries together."""
    return sqrt(total(X.size, lambda i: X[i] @ X[i]))


@claim("frobenius-radius", title="The Frobenius radius", at="§12", expect="proved")
def frobenius_radius() -> Formula:
    """A state whose n rows have norm at most R has Frobenius norm at most √n R.

    The states are then vectors of length n d in a ball of that radius, and `covering-number` bounds a net by
    (1 + 2√n R/δ)^(nd).
    """
    n, d = sizes("n d")
    X, R = matrix("X", n, d), real("R")
    given(row_norm(X) <= R)
    return frobenius_norm(X) <= sqrt(n) * R


@frobenius_radius.proof
def _(proof: Proof, n: Real, X: Matrix, R: Real) -> None:
    proof.have((R >= 0) & every(n, lambda i: norm(X[i]) <= R))
    proof.have(every(n, lambda i: X[i] @ X[i] <= R**2))
    proof.have(total(n, lambda i: X[i] @ X[i]) <= n * R**2)


@claim("quantised-table", title="The error of a finite table", at="§12", expect="proved", rebuilt=True)
def quantised_table() -> Formula:
    """If Q rounds each point of K to within δ, and f moves by at most ω between points at most δ apart, the table
    Q∘f∘Q is within δ + ω of f."""
    d, K, (f, Q), (δ, ω), x = (
        distance("d", S),
        function("K", S, Truths),
        variables("f Q", Maps(S, S)),
        reals("δ ω"),
        variable("x", S),
    )
    given(maps_into(f, K, K), every(S, lambda y: implies(K(y), K(Q(y)) & (d(y, Q(y)) <= δ))))
    given(every(S, lambda y, z: implies(K(y), K(z), d(y, z) <= δ, d(f(y), f(z)) <= ω)), K(x))
    return d(f(x), Q(f(Q(x)))) <= δ + ω


@quantised_table.proof
def _(proof: Proof, d: Map, K: Map, f: Map, Q: Map, x: Value) -> None:
    proof.have(K(Q(x)) & K(f(Q(x))), by=unfold(maps_into))
    proof.conclude(by=triangle_through(d=d, x=f(x), y=f(Q(x)), z=Q(f(Q(x)))))


@quantised_table.example
def _(proof: Proof) -> None:
    proof.take(d=real_distance(), K=lambda t: abs(t) <= 1, f=lambda t: -t, Q=lambda t: 0, δ=1, ω=1, x=1)


@claim("quantised-chain", title="The error of a chain of tables", at="§12", expect="proved", rebuilt=True)
def quantised_chain() -> Formula:
    """If step j is L(j)-Lipschitz and stage j rounds to within δ(j), the error after m steps is at most the sum over
    j ≤ m of δ(j) times the product of the later Lipschitz constants.

    Each stage has its own set K(j) and distance d(j), inside one ambient set.
    """
    d, K, (f, Q) = (
        function("d", Integers, S, S, Reals),
        function("K", Integers, S, Truths),
        variables("f Q", Maps(Integers, S, S)),
    )
    (L, δ), x, m = variables("L δ", Maps(Integers, Reals)), variable("x", S), integer("m")
    given(
        m >= 0,
        K(0, x),
        every(
            Integers,
            lambda j: implies(
                j >= 0,
                both(
                    is_pseudometric(d(j)),
                    L(j) >= 0,
                    maps_into(f(j), K(j), K(j + 1)),
                    lipschitz_on(d(j), d(j + 1), f(j), K(j), L(j)),
                    every(S, lambda y: implies(K(j, y), K(j, Q(j, y)) & (d(j, y, Q(j, y)) <= δ(j)))),
                ),
            ),
        ),
    )
    exact_state, rounded = recurrence(x, lambda j, y: f(j, y)), recurrence(Q(0, x), lambda j, y: Q(j + 1, f(j, y)))
    return d(m, exact_state(m), rounded(m)) <= propagated(L, δ, m)


def propagated(L: Map, δ: Map, m: Real) -> Real:
    return total(m + 1, lambda j: δ(j) * product(span(j, m), lambda k: L(k)))


@quantised_chain.proof
def _(proof: Proof, d: Map, K: Map, f: Map, Q: Map, L: Map, δ: Map, x: Value, m: Real) -> None:
    stage = proof.last
    u, v = recurrence(x, lambda j, y: f(j, y)), recurrence(Q(0, x), lambda j, y: Q(j + 1, f(j, y)))
    with proof.induction(
        lambda t: both(K(t, u(t)), K(t, v(t)), d(t, u(t), v(t)) <= propagated(L, δ, t)), by=stage(0)
    ) as t:
        a, b = f(t, u(t)), f(t, v(t))
        proof.have(
            both(L(t) >= 0, K(t + 1, a), K(t + 1, b), d(t + 1, a, b) <= L(t) * d(t, u(t), v(t))),
            by=[stage(t), unfold(maps_into, lipschitz_on)],
        )
        proof.have(
            both(is_pseudometric(d(t + 1)), K(t + 1, v(t + 1)), d(t + 1, b, v(t + 1)) <= δ(t + 1)), by=stage(t + 1)
        )
        proof.chain(
            d(t + 1, u(t + 1), v(t + 1)),
            "<=", L(t) * d(t, u(t), v(t)) + δ(t + 1), triangle_through(d=d(t + 1), x=a, y=b, z=v(t + 1)),
            "<=", L(t) * propagated(L, δ, t) + δ(t + 1),
            "==", propagated(L, δ, t + 1), propagation_step(L=L, δ=δ, t=t),
        )
    proof.conclude(by=proof.last(m))


@quantised_chain.example
def _(proof: Proof) -> None:
    proof.take(
        S=Reals, d=lambda j, s, t: abs(s - t), K=lambda j, t: abs(t) <= 1, f=lambda j, t: -t, Q=lambda j, t: 0,
        L=lambda j: 1, δ=lambda j: 1, x=1, m=2,
    )


@lemma("propagation-step")
def propagation_step() -> Formula:
    """One more step multiplies each earlier error by its constant, and adds its own."""
    (L, δ), t = variables("L δ", Maps(Integers, Reals)), integer("t")
    given(t >= 0)
    return propagated(L, δ, t + 1) == L(t) * propagated(L, δ, t) + δ(t + 1)


@propagation_step.proof
def _(proof: Proof, L: Map, t: Real) -> None:
    proof.have(
        every(t + 1, lambda j: product(span(j, t + 1), lambda k: L(k)) == product(span(j, t), lambda k: L(k)) * L(t))
    )
