"""§11: when the operators form a finite-dimensional algebra, and when they do not."""

from claimbook import *
from claimbook.theory.calculus import locally_zero
from claimbook.theory.compactness import S, compact_bounded, lipschitz_continuous
from claimbook.theory.linear_algebra import steinitz_matrices, vandermonde
from claimbook.theory.norms import norm
from claimbook.theory.operators import entry_below_norm, row_norm
from claimbook.theory.topology import compact, continuous_on, maps_into, real_distance, row_distance, row_pseudometric

from .s09_4_nonexpansive import nonexpansive_iterates
from .s11_1_koopman import koopman
from .width_two import INTERVAL, h


@claim(
    "iterates-independent",
    title="The iterates are independent",
    at="§11",
    expect="proved",
    rests_on=["nonexpansive-iterates"],
)
def iterates_independent() -> Formula:
    """The iterates of h are linearly independent on [-1, 1]: a finite combination that vanishes there has no nonzero
    coefficient.

    What follows for the Koopman algebra is `iterates-independent.koopman`.
    """
    c = vector("c", n := size("n"))
    given(every(Reals, lambda t: implies(abs(t) <= 1, total(n, lambda m: c[m] * iterate(h, m)(t)) == 0)))
    return c == 0


@iterates_independent.proof
def _(proof: Proof, n: Real, c: Vector) -> None:
    def term(k: Real | int, m: Real, s: Number) -> Real:
        return c[m] * m**k * (1 + m * s) ** (-k - exact(0.5))

    def vanishes(k: Real | int) -> Formula:
        return every(Reals, lambda s: implies(0 < s, s < 1, total(n, lambda m: term(k, m, s)) == 0))

    with proof.block(why="divide by t, and put s = t²"):
        s = real("s")
        given(0 < s, s < 1)
        proof.have(total(n, lambda m: c[m] * iterate(h, m)(sqrt(s))) == 0, by=witness(sqrt(s)))
        with proof.block():
            m = index("m", n)
            proof.chain(
                iterate(h, m)(sqrt(s)),
                "==", sqrt(s) / sqrt(1 + m * s), nonexpansive_iterates(s=s, t=sqrt(s), m=m),
                "==", sqrt(s) * (1 + m * s) ** -0.5, inverse_root(u=1 + m * s),
            )
        proof.have(total(n, lambda m: term(0, m, s)) == 0)
    with proof.induction(lambda k: vanishes(k), why="differentiate k times") as k, proof.block():
        s = real("s")
        given(0 < s, s < 1)
        sums, slope = map_of(Reals, lambda u: total(n, lambda m: term(k, m, u))), total(n, lambda m: term(k + 1, m, s))
        proof.have(every(n, lambda m: 1 + m * s > 0))
        proof.have(every(n, lambda m: term(k + 1, m, s) == term(k, m, s) * m / (1 + m * s)), by=next_term)
        proof.have(has_derivative(sums, s, (-k - 0.5) * total(n, lambda m: term(k, m, s) * m / (1 + m * s))))
        proof.have(has_derivative(sums, s, (-k - 0.5) * slope))
        proof.have(slope == 0, by=locally_zero(f=sums, a=0, b=1, x=s, slope=(-k - 0.5) * slope))
    derivatives = proof.last
    proof.have(
        every(Integers, lambda k: implies(k >= 0, total(n, lambda m: term(k, m, 0.5)) == 0)),
        by=[derivatives, witness(0.5)],
    )
    proof.have(
        every((Integers, n), lambda k, m: implies(k >= 0, term(k + 1, m, 0.5) == m / (1 + m * 0.5) * term(k, m, 0.5))),
        by=next_term,
    )
    proof.have(every(n, lambda i, j: implies(i < j, i / (1 + i * 0.5) != j / (1 + j * 0.5))))
    proof.have(every(n, lambda m: term(0, m, 0.5) == 0), by=vandermonde(
        n=n, x=lambda m: m / (1 + m * 0.5), T=lambda k, m: term(k, m, 0.5)
    ))


@iterates_independent.example
def _(proof: Proof) -> None:
    proof.take(c=[0, 0])


@claim(
    "iterates-independent.koopman", title="The Koopman algebra has infinite dimension", at="§11", expect="proved",
    rests_on=["iterates-independent"],
)
def powers_independent() -> Formula:
    """The powers of the Koopman operator of h are linearly independent: a finite combination of them that annihilates
    every continuous observable on [-1, 1] has no nonzero coefficient."""
    c, d = vector("c", n := size("n")), real_distance()
    given(every((Maps(Reals, Reals), Reals), lambda φ, t: implies(
        continuous_on(d, d, φ, INTERVAL), abs(t) <= 1, total(n, lambda m: c[m] * koopman_powers(φ)(m, t)) == 0
    )))
    return c == 0


def koopman_powers(φ: Map) -> Map:
    return recurrence(φ, lambda k, ψ: koopman(map_of(Reals, h), ψ))


@powers_independent.proof
def _(proof: Proof, n: Real, c: Vector) -> None:
    annihilates, d, coordinate = proof.last, real_distance(), map_of(Reals, lambda t: t)
    U = koopman_powers(coordinate)
    proof.have(
        continuous_on(d, d, coordinate, INTERVAL), by=lipschitz_continuous(d=d, e=d, f=coordinate, K=INTERVAL, L=1)
    )
    with proof.block():
        s = real("s")
        proof.induct(lambda k: iterate(h, k)(h(s)) == iterate(h, k + 1)(s))
    commutes = proof.last
    with proof.induction(lambda k: every(Reals, lambda t: U(k, t) == iterate(h, k)(t))) as k, proof.block():
        t = real("t")
        proof.chain(
            U(k + 1, t),
            "==", U(k, h(t)), unfold(koopman),
            "==", iterate(h, k)(h(t)), witness(h(t)),
            "==", iterate(h, k + 1)(t), commutes(t, k),
        )
    with proof.block():
        t = real("t")
        given(abs(t) <= 1)
        proof.have(every(n, lambda m: U(m, t) == iterate(h, m)(t)))
        proof.have(total(n, lambda m: c[m] * iterate(h, m)(t)) == 0, by=annihilates(coordinate, t))
    proof.conclude(by=iterates_independent(c=c))


@powers_independent.example
def _(proof: Proof) -> None:
    proof.take(c=[0, 0])


@lemma("inverse-root")
def inverse_root() -> Formula:
    """The power -1/2 is the inverse of the root."""
    u = real("u")
    given(u > 0)
    return u**-0.5 == 1 / sqrt(u)


@lemma("next-term")
def next_term() -> Formula:
    """Raising k by one multiplies m^k u^(-k - 1/2) by m/u."""
    (k, m), u = integers("k m"), real("u")
    given(k >= 0, u > 0)
    return m ** (k + 1) * u ** (-(k + 1) - 0.5) == m**k * u ** (-k - 0.5) * m / u


@claim("koopman-certificate", title="A finite-dimensional certificate", at="§11", expect="proved")
def koopman_certificate() -> Formula:
    """If the observables Φ obey Φ(F(x)) = M Φ(x), composing with F keeps each of their combinations in their span. If Φ
    is injective too, M Φ(x) singles out F(x)."""
    q, K, F = size("q"), function("K", S, Truths), function("F", S, S)
    Φ, M, c, (x, y) = function("Φ", S, Vectors(q)), matrix("M", q, q), vector("c", q), variables("x y", S)
    given(maps_into(F, K, K), every(S, lambda z: implies(K(z), Φ(F(z)) == M @ Φ(z))), K(x), K(y))
    injective = every(S, lambda u, v: implies(K(u), K(v), Φ(u) == Φ(v), u == v))
    return (c @ Φ(F(x)) == (c @ M) @ Φ(x)) & implies(injective, iff(Φ(y) == M @ Φ(x), y == F(x)))


@koopman_certificate.proof
def _(proof: Proof, K: Map, F: Map, Φ: Map, M: Matrix, x: Value, y: Value) -> None:
    proof.have(K(F(x)) & (Φ(F(x)) == M @ Φ(x)), by=unfold(maps_into))
    proof.conclude(by=witness(y, F(x)))


@koopman_certificate.example
def _(proof: Proof) -> None:
    proof.take(
        S=Reals, K=lambda t: true, F=lambda t: 2 * t, M=[[2, 0], [0, 4]], Φ=lambda t: [t, t**2], c=[1, 3], x=1, y=2
    )


@claim("linear-algebra-dimension", title="Linear maps span at most q² dimensions", at="§11", expect="proved")
def linear_algebra_dimension() -> Formula:
    """Any more than q² matrices of size q are linearly dependent, so an algebra of them has dimension at most q²."""
    q, m = sizes("q m")
    A = variable("A", Arrays(m, Matrices(q, q)))
    given(m > q**2)
    return some(Vectors(m), lambda c: (c != 0) & every(q, lambda i, j: total(m, lambda k: c[k] * A[k, i, j]) == 0))


@linear_algebra_dimension.proof
def _(proof: Proof, q: Real, m: Real, A: Array) -> None:
    proof.conclude(by=steinitz_matrices(m=m, r=q, s=q, A=A))


@claim("linear-algebra-dimension.affine", title="Affine maps are linear one dimension up", at="§11", expect="proved")
def affine_embedding() -> Formula:
    """With a last coordinate of 1, a matrix of size q + 1 does what the affine map x ↦ A x + b does."""
    q = size("q")
    A, (b, x) = matrix("A", q, q), vectors("b x", q)

    def extended(v: Vector, last: Number) -> Vector:
        return vector_of(q + 1, lambda i: where(i < q, v[i], last))

    M = matrix_of(q + 1, lambda i: where(i < q, extended(A[i], b[i]), extended(0 * b, 1)))
    return M @ extended(x, 1) == extended(A @ x + b, 1)


@affine_embedding.proof
def _(proof: Proof, q: Real) -> None:
    proof.have(every(q, lambda j: where(j < q, 1, 0) == 1))


@claim("linear-algebra-dimension.not-compact", title="No nonzero matrix algebra is compact", at="§11", expect="proved")
def algebra_not_compact() -> Formula:
    """A set of matrices that has every multiple of a nonzero matrix is not compact.

    The text says this of any nonzero real algebra. We state it for matrices, which are the subject of the passage.
    """
    q = size("q")
    K, A = function("K", Matrices(q, q), Truths), matrix("A", q, q)
    given(A != 0, every(Reals, lambda t: K(t * A)))
    return ~compact(row_distance(q, q), K)


@algebra_not_compact.proof
def _(proof: Proof, q: Real, K: Map, A: Matrix) -> None:
    i, j = proof.obtain(q, lambda i, j: A[i, j] != 0)
    with proof.block(compact(row_distance(q, q), K)):
        B = proof.obtain(
            Reals,
            lambda B: every(Matrices(q, q), lambda X: implies(K(X), row_norm(X - 0 * A) <= B)),
            by=[compact_bounded(d=row_distance(q, q), K=K, c=0 * A), row_pseudometric(n=q, m=q)],
        )
        t = proof.obtain(Reals, lambda t: t * A[i, j] > B, by=witness((B + 1) / A[i, j]))
        proof.have(K(t * A), by=witness(t))
        proof.chain(
            t * A[i, j],
            "<=", norm(t * A[i]), entry_below_norm(x=t * A[i]),
            "<=", row_norm(t * A),
            "<=", B, witness(t * A),
        )
        proof.have(false)


@algebra_not_compact.example
def _(proof: Proof) -> None:
    proof.take(A=[[1, 2], [3, 4]], K=lambda X: true)
