"""The basin of attraction."""

from claimbook import *
from claimbook.theory.limits import real_line_metric

from .dynamics import LINE, any_system, converges
from .s03_yonglin import yonglin_repaired


def reaches(Π: Map, A: Value, s: Value) -> Formula:
    return some(Integers, lambda n: (n >= 0) & (iterate(Π, n)(A) == s))


@claim("basin-is-reach", title="The basin is the reachable region", at="§9.2.2", expect="refuted", rests_on=["yonglin"])
def basin_is_reach() -> Formula:
    """A state's orbit converges to A exactly when the state is reachable from A.

    Reach(A) is read as in Definition 4.2, the states on the orbit of A. The basin is what leads to A, not what A leads
    to: when Π is constantly 0, the basin is everything and only 0 is reachable.
    """
    d, Π, A = any_system()
    s = variable("s", d.domain)
    return iff(converges(d, Π, s, A), reaches(Π, A, s))


@claim("basin-is-reach.repaired", title="A fixed anchor reaches only itself", at="§9.2.2", expect="proved")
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


@basin_is_reach.counterexample
def _(proof: Proof) -> None:
    d, Π, A, s = proof.take(**LINE, Π=lambda x: 0, A=0, s=1)
    proof.have(converges(d, Π, s, A), by=[real_line_metric, yonglin_repaired(S=Reals, d=d, Π=Π, A=A, λ=0, s=s)])
    proof.have(~reaches(Π, A, s), by=reach_of_anchor(S=Reals, Π=Π, A=A, s=s))
    proof.conclude(by=real_line_metric)
