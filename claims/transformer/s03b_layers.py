"""Radii and Lipschitz constants of several heads, an MLP, a residual connection and a stack."""

from claimbook import *
from claimbook.theory.inequalities import minkowski
from claimbook.theory.norms import norm
from claimbook.theory.operators import *

from .head import ROTATION, rotation_bound


@definition
def head_part(C: Matrix, owner: Array, h: Integer) -> Matrix:
    """The columns of a concatenation that belong to head h, with zeros in place of the others."""
    return matrix_of(C.size, C.width, lambda i, j: where(owner[j] == h, C[i, j], 0))


@lemma("concatenation-radius")
def concatenation_radius() -> Formula:
    """The squares of the parts' radii add up."""
    n, m, H = sizes("n m H")
    C, owner, r, c = matrix("C", n, m), variable("owner", Arrays(m, Integers)), vector("r", H), real("c")
    given(c >= 0, owner >= 0, owner < H, every(H, lambda h: row_norm(head_part(C, owner, h)) <= r[h] * c))
    return row_norm(C) <= norm(r) * c


@concatenation_radius.proof
def _(proof: Proof, n: Real, m: Real, H: Real, C: Matrix, owner: Array, r: Vector, c: Real) -> None:
    with proof.block():
        i = index("i", n)

        def square(h: Real, j: Real) -> Real:
            return exact(where(owner[j] == h, C[i, j] ** 2, 0))

        with proof.block():
            h = index("h", H)
            part = head_part(C, owner, h)[i]
            proof.chain(norm(part), "<=", row_norm(head_part(C, owner, h)), "<=", r[h] * c)
            proof.chain(
                total(m, lambda j: square(h, j)),
                "==", part @ part, unfold(head_part),
                "==", norm(part) ** 2,
                "<=", r[h] ** 2 * c**2,
            )
        proof.chain(
            norm(C[i]) ** 2,
            "==", C[i] @ C[i],
            "==", total((m, H), lambda j, h: square(h, j)),
            "==", total((H, m), square),
            "<=", (r @ r) * c**2,
            "==", (norm(r) * c) ** 2,
        )
        proof.have(norm(C[i]) <= norm(r) * c)


@claim("multi-head-bounds", title="Several heads", at="§3b", expect="proved")
def multi_head_bounds() -> Formula:
    """If head h has radius v_h and Lipschitz bound L_h, their concatenation C has radius at most √Σv_h² and Lipschitz
    constant at most √ΣL_h². An output projection multiplies both by ‖W_O‖, and its bias adds ‖b_O‖ to the radius only.

    Column j of the concatenation belongs to the head owner[j], so the heads may differ in width. The heads' bounds are
    needed only at the two states compared, so the result holds on any domain.
    """
    n, d, m, H = sizes("n d m H")
    C, owner = function("C", Matrices(n, d), Matrices(n, m)), variable("owner", Arrays(m, Integers))
    (X, Y), (v, L) = matrices("X Y", n, d), vectors("v L", H)
    W_O, b_O, w_O = matrix("W_O", m, d), vector("b_O", d), real("w_O")
    given(owner >= 0, owner < H, operator_bound(W_O, w_O))
    given(every(H, lambda h: row_norm(head_part(C(X), owner, h)) <= v[h]))
    given(every(H, lambda h: row_norm(head_part(C(X) - C(Y), owner, h)) <= L[h] * row_norm(X - Y)))
    U, V = affine(C(X), W_O, b_O), affine(C(Y), W_O, b_O)
    return both(
        row_norm(C(X)) <= norm(v),
        row_norm(C(X) - C(Y)) <= norm(L) * row_norm(X - Y),
        row_norm(U) <= w_O * norm(v) + norm(b_O),
        row_norm(U - V) <= w_O * norm(L) * row_norm(X - Y),
    )


@multi_head_bounds.proof
def _(
    proof: Proof, C: Map, owner: Array, X: Matrix, Y: Matrix, v: Vector, L: Vector, W_O: Matrix, b_O: Vector, w_O: Real
) -> None:
    U, V, δ = affine(C(X), W_O, b_O), affine(C(Y), W_O, b_O), row_norm(X - Y)
    rows = affine_rows(W=W_O, b=b_O, X=C(X), Y=C(Y), w=w_O)
    proof.have(row_norm(C(X)) <= norm(v), by=concatenation_radius(C=C(X), owner=owner, r=v, c=1))
    proof.have(row_norm(C(X) - C(Y)) <= norm(L) * δ, by=concatenation_radius(C=C(X) - C(Y), owner=owner, r=L, c=δ))
    proof.have(w_O >= 0)
    proof.have(w_O * row_norm(C(X)) <= w_O * norm(v))
    proof.have(w_O * row_norm(C(X) - C(Y)) <= w_O * norm(L) * δ)
    proof.have(row_norm(U) <= w_O * row_norm(C(X)) + norm(b_O), by=rows)
    proof.have(row_norm(U - V) <= w_O * row_norm(C(X) - C(Y)), by=rows)


@multi_head_bounds.example
def _(proof: Proof) -> None:
    proof.take(
        n=2, d=2, m=2, H=2, C=lambda X: X, owner=[0, 1], X=[[1, 2], [2, 1]], Y=[[2, 1], [1, 1]], v=[2, 2], L=[1, 1],
        W_O=[[1, 0], [0, 1]], b_O=[1, 2], w_O=1,
    )


@notation
def activated(φ: Map, z: Vector) -> Vector:
    """A scalar activation, applied to each entry."""
    return vector_of(z.size, lambda j: φ(z[j]))


@claim("mlp-bounds", title="The radius and Lipschitz constant of an MLP", at="§3b", expect="proved", rebuilt=True)
def mlp_bounds() -> Formula:
    """Let the activation φ be l-Lipschitz on an interval that holds zero and the preactivations. Then the MLP M(x) =
    φ(xW₁ + b₁)W₂ + b₂ of hidden width m is l‖W₁‖‖W₂‖-Lipschitz, and on the ball of radius R its radius is at most
    ‖W₂‖(√m |φ(0)| + l(R‖W₁‖ + ‖b₁‖)) + ‖b₂‖.

    The bounds are stated for a single row x, since the MLP acts on each row alone.
    """
    d, m, k = sizes("d m k")
    W1, b1, W2, b2 = matrix("W1", d, m), vector("b1", m), matrix("W2", m, k), vector("b2", k)
    φ, (w1, w2, l, low, high, R), (x, y) = function("φ", Reals, Reals), reals("w1 w2 l low high R"), vectors("x y", d)
    given(operator_bound(W1, w1), operator_bound(W2, w2), l >= 0, low <= 0, high >= 0)
    given(
        every(Reals, lambda s, t: implies(low <= s, s <= high, low <= t, t <= high, abs(φ(s) - φ(t)) <= l * abs(s - t)))
    )
    given(*((z @ W1 + b1 >= low) & (z @ W1 + b1 <= high) for z in (x, y)))
    M_x, M_y = (activated(φ, z @ W1 + b1) @ W2 + b2 for z in (x, y))
    radius = w2 * (sqrt(m) * abs(φ(0)) + l * (R * w1 + norm(b1))) + norm(b2)
    return (norm(M_x - M_y) <= l * w1 * w2 * norm(x - y)) & implies(norm(x) <= R, norm(M_x) <= radius)


@lemma("activation-bounds")
def activation_bounds() -> Formula:
    """An activation stretches distances by its Lipschitz constant, and adds its value at zero to each entry."""
    (u, v), φ, (l, low, high) = vectors("u v", m := size("m")), function("φ", Reals, Reals), reals("l low high")
    given(l >= 0, low <= 0, high >= 0, u >= low, u <= high, v >= low, v <= high)
    given(
        every(Reals, lambda s, t: implies(low <= s, s <= high, low <= t, t <= high, abs(φ(s) - φ(t)) <= l * abs(s - t)))
    )
    a, b = activated(φ, u), activated(φ, v)
    return (norm(a - b) <= l * norm(u - v)) & (norm(a) <= sqrt(m) * abs(φ(0)) + l * norm(u))


@activation_bounds.proof
def _(proof: Proof, m: Real, u: Vector, v: Vector, φ: Map, l: Real) -> None:
    a, b, rest = activated(φ, u), activated(φ, v), vector_of(m, lambda j: φ(0))
    proof.have(norm(a - b) <= l * norm(u - v), by=norm_dominated(u=a - b, v=u - v, l=l))
    proof.have(norm(a - rest) <= l * norm(u), by=norm_dominated(u=a - rest, v=u, l=l))
    proof.conclude(by=[minkowski(x=a - rest, y=rest), norm_from_entries(x=rest, B=abs(φ(0)))])


@mlp_bounds.proof
def _(
    proof: Proof,
    m: Real,
    W1: Matrix,
    b1: Vector,
    W2: Matrix,
    b2: Vector,
    φ: Map,
    w1: Real,
    w2: Real,
    l: Real,
    low: Real,
    high: Real,
    R: Real,
    x: Vector,
    y: Vector,
) -> None:
    u, v = x @ W1 + b1, y @ W1 + b1
    a, b, offset = activated(φ, u), activated(φ, v), sqrt(m) * abs(φ(0))
    first, second = affine_bounds(W=W1, b=b1, x=x, y=y, w=w1), affine_bounds(W=W2, b=b2, x=a, y=b, w=w2)
    proof.have((w1 >= 0) & (w2 >= 0))
    proof.have(
        (norm(a - b) <= l * norm(u - v)) & (norm(a) <= offset + l * norm(u)),
        by=activation_bounds(u=u, v=v, φ=φ, l=l, low=low, high=high),
    )
    proof.chain(norm(a - b), "<=", l * w1 * norm(x - y), first)
    proof.chain(norm(a @ W2 + b2 - (b @ W2 + b2)), "<=", w2 * norm(a - b), second, "<=", l * w1 * w2 * norm(x - y))
    with proof.block(norm(x) <= R):
        proof.chain(norm(u), "<=", w1 * norm(x) + norm(b1), first, "<=", R * w1 + norm(b1))
        proof.have(norm(a) <= offset + l * (R * w1 + norm(b1)))
        proof.chain(
            norm(a @ W2 + b2),
            "<=", w2 * norm(a) + norm(b2), second,
            "<=", w2 * (offset + l * (R * w1 + norm(b1))) + norm(b2),
        )


@mlp_bounds.example
def _(proof: Proof) -> None:
    proof.take(
        W1=ROTATION, b1=[1, -1], W2=ROTATION, b2=[2, 1], φ=lambda t: larger(t, 0),
        w1=1, w2=1, l=1, low=-6, high=6, R=5, x=[3, 4], y=[-1, 2],
    )
    proof.have(operator_bound(matrix_of(ROTATION), 1), by=rotation_bound)


@claim("residual-stack-bounds", title="A residual connection", at="§3b", expect="proved")
def residual_bounds() -> Formula:
    """If H has radius R_H and Lipschitz bound L_H on the ball of radius R, then X + H(X) has radius at most R + R_H and
    Lipschitz constant at most 1 + L_H. Stacks are in `residual-stack-bounds.stack`."""
    n, d = sizes("n d")
    H, (X, Y), (R, R_H, L_H) = function("H", Matrices(n, d), Matrices(n, d)), matrices("X Y", n, d), reals("R R_H L_H")
    given(row_norm(X) <= R, row_norm(H(X)) <= R_H, row_norm(H(X) - H(Y)) <= L_H * row_norm(X - Y))
    return (row_norm(X + H(X)) <= R + R_H) & (row_norm(X + H(X) - (Y + H(Y))) <= (1 + L_H) * row_norm(X - Y))


@residual_bounds.proof
def _(proof: Proof, H: Map, X: Matrix, Y: Matrix) -> None:
    proof.conclude(by=[row_triangle(X=X, Y=H(X)), row_triangle(X=X - Y, Y=H(X) - H(Y))])


@residual_bounds.example
def _(proof: Proof) -> None:
    proof.take(n=2, d=2, H=lambda X: 2 * X, X=[[3, 4], [1, 2]], Y=[[1, 1], [2, 1]], R=5, R_H=10, L_H=2)


def through(layer: Map, X: Matrix) -> Map:
    """The state after each number of layers."""
    return recurrence(X, lambda k, Z: layer(k, Z))


@claim("residual-stack-bounds.stack", title="A stack multiplies the constants", at="§3b", expect="proved")
def stack_bounds() -> Formula:
    """If layer k takes the ball of radius R_k into that of radius R_(k+1), and is L_k-Lipschitz there, then a stack of
    m layers has radius at most R_m, and Lipschitz constant at most the product of the L_k."""
    n, d, m = sizes("n d m")
    States = Matrices(n, d)
    layer, (R, L), (X, Y) = (
        function("layer", Integers, States, States),
        variables("R L", Maps(Integers, Reals)),
        matrices("X Y", n, d),
    )
    given(every(m, lambda k: L(k) >= 0), row_norm(X) <= R(0), row_norm(Y) <= R(0))
    given(every((m, States), lambda k, U: implies(row_norm(U) <= R(k), row_norm(layer(k, U)) <= R(k + 1))))
    given(every((m, States, States), lambda k, U, V: implies(
        row_norm(U) <= R(k), row_norm(V) <= R(k), row_norm(layer(k, U) - layer(k, V)) <= L(k) * row_norm(U - V)
    )))
    U, V = through(layer, X)(m), through(layer, Y)(m)
    return (row_norm(U) <= R(m)) & (row_norm(U - V) <= product(m, lambda k: L(k)) * row_norm(X - Y))


@stack_bounds.proof
def _(proof: Proof, m: Real, layer: Map, R: Map, L: Map, X: Matrix, Y: Matrix) -> None:
    U, V = through(layer, X), through(layer, Y)

    def bounds(k: Real) -> Formula:
        stretch = product(k, lambda t: L(t))
        return both(row_norm(U(k)) <= R(k), row_norm(V(k)) <= R(k), row_norm(U(k) - V(k)) <= stretch * row_norm(X - Y))

    with proof.induction(lambda k: implies(k <= m, bounds(k))) as k, proof.block(k < m):
        proof.have(bounds(k))
        proof.have(row_norm(layer(k, U(k)) - layer(k, V(k))) <= L(k) * row_norm(U(k) - V(k)), by=witness(k, U(k), V(k)))
        proof.have(bounds(k + 1))
    proof.conclude(by=proof.last(m))


@stack_bounds.example
def _(proof: Proof) -> None:
    proof.take(
        n=2, d=2, m=2, layer=lambda k, X: -X, R=lambda k: k + 5, L=lambda k: 1, X=[[3, 4], [1, 2]], Y=[[1, 1], [2, 1]]
    )
