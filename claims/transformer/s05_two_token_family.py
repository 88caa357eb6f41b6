"""Proposition 3: the matrices that one head attains on two tokens, and a product that it does not."""

from claimbook import *
from claimbook.theory.logistic import logistic_increasing, logistic_of_logit, logit, σ

from .two_tokens import A, attained, two_token_entries


def in_family(p1: Real, p2: Real) -> Formula:
    return both(0 < p2, p2 < p1, p1 < 1) | both(p1 == 0.5, p2 == 0.5)


@claim(
    "two-token-family",
    title="What two tokens attain",
    at="§5, Proposition 3",
    expect="proved",
    rebuilt=True,
    headline=True,
)
def two_token_family() -> Formula:
    """Over all inputs, the first columns of the attention matrix are exactly the pairs 0 < p2 < p1 < 1 and the
    pair (1/2, 1/2)."""
    p1, p2 = reals("p1 p2")
    return iff(attained(p1, p2), in_family(p1, p2))


@two_token_family.proof
def _(proof: Proof, p1: Real, p2: Real) -> None:
    with proof.block(attained(p1, p2), why="the two logits differ by a square"):
        x1, x2 = proof.obtain(Reals, lambda x1, x2: (A(x1, x2)[0, 0] == p1) & (A(x1, x2)[1, 0] == p2))
        a, b = x1 * (x1 - x2), x2 * (x1 - x2)
        proof.have((p1 == σ(a)) & (p2 == σ(b)), by=two_token_entries(x1=x1, x2=x2))
        proof.have((b < a) | ((a == 0) & (b == 0)))
        proof.have(in_family(p1, p2), by=logistic_increasing(s=b, t=a))
    with proof.block(0 < p2, p2 < p1, p1 < 1, why="each strict pair has a preimage"):
        a, b = logit(p1), logit(p2)
        proof.have((σ(a) == p1) & (σ(b) == p2), by=logistic_of_logit)
        proof.have(b < a, by=logistic_increasing(s=b, t=a))
        y1, y2 = proof.obtain(
            Reals,
            lambda y1, y2: (y1 * (y1 - y2) == a) & (y2 * (y1 - y2) == b),
            by=witness(a / sqrt(a - b), b / sqrt(a - b)),
        )
        proof.have(attained(p1, p2), by=[witness(y1, y2), two_token_entries(x1=y1, x2=y2)])
    proof.have(attained(0.5, 0.5), by=[witness(0), unfold(attained)])


@two_token_family.figure
def _() -> Figure:
    return Figure(
        "The attained pairs fill the open triangle. Of its diagonal edge only J is attained, and JQ lies on that edge.",
        region(lambda p1, p2: (0 < p2) & (p2 < p1), x=(0, 1), y=(0, 1)),
        points([(0.5, 0.5)], label="J"),
        points([(0.75, 0.5)], label="Q"),
        points([(0.625, 0.625)], label="JQ"),
        x="p₁",
        y="p₂",
    )


@claim("two-token-family.entries", title="The first column", at="§5", expect="proved", rebuilt=True)
def first_column() -> Formula:
    """With σ the logistic function, the first column is p1 = σ(x1(x1 - x2)) and p2 = σ(x2(x1 - x2))."""
    x1, x2 = reals("x1 x2")
    return (A(x1, x2)[0, 0] == σ(x1 * (x1 - x2))) & (A(x1, x2)[1, 0] == σ(x2 * (x1 - x2)))


@first_column.proof
def _(proof: Proof, x1: Real, x2: Real) -> None:
    proof.conclude(by=two_token_entries(x1=x1, x2=x2))


@claim(
    "two-token-not-closed",
    title="A product that is not attained",
    at="§5",
    expect="proved",
    rebuilt=True,
    rests_on=["two-token-family"],
)
def two_token_not_closed() -> Formula:
    """The inputs (0, 0) and (√log 3, 0) give matrices J and Q whose product no input gives.

    Inputs confined to a square are in `two-token-not-closed.square`.
    """
    x1, x2 = reals("x1 x2")
    J, Q = A(0, 0), A(sqrt(log(3)), 0)
    return both(J == [[0.5, 0.5], [0.5, 0.5]], Q == [[0.75, 0.25], [0.5, 0.5]], A(x1, x2) != J @ Q)


@two_token_not_closed.proof
def _(proof: Proof, x1: Real, x2: Real) -> None:
    J, Q = A(0, 0), A(sqrt(log(3)), 0)
    proof.have((J == [[0.5, 0.5], [0.5, 0.5]]) & (Q == [[0.75, 0.25], [0.5, 0.5]]))
    proof.have(((J @ Q)[0, 0] == 0.625) & ((J @ Q)[1, 0] == 0.625))
    proof.have(~attained(0.625, 0.625), by=two_token_family(p1=0.625, p2=0.625))


@claim("two-token-not-closed.square", title="No square helps", at="§5", expect="proved", rests_on=["two-token-family"])
def square_not_closed() -> Formula:
    """Every square of positive radius R has two inputs whose matrices have a product that no input gives.

    The text says so from the radius √log 3 on. The inputs (0, 0) and (R, 0) serve at every positive radius.
    """
    R = real("R")
    given(R > 0)
    return some(Reals, lambda a, b, p, q: both(
        *(abs(token) <= R for token in (a, b, p, q)), every(Reals, lambda x1, x2: A(x1, x2) != A(a, b) @ A(p, q))
    ))


@square_not_closed.proof
def _(proof: Proof, R: Real) -> None:
    JQ, p = A(0, 0) @ A(R, 0), (σ(R * R) + 0.5) / 2
    proof.have((σ(0) == 0.5) & (σ(R * R) > 0.5), by=logistic_increasing(s=0, t=R * R))
    proof.have((JQ[0, 0] == p) & (JQ[1, 0] == p), by=[two_token_entries(x1=0, x2=0), two_token_entries(x1=R, x2=0)])
    proof.have(~attained(p, p), by=two_token_family(p1=p, p2=p))
    proof.have(every(Reals, lambda x1, x2: A(x1, x2) != JQ), by=unfold(attained))
    proof.conclude(by=witness(0, 0, R, 0))
