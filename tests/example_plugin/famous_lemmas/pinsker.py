from claimbook import *
from claimbook.theory.entropy import kl_divergence, total_variation
from claimbook.theory.stochastic import distribution


@claim("pinsker-inequality", title="Pinsker's inequality", expect="proved")
def pinsker_inequality() -> Formula:
    """The total variation between two distributions is at most the root of half their divergence."""
    p, q = vectors("p q", size("n"))
    given(distribution(p), distribution(q), p > 0, q > 0)
    return total_variation(p, q) <= sqrt(kl_divergence(p, q) / 2)


@pinsker_inequality.proof
def _(proof: Proof, p: Vector, q: Vector) -> None:
    proof.have(2 * total_variation(p, q) ** 2 <= kl_divergence(p, q), by=use("pinsker", p=p, q=q))
