from math import inf

from claimbook import *
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax


@definition
def attend(x: Vector) -> Vector:
    """Self-attention on scalar tokens, with identity weights."""
    return vector_of(x.size, lambda i: softmax(x[i] * x) @ x)


@claim("attention-not-lipschitz", title="Self-attention has no Lipschitz constant", expect="proved")
def attention_not_lipschitz() -> Formula:
    """On two or more tokens, self-attention with identity weights exceeds every Lipschitz bound."""
    n, L = size("n"), real("L")
    given(n >= 2)
    return some(Vectors(n), lambda x, y: norm(attend(x) - attend(y), inf) > L * norm(x - y, inf))


@attention_not_lipschitz.proof
def _(proof: Proof, n: Real, L: Real) -> None:
    R = proof.obtain(Reals, lambda R: (R >= 1) & (R > L * n * (n + 1)), by=witness(1 + abs(L) * n * (n + 1)))
    x, y = (vector_of(n, lambda i, t=t: where(i == 0, t, R)) for t in (0, -1 / R))
    a, b = exp(1 / R**2), exp(-1)
    proof.have(every(n, lambda j: exp(y[0] * y[j]) == where(j == 0, a, b)))
    proof.have(attend(x)[0] == R - R / n, by=unfold(attend, softmax))
    proof.have(attend(y)[0] == R - (R + 1 / R) * (a / (a + (n - 1) * b)), by=unfold(attend, softmax))
    proof.have(both(a >= 1, b <= 0.5, a / (a + (n - 1) * b) >= 2 / (n + 1)), why="the first token keeps more weight")
    proof.have(norm(x - y, inf) == 1 / R)
    proof.chain(
        norm(attend(x) - attend(y), inf), ">=", attend(x)[0] - attend(y)[0], ">=", R * (2 / (n + 1) - 1 / n), ">", L / R
    )
    proof.conclude(by=witness(x, y))
