"""What two tokens attain within a bounded square, and composing the state map."""

from claimbook import *
from claimbook.theory.compactness import compact_image, lipschitz_continuous
from claimbook.theory.continuity import product_bound
from claimbook.theory.heine_borel import compact_cube, interval, tuples
from claimbook.theory.logistic import logistic_increasing, logistic_nonexpansive, logistic_of_logit, logit, σ
from claimbook.theory.operators import entry_below_norm, entry_below_row_norm, row_norm, row_norm_from_entries
from claimbook.theory.stochastic import identity
from claimbook.theory.topology import *

from .two_tokens import A, two_token_entries


@definition
def attained_within(p1: Real, p2: Real, R: Real) -> Formula:
    """Some input in the square of radius R makes (p1, p2) the first column."""
    return some(Reals, lambda x1, x2: both(abs(x1) <= R, abs(x2) <= R, A(x1, x2)[0, 0] == p1, A(x1, x2)[1, 0] == p2))


@lemma("two-token-preimage")
def preimage_size() -> Formula:
    """The logits a and b fix the magnitudes of the tokens."""
    x1, x2, a, b = reals("x1 x2 a b")
    given(b < a, a == x1 * (x1 - x2), b == x2 * (x1 - x2))
    return larger(abs(a), abs(b)) / sqrt(a - b) == larger(abs(x1), abs(x2))


@preimage_size.proof
def _(proof: Proof, x1: Real, x2: Real, a: Real, b: Real) -> None:
    proof.have(sqrt(a - b) == abs(x1 - x2))
    proof.have((abs(a) == abs(x1) * sqrt(a - b)) & (abs(b) == abs(x2) * sqrt(a - b)))
    proof.have(larger(abs(a), abs(b)) == larger(abs(x1), abs(x2)) * sqrt(a - b))


@claim(
    "two-token-square", title="What a bounded square attains", at="§5", expect="proved", rests_on=["two-token-family"]
)
def two_token_square() -> Formula:
    """With a = logit p1 and b = logit p2, a strict pair is attained in the square of radius R exactly when
    max(|a|, |b|)/√(a - b) ≤ R. J is attained for every R ≥ 0, and negating both tokens does not change the matrix."""
    p1, p2, R, x1, x2 = reals("p1 p2 R x1 x2")
    given(0 < p2, p2 < p1, p1 < 1, R >= 0)
    a, b = logit(p1), logit(p2)
    return both(
        a > b, iff(attained_within(p1, p2, R), larger(abs(a), abs(b)) / sqrt(a - b) <= R),
        attained_within(0.5, 0.5, R), A(-x1, -x2) == A(x1, x2),
    )


@two_token_square.proof
def _(proof: Proof, p1: Real, p2: Real, R: Real, x1: Real, x2: Real) -> None:
    a, b = logit(p1), logit(p2)
    needed = larger(abs(a), abs(b)) / sqrt(a - b)
    proof.have((σ(a) == p1) & (σ(b) == p2), by=logistic_of_logit)
    proof.have(b < a, by=logistic_increasing(s=b, t=a))
    with proof.block(attained_within(p1, p2, R)):
        y1, y2 = proof.obtain(
            Reals, lambda y1, y2: both(abs(y1) <= R, abs(y2) <= R, A(y1, y2)[0, 0] == p1, A(y1, y2)[1, 0] == p2)
        )
        for mine, theirs in ((a, y1 * (y1 - y2)), (b, y2 * (y1 - y2))):
            proof.have(σ(mine) == σ(theirs), by=two_token_entries(x1=y1, x2=y2))
            proof.have(
                mine == theirs, by=[logistic_increasing(s=mine, t=theirs), logistic_increasing(s=theirs, t=mine)]
            )
        proof.have(needed <= R, by=preimage_size(x1=y1, x2=y2, a=a, b=b))
    with proof.block(needed <= R):
        y1, y2 = proof.obtain(
            Reals,
            lambda y1, y2: (y1 * (y1 - y2) == a) & (y2 * (y1 - y2) == b),
            by=witness(a / sqrt(a - b), b / sqrt(a - b)),
        )
        proof.have((abs(y1) <= R) & (abs(y2) <= R), by=preimage_size(x1=y1, x2=y2, a=a, b=b))
        proof.have(attained_within(p1, p2, R), by=[witness(y1, y2), two_token_entries(x1=y1, x2=y2)])
    proof.have(attained_within(0.5, 0.5, R), by=witness(0, 0))
    proof.have(A(-x1, -x2) == A(x1, x2), by=[two_token_entries(x1=x1, x2=x2), two_token_entries(x1=-x1, x2=-x2)])


@two_token_square.figure
def _() -> Figure:
    def within(p1: Real, p2: Real, R: int) -> Formula:
        return (p2 < p1) & (larger(abs(logit(p1)), abs(logit(p2))) ** 2 <= R**2 * (logit(p1) - logit(p2)))

    return Figure(
        "The first columns attained by tokens of magnitude at most 1. The region touches the diagonal only at J.",
        region(lambda p1, p2: within(p1, p2, 1), x=(0, 1), y=(0, 1), label="R = 1"),
        points([(0.5, 0.5)], label="J"),
        x="p₁",
        y="p₂",
    )


@lemma("two-token-entry-lipschitz")
def entry_lipschitz() -> Formula:
    """An entry is logistic in a product of two bounded factors, so it moves little when they do."""
    a, b, p, q, R, δ = reals("a b p q R δ")
    given(abs(a - p) <= δ, abs(b - q) <= 2 * δ, abs(p) <= R, abs(b) <= 2 * R)
    return abs(σ(a * b) - σ(p * q)) <= 4 * R * δ


@entry_lipschitz.proof
def _(proof: Proof, a: Real, b: Real, p: Real, q: Real, R: Real, δ: Real) -> None:
    factors = [product_bound(a=a - p, b=b, p=δ, q=2 * R), product_bound(a=p, b=b - q, p=R, q=2 * δ)]
    proof.have(abs(a * b - p * q) <= 4 * R * δ, by=factors)
    proof.conclude(by=logistic_nonexpansive(s=a * b, t=p * q))


ATTENTION = map_of(Vectors(2), lambda x: A(x[0], x[1]))


@claim("two-token-square.compact", title="A square attains a compact part of the triangle", at="§5", expect="proved")
def square_compact() -> Formula:
    """The matrices attained on a square form a compact set. It is not the whole triangle, since it lacks the
    identity."""
    R = real("R")
    given(R >= 0)
    K = image(row_distance(2, 2), ATTENTION, tuples(exact(2), interval(R)))
    return compact(row_distance(2, 2), K) & ~K(identity(2))


@square_compact.proof
def _(proof: Proof, R: Real) -> None:
    d, e, square, L = vector_distance(2), row_distance(2, 2), tuples(exact(2), interval(R)), sqrt(2) * 4 * R
    with proof.block():
        x, y = vectors("x y", 2)
        given(square(x) & square(y))
        δ = d(x, y)
        proof.have((abs(x[0] - y[0]) <= δ) & (abs(x[1] - y[1]) <= δ), by=entry_below_norm(x=x - y))
        for i in (0, 1):
            proof.have(
                abs(σ(x[i] * (x[0] - x[1])) - σ(y[i] * (y[0] - y[1]))) <= 4 * R * δ,
                by=entry_lipschitz(a=x[i], b=x[0] - x[1], p=y[i], q=y[0] - y[1], R=R, δ=δ),
            )
        gap = ATTENTION(x) - ATTENTION(y)
        proof.have(
            every(2, lambda i, j: abs(gap[i, j]) <= 4 * R * δ),
            by=[two_token_entries(x1=x[0], x2=x[1]), two_token_entries(x1=y[0], x2=y[1])],
        )
        proof.chain(row_norm(gap), "<=", L * δ, row_norm_from_entries(X=gap, B=4 * R * δ))
    proof.have(lipschitz_on(d, e, ATTENTION, square, L), by=unfold(lipschitz_on))
    proof.have(continuous_on(d, e, ATTENTION, square), by=lipschitz_continuous(d=d, e=e, f=ATTENTION, K=square, L=L))
    proof.have(is_pseudometric(e), by=row_pseudometric(n=2, m=2))
    proof.have(compact(d, square), by=compact_cube(n=2, B=R))
    proof.have(compact(e, image(e, ATTENTION, square)), by=compact_image(d=d, e=e, f=ATTENTION, K=square))
    with proof.block():
        z = vector("z", 2)
        proof.have(
            ATTENTION(z)[0, 0] < 1,
            by=[two_token_entries(x1=z[0], x2=z[1]), logistic_increasing(s=0, t=z[0] * (z[0] - z[1]))],
        )
        proof.have(e(ATTENTION(z), identity(2)) > 0, by=entry_below_row_norm(X=ATTENTION(z) - identity(2)))
    proof.have(~image(e, ATTENTION, square)(identity(2)), by=unfold(image))


@claim("state-map-composition", title="Composing the state map", at="§5", expect="proved")
def state_map_composition() -> Formula:
    """Two steps of the state map F(X) = A(X)X give A(F(X))A(X)X, so the second matrix depends on the first step.

    This holds for any matrix-valued A, with any number of tokens of any width.
    """
    n, d = sizes("n d")
    weights, X = function("A", Matrices(n, d), Matrices(n, n)), matrix("X", n, d)

    def F(Z: Matrix) -> Matrix:
        mixing: Matrix = weights(Z)
        return mixing @ Z

    left: Matrix = weights(F(X)) @ weights(X)
    return F(F(X)) == left @ X
