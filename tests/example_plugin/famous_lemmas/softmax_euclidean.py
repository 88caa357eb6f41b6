from claimbook import *
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax, softmax_mean_value
from claimbook.theory.stochastic import covariance, variance_bound


@claim("softmax-half-lipschitz", title="Softmax is 1/2-Lipschitz", expect="proved")
def softmax_half_lipschitz() -> Formula:
    """In the Euclidean norm, softmax at least halves every distance."""
    x, y = vectors("x y", size("n"))
    return norm(softmax(x) - softmax(y)) <= norm(x - y) / 2


@softmax_half_lipschitz.proof
def _(proof: Proof, n: Real, x: Vector, y: Vector) -> None:
    u, h = proof.let("u", softmax(x) - softmax(y)), x - y
    z = proof.obtain(
        Vectors(n),
        lambda z: u @ (softmax(x) - softmax(y)) == covariance(softmax(z), u, h),
        by=softmax_mean_value(x=x, y=y, s=u),
    )
    p = softmax(z)
    proof.have(
        covariance(p, u, h) <= covariance(p, u, u) + covariance(p, h, h) / 4,
        by=[variance_bound(p=p, v=u - h / 2), unfold(covariance)],
    )
    proof.have(
        u @ (softmax(x) - softmax(y)) <= (u @ u) / 2 + (h @ h) / 8,
        by=[variance_bound(p=p, v=u), variance_bound(p=p, v=h)],
    )
    proof.have(norm(softmax(x) - softmax(y)) ** 2 <= norm(h) ** 2 / 4, by=unfold(u))
