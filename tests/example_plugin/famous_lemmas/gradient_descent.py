from claimbook import *


@claim("pl-rate", title="Gradient descent under the PL condition", expect="proved")
def pl_rate() -> Formula:
    """On an L-smooth function with the PL inequality, steps of size 1/L shrink the gap to the minimum by 1 - μ/L."""
    V = Vectors(size("d"))
    f, grad, (L, μ, best) = function("f", V, Reals), function("grad", V, V), reals("L μ best")
    start, t = variable("start", V), integer("t")
    given(0 < μ, μ <= L, t >= 0, every(V, lambda x: grad(x) @ grad(x) >= 2 * μ * (f(x) - best)))
    given(every(V, lambda x, y: f(y) <= f(x) + grad(x) @ (y - x) + L / 2 * ((y - x) @ (y - x))))
    return f(iterate(map_of(V, lambda x: x - grad(x) / L), t)(start)) - best <= (1 - μ / L) ** t * (f(start) - best)


@pl_rate.proof
def _(proof: Proof, f: Map, grad: Map, L: Real, μ: Real, best: Real, start: Vector) -> None:
    smooth, step = proof.last, map_of(f.domain, lambda x: x - grad(x) / L)
    with proof.induction(lambda k: f(iterate(step, k)(start)) - best <= (1 - μ / L) ** k * (f(start) - best)) as k:
        x = iterate(step, k)(start)
        proof.have(f(step(x)) <= f(x) - grad(x) @ grad(x) / (2 * L), by=smooth(x, step(x)))
        proof.have(f(step(x)) - best <= (1 - μ / L) * (f(x) - best))


@pl_rate.example
def _(proof: Proof) -> None:
    proof.take(d=1, f=lambda x: x @ x, grad=lambda x: 2 * x, L=2, μ=1, best=0, start=[1], t=3)
