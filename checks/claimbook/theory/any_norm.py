"""Any norm on vectors, as a map that obeys the laws, and what it measures of a list of rows."""

from claimbook import *
from claimbook.theory.norms import norm, sum_norm


@definition(phrase="#1 is a norm")
def is_norm(N: Map) -> Formula:
    """N is subadditive and absolutely homogeneous, and vanishes just at the zero vector."""
    return both(
        every(N.domain, lambda u, v: N(u + v) <= N(u) + N(v)),
        every((Reals, N.domain), lambda c, u: N(c * u) == abs(c) * N(u)),
        every(N.domain, lambda u: iff(N(u) == 0, u == 0)),
    )


@definition(latex=r"\Delta_{#1}{\left(#2\right)}")
def spread(N: Map, X: Matrix) -> Real:
    """The diameter of the rows: the largest distance between two of them."""
    return maximum(X.size, lambda i, k: N(X[i] - X[k]))


@definition(latex=r"d_{#1}{\left(#2, #3\right)}")
def apart(N: Map, X: Matrix, Y: Matrix) -> Real:
    """The largest distance between corresponding rows."""
    return maximum(X.size, lambda i: N(X[i] - Y[i]))


def any_norm(d: Real) -> Map:
    """Declare a norm N on vectors of length d."""
    N = function("N", Vectors(d), Reals)
    given(is_norm(N))
    return N


def absolute_value() -> Map:
    """The norm on vectors of length 1, for examples."""
    return map_of(Vectors(1), lambda u: abs(u[0]))


@lemma("norm-laws")
def norm_laws() -> Formula:
    """A norm is non-negative and even, and obeys the triangle inequality on anything equal to a sum."""
    N = any_norm(d := size("d"))
    u, v, w = vectors("u v w", d)
    return both(N(u) >= 0, N(-u) == N(u), N(0 * u) == 0, implies(w == u + v, N(w) <= N(u) + N(v)))


@norm_laws.proof
def _(proof: Proof, N: Map, u: Vector, v: Vector, w: Vector) -> None:
    subadditive = proof.have(every(N.domain, lambda x, y: N(x + y) <= N(x) + N(y)), by=unfold(is_norm))
    definite = proof.have(every(N.domain, lambda x: iff(N(x) == 0, x == 0)), by=unfold(is_norm))
    proof.conclude(by=[
        norm_homogeneous(N=N, c=-1, u=u), norm_homogeneous(N=N, c=0, u=u), subadditive(u, -u),
        subadditive(u, v), subadditive(u + v, w - u - v), definite(w - u - v),
    ])


@lemma("norm-homogeneous")
def norm_homogeneous() -> Formula:
    """A norm scales with the magnitude of a factor."""
    N = any_norm(d := size("d"))
    c, u = real("c"), vector("u", d)
    return N(c * u) == abs(c) * N(u)


@norm_homogeneous.proof
def _(proof: Proof, N: Map, c: Real, u: Vector) -> None:
    law = proof.have(every((Reals, N.domain), lambda a, x: N(a * x) == abs(a) * N(x)), by=unfold(is_norm))
    proof.conclude(by=law(c, u))


@lemma("norm-triangle")
def norm_triangle() -> Formula:
    """The distance that a norm gives is non-negative and symmetric, and obeys the triangle inequality."""
    N = any_norm(d := size("d"))
    x, y, z = vectors("x y z", d)
    return both(N(x - z) >= 0, N(x - y) == N(y - x), N(x - x) == 0, N(x - z) <= N(x - y) + N(y - z))


@norm_triangle.proof
def _(proof: Proof, N: Map, x: Vector, y: Vector, z: Vector) -> None:
    proof.conclude(by=[norm_laws(N=N, u=x - y, v=y - z, w=x - z), norm_laws(N=N, u=x - z, v=x, w=x)])


@lemma("norm-of-combination")
def norm_of_combination() -> Formula:
    """A combination of rows of norm at most B has norm at most B times the sum norm of its coefficients."""
    n, d = sizes("n d")
    N, c, Y, v, B = any_norm(d), vector("c", n), matrix("Y", n, d), vector("v", d), real("B")
    given(every(n, lambda j: N(Y[j]) <= B), v == c @ Y)
    return N(v) <= norm(c, 1) * B


@norm_of_combination.proof
def _(proof: Proof, n: Real, d: Real, N: Map, c: Vector, Y: Matrix, v: Vector, B: Real) -> None:
    def first(m: Real) -> Vector:
        return vector_of(d, lambda l: total(m, lambda j: c[j] * Y[j, l]))

    with proof.induction(
        lambda m: implies(m <= n, N(first(m)) <= total(m, lambda j: abs(c[j])) * B), by=norm_homogeneous(N=N, c=0, u=v)
    ) as m:
        proof.have(
            N(first(m + 1)) <= N(first(m)) + abs(c[m]) * N(Y[m]),
            by=[norm_laws(N=N, u=first(m), v=c[m] * Y[m], w=first(m + 1)), norm_homogeneous(N=N, c=c[m], u=Y[m])],
        )
    proof.conclude(by=[proof.last(n), norm_laws(N=N, u=first(n), v=0 * v, w=v), unfold(sum_norm)])


@lemma("spread-bounds")
def spread_bounds() -> Formula:
    """The diameter is non-negative, and bounds the distance between any two rows."""
    n, d = sizes("n d")
    N, X = any_norm(d), matrix("X", n, d)
    return every(n, lambda i, k: N(X[i] - X[k]) <= spread(N, X)) & (spread(N, X) >= 0)


@spread_bounds.proof
def _(proof: Proof, n: Real, N: Map, X: Matrix) -> None:
    bounds = proof.have(every(n, lambda i, k: N(X[i] - X[k]) <= spread(N, X)), by=unfold(spread))
    proof.conclude(by=[bounds(0, 0), norm_triangle(N=N, x=X[0], y=X[0], z=X[0])])


@lemma("apart-bounds")
def apart_bounds() -> Formula:
    """The row distance is non-negative, and bounds the distance in each row."""
    n, d = sizes("n d")
    N, (X, Y) = any_norm(d), matrices("X Y", n, d)
    return every(n, lambda i: N(X[i] - Y[i]) <= apart(N, X, Y)) & (apart(N, X, Y) >= 0)


@apart_bounds.proof
def _(proof: Proof, n: Real, N: Map, X: Matrix, Y: Matrix) -> None:
    bounds = proof.have(every(n, lambda i: N(X[i] - Y[i]) <= apart(N, X, Y)), by=unfold(apart))
    proof.conclude(by=[bounds(0), norm_triangle(N=N, x=X[0], y=X[0], z=Y[0])])


@lemma("apart-triangle")
def apart_triangle() -> Formula:
    """The row distance is a pseudometric."""
    n, d = sizes("n d")
    N, (X, Y, Z) = any_norm(d), matrices("X Y Z", n, d)
    return both(
        apart(N, X, Z) >= 0,
        apart(N, X, X) == 0,
        apart(N, X, Y) == apart(N, Y, X),
        apart(N, X, Z) <= apart(N, X, Y) + apart(N, Y, Z),
    )


@apart_triangle.proof
def _(proof: Proof, n: Real, N: Map, X: Matrix, Y: Matrix, Z: Matrix) -> None:
    with proof.block():
        i = index("i", n)
        proof.have(
            both(
                N(X[i] - X[i]) == 0, N(X[i] - Y[i]) == N(Y[i] - X[i]), N(X[i] - Z[i]) <= N(X[i] - Y[i]) + N(Y[i] - Z[i])
            ),
            by=norm_triangle(N=N, x=X[i], y=Y[i], z=Z[i]),
        )
    proof.have(apart(N, X, Z) >= 0, by=apart_bounds(N=N, X=X, Y=Z))
    proof.conclude(by=unfold(apart))


@lemma("spread-moves-little")
def spread_moves_little() -> Formula:
    """Moving each row changes the diameter by at most twice the largest move."""
    n, d = sizes("n d")
    N, (X, Y) = any_norm(d), matrices("X Y", n, d)
    return spread(N, Y) <= spread(N, X) + 2 * apart(N, X, Y)


@spread_moves_little.proof
def _(proof: Proof, n: Real, N: Map, X: Matrix, Y: Matrix) -> None:
    with proof.block():
        i, k = indices("i k", n)
        proof.have(N(Y[i] - Y[k]) <= spread(N, X) + 2 * apart(N, X, Y), by=[
            norm_triangle(N=N, x=Y[i], y=X[i], z=Y[k]), norm_triangle(N=N, x=X[i], y=X[k], z=Y[k]),
            spread_bounds(N=N, X=X), apart_bounds(N=N, X=X, Y=Y),
        ])
