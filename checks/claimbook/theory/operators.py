"""Bounds on operator norms, and the row norm of a matrix. Vectors are rows, so a matrix acts as `x @ W`."""

from claimbook import *
from claimbook.theory.inequalities import inner_product_bound, minkowski
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.stochastic import distribution


@definition(latex=r"{\left\lVert #1\right\rVert }_{\mathrm{op}} \le #2")
def operator_bound(W: Matrix, w: Real) -> Formula:
    """The number w is at least the Euclidean operator norm of W, which is the least such number."""
    return (w >= 0) & every(Vectors(W.size), lambda x: norm(x @ W) <= w * norm(x))


@definition(latex=r"{\left\lVert #1\right\rVert }_{\mathrm{row}}")
def row_norm(X: Matrix) -> Real:
    """The largest Euclidean norm of a row."""
    return maximum(X.size, lambda i: norm(X[i]))


@lemma("row-norm-bounds", about=row_norm)
def row_norm_bounds() -> Formula:
    """The row norm is non-negative, and bounds each row."""
    n, d = sizes("n d")
    X = matrix("X", n, d)
    return every(n, lambda i: norm(X[i]) <= row_norm(X)) & (row_norm(X) >= 0)


@lemma("norm-scaling", automatic=True)
def norm_scaling() -> Formula:
    """Scaling a vector scales its Euclidean norm."""
    x, c = vector("x", size("n")), real("c")
    return norm(c * x) == abs(c) * norm(x)


@norm_scaling.proof
def _(proof: Proof, x: Vector, c: Real) -> None:
    proof.have(norm(c * x) ** 2 == (abs(c) * norm(x)) ** 2)


@lemma("entry-below-norm", automatic=True)
def entry_below_norm() -> Formula:
    """No entry exceeds the Euclidean norm."""
    x = vector("x", n := size("n"))
    return every(n, lambda i: abs(x[i]) <= norm(x))


@entry_below_norm.proof
def _(proof: Proof, n: Real, x: Vector) -> None:
    with proof.block():
        i = index("i", n)
        proof.have(x[i] ** 2 <= total(n, lambda j: x[j] ** 2))
        proof.have(abs(x[i]) <= norm(x))


@lemma("norm-from-entries", automatic=True)
def norm_from_entries() -> Formula:
    """A vector of n entries of magnitude at most B has norm at most B√n."""
    x, B = vector("x", n := size("n")), real("B")
    given(every(n, lambda i: abs(x[i]) <= B))
    return norm(x) <= sqrt(n) * B


@norm_from_entries.proof
def _(proof: Proof, n: Real, x: Vector, B: Real) -> None:
    proof.have((abs(x[0]) <= B) & (B >= 0))
    proof.have(total(n, lambda i: x[i] ** 2) <= n * B**2)


@lemma("row-norm-from-entries", automatic=True)
def row_norm_from_entries() -> Formula:
    """A matrix of width d with entries of magnitude at most B has row norm at most B√d."""
    n, d = sizes("n d")
    X, B = matrix("X", n, d), real("B")
    given(every((n, d), lambda i, j: abs(X[i, j]) <= B))
    return row_norm(X) <= sqrt(d) * B


@row_norm_from_entries.proof
def _(proof: Proof, n: Real, d: Real, X: Matrix, B: Real) -> None:
    with proof.block():
        i = index("i", n)
        proof.have(norm(X[i]) <= sqrt(d) * B, by=norm_from_entries(x=X[i], B=B))


@lemma("entry-below-row-norm", automatic=True)
def entry_below_row_norm() -> Formula:
    """No entry exceeds the row norm."""
    n, d = sizes("n d")
    X = matrix("X", n, d)
    return every((n, d), lambda i, j: abs(X[i, j]) <= row_norm(X))


@entry_below_row_norm.proof
def _(proof: Proof, n: Real, d: Real, X: Matrix) -> None:
    with proof.block():
        i, j = index("i", n), index("j", d)
        proof.chain(abs(X[i, j]), "<=", norm(X[i]), entry_below_norm(x=X[i]), "<=", row_norm(X))


@lemma("norm-of-mixture", automatic=True)
def norm_of_mixture() -> Formula:
    """A combination of rows of norm at most B has norm at most B times the sum norm of its coefficients."""
    n, d = sizes("n d")
    c, Y, B = vector("c", n), matrix("Y", n, d), real("B")
    given(every(n, lambda j: norm(Y[j]) <= B))
    return norm(c @ Y) <= norm(c, 1) * B


@norm_of_mixture.proof
def _(proof: Proof, n: Real, c: Vector, Y: Matrix, B: Real) -> None:
    u = c @ Y
    with proof.block():
        j = index("j", n)
        proof.chain(abs(u @ Y[j]), "<=", norm(u) * norm(Y[j]), inner_product_bound(x=u, y=Y[j]), "<=", norm(u) * B)
        proof.have(c[j] * (u @ Y[j]) <= abs(c[j]) * norm(u) * B)
    proof.chain(norm(u) ** 2, "==", u @ u, "==", total(n, lambda j: c[j] * (u @ Y[j])), "<=", norm(c, 1) * norm(u) * B)
    proof.have((norm(Y[0]) <= B) & (B >= 0) & (norm(c, 1) >= 0))


@lemma("norm-of-zero-sum-mixture")
def norm_of_zero_sum_mixture() -> Formula:
    """If the coefficients sum to zero, half the diameter of the rows may stand for their norm."""
    n, d = sizes("n d")
    c, Y, D = vector("c", n), matrix("Y", n, d), real("D")
    given(total(n, lambda j: c[j]) == 0, every(n, lambda j, k: norm(Y[j] - Y[k]) <= D))
    return norm(c @ Y) <= norm(c, 1) * D / 2


@norm_of_zero_sum_mixture.proof
def _(proof: Proof, n: Real, c: Vector, Y: Matrix, D: Real) -> None:
    u = c @ Y
    t = proof.let("t", Y @ u)
    low = proof.obtain(n, lambda low: t[low] == minimum(n, lambda j: t[j]))
    with proof.block():
        j = index("j", n)
        proof.chain(
            t[j] - t[low],
            "==", u @ (Y[j] - Y[low]), unfold(t),
            "<=", norm(u) * norm(Y[j] - Y[low]), inner_product_bound(x=u, y=Y[j] - Y[low]),
            "<=", norm(u) * D,
        )
        proof.have(abs(t[j] - t[low] - norm(u) * D / 2) <= norm(u) * D / 2)
        proof.have(c[j] * (t[j] - t[low] - norm(u) * D / 2) <= abs(c[j]) * norm(u) * D / 2)
    proof.have(
        c @ t <= total(n, lambda j: abs(c[j])) * norm(u) * D / 2 + (t[low] + norm(u) * D / 2) * total(n, lambda j: c[j])
    )
    proof.chain(norm(u) ** 2, "==", u @ u, "==", c @ t, unfold(t), "<=", norm(c, 1) * norm(u) * D / 2, unfold(sum_norm))
    proof.have((norm(Y[0] - Y[0]) <= D) & (D >= 0) & (norm(c, 1) >= 0))


@lemma("affine-bounds")
def affine_bounds() -> Formula:
    """An affine map is as Lipschitz as its matrix, and its bias adds to the radius only."""
    d, m = sizes("d m")
    W, b, (x, y), w = matrix("W", d, m), vector("b", m), vectors("x y", d), real("w")
    given(operator_bound(W, w))
    return (norm(x @ W + b) <= w * norm(x) + norm(b)) & (norm(x @ W + b - (y @ W + b)) <= w * norm(x - y))


@affine_bounds.proof
def _(proof: Proof, W: Matrix, b: Vector, x: Vector, y: Vector, w: Real) -> None:
    proof.chain(
        norm(x @ W + b), "<=", norm(x @ W) + norm(b), minkowski(x=x @ W, y=b), "<=", w * norm(x) + norm(b), witness(x)
    )
    proof.chain(norm(x @ W + b - (y @ W + b)), "==", norm((x - y) @ W), "<=", w * norm(x - y), witness(x - y))


@definition(latex=r"#1\,#2 + #3")
def affine(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    """Each row of X times W, plus the bias b."""
    return X @ W + b


@lemma("affine-rows")
def affine_rows() -> Formula:
    """The same bounds hold for the rows of a matrix, in the row norm."""
    n, d, m = sizes("n d m")
    W, b, (X, Y), w = matrix("W", d, m), vector("b", m), matrices("X Y", n, d), real("w")
    given(operator_bound(W, w))
    U, V = affine(X, W, b), affine(Y, W, b)
    return every(n, lambda i: (norm(U[i]) <= w * row_norm(X) + norm(b)) & (norm(U[i] - V[i]) <= w * row_norm(X - Y)))


@affine_rows.proof
def _(proof: Proof, n: Real, W: Matrix, b: Vector, X: Matrix, Y: Matrix, w: Real) -> None:
    U, V = affine(X, W, b), affine(Y, W, b)
    with proof.block():
        i = index("i", n)
        proof.have(
            (norm(U[i]) <= w * norm(X[i]) + norm(b)) & (norm(U[i] - V[i]) <= w * norm(X[i] - Y[i])),
            by=[affine_bounds(W=W, b=b, x=X[i], y=Y[i], w=w), unfold(affine)],
        )
        proof.have(both(w >= 0, norm(X[i]) <= row_norm(X), norm(X[i] - Y[i]) <= row_norm(X - Y)))
        proof.have((norm(U[i]) <= w * row_norm(X) + norm(b)) & (norm(U[i] - V[i]) <= w * row_norm(X - Y)))


@lemma("row-triangle", automatic=True)
def row_triangle() -> Formula:
    """The triangle inequality for the row norm."""
    X, Y = matrices("X Y", *sizes("n d"))
    return row_norm(X + Y) <= row_norm(X) + row_norm(Y)


@row_triangle.proof
def _(proof: Proof, n: Real, X: Matrix, Y: Matrix) -> None:
    with proof.block():
        i = index("i", n)
        proof.chain(
            norm(X[i] + Y[i]), "<=", norm(X[i]) + norm(Y[i]), minkowski(x=X[i], y=Y[i]), "<=", row_norm(X) + row_norm(Y)
        )


@lemma("norm-dominated", automatic=True)
def norm_dominated() -> Formula:
    """A bound on the ratio of corresponding entries bounds the ratio of the norms."""
    (u, v), l = vectors("u v", m := size("m")), real("l")
    given(l >= 0, every(m, lambda j: abs(u[j]) <= l * abs(v[j])))
    return norm(u) <= l * norm(v)


@norm_dominated.proof
def _(proof: Proof, m: Real, u: Vector, v: Vector, l: Real) -> None:
    proof.have(every(m, lambda j: u[j] ** 2 <= l**2 * v[j] ** 2))
    proof.have(norm(u) ** 2 <= (l * norm(v)) ** 2)


@lemma("gain-bound", automatic=True)
def gain_bound() -> Formula:
    """Scaling each entry by its own gain stretches a vector by at most the norm of the gains."""
    γ, x = vectors("γ x", size("n"))
    return norm(γ * x) <= norm(γ) * norm(x)


@gain_bound.proof
def _(proof: Proof, n: Real, γ: Vector, x: Vector) -> None:
    with proof.block():
        j = index("j", n)
        proof.have(abs(γ[j]) <= norm(γ), by=entry_below_norm(x=γ))
        proof.have(abs(γ[j] * x[j]) <= norm(γ) * abs(x[j]))
    proof.conclude(by=norm_dominated(u=γ * x, v=x, l=norm(γ)))


@lemma("norm-of-average", automatic=True)
def norm_of_average() -> Formula:
    """A convex combination of rows is no longer than the longest."""
    n, d = sizes("n d")
    p, V, r = vector("p", n), matrix("V", n, d), real("r")
    given(distribution(p), every(n, lambda j: norm(V[j]) <= r))
    return norm(p @ V) <= r


@norm_of_average.proof
def _(proof: Proof, p: Vector, V: Matrix, r: Real) -> None:
    proof.have(norm(p, 1) == 1, by=unfold(sum_norm, distribution))
    proof.conclude(by=norm_of_mixture(c=p, Y=V, B=r))
