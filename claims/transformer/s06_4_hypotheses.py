"""What mixing leaves fixed, and what supplies its hypotheses."""

from claimbook import *
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import stochastic

from .mixing import overlap
from .two_tokens import A as two_token_matrix


@claim("consensus-fixed", title="Consensus states are fixed", at="§6", expect="proved")
def consensus_fixed() -> Formula:
    """A stochastic matrix fixes each state whose rows are all equal, so mixing never brings two such states closer."""
    n, d = sizes("n d")
    A, c = matrix("A", n, n), vector("c", d)
    given(stochastic(A))
    consensus = matrix_of(n, lambda i: c)
    return A @ consensus == consensus


@claim(
    "softmax-overlap", title="A floor gives overlap", at="§6, softmax", expect="proved", rests_on=["attention-floor"]
)
def softmax_overlap() -> Formula:
    """A matrix whose entries are all at least α has overlap at least nα.

    So (M1) holds with η = nα, and the bound of `word-lipschitz` is exp(L D/(2nα)).
    """
    A, α = matrix("A", n := size("n"), n), real("α")
    given(A >= α)
    return overlap(A) >= n * α


@softmax_overlap.proof
def _(proof: Proof, n: Real, A: Matrix, α: Real) -> None:
    proof.have(every(n, lambda i, k: total(n, lambda j: smaller(A[i, j], A[k, j])) >= n * α))


@claim("shared-column-overlap", title="A shared column gives overlap", at="§6, masks", expect="proved")
def shared_column_overlap() -> Formula:
    """If every row of a stochastic matrix gives at least η to one key, its overlap is at least η."""
    A, j, η = matrix("A", n := size("n"), n), index("j", n), real("η")
    given(stochastic(A), every(n, lambda i: A[i, j] >= η))
    return overlap(A) >= η


@shared_column_overlap.proof
def _(proof: Proof, n: Real, A: Matrix, j: Real, η: Real) -> None:
    with proof.block():
        i, k = indices("i k", n)
        proof.chain(total(n, lambda l: smaller(A[i, l], A[k, l])), ">=", smaller(A[i, j], A[k, j]), ">=", η)


@claim("shared-column-overlap.connected", title="Connected support is not enough", at="§6, masks", expect="proved")
def connected_support() -> Formula:
    """A stochastic matrix can link each token to the one before it, so that its support is connected, and have no
    overlap."""
    return some(Matrices(3, 3), lambda A: both(stochastic(A), A[1, 0] > 0, A[2, 1] > 0, overlap(A) == 0))


@connected_support.proof
def _(proof: Proof) -> None:
    proof.conclude(by=[witness([[1, 0, 0], [0.5, 0.5, 0], [0, 0.5, 0.5]]), unfold(stochastic, overlap)])


@claim("antisymmetric-orbit", title="The antisymmetric orbit", at="§6", expect="proved")
def antisymmetric_orbit() -> Formula:
    """The two-token head takes (-a, a) to (-a tanh a², a tanh a²), and from a > 0 the orbit is never zero.

    The text adds that floating point can round the orbit to zero. That concerns machine numbers, and is not stated
    here.
    """
    a, m = real("a"), integer("m")
    given(m >= 0)
    step = map_of(Reals, lambda b: b * tanh(b**2))
    return (two_token_matrix(-a, a) @ vector_of([-a, a]) == [-step(a), step(a)]) & implies(
        a > 0, iterate(step, m)(a) > 0
    )


@antisymmetric_orbit.proof
def _(proof: Proof, a: Real) -> None:
    step = map_of(Reals, lambda b: b * tanh(b**2))
    proof.have(tanh(a**2) == (exp(a**2) - exp(-(a**2))) / (exp(a**2) + exp(-(a**2))))
    proof.have(
        two_token_matrix(-a, a) @ vector_of([-a, a]) == [-step(a), step(a)], by=unfold(two_token_matrix, softmax)
    )
    proof.induct(lambda k: implies(a > 0, iterate(step, k)(a) > 0))
