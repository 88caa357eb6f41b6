"""The introduction: circuits as subsemigroups, and why the operations have no inverses."""

from claimbook import *

from .circuits import AGGREGATOR, Letters, any_circuit, is_path, take_circuit, word
from .dilution import mean, threshold


@definition
def is_connected(E: Array) -> Formula:
    """Any marking of the nodes that agrees along every edge is constant."""
    m = E.size
    return every(Arrays(m, Truths), lambda U: implies(
        every(m, lambda u, v: implies(E[u, v], iff(U[u], U[v]))), every(m, lambda u, v: iff(U[u], U[v]))
    ))


@claim("circuits-subsemigroups", title="Circuits are closed subsemigroups", at="§1.3", expect="refuted")
def circuits_subsemigroups() -> Formula:
    """In a connected circuit, the composite of the words of two paths is again the word of a path.

    This reading is ours: nodes are generators and edges the compositions allowed, so a circuit's elements are the words
    of its paths. With one edge from x + 1 to 2x, these are x + 1, 2x and 2x + 2, and composing the other way gives
    2x + 1. The set of all words is closed: see `circuit-isomorphism.repaired`.
    """
    C = any_circuit()
    p, q = variables("p q", Letters)
    k, l = integers("k l")
    given(is_connected(C.E), is_path(p, k, C.E), is_path(q, l, C.E))
    return some((Letters, Integers), lambda r, n: is_path(r, n, C.E) & every(
        Reals, lambda x: word(C.g, r, n)(x) == word(C.g, q, l)(word(C.g, p, k)(x))
    ))


@circuits_subsemigroups.counterexample
def _(proof: Proof) -> None:
    nodes = [(AGGREGATOR, lambda x: x)] * 2
    C = take_circuit(proof, nodes, {(0, 1): 2}, w=[1, 2], b=[1, 0], p=lambda j: 1, q=lambda j: 0, k=1, l=1)
    with proof.block():
        r, n = variable("r", Letters), integer("n")
        given(is_path(r, n, C.E))
        proof.have(implies(n >= 2, (r(0) == 0) & (r(1) == 1)), by=witness(0))
        proof.have(n <= 2, by=witness(1), why="no edge leaves the second node")
        for length in (1, 2):
            proof.have(implies(n == length, word(C.g, r, length)(1) != 3), by=witness(0))
        proof.have(~every(Reals, lambda x: word(C.g, r, n)(x) == 2 * x + 1), by=witness(1))
    proof.conclude(by=witness(1))


unformalised(
    "semigroup-definition", title="Semigroups have no inverses", at="§1.4",
    words="A semigroup is a structure with associativity and an identity, but no inverses.",
    reason="This is a description, and a structure with an identity is a monoid, in which the identity is always its "
    "own inverse. If it means that some operation cannot be undone, that is `generators-not-invertible`.",
    needs="a statement of which elements have no inverse.",
)


@claim(
    "generators-not-invertible", title="Averaging and thresholding lose information", at="§1.4, Proposition 7.6",
    expect="proved",
)
def generators_not_invertible() -> Formula:
    """Averaging and thresholding each send two different inputs to one output, so neither can be undone.

    The text leaves n ≥ 2 implicit: the mean of one number is that number.
    """
    n, θ = integer("n"), real("θ")
    given(n >= 2)
    averaging = some(Vectors(n), lambda a, b: (a != b) & (mean(a) == mean(b)))
    return averaging & some(Reals, lambda x, y: (x != y) & (threshold(x, θ) == threshold(y, θ)))


@generators_not_invertible.proof
def _(proof: Proof, n: Real, θ: Real) -> None:
    first, second = (vector_of(n, lambda i, at=at: where(i == at, 1, 0)) for at in (0, 1))
    proof.have(first != second, by=witness(0))
    proof.have(mean(first) == mean(second), by=unfold(mean))
    proof.have(some(Vectors(n), lambda a, b: (a != b) & (mean(a) == mean(b))), by=witness(first, second))
    proof.have(some(Reals, lambda x, y: (x != y) & (threshold(x, θ) == threshold(y, θ))), by=witness(θ, θ - 1))
