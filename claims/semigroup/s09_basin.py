"""The basin of attraction."""

from claimbook import *


def reaches(Π: Map, A: Value, s: Value) -> Formula:
    return some(Integers, lambda n: (n >= 0) & (iterate(Π, n)(A) == s))


unformalised(
    "basin-is-reach", title="The basin and the reachable region", at="§9.2.2",
    words="The reachable region Reach(A) corresponds to the basin of attraction of dynamical systems.",
    reason="This is one of a list of analogies, and our copy does not define Reach(A). If it is the orbit of A, it is "
    "much smaller than the basin: see `basin-is-reach.repaired`.",
    needs="a definition of Reach(A), and of the correspondence.",
)


@claim("basin-is-reach.repaired", title="A fixed anchor reaches only itself", at="§9.2.2", expect="proved", ours=True)
def reach_of_anchor() -> Formula:
    """If Π fixes A, as equation 5 says, then A is the only state that is reachable from A."""
    S = space("S")
    Π, (A, s) = function("Π", S, S), variables("A s", S)
    given(Π(A) == A)
    return iff(reaches(Π, A, s), s == A)


@reach_of_anchor.proof
def _(proof: Proof, Π: Map, A: Value, s: Value) -> None:
    proof.induct(lambda k: iterate(Π, k)(A) == A)
    proof.have(implies(s == A, reaches(Π, A, s)), by=witness(0))
