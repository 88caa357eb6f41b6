from claimbook import *
from claimbook.theory.entropy import log_sum_exp, log_sum_exp_range


@claim("soft-maximum", title="Log-sum-exp is a soft maximum", expect="proved")
def soft_maximum() -> Formula:
    """At temperature τ, log-sum-exp lies above the maximum by at most τ log n."""
    x, τ = vector("x", n := size("n")), real("τ")
    given(τ > 0)
    soft, hard = τ * log(total(n, lambda i: exp(x[i] / τ))), maximum(n, lambda i: x[i])
    return (hard <= soft) & (soft <= hard + τ * log(n))


@soft_maximum.proof
def _(proof: Proof, n: Real, x: Vector, τ: Real) -> None:
    proof.have(maximum(n, lambda i: x[i] / τ) == maximum(n, lambda i: x[i]) / τ)
    proof.conclude(by=[log_sum_exp_range(x=x / τ), unfold(log_sum_exp)])
