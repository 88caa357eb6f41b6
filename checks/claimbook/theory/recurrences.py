"""Bounds on sequences that obey a linear recurrence inequality."""

from claimbook import *
from claimbook.theory.limits import geometric_decay


@notation
def growth(c: Real, r: Real, m: Integer) -> Real:
    """What m steps can multiply by, when step t multiplies by 1 + c r^t."""
    return product(m, lambda t: 1 + c * r**t)


@lemma("growth-bound", automatic=True)
def growth_bound() -> Formula:
    """Factors that exceed 1 by a decaying geometric amount have a bounded product."""
    (c, r), m = reals("c r"), integer("m")
    given(c >= 0, r >= 0, r < 1, m >= 0)
    return (growth(c, r, m) >= 1) & (growth(c, r, m) <= exp(c / (1 - r)))


@growth_bound.proof
def _(proof: Proof, c: Real, r: Real, m: Real) -> None:
    C = proof.obtain(Reals, lambda C: (C >= 0) & (C == c / (1 - r)), by=witness(c / (1 - r)))
    with proof.induction(lambda k: (growth(c, r, k) >= 1) & (growth(c, r, k) <= exp(C * (1 - r**k)))) as k:
        proof.have((c * r**k >= 0) & (1 + c * r**k <= exp(c * r**k)))
        proof.have(C * (1 - r ** (k + 1)) == C * (1 - r**k) + c * r**k)
        proof.have(exp(C * (1 - r**k) + c * r**k) == exp(C * (1 - r**k)) * exp(c * r**k))
    bound = proof.last(m)
    proof.have(exp(C * (1 - r**m)) <= exp(C))
    proof.conclude(by=bound)


@lemma("gronwall", automatic=True)
def gronwall() -> Formula:
    """An error that each step multiplies by 1 + c r^t, and adds b(t) to, is at most the growth times all that was
    added."""
    e, b = variables("e b", Maps(Integers, Reals))
    (c, r), m = reals("c r"), integer("m")
    given(c >= 0, r >= 0, m >= 0)
    given(every(Integers, lambda t: implies(t >= 0, (b(t) >= 0) & (e(t + 1) <= (1 + c * r**t) * e(t) + b(t)))))
    return e(m) <= growth(c, r, m) * (e(0) + total(m, lambda t: b(t)))


@gronwall.proof
def _(proof: Proof, e: Map, b: Map, c: Real, r: Real, m: Real) -> None:
    def bound(k: Real) -> Real:
        return growth(c, r, k) * (e(0) + total(k, lambda t: b(t)))

    with proof.induction(lambda k: (growth(c, r, k) >= 1) & (e(k) <= bound(k))) as k:
        proof.have((c * r**k >= 0) & (growth(c, r, k + 1) >= 1))
        proof.chain(e(k + 1), "<=", (1 + c * r**k) * bound(k) + b(k), "<=", bound(k + 1))
    proof.conclude(by=proof.last(m))


@lemma("geometric-squeeze")
def geometric_squeeze() -> Formula:
    """A bound that holds up to every term of a decaying geometric sequence holds exactly."""
    a, b, C, r = reals("a b C r")
    given(r >= 0, r < 1, every(Integers, lambda t: implies(t >= 0, a <= b + C * r**t)))
    return a <= b


@geometric_squeeze.proof
def _(proof: Proof, a: Real, b: Real, C: Real, r: Real) -> None:
    with proof.block(a > b):
        t = proof.obtain(Integers, lambda t: (t >= 0) & (r**t * C < a - b), by=geometric_decay(r=r, C=C, ε=a - b))
        proof.have(a <= b + C * r**t)
        proof.have(false)
