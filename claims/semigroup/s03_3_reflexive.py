"""The anchor and its reflection."""

from claimbook import *
from claimbook.theory.limits import real_line_metric

from .dynamics import any_system, converges, take_flip

unformalised(
    "prior-separation", title="The prior differs from its reflection", at="§3.3, Lemma 3.6",
    words="In every computationally bounded reasoning system, the anchor A differs from its reflection A*.",
    reason="The reflection and computational boundedness are not defined, and nothing excludes A* = A, which a system "
    "of one state forces. The proof assumes that an orbit reaches A exactly when a machine halts. Our copy "
    "prints ≠ as =.",
    needs="definitions of the reflection and of a bounded system.",
)


@claim(
    "object-level-closure", title="Closure and rupture", at="§3.3, Corollary 3.7", expect="refuted", rebuilt=True,
    rests_on=["yonglin", "prior-separation"],
)
def object_level_closure() -> Formula:
    """Every orbit returns to the anchor A, and A differs from its reflection A*.

    We restore the ≠ that our copy prints as =. The reflection is not defined, so we grant the second half as a
    hypothesis. The first half restates `yonglin`, and fails at the same witness: this is no second error.
    """
    d, Π, A = any_system()
    reflection, s = function("reflection", d.domain, d.domain), variable("s", d.domain)
    given(reflection(A) != A)
    return converges(d, Π, s, A) & (reflection(A) != A)


@object_level_closure.counterexample
def _(proof: Proof) -> None:
    take_flip(proof, reflection=lambda x: x + 1)
    proof.conclude(by=real_line_metric)
