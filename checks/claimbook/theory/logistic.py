"""The logistic function and its inverse."""

from claimbook import *
from claimbook.theory.entropy import softmax_nonexpansive
from claimbook.theory.norms import max_norm, sum_norm
from claimbook.theory.softmax import softmax


@definition
def σ(t: Real) -> Real:
    """The logistic function: `sigmoid`, under a name that proofs keep folded."""
    return 1 / (1 + exp(-t))


@definition
def logit(p: Real) -> Real:
    """The inverse of the logistic function."""
    return log(p / (1 - p))


@lemma("logistic-increasing")
def logistic_increasing() -> Formula:
    """The logistic function increases strictly from 0 to 1, through 1/2 at zero."""
    s, t = reals("s t")
    return both(0 < σ(s), σ(t) < 1, iff(s < t, σ(s) < σ(t)), implies(s == 0, σ(s) == 0.5))


@lemma("logistic-of-logit")
def logistic_of_logit() -> Formula:
    """The logistic function undoes the logit."""
    p = real("p")
    given(0 < p, p < 1)
    return σ(logit(p)) == p


@lemma("logistic-nonexpansive", automatic=True)
def logistic_nonexpansive() -> Formula:
    """The logistic function is nonexpansive."""
    s, t = reals("s t")
    return abs(σ(s) - σ(t)) <= abs(s - t)


@logistic_nonexpansive.proof
def _(proof: Proof, s: Real, t: Real) -> None:
    x, y = vector_of([s, 0]), vector_of([t, 0])
    proof.have((softmax(x)[0] == σ(s)) & (softmax(y)[0] == σ(t)), by=unfold(softmax, σ))
    proof.conclude(by=[softmax_nonexpansive(x=x, y=y), unfold(sum_norm, max_norm)])
