"""The softmax lemma."""

from math import inf

from claimbook import *
from claimbook.theory.attention import masked_softmax, masked_softmax_lipschitz, scores_on_a_mask
from claimbook.theory.norms import max_norm, norm, sum_norm
from claimbook.theory.softmax import softmax, softmax_mean_value
from claimbook.theory.stochastic import covariance, covariance_bound


@claim("softmax-lipschitz", title="Softmax is 1-Lipschitz", at="§3a, Softmax lemma", expect="proved", headline=True)
def softmax_lipschitz() -> Formula:
    """Softmax is 1-Lipschitz from the max norm to the sum norm, however many keys there are."""
    x, y = vectors("x y", size("n"))
    return norm(softmax(x) - softmax(y), 1) <= norm(x - y, inf)


@softmax_lipschitz.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector) -> None:
    change, h = softmax(x) - softmax(y), x - y
    s = proof.let("s", vector_of(n, lambda i: where(change[i] >= 0, 1, -1)), why="the signs of the change")
    z = proof.obtain(
        Vectors(n), lambda z: s @ change == covariance(softmax(z), s, h), by=softmax_mean_value(x=x, y=y, s=s),
        why="along the segment, the derivative is a covariance",
    )
    proof.chain(
        norm(change, 1),
        "==", s @ change, unfold(sum_norm, s),
        "==", covariance(softmax(z), s, h),
        "<=", norm(h, inf), covariance_bound(p=softmax(z), s=s, h=h, M=norm(h, inf)), unfold(covariance),
    )


@claim(
    "softmax-lipschitz.sharp", title="The constant 1 cannot be lowered", at="§3a, Softmax lemma",
    expect="proved", ours=True,
)
def softmax_lipschitz_sharp() -> Formula:
    """With two or more keys, no constant below 1 is a Lipschitz bound for softmax."""
    n, L = size("n"), real("L")
    given(n >= 2, L < 1)
    return some(Vectors(n), lambda x, y: norm(softmax(x) - softmax(y), 1) > L * norm(x - y, inf))


@softmax_lipschitz_sharp.proof
def _(proof: Proof, n: Real, L: Real) -> None:
    def logits(first: Real, others: Real) -> Vector:
        return vector_of(n, lambda i: where(i == 0, log(n - 1) + first, others))

    with proof.block(why="the first key weighs as much as all the others"):
        a, b = reals("a b")
        proof.have(every(n, lambda i: exp(logits(a, b)[i]) == where(i == 0, (n - 1) * exp(a), exp(b))))
        proof.have(total(n, lambda i: exp(logits(a, b)[i])) == (n - 1) * (exp(a) + exp(b)))
        share = exp(a) / (exp(a) + exp(b))
        proof.have(
            every(n, lambda i: softmax(logits(a, b))[i] == where(i == 0, share, (1 - share) / (n - 1))),
            by=unfold(softmax),
        )
    shares = proof.last
    t = proof.obtain(Reals, lambda t: (t > 0) & (L * (1 + t) < 1), by=witness((1 - L) / (2 + 2 * abs(L))))
    x, y, gain = logits(t, -t), logits(exact(0), exact(0)), exp(t) / (exp(t) + exp(-t)) - 0.5
    proof.have(2 * gain >= t / (1 + t))
    proof.have(every(n, lambda i: softmax(x)[i] - softmax(y)[i] == where(i == 0, gain, -gain / (n - 1))), by=[
        shares(t, -t), shares(0, 0)
    ])
    proof.have((gain >= 0) & (gain / (n - 1) >= 0))
    proof.have(every(n, lambda i: abs(softmax(x)[i] - softmax(y)[i]) == where(i == 0, gain, gain / (n - 1))))
    proof.have(norm(softmax(x) - softmax(y), 1) == 2 * gain, by=unfold(sum_norm))
    proof.have(norm(x - y, inf) == t, by=unfold(max_norm))
    proof.have(norm(softmax(x) - softmax(y), 1) > L * norm(x - y, inf))
    proof.conclude(by=witness(x, y))


@claim("softmax-lipschitz.masked", title="The same bound under a mask", at="§3a, Softmax lemma", expect="proved")
def softmax_lipschitz_masked() -> Formula:
    """Softmax over any fixed nonempty set of permitted keys is 1-Lipschitz in the same norms."""
    _, allowed, (x, y) = scores_on_a_mask("x y")
    return norm(masked_softmax(x, allowed) - masked_softmax(y, allowed), 1) <= norm(x - y, inf)


@softmax_lipschitz_masked.proof
def _(proof: Proof, allowed: Array, x: Vector, y: Vector) -> None:
    proof.conclude(by=masked_softmax_lipschitz(allowed=allowed, x=x, y=y, M=norm(x - y, inf)))
