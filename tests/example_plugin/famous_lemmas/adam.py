from claimbook import *
from claimbook.theory.norms import norm


@claim("adam-summation", title="The summation lemma of Adam's convergence proof", expect="refuted")
def adam_summation() -> Formula:
    """Squared gradients over the root of t times their bias-corrected running mean sum to at most 2‖g‖/√(1 - β).

    This is the step in its form without momentum. It holds for short runs, which hides the failure from sampling.
    """
    g, β = vector("g", T := size("T")), real("β")
    given(0 < β, β < 1, g[0] != 0)

    def v(t: Real) -> Real:
        return total(t + 1, lambda j: (1 - β) * β ** (t - j) * g[j] ** 2) / (1 - β ** (t + 1))

    return total(T, lambda t: g[t] ** 2 / sqrt((t + 1) * v(t))) <= 2 * norm(g) / sqrt(1 - β)
