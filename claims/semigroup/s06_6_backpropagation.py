"""Backpropagation: the order of its factors, one step of it, and whether a step can be undone."""

from claimbook import *
from claimbook.theory.calculus import chain_rule


def any_chain() -> tuple[Real, Real, Map, Vector]:
    """Declare the Jacobians J(0), …, J(L − 1) of L layers, and the gradient u at the last."""
    d, L = sizes("d L")
    return d, L, function("J", Integers, Matrices(d, d)), vector("u", d)


def forward(J: Map, h: Vector, layers: Real) -> Vector:
    """What a change h at the first layer becomes, to first order."""
    return recurrence(h, lambda l, v: J(l) @ v)(layers)


def backward(J: Map, u: Vector, L: Real, layers: Real) -> Vector:
    """The transposed Jacobians applied to u, the last layer's first."""
    return recurrence(u, lambda l, v: J(L - 1 - l).T @ v)(layers)


@claim("backprop-factor-order", title="The order of the Jacobians", at="§6.5, item 1", expect="refuted")
def factor_order() -> Formula:
    """The gradient at the first layer is J(L − 1)ᵀ ⋯ J(0)ᵀ u, where u is the gradient at the last.

    The gradient is the vector whose product with any change h is the resulting change in the loss. The factors are
    printed in the reverse of the order that the paper's own equation 57 gives: see `backprop-factor-order.repaired`.
    J is defined on a page that our copy lacks, and we take it to be the layer's Jacobian. The slip is harmless, since
    nothing later depends on the order.
    """
    d, L, J, u = any_chain()
    h = vector("h", d)
    printed: Vector = recurrence(u, lambda l, v: J(l).T @ v)(L)
    return printed @ h == u @ forward(J, h, L)


@factor_order.counterexample
def _(proof: Proof) -> None:
    first, second = matrix_of([[1, 2], [3, 4]]), matrix_of([[2, 1], [1, 1]])
    proof.take(L=2, u=[1, 2], h=[1, 1], J=lambda l: where(l == 0, first, second))


@claim(
    "backprop-factor-order.repaired", title="The Jacobians in the right order", at="§6.5, item 1",
    expect="proved", ours=True,
)
def factor_order_repaired() -> Formula:
    """The gradient at the first layer is J(0)ᵀ ⋯ J(L − 1)ᵀ u.

    All layers have one width d, as the printed order needs; narrower ones may be padded with zeros.
    """
    d, L, J, u = any_chain()
    h = vector("h", d)
    return backward(J, u, L, L) @ h == u @ forward(J, h, L)


@factor_order_repaired.proof
def _(proof: Proof, L: Real, J: Map, u: Vector, h: Vector) -> None:
    def paired(k: Real) -> Real:
        return backward(J, u, L, k) @ forward(J, h, L - k)

    with proof.induction(lambda k: implies(k <= L, paired(k) == u @ forward(J, h, L))) as k, proof.block(k < L):
        A, above, below = J(L - 1 - k), backward(J, u, L, k), forward(J, h, L - 1 - k)
        proof.chain(paired(k + 1), "==", (A.T @ above) @ below, "==", above @ (A @ below), "==", paired(k))
    proof.conclude(by=proof.last(L))


@definition
def has_gradient(f: Map, y: Vector, u: Vector) -> Formula:
    """Along every curve through y with a velocity v there, f changes at the rate ⟨u, v⟩: f is differentiable at y."""
    n = y.size
    return every((Maps(Reals, Vectors(n)), Vectors(n)), lambda c, v: implies(
        c(0) == y, every(n, lambda i: has_derivative(lambda t: c(t)[i], 0, v[i])),
        has_derivative(lambda t: f(c(t)), 0, u @ v),
    ))


def step_back(W: Matrix, slope: Map, h: Vector, u: Vector) -> Vector:
    """Equation 57, where `slope` is σ′."""
    return W.T @ vector_of(W.size, lambda i: u[i] * slope(W[i] @ h))


@claim("backprop-step", title="One step of backpropagation", at="§6.6.2, equation 57", expect="proved")
def backprop_step() -> Formula:
    """If the loss has the gradient u at the output σ(Wh) of a layer, its gradient at h is Wᵀ[u ⊙ σ′(Wh)].

    The text leaves implicit that σ is differentiable at the entries of Wh.
    """
    n, d = sizes("n d")
    W, h, u, loss = matrix("W", n, d), vector("h", d), vector("u", n), function("loss", Vectors(n), Reals)
    σ, slope = variables("σ slope", Maps(Reals, Reals))
    layer = map_of(Vectors(d), lambda x: vector_of(n, lambda i: σ(W[i] @ x)))
    given(every(n, lambda i: has_derivative(σ, W[i] @ h, slope(W[i] @ h))), has_gradient(loss, layer(h), u))
    return has_gradient(compose(loss, layer), h, step_back(W, slope, h, u))


@backprop_step.proof
def _(proof: Proof, n: Real, d: Real, W: Matrix, h: Vector, u: Vector, loss: Map, σ: Map, slope: Map) -> None:
    with proof.block():
        c, v = function("c", Reals, Vectors(d)), vector("v", d)
        given(c(0) == h, every(d, lambda j: has_derivative(lambda t: c(t)[j], 0, v[j])))
        out = map_of(Reals, lambda t: vector_of(n, lambda i: σ(W[i] @ c(t))))
        velocity = vector_of(n, lambda i: slope(W[i] @ h) * (W[i] @ v))
        proof.have(every(d, lambda j: derivative(lambda t: c(t)[j], 0) == v[j]))
        with proof.block():
            i = index("i", n)
            proof.have(W[i] @ c(0) == W[i] @ h)
            proof.have(has_derivative(lambda t: W[i] @ c(t), 0, W[i] @ v))
            proof.have(
                has_derivative(lambda t: out(t)[i], 0, velocity[i]),
                by=chain_rule(f=σ, g=lambda t: W[i] @ c(t), x=0, outer=slope(W[i] @ h), inner=W[i] @ v),
            )
        proof.have(has_derivative(lambda t: loss(out(t)), 0, u @ velocity), by=witness(out, velocity))
        proof.have(u @ velocity == step_back(W, slope, h, u) @ v)
        proof.have(has_derivative(lambda t: loss(out(t)), 0, step_back(W, slope, h, u) @ v))


@backprop_step.example
def _(proof: Proof) -> None:
    W, loss = [[1, 2], [3, 1]], lambda y: y[0] + 2 * y[1]
    proof.take(W=W, h=[1, 1], u=[1, 2], loss=loss, σ=lambda x: x**2, slope=lambda x: 2 * x)


def any_layer() -> tuple[Matrix, Map]:
    n, d = sizes("n d")
    return matrix("W", n, d), function("slope", Reals, Reals)


def is_ambiguous(W: Matrix, slope: Map) -> Formula:
    """Two different gradients above the layer, each at some activations, give one gradient below it."""
    above, below = Vectors(W.size), Vectors(W.width)
    return some(
        (above, above, below, below),
        lambda u, v, g, h: (u != v) & (step_back(W, slope, g, u) == step_back(W, slope, h, v)),
    )


RELU_LAYER = {"W": [[1, 2], [3, 1]], "slope": lambda x: where(x > 0, 1, 0)}


def at_unit(n: Real, unit: Real | int, value: Number) -> Vector:
    return vector_of(n, lambda i: where(i == unit, value, 0))


@claim(
    "backprop-irreversible", title="Backpropagation is irreversible", at="§6.6.2, Theorem 6.10",
    expect="proved", rests_on=["backprop-step"],
)
def irreversible() -> Formula:
    """For every layer whose activation is not affine, the gradient below it does not determine the gradient above it,
    when the activations are unknown.

    The text takes a nonlinear activation for granted, as the field does. We state that as: σ′ takes two different
    values. The weights W may be any matrix. For known activations, see `backprop-irreversible.exactly`.
    """
    W, slope = any_layer()
    a, b = reals("a b")
    given(slope(a) != slope(b))
    return is_ambiguous(W, slope)


@irreversible.proof
def _(proof: Proof, n: Real, d: Real, W: Matrix, slope: Map, a: Real, b: Real) -> None:
    def shown_by(u: Vector, v: Vector, g: Vector, h: Vector) -> None:
        proof.have(u != v, by=witness(0))
        proof.have(step_back(W, slope, g, u) == step_back(W, slope, h, v))
        proof.have(is_ambiguous(W, slope), by=witness(u, v, g, h))

    with proof.block(every(d, lambda j: W[0, j] == 0), why="a unit with no weights passes nothing back"):
        shown_by(at_unit(n, 0, 1), at_unit(n, 0, 0), W[0], W[0])
    with proof.block(some(d, lambda j: W[0, j] != 0), why="a change of slope can make up for a change of gradient"):
        k = proof.obtain(d, lambda j: W[0, j] != 0)
        g, h = at_unit(d, k, a / W[0, k]), at_unit(d, k, b / W[0, k])
        proof.have((W[0] @ g == a) & (W[0] @ h == b))
        shown_by(at_unit(n, 0, slope(b)), at_unit(n, 0, slope(a)), g, h)


@irreversible.example
def _(proof: Proof) -> None:
    proof.take(**RELU_LAYER, a=-1, b=1)


@claim(
    "backprop-irreversible.flat", title="A flat activation is irreversible", at="§6.6.2, proof of Theorem 6.10",
    expect="proved",
)
def flat_activation() -> Formula:
    """If σ′ is zero at some unit for some input, as at an inactive ReLU, the gradient above the layer is not
    determined.
    """
    W, slope = any_layer()
    x, unit = vector("x", W.width), index("unit", W.size)
    given(slope(W[unit] @ x) == 0)
    return is_ambiguous(W, slope)


@flat_activation.proof
def _(proof: Proof, n: Real, W: Matrix, slope: Map, x: Vector, unit: Real) -> None:
    u, zero = at_unit(n, unit, 1), vector_of(n, lambda i: 0)
    proof.have(u != zero, by=witness(unit))
    proof.have(step_back(W, slope, x, u) == step_back(W, slope, x, zero))
    proof.conclude(by=witness(u, zero, x, x))


@flat_activation.example
def _(proof: Proof) -> None:
    proof.take(**RELU_LAYER, x=[1, -1], unit=0)


@definition
def has_independent_rows(W: Matrix) -> Formula:
    """Different combinations of the rows of W are different vectors."""
    return every(Vectors(W.size), lambda a, b: implies(W.T @ a == W.T @ b, a == b))


@claim(
    "backprop-irreversible.exactly", title="When a step can be undone", at="§6.6.2, equation 58",
    expect="proved", ours=True,
)
def recoverable() -> Formula:
    """Given the activations h, the gradient below a layer determines the one above it exactly when the rows of W are
    independent and σ′ is nonzero at every unit.

    This makes the proof's first two obstacles exact.
    """
    W, slope = any_layer()
    h, above = vector("h", W.width), Vectors(W.size)
    determined = every(above, lambda u, v: implies(step_back(W, slope, h, u) == step_back(W, slope, h, v), u == v))
    return iff(determined, has_independent_rows(W) & every(W.size, lambda i: slope(W[i] @ h) != 0))


@recoverable.proof
def _(proof: Proof, n: Real, W: Matrix, slope: Map, h: Vector) -> None:
    def back(u: Vector) -> Vector:
        return step_back(W, slope, h, u)

    s = vector_of(n, lambda i: slope(W[i] @ h))
    alive = every(n, lambda i: s[i] != 0)
    with proof.block(every(Vectors(n), lambda u, v: implies(back(u) == back(v), u == v))):
        determined = proof.last
        with proof.block():
            unit = index("unit", n)
            given(s[unit] == 0)
            u, zero = at_unit(n, unit, 1), vector_of(n, lambda i: 0)
            proof.have(back(u) == back(zero))
            proof.have(u[unit] == 0, by=[determined(u, zero), witness(unit)])
            proof.have(false)
        proof.have(alive)
        with proof.block():
            a, b = vectors("a b", n)
            given(W.T @ a == W.T @ b)
            proof.have((back(a / s) == W.T @ a) & (back(b / s) == W.T @ b))
            proof.have(a / s == b / s, by=determined(a / s, b / s))
            proof.have(a == b)
        proof.have(has_independent_rows(W) & alive, by=unfold(has_independent_rows))
    with proof.block(has_independent_rows(W), alive):
        independent = proof.have(
            every(Vectors(n), lambda a, b: implies(W.T @ a == W.T @ b, a == b)), by=unfold(has_independent_rows)
        )
        u, v = vectors("u v", n)
        given(back(u) == back(v))
        proof.have(u * s == v * s, by=independent(u * s, v * s))
        proof.have(u == v)


unformalised(
    "semigroup-emerges", title="The semigroup emerges from training", at="§6.5, §6.8",
    rests_on=[
        "backprop-irreversible", "topk-rank", "principal-collapse", "generator-directions", "prior-principal-component",
    ],
    words="A semigroup structure emerges inevitably from backpropagation and sparsity.",
    reason="Every set of maps on one space generates a monoid, trained or not, and no further property is named.",
    needs="a property of the semigroup that training is said to bring about.",
)
